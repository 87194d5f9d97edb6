package query

import (
	"cmp"
	"slices"
)

// legPlan is what decides a leg's rows. Measures with the same plan share one scan.
type legPlan struct {
	home string
	side int
	// atSnapshot reads only the last date of each bucket.
	atSnapshot bool
	// dating holds those filters of a measure that choose its dates, and so cannot be a CASE.
	dating []Filter
}

// stack computes measures by dimensions: one leg for each plan, stacked and grouped again.
// It describes the measures' columns in figures.
func (b *builder) stack(dims []*dimension, measures []Measure, name string, figures map[string]figure) *cte {
	var plans []legPlan
	var legs []*leg
	var columns []string
	for i, side := range b.sides {
		for _, m := range measures {
			plan, own := b.planLeg(m, i)
			at := slices.IndexFunc(plans, func(other legPlan) bool { return same(other, plan) })
			if at < 0 {
				at, plans, legs = len(legs), append(plans, plan), append(legs, b.startLeg(plan, dims))
			}
			column, f := side.column(m.Name), legs[at].measure(m, own)
			if b.q.KeepEmpty && f.sums {
				f.expr, f.counts = orZero(f.expr), true
			}
			legs[at].out.add(f.expr, column)
			f.expr, f.isBalance = ident(column), plan.atSnapshot || legs[at].buckets != nil
			f.unit = cmp.Or(m.Unit, b.pinnedUnit(&b.q, m, f.unit))
			figures[column], columns = f, append(columns, column)
		}
	}
	parts := mapped(legs, func(l *leg) *selection { return l.out })
	if b.q.KeepEmpty && len(dims) > 0 {
		parts = append(parts, b.members(plans[0].home))
	}
	if len(parts) == 1 {
		return parts[0].named(name)
	}
	return b.regroup(parts, dims, columns, figures).named(name)
}

func (b *builder) planLeg(m Measure, side int) (plan legPlan, own []Filter) {
	source := b.sourceOf(m)
	home := b.table(source.place().table)
	plan = legPlan{home: home.Name, side: side, atSnapshot: home.Snapshot != "" && b.addsRows(m, home)}
	plan.dating, own = split(flattened(b.sides[side].narrow(m.Filters)), func(x Filter) bool {
		return isBucketBalance(x) || plan.atSnapshot && b.choosesDates(home, x)
	})
	return plan, own
}

func (b *builder) startLeg(plan legPlan, dims []*dimension) *leg {
	side := b.sides[plan.side]
	l := b.newLeg(plan.home, flattened(slices.Concat(side.filters, plan.dating)), side.shift)
	l.joinMany(dims, "query.overlap")
	b.joinBuckets(l, dims)
	for _, d := range dims {
		l.groupBy(d, l.cells(d))
	}
	l.where(l.conditions(l.filters)...)
	if plan.atSnapshot {
		l.where(b.atLastDate(l, dims))
	}
	if side.unbounded != nil && slices.Contains(dims, side.unbounded) {
		l.where(b.withinData(l, side.unbounded))
	}
	return l
}

// regroup merges legs. Each measure comes from one leg, so MAX picks its only value. A FULL JOIN would
// split the groups whose key is NULL.
func (b *builder) regroup(parts []*selection, dims []*dimension, measures []string, figures map[string]figure) *selection {
	merged := selectFrom((&selection{union: parts}).as("legs"))
	for _, d := range dims {
		for _, name := range d.identity() {
			merged.group(cell{name: name, typed: typed{expr: ident(name), typ: d.types[name].typ}})
		}
		if len(d.keys) > 0 && !d.labelsLate {
			merged.group(cell{name: d.Name, typed: typed{expr: ident(d.Name), typ: d.types[d.Name].typ}, isLabel: true})
		}
	}
	width := len(merged.columns)
	for _, part := range parts {
		own := part.columns[width:]
		part.columns = slices.Clone(part.columns[:width])
		for _, name := range measures {
			if i := slices.IndexFunc(own, func(c selected) bool { return c.as == name }); i >= 0 {
				part.columns = append(part.columns, own[i])
			} else {
				part.add(null.as("missing", string(figures[name].typ)), name)
			}
		}
	}
	for _, name := range measures {
		value := folded("max", typed{expr: ident(name), typ: figures[name].typ})
		if figures[name].counts {
			value = orZero(value)
		}
		merged.add(value, name)
	}
	return merged
}
