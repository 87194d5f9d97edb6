-- A small distributor in six linked tables. Today, in the tests, is 12 March 2025.
CREATE TABLE employees AS FROM (VALUES
  (1, 'Ratna', 'Wijaya', NULL, DATE '2015-02-01', DATE '1975-06-30', 'Indonesia'),
  (2, 'Owen', 'Hale', 1, DATE '2019-09-15', DATE '1988-01-12', 'United Kingdom'),
  (3, 'Ines', 'Duarte', 1, DATE '2024-04-02', DATE '1996-11-03', 'Spain')
) t(employee_id, first_name, last_name, manager_id, hire_date, birth_date, country);

CREATE TABLE customers AS FROM (VALUES
  (1, 'Alder Foods', 'Germany', 'Berlin', 'Retail', '030 111', 5000.0),
  (2, 'Birch Market', 'Germany', 'Hamburg', 'Wholesale', '040 222', 12000.0),
  (3, 'Cedar Grocers', 'Spain', 'Madrid', 'Retail', NULL, 3000.0),
  (4, 'Dune Trading', 'USA', 'Austin', 'Wholesale', '512 444', 20000.0),
  (5, 'Elm Foods', 'USA', 'Boston', 'Retail', '617 555', 1000.0),
  (6, 'Fjord Supply', 'Norway', 'Bergen', 'Wholesale', '55 666', 8000.0)
) t(customer_id, company_name, country, city, segment, phone, credit_limit);

CREATE TABLE products AS FROM (VALUES
  (1, 'Green Tea', 'Beverages', 4.0, 2.5, 120, false), (2, 'Black Tea', 'Beverages', 5.0, 3.0, 0, false),
  (3, 'Oat Biscuits', 'Snacks', 3.0, 1.0, 40, false), (4, 'Salted Almonds', 'Snacks', 9.0, 6.0, 4, true),
  (5, 'Olive Oil', 'Pantry', 14.0, 9.0, 25, false), (6, 'Saffron', 'Pantry', 60.0, 41.0, 2, false)
) t(product_id, product_name, category, list_price, unit_cost, units_in_stock, discontinued);

CREATE TABLE orders AS
SELECT 1000 + i AS order_id, [1, 2, 1, 3, 4, 1, 2, 4, 1, 2, 4][1 + i % 11] AS customer_id, 1 + i * i % 3 + (i % 10 = 9)::INTEGER AS employee_id,
  DATE '2023-01-02' + (i * 9)::INTEGER AS order_date,
  CASE WHEN i < 86 THEN DATE '2023-01-02' + (i * 9 + 1 + i % 5)::INTEGER END AS shipped_date,
  ['Road', 'Air', 'Road', 'Sea'][1 + i % 4] AS ship_mode, (5 + i * 7 % 40)::DOUBLE AS freight
FROM range(89) r(i);
UPDATE orders SET customer_id = 5 WHERE order_id IN (1003, 1017);
UPDATE orders SET customer_id = 2 WHERE customer_id = 3 AND order_date >= '2024-07-01';

CREATE TABLE order_lines AS
SELECT order_id, n + 1 AS line_no, p.product_id, 1 + (order_id * 3 + n * 5) % 11 + n * (order_id % 7) AS quantity, p.list_price::DOUBLE AS unit_price,
  CASE WHEN (order_id + n) % 6 = 0 THEN 0.1 WHEN (order_id + n) % 17 = 0 THEN 0.25 ELSE 0 END::DOUBLE AS discount
FROM orders, range(3) r(n) JOIN products p ON p.product_id = 1 + (order_id + n * 2) % 5 WHERE n <= order_id % 3;

CREATE TABLE payments AS
SELECT 1 + i AS payment_id, 1 + i % 4 AS customer_id, DATE '2023-02-01' + (i * 19)::INTEGER AS paid_on, (40 + i * 13 % 90)::DOUBLE AS amount,
  ['Card', 'Transfer', 'Transfer'][1 + i % 3] AS method
FROM range(40) r(i);
