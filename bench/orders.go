package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"time"
)

// today is the day after the last order.
const today = "2026-01-01"

const (
	orderColumns      = "order_id,order_date,customer,region,product,category,quantity,unit_price,sales"
	bytesPerOrderLine = 76
)

// totals are what a generated file holds, added up while it is written.
type totals struct{ rows, quantity, salesCents int64 }

// writeOrders writes a clean CSV of order lines, of about the given size. The same size gives the same file.
func writeOrders(path string, size int64) (totals, error) {
	const customers, products, days, linesPerOrder = 5000, 800, 3*365 + 1, 4
	regions := []string{"North", "South", "East", "West", "Central"}
	categories := []string{"Fasteners", "Tools", "Plumbing", "Electrical", "Safety", "Paint"}
	firstDay := time.Date(2023, 1, 1, 0, 0, 0, 0, time.UTC)

	file, err := os.Create(path)
	if err != nil {
		return totals{}, err
	}
	out := bufio.NewWriter(file)
	fmt.Fprintln(out, orderColumns)
	random := rand.New(rand.NewPCG(1, 2))
	var sum totals
	var customer int
	var date string
	for written := int64(0); written < size; sum.rows++ {
		if sum.rows%linesPerOrder == 0 {
			customer = int(customers * random.Float64() * random.Float64())
			date = firstDay.AddDate(0, 0, random.IntN(days)).Format(time.DateOnly)
		}
		product, quantity := random.IntN(products), 1+random.Int64N(40)
		priceCents := int64(199 + 37*product)
		salesCents := quantity * priceCents
		n, err := fmt.Fprintf(out, "%d,%s,Buyer %04d Ltd,%s,Article %03d,%s,%d,%d.%02d,%d.%02d\n",
			1+sum.rows/linesPerOrder, date, customer, regions[customer%len(regions)], product, categories[product%len(categories)],
			quantity, priceCents/100, priceCents%100, salesCents/100, salesCents%100)
		if err != nil {
			break // Flush reports it
		}
		written += int64(n)
		sum.quantity += quantity
		sum.salesCents += salesCents
	}
	return sum, errors.Join(out.Flush(), file.Close())
}
