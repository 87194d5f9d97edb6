semantic_model:
  - name: shop
    datasets:
      - {name: lines, source: order_items}
    metrics:
      - name: net_revenue
        expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(lines.quantity * lines.unit_price)}]}
