package grammar

import (
	"cmp"
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
)

// mostAsAggregate reads "highest" as a maximum where it stands in a list of aggregates: "the lowest and highest price".
func mostAsAggregate(r *reader, i int) bool {
	it := r.at(i)
	if !it.is(lex.Most, lex.Latest) {
		return false
	}
	listed := func(j int) bool { return r.at(j).is(lex.Most, lex.Latest, lex.Aggregate) }
	inList := listed(i+1) && r.at(i+1).continuesList() ||
		it.continuesList() && (listed(i-1) || listed(i-2) && r.at(i-1).is(lex.Thing)) ||
		listed(i+2) && r.at(i+2).continuesList() && r.at(i+1).is(lex.Thing)
	if !inList {
		return false
	}
	r.items[i].Class, r.items[i].Arg = lex.Aggregate, string(extreme(it.Arg == argDesc))
	return true
}

func extreme(highest bool) query.Aggregate {
	if highest {
		return query.Max
	}
	return query.Min
}

// aggregateMeasure joins "average" or "how many" to what it folds, over any words that describe that.
func aggregateMeasure(r *reader, i int) bool {
	it := r.at(i)
	if !it.is(lex.Aggregate, lex.Count) {
		return false
	}
	m := &measure{agg: query.Count, text: it.Text, ofThings: it.Arg == argThings}
	if it.is(lex.Aggregate) {
		m.agg = query.Aggregate(it.Arg)
	}
	target, shared := r.target(i, m)
	noun := r.at(target)
	switch {
	case noun.is(lex.Rows):
		m.rows, m.agg = &noun.Term, query.Count
	case noun.Vague && r.isQualified(target):
		r.unplaced(noun.Text)
	case noun.is(lex.Thing) && r.canFold(m, noun):
		m.thing, m.text = cmp.Or(m.thing, noun.Thing), noun.Text
	case noun.is(lex.Trade) && noun.Marks == 0 && !m.isCount() && r.traded(noun.Arg) != nil && !r.hasMeasureWord():
		if m.thing, shared = r.traded(noun.Arg), true; namesPaper(noun.Text) {
			m.text = noun.Text
		}
	case noun.is(lex.Amount) && !m.isCount():
		r.drop(target, 0)
		return true
	case it.Arg == argOf && m.isCount() && !r.at(i-1).isNoun() && !r.at(i-1).cond.isValue() && !r.at(i-1).is(lex.Trade):
		r.unplaced(it.Text) // "volume" counts only what it is said of
		return false
	default:
		// "How many women", and "how many are in transit".
		c := r.at(i + 1).cond
		m.described = m.isCount() && c != nil && !c.isTime() && (!r.at(i+1).After(lex.AfterVerb) || c.isOutcome() && r.Previous == nil)
		return r.replace(i, i, measureItem(m))
	}
	if !shared {
		r.items = slices.Delete(r.items, target, target+1)
	}
	return r.replace(i, i, measureItem(m))
}

// isQualified reports whether the word after a vague one says that another column is meant: "the amount paid" is not the
// amount claimed, nor is "the amount of the settlement".
func (r *reader) isQualified(i int) bool {
	it, next := r.at(i), r.at(i+1)
	partial := it.Thing.Column != nil && !vocabulary.OfBusiness().Is(lastWord(it.Thing), vocabulary.Minor)
	return partial && (next.is(lex.Verb) && next.Marks == 0 ||
		next.isEntity() && next.After(lex.AfterOf) && next.Thing.Table != it.Thing.Table)
}

// target finds what an aggregate folds. It is shared when further aggregates stand between: "min and max price".
func (r *reader) target(i int, m *measure) (target int, shared bool) {
	for target = i + 1; ; target++ {
		switch it := r.at(target); {
		case it.is(lex.Aggregate) && it.continuesList():
			shared = true
		case it.After(lex.AfterVerb | lex.AfterBreak | lex.AfterWith):
			return -1, false
		case it.is(lex.Distinct):
			m.distinct = true
			r.drop(target, 0)
			target--
		case describesNoun(it):
			if !it.onlyAfter(lex.AfterOf | lex.AfterGap) {
				return -1, false
			}
		default:
			return target, shared
		}
	}
}

// describesNoun reports whether an item can stand between an aggregate and its noun: "average monthly sales".
func describesNoun(it item) bool {
	return it.cond != nil || it.is(lex.Not, lex.Newly) || it.is(classGroup) && it.group.per && it.group.isTime()
}

