report.section.summary: Summary
report.section.changes: What changed
report.section.objective: Objective and questions
report.section.data: The data
report.section.findings: Further findings
report.section.caveats: Caveats
report.section.unresolved: Tried and not resolved
report.section.left_out: Left out
report.section.next: Next steps
report.section.method: Sources and method
report.version: Version {version}
report.commentary: Commentary
report.commentary.earlier: Commentary written for version {version}

report.missing.answers: No answer from the data is included yet.
report.missing.question: "Not answered: {question}"
report.summary.unanswered: Not answered.
report.summary.found: Also found
report.summary.first: What to do first
report.summary.failed: "Results that could not be worked out again, and are missing from this version: {count}."
report.data.table: The table {table} has {rows} rows and {columns} columns.
report.data.days: It covers {days}.
report.data.more: "Smaller tables that are not listed: {count}."
report.unanswered: This question was not answered.
report.unanswered.near: This question was not answered as it is worded. What follows is the nearest evidence.
report.failed: "Failed: this could not be worked out again. {reason}"
report.partial: Only part of this was answered.
report.moved: Worked out for {period}, in place of any period that the question names.
report.stuck: It was not moved to the other period.
report.stuck.cause: Its plan picks dates in a way that cannot be replaced for sure.
report.stuck.remedy: Ask the question for that period in the thread.
report.reason.failed: It ended in an error.
report.reason.clarify: It can be read in more than one way.
report.reason.cannot_answer: It could not be answered from the data as it is worded.
report.trimmed.first: The first {shown} of {all} rows are shown.
report.trimmed.latest: The latest {shown} of {all} rows are shown.
report.trimmed.columns: "{shown} of its {all} columns are shown."
report.caveat.cause: >-
  The findings show where things happen and what goes together. They do not prove a cause, so try a change on a small scale
  first.
report.left_out.chosen: "Left out by choice: {question}"
report.left_out.closed: "Read a source or a passage that is no longer part of this analysis: {question}"
report.left_out.quiet: "These were checked too, and nothing stood out:"
report.next.question: "Settle “{question}”: ask it in the data's own words, or add the data that it needs."
report.next.gap: Find out why {measure} for {lowest} is so far below that for {highest}.
report.next.rate: Look into the group with {group}, whose {rate} is well above that of the rest.
report.next.group: "{dimension} “{value}”"
report.caveat.old: The rows of {table} end on {day}, so nothing later is reflected.
report.source: "Source: {names}"
report.method: >-
  Every figure was computed from all the matching rows, with no sampling. Each result was read and worked out as follows.
report.method.model: A language model worded the summary. Each of its figures was checked against the tables.

report.changes.intro: The plans of version {version} were run again on today's data.
report.changes.none: No figure changed.
report.changes.not_restated: No restatement was found in the periods that had ended when they were reported.
report.changes.restated: >-
  Figures of version {version} that have changed for periods that had already ended: {count}. See “What changed”.
report.changes.same: "Other results, all unchanged: {count}."
report.changes.recovered: This failed in the earlier version, and now has a result.
report.changes.scope: "Now: {now}. Before: {was}."
report.changes.unchecked: The earlier period could not be checked for restatements.
report.changes.cut: Only the rows that each version kept were compared.
report.changes.title.periods: "Against the earlier period: {title}"
report.changes.title.restatements: "Restated in periods already reported: {title}"
report.changes.title.figures: "New or changed: {title}"
report.changes.row: Row
report.changes.all: All
report.changes.figure: Figure
report.changes.was: Version {version}
report.changes.now: Now
report.changes.change: Change
