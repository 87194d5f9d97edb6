-- Each line reads: the aggregate | the table that repeats | the table that repeats it | the statement.
sum(o.freight) | orders o | order_lines l | SELECT sum(o.freight) FROM orders o JOIN order_lines l ON l.order_id = o.order_id
SUM(freight) | orders | order_lines | SELECT SUM(freight), sum(quantity) FROM orders LEFT JOIN order_lines USING (order_id)
avg(freight) | orders | order_lines | SELECT avg(freight) FROM order_lines NATURAL JOIN orders
median(freight) | orders o | order_lines l | SELECT median(freight) FROM orders o, order_lines l WHERE o.order_id = l.order_id
count(o.order_id) | orders o | order_lines | SELECT customer_id, count(o.order_id) FROM orders o JOIN order_lines USING (order_id) GROUP BY 1
count(*) | orders | order_lines | SELECT count(*) AS order_count FROM orders JOIN order_lines USING (order_id)
count(*) | order_lines | stock | SELECT count(*) FROM order_lines JOIN stock USING (product_id)
sum(quantity) | order_lines | stock | SELECT name, sum(quantity) FROM products JOIN order_lines USING (product_id) JOIN stock USING (product_id) GROUP BY name
sum(quantity * unit_price + freight) | orders | order_lines | SELECT sum(quantity * unit_price + freight) FROM orders JOIN order_lines USING (order_id)
sum(coalesce(freight, 0) * 2) | orders | order_lines | SELECT sum(coalesce(freight, 0) * 2) FROM orders JOIN order_lines USING (order_id)
sum(CASE WHEN quantity > 0 THEN freight END) | orders | order_lines | SELECT sum(CASE WHEN quantity > 0 THEN freight END) FROM orders JOIN order_lines USING (order_id)
sum(f) | orders | order_lines | WITH j AS (SELECT freight f, quantity FROM orders JOIN order_lines USING (order_id)) SELECT sum(f) FROM j
sum(freight) | orders | order_lines | SELECT sum(freight) FROM (SELECT * FROM orders JOIN order_lines USING (order_id))
sum(freight) | orders | l | WITH l AS (SELECT order_id, product_id FROM order_lines GROUP BY ALL) SELECT sum(freight) FROM orders JOIN l USING (order_id)
sum(freight) | orders | a subquery | SELECT sum(freight) FROM (SELECT DISTINCT order_id, freight, product_id FROM orders JOIN order_lines USING (order_id))
sum(q) | t | orders | WITH t AS (SELECT customer_id, sum(freight) q FROM orders GROUP BY 1) SELECT sum(q) FROM t JOIN orders USING (customer_id)
sum(total) | t | orders | SELECT sum(total) FROM orders, (SELECT sum(freight) total FROM orders) t
sum(freight) | orders | products | SELECT sum(freight) FROM orders, products
sum(freight) | orders | order_lines | SELECT customer_id FROM orders JOIN order_lines USING (order_id) GROUP BY 1 HAVING sum(freight) > 100
sum(freight) | orders | order_lines | SELECT customer_id FROM orders JOIN order_lines USING (order_id) GROUP BY 1 ORDER BY sum(freight)
sum(freight) | orders | order_lines | SELECT 1 UNION ALL SELECT (SELECT sum(freight) FROM orders JOIN order_lines USING (order_id))
sum(freight) OVER () | orders | order_lines | SELECT sum(freight) OVER () FROM orders JOIN order_lines USING (order_id)
sum(a.freight) | orders a | orders b | SELECT sum(a.freight) FROM orders a JOIN orders b USING (customer_id)
sum(freight) | orders o | customers c | SELECT sum(freight) FROM orders o JOIN customers c ON c.customer_id = o.customer_id OR c.country = 'France'
sum(freight) | orders o | customers c | SELECT sum(freight) FROM customers c LEFT JOIN orders o ON c.customer_id = 1 OR c.customer_id = 2
sum(freight) | orders | r | SELECT sum(freight) FROM (SELECT y FROM range(2023, 2026) t(y) GROUP BY y) r JOIN orders ON year(order_date) <= y
sum(freight) | orders | twice | SELECT sum(freight) FROM orders JOIN twice USING (customer_id)
sum(freight) | orders | u | SELECT sum(freight) FROM orders JOIN (SELECT 1 order_id UNION ALL SELECT 1) u USING (order_id)
sum(DISTINCT freight) | orders | order_lines | SELECT sum(DISTINCT freight) FROM orders JOIN order_lines USING (order_id)
avg(DISTINCT freight) | orders | order_lines | SELECT avg(DISTINCT freight) FROM orders JOIN order_lines USING (order_id)
percentile_cont(0.5) WITHIN GROUP (ORDER BY freight) | orders | order_lines | SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY freight) FROM orders JOIN order_lines USING (order_id)
sum(x) | orders | order_lines | SELECT sum(x) FROM (SELECT amount AS x FROM payments UNION ALL SELECT freight FROM orders JOIN order_lines USING (order_id))
sum(x) | orders | order_lines | WITH a AS (SELECT 1 k, freight x FROM orders JOIN order_lines USING (order_id) UNION ALL SELECT 2, 0), b AS (FROM a UNION ALL SELECT 3, 0) SELECT k, sum(x) FROM b GROUP BY k
sum(x) | orders | order_lines | SELECT sum(x) FROM (SELECT amount AS y FROM payments UNION ALL BY NAME SELECT freight AS x FROM orders JOIN order_lines USING (order_id))
