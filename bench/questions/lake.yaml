# Kinds of question about the demo's lake, each with SQL written by hand for views over its Parquet files.
# A {slot} is drawn from its query's rows. In the SQL, {slot} is quoted for you, and {slot.2} is the row's second cell.
slots:
  n: FROM range(3, 21)
  year: SELECT y, make_date(y, 1, 1)::VARCHAR, make_date(y + 1, 1, 1)::VARCHAR, make_date(y - 1, 1, 1)::VARCHAR FROM range(2024, 2026) t(y)
  period: |
    SELECT strftime(d, '%B %Y'), d::DATE::VARCHAR, (d + INTERVAL 1 MONTH)::DATE::VARCHAR
    FROM range(DATE '2024-01-01', DATE '2025-12-01', INTERVAL 1 MONTH) t(d)
    UNION ALL SELECT 'Q' || quarter(d) || ' ' || year(d), d::DATE::VARCHAR, (d + INTERVAL 3 MONTH)::DATE::VARCHAR
    FROM range(DATE '2024-01-01', DATE '2025-10-01', INTERVAL 3 MONTH) t(d)
    UNION ALL SELECT y::VARCHAR, y || '-01-01', (y + 1) || '-01-01' FROM range(2024, 2026) t(y), range(8)
  region: SELECT DISTINCT region FROM dim_customers
  segment: SELECT DISTINCT segment FROM dim_customers
  category: SELECT DISTINCT category FROM dim_products
  rep: SELECT DISTINCT sales_rep FROM dim_customers WHERE sales_rep IS NOT NULL
  customer: |
    SELECT name, customer_id FROM dim_customers
    WHERE customer_id IN (SELECT customer_id FROM dim_orders GROUP BY 1 HAVING count(DISTINCT date_trunc('month', order_date)) > 30)
    QUALIFY count(*) OVER (PARTITION BY name) = 1
  product: |
    SELECT description, item_id FROM dim_products WHERE item_id IN (SELECT item_id FROM fact_customer_item_history GROUP BY 1 HAVING count(*) > 50)
questions:
  - ask: total sales in {period}
    sql: SELECT sum(extended_price) FROM fact_order_lines WHERE order_date >= {period.2} AND order_date < {period.3}
  - ask: top {n} customers by sales in {period}
    sql: |
      SELECT name, sales FROM (SELECT customer_id, sum(extended_price) AS sales FROM fact_order_lines
        WHERE order_date >= {period.2} AND order_date < {period.3} GROUP BY 1 ORDER BY 2 DESC LIMIT {n}) JOIN dim_customers USING (customer_id)
  - ask: top {n} products by sales in the {region} region
    sql: |
      SELECT description, sales FROM (SELECT item_id, sum(extended_price) AS sales FROM fact_order_lines
        WHERE customer_id IN (SELECT customer_id FROM dim_customers WHERE region = {region}) GROUP BY 1 ORDER BY 2 DESC LIMIT {n})
      JOIN dim_products USING (item_id)
  - ask: monthly sales of {category} in {year}
    sql: |
      SELECT date_trunc('month', order_date)::DATE, sum(extended_price) FROM fact_order_lines JOIN dim_products USING (item_id)
      WHERE category = {category} AND order_date >= {year.2} AND order_date < {year.3} GROUP BY 1
  - ask: sales by category in the {region} region in {period}
    sql: |
      SELECT category, sum(extended_price) FROM fact_order_lines JOIN dim_products USING (item_id) JOIN dim_customers USING (customer_id)
      WHERE region = {region} AND order_date >= {period.2} AND order_date < {period.3} GROUP BY 1
  - ask: sales by year for {customer}
    sql: SELECT date_trunc('year', order_date)::DATE, sum(extended_price) FROM fact_order_lines WHERE customer_id = {customer.2} GROUP BY 1
  - ask: profit by sales rep in {period}
    sql: |
      SELECT sales_rep, sum(profit) FROM (SELECT customer_id, sum(extended_price - quantity * unit_cost) AS profit FROM fact_order_lines
        WHERE order_date >= {period.2} AND order_date < {period.3} GROUP BY 1) JOIN dim_customers USING (customer_id) GROUP BY 1
  - ask: how many orders did {segment} customers place in {period}
    sql: |
      SELECT count(*) FROM dim_orders JOIN dim_customers USING (customer_id)
      WHERE segment = {segment} AND order_date >= {period.2} AND order_date < {period.3}
  - ask: average order value by region in {period}
    sql: |
      SELECT region, sum(sales) / sum(orders) FROM (SELECT customer_id, sum(extended_price) AS sales, count(DISTINCT order_id) AS orders
        FROM fact_order_lines WHERE order_date >= {period.2} AND order_date < {period.3} GROUP BY 1) JOIN dim_customers USING (customer_id)
      GROUP BY 1
  - ask: units sold of {product} by year
    sql: SELECT date_trunc('year', order_date)::DATE, sum(quantity) FROM fact_order_lines WHERE item_id = {product.2} GROUP BY 1
  - ask: sales by segment for {rep} in {year} vs the year before
    sql: |
      SELECT segment, sum(extended_price) FILTER (order_date >= {year.2}), sum(extended_price) FILTER (order_date < {year.2})
      FROM fact_order_lines JOIN dim_customers USING (customer_id)
      WHERE sales_rep = {rep} AND order_date >= {year.4} AND order_date < {year.3} GROUP BY 1
  - ask: how many customers bought {category} in {period}
    sql: |
      SELECT count(DISTINCT customer_id) FROM fact_order_lines JOIN dim_products USING (item_id)
      WHERE category = {category} AND order_date >= {period.2} AND order_date < {period.3}
