SELECT item_id, description, category, unit AS unit_of_measure, dollars(price) AS list_price, dollars(cost) AS unit_cost
FROM products
ORDER BY item_id
