SELECT invoice_id(number) AS invoice_id, customer_id, order_id(number) AS order_id, shipped AS invoice_date, due AS due_date,
    dollars(billed) AS amount, dollars(balance) AS balance
FROM open_invoices
ORDER BY number
