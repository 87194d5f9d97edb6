SELECT order_id(number) AS order_id, customer_id, placed AS order_date, ship_to_id,
    CASE WHEN has_total THEN dollars(ordered) END AS total_amount
FROM orders
