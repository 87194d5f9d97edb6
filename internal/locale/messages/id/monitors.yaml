schedule.hour: "Setiap jam pada menit :{minute} ({zone})"
schedule.day: "Setiap hari pukul {at} ({zone})"
schedule.weekday: "Senin sampai Jumat pukul {at} ({zone})"
schedule.week: "Setiap {weekday} pukul {at} ({zone})"
schedule.month: "Setiap tanggal {day} pukul {at} ({zone})"
schedule.month.last: "Setiap akhir bulan pukul {at} ({zone})"
schedule.cron: "Menurut baris cron {cron} ({zone})"
condition.rows: Jawaban memiliki baris
condition.threshold.above: "{Column} di atas {value}"
condition.threshold.below: "{Column} di bawah {value}"
condition.change: "{Column} berubah sejak pemeriksaan terakhir"
condition.change.above: "{Column} naik sejak pemeriksaan terakhir"
condition.change.below: "{Column} turun sejak pemeriksaan terakhir"
condition.change.by: "{change}, lebih dari {value}"
condition.anomaly: "{Column} tidak biasa"
condition.anomaly.above: "{Column} luar biasa tinggi"
condition.anomaly.below: "{Column} luar biasa rendah"
monitor.report.period.own: Versi baru laporan, untuk periodenya sendiri
monitor.report.period.day: Versi baru laporan, untuk hari sebelumnya
monitor.report.period.week: Versi baru laporan, untuk minggu penuh terakhir
monitor.report.period.month: Versi baru laporan, untuk bulan penuh terakhir
monitor.report.period.quarter: Versi baru laporan, untuk kuartal penuh terakhir
monitor.report.period.year: Versi baru laporan, untuk tahun penuh terakhir
monitor.run.waiting: Menunggu atau sedang berjalan.
monitor.run.clean: Tidak ada yang ditandai.
monitor.run.counts: "{new} baru, {continuing} berlanjut, {resolved} selesai."
monitor.run.unlisted: "Juga ditandai, tetapi melebihi batas daftar: {count}."
monitor.run.learning: "Belum dinilai: pemeriksaan sebelumnya belum cukup untuk pembanding."
monitor.run.static: "Pemeriksaan ini membaca unggahan {day}. Belum ada berkas baru sejak pemantau ini dibuat."
monitor.run.locked: Temuannya tertutup bagi Anda.
monitor.run.report: "Versi {version} laporan sudah siap."
monitor.notice.new: "{count} temuan baru di {title}"
monitor.notice.failed: "Gagal: {title}"
monitor.notice.report: "Laporan baru: {title}"
monitor.notice.unknown: Ini bukan hasil bersih. Anda tidak akan diberi tahu lagi selama kegagalannya sama.
monitor.notice.more: "dan {count} lainnya"
monitor.notice.money: "Total yang dipertaruhkan: {money}."
monitor.finding.question: Apa yang ditemukan?
monitor.finding.source: "Temuan tersimpan dari “{title}”"
monitor.finding.it: Hasil ini
monitor.finding.new: "{name} baru saja ditandai."
monitor.finding.continuing: "{name} ditandai lagi."
monitor.finding.resolved: "{name} tidak lagi ditandai. Inilah angkanya saat terakhir ditandai."
monitor.finding.figure: "{Column}: {value}."
monitor.ask.month: "{Measure} per bulan untuk {name}"
monitor.ask.month.all: "{Measure} per bulan"
monitor.ask.top: "{Measure} per {by} untuk {name}"
monitor.ask.top.all: "{Measure} per {by}"
monitor.ask.year: "{Measure} per tahun untuk {name}"
monitor.ask.year.all: "{Measure} per tahun"
audits.dormancy: "Audit pelanggan pasif untuk {source}"
audits.dormancy.watching: Pelanggan yang diam jauh lebih lama dari biasanya
audits.leakage: "Audit kebocoran harga untuk {source}"
audits.leakage.watching: Baris pesanan yang dijual di bawah biaya, atau jauh di bawah harga yang berlaku
audits.measure: penjualan
monitor.finding.method: "Pemantau mencari ini: {watching}. Barisnya sesuai dengan yang disimpan saat pemeriksaan."
