schedule.hour: "Every hour at :{minute} ({zone})"
schedule.day: "Every day at {at} ({zone})"
schedule.weekday: "Monday to Friday at {at} ({zone})"
schedule.week: "Every {weekday} at {at} ({zone})"
schedule.month: "Day {day} of every month at {at} ({zone})"
schedule.month.last: "The last day of every month at {at} ({zone})"
schedule.cron: "On the cron line {cron} ({zone})"
condition.rows: The answer has any rows
condition.threshold.above: "{Column} is above {value}"
condition.threshold.below: "{Column} is below {value}"
condition.change: "{Column} has changed since the last run"
condition.change.above: "{Column} has risen since the last run"
condition.change.below: "{Column} has fallen since the last run"
condition.change.by: "{change}, by more than {value}"
condition.anomaly: "{Column} is unusual"
condition.anomaly.above: "{Column} is unusually high"
condition.anomaly.below: "{Column} is unusually low"
monitor.report.period.own: A new version of the report, for its own periods
monitor.report.period.day: A new version of the report, for the day before
monitor.report.period.week: A new version of the report, for the last whole week
monitor.report.period.month: A new version of the report, for the last whole month
monitor.report.period.quarter: A new version of the report, for the last whole quarter
monitor.report.period.year: A new version of the report, for the last whole year
monitor.run.waiting: Waiting or under way.
monitor.run.clean: Nothing was flagged.
monitor.run.counts: "{new} new, {continuing} continuing, {resolved} resolved."
monitor.run.unlisted: "Flagged too, but past the limit of the list: {count}."
monitor.run.learning: "Not judged yet: there are too few earlier runs to compare with."
monitor.run.static: "This run read the upload of {day}. No newer file has come since the monitor began."
monitor.run.locked: What it found is closed to you.
monitor.run.report: "Version {version} of the report is ready."
monitor.notice.new: "{count} new in {title}"
monitor.notice.failed: "Failed: {title}"
monitor.notice.report: "New report: {title}"
monitor.notice.unknown: This is not a clean result. You will not be told again while it fails in the same way.
monitor.notice.more: "and {count} more"
monitor.notice.money: "At stake in all: {money}."
monitor.finding.question: What was found?
monitor.finding.source: "The stored finding of “{title}”"
monitor.finding.it: This result
monitor.finding.new: "{name} was newly flagged."
monitor.finding.continuing: "{name} was flagged again."
monitor.finding.resolved: "{name} is no longer flagged. These are the figures that it was last flagged with."
monitor.finding.figure: "{Column}: {value}."
monitor.ask.month: "{Measure} by month for {name}"
monitor.ask.month.all: "{Measure} by month"
monitor.ask.top: "{Measure} by {by} for {name}"
monitor.ask.top.all: "{Measure} by {by}"
monitor.ask.year: "{Measure} by year for {name}"
monitor.ask.year.all: "{Measure} by year"
audits.dormancy: "Dormancy audit of {source}"
audits.dormancy.watching: Customers who have been silent far longer than is usual for them
audits.leakage: "Price leakage audit of {source}"
audits.leakage.watching: Order lines sold below cost, or well below the price that applied
audits.measure: sales
monitor.finding.method: "The monitor looks for this: {watching}. The row is as its run stored it."
