package grammar

import (
	"fmt"
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
)

// implyMeasure adds the figure that the words ask for without naming it.
func (r *reader) implyMeasure(floating bool) {
	wantsFigure := r.has(lex.Amount, lex.Growth, lex.Running) || floating || r.has(lex.Versus) && r.has(lex.Trade)
	hasThreshold := r.anyCond(func(c *condition) bool { return c.threshold != nil && c.threshold.measure == nil })
	switch {
	case floating && len(r.terms) == 1 && r.terms[0].Arg != string(query.Sum):
		r.fail("figure_unnamed")
	case r.asksAmountToo():
		counts := r.measures
		if r.addDefault(r.anchor()); r.Misfit == nil {
			r.measures[0].at = r.said[lex.Amount].at
			r.measures = slices.Concat(counts, r.measures)
		}
	case len(r.measures) > 0, r.has(lex.When), hasThreshold && r.subject != nil:
	case r.takeAboveZero():
	case r.rank != nil && r.rank.Class != lex.Latest:
		r.implyRanked()
	case r.subjectIsAmount():
		r.measures, r.subject = []*measure{{thing: r.amountOf(r.subject.thing)}}, nil
	case r.subjectThing() != nil && r.subject.thing.Entity != nil && r.countsSubject() && !r.has(lex.Amount):
		// "Harvest by variety" may be how much as well as how many.
		totalled := (floating || r.subject.happened && says(r.subject.text, vocabulary.Sum) ||
			!r.subject.plural && len(r.groups) > 0) && r.subject.thing.Is(vocabulary.Event) && !r.has(lex.Share, lex.Running)
		r.measures, r.subject = []*measure{{agg: query.Count, thing: r.subject.thing, totalled: totalled}}, nil
		r.countOf(r.measures[0])
	case r.has(lex.Share) && !r.has(lex.Amount, lex.Growth) && len(r.nouns) > 0 && r.nouns[0].isEntity():
		r.measures, r.nouns = []*measure{{agg: query.Count, thing: r.nouns[0].Thing, at: r.nouns[0].at}}, r.nouns[1:]
	case r.subject == nil && !r.has(lex.Amount, lex.Trade, lex.List) && !floating &&
		r.anyCond(func(c *condition) bool { return c.counted }),
		!wantsFigure && r.subject == nil && !r.has(lex.Trade) && r.isStatus() && (!r.has(lex.List) || len(r.groups) > 0):
		// "No-shows by month".
		r.measures = []*measure{{agg: query.Count, described: true, at: -1}}
		r.Cost += costDefault
		r.countOf(r.measures[0])
	case r.subject == nil && r.sharesRows():
		r.measures = []*measure{{agg: query.Count, thing: r.rowsNear(r.anchor(), true), at: -1}}
		r.countOf(r.measures[0])
	case wantsFigure, r.has(lex.Share),
		r.subject == nil && (r.has(lex.Trade, lex.Versus) || r.anyCond(func(c *condition) bool { return c.versus }) ||
			len(r.groups) > 0 && r.anyCond(func(c *condition) bool { return says(c.text, vocabulary.Sum) || r.picksGoods(c) })):
		r.addDefault(r.anchor())
	}
}

// asksAmountToo reports whether an amount is asked for after the figures: "how many orders, and how much?"
func (r *reader) asksAmountToo() bool {
	amount := r.said[lex.Amount]
	return len(r.measures) > 0 && amount.After(lex.AfterAnd) && !r.anyMeasure(func(m *measure) bool { return m.at > amount.at })
}

// subjectIsAmount reports whether the subject stands for its amount: "payments by month", "travel expenses".
func (r *reader) subjectIsAmount() bool {
	if r.amountOf(r.subjectThing()) == nil || r.has(lex.Share) {
		return false
	}
	listed := r.rank != nil || len(r.shown) > 0 || r.has(lex.List, lex.Which) || r.testsRows()
	return r.countsSubject() || len(r.conds) > 0 && !listed
}

// amountOf returns the amount that a document stands for, as a payment does, or nil.
func (r *reader) amountOf(t *schema.Thing) *schema.Thing {
	if t == nil || !t.IsRow() || !t.Is(vocabulary.Sum, vocabulary.Payment) {
		return nil
	}
	return r.Schema.AmountOf(t.Table)
}

// testsRows reports whether a condition picks single rows, by a figure or an id.
func (r *reader) testsRows() bool {
	return r.anyCond(func(c *condition) bool {
		return c.threshold != nil || c.absence != nil || c.column != nil && c.column.Has(catalog.Key)
	})
}

// isStatus reports whether the question opens with a value that says what happened to a row, and names nothing else to measure.
func (r *reader) isStatus() bool {
	alone := len(r.conds) == 1 && len(r.groups) == 0 && !r.has(lex.Share)
	return len(r.conds) > 0 && r.conds[0].isOutcome() && !alone && !r.has(lex.Versus)
}

