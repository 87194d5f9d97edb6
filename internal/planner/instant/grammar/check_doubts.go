package grammar

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

// doubt marks a query that is sound, but that such words mean only about half of the time.
func (r *reader) doubt() {
	isHalfValue := func(t lex.Term) bool { return t.Class == lex.Value && t.Stretched }
	r.Doubtful = r.Doubtful || r.listsUnasked() || r.showsAnother() || slices.ContainsFunc(r.terms, isHalfValue) ||
		r.anyMeasure(r.givesRate) || r.anyMeasure(r.countsKindsOfEvents) || r.anyMeasure(r.standsIn) || r.comparesGuess() || r.dropsLastTurn()
}

// listsUnasked reports whether rows are listed for words that may as well ask how many or how much: "late deliveries in May",
// "what have we charged for weekends".
func (r *reader) listsUnasked() bool {
	s := r.subjectThing()
	if !r.lists || s == nil || r.rank != nil {
		return false
	} else if r.at(0).is(lex.Which) && r.at(1).After(lex.AfterVerb) && r.at(0).Arg != argClause && !r.anyCond(r.pinsRow) {
		return !r.Schema.IsGoods(s)
	}
	asked := r.has(lex.Which, lex.Who, lex.List, lex.When, lex.Name, lex.Sort, lex.Distinct) || r.showsAll || len(r.dims) > 1 && len(r.shown) > 0 ||
		slices.ContainsFunc(r.terms, func(t lex.Term) bool { return t.Class == lex.Thing && t.Thing.Has(catalog.Key, catalog.Label) })
	picks := r.testsRows() || r.anyCond(func(c *condition) bool { return r.pinsRow(c) || c.filter.Op == query.IsNull })
	return !asked && !picks && s.Entity != nil && (s.Is(vocabulary.Event) || !r.at(0).isEntity())
}

// givesRate reports whether "how much" over many rows got a percentage, or the price of one.
func (r *reader) givesRate(m *measure) bool {
	amount, said := r.said[lex.Amount]
	return said && amount.Arg == "" && r.at(amount.at+1).After(lex.AfterVerb) && m.isBare() && m.thing.IsAveraged() && m.thing.Metric == nil &&
		!r.anyCond(r.picksGoods) && !r.anyCond(r.pinsRow)
}

// countsKindsOfEvents reports whether what happened is counted in a list of kinds, which has one large box however many were delivered.
func (r *reader) countsKindsOfEvents(m *measure) bool {
	happened := r.isOverTime() || r.anyCond(func(c *condition) bool { return c.isTime() || c.isOutcome() && r.isChild(c.column, m.thing) })
	isKind := m.thing.IsRow() && !m.thing.Is(vocabulary.Event) && !m.thing.IsParty()
	return m.isCount() && !m.distinct && isKind && happened && r.Joins > 0 && r.rank == nil && !r.testsRows()
}

// standsIn reports whether an amount is added up over the rows that have another: the bills with a balance do not come to it.
func (r *reader) standsIn(m *measure) bool {
	return m.isBare() && r.anyCond(func(c *condition) bool {
		return c.isAboveZero() && c.column.Table == m.thing.Table && !c.column.Same(m.thing) && isAlike(c.column, m.thing)
	})
}

// comparesGuess reports whether a change, or a thing that is "larger than average", goes by a figure that nobody named.
func (r *reader) comparesGuess() bool {
	return r.has(lex.Growth) && r.periodCount() == 0 && r.subject == nil && r.anyMeasure(r.isGuessed) || r.anyCond(func(c *condition) bool {
		t := c.threshold
		return t != nil && t.fold != "" && t.owner != nil && t.owner.Is(vocabulary.Object) && r.isGuessed(t.measure)
	})
}

func (r *reader) isGuessed(m *measure) bool { return m.text == "" && !m.isCount() && !r.has(lex.Trade) }

// showsAnother reports whether the subject is of another kind than the words ask for: no person for "who", or the types of truck for
// "which truck".
func (r *reader) showsAnother() bool {
	s := r.subjectThing()
	if s == nil {
		return false
	}
	isType := s.Has(catalog.Category) && says(s.Name(), vocabulary.Sorting) && !hasKind(sensesOf(r.subject.text), vocabulary.Sorting)
	isThing := isType || s.Is(vocabulary.Object, vocabulary.Event) && len(r.shown) == 0
	return r.has(lex.Who) && isThing || isType && hasKind(sensesOf(r.subject.text), vocabulary.Object, vocabulary.Goods)
}

// dropsLastTurn reports whether everything is listed, right after a question about only some things: "who was the nurse?"
func (r *reader) dropsLastTurn() bool {
	return r.Previous != nil && len(r.Previous.Filters) > 0 && r.lists && len(r.conds) == 0 && r.rank == nil && !r.has(lex.Fresh)
}
