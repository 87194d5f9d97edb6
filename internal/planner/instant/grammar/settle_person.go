package grammar

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
)

// person returns who "who" is: someone that a condition is about, else the customer, else the only kind of person.
func (r *reader) person() *schema.Thing {
	if named := cmp.Or(r.personDescribed(), r.personOfPinned()); named != nil {
		return named
	}
	kinds := r.kindsOfPerson()
	if kinds == nil {
		// With nothing to go by, there must be just one kind of person.
		return r.onlyThing(func(t *schema.Thing) bool {
			unrelated := func(it item) bool { return it.cond.isValue() && !r.inLine(t.Table.Name, it.cond.column.Table.Name) }
			return t.Is(vocabulary.Customer, vocabulary.Staff) && r.isPerson(t) && !r.anyItem(unrelated)
		})
	}
	// A figure that is no sale, such as hours, is sooner the staff's than the customer's.
	if slices.ContainsFunc(r.terms, isFigureOfWork) {
		kinds = slices.Insert(kinds, 0, vocabulary.Staff)
	}
	for _, kind := range kinds {
		if agent := r.onlyThing((*schema.Thing).IsAgent); agent != nil && kind == vocabulary.Party {
			return agent // someone, sooner than a branch
		}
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
		if it.cond != nil && it.cond.figure() != nil && it.cond.figure().isBareColumn() && r.rowOf(it.cond.figure().thing).IsParty() {
			return r.rowOf(it.cond.figure().thing)
		} else if !it.cond.isValue() {
			continue
		}
		column := it.cond.column
		if link := r.Schema.LinkFrom(column.Table.Name, column.Column.Name); link != nil && r.Schema.RowThing(link.To) != nil &&
			r.Schema.RowThing(link.To).Is(vocabulary.Staff) {
			return r.Schema.RowThing(link.To)
		}
		if row := r.rowOf(column); row != nil && row.IsParty() && (len(column.Via) > 0 || r.Schema.EntityOf(column) == nil) {
			return row
		}
	}
	return nil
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

// kindsOfPerson returns the kinds that the words point to, likeliest first, or nil when they point to none.
func (r *reader) kindsOfPerson() []vocabulary.Kind {
	sells := func(it item) bool { return it.is(lex.Trade) && it.Arg == argSelling }
	supplies := func(it item) bool { return it.is(lex.Trade) && !strings.Contains(it.Arg, schema.SalesMetric) }
	isCheapest := func(it item) bool {
		return it.is(lex.Most) && r.anyItem(func(o item) bool { return o.Text == it.Text && isPrice(o) })
	}
	isSupplier := func(t *schema.Thing) bool { return t.Is(vocabulary.Supplier) && r.isPerson(t) }
	switch {
	case r.anyItem(sells), hasKind(r.verbs, vocabulary.Serving) && !r.mentions(lex.By) && r.at(1).After(lex.AfterVerb),
		r.anyItem(func(it item) bool { return it.is(lex.Trade) && strings.HasPrefix(it.Arg, "salary") }) && r.hasWages():
		return []vocabulary.Kind{vocabulary.Staff}
	case r.anyItem(supplies), r.anyItem(isCheapest) && slices.ContainsFunc(r.Schema.Things, isSupplier):
		return []vocabulary.Kind{vocabulary.Supplier}
	case hasKind(r.verbs, vocabulary.Paying) || r.anyItem(func(it item) bool {
		return hasKind(sensesOf(it.Text), vocabulary.Debt) || it.measure != nil && it.measure.verbal && isMoney(it.measure)
	}):
		if r.hasWages() {
			return []vocabulary.Kind{vocabulary.Staff}
		}
		return []vocabulary.Kind{vocabulary.Customer, vocabulary.Supplier}
	case r.anyItem(func(it item) bool { return it.is(lex.Trade) && hasKind(it.Values, vocabulary.Buying) }):
		return []vocabulary.Kind{vocabulary.Customer, vocabulary.Party}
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

func (r *reader) isPerson(t *schema.Thing) bool {
	return len(t.Via) == 0 && (t.Entity != nil || r.isLooseText(t) && (!strings.Contains(t.Name(), " ") ||
		says(lastWord(t), vocabulary.Staff)))
}

// isLooseText reports whether a thing is a column of names or categories that belongs to no entity.
func (r *reader) isLooseText(t *schema.Thing) bool {
	return t.Has(catalog.Category, catalog.Label) && r.Schema.EntityOf(t) == nil
}

// isFigureOfWork reports whether a term names time that adds up.
func isFigureOfWork(t lex.Term) bool {
	return t.Class == lex.Thing && t.Thing.Unit().IsDuration() && !t.Thing.IsAveraged()
}

func isPrice(it item) bool {
	t := it.Thing
	if it.measure != nil {
		t = it.measure.thing
	}
	return t != nil && t.IsAveraged() && t.Unit().IsMoney()
}

// mayBeAnother reports whether "who" was taken for someone by default, though others take part too and no money says which.
func (r *reader) mayBeAnother(who *schema.Thing) bool {
	if who == nil || who.IsAgent() {
		return r.anyCond((*condition).isOutcome) // who approved something is not who it was submitted by
	}
	pointsAt := func(t lex.Term) bool {
		return who.Is(vocabulary.Customer, vocabulary.Supplier) && (t.Class == lex.Trade || t.Class == lex.Amount || t.Thing != nil && t.Thing.Unit().IsMoney()) ||
			t.Thing != nil && t.Thing.Table == who.Table && who.IsRow()
	}
	isOther := func(t *schema.Thing) bool {
		isNamed := t.Has(catalog.Category) && t.Column.Personal && r.Schema.EntityOf(t) == nil && t.Table == r.Schema.Main() && t.Table == who.Table
		return (isNamed || t.Is(vocabulary.Staff) && r.isPerson(t)) && !r.standsFor(t, who) && !r.anyCond(func(c *condition) bool { return r.standsFor(c.column, t) })
	}
	return !who.Is(vocabulary.Staff) && !slices.ContainsFunc(r.terms, pointsAt) && slices.ContainsFunc(r.Schema.Things, isOther)
}
