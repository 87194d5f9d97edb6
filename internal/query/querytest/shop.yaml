time_zone: Asia/Jakarta
tables:
  - name: customers
    key: [id]
    columns:
      - {name: id, type: integer, role: key}
      - {name: name, type: text, role: label}
      - {name: region, type: text, role: category}
      - {name: member, type: text, role: flag, "yes": ["Yes"]}
  - name: products
    key: [id]
    columns:
      - {name: id, type: integer, role: key}
      - {name: name, type: text, role: label}
      - {name: category, type: text, role: category}
      - {name: cost, type: number, role: measure, unit: USD}
  - name: orders
    key: [id]
    columns:
      - {name: id, type: integer, role: key}
      - {name: customer_id, type: integer, role: key}
      - {name: bill_to, type: integer, role: key}
      - {name: placed, type: date, role: time, stats: {first: 2023-01-10, last: 2024-03-12}}
      - {name: paid, type: date, role: time, stats: {first: 2023-02-05, last: 2024-03-01}}
      - {name: freight, type: number, role: measure, unit: USD}
      - {name: due, type: text, role: label}
  - name: lines
    columns:
      - {name: order_id, type: integer, role: key}
      - {name: product_id, type: integer, role: key}
      - {name: quantity, type: integer, role: measure}
      - {name: unit_price, type: number, role: measure, unit: USD, averaged: true, weighted_by: quantity}
      - {name: discount, type: number, role: measure, unit: fraction, averaged: true}
  - name: payments
    columns:
      - {name: customer_id, type: integer, role: key}
      - {name: amount, type: number, role: measure, unit: USD}
      - {name: received, type: timestamp, role: time, instant: true}
  - name: stock
    snapshot: counted
    columns:
      - {name: product_id, type: integer, role: key}
      - {name: counted, type: date, role: time}
      - {name: on_hand, type: integer, role: measure}
  - name: staff
    key: [id]
    columns:
      - {name: id, type: integer, role: key}
      - {name: first, type: text, role: label}
      - {name: last, type: text, role: label}
      - {name: boss, type: integer, role: key}
  - name: sheet
    columns:
      - {name: invoice, type: text, role: key}
      - {name: buyer_id, type: text, role: key}
      - {name: buyer, type: text, role: label}
      - {name: segment, type: text, role: category}
      - {name: item, type: text, role: category}
      - {name: year, type: integer, role: category, date_part: year}
      - {name: total, type: number, role: measure, unit: money, currency_column: currency}
      - {name: currency, type: text, role: category}
links:
  - {name: sold_to, from: orders, from_columns: [customer_id], to: customers, to_columns: [id], default: true}
  - {name: billed_to, from: orders, from_columns: [bill_to], to: customers, to_columns: [id]}
  - {name: line_order, from: lines, from_columns: [order_id], to: orders, to_columns: [id]}
  - {name: line_product, from: lines, from_columns: [product_id], to: products, to_columns: [id]}
  - {name: payer, from: payments, from_columns: [customer_id], to: customers, to_columns: [id]}
  - {name: stocked, from: stock, from_columns: [product_id], to: products, to_columns: [id]}
  - {name: manager, from: staff, from_columns: [boss], to: staff, to_columns: [id]}
entities:
  - {name: customer, table: customers, key: [id], label: [name], label_repeats: true}
  - {name: product, table: products, key: [id], label: [name]}
  - {name: order, table: orders, key: [id]}
  - {name: employee, table: staff, key: [id], label: [first, last]}
  - {name: buyer, table: sheet, key: [buyer_id], label: [buyer], repeats: true}
  - {name: invoice, table: sheet, key: [invoice], repeats: true}
metrics:
  - {name: sales, table: lines, expression: sum(quantity * unit_price * (1 - discount)), unit: USD}
  - name: margin
    table: lines
    expression: 1 - sum(quantity * products.cost) / sum(quantity * unit_price * (1 - discount))
    unit: fraction
    averaged: true
  - {name: takings, table: sheet, expression: sum(total), unit: money}
  - {name: unpaid orders, table: orders, expression: count(DISTINCT id) FILTER (WHERE paid IS NULL)}
