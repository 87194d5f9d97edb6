package grammar

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/table"
	"assay/internal/words"
)

// checkNamedFigures fails when a word names one figure and the query reads another.
func (r *reader) checkNamedFigures() {
	for _, t := range r.terms {
		// In "what do customers complain about", the two words are no name of a customer's number.
		if said := strings.Fields(strings.ToLower(t.Text)); t.Class == lex.Thing && t.Thing.Has(catalog.Key) && len(said) == 2 &&
			t.After(lex.AfterVerb) && words.Singular(said[0]) != said[0] && !hasKind(words.Concepts(said[1]), vocabulary.Minor) {
			r.unplaced(t.Text)
		}
	}
	for _, n := range r.nouns {
		reads := func(m *measure) bool { return m.thing.Table == n.Thing.Table || m.text != "" }
		if n.isEntity() && hasKind(words.Concepts(n.Text), vocabulary.Extra) && len(r.measures) > 0 && !r.anyMeasure(reads) {
			r.unplaced(n.Text)
		}
	}
	for _, m := range r.measures {
		next := r.at(m.at + 1)
		switch {
		case m.isCount():
		case m.text != "" && !m.thing.Unit().IsMoney() && next.is(lex.Verb) && next.Marks == 0 &&
			strings.EqualFold(next.Text, "pay"):
			r.unplaced(next.Text) // "overtime pay" is no number of hours
		case r.losesQualifier(m):
			r.unplaced(m.text)
		}
	}
	if trade, said := r.said[lex.Trade]; said {
		if next := r.at(trade.at + 1); next.measure != nil && next.Marks == lex.AfterAnd && trade.at <= 1 && len(r.measures) == 1 {
			r.unplaced(trade.Text) // "billed and paid amounts" are two figures
		}
		r.checkVerbsFigure(trade.Text)
	}
}

// losesQualifier reports whether a synonym dropped a word that another figure has: "net revenue" beside a net amount.
func (r *reader) losesQualifier(m *measure) bool {
	said := words.Concepts(m.text)
	isOwn := func(word string) bool { return slices.Contains(words.Concepts(m.thing.ColumnName()), word) }
	return len(said) > 1 && !slices.ContainsFunc(said, isOwn) && slices.ContainsFunc(said, func(word string) bool {
		return vocabulary.OfBusiness().Is(word, vocabulary.Standalone) && r.isRivalOf(r.calledBy(word+" amount"), m.thing)
	})
}

// checkVerbsFigure fails when the usual figure stands in for one that the verb names: "paid" beside an amount paid.
func (r *reader) checkVerbsFigure(verb string) {
	for _, word := range formsOf(verb) {
		named := r.calledBy(word + " amount")
		standsIn := func(m *measure) bool {
			return m != nil && (m.text == "" || vocabulary.IsMinor(m.text)) && !m.isCount() &&
				r.isRivalOf(named, m.thing)
		}
		if r.anyMeasure(standsIn) || r.anyCond(func(c *condition) bool { return standsIn(c.figure()) }) {
			r.unplaced(verb)
		}
	}
}

// checkNumbers fails on a number that its figure cannot mean: more kinds than there are, a few coins, or an age.
func (r *reader) checkNumbers() {
	const leastAmount, oldest = 12, 100
	for _, c := range r.conds {
		m := c.figure()
		if m == nil || m.thing == nil || len(c.threshold.numbers) != 1 || c.threshold.numbers[0].Money {
			continue
		}
		n, money := c.threshold.numbers[0], !m.isCount() && m.thing.Unit().IsMoney()
		switch {
		case n.Yearlike && r.periodCount() > 0 && !m.isCount(),
			m.text == "" && !money && !m.isCount() && m.thing.Column != nil && n.Number > m.thing.Column.Stats.Max*float64(m.thing.Table.Rows),
			m.isCount() && m.thing.Has(catalog.Category) && n.Number > float64(m.thing.Column.Stats.Distinct):
			r.unplaced(n.Text)
		case money && m.text == "" && !m.thing.IsAveraged() && n.Number > 0 && !r.has(lex.Trade) &&
			(n.Number <= leastAmount || n.Number <= oldest && c.threshold.owner != nil && c.threshold.owner.IsParty()):
			r.fail("figure_unnamed")
		}
	}
}

