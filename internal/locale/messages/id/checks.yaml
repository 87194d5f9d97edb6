books.cannot: Saya tidak bisa memastikannya dari data ini.
books.not_synced: "{what} belum disinkronkan."
books.not_synced.remedy: Sinkronkan, atau petakan tabel Anda sendiri ke sana.
books.no_customer: Pesanan ini belum dicocokkan dengan pelanggan.
books.no_customer.remedy: Cocokkan pelanggannya dahulu.
books.unknown_customer: "Tidak ada pelanggan dengan id “{id}”."
books.unknown_customer.remedy: Cocokkan pelanggannya dahulu.
books.stale: "Pesanan terakhir di dalamnya bertanggal {day}."
books.stale.remedy: Sinkronkan baris pesanan, atau atur hari ini ke tanggal yang tercakup.
books.not_in_erp: "ERP langsung tidak memiliki catatan “{id}”."
books.not_in_erp.remedy: Periksa id-nya.

check.tally: Baris per hasil
check.summary: "{check}, baris yang diperiksa: {lines}, dengan {parts}."
check.count.ok: "{n} sesuai"
check.count.flagged: "{n} ditandai"
check.count.no_history: "{n} belum pernah dibeli"
check.count.no_price_found: "{n} tanpa harga dari kita"
check.count.no_po_price: "{n} tanpa harga di pesanan"
check.count.unit_mismatch: "{n} dalam satuan lain"
check.count.unmatched: "{n} belum cocok dengan barang"
check.count.enough: "{n} stoknya cukup"
check.count.short: "{n} stoknya kurang"
check.count.not_stocked: "{n} tidak distok"
check.repeated: "Pelanggan ini pernah mengirim nomor PO “{number}”."
check.tolerance: "Harga yang berselisih lebih dari {percent}% ditandai. Harga dalam satuan berbeda tidak dibandingkan."
check.units.unverified: "Baris yang dibandingkan dengan satuan belum terverifikasi, karena pesanan atau ERP tidak menyebutnya: {n}."

check.past_prices.title: Harga sebelumnya
check.past_prices.read: "Harga pesanan dibandingkan dengan harga terakhir yang dibayar {customer}, sampai {day}"
check.past_prices.method: Setiap harga dibandingkan dengan harga bersih terakhir pelanggan ini untuk barang tersebut. Kredit, harga nol, serta pesanan pada hari penerimaan dan sehari sebelumnya tidak disertakan.
check.past_prices.flagged: "Baris {line} ({item}) berharga {price}, sedangkan terakhir mereka membayar {reference} ({difference})."

check.our_pricing.title: Harga kita
check.our_pricing.read.listed: "Harga pesanan dibandingkan dengan daftar harga kita untuk {customer} pada {day}"
check.our_pricing.read.live: "Harga pesanan, yang diterima pada {day}, dibandingkan dengan harga ERP langsung untuk {customer}"
check.our_pricing.method.listed: Harga pelanggan mengalahkan harga tingkat, yang mengalahkan harga umum. Lalu berlaku batas kuantitas tertinggi yang dicapai baris itu.
check.our_pricing.method.live: ERP ditanya harga hari ini untuk setiap baris, pada kuantitasnya.
check.our_pricing.used: "Harga dari ERP langsung, baru saja. Pencarian: {n}"
check.our_pricing.flagged: "Baris {line} ({item}) berharga {price}, sedangkan harga kita {reference} ({difference})."

check.stock.title: Stok
check.stock.read: Total setiap barang di pesanan dibandingkan dengan stok di tangan dikurangi alokasi, di semua lokasi
check.stock.method: Stok adalah per sinkronisasi terakhir. Barang yang sedang dipesan dari pemasok ditampilkan, dan tidak dihitung tersedia.
check.stock.short: "Baris {line} ({item}) membutuhkan total {ordered}, sedangkan yang tersedia {available}."
check.stock.unverified: "Stok dijumlahkan dari semua lokasi. Satuan belum terverifikasi: satuan stok bisa berbeda dari satuan jual."
check.stock.no_allocations: Alokasi belum disinkronkan, jadi semua stok di tangan dihitung tersedia.
check.stock.mixed_units: "{item} dipesan dalam beberapa satuan, dan kuantitasnya dijumlahkan apa adanya."

