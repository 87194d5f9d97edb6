SELECT order_id(number) AS order_id, line_no, customer_id, placed AS order_date, item_id, quantity, quantity_open,
    unit AS unit_of_measure, dollars(price) AS unit_price, dollars(quantity::BIGINT * price) AS extended_price, dollars(cost) AS unit_cost
FROM lines
