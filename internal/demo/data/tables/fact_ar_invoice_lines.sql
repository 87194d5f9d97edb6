SELECT invoice_id(number) AS invoice_id, line_no, item_id, quantity - quantity_open AS quantity, dollars(price) AS unit_price,
    dollars((quantity - quantity_open)::BIGINT * price) AS extended_price
FROM lines
WHERE quantity <> quantity_open
