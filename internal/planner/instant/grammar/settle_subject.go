package grammar

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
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
		if !n.Vague || !n.isColumn() || r.isBesideOwner(n) {
			continue
		}
		ofAnother := first >= 0 && n.Thing.Table != r.nouns[first].Thing.Table
		ofNothing := first < 0 && len(r.measures) > 0 && n.Thing.Has(catalog.Key)
		if ofAnother || ofNothing {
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
	if entity >= 0 && plainList && (r.subject == nil && r.groups[entity].each || len(r.shown) > 0) {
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
	if next := r.at(n.at + 1); next.is(lex.Which, lex.Amount) && next.After(lex.AfterBreak) && r.asksFigure() && r.rank == nil {
		return true
	}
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
