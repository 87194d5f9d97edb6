list.and: dan
list.or: atau

cell.blank: (kosong)
cell.none: –
cell.true: ya
cell.false: tidak

number.point: ","
number.millions: "{number} jt"
number.billions: "{number} miliar"
number.trillions: "{number} triliun"

date.day: "{day} {month} {year}"
date.day_of_year: "{day} {month}"
date.week: pekan {day} {month} {year}
date.month: "{month} {year}"
date.quarter: kuartal {quarter} {year}
date.quarter_of_year: kuartal {quarter}
date.year: "{year}"
date.span: "{first} sampai {last}"

month.1: Januari
month.2: Februari
month.3: Maret
month.4: April
month.5: Mei
month.6: Juni
month.7: Juli
month.8: Agustus
month.9: September
month.10: Oktober
month.11: November
month.12: Desember

weekday.1: Senin
weekday.2: Selasa
weekday.3: Rabu
weekday.4: Kamis
weekday.5: Jumat
weekday.6: Sabtu
weekday.7: Minggu

unit.seconds: detik
unit.minutes: menit
unit.hours: jam
unit.days: hari
unit.weeks: minggu
unit.months: bulan
unit.years: tahun

currency.USD: $
currency.EUR: €
currency.GBP: £
currency.JPY: ¥
currency.INR: ₹
currency.IDR: Rp
currency.Rp: Rp
