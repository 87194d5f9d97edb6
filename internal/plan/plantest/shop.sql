CREATE TABLE customers AS FROM (VALUES
  (1, 'Acme', 'Germany', 'Corporate'),
  (2, 'Bolt', 'France', 'Consumer'),
  (3, 'Cedar', 'Germany', 'Consumer'),
  (4, 'Dune', NULL, 'Public'),
  (5, 'Echo', 'France', 'Consumer')
) t(customer_id, name, country, segment);

CREATE TABLE products AS FROM (VALUES
  (1, 'Kite', 'Toys', 'Japan'),
  (2, 'Lamp', 'Home', 'Italy'),
  (3, 'Robot 3000', 'Toys', 'Japan')
) t(product_id, name, category, country);

CREATE TABLE orders AS SELECT *, order_date + 2 AS ship_date, NULL::DOUBLE AS coupon FROM (VALUES
  (1, 1, DATE '2023-01-01', 10.0, false),
  (2, 2, DATE '2023-02-20', 20.0, true),
  (3, 3, DATE '2023-11-05', 0.0, false),
  (4, 1, DATE '2024-01-15', 600.0, false),
  (5, 2, DATE '2024-03-03', 40.0, true),
  (6, 3, DATE '2024-06-30', 50.0, false),
  (7, 1, DATE '2024-12-24', 60.0, false),
  (8, 4, DATE '2025-03-10', 70.0, false)
) t(order_id, customer_id, order_date, freight, disputed);

-- Sales are 600 in 2023, 2,000 in 2024 and 50 in 2025.
CREATE TABLE order_lines AS FROM (VALUES
  (1, 1, 10, 10.0),
  (2, 2, 6, 50.0),
  (3, 3, 2, 100.0),
  (4, 3, 10, 100.0),
  (4, 1, 20, 10.0),
  (5, 2, 4, 50.0),
  (6, 3, 4, 100.0),
  (7, 2, 5, 50.0),
  (7, 2, -1, 50.0),
  (8, 1, 5, 10.0)
) t(order_id, product_id, quantity, unit_price);

CREATE TABLE payments AS FROM (VALUES
  (100.0, 'USD', '01/02/24'),
  (50.0, 'USD', '02/03/24'),
  (90000.0, 'IDR', '03/04/24')
) t(amount, currency, paid);

CREATE TABLE stock AS FROM (VALUES
  (DATE '2024-11-01', 1, 30),
  (DATE '2024-12-01', 1, 20),
  (DATE '2024-12-01', 2, 5)
) t(counted, product_id, on_hand);
