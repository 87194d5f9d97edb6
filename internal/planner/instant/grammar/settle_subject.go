package grammar

import (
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
		case listed && n.isEntity() && !n.Plural && r.subjectThing() != nil && r.Schema.IsParent(r.subject.thing.Table.Name, n.Thing.Table.Name):
			r.shown = append(r.shown, n.Thing)
		case listed, n.isEntity() && n.Marks&^lex.AfterGap == lex.AfterOf && r.at(n.at-1).isColumn() && !r.Schema.IsParent(n.Thing.Table.Name, r.at(n.at-1).Thing.Table.Name):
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

// checkVague fails when "id" or "name" was taken from a table that the question does not ask about.
func (r *reader) checkVague() {
	first := slices.IndexFunc(r.nouns, func(n noun) bool { return n.isEntity() })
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
		counted := n.isEntity() && n.Plural && (listed(n.at+1) || listed(n.at) && (r.at(n.at-1).measure != nil || r.at(n.at-1).isEntity()))
		if counted {
			r.measures = append(r.measures, &measure{agg: query.Count, thing: n.Thing, at: n.at, text: n.Text})
		}
		return counted
	})
	slices.SortStableFunc(r.measures, func(a, b *measure) int { return a.at - b.at })
}

// settleSubject finds the subject that no noun gave, and gives up one that only says which rows are summed.
func (r *reader) settleSubject() {
	entity := slices.IndexFunc(r.groups, func(g *grouping) bool { return g.thing != nil && g.thing.Entity != nil })
	if entity >= 0 && !r.asksFigure() && r.rank == nil && !r.has(lex.Trade, lex.Growth) && (r.subject == nil || len(r.shown) > 0) {
		// "List every album", "the city of each supplier".
		r.subject = r.groups[entity]
		r.groups = slices.Delete(r.groups, entity, entity+1)
	}
	if s := r.subject; s != nil && s.thing != nil && s.thing.IsRow() && len(r.groups) > 0 && r.rank == nil && len(r.shown) == 0 && !r.has(lex.Which, lex.Who) &&
		slices.ContainsFunc(r.measures, func(m *measure) bool { return m.thing != nil && m.thing.Table == s.thing.Table }) {
		r.subject = nil
	}
	for i, t := range r.shown {
		// An id is taken from its own table, and a name said twice is one column.
		if r.Schema.LinkFrom(t.Table.Name, t.ColumnName()) != nil {
			r.Cost += costHop * 4
		}
		if slices.ContainsFunc(r.shown[:i], func(o *schema.Thing) bool { return !o.Same(t) && o.Table != t.Table && lastWord(o) == lastWord(t) }) {
			r.Cost += costMixedList
		}
		if s := r.subjectThing(); s != nil && s.Entity != nil && t.Table != s.Table {
			r.Cost += costOthersColumn
		}
	}
	if r.subject == nil && r.has(lex.Who) && !r.has(lex.Them) {
		r.subject = &grouping{thing: r.person(), text: r.said[lex.Who].Text}
		if r.subject.thing == nil {
			r.fail("no_person")
		}
	}
}

func lastWord(t *schema.Thing) string { return t.Name()[strings.LastIndexByte(t.Name(), ' ')+1:] }

func (r *reader) isGrouped(n noun) bool {
	return n.is(lex.Thing) && slices.ContainsFunc(r.groups, func(g *grouping) bool { return n.Thing.Same(g.thing) })
}

// followsSubject reports whether a column is an extra detail of the subject: "top customers with their city".
func (r *reader) followsSubject(n noun) bool {
	return r.subjectThing() != nil && n.After(lex.AfterWith|lex.AfterAnd) &&
		r.Schema.IsParent(r.subject.thing.Table.Name, n.Thing.Table.Name)
}

func (r *reader) canBeSubject(n noun) bool {
	// "An order" is any order, and "billed" names no bills.
	anyOne := n.Singular && r.rank == nil && !r.has(lex.Which, lex.List, lex.Growth) && r.asksFigure() || n.Singular && r.rank == nil && r.asksFigure() && n.After(lex.AfterGap)
	// "Of all the claims, what is the average?"
	opensWhole := n.at == 0 && n.After(lex.AfterOf|lex.AfterWith) && r.asksFigure() || n.at == 0 && n.After(lex.AfterOf) && r.rank != nil && r.rank.Class == lex.Latest
	if n.isColumn() || n.Verbal || opensWhole || anyOne && n.isEntity() {
		return false
	}
	if r.subject != nil {
		// In "the names of customers" the customers are the subject.
		owns := n.isEntity() && r.subject.thing != nil && r.subject.thing.Entity == nil && r.marksBefore(n.at)&^lex.AfterGap == lex.AfterOf
		return owns && r.Schema.IsParent(n.Thing.Table.Name, r.subject.thing.Table.Name) && r.isDetailOf(r.subject.thing, n.Thing)
	}
	counted := r.rank != nil && r.rank.Class == lex.Many && r.rank.at+1 == n.at && r.has(lex.Who)
	switch {
	case counted:
		return false
	case r.has(lex.Who) && n.isEntity() && !n.Thing.IsParty():
		return false
	case r.has(lex.When), r.rank != nil && r.rank.Class == lex.Latest && isTime(r.at(r.rank.at+1)) && r.at(r.rank.at+1).Text != r.rank.Text && !n.asked:
		return false
	}
	return n.asked && (r.isFirst(n) || r.rank != nil || r.has(lex.Which, lex.List, lex.Who)) || !r.asksFigure() || r.rank != nil && r.rank.by == nil && !r.has(lex.Amount)
}

