package grammar

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
)

// checkFit holds a finished query against the words. One that answers another question is marked as astray.
func (r *reader) checkFit() {
	r.run(r.checkKindOfAnswer, r.checkPerson, r.checkNamedFigures, r.checkNumbers)
	if r.Misfit != nil {
		r.Misfit.Astray = true
	}
}

// checkKindOfAnswer fails on money for "how many", and on a count for "what is the total".
func (r *reader) checkKindOfAnswer() {
	counts := r.anyMeasure(func(m *measure) bool { return m.isCount() || m.rate != nil }) || r.has(lex.Share, lex.Growth)
	for i := 1; i < len(r.terms); i++ {
		t, next := r.terms[i-1], r.terms[i]
		money := next.Class == lex.Thing && next.Thing.Unit().IsMoney() && next.Marks&^lex.AfterOf == 0
		paper := money && namesPaper(next.Text)
		switch {
		case t.Class == lex.Count && money && !counts && (t.Arg == argThings && next.Plural || paper && r.anyCond(isOutcomeClause)),
			t.Class == lex.Many && paper && next.Plural, t.Class == lex.Per && paper:
			r.unplaced(next.Text)
		case t.Class == lex.Aggregate && t.Arg == string(query.Sum) && next.Class == lex.Count && next.Arg != argThings &&
			i+1 == len(r.terms) && len(r.measures) == 1 && r.countsAmounts(r.measures[0]):
			r.fail("figure_unnamed")
		}
	}
}

func isOutcomeClause(c *condition) bool { return c.isOutcome() && c.marks&lex.AfterWith != 0 }

// namesPaper reports whether words name a document, such as a receipt, and not what it comes to.
func namesPaper(text string) bool {
	said := words.Concepts(text)
	if senses := words.Senses(strings.ToLower(text), string(locale.Indonesian)); hasKind(senses, vocabulary.Event) {
		said = senses
	} else if len(said) != 1 {
		return false
	}
	return hasKind(said, vocabulary.Event) && !hasKind(said, vocabulary.Sum)
}

// countsAmounts reports whether a measure counts documents that each come to an amount.
func (r *reader) countsAmounts(m *measure) bool {
	amount := r.Schema.AmountOf(m.thing.Table)
	return m.isCount() && m.thing.Is(vocabulary.Event) && amount != nil && amount.Unit().IsMoney()
}

// checkPerson fails when "who" is answered by what the question itself gave, or by a kind of goods.
func (r *reader) checkPerson() {
	s := r.subjectThing()
	if s == nil || !r.has(lex.Who) {
		return
	}
	given := r.anyCond(func(c *condition) bool {
		return c.isValue() && !c.filter.Not && len(c.filter.Values) == 1 && r.standsFor(c.column, s)
	})
	// In "who made the sale" and "siapa sales yang", the word is no figure.
	misheard := r.anyMeasure(func(m *measure) bool {
		deed := r.rank == nil && words.Singular(m.text) == m.text && hasKind([]string{m.text}, vocabulary.Event)
		return m.isBare() && (deed || m.at == r.said[lex.Who].at+1 && m.marks == 0 && !m.verbal && len(r.measures) > 1)
	})
	if misheard || given && r.rank != nil || s.Is(vocabulary.Grouping, vocabulary.Place) && r.rank == nil && len(r.measures) > 0 {
		r.fail("no_person")
	}
}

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
		r.checkVerbsFigure(trade.Text)
	}
}

// calledBy returns the thing that a phrase names with no synonym, or nil.
func (r *reader) calledBy(phrase string) *schema.Thing {
	if matches := r.Schema.Called(phrase); len(matches) > 0 {
		return matches[0].Thing
	}
	return nil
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
			return m != nil && (m.text == "" || isMinor(m.text)) && !m.isCount() &&
				r.isRivalOf(named, m.thing)
		}
		if r.anyMeasure(standsIn) || r.anyCond(func(c *condition) bool { return standsIn(c.figure()) }) {
			r.unplaced(verb)
		}
	}
}

// formsOf returns the words of a verb, and those that names use for it: "paid" for "pay".
func formsOf(verb string) []string {
	forms := words.Concepts(verb)
	for _, word := range forms {
		forms = append(slices.Clip(forms), vocabulary.OfBusiness().Synonyms(word)...)
	}
	return forms
}

// isRivalOf reports whether a thing is another amount of money in the table of a figure's own column.
func (r *reader) isRivalOf(t, figure *schema.Thing) bool {
	return t != nil && figure != nil && t.Column != nil && figure.Column != nil && t.Table == figure.Table &&
		t.Column != figure.Column && t.Unit().IsMoney()
}

// checkNumbers fails on a number that its figure cannot mean: a year as an amount, or more kinds than there are.
func (r *reader) checkNumbers() {
	const firstYear, lastYear, leastAmount = 1990, 2100, 12
	for _, c := range r.conds {
		m := c.figure()
		if m == nil || m.thing == nil || len(c.threshold.numbers) != 1 || c.threshold.numbers[0].Money {
			continue
		}
		n, money := c.threshold.numbers[0], !m.isCount() && m.thing.Unit().IsMoney()
		year := c.threshold.op == query.Is && firstYear <= n.Number && n.Number <= lastYear && !strings.ContainsAny(n.Text, ".,")
		switch {
		case money && year && n.After(lex.AfterGap|lex.AfterFrom),
			m.isCount() && m.thing.Has(catalog.Category) && n.Number > float64(m.thing.Column.Stats.Distinct):
			r.unplaced(n.Text)
		case money && m.text == "" && !m.thing.IsAveraged() && n.Number > 0 && n.Number <= leastAmount && !r.has(lex.Trade):
			r.fail("figure_unnamed")
		}
	}
}
