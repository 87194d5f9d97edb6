package grammar

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

// pickSubject sorts the nouns into the subject, the columns to show, and the rest, which stay in nouns
// and only say where the other words belong.
func (r *reader) pickSubject() {
	r.countListedNouns()
	var rest []noun
	for i, n := range r.nouns {
		column := n.isColumn()
		listed := i > 0 && n.continuesList() && (r.subject != nil || len(r.shown) > 0)
		switch {
		case r.isGrouped(n) && !n.asked:
		case column && n.Thing.IsAgent() && r.has(lex.Who) && r.subject == nil:
			r.subject = groupingOf(n.item)
			r.Cost -= bonusDated
		case column && (n.Loose && !n.asked || n.Verbal):
			r.unplaced(n.Text)
		case column && (n.asked || listed || !r.asksFigure() || r.followsSubject(n)):
			r.shown = append(r.shown, n.Thing)
			if r.subject == nil {
				r.subject = groupingOf(n.item)
			}
		case r.canBeSubject(n):
			r.subject = groupingOf(n.item)
		case listed && n.isEntity() && !n.Plural && r.subjectLeadsTo(n.Thing):
			r.shown = append(r.shown, n.Thing)
		case listed, r.disownsColumn(n):
			// A second list, or a column of some other thing than the one it is said to be of.
			r.unplaced(n.Text)
		default:
			rest = append(rest, n)
		}
	}
	r.checkVague()
	r.nouns = rest
	r.settleSubject()
}

// disownsColumn reports whether the column before "of" and a noun is not one that the noun has.
func (r *reader) disownsColumn(n noun) bool {
	column := r.at(n.at - 1)
	return n.isEntity() && n.Marks&^lex.AfterGap == lex.AfterOf && column.isColumn() && !r.leadsTo(n.Thing, column.Thing)
}

func (r *reader) subjectLeadsTo(t *schema.Thing) bool {
	return r.subjectThing() != nil && r.leadsTo(r.subject.thing, t)
}

// checkVague fails when "id" or "name" was taken from a table that the question does not ask about.
func (r *reader) checkVague() {
	first := slices.IndexFunc(r.nouns, noun.isEntity)
	for _, n := range r.nouns {
		if n.Vague && n.isColumn() && first >= 0 && n.Thing.Table != r.nouns[first].Thing.Table && !r.isBesideOwner(n) {
			r.unplaced(n.Text)
		}
	}
}

func (r *reader) isBesideOwner(n noun) bool {
	next := r.at(n.at + 1)
	return next.isEntity() && next.After(lex.AfterOf) && next.Thing.Table == n.Thing.Table
}

// countListedNouns reads the nouns in "customers, orders and sales by country" as counts.
func (r *reader) countListedNouns() {
	if len(r.groups) == 0 || r.rank != nil {
		return
	}
	listed := func(i int) bool {
		it := r.at(i)
		return (it.measure != nil || it.isEntity() && it.Plural) && it.continuesList() && !it.After(lex.AfterGap)
	}
	r.nouns = slices.DeleteFunc(r.nouns, func(n noun) bool {
		before := r.at(n.at - 1)
		counted := n.isEntity() && n.Plural && (listed(n.at+1) || listed(n.at) && (before.measure != nil || before.isEntity()))
		if counted {
			r.measures = append(r.measures, &measure{agg: query.Count, thing: n.Thing, at: n.at, text: n.Text})
		}
		return counted
	})
	slices.SortStableFunc(r.measures, func(a, b *measure) int { return a.at - b.at })
}

// settleSubject finds the subject that no noun gave, and gives up one that only says which rows are summed.
func (r *reader) settleSubject() {
	entity := slices.IndexFunc(r.groups, (*grouping).isEntity)
	plainList := !r.asksFigure() && r.rank == nil && !r.has(lex.Trade, lex.Growth)
	if entity >= 0 && plainList && (r.subject == nil || len(r.shown) > 0) {
		// "List every album", "the city of each supplier".
		r.subject = r.groups[entity]
		r.groups = slices.Delete(r.groups, entity, entity+1)
	}
	if r.subjectIsSummed() {
		r.subject = nil
	}
	r.chargeShown()
	if r.subject == nil && r.has(lex.Who) && !r.has(lex.Them) {
		r.subject = &grouping{thing: r.person()}
		if r.subject.thing == nil {
			r.fail("no_person")
		}
	}
}

