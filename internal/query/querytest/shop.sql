CREATE TABLE customers (id INTEGER, name VARCHAR, region VARCHAR, member VARCHAR);
INSERT INTO customers VALUES (1, 'Acme', 'West', 'Yes'), (2, 'Bolt', 'East', 'No'), (3, 'Acme', 'East', 'Yes'),
  (4, 'Dune 100%', 'West', NULL), (5, 'Echo', NULL, 'No');

CREATE TABLE products (id INTEGER, name VARCHAR, category VARCHAR, cost DECIMAL(18, 2));
INSERT INTO products VALUES (1, 'Chair', 'Furniture', 6), (2, 'Desk', 'Furniture', 70), (3, 'Pen', 'Office', 0.5), (4, 'Lamp', 'Office', 9);

CREATE TABLE orders (id INTEGER, customer_id INTEGER, bill_to INTEGER, placed DATE, paid DATE, freight DECIMAL(18, 2), due VARCHAR);
INSERT INTO orders VALUES
  (1, 1, 1, '2023-01-10', '2023-02-05', 5, '01/02/23'), (2, 2, 1, '2023-03-05', '2023-03-06', 7, NULL),
  (3, 1, 1, '2023-03-25', '2024-02-10', 1, NULL), (4, 3, 3, '2023-11-30', NULL, 2, NULL),
  (5, 1, 2, '2024-01-15', '2024-01-31', 4, NULL), (6, 2, 2, '2024-01-31', '2024-03-01', 3, NULL),
  (7, NULL, NULL, '2024-03-10', NULL, 9, NULL), (8, 5, 5, '2024-03-12', NULL, NULL, NULL);

CREATE TABLE lines (order_id INTEGER, product_id INTEGER, quantity INTEGER, unit_price DECIMAL(18, 2), discount DECIMAL(18, 4));
INSERT INTO lines VALUES
  (1, 1, 2, 10, 0), (1, 2, 1, 100, 0), (1, 3, 10, 1, 0), (2, 1, 4, 10, 0.5), (3, 2, 1, 100, 0), (4, 3, 20, 1, 0),
  (5, 1, 1, 12, 0), (5, 1, 1, 12, 0), (6, 2, 2, 120, 0.25), (7, 3, 5, 2, 0);

CREATE TABLE payments (customer_id INTEGER, amount DECIMAL(18, 2), received TIMESTAMP);
INSERT INTO payments VALUES (1, 100, '2023-12-31 18:00:00'), (1, 50, '2024-01-02 03:00:00'), (4, 30, '2024-01-02 16:59:59'), (NULL, 8, NULL);

CREATE TABLE stock (product_id INTEGER, counted DATE, on_hand INTEGER);
INSERT INTO stock VALUES (1, '2024-01-15', 50), (1, '2024-01-31', 40), (2, '2024-01-15', 7), (1, '2024-02-29', 30), (2, '2024-02-29', 5);

CREATE TABLE staff (id INTEGER, first VARCHAR, last VARCHAR, boss INTEGER);
INSERT INTO staff VALUES (1, 'A', 'One', NULL), (2, 'B', 'Two', 1), (3, 'C', NULL, 1), (4, 'D', 'Four', 2);

CREATE TABLE sheet (invoice VARCHAR, buyer_id VARCHAR, buyer VARCHAR, segment VARCHAR, item VARCHAR, year INTEGER, total DOUBLE, currency VARCHAR);
INSERT INTO sheet VALUES
  ('A', '01', 'Ito', 'Trade', 'tea', 2023, 10, 'USD'), ('A', '01', 'Ito', 'Trade', 'cup', 2023, 30, 'USD'),
  ('B', '01', 'Ito Ltd', 'Trade', 'cup', 2024, 60, 'USD'), ('C', '02', 'Kay', 'Home', 'tea', 2024, 500, 'JPY'),
  ('D', '03', 'Lee', 'Trade', 'pot', 2024, 1500, 'JPY'), ('E', NULL, 'Walk-in', NULL, 'tea', 2024, 25, 'USD');
