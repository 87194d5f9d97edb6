package grammar

import (
	"fmt"
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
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

// checkCommand fails when a status opens the words as a verb would, before one thing that is picked by name: "void invoice 17",
// "pause Ana's plan".
func (r *reader) checkCommand() {
	first := r.at(0)
	if !first.cond.isValue() || !first.cond.column.IsStatus() || first.Marks != 0 || r.Previous != nil || words.Singular(first.Text) != first.Text {
		return
	}
	isVerb := !vocabulary.IsParticiple(words.Fold(first.Text)) && vocabulary.IsParticiple(words.Fold(fmt.Sprint(first.cond.filter.Values...)))
	if r.anyCond(func(c *condition) bool {
		return c.isValue() && c.marks == 0 && r.Schema.EntityOf(c.column) != nil && (isVerb || r.Schema.EntityOf(c.column).Is(vocabulary.Event))
	}) {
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
			t.Arg == argEither && r.said[lex.Amount].Arg == argEither && givesMoney && (papers || r.countsSooner(t, next)),
			t.Class == lex.Per && papers,
			t.Class == lex.Which && t.Arg != argClause && next.Class != "" && len(r.dims) == 0 && (papers || r.anyMeasure((*measure).isExtreme)):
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
func (r *reader) countsSooner(word, next lex.Term) bool {
	if next.Class == lex.Thing && next.Thing.Entity != nil && !r.has(lex.Trade) {
		return true
	}
	return (len(r.nouns) > 0 && r.nouns[0].onlyAfter(0) || word.After(lex.AfterVerb)) &&
		r.isGuessed(r.measures[0]) && !r.asksTotal() && !hasKind(r.verbs, vocabulary.Paying)
}

func (r *reader) asksTotal() bool {
	return slices.ContainsFunc(r.terms, func(t lex.Term) bool { return t.Class == lex.Aggregate && t.Arg == string(query.Sum) })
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
		isKind := g.thing.Has(catalog.Category) && says(g.thing.Name(), vocabulary.Sorting) && r.isStretched(g.thing)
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
