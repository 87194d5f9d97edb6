# Kinds of question about TPC-H's tables as plain Parquet files. The form is that of lake.yaml.
slots:
  n: FROM range(3, 21)
  year: SELECT y, make_date(y, 1, 1)::VARCHAR, make_date(y + 1, 1, 1)::VARCHAR FROM range(1992, 1998) t(y)
  period: |
    SELECT strftime(d, '%B %Y'), d::DATE::VARCHAR, (d + INTERVAL 1 MONTH)::DATE::VARCHAR
    FROM range(DATE '1993-01-01', DATE '1998-01-01', INTERVAL 1 MONTH) t(d)
    UNION ALL SELECT 'Q' || quarter(d) || ' ' || year(d), d::DATE::VARCHAR, (d + INTERVAL 3 MONTH)::DATE::VARCHAR
    FROM range(DATE '1993-01-01', DATE '1998-01-01', INTERVAL 3 MONTH) t(d)
    UNION ALL SELECT y::VARCHAR, y || '-01-01', (y + 1) || '-01-01' FROM range(1992, 1998) t(y), range(8)
  segment: SELECT DISTINCT c_mktsegment FROM customer
  mode: SELECT DISTINCT l_shipmode FROM lineitem WHERE l_shipmode NOT LIKE '%AIR'
  brand: SELECT DISTINCT p_brand FROM part
  customer: SELECT c_name, c_custkey FROM customer WHERE c_custkey < 3000 AND c_custkey IN (SELECT o_custkey FROM orders)
questions:
  - ask: total revenue in {period}
    sql: |
      SELECT sum(l_extendedprice * (1 - l_discount)) FROM lineitem JOIN orders ON o_orderkey = l_orderkey
      WHERE o_orderdate >= {period.2} AND o_orderdate < {period.3}
  - ask: revenue by market segment in {period}
    sql: |
      SELECT c_mktsegment, sum(l_extendedprice * (1 - l_discount)) FROM lineitem JOIN orders ON o_orderkey = l_orderkey
      JOIN customer ON c_custkey = o_custkey WHERE o_orderdate >= {period.2} AND o_orderdate < {period.3} GROUP BY 1
  - ask: top {n} customers by revenue in {period}
    sql: |
      SELECT c_name, revenue FROM (SELECT o_custkey, sum(l_extendedprice * (1 - l_discount)) AS revenue FROM lineitem
        JOIN orders ON o_orderkey = l_orderkey WHERE o_orderdate >= {period.2} AND o_orderdate < {period.3} GROUP BY 1
        ORDER BY 2 DESC LIMIT {n}) JOIN customer ON c_custkey = o_custkey
  - ask: top {n} suppliers by revenue in {year}
    sql: |
      SELECT s_name, revenue FROM (SELECT l_suppkey, sum(l_extendedprice * (1 - l_discount)) AS revenue FROM lineitem
        JOIN orders ON o_orderkey = l_orderkey WHERE o_orderdate >= {year.2} AND o_orderdate < {year.3} GROUP BY 1
        ORDER BY 2 DESC LIMIT {n}) JOIN supplier ON s_suppkey = l_suppkey
  - ask: monthly revenue for ship mode {mode} in {year}
    sql: |
      SELECT date_trunc('month', o_orderdate)::DATE, sum(l_extendedprice * (1 - l_discount)) FROM lineitem JOIN orders ON o_orderkey = l_orderkey
      WHERE l_shipmode = {mode} AND o_orderdate >= {year.2} AND o_orderdate < {year.3} GROUP BY 1
  - ask: number of orders by order priority in {period}
    sql: SELECT o_orderpriority, count(*) FROM orders WHERE o_orderdate >= {period.2} AND o_orderdate < {period.3} GROUP BY 1
  - ask: total quantity of {brand} by container
    sql: SELECT p_container, sum(l_quantity) FROM lineitem JOIN part ON p_partkey = l_partkey WHERE p_brand = {brand} GROUP BY 1
  - ask: average discount by return flag in {period}
    sql: |
      SELECT l_returnflag, avg(l_discount) FROM lineitem JOIN orders ON o_orderkey = l_orderkey
      WHERE o_orderdate >= {period.2} AND o_orderdate < {period.3} GROUP BY 1
  - ask: revenue of {customer}
    sql: SELECT sum(l_extendedprice * (1 - l_discount)) FROM lineitem JOIN orders ON o_orderkey = l_orderkey WHERE o_custkey = {customer.2}
  - ask: how many orders did {segment} customers place in {period}
    sql: |
      SELECT count(*) FROM orders JOIN customer ON c_custkey = o_custkey
      WHERE c_mktsegment = {segment} AND o_orderdate >= {period.2} AND o_orderdate < {period.3}
