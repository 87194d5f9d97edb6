package grammar

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
)

// checkFit holds a finished query against the words. One that answers another question is marked as astray.
func (r *reader) checkFit() {
	r.run(r.checkKindOfAnswer, r.checkPerson, r.checkNamedFigures, r.checkNumbers, r.checkUnits, r.checkRanked, r.checkList,
		r.checkListedAmount, r.checkStrayFigure, r.checkGroups, r.checkCounted, r.checkCountedSales, r.checkGuessedFigure)
	if r.Misfit != nil {
		r.Misfit.Astray = true
	}
}

// checkKindOfAnswer fails on money for "how many", and on a count for "what is the total".
func (r *reader) checkKindOfAnswer() {
	counts := r.anyMeasure(func(m *measure) bool { return m.isCount() || m.rate != nil }) || r.has(lex.Share, lex.Growth)
	if first := r.terms[0]; first.Class == lex.Count && first.Arg == argThings && !counts && len(r.measures) == 1 &&
		r.measures[0].thing.Unit().IsMoney() && !r.has(lex.Amount) && r.measures[0].at > 1 {
		r.unplaced(first.Text)
	}
	for i := 1; i < len(r.terms); i++ {
		t, next := r.terms[i-1], r.terms[i]
		money := next.Class == lex.Thing && next.Thing.Unit().IsMoney() && next.Marks&^lex.AfterOf == 0
		paper := money && namesPaper(next.Text)
		switch {
		case r.answersWhichWithExtreme(t, next),
			t.Class == lex.Count && money && !counts && (t.Arg == argThings && next.Plural || paper),
			t.Class == lex.Amount && t.Arg == "" && i == 1 && next.Marks == 0 && next.Class == lex.Thing && next.Thing.IsRow() &&
				next.Thing.IsParty() && !r.anyMeasure(func(m *measure) bool { return m.text != "" }),
			t.Class == lex.Many && paper && next.Plural, t.Class == lex.Amount && i == 1 && paper && next.Marks == 0 && isCountWord(t.Text),
			t.Class == lex.Per && paper, t.Class == lex.Per && r.meansSellers(next), next.Class == lex.Which && next.Marks == 0 && r.meansSellers(t):
			r.unplaced(next.Text)
		case t.Class == lex.Aggregate && t.Arg == string(query.Sum) && next.Class == lex.Count && next.Arg != argThings &&
			i+1 == len(r.terms) && len(r.measures) == 1 && r.countsAmounts(r.measures[0]):
			r.fail("figure_unnamed")
		}
	}
}

// answersWhichWithExtreme reports whether "which size sells most" would get the largest size.
func (r *reader) answersWhichWithExtreme(which, noun lex.Term) bool {
	holdsVerb := strings.Contains(which.Text, " ") || strings.HasSuffix(which.Text, "s")
	return which.Class == lex.Which && !holdsVerb && noun.Marks == 0 && (noun.Thing != nil || noun.Class == lex.Verb) && len(r.dims) == 0 &&
		r.anyMeasure(func(m *measure) bool { return m.agg == query.Max || m.agg == query.Min })
}

// meansSellers reports whether a figure was read for "sales", which in Indonesian are also the people who sell.
func (r *reader) meansSellers(t lex.Term) bool {
	return t.Class == lex.Thing && t.Thing.IsMeasure() && strings.EqualFold(t.Text, "sales") && r.Schema.Entity("salesperson") != nil
}

// isCountWord reports whether a word for "how much" also means "how many".
func isCountWord(text string) bool {
	return slices.Contains(vocabulary.Of(locale.Indonesian).Keywords[strings.ToLower(text)], vocabulary.Entry{Class: string(lex.Count)})
}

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
	if first := r.at(0); first.cond.isValue() && first.cond.column.IsStatus() && first.Marks == 0 && r.Previous == nil &&
		(pinned || first.cond.isCommand() && r.anyCond(r.pinsRow)) {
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
