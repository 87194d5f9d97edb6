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

// checkAnswer holds a finished query against the words. One that answers another question is marked as astray.
func (r *reader) checkAnswer() {
	r.run(r.checkCommand, r.checkKind, r.checkGroups, r.checkRanked, r.checkJoined, r.checkFigures, r.checkNumbers)
	if r.Misfit != nil {
		r.Misfit.Astray = true
	}
}

// checkCommand fails when a status opens the words as a verb would, before one thing that is picked by name: "void invoice 17".
func (r *reader) checkCommand() {
	if first := r.at(0); first.cond.isValue() && first.cond.column.IsStatus() && first.Marks == 0 && r.Previous == nil &&
		words.Singular(first.Text) == first.Text && r.anyCond(func(c *condition) bool { return c.isValue() && r.Schema.EntityOf(c.column) != nil && c.marks == 0 }) {
		r.fail("read_only")
	}
}

// checkKind fails when the words ask for one kind of answer, and the query gives another: money for "how many", a count for
// "how much", a figure for "which", or rows for a figure.
func (r *reader) checkKind() {
	counts := r.anyMeasure(func(m *measure) bool { return m.isCount() || m.rate != nil }) || r.has(lex.Share, lex.Growth)
	givesMoney := !counts && r.anyMeasure(func(m *measure) bool { return m.thing.Unit().IsMoney() })
	for i, t := range r.terms {
		var next lex.Term
		if i+1 < len(r.terms) && r.terms[i+1].Marks&^lex.AfterOf == 0 {
			next = r.terms[i+1]
		}
		papers := (next.Class == lex.Trade || next.Class == lex.Thing && next.Thing.Unit().IsMoney()) && namesPaper(next.Text)
		switch {
		case t.Class == lex.Count && givesMoney && (papers || t.Arg == argThings && len(r.measures) == 1),
			t.Arg == argEither && r.said[lex.Amount].Arg == argEither && givesMoney && (papers || r.countsSooner(next)),
			t.Class == lex.Per && papers,
			t.Class == lex.Which && t.Arg != argClause && next.Class != "" && len(r.dims) == 0 && (papers || r.anyMeasure(isExtreme)):
			r.unplaced(t.Text)
		}
	}
	// A share of some things is one of how many they are.
	for _, n := range r.nouns {
		if r.has(lex.Share) && n.isEntity() && n.Plural && n.After(lex.AfterOf) && r.anyMeasure(func(m *measure) bool { return !m.isCount() && m.at > n.at }) {
			r.unplaced(n.Text)
		}
	}
	if r.lists && r.anyGroup((*grouping).isTime) && r.Query.Distinct && !r.has(lex.Which, lex.Who, lex.Sort) && r.rank == nil {
		r.fail("figure_unnamed")
	}
}

// countsSooner reports whether a word for both "how much" and "how many" has things to count.
func (r *reader) countsSooner(next lex.Term) bool {
	if next.Class == lex.Thing && next.Thing.Entity != nil && next.Thing.IsParty() && !r.has(lex.Trade) {
		return true
	}
	return len(r.nouns) > 0 && r.nouns[0].onlyAfter(0) && r.isGuessed(r.measures[0]) && !r.asksTotal() && !hasKind(r.verbs, vocabulary.Paying)
}

func (r *reader) asksTotal() bool {
	return slices.ContainsFunc(r.terms, func(t lex.Term) bool { return t.Class == lex.Aggregate && t.Arg == string(query.Sum) })
}

// lacksAmount reports whether the words ask for money, and the only figure is none.
func (r *reader) lacksAmount(m *measure) bool {
	amount, said := r.said[lex.Amount]
	if next := r.at(amount.at + 1); r.has(lex.Share) || said && next.cond != nil && next.cond.threshold != nil {
		return false
	}
	return m.isCount() && (said || m.text == "" && r.anyItem(isVerbOfMoney) && r.has(lex.Trade) || r.asksTotal() && r.terms[len(r.terms)-1].Class == lex.Count && !m.ofThings) ||
		amount.Arg == argOf && r.at(amount.at-1).is(lex.By) && !m.thing.Unit().IsMoney()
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

func isExtreme(m *measure) bool { return m.agg == query.Max || m.agg == query.Min }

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
		isType := t.Entity != nil && m.text != "" && hasKind(words.Concepts(t.Name()), vocabulary.Sorting) && !hasKind(sensesOf(m.text), vocabulary.Sorting) &&
			len(r.conds)+len(r.dims) > 0 && len(words.Concepts(t.Name())) > 1
		isThing := m.distinct || t.IsParty() || t.Is(vocabulary.Place) || t.Column != nil && hasKind(words.Concepts(t.Name()), vocabulary.Object)
		isFew := t.Has(catalog.Category) && t.Column.Stats.Distinct <= fewKinds && len(r.conds)+len(r.dims) > 0
		if isOne || isType && !m.distinct || isKind && !isThing && (m.text != "" && r.isStretched(t) || isFew || r.has(lex.Trade) && t.Entity == nil) {
			r.unplaced(words.Plural(t.Name()))
		}
	}
}

// hasJustOne reports whether a dimension picks single rows that each have one of what is counted.
func (r *reader) hasJustOne(t, counted *schema.Thing) bool {
	if t == nil || len(t.Via) > 0 || t.Entity == nil && !t.Has(catalog.Key) {
		return false
	}
	return r.identifiesRowOf(t, t) && counted.Entity != nil && r.leadsTo(t, counted) && !r.isChild(counted, t)
}

// checkGroups fails on rows that nobody asked to see: the types of fee for "fees", the average of each single row, or
// the one thing that the question itself gave.
func (r *reader) checkGroups() {
	for _, g := range r.dims {
		if g.thing == nil {
			continue
		} else if g.thing.Same(r.subjectThing()) {
			g = r.subject
		}
		unasked := g == r.subject && !r.has(lex.Which, lex.List, lex.Who, lex.When, lex.Sort) && r.rank == nil
		isKind := g.thing.Has(catalog.Category) && hasKind(words.Concepts(g.thing.Name()), vocabulary.Sorting) && r.isStretched(g.thing)
		isAveraged := r.rank == nil && g == r.subject && g.thing.IsRow() && len(g.thing.Via) == 0 &&
			r.anyMeasure(func(m *measure) bool { return m.isAverageOn(g.thing.Table) })
		isGiven := r.lists && len(r.dims) == 1 && len(r.conds) == 1 && !r.has(lex.List, lex.Which) && r.conds[0].filter.Op == query.Is &&
			len(r.conds[0].filter.Values) == 1 && !r.conds[0].filter.Not && r.standsFor(r.conds[0].column, g.thing)
		if isGiven || isAveraged || isKind && (unasked || g.per && r.anyMeasure(isAverage)) ||
			unasked && g.thing.Entity == nil && r.lists && len(r.groups) > 0 && !r.groups[0].each {
			r.unplaced(g.text)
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
