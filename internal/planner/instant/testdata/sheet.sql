-- One wide sheet with Indonesian column names, as a shop exports it. Today, in the tests, is 12 March 2025.
CREATE TABLE penjualan AS
SELECT 'F-' || (100 + i // 2) AS no_faktur, DATE '2024-01-03' + (i // 2 * 5)::INTEGER AS tanggal,
  ['Toko Melati', 'Toko Mawar', 'Warung Sedap', 'Toko Melati', 'Kios Baru'][1 + i // 2 % 5] AS pelanggan,
  ['Bandung', 'Bogor', 'Bandung'][1 + i // 2 % 3] AS cabang,
  ['Beras', 'Gula Pasir', 'Kopi Bubuk', 'Teh Celup', 'Beras', 'Kopi Bubuk', 'Beras'][1 + i % 7] AS produk,
  ['Sembako', 'Sembako', 'Minuman', 'Minuman', 'Sembako', 'Minuman', 'Sembako'][1 + i % 7] AS kategori,
  1 + i * 5 % 9 AS jumlah, [14000, 17000, 32000, 9000, 14000, 32000, 14000][1 + i % 7] AS harga,
  CASE WHEN i // 2 % 8 = 3 THEN 'Batal' ELSE 'Lunas' END AS status, CASE WHEN i // 2 % 4 = 0 THEN 'Ya' ELSE 'Tidak' END AS promo
FROM range(174) r(i);
UPDATE penjualan SET produk = 'Beras', kategori = 'Sembako', harga = 14000 WHERE pelanggan = 'Kios Baru' AND produk = 'Teh Celup';