// checkUnits fails on tons of a figure that is kept in kilograms.
func (r *reader) checkUnits() {
	unitIn := func(text string) string {
		concepts := append(words.Concepts(text), "")
		return concepts[slices.IndexFunc(concepts,
			func(w string) bool { return w == "" || vocabulary.OfBusiness().Is(w, vocabulary.Unit) })]
	}
	for _, t := range r.terms {
		if said := unitIn(t.Text); said != "" && t.Class == lex.Thing && t.Thing.IsMeasure() {
			if kept := unitIn(t.Thing.ColumnName()); kept != "" && kept != said {
				r.unplaced(t.Text)
			}
		}
	}
}

// checkStrayFigure fails when a figure stands right before a comparison that tests another: "leave of over 9 days".
func (r *reader) checkStrayFigure() {
	for _, m := range r.measures {
		c := r.at(m.at + 1).cond
		if m.text != "" && !m.isCount() && m.marks&(lex.AfterWith|lex.AfterVerb) != 0 && c != nil && c.figure() != nil &&
			c.marks&(lex.AfterAnd|lex.AfterBreak|lex.AfterWith) == 0 && !m.thing.Same(c.figure().thing) {
			r.unplaced(m.text)
		}
	}
}

// checkGuessedFigure fails when "the amount" is just one of several that happens to have that word in its name, and when
// "how much" over many rows is answered with the price of one.
func (r *reader) checkGuessedFigure() {
	for _, m := range r.measures {
		t := m.thing
		if r.said[lex.Amount].Arg == argOf && r.at(r.said[lex.Amount].at-1).is(lex.By) && !t.Unit().IsMoney() && len(r.measures) == 1 {
			r.unplaced(r.said[lex.Amount].Text) // "by value" is not by number
		}
		if m.isBare() && t.Unit() == table.Percent && r.terms[0].Class == lex.Amount && m.marks&lex.AfterVerb != 0 && r.isStretched(t) {
			r.unplaced(m.text) // what was "given in bursaries" is no percentage
		}
		if m.isCount() || t.Column == nil || t.Metric != nil || !t.Unit().IsMoney() {
			continue
		}
		// The fees of the plans that have active members are not what those members pay.
		if m.isBare() && !t.IsAveraged() && len(r.dims) == 0 && r.isReferredTo(t.Table) && !r.rowOf(t).IsParty() &&
			r.anyCond(func(c *condition) bool { return c.column != nil && r.isChild(c.column, t) }) {
			r.unplaced(m.text)
		}
		vague := slices.ContainsFunc(r.terms, func(term lex.Term) bool { return term.Vague && t.Same(term.Thing) }) &&
			!r.mentionsDeed() &&
			slices.ContainsFunc(words.Concepts(t.Column.Name), func(word string) bool { return !vocabulary.IsMinor(word) })
		rival := r.Schema.AmountOf(t.Table)
		if sales := r.Schema.MetricThing(schema.SalesMetric); tableOf(sales) == t.Table && sales.Column != nil {
			rival = sales
		}
		isWider := func(c *condition) bool {
			return c.isTime() || c.isValue() && r.isChild(t, c.column) && !r.Schema.IsGoods(c.column)
		}
		if vague && r.isRivalOf(rival, t) || m.isBare() && t.IsAveraged() && t.Column.WeightedBy != "" && r.has(lex.Amount) &&
			r.anyCond(isWider) {
			r.fail("figure_unnamed")
		}
	}
}

func (r *reader) mentionsDeed() bool {
	return slices.ContainsFunc(r.terms, func(t lex.Term) bool { return t.Class == lex.Deed })
}