// subjectIsSummed reports whether the subject only names the rows that a breakdown adds up.
func (r *reader) subjectIsSummed() bool {
	s := r.subjectThing()
	if s == nil || !s.IsRow() || len(r.groups) == 0 || r.rank != nil || len(r.shown) > 0 || r.has(lex.Which, lex.Who) {
		return false
	}
	return r.anyMeasure(func(m *measure) bool { return m.thing != nil && m.thing.Table == s.Table })
}

// chargeShown favours the subject's own columns, an id from its own table, and one column for a name said twice.
func (r *reader) chargeShown() {
	for i, t := range r.shown {
		if r.Schema.LinkFrom(t.Table.Name, t.ColumnName()) != nil {
			r.Cost += costHop * 4
		}
		namesake := func(o *schema.Thing) bool { return o.Table != t.Table && lastWord(o) == lastWord(t) }
		if slices.ContainsFunc(r.shown[:i], namesake) {
			r.Cost += costMixedList
		}
		if s := r.subjectThing(); s != nil && s.Entity != nil && t.Table != s.Table {
			r.Cost += costOthersColumn
		}
	}
}

func lastWord(t *schema.Thing) string { return t.Name()[strings.LastIndexByte(t.Name(), ' ')+1:] }

func (r *reader) isGrouped(n noun) bool {
	return n.is(lex.Thing) && r.anyGroup(func(g *grouping) bool { return n.Thing.Same(g.thing) })
}

// followsSubject reports whether a column is an extra detail of the subject: "top customers with their city".
func (r *reader) followsSubject(n noun) bool {
	return n.After(lex.AfterWith|lex.AfterAnd) && r.subjectLeadsTo(n.Thing)
}

func (r *reader) canBeSubject(n noun) bool {
	// "Billed" names no bills.
	if n.isColumn() || n.Verbal || r.opensWhole(n) || r.meansAnyOne(n) {
		return false
	}
	if r.subject != nil {
		return r.ownsSubject(n)
	}
	counted := r.ranksAs(lex.Many) && r.rank.at+1 == n.at
	if r.has(lex.Who) && (counted || n.isEntity() && !n.Thing.IsParty()) || r.has(lex.When) || r.asksLatestDate() && !n.asked {
		return false
	}
	asked := n.asked && (r.isFirst(n) || r.rank != nil || r.has(lex.Which, lex.List, lex.Who))
	return asked || !r.asksFigure() || r.rank != nil && r.rank.by == nil && !r.has(lex.Amount)
}

// opensWhole reports whether a noun only sets the scene: "of all the claims, what is the average?"
func (r *reader) opensWhole(n noun) bool {
	return n.at == 0 && (n.After(lex.AfterOf|lex.AfterWith) && r.asksFigure() || n.After(lex.AfterOf) && r.ranksAs(lex.Latest))
}

// meansAnyOne reports whether a singular noun stands for any of its kind, as "an order" does beside a figure.
func (r *reader) meansAnyOne(n noun) bool {
	return n.isEntity() && n.Singular && r.rank == nil && r.asksFigure() &&
		(!r.has(lex.Which, lex.List, lex.Growth) || n.After(lex.AfterGap))
}

// ownsSubject reports whether a noun takes the place of its own column as the subject: "the names of customers".
func (r *reader) ownsSubject(n noun) bool {
	column := r.subject.thing
	owns := n.isEntity() && column != nil && column.Entity == nil && r.marksBefore(n.at)&^lex.AfterGap == lex.AfterOf
	return owns && r.leadsTo(n.Thing, column) && r.isDetailOf(column, n.Thing)
}

// asksLatestDate reports whether a date is named right after "latest": "the last order date".
func (r *reader) asksLatestDate() bool {
	return r.ranksAs(lex.Latest) && isTime(r.at(r.rank.at+1)) && r.at(r.rank.at+1).Text != r.rank.Text
}

// marksBefore returns the small words before a noun and the words that describe it.
func (r *reader) marksBefore(at int) lex.Marks {
	for r.at(at).Marks == 0 && r.at(at-1).cond != nil {
		at--
	}
	return r.at(at).Marks
}

func (r *reader) isFirst(n noun) bool {
	return !r.anyMeasure(func(m *measure) bool { return m.at < n.at }) && (!r.has(lex.Amount) || r.said[lex.Amount].at > n.at)
}

// isDetailOf tells "the names of the top customers" from "the most common city of customers", which ranks cities.
func (r *reader) isDetailOf(column, owner *schema.Thing) bool {
	return r.rank == nil || r.rank.by == nil || !r.rank.by.isCount() || r.Schema.EntityOf(column).Same(owner)
}

