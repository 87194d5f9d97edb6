package query

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/table"
)

// fitting rewrites one scan to read a rollup. With no rollup, it gathers the shape of one that would fit.
//
// All rows in a rollup's cell agree on its keys. So what the scan computes from keys alone, it may compute once
// for the cell, and every aggregate of other values must be one whose cells can be folded again.
type fitting struct {
	*terms
	rollup *Rollup

	shape    Shape
	coarsest resolution
	// distinctByKey counts distinct values from a key, where otherwise each cell would count its own.
	distinctByKey bool

	failed bool
	// joined holds the joins that stay, to tables whose foreign keys the rollup has.
	joined map[*row]expr
	// filtered names the keys that a filter sets against values.
	filtered  map[string]bool
	filtering bool
	// nested is set within a subquery, whose aggregates are its own.
	nested bool
}

func (f *fitting) rewrite() (_ *selection, fits bool) {
	f.joined, f.filtered = map[*row]expr{}, map[string]bool{}
	bare := *f.scan
	bare.from, bare.joins, bare.where = expr{}, nil, nil
	s := bare.mapped(f.exact)
	for _, condition := range f.scan.where {
		f.filtering = condition.has(isParameter)
		s.where = append(s.where, f.exact(condition))
	}
	for _, join := range f.scan.joins {
		if kept, ok := f.joined[join.origin.row]; ok {
			s.joins = append(s.joins, kept)
		}
	}
	if f.rollup != nil {
		s.from = aliased(sql(f.rollup.Relation), f.root.alias)
	}
	return s, !f.failed
}

func isParameter(e expr) bool { return e.value != nil }

func (f *fitting) exact(e expr) expr { return f.expr(e, exactly) }

func (f *fitting) expr(e expr, needed resolution) expr {
	switch {
	case f.owns(e):
		return f.column(e, e.origin, needed)
	case e.op == "zone" && f.owns(uncast(e.args[0])):
		return f.column(e, uncast(e.args[0]).origin, needed)
	case e.folds && !f.nested:
		return f.aggregate(e)
	case e.query != nil:
		was := f.nested
		f.nested = true
		e.query, f.nested = e.query.mapped(f.exact), was
		return e
	}
	return f.operands(e, needed)
}

func (f *fitting) operands(e expr, needed resolution) expr {
	args := slices.Clone(e.args)
	for i, arg := range args {
		if i == 0 {
			args[i] = f.expr(arg, resolutionOf(e, needed))
		} else {
			args[i] = f.exact(arg)
		}
	}
	e.args = args
	return e
}

func uncast(e expr) expr {
	if e.op == "to" {
		return e.args[0]
	}
	return e
}

func (f *fitting) holds(t Term) bool { return slices.Contains(f.rollup.Columns, t.Name) }

func (f *fitting) cell(t Term) expr { return qualified(f.root.alias, t.Name) }

// column reads a column, or an instant's local time, from a key or else through a join that stays.
func (f *fitting) column(e expr, at *origin, needed resolution) expr {
	finest := exactly
	if at.column.Type == table.Date {
		finest = byDay
	}
	if needed = max(needed, finest); !at.column.Type.IsTime() {
		needed = exactly
	}
	if f.rollup == nil && (at.row == f.root || !namesRows(at)) {
		key := f.keyOf(e, at, min(needed, f.coarsest))
		f.shape.Keys = appendNew(f.shape.Keys, key)
		return f.key(key)
	}
	for r := needed; f.rollup != nil && r >= finest; r-- {
		if key := f.keyOf(e, at, r); f.holds(key.Term) {
			return f.key(key)
		}
	}
	if at.row == f.root {
		f.failed = true
	} else {
		f.keepJoin(at.row)
	}
	return e
}

// namesRows reports whether a column differs in most rows of its table. The table's key then serves as well, and
// reaches all its other columns too.
func namesRows(at *origin) bool {
	return !at.column.Type.IsTime() && at.column.Role != catalog.Key && at.column.Stats.Distinct*2 > at.row.table.Rows
}

func (f *fitting) key(k Key) expr {
	if f.filtering {
		f.filtered[k.Name] = true
	}
	return f.cell(k.Term)
}

func (f *fitting) keepJoin(r *row) {
	var replace func(e expr) expr
	replace = func(e expr) expr {
		if !f.owns(e) {
			e.args = mapped(e.args, replace)
		} else if e.origin.row != r {
			e = f.exact(e)
		}
		return e
	}
	join := f.joinOf(r)
	join.args = []expr{join.args[0], replace(join.args[1])}
	f.joined[r] = join
}

// aggregate folds a rollup's cells. A condition with a value in it is tested on keys, so that one rollup serves all values.
func (f *fitting) aggregate(e expr) expr {
	value, when := e.args[0], []expr(nil)
	if value.op == "exact" {
		value = value.args[0]
	}
	if value.text == onlyText && value.args[0].has(func(e expr) bool { return isParameter(e) || e.query != nil }) {
		value, when = value.args[1], value.args[:1]
	}
	again := func(function string, t Term) expr { return call(function, only(f.cell(t), mapped(when, f.exact)...)) }
	count := func(t Term) expr { return cast(orZero(again("SUM", t)), table.Integer) }
	partial := func(function string) (Term, bool) { return f.partial(partialUse{&e.args[0], function}, value) }
	switch e.op {
	case "count":
		if value.text == one.text {
			value = star
		}
		if t, ok := partial("COUNT({})"); ok {
			return count(t)
		}
	case "sum", "min", "max":
		if t, ok := partial(strings.ToUpper(e.op) + "({})"); ok {
			return again(strings.ToUpper(e.op), t)
		}
	case "avg":
		sum, hasSum := partial("SUM({})")
		if rows, ok := partial("COUNT({})"); ok && hasSum {
			return sql(bracketed, divide(cast(again("SUM", sum), table.Number), again("SUM", rows)))
		}
	case "distinct count":
		if f.rollup != nil || !f.distinctByKey {
			if t, ok := partial(distinctCount); ok {
				return count(t)
			}
		}
	}
	// These give the same however often a value repeats.
	if e.op != "min" && e.op != "max" && !strings.HasPrefix(e.op, "distinct ") {
		f.failed = true
	}
	return f.operands(e, exactly)
}

const distinctCount = "COUNT(DISTINCT {})"

func (f *fitting) partial(use partialUse, value expr) (Term, bool) {
	t, ok := f.partials[use]
	if !ok {
		if t, ok = f.term(sql(use.function, value)); !ok {
			return t, false
		}
		f.partials[use] = t
	}
	if f.rollup == nil {
		f.shape.Partials = appendNew(f.shape.Partials, Partial{t, use.function == distinctCount})
	}
	return t, f.rollup == nil || f.holds(t)
}
