model.said: "{text}"
model.cannot_answer: Saya tidak bisa menjawab dari data ini, karena data ini tidak memuat yang dibutuhkan pertanyaan itu.
model.clarify: Itu bisa dibaca dengan beberapa cara. Sebutkan angka, hal, dan periode yang Anda maksud.
model.documents: Saya tidak bisa menjawab, karena itu membutuhkan dokumen, dan belum ada dokumen yang dimuat.
model.out_of_scope: Saya tidak bisa membantu, karena itu bukan pertanyaan yang bisa dijawab data ini.
model.partial: "Jawaban ini belum lengkap: batas waktu atau putaran tercapai, dan inilah yang sudah ditemukan."
model.corrected: “{typed}” dibaca sebagai “{stored}”
model.absent: Kolom {column} tidak memuat nilai “{value}”.
model.unsupported: Tidak ada data terbaca yang tercatat sebagai {measure}. Periksa apakah bacaan ini sesuai maksud Anda.
model.uncovered: "Kueri menyebut tanggal yang tidak tercakup data: {column} mencakup {days}."
model.assumed: Hasil ini dihitung dengan angka {number} dari model. Angka itu tidak ada dalam pertanyaan maupun data.
