# A {scope} is empty or starts with a space, as " in 2024" does. A {share}, {gap} or {peak} brings its own comma.
answer.sentence: "{Clause}."
answer.the: "{measure}"
answer.others: lainnya
answer.no_value: tanpa nilai
answer.assumed: ({assumptions})
answer.scope.for: untuk {filters}
answer.scope.chosen: "{values} yang dipilih"
answer.scope.flags: "{filters}"
answer.scope.marked: yang ditandai "{flag}"
answer.scope.unmarked: yang tidak ditandai "{flag}"
answer.scope.with: dengan {filters}
answer.scope.where: dengan {filters}
answer.scope.row: " untuk {label}{scope}"
answer.group.named: "{name} {label}"
answer.group.quoted: "{name} \"{label}\""
answer.group.keyed: "{label} ({key})"
answer.group.partial: "{label} (belum lengkap)"
answer.group.bin: rentang {name} mulai {label}

# Figures
answer.clause.is: "{measure}{scope} adalah {value}"
answer.clause.came_to: "{measure}{scope} sebesar {value}"
answer.clause.count: ada {value} {things}{scope}
answer.clause.null: tidak ada nilai {measure}{scope}
answer.none: Tidak ada {things}{scope}.
answer.none.measure: Tidak ada baris yang cocok{scope}, jadi tidak ada angka {measure}.
answer.part: "{Clause}: {part} dari {whole}."
answer.value_for: "{value} untuk {label}"
answer.higher: Angka untuk {label} lebih tinggi.
answer.higher.by: Angka untuk {label} lebih tinggi, dengan selisih {gap}.
answer.overview: Tabel menampilkan {measure} per {dimensions}{scope}.
answer.currencies: Nilai dalam mata uang yang berbeda tidak digabungkan.

# Comparisons
answer.compared.above.time: "{Clause}, naik dari {before} pada {other}{gap}."
answer.compared.below.time: "{Clause}, turun dari {before} pada {other}{gap}."
answer.compared.above: "{Clause}, di atas {before} untuk {other}{gap}."
answer.compared.below: "{Clause}, di bawah {before} untuk {other}{gap}."
answer.compared.same: "{Clause}, sama dengan {other}."
answer.compared.against: "{Clause}, berbanding {before} untuk {other}."
answer.compared.gap: ": selisih {change}"
answer.compared.growth: ": selisih {change} ({growth})"
answer.mover.scope: " untuk {measure}{scope} dibandingkan {other}"
answer.mover.highest: "Kenaikan terbesar{scope} ada pada {labels}: {value}."
answer.mover.lowest: "Penurunan terbesar{scope} ada pada {labels}: {value}."
answer.mover.growth.highest: "Pertumbuhan tercepat{scope} ada pada {labels}: {value}."
answer.mover.growth.lowest: "Penurunan paling tajam{scope} ada pada {labels}: {value}."

# Rankings
answer.extreme.highest: "{measure} tertinggi"
answer.extreme.lowest: "{measure} terendah"
answer.extreme.highest.countable: "{measure} terbanyak"
answer.extreme.lowest.countable: "{measure} paling sedikit"
answer.extreme.highest.time: "{measure} terbaru"
answer.extreme.lowest.time: "{measure} terlama"
answer.extreme.named: "{measure}"
answer.rank.leads: "{labels} memimpin dengan {measure} {value}{scope}{share}."
answer.rank.has: "{labels} memiliki {extreme}{scope}: {value}{share}."
answer.rank.tie: "{labels} sama-sama memiliki {extreme}{scope}, masing-masing {value}."
answer.rank.nothing: Tidak ada nilai {measure}{scope}, jadi tidak ada yang bisa diperingkat.
answer.rank.last: Yang terendah adalah {labels}, yaitu {value}.
answer.rank.last.tie: Yang terendah adalah {labels}, masing-masing {value}.
answer.rank.next: "Berikutnya: {rows}."
answer.rank.row: "{label} ({value})"
answer.rank.leads.share: ", atau {share}"
answer.rank.has.share: ", atau {share}"
answer.share: "{share} dari total"
answer.share.of: "{share} dari total {total}"
answer.per_group: "{Extreme}{scope}: {leaders}."
answer.per_group.more: "{Extreme}{scope}: {leaders}. Kelompok lainnya ada di tabel."
answer.per_group.one: "{label} untuk {group} ({value})"

# Trends
answer.during: pada {label}
answer.during.day: pada {label}
answer.during.week: pada {label}
answer.trend.went: "{Measure}{scope} bergerak dari {from} {first} ke {to} {last}{peak}."
answer.trend.rose: "{Measure}{scope} naik dari {from} {first} menjadi {to} {last}."
answer.trend.fell: "{Measure}{scope} turun dari {from} {first} menjadi {to} {last}."
answer.trend.peak: ", dengan puncak {value} {label}"
answer.trend.peak.last: ", yang merupakan puncaknya"
answer.trend.partial: Angka untuk {label} adalah {value}, tetapi periode itu belum lengkap.
answer.trend.running: "{Measure}{scope} mencapai {value} pada {last}."

