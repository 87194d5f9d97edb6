live.unread: "Beberapa tabel tidak terbaca, sehingga tidak disertakan: {tables}. Catatan katalog menjelaskan sebabnya."
live.unseen: "Saya tidak bisa menjawab dari data ini, karena tidak ada kolom atau angka yang cocok dengan {words}, begitu pula nilai yang pernah saya lihat. Basis data mungkin saja memuat nilai yang baru atau jarang."
answer.used.copied: salinan lokal basis data per {time} UTC
answer.used.live: langsung, dibaca dari basis data untuk jawaban ini
