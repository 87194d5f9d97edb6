-- A limit covers about three months of the busiest year, and a hold follows a debt over 90 days late.
WITH yearly AS (SELECT customer_id, sum(ordered) AS cents FROM orders GROUP BY customer_id, year(placed)),
busiest AS (SELECT customer_id, max(cents) AS cents FROM yearly GROUP BY customer_id)
SELECT customer_id, name, segment, city, state, region, 'US' AS country, sales_rep, price_tier, 'Net ' || term_days AS terms,
    CASE WHEN lot(name) >= 7 THEN dollars((1 + coalesce(cents, 0) // 4 // 500000) * 500000) END AS credit_limit,
    customer_id IN (SELECT customer_id FROM open_invoices WHERE days_late > 90) AS credit_hold
FROM customers LEFT JOIN busiest USING (customer_id)
ORDER BY customer_id
