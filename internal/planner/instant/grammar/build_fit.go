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
	r.run(r.checkKindOfAnswer, r.checkPerson, r.checkNamedFigures, r.checkNumbers, r.checkUnits, r.checkRanked, r.checkList,
		r.checkListedAmount, r.checkStrayFigure, r.checkGroups, r.checkCountedSales, r.checkGuessedFigure)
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
		case t.Class == lex.Which && next.Marks == 0 && !strings.Contains(t.Text, " ") && !strings.HasSuffix(t.Text, "s") && len(r.dims) == 0 &&
			(next.Class == lex.Value || next.Class == lex.Thing) && r.anyMeasure(func(m *measure) bool { return m.agg == query.Max || m.agg == query.Min }),
			t.Class == lex.Count && money && !counts && (t.Arg == argThings && next.Plural || paper),
			t.Class == lex.Amount && t.Arg == "" && i == 1 && next.Marks == 0 && next.Class == lex.Thing && next.Thing.IsRow() &&
				next.Thing.IsParty() && !r.anyMeasure(func(m *measure) bool { return m.text != "" }),
			t.Class == lex.Many && paper && next.Plural, t.Class == lex.Amount && i == 1 && paper && next.Marks == 0 && isCountWord(t.Text),
			t.Class == lex.Per && paper:
			r.unplaced(next.Text)
		case t.Class == lex.Aggregate && t.Arg == string(query.Sum) && next.Class == lex.Count && next.Arg != argThings &&
			i+1 == len(r.terms) && len(r.measures) == 1 && r.countsAmounts(r.measures[0]):
			r.fail("figure_unnamed")
		}
	}
}

// isCountWord reports whether a word for "how much" also means "how many".
func isCountWord(text string) bool {
	return slices.Contains(vocabulary.Of(locale.Indonesian).Keywords[strings.ToLower(text)], vocabulary.Entry{Class: string(lex.Count)})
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
	// Who approved something is not who it was submitted by.
	next := r.at(r.said[lex.Who].at + 1)
	otherDeed := s.IsAgent() && next.cond != nil && next.cond.isOutcome() && next.Marks == 0
	// In "who made the sale" and "siapa sales yang", the word is no figure.
	misheard := r.anyMeasure(func(m *measure) bool {
		deed := r.rank == nil && words.Singular(m.text) == m.text && hasKind([]string{m.text}, vocabulary.Event)
		return m.isBare() && (deed || m.at == r.said[lex.Who].at+1 && m.marks == 0 && !m.verbal &&
			(len(r.measures) > 1 || r.at(m.at+1).After(lex.AfterWith)))
	})
	if misheard || given && r.rank != nil || otherDeed ||
		s.Is(vocabulary.Grouping, vocabulary.Place) && r.rank == nil && len(r.measures) > 0 {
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
			return m != nil && (m.text == "" || vocabulary.IsMinor(m.text)) && !m.isCount() &&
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

// checkRanked fails when totals are ranked, and the words pick one of the rows that they add up: "the customer who made
// the largest claim in a single go".
func (r *reader) checkRanked() {
	s := r.subjectThing()
	if !r.ranksAs(lex.Most) || s == nil || len(r.measures) == 0 || !r.measures[0].isBare() {
		return
	}
	for _, n := range r.nouns {
		if n.isEntity() && n.Singular && n.After(lex.AfterGap) && r.isChild(n.Thing, s) && r.leadsTo(r.measures[0].thing, n.Thing) {
			r.unplaced(n.Text)
		}
	}
}

// checkList fails on a list that only gives back what the question named, or that leaves a verb of money unanswered.
func (r *reader) checkList() {
	s := r.subjectThing()
	pinned := r.anyCond(func(c *condition) bool { return r.pinsRow(c) && c.column.Has(catalog.Key) })
	if first := r.at(0); pinned && first.cond.isValue() && first.cond.column.IsStatus() && first.Marks == 0 && r.Previous == nil {
		r.fail("read_only") // "void invoice 17"
	}
	if len(r.terms) == 1 && r.has(lex.Who) {
		r.fail("nothing_asked")
	}
	if !r.lists || s == nil || len(r.Query.Dimensions) > 1 || r.showsAll {
		return
	}
	given := len(r.conds) == 1 && r.conds[0].isValue() && len(r.conds[0].filter.Values) == 1 && !r.conds[0].filter.Not &&
		r.conds[0].filter.Op == query.Is && r.standsFor(r.conds[0].column, s)
	if given && !r.has(lex.List, lex.Which) || r.has(lex.Trade) && r.tradedFigure() == nil && len(r.conds) == 0 {
		r.fail("nothing_asked")
	}
}

// checkListedAmount fails when "how much" is answered by a list of documents.
func (r *reader) checkListedAmount() {
	s := r.subjectThing()
	asks := r.has(lex.Amount) && r.said[lex.Amount].Arg != argOf && !r.has(lex.Which, lex.List, lex.Who)
	if r.lists && asks && s != nil && s.Is(vocabulary.Event) && r.rank == nil && !r.testsRows() && !r.subject.plural {
		r.unplaced(r.said[lex.Amount].Text)
	}
}

// checkGroups fails on rows that nobody asked to see: the types of fee for "fees", the types of truck for "each truck", or
// every acquisition channel for "cost per acquisition on TikTok".
func (r *reader) checkGroups() {
	for _, g := range r.dims {
		if g.thing == nil || g.thing.Entity != nil {
			continue
		} else if g.thing.Same(r.subjectThing()) {
			g = r.subject
		}
		picked := r.anyCond(func(c *condition) bool {
			return c.isValue() && len(c.filter.Values) == 1 && !c.filter.Not && c.column.Same(g.thing)
		})
		unasked := g == r.subject && !r.has(lex.Which, lex.List, lex.Who, lex.When, lex.Sort) && r.rank == nil
		isKind := g.thing.Has(catalog.Category) && hasKind(words.Concepts(g.thing.Name()), vocabulary.Sorting) && r.isStretched(g.thing)
		if g.per && picked || unasked && r.lists && len(r.groups) > 0 && !r.groups[0].each ||
			isKind && (unasked || g.per && r.anyMeasure(isAverage) || hasKind(sensesOf(g.text), vocabulary.Object) && len(words.OfText(g.text)) == 1) {
			r.unplaced(g.text)
		}
	}
}

func isAverage(m *measure) bool { return m.agg == query.Avg }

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
