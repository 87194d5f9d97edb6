# Stand for a missing value among numbers, dates or booleans. So does any run of * - . ? or dashes.
missing: [na, n/a, n.a., n.a, n/d, nan, nat, "null", (null), <null>, <na>, none, nil, \n, (blank), missing,
  "#n/a", "#na", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "0000-00-00", "#spill!", "#calc!",
  "[x]", "[c]", "[z]", "[u]", (x), ":", n.d., n.m., tbd, tba, tbc, t.a.d., tidak ada, no data]

# A column whose name ends in one of these holds codes: it is numeric only if every value is plain digits.
codes: [id, code, number, "no", key, sku, reference, phone, fax, version, ip, isbn, ean, upc, barcode,
  serial, ssn, nik, npwp, iban]

months:
  - [january, jan, januari]
  - [february, feb, februari, pebruari, peb]
  - [march, mar, maret, mrt]
  - [april, apr]
  - [may, mei]
  - [june, jun, juni]
  - [july, jul, juli]
  - [august, aug, agustus, agu, agt, ags, agst]
  - [september, sep, sept]
  - [october, oct, oktober, okt]
  - [november, nov, nopember, nop]
  - [december, dec, desember, des]
weekdays: [monday, mon, tuesday, tue, tues, wednesday, wed, thursday, thu, thur, thurs, friday, fri, saturday, sat,
  sunday, sun, senin, selasa, rabu, kamis, jumat, sabtu, minggu]

# Each currency's spellings. A sign that several currencies share stands alone.
currencies: [[$], [USD, US$], [EUR, €], [GBP, £], [IDR, Rp, Rp., RP, rp, RP., rp.], [¥, ￥], [JPY, 円], [CNY, RMB, 元],
  [INR, ₹], [Rs, Rs.], [KRW, ₩], [VND, ₫], [THB, ฿], [PHP, ₱], [NGN, ₦], [RUB, ₽], [TRY, ₺], [UAH, ₴], [ILS, ₪],
  [BRL, R$], [AUD, A$, AU$], [CAD, C$, CA$], [NZD, NZ$], [SGD, S$], [HKD, HK$], [TWD, NT$], [MXN, MX$], [MYR, RM],
  [CHF, Fr.], [PLN, zł], [CZK, Kč], [HUF], [kr, kr.], [SEK], [NOK], [DKK], [ZAR], [AED], [SAR], [QAR], [EGP], [KES],
  [PKR], [BDT], [LKR], [ARS], [CLP], [COP], [RON]]
# Written without cents, so that 1.234 and 1,234 are both thousands.
centless: [IDR, ¥, JPY, KRW, VND, CLP]
# Written with a decimal point, so that 1,234 is thousands.
pointed: [$, USD, GBP, INR, Rs, AUD, NZD, SGD, HKD, CNY, MYR, PHP, THB]

# Label a row that adds up other rows.
totals: [total, totals, grand total, subtotal, sub total, subtotals, sum, overall, overall total, jumlah, jumlah total,
  total keseluruhan, summe, gesamt, gesamtsumme, totaal, totale, total general, sub jumlah, subjumlah, jumlah keseluruhan,
  jumlah seluruhnya, jumlah semua, jml, keseluruhan, page total, report total]
# Label such a row too, but are also ordinary values.
summaries: [all, average, avg, mean, median, count, min, max, minimum, maximum, semua, seluruh, rata rata, rerata, both sexes,
  ytd, carried forward, brought forward, pindahan]
# Start a remark above or below a table.
remarks: ["#", "*", "©", "```", "source:", "sources:", "note:", "notes:", "sumber:", "catatan:", "keterangan:", generated,
  exported, printed, "created by", "prepared by", "report ", "end of", "page ", confidential, dicetak, copyright]

# Go with the number of a year or a quarter in the name of a column.
years: [year, fy, cy, tahun, thn, ta]
quarters: [q, qtr, quarter, tw, triwulan, kuartal]
# Head a group of periods, and name no measure.
calendar: [year, years, month, months, quarter, period, column labels, tahun, bulan, triwulan, periode]
# In a title, these end the name of what is measured.
breakdowns: [by, per, menurut, berdasarkan]
# Say nothing in a title, or in the label of a total.
fillers: [for, of, the, in, sub, grand, table, report, summary, monthly, quarterly, annual, yearly, year, untuk, tabel, laporan,
  rekap, rekapitulasi, daftar, data, bulanan, tahunan, tahun]
# Sections that are named for two of these hold different measures, which are not added.
sides: [budget, actual, forecast, plan, target, variance, revenue, income, sale, expense, expenditure, cost, asset, liability,
  equity, receipt, payment, inflow, outflow, import, export, unit, quantity, price, percent, percentage, number, rate, profit]
# Name a line of a statement that is worked out from the lines above it.
results: [profit, loss, net, margin, surplus, deficit, ebit, ebitda, earnings, result, balance, laba, rugi, bersih, neto, defisit,
  selisih, saldo, sisa]

# Go with a number in the name of one part of a table.
periods: [q, h, w, wk, week, m, month, y, year, fy, cy, quarter, qtr, day, p, pt, part, page, batch, chunk, t, to,
  bulan, tahun, minggu, kuartal, triwulan, tw, semester, bagian]
# In a name, these mark one telling of the same figures.
versions: [v, ver, version, versi, rev, revision, revisi, draft, scenario, skenario, option, case, backup, copy, salinan]
# In a name, these mark the state of things on one day.
snapshots: [snapshot, stock, inventory, balance, headcount, roster, aging, ageing, position, holding, backlog, pipeline,
  master, open, outstanding, asof, saldo]
# In a column's name, these mark such a state.
balances: [balance, saldo, hand, onhand, headcount, outstanding, snapshot, cumulative, ytd, stock, inventory]
# In the name of a file or a column, these mark things that happened in a period, which add up across periods.
flows: [sale, revenue, order, transaction, invoice, payment, purchase, expense, spend, movement, shipment, receipt,
  return, booking, visit, payroll, usage, sold, amount, profit]
# End the name of a column that may identify a row.
keys: [id, number, "no", code, key, sku, reference, email]
# Name a thing that happens once, so that its key in two files means an overlap.
papers: [order, invoice, transaction, payment, receipt, ticket, booking, shipment, sale, document]
