package query

import (
	"slices"

	"assay/internal/words"
)

// leg is one scan of a home table, grouped by the query's dimensions.
type leg struct {
	frame
	filters []Filter
	shift   *Span
	// out is the grouped selection. It is the root row's own, unless the leg fans out.
	out *selection
	// fansOut is set when a dimension lies on a many side. The root's selection then has one row for
	// each home row and group, which out folds.
	fansOut bool
	// buckets is the row of a balance's bucket, which stands in for the dimension on opened.
	buckets *balanceBuckets
	taken   names
}

func (b *builder) newLeg(home string, filters []Filter, shift *Span) *leg {
	root := b.newRow(home)
	return &leg{frame: frame{row: root}, filters: filters, shift: shift, out: root.sel, taken: namesOf(b.columnNames())}
}

// joinMany joins the many sides on which dimensions lie.
func (l *leg) joinMany(dims []*dimension, warning string) {
	for _, d := range dims {
		for g, found := l.gapTo(l.placeOf(d.Dimension)); found; g, found = l.gapTo(l.placeOf(d.Dimension)) {
			g.join()
			l.fansOut = true
			if warning != "" {
				l.warn(warning, "thing", l.thing(), "dimension", d.Name)
			}
		}
	}
	if l.fansOut {
		l.sel.groupBy = l.identity()
		l.out = selectFrom(l.sel.as("once each"))
	}
}

func (l *leg) thing() string {
	if e := l.cat.RowEntity(l.table.Name); e != nil {
		return e.Name
	}
	return words.Singular(words.Plain(l.table.Name))
}

// cells reads a dimension. In a shifted leg, times move forward to the bucket that they are compared with.
func (l *leg) cells(d *dimension) []cell {
	if d.entity != nil {
		return d.entityCells(l.at(l.placeOf(d.Dimension)))
	}
	var value typed
	if l.buckets != nil && l.buckets.dimension == d {
		value = l.buckets.start
	} else {
		value = l.at(l.placeOf(d.Dimension)).value(d.Value)
	}
	if l.shift != nil {
		value = l.shifted(d.Dimension, value)
	}
	return []cell{{name: d.Name, typed: cut(d.Dimension, value)}}
}

// groupBy adds a dimension's columns.
func (l *leg) groupBy(d *dimension, cells []cell) {
	for _, c := range cells {
		d.types[c.name] = c.typed
		l.sel.group(c)
		if l.fansOut {
			c.expr = ident(c.name)
			l.out.group(c)
		}
	}
}

func (s *selection) group(c cell) {
	if c.isLabel {
		s.add(folded("min", c.typed), c.name)
		return
	}
	s.columns = append(s.columns, selected{expr: c.expr, as: c.name, key: &c.typed})
}

func (l *leg) where(conditions ...expr) { l.sel.where = append(l.sel.where, conditions...) }

// narrowing compiles a measure's own filters. They join the leg's filters on the same many side, so
// that all hold for the same related row.
func (l *leg) narrowing(own []Filter) []expr {
	gaps := l.gaps(Filter{All: own})
	shared, _ := split(flattened(l.filters), func(x Filter) bool {
		return slices.ContainsFunc(l.gaps(x), func(g gap) bool { return slices.Contains(gaps, g) })
	})
	return l.conditions(slices.Concat(own, shared))
}

// perRow makes a value of the home row available to out's aggregates.
func (l *leg) perRow(value typed) typed {
	if !l.fansOut {
		return value
	}
	name := l.taken.unique("value")
	l.sel.add(folded("max", value), name)
	return typed{expr: ident(name), typ: value.typ}
}
