readas.by: "{measures} by {dimensions}"
readas.by.alone: by {dimension}
readas.each: "{measure} per {group}"
readas.where: "{subject} where {filters}"
readas.owned: "{owner} {name}"
readas.group: group
readas.list: list of {things}
readas.list.showing: list of {things} showing {columns}

# Measures
readas.count: number of {things}
readas.count.values: number of {value} values
readas.count.flag: "{value} count"
readas.count_distinct: number of distinct {value}
readas.sum: total {value}
readas.avg: average {value}
readas.avg.weighted: average {value} weighted by {with}
readas.rate: "{value} rate"
readas.min: minimum {value}
readas.max: maximum {value}
readas.min.time: earliest {value}
readas.max.time: latest {value}
readas.median: median {value}
readas.percentile: "{with} percentile of {value}"
readas.stddev: standard deviation of {value}
readas.variance: variance of {value}
readas.correlation: correlation between {value} and {with}
readas.ordinal: "{number}th"
readas.ordinal.1: "{number}st"
readas.ordinal.2: "{number}nd"
readas.ordinal.3: "{number}rd"
readas.share: share of {of}
readas.mean: average of {of}
readas.mean.own: the average for their {groups}
readas.running: running total of {of}
readas.rank: "{of} rank"
readas.ratio: "{of} divided by {over}"
readas.difference: "{of} minus {over}"
readas.within: "{measure} within each {groups}"
readas.before: earlier {measure}
readas.change: change in {measure}
readas.growth: growth in {measure}

# What stands in parentheses
readas.reversals: returns left in
readas.snapshot: at the latest date
readas.snapshot.each: at the latest date of each period
readas.keep_empty: including those with none
readas.also_weighted: also weighted by {with}
readas.ties: with ties
readas.open.between: from {opened} until {closed}

# Dimensions
readas.grain.hour: hour
readas.grain.day: day
readas.grain.week: week
readas.grain.month: month
readas.grain.quarter: quarter
readas.grain.year: year
readas.part.hour_of_day: hour of day
readas.part.day_of_week: day of week
readas.part.day_of_month: day of month
readas.part.month_of_year: month of year
readas.part.quarter_of_year: quarter of year
readas.of_time: "{grain} of {time}"
readas.bins: "{value} in bins of {width}"

# Filters
readas.not: not {condition}
readas.op.is: is {operand}
readas.op.is_not: is not {operand}
readas.op.is.set: is among {operand}
readas.op.is_not.set: is not among {operand}
readas.op.lt: under {operand}
readas.op.le: at most {operand}
readas.op.gt: over {operand}
readas.op.ge: at least {operand}
readas.op.lt.time: before {operand}
readas.op.le.time: on or before {operand}
readas.op.gt.time: after {operand}
readas.op.ge.time: on or after {operand}
readas.op.between: between {operand}
readas.op.contains: contains {operand}
readas.op.contains.not: does not contain {operand}
readas.op.starts_with: starts with {operand}
readas.op.starts_with.not: does not start with {operand}
readas.op.ends_with: ends with {operand}
readas.op.ends_with.not: does not end with {operand}
readas.op.is_null: is blank
readas.op.not_null: is not blank
readas.period.in: in {period}
readas.period.on: on {period}
readas.period.from: from {period}
readas.period.since: since {day}
readas.period.before: before {day}
readas.has: with {things}
readas.has.none: with no {things}
readas.has.owner: for {owners} {has}
readas.through: "{things} as {link}"
readas.open: open on {day}
readas.open.each: open at the end of each period

# Comparison, limit and order
readas.compared: compared with {other}
readas.back.one: the previous {grain}
readas.back: "{count} {grains} earlier"
readas.limit.top: top {count}
readas.limit.bottom: bottom {count}
readas.limit.latest: latest {count}
readas.limit.earliest: earliest {count}
readas.limit.first: first {count}
readas.limit.last: last {count}
readas.limit.by: "{limit} by {by}"
readas.sorted.descending: sorted by {by} descending
readas.sorted.ascending: sorted by {by} ascending
