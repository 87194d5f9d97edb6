package query

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/sqltree"
	"assay/internal/table"
)

// derive adds the columns that are computed from the groups: calcs, formulas and comparisons.
func (b *builder) derive() {
	for i, m := range b.q.Measures {
		if !m.isDerived() {
			continue
		}
		inputs := mapped(b.inputsOf(m), func(name string) string {
			return pick("earlier measure", name, measureNames(b.q.Measures[:i]))
		})
		if m.Calc == Running || b.isPending(inputs...) {
			b.settle()
		}
		for _, side := range b.sides {
			f := b.derived(m, side)
			f.unit = cmp.Or(m.Unit, f.unit)
			b.addColumn(side.column(m.Name), f)
		}
	}
	b.settle()
	if b.q.Compare != nil {
		for _, m := range b.q.Measures {
			b.addChange(m.Name)
		}
		b.settle()
	}
}

func (b *builder) addColumn(name string, f figure) {
	b.next().add(f.expr, name)
	f.expr, f.of = ident(name), nil
	b.figures[name] = f
}

func (b *builder) next() *selection {
	if b.pending == nil {
		b.pending = selectFrom(b.groups.expr(), star)
	}
	return b.pending
}

func (b *builder) isPending(names ...string) bool {
	return b.pending != nil && slices.ContainsFunc(b.pending.columns, func(c selected) bool { return slices.Contains(names, c.as) })
}

// settle ends a step, so that the next can read its columns.
func (b *builder) settle() {
	if b.pending != nil {
		b.groups, b.pending = b.pending.named("derived"), nil
	}
}

func (b *builder) derived(m Measure, side side) figure {
	if m.Formula != "" {
		return b.formula(m, side)
	}
	of, over := b.figures[side.column(m.Of)], b.figures[side.column(m.Over)]
	_, per := b.partition(m.Per)
	if m.Calc == Rank {
		rank := window(sql("RANK()"), per, []expr{sortKey(of.typed, true)}, "")
		return figure{typed: typed{expr: rank, typ: table.Integer}}
	}
	requireNumber(of.typed, "The calc "+string(m.Calc))
	switch m.Calc {
	case Share:
		share := divide(of.expr, b.total(m, side))
		return figure{typed: typed{expr: share, typ: table.Number, unit: table.Fraction}, sums: of.sums, overlaps: of.overlaps || len(per) > 0}
	case Mean:
		return figure{typed: typed{expr: window(call("AVG", inDoubles(of.expr)), per, nil, ""), typ: table.Number, unit: of.unit}}
	case Running:
		return b.running(m, of, side)
	}
	requireNumber(over.typed, "The calc "+string(m.Calc))
	if m.Calc == Ratio {
		return figure{typed: typed{expr: divide(of.expr, over.expr), typ: table.Number, unit: quotientUnit(of.unit, over.unit)}}
	}
	return difference(of, over)
}

// difference counts a missing sum as 0, so that a product with sales and no returns has net sales.
func difference(a, b figure) figure {
	term := func(f figure) expr {
		if f.sums && !f.counts {
			return orZero(f.expr)
		}
		return f.expr
	}
	typ := table.Number
	if a.typ == b.typ {
		typ = a.typ
	}
	return figure{
		typed: typed{expr: subtract(term(a), term(b), typ), typ: typ, unit: a.unit},
		sums:  a.sums && b.sums, overlaps: a.overlaps || b.overlaps, isBalance: a.isBalance || b.isBalance,
	}
}

func (b *builder) formula(m Measure, side side) figure {
	var f figure
	input := func(name []string) figure {
		return b.figures[side.column(pick("measure", strings.Join(name, "."), measureNames(b.q.Measures)))]
	}
	f.typed = (&binder{compiler: b.compiler, text: m.Formula, column: func(name []string) typed {
		in := input(name)
		f.overlaps, f.isBalance = f.overlaps || in.overlaps, f.isBalance || in.isBalance
		return in.typed
	}}).bind()
	f.sums = isLinear(b.parse(m.Formula), func(e *sqltree.Expr) bool { return e.Op == sqltree.OpColumn && input(e.Name).sums })
	return f
}

// total is what a share is a part of. Unless the groups add up to it, it is a query of its own.
func (b *builder) total(share Measure, side side) expr {
	column := side.column(share.Of)
	dims, per := b.partition(share.Per)
	if of := b.figures[column]; of.sums && !of.overlaps {
		return window(call("SUM", of.expr), per, nil, "")
	}
	of := b.q.Measures[slices.Index(measureNames(b.q.Measures), share.Of)]
	if of.isDerived() {
		panic(unanswerable("Take the share of a sum or a count.", "The groups of %s do not add up to a total.", of.Name))
	}
	totals := b.stack(dims, []Measure{of}, "totals", map[string]figure{})
	lookup, name := selectFrom(totals.expr()), b.taken.unique("total")
	if lookup.add(ident(column), name); len(per) == 0 {
		return lookup.expr()
	}
	on := mapped(per, func(key typed) expr {
		other := typed{expr: ident(b.taken.unique("total key")), typ: key.typ}
		lookup.add(key.expr, other.name.text)
		return isSame(other, key).as("same", "key")
	})
	b.next().leftJoin(lookup.as(name), on)
	return ident(name)
}

func (b *builder) running(m Measure, of figure, side side) figure {
	switch {
	case !of.sums && !of.counts || of.isBalance:
		panic(unanswerable("Take the running total of a sum or a count.", "The values of %s do not add up.", m.Of))
	case of.overlaps:
		b.warn("query.running_overlap", "measure", m.Of)
	}
	var order []Order
	if along := b.timeDimension(&b.q); along >= 0 {
		order = []Order{{By: b.dims[along].Name}}
	} else {
		// The order may name this very measure, or a later one.
		order, _ = split(b.q.Order, func(o Order) bool { return b.figures[o.By].typ != "" })
		order = append(order, Order{By: side.column(m.Of), Desc: true})
	}
	_, per := b.partition(m.Per)
	sum := window(call("SUM", orZero(of.expr)), per, sortKeys(b.untied(order), b.grouped), " ROWS UNBOUNDED PRECEDING")
	return figure{typed: typed{expr: sum, typ: of.typ, unit: of.unit}}
}

// addChange sets a measure against its earlier value. Dates and text have only that value.
func (b *builder) addChange(name string) {
	now, before := b.figures[name], b.figures[Before(name)]
	if !now.typ.IsNumeric() {
		return
	}
	change := difference(now, before)
	growth := divide(change.expr, call("ABS", before.expr))
	b.addColumn(Change(name), change)
	b.addColumn(Growth(name), figure{typed: typed{expr: growth, typ: table.Number, unit: table.Fraction}})
}
