package grammar

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

// checkCounts fails on a count that says nothing, since the words then meant something else: one that can only be one, or one of
// kinds or codes where the words name the things themselves.
func (r *reader) checkCounts() {
	const fewKinds = 3
	if len(r.measures) == 1 && r.lacksAmount(r.measures[0]) {
		r.fail("figure_unnamed")
	}
	for _, m := range r.figures(r.isOfGroups) {
		if !m.isCount() || m.rate != nil {
			continue
		}
		t := m.thing
		isOne := r.Query.From == nil && !r.has(lex.Share) && r.anyDim(func(g *grouping) bool { return r.hasJustOne(g.thing, t) || t.Same(g.thing) })
		isKind := t.Has(catalog.Category, catalog.Key) || t.Column != nil && t.Column.Personal
		isType := t.Entity != nil && m.text != "" && says(t.Name(), vocabulary.Sorting) && !hasKind(sensesOf(m.text), vocabulary.Sorting) &&
			len(r.conds)+len(r.dims) > 0 && len(words.Concepts(t.Name())) > 1
		isThing := m.distinct || t.IsParty() || t.Is(vocabulary.Place) || t.Column != nil && says(t.Name(), vocabulary.Object)
		isFew := t.Has(catalog.Category) && t.Column.Stats.Distinct <= fewKinds && len(r.conds)+len(r.dims) > 0
		if isOne || isType && !m.distinct || isKind && !isThing && (m.text != "" && r.isStretched(t) || isFew || r.has(lex.Trade) && t.Entity == nil) {
			r.unplaced(words.Plural(t.Name()))
		}
	}
}

// lacksAmount reports whether the words ask for money, and the only figure is none.
func (r *reader) lacksAmount(m *measure) bool {
	amount, said := r.said[lex.Amount]
	if next := r.at(amount.at + 1); r.has(lex.Share) || said && next.cond != nil && next.cond.threshold != nil {
		return false
	}
	earned := m.text == "" && r.has(lex.Trade) && r.anyItem(isVerbOfMoney)
	// "Totalnya berapa" names nothing to count.
	totalled := r.asksTotal() && !m.ofThings && slices.ContainsFunc(r.terms, func(t lex.Term) bool {
		return t.Class == lex.Count && t.Text == m.text || t.Class == lex.Amount && t.Arg != argEither
	})
	spent := strings.HasPrefix(r.said[lex.Trade].Arg, "spend") && m.thing.Unit().IsDuration() && !says(m.text, vocabulary.Generic)
	byValue := amount.Arg == argOf && r.at(amount.at-1).is(lex.By)
	return m.isCount() && (said || earned || totalled || m.totalled && says(m.thing.Name(), vocabulary.Wage)) || spent || byValue && !m.thing.Unit().IsMoney()
}

// hasJustOne reports whether a dimension picks single rows that each have one of what is counted.
func (r *reader) hasJustOne(t, counted *schema.Thing) bool {
	if t == nil || len(t.Via) > 0 || t.Entity == nil && !t.Has(catalog.Key) {
		return false
	}
	return r.identifiesRowOf(t, t) && r.leadsTo(t, counted) && !r.isChild(counted, t)
}
