package grammar

import (
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/query"
)

// moreThan rewrites "more orders than" as "orders over", before an average or a thing of the owner's own kind.
func moreThan(r *reader, i int) bool {
	more, figure, than := r.at(i), r.at(i+1), r.at(i+2)
	if !more.is(lex.Versus) || more.Arg == "" || !than.is(lex.Versus, lex.Compare) || than.numbers != nil ||
		figure.measure == nil && (!figure.isEntity() || figure.Singular) || !r.comparand(&comparison{}, i, new(i+2)) {
		return false
	}
	if figure.isEntity() {
		figure = measureItem(&measure{agg: query.Count, thing: figure.Thing, text: figure.Text})
	}
	op := query.Greater
	if more.Arg == argDown {
		op = query.Less
	}
	figure.Marks = more.Marks
	r.items = slices.Replace(r.items, i, i+3, figure, comparisonItem(op))
	return true
}

// comparand reads what stands in place of a number, after the item at last: another figure, "the average", "the average for
// their department", "the lowest price in Texas", or "Acme".
func (r *reader) comparand(c *comparison, start int, last *int) bool {
	at, owner := *last+1, r.ownerOfComparison(start)
	if it := r.at(at); it.isNoun() && r.at(at+1).Marks == 0 && r.at(at+1).measure != nil && r.at(at+1).measure.agg == query.Avg {
		c.within, at = it.Thing, at+1
	}
	if it := r.at(at); it.is(lex.Most) && r.at(at+1).measure != nil && r.at(at+1).measure.isBare() {
		c.fold, at = extreme(it.Arg == argDesc), at+1
	} else if m := it.measure; m != nil && (m.agg == query.Avg || m.agg == query.Median) {
		if c.fold = m.agg; m.thing == nil {
			at++
		}
	}
	if m := r.at(at).measure; m != nil && m.thing != nil && (at == *last+1 || r.at(at).onlyAfter(lex.AfterOf|lex.AfterGap)) {
		if c.fold == "" && !m.isBare() {
			return false
		}
		c.other, at = m, at+1
	}
	at = r.scopeOfBenchmark(c, at, owner)
	if c.fold != "" && c.other != nil || c.among != nil && c.other != nil {
		if c.measure, c.other = c.other, nil; !c.measure.isCount() {
			c.measure = &measure{thing: c.measure.thing, text: c.measure.text}
		}
	}
	if c.fold == "" && c.among != nil {
		// To beat Acme is to beat every Acme.
		c.fold = extreme(c.op != query.Less && c.op != query.AtMost)
	}
	*last = at - 1
	return c.fold != "" || c.other != nil
}

// scopeOfBenchmark reads whose figure the benchmark is, and returns where that ends.
func (r *reader) scopeOfBenchmark(c *comparison, at int, owner *schema.Thing) int {
	tied := func(it item) bool { return !it.After(lex.AfterAnd | lex.AfterOr | lex.AfterBreak) }
	it, rows := r.at(at), false
	switch {
	case !it.isNoun() || !tied(it) || it.After(lex.AfterVerb|lex.AfterWith):
	case it.Thing.Same(owner), it.isEntity() && it.Plural:
		// "The average customer" and "the average of all products" repeat whose figure it is.
		rows, at = true, at+1
	case c.fold != "" && owner != nil && r.leadsTo(owner, it.Thing) && (it.Marks != 0 || !it.Singular):
		c.within = it.Thing
		return at + 1
	}
	if c.within.Same(owner) {
		c.within = nil
	}
	next := r.at(at)
	if !next.cond.isValue() || !tied(next) || owner == nil {
		return at
	}
	peer := r.sameKind(next.cond.column, owner) || r.Schema.EntityOf(next.cond.column).Same(owner)
	if peer && len(next.cond.column.Via) == 0 && !next.After(lex.AfterVerb) ||
		(c.fold != "" || c.other != nil) && (rows || next.After(lex.AfterOf)) {
		c.among, at = next.cond, at+1
	}
	return at
}

// ownerOfComparison looks past a count that is itself compared: "customers with more orders than average".
func (r *reader) ownerOfComparison(at int) *schema.Thing {
	if r.at(at-1).measure != nil && r.ownerBefore(at-1) != nil {
		at--
	}
	return r.ownerBefore(at)
}

// figureAgainst returns what is set against a figure when only a verb names it, or nothing does: "billed more than their
// limit", "jobs over budget".
func (r *reader) figureAgainst(other *schema.Thing, verb item) *measure {
	if verb.is(lex.Trade) && r.traded(verb.Arg) != nil {
		return &measure{thing: r.traded(verb.Arg)}
	}
	if t := r.defaultFigure(other); t != nil && other.IsPlanned() && other.Unit().IsMoney() &&
		!t.IsPlanned() && r.leadsTo(t, other) {
		return &measure{thing: t}
	}
	return nil
}
