BEGIN TRANSACTION;
CREATE TABLE goose_db_version (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "goose_db_version" VALUES(1,0,1,'2027-01-02 08:26:07');
INSERT INTO "goose_db_version" VALUES(2,1,1,'2027-01-02 08:26:07');
CREATE TABLE verified_questions (
    id           TEXT PRIMARY KEY,
    organization TEXT NOT NULL,
    source       TEXT NOT NULL,
    author       TEXT NOT NULL,
    question     TEXT NOT NULL,
    language     TEXT NOT NULL,
    -- A hash of the question less its case, punctuation and spacing.
    wording      TEXT NOT NULL,
    -- The question's meaningful words and slots, by which it is found.
    pattern      TEXT NOT NULL,
    plan         TEXT NOT NULL,
    fingerprint  TEXT NOT NULL,
    -- The day that the plan took for today, as YYYY-MM-DD.
    planned_on   TEXT NOT NULL,
    confirmed_at TIMESTAMP NOT NULL,
    approved_by  TEXT NOT NULL DEFAULT '',
    UNIQUE (organization, source, author, wording)
);
INSERT INTO "verified_questions" VALUES('pxidmiyygn','test','shop','ann','Top 5 customers in Spain in 2023','en','ca3203d861634a278fe433d087b6f1e8973a2d847e953ce640ce2878acb94ec5','top {number} customers in {customers.country} {period}','{"steps":[{"id":"main","query":{"measures":[{"metric":"sales"}],"dimensions":[{"entity":"customer"}],"filters":[{"field":"customers.country","op":"is","values":["Spain"]},{"field":"order_date","period":{"from":"2023-01-01","to":"2024-01-01"}}],"limit":5}}]}','[{"kind":"metric","name":"sales","definition":"order_lines: sum(quantity * unit_price)"},{"kind":"link","name":"customer","definition":"orders [\"customer_id\"] to customers [\"customer_id\"]"},{"kind":"link","name":"order","definition":"order_lines [\"order_id\"] to orders [\"order_id\"]"},{"kind":"entity","name":"customer","definition":"customers [\"customer_id\"] named by [\"name\"]"},{"kind":"table","name":"order_lines","definition":"table"},{"kind":"table","name":"orders","definition":"table"},{"kind":"table","name":"customers","definition":"table"},{"kind":"column","table":"orders","name":"customer_id","definition":"number"},{"kind":"column","table":"customers","name":"country","definition":"text"},{"kind":"column","table":"orders","name":"order_date","definition":"date"},{"kind":"column","table":"order_lines","name":"quantity","definition":"number"},{"kind":"column","table":"order_lines","name":"unit_price","definition":"number"},{"kind":"column","table":"customers","name":"customer_id","definition":"number"},{"kind":"column","table":"customers","name":"name","definition":"text"}]','2025-03-12','2025-03-12 00:00:00+00:00','admin');
INSERT INTO "verified_questions" VALUES('jli7tynah4','test','shop','ann','disputed freight','en','32a0447b6617229efa5c8ac64e5f82ec7132caf6877ae6e9367993a5d9d63e59','disputed freight','{"steps":[{"id":"main","sql":"SELECT sum(freight) FROM orders WHERE disputed"}]}','[{"kind":"table","name":"orders","definition":"table"},{"kind":"column","table":"orders","name":"freight","definition":"number"},{"kind":"column","table":"orders","name":"disputed","definition":"boolean"}]','2025-03-12','2025-03-12 00:00:00+00:00','');
CREATE TABLE verified_revisions (
    organization TEXT PRIMARY KEY,
    revision     BIGINT NOT NULL
);
INSERT INTO "verified_revisions" VALUES('test',3);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('goose_db_version',2);
COMMIT;
