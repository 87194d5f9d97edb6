package grammar

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
)

// doubt marks a query that is sound, but that such words mean only about half of the time.
func (r *reader) doubt() {
	r.Doubtful = r.Doubtful || r.listsUnasked() || r.showsAnother() || r.anyMeasure(r.isDoubtful) ||
		slices.ContainsFunc(r.terms, func(t lex.Term) bool { return t.Class == lex.Value && t.Stretched }) ||
		r.anyCond(func(c *condition) bool {
			return c.threshold != nil && c.threshold.fold != "" && r.isGuessed(c.figure()) && c.threshold.owner != nil && c.threshold.owner.Is(vocabulary.Object)
		})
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

// isDoubtful reports whether "how much" over many rows got a rate or the price of one, or a change is of a figure that nobody named.
func (r *reader) isDoubtful(m *measure) bool {
	isRate := r.has(lex.Amount) && r.said[lex.Amount].Arg == "" && m.isBare() && m.thing.IsAveraged() && m.thing.Metric == nil &&
		r.at(r.said[lex.Amount].at+1).After(lex.AfterVerb) && !r.anyCond(r.picksGoods) && !r.anyCond(r.pinsRow)
	return isRate || r.has(lex.Growth) && r.periodCount() == 0 && r.subject == nil && r.isGuessed(m)
}

func (r *reader) isGuessed(m *measure) bool { return m.text == "" && !m.isCount() && !r.has(lex.Trade) }

// showsAnother reports whether the subject is of another kind than the words ask for: no person for "who", or the types of truck for
// "which truck".
func (r *reader) showsAnother() bool {
	s := r.subjectThing()
	if s == nil {
		return false
	}
	isType := s.Has(catalog.Category) && hasKind(words.Concepts(s.Name()), vocabulary.Sorting) && !hasKind(sensesOf(r.subject.text), vocabulary.Sorting)
	isThing := isType || s.Is(vocabulary.Object, vocabulary.Event) && len(r.shown) == 0
	return r.has(lex.Who) && isThing || isType && hasKind(sensesOf(r.subject.text), vocabulary.Object)
}
