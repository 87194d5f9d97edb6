-- Customers in the upper tiers have part numbers of their own for what they buy most.
SELECT customer_id,
    upper(left(name, 3)) || '-' || (4000 + 10 * row_number() OVER (PARTITION BY customer_id ORDER BY item_id)) AS customer_part,
    item_id
FROM (SELECT DISTINCT * FROM favorites) JOIN customers USING (customer_id)
WHERE price_tier <> 'C'
ORDER BY customer_id, item_id
