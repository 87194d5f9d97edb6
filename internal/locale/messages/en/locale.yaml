list.and: and
list.or: or

cell.blank: (blank)
cell.none: –
cell.true: "yes"
cell.false: "no"

number.point: "."
number.millions: "{number}M"
number.billions: "{number}B"
number.trillions: "{number}T"

date.day: "{day} {month} {year}"
date.day_of_year: "{day} {month}"
date.week: week of {day} {month} {year}
date.month: "{month} {year}"
date.quarter: Q{quarter} {year}
date.quarter_of_year: Q{quarter}
date.year: "{year}"
date.span: "{first} to {last}"

month.1: January
month.2: February
month.3: March
month.4: April
month.5: May
month.6: June
month.7: July
month.8: August
month.9: September
month.10: October
month.11: November
month.12: December

weekday.1: Monday
weekday.2: Tuesday
weekday.3: Wednesday
weekday.4: Thursday
weekday.5: Friday
weekday.6: Saturday
weekday.7: Sunday

unit.seconds: seconds
unit.minutes: minutes
unit.hours: hours
unit.days: days
unit.weeks: weeks
unit.months: months
unit.years: years

currency.USD: $
currency.EUR: €
currency.GBP: £
currency.JPY: ¥
currency.INR: ₹
currency.IDR: Rp
currency.Rp: Rp
