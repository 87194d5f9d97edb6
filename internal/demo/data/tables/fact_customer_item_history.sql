-- Credits are no history. Order numbers rise with the date, and an order has an item once.
SELECT customer_id, item_id, min(placed) AS first_ordered, max(placed) AS last_ordered,
    dollars(arg_max(price, number)) AS last_price, count(*) AS orders, sum(quantity)::BIGINT AS quantity
FROM lines
WHERE quantity > 0
GROUP BY customer_id, item_id
ORDER BY customer_id, item_id
