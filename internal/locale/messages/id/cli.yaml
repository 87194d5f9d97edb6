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
