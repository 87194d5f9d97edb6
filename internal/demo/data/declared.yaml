# What the demo knows about itself, as a database would declare it. A link joins a column to the key of
# the table that it names. Every decimal column is in US dollars.
dim_customers:
  description: Customers. An empty credit limit is unknown, not zero.
  key: [customer_id]
dim_products:
  description: Products, with today's list price and cost for one selling unit.
  key: [item_id]
dim_orders:
  description: Orders. The total amount is often empty, so an order's value is the sum of its lines.
  key: [order_id]
  time: order_date
  links: [dim_customers, dim_shipping_addresses]
dim_shipping_addresses:
  description: Where customers take delivery.
  key: [ship_to_id]
  links: [dim_customers]
fact_order_lines:
  description: Order lines, at prices net of discounts. A credit has a negative quantity.
  key: [order_id, line_no]
  time: order_date
  links: [dim_orders, dim_customers, dim_products]
fact_ar_invoices:
  description: Open invoices only.
  key: [invoice_id]
  time: invoice_date
  links: [dim_customers, dim_orders]
fact_ar_invoice_lines:
  description: Every billed line. Only those of open invoices have a row in the invoices table.
  key: [invoice_id, line_no]
  links: [fact_ar_invoices, dim_products]
fact_ar_aging:
  description: What each customer owed at the last twelve month ends and today, by days overdue.
  key: [customer_id, as_of]
  time: as_of
  snapshot: as_of
  links: [dim_customers]
fact_customer_item_history:
  description: What each customer has bought of each product, without credits.
  key: [customer_id, item_id]
  links: [dim_customers, dim_products]
xref_products:
  description: Customers' own part numbers.
  key: [customer_id, customer_part]
  links: [dim_customers, dim_products]
dim_inventory:
  description: Stock in each warehouse.
  key: [item_id, location_id]
  links: [dim_products]
dim_prices:
  description: The price list. A customer's price beats a tier's, which beats the general one; then the highest break reached.
  links: [dim_products, dim_customers]
