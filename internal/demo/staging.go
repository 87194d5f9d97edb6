package demo

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"slices"

	"github.com/duckdb/duckdb-go/v2"
)

// staging appends rows to the tables of data/staging.sql, and keeps the first error.
type staging struct {
	conn      driver.Conn
	appenders map[string]*duckdb.Appender
	err       error
}

func (s *staging) add(table string, values ...driver.Value) {
	if s.err == nil && s.appenders[table] == nil {
		s.appenders[table], s.err = duckdb.NewAppender(s.conn, stagingDatabase, "main", table)
	}
	if s.err == nil {
		s.err = s.appenders[table].AppendRow(values...)
	}
}

func (s *staging) close() error {
	for _, appender := range s.appenders {
		if appender != nil {
			s.err = errors.Join(s.err, appender.Close())
		}
	}
	return s.err
}

// stage writes what is drawn by chance. Everything that follows from it is left to SQL, so that it must agree.
func (w *world) stage(ctx context.Context, conn *sql.Conn, report func(lines int)) error {
	return conn.Raw(func(raw any) error {
		s := &staging{conn: raw.(driver.Conn), appenders: map[string]*duckdb.Appender{}}
		w.stageParties(s)
		w.stagePrices(s)
		number, lines := 100_000, 0
		for o := range w.orders() {
			number, lines = number+1, lines+len(o.lines)
			stageOrder(s, number, o)
			if number%2000 == 0 {
				if s.err != nil || ctx.Err() != nil {
					break
				}
				report(lines)
			}
		}
		return errors.Join(s.close(), ctx.Err())
	})
}

func (w *world) stageParties(s *staging) {
	short := w.stories.Shortage
	s.add("facts", w.today, short.Warehouse, short.Category)
	for _, c := range w.customers {
		home := c.addresses[0]
		s.add("customers", c.id, c.name, c.segment, home.city, home.state, c.region.Name, c.region.Warehouse, c.rep, c.tier, c.termDays)
		for _, a := range c.addresses {
			s.add("addresses", a.id, c.id, a.name, a.street, a.city, a.state, a.postalCode)
		}
		for _, p := range c.favorites {
			s.add("favorites", c.id, p.id)
		}
	}
	year := w.today.Year()
	for _, p := range slices.Concat(w.products...) {
		s.add("products", p.id, p.description, p.category.Name, p.unit, w.inYear(p.price, year), w.inYear(p.cost, year))
	}
}

func stageOrder(s *staging, number int, o order) {
	var ordered, billed int64
	for i, l := range o.lines {
		ordered += int64(l.quantity) * l.price
		billed += int64(l.quantity-l.open) * l.price
		s.add("lines", number, i+1, o.customer.id, o.placed, l.product.id, l.quantity, l.open, l.product.unit, l.price, l.cost)
	}
	due := o.shipped.AddDate(0, 0, o.customer.termDays)
	s.add("orders", number, o.customer.id, o.placed, o.shipTo, ordered, o.hasTotal, billed, o.shipped, due, o.paid, o.paysHalf)
}