// person returns who "who" is: someone that a condition is about, else the customer, else the only kind of person.
func (r *reader) person() *schema.Thing {
	if named := cmp.Or(r.personDescribed(), r.personOfPinned()); named != nil {
		return named
	}
	kinds := r.kindsOfPerson()
	if kinds == nil {
		// With nothing to go by, there must be just one kind of person.
		return r.onlyThing(func(t *schema.Thing) bool { return t.Is(vocabulary.Customer, vocabulary.Staff) && r.isPerson(t) })
	}
	for _, kind := range kinds {
		if i := slices.IndexFunc(r.Schema.Things, func(t *schema.Thing) bool { return t.Is(kind) && r.isPerson(t) }); i >= 0 {
			return r.Schema.Things[i]
		}
	}
	return r.onlyThing((*schema.Thing).IsAgent)
}

// personDescribed returns the person or company whose own column a value tests: "who lives in Calgary".
func (r *reader) personDescribed() *schema.Thing {
	if r.mentions(lex.Trade) {
		return nil
	}
	for _, it := range r.items {
		if !it.cond.isValue() {
			continue
		}
		column := it.cond.column
		if row := r.rowOf(column); row != nil && row.IsParty() && (len(column.Via) > 0 || r.Schema.EntityOf(column) == nil) {
			return row
		}
	}
	return nil
}

// kindsOfPerson returns the kinds that the words point to, likeliest first, or nil when they point to none.
func (r *reader) kindsOfPerson() []vocabulary.Kind {
	sells := func(it item) bool { return it.is(lex.Trade) && it.Arg == schema.SalesMetric && isSelling(it.Text) }
	supplies := func(it item) bool { return it.is(lex.Trade) && !strings.Contains(it.Arg, schema.SalesMetric) }
	switch {
	case r.anyItem(sells):
		return []vocabulary.Kind{vocabulary.Staff}
	case r.anyItem(supplies):
		return []vocabulary.Kind{vocabulary.Supplier}
	case r.mentions(lex.Trade, lex.Top, lex.Most, lex.Many, lex.Not, classMeasure), r.anyItem(r.testsDealings):
		return []vocabulary.Kind{vocabulary.Customer, vocabulary.Staff, vocabulary.Party}
	}
	return nil
}

// testsDealings reports whether an item is a condition on what happened: a period, a figure, or a document such as an order.
func (r *reader) testsDealings(it item) bool {
	if !it.cond.isValue() {
		return it.cond != nil
	}
	owner := r.Schema.EntityOf(it.cond.column)
	return owner != nil && owner.Is(vocabulary.Event)
}

// onlyThing returns the thing that matches, or nil unless there is just one.
func (r *reader) onlyThing(match func(*schema.Thing) bool) *schema.Thing {
	i := slices.IndexFunc(r.Schema.Things, match)
	if i < 0 || slices.ContainsFunc(r.Schema.Things[i+1:], match) {
		return nil
	}
	return r.Schema.Things[i]
}

// personOfPinned returns the one column of staff beside a thing picked by name: the manager, in "who runs the Kemang branch".
func (r *reader) personOfPinned() *schema.Thing {
	pinned := slices.IndexFunc(r.items, func(it item) bool { return it.cond.isValue() && r.Schema.EntityOf(it.cond.column) != nil })
	if pinned < 0 || r.mentions(lex.Trade) {
		return nil
	}
	column := r.items[pinned].cond.column
	isCustomer := func(t *schema.Thing) bool {
		return t.Entity != nil && t.Is(vocabulary.Customer) && r.leadsTo(column, t)
	}
	if slices.ContainsFunc(r.Schema.Things, isCustomer) {
		return nil
	}
	return r.onlyThing(func(t *schema.Thing) bool {
		return t.Table == column.Table && t.Is(vocabulary.Staff) && r.isLooseText(t)
	})
}

func (r *reader) isPerson(t *schema.Thing) bool {
	return len(t.Via) == 0 && (t.Entity != nil || r.isLooseText(t) && !strings.Contains(t.Name(), " "))
}

// isLooseText reports whether a thing is a column of names or categories that belongs to no entity.
func (r *reader) isLooseText(t *schema.Thing) bool {
	return t.Has(catalog.Category, catalog.Label) && r.Schema.EntityOf(t) == nil
}

func isSelling(verb string) bool {
	verb = strings.ToLower(verb)
	return strings.Contains(verb, "sell") || strings.Contains(verb, "sold") || strings.Contains(verb, "jual")
}
