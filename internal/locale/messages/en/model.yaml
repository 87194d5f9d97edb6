model.said: "{text}"
model.cannot_answer: I can't tell from this data, because it does not hold what the question needs.
model.clarify: That can be read in more than one way. Say which figure, things and period you mean.
model.documents: I can't tell, because that needs a document, and no documents are loaded.
model.out_of_scope: I can't help with that, because it is not a question that this data can answer.
model.partial: "This answer is partial: the work reached its limit of time or rounds, and this is what was found by then."
model.corrected: “{typed}” read as “{stored}”
model.absent: The column {column} holds no value “{value}”.
model.unsupported: Nothing that was read is recorded as {measure}. Check that this reading is what you meant.
model.uncovered: "The query names dates that the data does not cover: {column} covers {days}."
model.assumed: The figures are worked out with the number {number}, which the model supplied. It is in neither the question nor the data.