# Lists and plain SQL
answer.list.one: Ada satu {thing}{scope}.
answer.list.only: "Ada satu {thing}{scope}: {label}."
answer.list.all: "Daftarnya: {labels}."
answer.list.some: Di antaranya {labels}.
answer.list.limited: Tabel memuat baris-baris pertama dari daftar {things}{scope}.
answer.list.start: Daftar {things}{scope} diawali {labels}.
answer.look_up: Untuk {label}, {facts}.
answer.sql.none: Kueri tidak menghasilkan baris.
answer.sql.null: Kueri tidak menghasilkan nilai (NULL).
answer.sql.value: Hasilnya adalah {value}.
answer.sql.row: Kueri menghasilkan satu baris.
answer.sql.rows: Kueri menghasilkan {count} baris.
answer.sql.all: "Kueri menghasilkan {count} baris: {rows}."
answer.sql.start: Kueri menghasilkan {count} baris, diawali {rows}.
answer.sql.all.by: "Hasilnya adalah {figure} per {label}: {rows}."
answer.sql.start.by: Hasilnya adalah {figure} per {label}, dalam {count} baris, diawali {rows}.
answer.sql.first: Kueri menghasilkan {count} baris. Pada baris pertama, {cells}.
answer.sql.cells: "Kueri menghasilkan satu baris: {cells}."
answer.sql.cell: "{name} = {value}"

# Warnings
answer.warn.cut: Hanya {shown} baris pertama dari {total} yang ditampilkan. Naikkan --max-rows untuk melihat lebih banyak.
answer.warn.one_bucket: Semua baris berada dalam satu {grain}, jadi belum ada tren yang terlihat. Coba periode yang lebih panjang atau rincian yang lebih halus.
answer.warn.all_null: Tidak ada baris yang ditampilkan yang memiliki nilai {columns}.
answer.warn.partial_bucket: "{Bucket} belum lengkap: hanya mencakup {days}."
answer.warn.partly_outside: "Data tidak mencakup seluruh waktu yang ditanyakan ({when}): {column} mencakup {days}."
answer.warn.outside: Saya tidak bisa menjawab dari data ini karena tidak ada {column} {when}. Data mencakup {days}.
answer.warn.rivals: Jawaban ini membaca {table}. Kolom yang sama juga ada di {rivals}, yang tidak digabungkan.
answer.warn.masked: Kolom {column} disamarkan untuk Anda.
answer.warn.doubt: Kolom {column} dibaca sebagai teks. {cause} {remedy}
answer.warn.failed: Langkah {step} gagal. {why}
answer.warn.skipped: Langkah {step} dilewati karena langkah yang dibutuhkannya gagal.

# What was read
answer.read_by: Dihitung dengan SQL dari {tables}
answer.read_by.columns: "{table} ({columns})"
answer.used.table: Tabel {table}
answer.used.columns: "Tabel {table}: {columns}"
answer.used.from: "{table}, dari {files}"
answer.used.join: "Gabungan: tiap {many} ke {one}, melalui {columns}"
answer.used.filter: "Filter: {filter}"
answer.used.compared: "Dibandingkan dengan: {other}"
answer.used.formula: "Rumus: {name} = {formula}"
answer.used.restricted: "Akses: hanya baris yang boleh Anda lihat"
answer.used.note: "Catatan untuk {table}: {note}"
answer.used.freshness: "Kemutakhiran {table}: {facts}"
answer.used.modified: berkas diubah {time} UTC
answer.used.last: "{column} terakhir {day}"

# Guidance
answer.greeting: Halo! Silakan ajukan pertanyaan tentang data Anda.
answer.thanks: Sama-sama. Silakan tanyakan hal lain tentang data ini.
answer.help: "Tanyakan dengan bahasa sehari-hari: total, jumlah, rincian, peringkat, tren, perbandingan, persentase, atau daftar."
answer.help.more: "Pertanyaan lanjutan yang singkat mengubah pertanyaan sebelumnya, dan \"data apa yang saya punya?\" menampilkan daftar tabel."
answer.holds: Data ini berisi {things}.
answer.holds.dated: Data ini berisi {things}, mencakup {days}.
answer.holds.rows: baris {table}
answer.holds.measures: Anda bisa menanyakan {measures}.
answer.holds.groups: Anda bisa menanyakan {measures}, per {groups}.
answer.ask.figure: "{Measure}"
answer.ask.by: "{Measure} per {dimension}{scope}"
answer.ask.top: "5 {things} teratas berdasarkan {measure}{scope}"
answer.ask.growth: "{Measure}{scope} dibandingkan dengan {other}"

# Tables that the narrator makes
answer.title.result: Hasil
answer.title.derived: Angka dalam teks
answer.title.inventory: Daftar tabel
answer.column.table: tabel
answer.column.rows: baris
answer.column.first: tanggal awal
answer.column.last: tanggal akhir
answer.column.columns: kolom utama
answer.column.total: total
answer.column.share: porsi teratas
answer.column.difference: selisih
answer.not_synced: "Data ini tidak cukup untuk menjawab: {what} belum disinkronkan (not synced). Sinkronkan, atau petakan tabel Anda sendiri ke sana."