// canFold reports whether an aggregate applies to a thing, and settles what "number of units" and "total orders" mean.
func (r *reader) canFold(m *measure, noun item) bool {
	t := noun.Thing
	switch {
	case t.Metric != nil && t.Metric.Name == schema.SalesMetric && m.isCount() && noun.Plural && noun.Text == t.Metric.Name:
		// "How many sales" counts them.
		m.thing = r.eventOf(r.rowOf(t))
		return true
	case t.IsMeasure() && m.isCount() && noun.Plural && t.Unit().IsMoney():
		// "How many payments" is never their amount.
		return false
	case t.IsMeasure() && m.isCount() && !m.distinct:
		// "How many units" is their sum, and "how many days late" an average.
		m.agg = ""
		return true
	case t.IsMeasure():
		return true
	case noun.Loose && !noun.isEntity() || noun.Verbal:
		return false
	case t.Has(catalog.Time):
		return m.isExtreme()
	case m.isCount() && namesKindOf(noun):
		// "How many containers were delivered" is not how many container types.
		m.thing = r.rowOf(t)
		return r.anyItem(func(it item) bool { return it.cond != nil }) && !m.distinct &&
			!says(noun.Text, vocabulary.Mass) &&
			tableOf(r.Schema.MetricThing(schema.UnitsMetric)) != t.Table && r.calledBy(noun.Text+" quantity") == nil
	case m.isCount():
		return true
	case m.agg == query.Avg && t.Entity != nil && !noun.Singular && r.amountOf(t) == nil && !r.hasMeasureWord() &&
		!r.mentions(lex.Amount) &&
		r.anyItem(func(it item) bool { return it.group != nil && it.group.per }):
		// "Average orders per customer".
		m.agg, m.averaged = query.Count, true
		return true
	case r.amountOf(t) != nil && !r.anyItem(func(it item) bool { return it.isFigure() && it.Thing.Table == t.Table }):
		// "Total payments" and "the average expense" are about their amounts.
		m.thing = r.amountOf(t)
		return true
	case m.agg == query.Sum && t.Entity != nil && !r.hasMeasureWord() &&
		!slices.ContainsFunc(r.terms, func(t lex.Term) bool { return t.Class == lex.Amount }):
		m.agg, m.totalled = query.Count, !t.IsParty()
		return true
	}
	return t.Has(catalog.Category) && t.Column.Type.IsNumeric() && m.agg != query.Sum
}

// namesKindOf reports whether a word for some things was taken for the column of their types.
func namesKindOf(noun item) bool {
	if !noun.Thing.Has(catalog.Category) || noun.Vague {
		return false
	}
	name, said := words.Concepts(noun.Thing.Column.Name), words.Concepts(noun.Text)
	return len(name) > 1 && len(said) == 1 && hasKind(name, vocabulary.Sorting) && !hasKind(said, vocabulary.Sorting)
}

// trailingCount reads "order count" and "distinct customers".
func trailingCount(r *reader, i int) bool {
	it, next := r.at(i), r.at(i+1)
	switch {
	case it.isNoun() && !it.Loose && next.is(lex.Count) && next.Marks == 0 && !r.at(i+2).isNoun():
		return r.replace(i, i+1, measureItem(&measure{agg: query.Count, thing: it.Thing, text: it.Text}))
	case i == 0 && it.cond != nil && r.picksGoods(it.cond) && next.Arg == argSelling && next.Marks == 0 && !r.hasMeasureWord():
		// "Batteries sold".
		r.items = slices.Insert(r.items, i, item{Term: lex.Term{Class: lex.Count}})
		return aggregateMeasure(r, i)
	case r.isGoodsSold(i) && !r.isAskedAt(i):
		// "By tracks sold".
		return r.replace(i, i, measureItem(&measure{agg: query.Count, thing: it.Thing, text: it.Text}))
	case it.is(lex.Distinct) && next.isNoun() && !r.at(i+2).continuesList() &&
		!r.mentions(lex.Which, lex.List, lex.Who, classMeasure) &&
		(next.isEntity() || r.mentions(classGroup, lex.Trade, classCondition)):
		// "Unique customers" are counted, and "the distinct cities" listed.
		return r.replace(i, i+1, measureItem(&measure{agg: query.Count, distinct: true, thing: next.Thing, text: next.Text}))
	}
	return false
}

// isGoodsSold reports whether the words at a position are like "tracks sold".
func (r *reader) isGoodsSold(i int) bool {
	it, next := r.at(i), r.at(i+1)
	return it.isEntity() && it.Plural && r.Schema.IsGoods(it.Thing) && next.is(lex.Trade) && next.Marks == 0 &&
		(!it.After(lex.AfterOf) || !r.at(i-1).is(lex.Thing, lex.Name))
}
