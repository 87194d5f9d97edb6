live.unread: "Some tables could not be read, and were left out: {tables}. The catalog's notes say why."
live.unseen: "I can't tell from this data, because no column or figure matches {words}, and no value that I have seen does. The database may still hold a new or rare one."
answer.used.copied: local copy of the database as it was at {time} UTC
answer.used.live: live, read from the database for this answer
