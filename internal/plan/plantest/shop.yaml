notes: [readme.txt was left out.]
tables:
  - name: customers
    rows: 5
    key: [customer_id]
    columns:
      - {name: customer_id, type: integer, role: key, unit: code}
      - {name: name, type: text, role: label}
      - {name: country, type: text, role: category, stats: {distinct: 2}}
      - {name: segment, type: text, role: category, stats: {distinct: 3}}
  - name: products
    rows: 3
    key: [product_id]
    columns:
      - {name: product_id, type: integer, role: key, unit: code}
      - {name: name, type: text, role: label}
      - {name: category, type: text, role: category, stats: {distinct: 2}}
      - {name: country, type: text, role: category, stats: {distinct: 2}}
  - name: orders
    rows: 8
    key: [order_id]
    time: order_date
    notes: [A totals row was left out.]
    columns:
      - {name: order_id, type: integer, role: key, unit: code}
      - {name: customer_id, type: integer, role: key, unit: code}
      - {name: order_date, type: date, role: time, stats: {distinct: 8, first: 2023-01-01, last: 2025-03-10}}
      - {name: freight, type: number, role: measure, unit: money}
      - {name: disputed, type: boolean, role: flag, "yes": ["true"]}
      - {name: ship_date, type: date, role: time, stats: {distinct: 8, first: 2023-01-03, last: 2025-03-12}}
      - {name: coupon, type: number, role: measure, unit: money}
  - name: order_lines
    rows: 10
    columns:
      - {name: order_id, type: integer, role: key, unit: code}
      - {name: product_id, type: integer, role: key, unit: code}
      - {name: quantity, type: integer, role: measure}
      - {name: unit_price, type: number, role: measure, unit: USD, averaged: true}
  - name: payments
    rows: 3
    rivals: [payments_budget]
    warnings: [Two amounts could not be read.]
    columns:
      - {name: amount, type: number, role: measure, unit: money, currency_column: currency}
      - {name: currency, type: text, role: category, stats: {distinct: 2}}
      - {name: paid, type: text, role: label}
  - name: stock
    rows: 3
    time: counted
    snapshot: counted
    columns:
      - {name: counted, type: date, role: time, stats: {distinct: 2, first: 2024-11-01, last: 2024-12-01}}
      - {name: product_id, type: integer, role: key, unit: code}
      - {name: on_hand, type: integer, role: measure}
links:
  - {name: customer, from: orders, from_columns: [customer_id], to: customers, to_columns: [customer_id]}
  - {name: order, from: order_lines, from_columns: [order_id], to: orders, to_columns: [order_id]}
  - {name: product, from: order_lines, from_columns: [product_id], to: products, to_columns: [product_id]}
  - {name: stocked, from: stock, from_columns: [product_id], to: products, to_columns: [product_id]}
entities:
  - {name: customer, table: customers, key: [customer_id], label: [name]}
  - {name: product, table: products, key: [product_id], label: [name]}
  - {name: order, table: orders, key: [order_id]}
  - {name: order line, table: order_lines}
metrics:
  - {name: sales, table: order_lines, expression: sum(quantity * unit_price), unit: USD, inferred: true, reversals: quantity}
