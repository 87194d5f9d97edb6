readas.by: "{measures} per {dimensions}"
readas.by.alone: per {dimension}
readas.each: "{measure} tiap {group}"
readas.where: "{subject} dengan {filters}"
readas.owned: "{name} {owner}"
readas.group: kelompok
readas.list: daftar {things}
readas.list.showing: daftar {things} beserta {columns}

# Measures
readas.count: jumlah {things}
readas.count.values: jumlah nilai {value}
readas.count.flag: jumlah {value}
readas.count_distinct: jumlah {value} yang berbeda
readas.sum: total {value}
readas.avg: rata-rata {value}
readas.avg.weighted: rata-rata {value} tertimbang {with}
readas.rate: tingkat {value}
readas.min: "{value} minimum"
readas.max: "{value} maksimum"
readas.min.time: "{value} paling awal"
readas.max.time: "{value} paling akhir"
readas.median: median {value}
readas.percentile: persentil {with} {value}
readas.stddev: simpangan baku {value}
readas.variance: varians {value}
readas.correlation: korelasi antara {value} dan {with}
readas.ordinal: ke-{number}
readas.ordinal.1: ke-{number}
readas.ordinal.2: ke-{number}
readas.ordinal.3: ke-{number}
readas.share: persentase {of}
readas.mean: rata-rata {of}
readas.mean.own: rata-rata {groups} sendiri
readas.running: "{of} kumulatif"
readas.rank: peringkat {of}
readas.ratio: "{of} dibagi {over}"
readas.difference: "{of} dikurangi {over}"
readas.within: "{measure} dalam tiap {groups}"
readas.before: "{measure} sebelumnya"
readas.change: perubahan {measure}
readas.growth: pertumbuhan {measure}

# What stands in parentheses
readas.reversals: termasuk retur
readas.snapshot: pada tanggal terakhir
readas.snapshot.each: pada tanggal terakhir tiap periode
readas.keep_empty: termasuk yang nihil
readas.also_weighted: juga tertimbang {with}
readas.ties: termasuk yang seri
readas.open.between: dari {opened} hingga {closed}

# Dimensions
readas.grain.hour: jam
readas.grain.day: hari
readas.grain.week: minggu
readas.grain.month: bulan
readas.grain.quarter: kuartal
readas.grain.year: tahun
readas.part.hour_of_day: jam dalam sehari
readas.part.day_of_week: hari dalam seminggu
readas.part.day_of_month: tanggal dalam sebulan
readas.part.month_of_year: bulan dalam setahun
readas.part.quarter_of_year: kuartal dalam setahun
readas.of_time: "{grain} dari {time}"
readas.bins: "{value} dalam rentang {width}"

# Filters
readas.not: tidak {condition}
readas.op.is: "{operand}"
readas.op.is_not: bukan {operand}
readas.op.is.set: termasuk dalam {operand}
readas.op.is_not.set: tidak termasuk dalam {operand}
readas.op.lt: di bawah {operand}
readas.op.le: paling banyak {operand}
readas.op.gt: di atas {operand}
readas.op.ge: paling sedikit {operand}
readas.op.lt.time: sebelum {operand}
readas.op.le.time: paling lambat {operand}
readas.op.gt.time: setelah {operand}
readas.op.ge.time: sejak {operand}
readas.op.between: antara {operand}
readas.op.contains: mengandung {operand}
readas.op.contains.not: tidak mengandung {operand}
readas.op.starts_with: diawali {operand}
readas.op.starts_with.not: tidak diawali {operand}
readas.op.ends_with: diakhiri {operand}
readas.op.ends_with.not: tidak diakhiri {operand}
readas.op.is_null: kosong
readas.op.not_null: tidak kosong
readas.period.in: pada {period}
readas.period.on: pada {period}
readas.period.from: dari {period}
readas.period.since: sejak {day}
readas.period.before: sebelum {day}
readas.has: yang memiliki {things}
readas.has.none: tanpa {things}
readas.has.owner: untuk {owners} {has}
readas.through: "{things} sebagai {link}"
readas.open: masih terbuka pada {day}
readas.open.each: masih terbuka pada akhir tiap periode

# Comparison, limit and order
readas.compared: dibandingkan dengan {other}
readas.back.one: "{grain} sebelumnya"
readas.back: "{count} {grains} sebelumnya"
readas.limit.top: "{count} teratas"
readas.limit.bottom: "{count} terbawah"
readas.limit.latest: "{count} terbaru"
readas.limit.earliest: "{count} terlama"
readas.limit.first: "{count} pertama"
readas.limit.last: "{count} terakhir"
readas.limit.by: "{limit} menurut {by}"
readas.sorted.descending: diurutkan menurut {by} menurun
readas.sorted.ascending: diurutkan menurut {by} menaik