check.credit.title: Kredit
check.credit.read: "Batas kredit {customer} dibandingkan dengan saldo terbukanya pada {day}, pesanan yang belum dikirim, dan pesanan ini"
check.credit.method: Eksposur adalah saldo terbuka pada tanggal terakhir tabel umur piutang, ditambah nilai baris pesanan yang belum dikirim, ditambah pesanan ini pada harga yang tertulis.
check.credit.ok: "{customer} masih dalam batas: eksposur {exposure} dari {limit} menyisakan {headroom}."
check.credit.over_limit: "{customer} melampaui batas, dengan eksposur {exposure} dari {limit}."
check.credit.on_hold: "Kredit {customer} sedang ditahan."
check.credit.no_limit: "Saya tidak bisa memastikan apakah {customer} masih dalam batas, karena batasnya tidak tercatat."
check.credit.unpriced: "Saya tidak bisa memastikan apakah {customer} masih dalam batas, karena total pesanan belum lengkap. Baris tanpa harga: {n}."
check.credit.no_balance: "Saya tidak bisa memastikan apakah {customer} masih dalam batas, karena saldo terbukanya kosong."
check.credit.open: "Saldo terbukanya {open} pada {day}."
check.credit.late: "Dari jumlah itu, {late} terlambat lebih dari tiga bulan."
check.credit.unshipped: "Pesanan yang belum dikirim bernilai {unshipped}."
check.credit.submitted: Pesanan ini sudah diajukan, jadi pemeriksaan kredit tidak menambahkannya lagi. Selama data Anda belum memuatnya, totalnya belum terhitung dalam eksposur.
check.credit.no_unshipped: Kuantitas terbuka belum disinkronkan, jadi pesanan yang belum dikirim tidak dihitung.
check.credit.no_holds: Penahanan kredit belum disinkronkan, jadi kredit pelanggan ini mungkin sedang ditahan.

live.price: Harga di ERP langsung, baru saja
live.stock: Stok di ERP langsung, baru saja
live.credit: Kredit di ERP langsung, baru saja
live.order: Pesanan di ERP langsung, baru saja
live.field: "{name} {value}"
live.reply: "{title}: {fields}."

audit.totals: Total
audit.aging_data: "Pesanan terakhir dalam data bertanggal {day}. Pesanan sesudahnya mungkin belum disinkronkan."
audit.dormancy.title: Pelanggan yang berhenti memesan
audit.dormancy.read: "Pelanggan dengan sedikitnya {dates} tanggal pesanan yang, pada {today}, tidak memesan lebih dari {days} hari dan lebih dari {times} kali median jedanya"
audit.dormancy.method: Penjualan berisiko adalah penjualan 365 hari sampai pesanan terakhir pelanggan, dikurangi kredit. Kredit bukan pesanan.
audit.dormancy.none: "Tidak ada pelanggan yang berhenti memesan. Pelanggan yang diperiksa: {examined}."
audit.dormancy.found: "Pelanggan yang berhenti memesan: {found} dari {examined}, dengan penjualan tahunan berisiko {money}."
audit.dormancy.first: "Yang terbesar adalah {customer} ({money}), tidak memesan selama {days} hari padahal jeda biasanya {gap}."
audit.leakage.title: Baris yang dijual terlalu murah
audit.leakage.by.customer: Uang yang hilang per pelanggan
audit.leakage.by.item: Uang yang hilang per barang
audit.leakage.by.sales rep: Uang yang hilang per tenaga penjual
audit.leakage.read: "Baris pesanan dari {from} sampai {to} yang dijual di bawah biaya, atau lebih dari {percent}% di bawah harga yang berlaku"
audit.leakage.method: Harga yang berlaku adalah harga daftar pada tanggal pesanan, atau median yang dibayar pelanggan untuk barang itu dalam setahun sebelumnya. Uang yang hilang adalah kuantitas dikali selisih ke harga itu, atau ke biaya jika biaya adalah patokan lebih tinggi yang terlewati. Tenaga penjualnya adalah pemegang pelanggan saat ini.
audit.leakage.none: "Tidak ada baris yang dijual terlalu murah. Baris yang diperiksa: {examined}."
audit.leakage.found: "Baris yang dijual terlalu murah: {found} dari {examined}, dengan kehilangan {money}."
audit.leakage.customer: "Pelanggan dengan jumlah terbesar adalah {name} ({money})."
audit.leakage.rep: "Pelanggan yang dipegang {name} menyumbang {money}."
audit.leakage.unpriced: "Baris tanpa harga daftar maupun harga sebelumnya, yang hanya dibandingkan dengan biaya: {n}."
audit.leakage.no_costs: Biaya belum disinkronkan, jadi baris di bawah biaya tidak dicari.
