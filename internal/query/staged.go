package query

import (
	"slices"
	"strconv"

	"assay/internal/table"
)

// stages splits a grouped selection in up to three: each row's values, windows over its group, and the
// groups. Plain aggregates of windows then give what an engine has no exact function for.
type stages struct {
	dialect       *dialect
	rows, windows *selection
	keys          []typed
}

const stageAlias = "each row"

// staged returns a selection as the dialect can run it.
func (d *dialect) staged(s *selection) *selection {
	isDue := func(e expr) bool { return e.folds && (d.groupsByName || slices.Contains(d.byWindows, e.op)) }
	needsStages := func(c selected) bool { return d.groupsByName && c.key != nil || c.has(isDue) }
	if s.isStaged || !slices.ContainsFunc(s.columns, needsStages) {
		return s
	}
	g := &stages{dialect: d, rows: &selection{from: s.from, joins: s.joins, where: s.where}, windows: &selection{}}
	groups := &selection{columns: slices.Clone(s.columns), isStaged: true}
	for _, key := range s.groupBy {
		g.key(key)
	}
	for i, c := range s.columns {
		if c.key != nil {
			groups.columns[i] = selected{expr: g.key(*c.key), as: c.as}
		}
	}
	for i, c := range s.columns {
		if c.key == nil {
			groups.columns[i].expr = g.fold(c.expr)
		}
	}
	if len(g.rows.columns) == 0 {
		return s
	}
	groups.from = g.rows.as(stageAlias)
	if len(g.windows.columns) > 0 {
		g.windows.from, g.windows.columns = groups.from, slices.Insert(g.windows.columns, 0, selected{expr: star})
		groups.from = g.windows.as(stageAlias)
	}
	groups.groupBy = mapped(g.keys, func(key typed) typed { return typed{expr: marked("apart", key.typ, key.expr)} })
	return groups
}

// has reports whether an expression or any part of it passes a test. It does not look into subqueries.
func (e expr) has(passes func(expr) bool) bool {
	return passes(e) || slices.ContainsFunc(e.args, func(arg expr) bool { return arg.has(passes) })
}

func (g *stages) add(stage *selection, e expr) expr {
	name := "value " + strconv.Itoa(len(g.rows.columns)+len(g.windows.columns)+1)
	stage.add(e, name)
	return qualified(stageAlias, name)
}

func (g *stages) key(value typed) expr {
	value.expr = g.add(g.rows, value.expr)
	g.keys = append(g.keys, value)
	return value.expr
}

// over computes a window over each row's group.
func (g *stages) over(function expr, order ...expr) expr {
	return g.add(g.windows, window(function, g.keys, order, ""))
}

func (g *stages) fold(e expr) expr {
	if !e.folds {
		e.args = mapped(e.args, g.fold)
		return e
	}
	e.args = mapped(e.args, func(arg expr) expr {
		if arg.text == star.text {
			return arg
		}
		return g.add(g.rows, arg)
	})
	if !slices.Contains(g.dialect.byWindows, e.op) {
		return e
	}
	x := e.args
	switch e.op {
	case "percentile":
		return g.percentile(x[1], x[0])
	case "corr":
		a, b := g.centred(x[0]), g.centred(x[1])
		return divide(sumOfProducts(a, b), arithmetic(call("SQRT", sumOfProducts(a, a)), "*", call("SQRT", sumOfProducts(b, b))))
	}
	a := g.centred(x[0])
	variance := divide(sumOfProducts(a, a), arithmetic(call("COUNT", a), "-", one))
	if e.op == "stddev_samp" {
		return call("SQRT", variance)
	}
	return variance
}

// percentile interpolates between the two values whose ranks are nearest to the fraction's place.
func (g *stages) percentile(value, fraction expr) expr {
	rank := arithmetic(g.over(sql("ROW_NUMBER()"), sortKey(typed{expr: value}, false)), "-", one)
	place := arithmetic(cast(fraction, table.Number), "*", arithmetic(g.over(call("COUNT", value)), "-", one))
	below, above := call("MAX", only(value, test("{} <= {}", rank, place))), call("MIN", only(value, test("{} >= {}", rank, place)))
	between := call("MAX", arithmetic(place, "-", call("FLOOR", place)))
	return arithmetic(below, "+", arithmetic(arithmetic(above, "-", below), "*", between))
}

// centred is a value less its group's mean. Sums of plain squares would cancel each other's digits.
func (g *stages) centred(value expr) expr { return arithmetic(value, "-", g.over(call("AVG", value))) }

func sumOfProducts(a, b expr) expr { return call("SUM", arithmetic(a, "*", b)) }
