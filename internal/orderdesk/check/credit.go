package check

import (
	"cmp"
	"context"
	"strings"

	"assay/internal/orderdesk/books"
	"assay/internal/table"
)

// standing is what a customer owes, has on order, and may owe. A nil figure is not known.
type standing struct {
	limit, open, unshipped *float64
	held                   bool
}

func (c *run) credit(ctx context.Context) error {
	customer, row, err := c.customer(ctx)
	if err = cmp.Or(err, c.books.Require(books.Customers, "customer_id")); err != nil {
		return err
	}
	asOf, aging, err := c.books.Owed(ctx, customer)
	if err != nil {
		return err
	}
	owed := func(column string) *float64 {
		if len(aging) == 0 && c.books.Has(books.Aging, column) {
			return new(0.0)
		}
		return books.Sum(aging, column)
	}
	s := standing{limit: row.Number("credit_limit"), open: owed("total_open"), held: books.OnHold(row)}
	if s.unshipped, err = c.books.Unshipped(ctx, customer); err != nil {
		return err
	}
	total, unpriced := c.Order.Total()
	exposure := c.exposure(s, total, unpriced)
	var headroom *float64
	if exposure != nil && s.limit != nil {
		headroom = new(*s.limit - *exposure)
	}
	verdict, sentence := s.verdict(exposure, unpriced)

	name := cmp.Or(row.Text("name"), customer)
	t := table.Table{Title: c.say("credit.title"),
		Columns: []table.Column{text("customer"), text("verdict"), c.money("credit limit"),
			c.money("total open"), c.money("unshipped"), c.money("PO total"), c.money("exposure"), c.money("headroom"),
			{Name: "on hold", Type: table.Boolean}, {Name: "lines without price", Type: table.Integer}, {Name: "as of", Type: table.Date}}}
	cells := []any{name, string(verdict), s.limit, s.open, s.unshipped, total, exposure, headroom, s.held, unpriced, asOf}
	for _, bucket := range books.AgingBuckets {
		t.Columns, cells = append(t.Columns, c.money(strings.ReplaceAll(bucket, "_", " "))), append(cells, owed(bucket))
	}
	t.Rows = [][]any{books.Cells(cells...)}
	c.Tables = []table.Table{t}
	if !c.books.Has(books.Customers, "credit_hold") {
		t.Rows[0][t.Index("on hold")] = nil
		c.warn("credit.no_holds")
	}
	c.ReadAs, c.Method = c.say("credit.read", "customer", name, "day", asOf), []string{c.say("credit.method")}
	c.wordCredit(sentence, s, owed("days_over_90"))
	return nil
}

func (c *run) exposure(s standing, total float64, unpriced int) *float64 {
	if s.open == nil || unpriced > 0 {
		return nil
	}
	exposure := *s.open
	if s.unshipped != nil {
		exposure += *s.unshipped
	}
	if !c.Submitted {
		exposure += total
	}
	return &exposure
}

// verdict also names the sentence that gives its reason.
func (s standing) verdict(exposure *float64, unpriced int) (Verdict, string) {
	switch {
	case s.held:
		return OnHold, "on_hold"
	case s.limit == nil:
		return Unknown, "no_limit"
	case unpriced > 0:
		return Unknown, "unpriced"
	case exposure == nil:
		return Unknown, "no_balance"
	case books.Exceeds(*exposure, *s.limit):
		return OverLimit, "over_limit"
	}
	return OK, "ok"
}

func (c *run) wordCredit(sentence string, s standing, longOverdue *float64) {
	c.Write(message("credit."+sentence, "customer", c.cell(0, "customer"), "exposure", c.cell(0, "exposure"),
		"limit", c.cell(0, "credit limit"), "headroom", c.cell(0, "headroom"), "n", c.cell(0, "lines without price")))
	if s.open != nil {
		c.Write(message("credit.open", "open", c.cell(0, "total open"), "day", c.cell(0, "as of")))
	}
	if longOverdue != nil && *longOverdue > 0 {
		c.Write(message("credit.late", "late", c.cell(0, "days over 90")))
	}
	if s.unshipped == nil {
		c.warn("credit.no_unshipped")
	} else if *s.unshipped > 0 {
		c.Write(message("credit.unshipped", "unshipped", c.cell(0, "unshipped")))
	}
	if c.Submitted {
		c.warn("credit.submitted")
	}
}
