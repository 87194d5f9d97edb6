package grammar

import (
	"cmp"
	"fmt"
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/risk"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
)

// signs describes a reading by the classes of its words and the sorts of thing that it chose. No word or name of the data is in
// them, so that what is learnt of them on some sources holds on others.
func (r *reader) signs() risk.Signs {
	s := risk.Signs{"words passed over": float64(r.passed) / 3}
	for _, t := range r.terms {
		if t.Thing != nil {
			s[fmt.Sprint("stretch of ", t.Class, " ", sortOf(t.Thing))] += t.Stretch
		}
	}
	answer := "list"
	for _, m := range r.measures {
		answer = cmp.Or(string(m.agg), "figure") + pick(m.text == "", " unnamed", "")
		s.Note(answer, "of", sortOf(m.thing)+pick(m.thing.IsAveraged() && r.isNamedInFull(m.thing), " named in full", ""))
		s.NoteIf(m.described, "count of what a condition describes")
		s.NoteIf(m.totalled, "total that may be a count")
		s.NoteIf(m.averaged || m.over != nil, "average of groups, or ratio")
		s.NoteIf(m.rows != nil, "count of rows or times")
		isRival := func(t *schema.Thing) bool { return t.Metric == nil && r.isRivalOf(t, m.thing) }
		s.NoteIf(m.thing.Unit().IsMoney() && slices.ContainsFunc(r.Schema.Things, isRival), answer, "beside other amounts")
	}
	s.NoteIf(r.anyMeasure(func(m *measure) bool { return !m.thing.Same(r.measures[0].thing) }), "several figures")
	asksJoin := r.has(lex.Trade) || r.testsRows() || r.anyCond(func(c *condition) bool { return c.filter.Not })
	s.NoteIf(r.Joins > 0, answer, "across a join to many", pick(asksJoin, "that the words ask for", "unasked"))
	s.NoteIf(r.anyCond(r.pinsRow), answer, "for a thing picked by name")
	s.NoteIf(r.lists && len(r.shown) > 0 && r.anyCond(r.pinsRow) && !slices.ContainsFunc(r.terms, isGuesswork), "look-up of a named column")
	for class := range r.said {
		s.Note(answer, "for", string(class))
	}
	if g := r.subject; g != nil {
		s.Note(pick(r.lists, pick(r.anyCond(r.pinsRow), "look-up of", "list of"), "figure by"), sortOf(g.thing)+pick(g.text == "", " unnamed", ""))
		s.NoteIf(r.rank == nil && !r.lists && !r.has(lex.Which, lex.List, lex.Who), "breakdown with no word for it")
	}
	for _, c := range r.conds {
		s.Note(pick(c.filter.Not, "denied", "plain"), testOf(c), "of", sortOf(c.column)+pick(c.filter.Not && r.Joins > 0, " in related rows", ""))
	}
	s.NoteIf(r.present != "", "word for now")
	s.NoteIf(len(r.verbs) > 0 && r.guessedDate(), "verb beside one of several dates")
	return s
}

// guessedDate reports whether the date was not named, and the rows have another on which something happened.
func (r *reader) guessedDate() bool {
	return r.date != nil && !slices.ContainsFunc(r.terms, func(t lex.Term) bool { return r.date.Same(t.Thing) }) &&
		slices.ContainsFunc(r.Schema.Things, func(t *schema.Thing) bool {
			return t.Has(catalog.Time) && t != r.date && !t.IsPlanned() && r.inLine(t.Table.Name, r.home) && !r.rowOf(t).IsParty()
		})
}

func testOf(c *condition) string {
	switch {
	case c.threshold != nil:
		return "threshold"
	case c.absence != nil:
		return "absence"
	}
	return pick(c.filter.Has != nil, "relation", "test")
}

func sortOf(t *schema.Thing) string {
	switch {
	case t == nil:
		return "nothing"
	case t.Entity != nil:
		return pick(t.IsParty(), "party", pick(t.Is(vocabulary.Event), "event", "entity"))
	case t.Metric != nil:
		return "metric"
	case t.IsMeasure():
		return pick(t.IsAveraged(), "rate", pick(t.Unit().IsMoney(), "money", "quantity"))
	}
	return pick(t.IsStatus(), "status", string(t.Column.Role))
}

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func (r *reader) isNamedInFull(t *schema.Thing) bool {
	return slices.ContainsFunc(r.terms, func(term lex.Term) bool { return t.Same(term.Thing) && term.Stretch < bonusTogether })
}

func isGuesswork(t lex.Term) bool { return t.Vague || t.Stretched || t.Partial }
