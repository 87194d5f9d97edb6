-- What the generator draws. Money is in cents.
CREATE TABLE facts (today DATE, short_warehouse TEXT, short_category TEXT);
CREATE TABLE customers (customer_id TEXT, name TEXT, segment TEXT, city TEXT, state TEXT, region TEXT, warehouse TEXT,
    sales_rep TEXT, price_tier TEXT, term_days INTEGER);
CREATE TABLE addresses (ship_to_id TEXT, customer_id TEXT, name TEXT, street TEXT, city TEXT, state TEXT, postal_code TEXT);
CREATE TABLE favorites (customer_id TEXT, item_id TEXT);
CREATE TABLE products (item_id TEXT, description TEXT, category TEXT, unit TEXT, price INTEGER, cost INTEGER);
CREATE TABLE prices (item_id TEXT, customer_id TEXT, price_tier TEXT, min_quantity INTEGER, price INTEGER, unit TEXT, year INTEGER);
CREATE TABLE orders (number INTEGER, customer_id TEXT, placed DATE, ship_to_id TEXT, ordered BIGINT, has_total BOOLEAN,
    billed BIGINT, shipped DATE, due DATE, paid DATE, pays_half BOOLEAN);
CREATE TABLE lines (number INTEGER, line_no INTEGER, customer_id TEXT, placed DATE, item_id TEXT, quantity INTEGER,
    quantity_open INTEGER, unit TEXT, price INTEGER, cost INTEGER);

CREATE MACRO dollars(cents) AS (cents::DECIMAL(14, 0) * 0.01)::DECIMAL(12, 2);
CREATE MACRO order_id(number) AS 'SO-' || number;
CREATE MACRO invoice_id(number) AS 'INV-' || (number + 400000);

-- A number from 0 to 99 that is always the same for one text.
CREATE MACRO lot(text) AS (md5_number(text) % 100)::INTEGER;

-- The invoices that were open at each of the last twelve month ends, and today.
CREATE VIEW receivables AS
WITH dates AS (
    SELECT last_day(today - to_months(back)) AS as_of FROM facts, range(1, 13) AS months(back)
    UNION ALL
    SELECT today FROM facts
)
SELECT as_of, number, customer_id, shipped, due, billed, as_of - due AS days_late,
    CASE WHEN pays_half AND due <= as_of THEN billed - billed // 2 ELSE billed END AS balance
FROM orders, dates
WHERE billed <> 0 AND shipped <= as_of AND paid > as_of;

CREATE VIEW open_invoices AS FROM receivables WHERE as_of = (SELECT today FROM facts);
