SELECT customer_id, as_of,
    dollars(sum(if(days_late <= 0, balance, 0))) AS not_due,
    dollars(sum(if(days_late BETWEEN 1 AND 30, balance, 0))) AS days_1_30,
    dollars(sum(if(days_late BETWEEN 31 AND 60, balance, 0))) AS days_31_60,
    dollars(sum(if(days_late BETWEEN 61 AND 90, balance, 0))) AS days_61_90,
    dollars(sum(if(days_late > 90, balance, 0))) AS days_over_90,
    dollars(sum(balance)) AS total_open
FROM receivables
GROUP BY customer_id, as_of
ORDER BY as_of, customer_id
