package grammar

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/vocabulary"
)

// needUse lists the colouring words that change the answer, so that a reading must have used them.
var needUse = []lex.Class{
	lex.Both, lex.By, lex.Earlier, lex.Growth, lex.Name, lex.Newly, lex.Rest, lex.Running, lex.Share, lex.Sort, lex.Unit,
	lex.Versus, lex.When,
}

// checkWords fails on a word that left no trace in the query.
func (r *reader) checkWords() {
	r.useImplied()
	for _, n := range r.nouns {
		if r.at(n.at-1).is(lex.Which) && n.Marks == 0 {
			r.unplaced(n.Text)
		}
	}
	for _, class := range needUse {
		if word, said := r.said[class]; said && !r.isUsed(class) {
			r.unplaced(word.Text)
		}
	}
	for _, date := range r.dates {
		r.unplaced(date.Text)
	}
	if r.limit > 0 && r.Query.From == nil && r.rank == nil && r.anyMeasure(func(m *measure) bool { return m.ofThings }) {
		r.fail("nothing_asked")
	}
	r.checkVerb()
}

// useImplied accounts for the words that the query heeds with no step of their own.
func (r *reader) useImplied() {
	if r.anyDim(r.showsNames) {
		r.use(lex.Name)
	}
	// New customers are those whose own date, such as a sign-up, lies in the period.
	ownDate := r.anyCond(func(c *condition) bool { return c.period != nil && tableOf(c.column) == r.Schema.Table(r.home) })
	eachIsNew := len(r.dims) > 0 && r.anyMeasure(func(m *measure) bool { return m.isCount() && m.thing.Is(vocabulary.Event) })
	if (ownDate || eachIsNew || r.date != nil && r.date.Table.Name == r.home) && (r.lists || len(r.measures) > 0 && r.measures[0].thing.IsRow()) {
		r.use(lex.Newly)
	}
	// "Compare them by sales", "sales growth by percent".
	by := r.said[lex.By]
	if r.Edits || len(r.dims) > 0 && !r.at(by.at+2).is(classCondition) || r.at(by.at+1).measure == nil {
		r.use(lex.By)
	}
}

func (r *reader) showsNames(g *grouping) bool {
	switch t := g.thing; {
	case t == nil:
		return false
	case t.Entity != nil && (len(t.Entity.Label) > 0 || t.Entity.Repeats):
		return true
	default:
		return t.Has(catalog.Label, catalog.Category) && len(r.dims) == 1 && !r.at(r.said[lex.Name].at+1).continuesList()
	}
}

// checkVerb fails on a verb that names nothing in the data, and has no figure, value or grouping to speak of: "how many invoices
// were paid" must not count them all.
func (r *reader) checkVerb() {
	verb, said := r.said[lex.Verb]
	if trade, ok := r.said[lex.Trade]; ok && r.traded(trade.Arg) == nil {
		verb, said = trade, true
	}
	hasObject := r.anyMeasure(func(m *measure) bool { return !m.isCount() }) || r.rank != nil ||
		r.anyCond(func(c *condition) bool { return !c.isTime() && c.filter.Has == nil }) ||
		r.anyDim(func(g *grouping) bool { return g.thing != nil && g.thing.Has(catalog.Category) })
	if said && !hasObject {
		r.unplaced(verb.Text)
	}
}

// checkJoined fails when "and" joins a figure or a noun to something that is not in the answer, or is itself left out.
func (r *reader) checkJoined() {
	isJoined := func(it item) bool { return it.Marks&^lex.AfterGap == lex.AfterAnd }
	for _, m := range r.measures {
		before := r.items[:min(max(m.at, 0), len(r.items))]
		if m.text != "" && isJoined(r.at(m.at)) && !slices.ContainsFunc(before, func(it item) bool {
			return it.isNoun() && !it.Verbal || it.is(classMeasure, classGroup, lex.Name, lex.Amount, lex.Who, lex.Share)
		}) {
			r.unplaced(m.text)
		}
	}
	if verb, said := r.said[lex.Verb]; said && verb.Marks == lex.AfterAnd && r.at(verb.at-1).measure != nil {
		r.unplaced(verb.Text)
	}
	for _, n := range r.nouns {
		if isJoined(n.item) && !r.at(n.at-1).is(classCondition) {
			r.unplaced(n.Text)
		}
	}
}