// countsSubject reports whether a noun with no figure is to be counted: "customers by country", "orders last week".
func (r *reader) countsSubject() bool {
	if r.has(lex.Which, lex.Who) && r.has(lex.Growth, lex.Versus) {
		return false
	}
	if r.has(lex.Growth, lex.Running, lex.Share, lex.Versus) || r.anyCond(func(c *condition) bool { return c.versus }) {
		return true
	}
	if r.has(lex.Which, lex.Who, lex.Sort) || len(r.shown) > 0 || r.rank != nil || r.limit > 0 || r.showsAll {
		return false
	}
	dated := !r.anyCond(func(c *condition) bool { return !c.isTime() && (!c.isOutcome() || c.marks&lex.AfterWith != 0) }) && r.anyCond((*condition).isTime) &&
		!r.anyCond(isDue) && !slices.ContainsFunc(r.terms, func(t lex.Term) bool { return t.Ago })
	return len(r.groups) > 0 || !r.has(lex.List) && (r.subject.thing.Is(vocabulary.Event) || r.subject.happened || r.has(lex.Newly)) && dated
}

// implyRanked finds what a ranking with no figure goes by: "the most orders", "top customers by orders", "top customers".
func (r *reader) implyRanked() {
	byEntity := slices.IndexFunc(r.groups, func(g *grouping) bool { return g.isEntity() && g.plural && !g.per })
	counted := slices.IndexFunc(r.nouns, noun.isNoun)
	m := &measure{agg: query.Count}
	switch {
	case r.rank.Class == lex.Many && counted >= 0 && !r.has(lex.Amount):
		m.thing = r.takeRankedNoun(counted)
	case byEntity >= 0 && r.subject != nil:
		m.thing = r.groups[byEntity].thing
		r.groups = slices.Delete(r.groups, byEntity, byEntity+1)
		if amount := r.amountOf(m.thing); amount != nil {
			r.measures = []*measure{{thing: amount}}
			return
		}
	case r.rank.Class == lex.Many && r.rank.After(lex.AfterDealing) && r.amountOf(r.rowsNear(r.anchor(), true)) != nil:
		r.addDefault(r.anchor()) // "who gave the most"
		return
	case r.rank.Class == lex.Many && r.at(r.rank.at+1).Plural && r.subjectThing() != nil && r.subject.thing.Same(r.at(r.rank.at+1).Thing):
		r.fail("rank_what") // "the most loads" are counted, and something else is ranked
		return
	case r.rank.Class == lex.Many && !r.has(lex.Amount, lex.Trade, lex.Growth):
		m.described = r.anyCond(func(c *condition) bool { return c.at == r.rank.at+1 && !c.isTime() })
		if m.at = r.rank.at; !m.described {
			m.rows = &lex.Term{Arg: argTimes}
		}
	case r.rank.Class == lex.Many && !r.has(lex.Amount, lex.Growth) && r.ranksGoods():
		// Goods with no quantity, such as cars for rent, go by how often.
		if r.Schema.Metric(schema.UnitsMetric) == nil {
			m.rows = &lex.Term{Arg: argTimes}
		}
	case !r.has(lex.Amount, lex.Trade) && r.anyCond(r.namesRankedRows):
		m.described, m.at = true, r.rank.at // "the worst month for cancellations"
	case r.subject == nil && len(r.groups) == 0 && !r.has(lex.Amount):
		r.fail("rank_what")
		return
	default:
		r.addDefault(r.anchor())
		return
	}
	r.measures = []*measure{m}
	r.countOf(m)
}

// takeRankedNoun returns what "the most" counts: the noun after it, or else the one at a position.
func (r *reader) takeRankedNoun(counted int) *schema.Thing {
	if after := slices.IndexFunc(r.nouns, func(n noun) bool { return n.isNoun() && n.at > r.rank.at }); after >= 0 {
		counted = after
	}
	if n := r.nouns[counted]; n.isColumn() &&
		(namesKindOf(n.item) || n.Loose && !n.Thing.Has(catalog.Time) || n.Thing.Has(catalog.Key) && !n.Plural) ||
		n.Singular && n.After(lex.AfterVerb) && n.at == r.rank.at-1 && n.Thing.Is(vocabulary.Event) {
		r.unplaced(n.Text) // in "did we bill the most" it is a verb
	}
	t := r.nouns[counted].Thing
	r.nouns = slices.Delete(r.nouns, counted, counted+1)
	return t
}

// namesRankedRows reports whether a value after the ranking stands for rows, as "cancellations" and "no-shows" do.
func (r *reader) namesRankedRows(c *condition) bool {
	return c.isValue() && c.at > r.rank.at && words.Singular(c.text) != c.text &&
		(c.isOutcome() || isOfKind(fmt.Sprint(c.filter.Values...), vocabulary.Unwanted))
}

// ranksGoods reports whether "sold the most" is about goods, and so about units.
func (r *reader) ranksGoods() bool {
	named := r.anyCond(func(c *condition) bool { return c.at == r.rank.at+1 && r.picksGoods(c) })
	// "The most ordered test".
	passive := r.at(r.rank.at+1).is(lex.Trade) && r.at(r.rank.at+2).isEntity() && !r.at(r.rank.at+2).Thing.IsParty()
	return named || passive || r.subjectThing() != nil && r.Schema.IsGoods(r.subject.thing)
}

// sharesRows reports whether a share is of how many, as in "what percentage paid cash" and "on-time % by depot", and not of how much.
func (r *reader) sharesRows() bool {
	befell := !r.has(lex.Trade) && r.anyCond(func(c *condition) bool { return c.isOutcome() || c.isAboveZero() && !c.column.Unit().IsMoney() })
	return r.has(lex.Share) && !r.has(lex.Amount, lex.Growth) && (befell || r.said[lex.Trade].After(lex.AfterWith))
}
