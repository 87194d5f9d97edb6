SELECT *, 'US' AS country FROM addresses ORDER BY ship_to_id
