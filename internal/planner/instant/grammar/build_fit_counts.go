package grammar

import (
	"slices"
	"strings"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
)

// checkCounted fails on a count of something else than the words name: types of skip for "skips", phone numbers for
// "phones sold", and rows for what was earned, is owed or is worth.
func (r *reader) checkCounted() {
	trade := r.said[lex.Trade]
	owed := r.anyCond(func(c *condition) bool { return c.isValue() && hasKind([]string{c.text}, vocabulary.Owing) }) &&
		r.terms[0].Class == lex.Aggregate && r.terms[0].Arg == string(query.Sum)
	valued := len(r.terms) > 1 && r.terms[0].Class == lex.Count && r.terms[1].Class == lex.Amount && r.terms[1].Arg == argOf
	for _, m := range r.measures {
		if !m.isCount() || m.thing == nil {
			continue
		}
		countsTypes := m.text != "" && m.thing.Entity != nil && hasKind(words.Concepts(m.thing.Name()), vocabulary.Sorting) &&
			r.isStretched(m.thing) && (len(r.dims) > 0 || r.anyCond((*condition).isTime))
		isContact := m.thing.Entity == nil && m.thing.Column != nil && m.thing.Column.Personal && r.has(lex.Trade)
		earned := m.text == "" && trade.Arg != "" && !strings.HasPrefix(trade.Arg, schema.SalesMetric) &&
			hasKind([]string{trade.Text}, vocabulary.Billing)
		switch {
		case countsTypes, isContact:
			r.unplaced(m.text)
		case len(r.measures) == 1 && (earned || owed || valued):
			r.fail("figure_unnamed")
		}
	}
}

// checkCountedSales fails when "sales" or "revenue" would be how many rows a table of that name has.
func (r *reader) checkCountedSales() {
	for _, t := range r.terms {
		said := words.Concepts(t.Text)
		isCounted := func(m *measure) bool { return m.isCount() && m.thing.Same(t.Thing) }
		if t.Class == lex.Thing && len(said) > 0 && slices.Contains([]string{"sale", "revenue"}, said[0]) && r.anyMeasure(isCounted) &&
			!slices.ContainsFunc(r.terms, func(t lex.Term) bool { return t.Class == lex.Count || t.Class == lex.Many }) {
			r.unplaced(t.Text)
		}
	}
}
