cli.read_as: Dibaca sebagai
cli.next: Tanyakan berikutnya
cli.pick: Maksud Anda
cli.try: Coba tanyakan
cli.data_used: Data yang dipakai
cli.parameters: "dengan {values}"
cli.cause: Sebab
cli.remedy: Solusi
cli.docs: Lihat
cli.trace: Jejak
cli.more_columns: "Tidak muat di layar ini: {columns}. Gunakan --csv atau --json untuk melihat semua kolom."
cli.served_by_cache: dari hasil terkini
cli.served_by_rollup: dari rangkuman tabel-tabel ini
cli.model_call: "Panggilan model {number} dari {calls} ({model}, {ms} ms): {input} token masuk, {cached} di antaranya dari cache, dan {output} keluar"
cli.sent: Dikirim
cli.received: Diterima
cli.model_hint: "Model dapat menangani pertanyaan seperti ini: atur ASSAY_MODEL (lihat docs/models.md)."
cli.confirmed: "Dikonfirmasi sebagai {id}: “{question}” kini dijawab dengan cara ini, tanpa model."
cli.method: Metode dan batasannya
cli.more_rows: "Ini {shown} baris pertama dari {all}. Gunakan --json untuk melihat lebih banyak."
