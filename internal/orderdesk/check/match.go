package check

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"assay/internal/orderdesk/books"
	"assay/internal/orderdesk/po"
	"assay/internal/problem"
)

// Customer finds an order's customer by its id. An order with only a name belongs to the one customer who has
// that as an id, or else as a name.
func Customer(ctx context.Context, b books.Books, o po.Order) (string, books.Row, error) {
	if books.Fold(o.CustomerID) != "" || !b.Has(books.Customers, "customer_id", "name") {
		return b.Customer(ctx, o.CustomerID)
	}
	id, row, err := b.Customer(ctx, o.CustomerName)
	if !IsUnmatched(err) || books.Fold(o.CustomerName) == "" {
		return id, row, err
	}
	// A mail's sender is written "Acme Supply <orders@acme.example>".
	name, _, _ := strings.Cut(o.CustomerName, " <")
	named, err := b.List(ctx, books.Customers, []string{"customer_id"}, books.Like(books.Customers, "name", name))
	if err != nil || len(named) != 1 {
		return "", books.Row{}, cmp.Or(err, b.Refuse("no_customer"))
	}
	return b.Customer(ctx, named[0].Text("customer_id"))
}

// IsUnmatched tells a customer who is not in the data from a look-up that failed.
func IsUnmatched(err error) bool { return err != nil && problem.From(err).Kind == problem.Unanswerable }

// Items finds each line's item. A code that is given as both our id and their part number is tried as each.
func Items(ctx context.Context, b books.Books, customer string, lines []po.Line) ([]books.Item, error) {
	items, err := b.Match(ctx, customer, lines)
	if err != nil {
		return nil, err
	}
	var again []po.Line
	var places []int
	for i, l := range lines {
		if items[i].Unlisted && l.ItemID != "" && l.ItemID == l.CustomerPart {
			again, places = append(again, po.Line{CustomerPart: l.CustomerPart}), append(places, i)
		}
	}
	if len(again) == 0 {
		return items, nil
	}
	byPart, err := b.Match(ctx, customer, again)
	for i, item := range byPart {
		if item.ID != "" {
			items[places[i]] = item
		}
	}
	return items, err
}

// matching holds what the first check to need it has looked up.
type matching struct {
	findCustomer, findItems sync.Once

	customer             string
	row                  books.Row
	items                []books.Item
	customerErr, itemErr error
}

func (c *run) customer(ctx context.Context) (string, books.Row, error) {
	m := c.matching
	m.findCustomer.Do(func() { m.customer, m.row, m.customerErr = Customer(ctx, c.books, c.Order) })
	if IsUnmatched(m.customerErr) {
		// The reason is worded in the language of whoever asks.
		return Customer(ctx, c.books, c.Order)
	}
	return m.customer, m.row, m.customerErr
}

func (c *run) items(ctx context.Context) ([]books.Item, error) {
	customer, _, err := c.customer(ctx)
	if err != nil && !IsUnmatched(err) {
		return nil, err
	}
	m := c.matching
	m.findItems.Do(func() { m.items, m.itemErr = Items(ctx, c.books, cmp.Or(customer, c.Order.CustomerID), c.Order.Lines) })
	return m.items, m.itemErr
}
