report.section.summary: Ringkasan
report.section.changes: Yang berubah
report.section.objective: Tujuan dan pertanyaan
report.section.data: Data yang dipakai
report.section.findings: Temuan lain
report.section.caveats: Catatan penting
report.section.unresolved: Dicoba tetapi belum terjawab
report.section.left_out: Tidak dimasukkan
report.section.next: Langkah berikutnya
report.section.method: Sumber dan metode
report.version: Versi {version}
report.commentary: Komentar
report.commentary.earlier: Komentar yang ditulis untuk versi {version}

report.missing.answers: Belum ada jawaban dari data yang dimasukkan.
report.missing.question: "Belum terjawab: {question}"
report.summary.unanswered: Belum terjawab.
report.summary.found: Ditemukan juga
report.summary.first: Yang perlu didahulukan
report.summary.failed: "Hasil yang tidak dapat dihitung ulang dan tidak ada dalam versi ini: {count}."
report.data.table: Tabel {table} memiliki {rows} baris dan {columns} kolom.
report.data.days: Cakupannya {days}.
report.data.more: "Tabel lebih kecil yang tidak dicantumkan: {count}."
report.unanswered: Pertanyaan ini belum terjawab.
report.unanswered.near: Pertanyaan ini tidak terjawab sebagaimana tertulis. Berikut bukti yang paling mendekati.
report.failed: "Gagal: hasil ini tidak dapat dihitung ulang. {reason}"
report.partial: Hanya sebagian yang terjawab.
report.moved: Dihitung untuk {period}, menggantikan periode yang disebut dalam pertanyaan.
report.stuck: Hasil ini tidak dipindahkan ke periode lain.
report.stuck.cause: Rencananya memilih tanggal dengan cara yang tidak dapat diganti dengan pasti.
report.stuck.remedy: Ajukan pertanyaannya untuk periode itu di utas.
report.reason.failed: Prosesnya berakhir dengan galat.
report.reason.clarify: Pertanyaannya dapat dibaca dengan lebih dari satu cara.
report.reason.cannot_answer: Pertanyaannya tidak dapat dijawab dari data sebagaimana tertulis.
report.trimmed.first: Ditampilkan {shown} baris pertama dari {all}.
report.trimmed.latest: Ditampilkan {shown} baris terakhir dari {all}.
report.trimmed.columns: Ditampilkan {shown} dari {all} kolomnya.
report.caveat.cause: >-
  Temuan ini menunjukkan di mana sesuatu terjadi dan apa yang berkaitan. Temuan ini tidak membuktikan sebab, jadi coba
  perubahan dalam skala kecil dahulu.
report.left_out.chosen: "Sengaja tidak dimasukkan: {question}"
report.left_out.closed: "Membaca sumber atau kutipan yang tidak lagi menjadi bagian analisis ini: {question}"
report.left_out.quiet: "Hal berikut juga diperiksa, dan tidak ada yang menonjol:"
report.next.question: "Tuntaskan “{question}”: ajukan dengan istilah yang ada dalam data, atau tambahkan data yang diperlukan."
report.next.gap: Cari tahu mengapa {measure} untuk {lowest} jauh di bawah {highest}.
report.next.rate: Periksa kelompok dengan {group}, yang memiliki {rate} jauh di atas yang lain.
report.next.group: "{dimension} “{value}”"
report.caveat.old: Baris {table} berakhir pada {day}, sehingga kejadian setelahnya tidak tercermin.
report.source: "Sumber: {names}"
report.method: >-
  Setiap angka dihitung dari semua baris yang sesuai, tanpa pengambilan sampel. Tiap hasil dibaca dan dihitung sebagai
  berikut.
report.method.model: Model bahasa menyusun kalimat ringkasan. Setiap angkanya telah dicocokkan dengan tabel.

report.changes.intro: Rencana versi {version} dijalankan ulang pada data hari ini.
report.changes.none: Tidak ada angka yang berubah.
report.changes.not_restated: Tidak ditemukan penyajian ulang pada periode yang sudah berakhir saat dilaporkan.
report.changes.restated: "Angka versi {version} yang berubah untuk periode yang sudah berakhir: {count}. Lihat “Yang berubah”."
report.changes.same: "Hasil lain, semuanya tidak berubah: {count}."
report.changes.recovered: Hasil ini gagal pada versi sebelumnya, dan kini tersedia.
report.changes.scope: "Sekarang: {now}. Sebelumnya: {was}."
report.changes.unchecked: Periode sebelumnya tidak dapat diperiksa untuk penyajian ulang.
report.changes.cut: Hanya baris yang disimpan tiap versi yang dibandingkan.
report.changes.title.periods: "Dibanding periode sebelumnya: {title}"
report.changes.title.restatements: "Disajikan ulang pada periode yang sudah dilaporkan: {title}"
report.changes.title.figures: "Baru atau berubah: {title}"
report.changes.row: Baris
report.changes.all: Semua
report.changes.figure: Angka
report.changes.was: Versi {version}
report.changes.now: Sekarang
report.changes.change: Perubahan
