-- One statement a line, on the shop of package plantest.
SELECT sum(freight) FROM orders
SELECT count(*)
SELECT c.name, sum(o.freight) FROM orders o JOIN customers c ON c.customer_id = o.customer_id GROUP BY 1
SELECT country, avg(freight), count(*) FROM customers LEFT JOIN orders USING (customer_id) GROUP BY ALL
SELECT sum(freight) FROM orders NATURAL JOIN customers
SELECT sum(o.freight) FROM orders o, customers c WHERE o.customer_id = c.customer_id AND c.country = 'France'
SELECT max(o.freight), min(o.order_date), count(DISTINCT o.order_id), sum(l.quantity) FROM orders o JOIN order_lines l USING (order_id)
SELECT sum(l.quantity * o.freight) FROM orders o JOIN order_lines l USING (order_id)
SELECT avg(o.freight - l.quantity) FROM orders o JOIN order_lines l USING (order_id)
SELECT sum(CASE WHEN o.disputed THEN l.quantity ELSE 0 END), sum(CASE WHEN o.disputed THEN 1 END), count_if(o.disputed) FROM orders o JOIN order_lines l USING (order_id)
SELECT p.category, c.country, sum(quantity * unit_price), count(*) FROM order_lines JOIN orders USING (order_id) JOIN customers c USING (customer_id) JOIN products p USING (product_id) GROUP BY ROLLUP (1, 2)
WITH l AS (SELECT order_id, sum(quantity) q FROM order_lines GROUP BY order_id) SELECT sum(freight), sum(q) FROM orders JOIN l USING (order_id)
WITH l(id, q) AS (SELECT order_id, sum(quantity) FROM order_lines GROUP BY 1) SELECT sum(freight), sum(q) FROM orders LEFT JOIN l ON id = order_id
SELECT sum(freight) FROM orders JOIN (SELECT DISTINCT order_id FROM order_lines) USING (order_id)
SELECT sum(freight) FROM (SELECT DISTINCT o.order_id, o.freight FROM orders o JOIN order_lines USING (order_id))
SELECT sum(freight) FROM (SELECT order_id, freight, sum(quantity) FROM orders JOIN order_lines USING (order_id) GROUP BY ALL)
SELECT sum(f) FROM (SELECT order_id, max(freight) f FROM orders JOIN order_lines USING (order_id) GROUP BY 1)
SELECT sum(freight) FROM orders o WHERE EXISTS (FROM order_lines l WHERE l.order_id = o.order_id)
SELECT sum(freight) FROM orders WHERE order_id IN (SELECT order_id FROM order_lines)
SELECT sum(freight) FROM orders SEMI JOIN order_lines USING (order_id)
SELECT sum(freight) FROM orders ANTI JOIN order_lines USING (order_id)
SELECT sum(freight / t.total) FROM orders, (SELECT sum(freight) total FROM orders) t
SELECT sum(freight) FROM orders JOIN (FROM order_lines QUALIFY row_number() OVER (PARTITION BY order_id) = 1) USING (order_id)
SELECT sum(freight) FROM orders o JOIN (SELECT *, row_number() OVER (PARTITION BY order_id) rn FROM order_lines) l ON l.order_id = o.order_id AND rn = 1
SELECT sum(freight) FROM orders JOIN (SELECT DISTINCT ON (order_id) * FROM order_lines) USING (order_id)
SELECT sum(freight) FROM orders, (FROM products LIMIT 1)
SELECT sum(freight), sum(q) FROM orders o, LATERAL (SELECT sum(quantity) q FROM order_lines l WHERE l.order_id = o.order_id)
SELECT sum(freight) FROM orders o ASOF JOIN stock s ON o.order_date >= s.counted
SELECT name, (SELECT sum(quantity) FROM order_lines l JOIN orders o USING (order_id) WHERE o.customer_id = c.customer_id) FROM customers c
SELECT country, sum(sum(freight)) OVER () FROM orders JOIN customers USING (customer_id) GROUP BY 1
SELECT sum(freight) FROM orders JOIN (SELECT order_id FROM order_lines UNION SELECT 1) USING (order_id)
WITH a AS (SELECT date_trunc('month', order_date) m, sum(freight) f FROM orders GROUP BY date_trunc('month', orders.order_date)), b AS (SELECT date_trunc('month', ship_date) m, count(*) n FROM orders GROUP BY m) SELECT sum(f), sum(n) FROM a FULL JOIN b USING (m)
WITH j AS (SELECT l.*, o.freight FROM order_lines l JOIN orders o USING (order_id)) SELECT sum(quantity) FROM j
-- The data must tell.
SELECT sum(freight) FROM orders JOIN order_lines USING (order_id) WHERE product_id = 3
SELECT sum(on_hand) FROM stock s JOIN order_lines l ON l.product_id = s.product_id AND l.quantity > 15
SELECT sum(freight) FROM orders o JOIN (VALUES (0, 49), (50, 999)) b(low, high) ON freight BETWEEN low AND high
SELECT y, sum(freight), count(*) FROM range(2023, 2026) r(y) JOIN orders ON year(order_date) <= y GROUP BY y
WITH big AS (FROM order_lines WHERE quantity > 15) SELECT sum(o.freight) FROM orders o JOIN big USING (order_id)
SELECT sum(freight) FILTER (product_id = 1) FROM orders JOIN order_lines USING (order_id)
SELECT sum(CASE WHEN product_id = 1 THEN freight ELSE 0 END) FROM orders JOIN order_lines USING (order_id)
SELECT sum(o.freight) FROM orders o JOIN customers c ON c.customer_id::VARCHAR = o.customer_id::VARCHAR
SELECT sum(freight) FROM orders JOIN once USING (customer_id)
SELECT sum(DISTINCT freight), percentile_cont(0.5) WITHIN GROUP (ORDER BY freight) FROM orders JOIN customers USING (customer_id)
SELECT sum(q * p), max(f), count(*) FROM (SELECT quantity q, unit_price p, freight f FROM orders JOIN order_lines USING (order_id) UNION ALL SELECT 1, freight, 0 FROM orders)
SELECT name, sum(x) FROM (SELECT customer_id, freight x FROM orders UNION ALL SELECT customer_id, quantity FROM orders JOIN order_lines USING (order_id)) JOIN customers USING (customer_id) GROUP BY 1
SELECT sum(x) FROM (SELECT DISTINCT * FROM (SELECT order_id, freight x FROM orders JOIN order_lines USING (order_id) UNION ALL SELECT 0, 0))
SELECT sum(x) FROM (SELECT sum(quantity) x FROM orders JOIN order_lines USING (order_id) GROUP BY order_id UNION ALL SELECT freight FROM orders JOIN once USING (customer_id))
