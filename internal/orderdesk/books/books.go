// Package books reads a distributor's tables, any of which may be missing, through typed queries.
package books

import (
	"context"
	"slices"

	"assay/internal/access"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/table"
)

// The tables that checks and audits read.
const (
	Customers = "dim_customers"
	Products  = "dim_products"
	Lines     = "fact_order_lines"
	Aging     = "fact_ar_aging"
	Parts     = "xref_products"
	Inventory = "dim_inventory"
	Prices    = "dim_prices"
)

// SortBy is the order of rows that lets a check read one customer's lines without the others.
var SortBy = map[string][]string{Lines: {"order_date", "customer_id"}}

// inOrders is what a stored order copies from the tables.
var inOrders = []access.Column{{Table: Customers}, {Table: Customers, Name: "customer_id"}, {Table: Customers, Name: "name"},
	{Table: Products, Name: "item_id"}, {Table: Products, Name: "description"}, {Table: Prices, Name: "unit_price"}}

// Desks lists the sources whose stored orders and work items a caller may open. Those are of every customer, so any
// row filter closes them.
func Desks(g access.Grants) []string {
	return slices.DeleteFunc(g.Sources(), func(id string) bool { return !g.CoverColumns([]string{id}, inOrders) })
}

// Books are one caller's view of the tables.
type Books struct{ *plan.Reader }

// Has reports whether a table has rows, and columns that the caller may read.
func (b Books) Has(name string, columns ...string) bool {
	t := b.Catalog.Table(name)
	return t != nil && t.Rows > 0 && !slices.ContainsFunc(columns, func(column string) bool {
		return t.Column(column) == nil || b.Access.Conceals(name, column)
	})
}

// Require says what is not synced, so that a missing table never reads as "none".
func (b Books) Require(name string, columns ...string) error {
	if !b.Has(name) {
		return b.Refuse("not_synced", "what", name)
	}
	for _, column := range columns {
		if !b.Has(name, column) {
			return b.Refuse("not_synced", "what", name+"."+column)
		}
	}
	return nil
}

// Refuse ends in cannot_answer, with the cause and the remedy of a message.
func (b Books) Refuse(key string, slots ...any) error {
	say := func(key string) string { return b.Language.Say(locale.M("books."+key, slots...)) }
	return problem.New(say("cannot"), say(key), say(key+".remedy")).OfKind(problem.Unanswerable).See("docs/checks.md")
}

// Money is the unit of amounts.
func (b Books) Money() table.Unit {
	for _, name := range []string{Lines, Prices} {
		if c := b.Catalog.Table(name).Column("unit_price"); c != nil && c.Unit.IsMoney() {
			return c.Unit
		}
	}
	return table.Money
}

// Listing is the query for some columns of a table. It leaves out those that are missing, which a Row
// then reads as empty.
func (b Books) Listing(name string, columns []string, filters ...query.Filter) query.Query {
	q := query.Query{Table: name, Filters: filters}
	for _, column := range columns {
		if b.Has(name, column) {
			q.Dimensions = append(q.Dimensions, query.Dimension{Name: column, Value: query.Column(name, column)})
		}
	}
	return q
}

// List returns some columns of the rows that pass the filters.
func (b Books) List(ctx context.Context, name string, columns []string, filters ...query.Filter) ([]Row, error) {
	return b.Rows(ctx, b.Listing(name, columns, filters...))
}

// Rows runs a query.
func (b Books) Rows(ctx context.Context, q query.Query) ([]Row, error) {
	t, err := b.Query(ctx, q)
	rows := make([]Row, len(t.Rows))
	for i, cells := range t.Rows {
		rows[i] = Row{&t, cells}
	}
	return rows, err
}

// Among keeps the rows whose id is one of those given. Orders hold ids as text, and tables may not.
func (b Books) Among(name, column string, ids ...string) query.Filter {
	value := query.Column(name, column)
	if c := b.Catalog.Table(name).Column(column); c != nil && c.Type != table.Text {
		value = query.Value{Table: name, Expr: "CAST(" + column + " AS VARCHAR)"}
	}
	return oneOf(name, value, ids)
}

// Like is Among in any letter case, for ids that people typed.
func Like(name, column string, ids ...string) query.Filter {
	folded := make([]string, len(ids))
	for i, id := range ids {
		folded[i] = Fold(id)
	}
	return oneOf(name, query.Value{Table: name, Expr: "upper(trim(CAST(" + column + " AS VARCHAR)))"}, folded)
}

func oneOf(name string, value query.Value, ids []string) query.Filter {
	f := query.Filter{Value: value, Op: query.Is}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		f.Values = append(f.Values, id)
	}
	if len(f.Values) == 0 {
		return query.Filter{Value: query.Value{Table: name, Expr: "1 = 0"}}
	}
	return f
}

// Positive keeps the rows in which a column is above zero.
func Positive(name, column string) query.Filter {
	return query.Filter{Value: query.Column(name, column), Op: query.Greater, Values: []any{0}}
}

// Ordered keeps the order lines of a period.
func Ordered(p query.Period) query.Filter {
	return query.Filter{Value: query.Column(Lines, "order_date"), Period: &p}
}
