package grammar

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/table"
	"assay/internal/words"
)

// needUse lists the colouring words that change the answer, so that a reading must have used them.
var needUse = []lex.Class{
	lex.Both, lex.By, lex.Earlier, lex.Growth, lex.Name, lex.Newly, lex.Rest, lex.Running, lex.Share, lex.Sort, lex.Unit,
	lex.Versus, lex.When,
}

func (r *reader) checkLeftovers() {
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
	r.checkNouns()
	// A count is not "in dollars".
	if amount := r.said[lex.Amount]; (amount.After(lex.AfterBreak) && amount.at > 0 || isMoneyWord(amount.Text)) &&
		len(r.measures) == 1 && r.measures[0].isCount() {
		r.unplaced(amount.Text)
	}
	r.checkCounts()
	r.checkCurrency()
	if r.lists && r.anyGroup((*grouping).isTime) && !r.has(lex.Which, lex.Who, lex.Sort) && r.rank == nil &&
		(!r.has(lex.List) || r.Query.Distinct) {
		r.fail("figure_unnamed") // "by month" asks for a figure
	}
	for _, class := range needUse {
		if word, said := r.said[class]; said && !r.isUsed(class) {
			r.unplaced(word.Text)
		}
	}
	for _, date := range r.dates {
		r.unplaced(date.Text)
	}
	if r.limit > 0 && r.Query.From == nil && (r.Query.Limit == 0 ||
		r.rank == nil && r.anyMeasure(func(m *measure) bool { return m.ofThings })) {
		r.fail("nothing_asked")
	}
	r.checkVerb()
}

func (r *reader) checkNouns() {
	for _, n := range r.nouns {
		if r.at(n.at-1).is(lex.Which) && n.Marks == 0 || n.at == len(r.items)-2 && r.at(n.at+1).is(lex.Which) {
			r.unplaced(n.Text)
		}
	}
	// "The dates of transactions" are their own, and no days to add them up by.
	if s := r.subject; s != nil && s.isTime() && s.thing != nil && r.rank == nil && r.anyMeasure((*measure).isBareColumn) &&
		slices.ContainsFunc(r.nouns, func(n noun) bool { return n.After(lex.AfterOf) && n.Thing.Table == s.thing.Table }) {
		r.unplaced(s.text)
	}
}

func (r *reader) checkVerb() {
	// "How many invoices were paid" must not count them all when nothing says which were paid.
	verb, said := r.said[lex.Verb]
	if trade, ok := r.said[lex.Trade]; ok && r.traded(trade.Arg) == nil {
		verb, said = trade, true
	}
	// In "the spray bill" the word is an amount, and no count of sprays.
	isNoun := said && verb.Class == lex.Trade && verb.Marks == 0 && r.at(verb.at-1).isEntity() && r.at(verb.at-1).Singular &&
		verb.at == 1
	if said && (isNoun || !r.verbHasObject(verb)) {
		r.unplaced(verb.Text)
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

// checkCounts fails on a count that can only be one, since the words then meant something else.
func (r *reader) checkCounts() {
	const fewKinds = 3
	if last := r.at(len(r.items) - 1); last.is(lex.Amount) && len(r.measures) == 1 && r.measures[0].isCount() && !r.has(lex.Share) {
		r.unplaced(last.Text) // "in dollars"
	}
	for _, m := range r.measures {
		isOne := func(g *grouping) bool { return r.hasJustOne(g.thing, m.thing) || m.thing.Same(g.thing) }
		if m.isCount() && m.rate == nil && r.Query.From == nil && !r.has(lex.Share) && r.anyDim(isOne) {
			r.unplaced(words.Plural(m.thing.Name()))
		}
		// There is one rabies vaccine, however often it was given.
		if m.isCount() && m.thing.IsRow() && !m.thing.IsParty() && len(r.dims) == 0 && r.anyCond((*condition).isTime) &&
			r.anyCond(func(c *condition) bool {
				return r.pinsRow(c) && len(c.filter.Values) == 1 && r.standsFor(c.column, m.thing)
			}) {
			r.unplaced(m.text)
		}

		// "Total tunggakan siswa" is what they owe, and not how many do.
		if m.isCount() && !m.ofThings && len(r.terms) > 1 && r.terms[0].Class == lex.Aggregate && hasKind(words.Concepts(r.terms[1].Text), vocabulary.Debt) {
			r.unplaced(r.terms[1].Text)
		}
		// "How many jobs" is not how many kinds of service, nor "skips" their codes.
		if m.isCount() && !m.distinct && m.thing.Has(catalog.Category, catalog.Key) && m.text != "" && r.isStretched(m.thing) &&
			!m.thing.IsParty() && !m.thing.Is(vocabulary.Place, vocabulary.Object) && !hasKind(words.Concepts(m.thing.Name()), vocabulary.Object) {
			r.unplaced(m.text)
		}
		// "How many results took a week" is not how many of the two kinds did.
		if m.isCount() && !m.distinct && m.thing.Has(catalog.Category) && m.thing.Column.Stats.Distinct <= fewKinds &&
			len(r.conds) > 0 &&
			len(r.dims) == 0 && !m.thing.Is(vocabulary.Place) && !m.thing.IsParty() {
			r.unplaced(m.text)
		}
		// Nor does anyone ask for the average of each single row.
		if s := r.subjectThing(); m.agg == query.Avg && r.rank == nil && s != nil && s.IsRow() && s.Table == m.thing.Table &&
			len(s.Via) == 0 {
			r.unplaced(r.subject.text)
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

// verbHasObject reports whether a verb that names nothing in the data still has a figure, a value or a grouping to speak of.
func (r *reader) verbHasObject(verb placed) bool {
	dated := r.anyCond(func(c *condition) bool { return c.isTime() && c.at == verb.at+1 })
	if dated && verb.Class == lex.Verb && len(r.measures) > 0 && r.measures[0].isCount() {
		return false
	}
	return r.anyMeasure(func(m *measure) bool { return !m.isCount() }) || r.rank != nil ||
		r.anyCond(func(c *condition) bool { return !c.isTime() && c.filter.Has == nil }) ||
		r.anyDim(func(g *grouping) bool { return g.thing != nil && g.thing.Has(catalog.Category) })
}

// IsOtherCurrency reports whether a reason to decline is that of checkCurrency.
func IsOtherCurrency(reason locale.Message) bool { return reason.Key == "instant.other_currency" }

// checkCurrency fails on a currency that the figures are not kept in, since nothing converts them.
func (r *reader) checkCurrency() {
	for _, t := range r.terms {
		var unit table.Unit
		isForeign := func(m *measure) bool {
			if m == nil || !m.isNamed() {
				return false
			}
			unit = m.thing.Unit()
			return unit.IsMoney() && unit != table.Money && !slices.Contains(t.Currency, string(unit))
		}
		if len(t.Currency) > 0 && (t.Class == lex.Amount && r.anyMeasure(isForeign) ||
			r.anyCond(func(c *condition) bool { return isForeign(c.figure()) })) {
			r.fail("other_currency", "words", t.Text, "currency", string(unit))
		}
	}
}
