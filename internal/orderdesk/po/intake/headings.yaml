# What people call each field, as a column's heading or as a label above the table. Case, accents and
# punctuation do not count, and "#", "no", "nr", "num" and "nomor" all read as "number".
# Where two columns fit one field, the heading that comes first here wins.
po_number: [po number, customer po number, customer po, purchase order number, purchase order, po, p o, p o number,
  your order number, order number, order reference, order id, number po, number pesanan, pesanan pembelian, po ref, po reference,
  number order, number surat pesanan]
customer_id: [customer id, customer number, customer code, cust id, cust number, cust code, account number, account id,
  account code, acct number, id pelanggan, kode pelanggan, number pelanggan]
customer_name: [customer name, customer, account name, sold to, bill to, ordered by, company name, company, client, account,
  invoice to, buyer, nama pelanggan, pelanggan, pembeli, perusahaan, pemesan, ditagihkan kepada, from, dari]
order_date: [po date, order date, purchase order date, date of order, issue date, date issued, tanggal po, tanggal pesanan, date,
  dated, tanggal, tgl]
# Ours.
item_id: [item id, product id, vendor part number, vendor part, vendor item number, vendor item, vendor sku,
  supplier part number, supplier part, supplier item number, supplier item, supplier sku, supplier code, your part number,
  your item number, your code, kode pemasok]
# Theirs.
customer_part: [customer part, customer part number, cust part, cust part number, customer item, customer item number,
  customer sku, customer pn, buyer part, buyer part number, our part number, our part, our item number, our code,
  kode barang pelanggan]
# Either one's: it is tried as our id, and then as their part number.
code: [sku, part number, item code, product code, product number, stock code, stock number, catalog number, catalogue number,
  article number, material number, part, p n, pn, item number, code, kode barang, kode produk, kode]
description: [description, item description, product description, part description, desc, item name, product name, details,
  name, nama barang, nama produk, deskripsi, uraian, description of goods, uraian barang, jenis barang, keterangan]
# A code, a description or a line number, as its cells and the other columns show.
item: [item, product, article, material, barang, produk]
quantity: [quantity, qty, quantity ordered, qty ordered, order quantity, order qty, ordered qty, qty ord, ordered, quan,
  kuantitas, banyaknya, jumlah barang, jml, jumlah]
unit: [unit, uom, uo m, u m, um, unit of measure, order unit, units, satuan]
unit_price: [unit price, net unit price, net price, price each, price per unit, price unit, price ea, unit cost, po price,
  price, cost each, cost, rate, harga satuan, harga per unit, harga]
price_per: [price per, per, price basis, price quantity, price qty, harga per]
# Never taken for a price. It tells when a price was read wrongly.
amount: [line total, extended price, ext price, extended, extension, line amount, amount, total price, total, subtotal,
  total harga, jumlah harga, net amount, ext amount, extended amount, total amount, total cost, ext cost, line value, net value,
  value, nilai]
position: [line, line number, ln, pos, position, number]
# The rest are known only so that they are not taken for something else.
other_column: [due, need by, required by, required, delivery, disc, discount, diskon, tax, vat, notes, remarks, catatan]
other_label: [ship to, deliver to, vendor, supplier, to, attn, attention, terms, payment terms, ship via, fob, due date,
  delivery date, ship date, required date, date required, expiry date, phone, tel, fax, email, page, subject, sent, cc, currency,
  kepada, kepada yth, pemasok, kirim ke, dikirim ke, tanggal kirim, tanggal pengiriman, alamat, perihal, halaman]
