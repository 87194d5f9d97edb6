package grammar

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
)

// traded returns the figure that a verb of trade implies, or nil.
func (r *reader) traded(hints string) *schema.Thing {
	for hint := range strings.SplitSeq(hints, ",") {
		for _, m := range r.Schema.Called(hint) {
			if m.Thing.IsMeasure() {
				return m.Thing
			}
		}
	}
	return nil
}

// tradedFigure returns the figure that the question's own verb of trade implies, or nil.
func (r *reader) tradedFigure() *schema.Thing {
	if trade, ok := r.said[lex.Trade]; ok {
		return r.traded(trade.Arg)
	}
	return nil
}

// defaultFigure returns what "how much" and "top" mean near a table: what the verb implies, else sales,
// else the one amount that adds up.
func (r *reader) defaultFigure(near *schema.Thing) *schema.Thing {
	sales, traded := r.Schema.MetricThing(schema.SalesMetric), r.tradedFigure()
	switch {
	case (traded == nil || traded.Same(sales)) && r.speaksOfWages(near):
		return nil
	case traded != nil, sales != nil && r.has(lex.Trade):
		return traded
	}
	if main := cmp.Or(sales, r.Schema.MetricThing(schema.PurchasesMetric)); main != nil && (near == nil || r.leadsTo(main, near)) {
		return main
	}
	tables := []*catalog.Table{tableOf(near), r.Schema.Main()}
	if i := slices.IndexFunc(r.conds, (*condition).isOutcome); i >= 0 {
		tables = append(tables, r.conds[i].column.Table)
	}
	for _, t := range tables {
		// A plan's fee or a customer's limit describes it, and is not what it brings in.
		if t == nil || near != nil && !r.Schema.IsParent(t.Name, near.Table.Name) || r.isReferredTo(t) {
			continue
		}
		if amount := r.Schema.AmountOf(t); amount != nil && (amount.Unit().IsMoney() ||
			len(r.Schema.Tables) == 1 && r.onlyThing((*schema.Thing).IsMeasure) != nil && !r.has(lex.Trade) &&
				!slices.ContainsFunc(r.terms, func(t lex.Term) bool { return t.Class == lex.Amount })) {
			return amount
		}
	}
	return nil
}

func (r *reader) addDefault(near *schema.Thing) {
	t := r.defaultFigure(near)
	// Where there are scores, "nilai" may be one.
	isScore := func(t lex.Term) bool { return t.Class == lex.Amount && slices.Contains(sensesOf(t.Text), "score") }
	if t == nil || slices.ContainsFunc(r.terms, isScore) && r.Schema.HasWord("score") {
		r.fail("figure_unnamed")
		return
	}
	r.Cost += costDefault
	r.measures = []*measure{{thing: t}}
}

// isReferredTo reports whether a table lists named things that the rows of another belong to.
func (r *reader) isReferredTo(t *catalog.Table) bool {
	row := r.Schema.RowEntity(t.Name)
	return row != nil && len(row.Label) > 0 && !r.Schema.RowThing(t.Name).Is(vocabulary.Event) &&
		slices.ContainsFunc(r.Schema.Links, func(l catalog.Link) bool { return l.To == t.Name && l.From != t.Name })
}

// takeAboveZero measures what was read as being above zero, in "how much is owed" and "who has the most overtime".
func (r *reader) takeAboveZero() bool {
	i := slices.IndexFunc(r.conds, func(c *condition) bool {
		if !c.isAboveZero() || c.filter.Not || c.column.IsAveraged() {
			return false
		}
		return r.has(lex.Amount, lex.Share) && c.column.Unit().IsMoney() && len(r.nouns) == 0 && r.subject == nil ||
			r.has(lex.Amount) && c.column.Unit().IsMoney() || r.ranksAs(lex.Many) && c.at == r.rank.at+1 && !r.at(c.at+1).isNoun()
	})
	if i >= 0 {
		r.measures = []*measure{{thing: r.conds[i].column, text: r.conds[i].text, at: r.conds[i].at}}
		r.conds = slices.Delete(r.conds, i, i+1)
	}
	return i >= 0
}

// speaksOfWages reports whether the question is about what staff are paid or earn, which is no sale.
func (r *reader) speaksOfWages(near *schema.Thing) bool {
	if near == nil || !near.Is(vocabulary.Staff) && (r.rowOf(near) == nil || !r.rowOf(near).Is(vocabulary.Staff)) {
		return false
	}

	return near.Is(vocabulary.Staff) && r.has(lex.Verb) && hasKind(r.verbs, vocabulary.Paying) ||
		strings.HasPrefix(r.said[lex.Trade].Arg, "salary") && r.hasWages()
}

func (r *reader) hasWages() bool {
	return slices.ContainsFunc(r.Schema.Things, func(t *schema.Thing) bool { return t.IsMeasure() && t.Is(vocabulary.Wage) })
}