// marksBefore returns the small words before a noun and the words that describe it.
func (r *reader) marksBefore(at int) lex.Marks {
	for r.at(at).Marks == 0 && r.at(at-1).cond != nil {
		at--
	}
	return r.at(at).Marks
}

func (r *reader) isFirst(n noun) bool {
	return !slices.ContainsFunc(r.measures, func(m *measure) bool { return m.at < n.at }) && (!r.has(lex.Amount) || r.said[lex.Amount].at > n.at)
}

// isDetailOf tells "the names of the top customers" from "the most common city of customers", which ranks cities.
func (r *reader) isDetailOf(column, owner *schema.Thing) bool {
	return r.rank == nil && !r.asksFigure() || r.Schema.EntityOf(column).Same(owner) || r.rank == nil || r.rank.by == nil || !r.rank.by.isCount()
}

// asksFigure reports whether the words ask for a number rather than for things.
func (r *reader) asksFigure() bool { return len(r.measures) > 0 || r.has(lex.Amount, lex.Share) }

// person returns who "who" is: someone that a condition is about, else the customer, else the only kind of person.
func (r *reader) person() *schema.Thing {
	for _, it := range r.items {
		if it.cond != nil && it.cond.column != nil && !r.mentions(lex.Trade) && it.cond.isValue() {
			if row := r.Schema.RowThing(it.cond.column.Table.Name); row != nil && row.IsParty() && (len(it.cond.column.Via) > 0 || r.Schema.EntityOf(it.cond.column) == nil) {
				return row
			}
		}
	}
	if named := r.personOfPinned(); named != nil {
		return named
	}
	kinds := []vocabulary.Kind{vocabulary.Customer, vocabulary.Staff, vocabulary.Party}
	if slices.ContainsFunc(r.items, func(it item) bool { return it.is(lex.Trade) && it.Arg == schema.SalesMetric && isSelling(it.Text) }) {
		kinds = []vocabulary.Kind{vocabulary.Staff}
	} else if slices.ContainsFunc(r.items, func(it item) bool { return it.is(lex.Trade) && !strings.Contains(it.Arg, schema.SalesMetric) }) {
		kinds = []vocabulary.Kind{vocabulary.Supplier}
	} else if !r.mentions(lex.Trade, lex.Top, lex.Most, lex.Many, lex.Not, classMeasure) && !slices.ContainsFunc(r.items, func(it item) bool {
		return it.cond != nil && (!it.cond.isValue() || r.Schema.EntityOf(it.cond.column) != nil && r.Schema.EntityOf(it.cond.column).Is(vocabulary.Event))
	}) {
		kinds = nil
	}
	for _, kind := range kinds {
		if i := slices.IndexFunc(r.Schema.Things, func(t *schema.Thing) bool { return t.Is(kind) && r.isPerson(t) }); i >= 0 {
			return r.Schema.Things[i]
		}
	}
	if agents := slices.DeleteFunc(slices.Clone(r.Schema.Things), func(t *schema.Thing) bool { return !t.IsAgent() }); len(agents) == 1 && kinds != nil {
		return agents[0]
	}
	// With nothing to go by, there must be just one kind of person.
	people := slices.DeleteFunc(slices.Clone(r.Schema.Things), func(t *schema.Thing) bool { return !t.Is(vocabulary.Customer, vocabulary.Staff) || !r.isPerson(t) })
	if len(people) == 1 && kinds == nil {
		return people[0]
	}
	return nil
}

// personOfPinned returns the one column of staff beside a thing that is picked by name: the manager, in "who runs the Kemang branch".
func (r *reader) personOfPinned() *schema.Thing {
	pinned := slices.IndexFunc(r.items, func(it item) bool { return it.cond.isValue() && r.Schema.EntityOf(it.cond.column) != nil })
	if pinned < 0 || r.mentions(lex.Trade) || slices.ContainsFunc(r.Schema.Things, func(t *schema.Thing) bool {
		return t.Entity != nil && t.Is(vocabulary.Customer) && r.Schema.IsParent(r.items[pinned].cond.column.Table.Name, t.Table.Name)
	}) {
		return nil
	}
	staff := slices.DeleteFunc(slices.Clone(r.Schema.Things), func(t *schema.Thing) bool {
		return t.Table != r.items[pinned].cond.column.Table || !t.Has(catalog.Category, catalog.Label) || !t.Is(vocabulary.Staff) || r.Schema.EntityOf(t) != nil
	})
	if len(staff) != 1 {
		return nil
	}
	return staff[0]
}

func (r *reader) isPerson(t *schema.Thing) bool {
	return len(t.Via) == 0 && (t.Entity != nil || t.Has(catalog.Category, catalog.Label) && r.Schema.EntityOf(t) == nil && !strings.Contains(t.Name(), " "))
}

func isSelling(verb string) bool {
	verb = strings.ToLower(verb)
	return strings.Contains(verb, "sell") || strings.Contains(verb, "sold") || strings.Contains(verb, "jual")
}

// anchor returns the thing that the question is mostly about, or nil.
func (r *reader) anchor() *schema.Thing {
	if r.subjectThing() != nil {
		return r.subject.thing
	}
	for _, n := range r.nouns {
		if n.isEntity() {
			return n.Thing
		}
	}
	for _, g := range r.groups {
		if g.thing != nil {
			return g.thing
		}
	}
	for _, c := range r.conds {
		if c.column != nil {
			return c.column
		}
	}
	return nil
}

// subjectThing returns what the question lists or ranks, or nil when that is nothing, or time.
func (r *reader) subjectThing() *schema.Thing {
	if r.subject == nil {
		return nil
	}
	return r.subject.thing
}
