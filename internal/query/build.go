package query

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"assay/internal/table"
)

// builder makes the select tree of one resolved query.
type builder struct {
	*schema
	q     Query
	dims  []*dimension
	sides []side
	taken names
	// figures describes each column of the groups, by name.
	figures map[string]figure
	// groups is the latest step. Pending is the next, which adds columns to it.
	groups  *cte
	pending *selection
}

func (s *schema) build(q Query) *relation {
	b := &builder{schema: s, q: q, figures: map[string]figure{}, taken: namesOf(q.dimensionNames())}
	for _, m := range q.Measures {
		maps.Copy(b.taken, namesOf(q.columnsFor(m.Name, true)))
	}
	b.dims = mapped(q.Dimensions, b.newDimension)
	if len(q.Measures) == 0 {
		b.groups = b.list()
	} else {
		b.planSides()
		b.groups = b.labelled(b.stack(b.dims, b.baseMeasures(), "groups", b.figures))
	}
	for _, d := range b.dims {
		for name, value := range d.types {
			value.expr, value.bare = ident(name), nil
			b.figures[name] = figure{typed: value}
		}
	}
	b.derive()
	r := &relation{resolved: q, trimmed: b.q}
	b.finish(r)
	return r
}

func (b *builder) columnNames() []string { return slices.Sorted(maps.Keys(b.taken)) }

func (b *builder) baseMeasures() []Measure {
	_, base := split(b.q.Measures, Measure.isDerived)
	return base
}

// list selects the rows of a query that has no measures.
func (b *builder) list() *cte {
	l := b.newLeg(b.q.Table, b.q.Filters, nil)
	warning := "query.listed_again"
	if b.q.Distinct {
		warning = ""
	}
	l.joinMany(b.dims, warning)
	for _, d := range b.dims {
		cells := b.listCells(l, d)
		if b.q.Distinct || l.fansOut {
			l.groupBy(d, cells)
			continue
		}
		for _, c := range cells {
			d.types[c.name] = c.typed
			l.sel.add(c.expr, c.name)
		}
	}
	l.where(l.conditions(l.filters)...)
	if b.q.Distinct {
		return l.out.named("listed")
	}
	return l.sel.named("listed")
}

// listCells shows a doubted column as the text that it holds, as long as nothing rests on its meaning.
func (b *builder) listCells(l *leg, d *dimension) []cell {
	isOrdered := slices.ContainsFunc(b.q.Order, func(o Order) bool { return o.By == d.Name })
	if d.Field == nil || d.Grain != "" || d.Part != "" || d.Bin != 0 || isOrdered || len(b.q.Having) > 0 {
		return l.cells(d)
	}
	return []cell{{name: d.Name, typed: l.at(d.place()).shown(d.Field.Column)}}
}

// result reads a column of the groups by a name that a user typed.
func (b *builder) result(name []string) typed {
	return b.figures[pick("result column", strings.Join(name, "."), slices.Sorted(maps.Keys(b.figures)))].typed
}

func (b *builder) having(x Filter) expr {
	read := func(v Value) typed {
		if v.Field != nil {
			return b.result([]string{v.Field.Column})
		}
		return (&binder{compiler: b.compiler, text: v.Expr, column: b.result}).bind()
	}
	switch {
	case x.Not:
		x.Not = false
		return untrue(b.having(x))
	case len(x.Any) > 0:
		return or(mapped(x.Any, b.having)...)
	case len(x.All) > 0:
		return and(mapped(x.All, b.having)...)
	case x.Measure != "":
		return b.predicate(x, settled(b.figures[x.Measure].typed, x.Values), read)
	}
	return b.predicate(x, read(x.Value), read)
}

// settled drops the last digits of a figure that meets plain bounds. In doubles, 0.3 - 0.1 - 0.2 is below 0.
func settled(figure typed, bounds []any) typed {
	isFine := func(bound any) bool {
		n, err := strconv.ParseFloat(operandText(bound), 64)
		return err != nil || math.Round(n*1e6)/1e6 != n
	}
	if figure.typ != table.Number || len(bounds) == 0 || slices.ContainsFunc(bounds, isFine) {
		return figure
	}
	return typed{expr: round(figure.expr, sql("8")), typ: figure.typ, unit: figure.unit}
}

func sortKeys(order []Order, read func(string) typed) []expr {
	var keys []expr
	for i, o := range order {
		if slices.ContainsFunc(order[:i], func(earlier Order) bool { return earlier.By == o.By }) {
			continue // SQL Server takes no column twice
		}
		keys = append(keys, sortKey(read(o.By), o.Desc))
	}
	return keys
}

func (b *builder) grouped(name string) typed {
	return typed{expr: ident(name), typ: b.figures[name].typ}
}

// shown is a column as the result has it. Within an expression, its bare name might mean the groups' column.
func (b *builder) shown(name string) typed {
	value := b.grouped(name)
	if i := slices.IndexFunc(b.dims, func(d *dimension) bool { return d.Name == name }); i >= 0 && b.dialect.isDatabase() {
		value.expr = b.dims[i].shown()
	}
	return value
}

// untied adds the dimensions to an order, so that the same data always gives the same rows.
func (b *builder) untied(order []Order) []Order {
	order = slices.Clone(order)
	for _, d := range b.dims {
		for _, name := range append([]string{d.Name}, d.keys...) {
			if !slices.ContainsFunc(order, func(o Order) bool { return o.By == name }) {
				order = append(order, Order{By: name})
			}
		}
	}
	return order
}

// partition returns the columns that identify the groups of the named dimensions.
func (b *builder) partition(dimensions []string) (dims []*dimension, columns []typed) {
	for _, d := range b.dims {
		if slices.Contains(dimensions, d.Name) {
			dims, columns = append(dims, d), append(columns, mapped(d.identity(), b.grouped)...)
		}
	}
	return dims, columns
}

// kept applies Having, the order and the limit to the groups. It selects nothing yet.
func (b *builder) kept() *selection {
	q := b.q
	s := &selection{from: b.groups.expr(), where: mapped(q.Having, b.having), limit: q.Limit}
	if q.Limit > 0 && (len(q.LimitPer) > 0 || q.Ties) {
		_, per := b.partition(q.LimitPer)
		place := window(sql("ROW_NUMBER()"), per, sortKeys(b.untied(q.Order), b.grouped), "")
		if q.Ties && len(q.Order) > 0 {
			place = window(sql("RANK()"), per, sortKeys(q.Order, b.grouped), "")
		}
		name := b.taken.unique("place")
		s.columns, s.limit = []selected{{expr: star}, {expr: place, as: name}}, 0
		s = &selection{from: s.named("placed").expr()}
		s.where = []expr{test("{} <= {}", ident(name), operand(q.Limit, table.Integer).expr)}
	}
	if len(b.dims) > 0 {
		s.orderBy = sortKeys(b.untied(q.Order), b.shown)
	}
	return s
}
