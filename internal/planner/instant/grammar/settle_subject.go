package grammar

import (
	"slices"
	"strings"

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
		case r.subject != nil && r.isRankedCount(n):
			rest = append(rest, n)
		case !n.asked && (r.isGrouped(n) && (!n.Verbal || n.Agent) || column && r.isTested(n)), r.repeats(i):
		case (n.Agent || column && n.Thing.IsAgent()) && r.has(lex.Who) && r.subject == nil:
			r.subject = groupingOf(n.item)
			r.Cost -= bonusDated
		case column && (n.Loose && !n.asked || n.Verbal):
			r.unplaced(n.Text)
		case column && (n.asked && (r.rank != nil || !r.asksFigure() || r.breaksDown(n)) || listed || !r.asksFigure() && r.standsApart(n)):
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
	r.checkDetails()
	r.checkEvery()
	r.nouns = rest
	r.settleSubject()
}

// isRankedCount reports whether a noun is what "the most" counts: "with the most applicants", "do most of our students".
func (r *reader) isRankedCount(n noun) bool {
	if !r.ranksAs(lex.Many) || r.rank.by != nil || len(r.measures) > 0 || !n.isNoun() || n.Singular {
		return false
	}
	return n.at == r.rank.at+1 && n.onlyAfter(lex.AfterOf|lex.AfterGap) || n.at == r.rank.at-1 && n.After(lex.AfterWith) && !n.Plural
}

func (r *reader) subjectLeadsTo(t *schema.Thing) bool {
	return r.subjectThing() != nil && r.leadsTo(r.subject.thing, t)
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

// pinsRow reports whether a condition picks rows by their name or key.
func (r *reader) pinsRow(c *condition) bool {
	return c.isValue() && !c.filter.Not && r.identifiesRow(c.column)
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

func (r *reader) canBeSubject(n noun) bool {
	counted := r.ranksAs(lex.Many) && r.rank.at+1 == n.at
	switch before := r.at(n.at - 1); {
	case n.isColumn(), n.Verbal, n.at == 0 && n.After(lex.AfterOf) && r.ranksAs(lex.Latest):
		return false
	case r.subject != nil:
		return r.ownsSubject(n)
	case r.has(lex.Who) && (counted || n.isEntity() && (!n.Thing.IsParty() || n.Singular && n.After(lex.AfterDealing))), r.has(lex.When), r.asksLatestDate() && !n.asked:
		return false
	case n.isEntity() && (r.has(lex.Name) && r.said[lex.Name].at < n.at || before.measure.isOfEach(n.Thing) && n.After(lex.AfterOf)):
		// "The names and salaries of the staff", "the prices of products".
		return before.measure == nil || before.measure.isBare()
	case !r.asksFigure(), n.asked && n.isEntity() && len(r.measures) == 1 && r.measures[0].isBareCount() && !r.has(lex.Share):
		return true
	case r.rank == nil:
		return r.breaksDown(n)
	}
	return n.asked && (n.at > 0 || !n.After(lex.AfterOf|lex.AfterWith)) || r.rank.by == nil && !r.has(lex.Amount)
}

// breaksDown reports whether the words ask for a figure of each of a noun's things. Otherwise the noun only says whose the one
// figure is: "what did customers spend".
func (r *reader) breaksDown(n noun) bool {
	if !n.asked || n.at == 0 && n.After(lex.AfterOf|lex.AfterWith) || r.has(lex.Which) && r.marksBefore(n.at)&lex.AfterVerb != 0 && !r.isFollowedByFigure(n) {
		return false
	}
	if n.Singular && n.isEntity() && (n.After(lex.AfterGap) || !r.has(lex.Which, lex.List, lex.Growth)) {
		return false
	}
	// The asking word stands before the noun, or in Indonesian right after it.
	named := slices.ContainsFunc([]lex.Class{lex.Which, lex.List, lex.Who}, func(class lex.Class) bool {
		word, said := r.said[class]
		return said && (word.at < n.at || word.at == n.at+1 && word.Marks == 0 && !n.Plural)
	})
	return named ||
		r.isFirst(n) && (r.has(lex.Sort, lex.By, lex.Growth) || r.limit > 0 || r.testsRows() || r.isFollowedByFigure(n))
}

// isFollowedByFigure reports whether a figure is asked for beside a noun: "customers and their sales".
func (r *reader) isFollowedByFigure(n noun) bool {
	return r.anyMeasure(func(m *measure) bool {
		return m.at > n.at && (m.isNamed() || m.isCount()) && m.marks&(lex.AfterAnd|lex.AfterWith) != 0 && m.marks&(lex.AfterBreak|lex.AfterAnd) != lex.AfterBreak
	})
}

// ownsSubject reports whether a noun takes the place of its own column as the subject: "the names of customers".
// In "job title and average pay of staff" it belongs to the figure.
func (r *reader) ownsSubject(n noun) bool {
	column, marks := r.subject.thing, r.marksBefore(n.at)
	if m := r.at(n.at - 1).measure; !n.isEntity() || column == nil || column.Entity != nil || m != nil && !m.isBare() {
		return false
	}
	owns := marks&^lex.AfterGap == lex.AfterOf || marks == lex.AfterGap && (column.Table == n.Thing.Table || r.has(lex.Name)) &&
		!r.has(lex.Trade)
	return owns && r.leadsTo(n.Thing, column) && r.isDetailOf(column, n.Thing)
}

// marksBefore returns the small words before a noun and the words that describe it.
func (r *reader) marksBefore(at int) lex.Marks {
	describes := func(it item) bool {
		return it.cond != nil || it.is(lex.Top, lex.Most, lex.Latest) || it.is(lex.Number, lex.Distinct) ||
			it.measure != nil && it.measure == r.rankedBy()
	}
	for r.at(at).Marks == 0 && describes(r.at(at-1)) {
		at--
	}
	return r.at(at).Marks
}

func (r *reader) isFirst(n noun) bool {
	return !r.anyMeasure(func(m *measure) bool { return m.at < n.at }) && (!r.has(lex.Amount) || r.said[lex.Amount].at > n.at)
}

// isDetailOf tells "the cities of the top customers" from "the most common city of customers" and "the types of products,
// and their average price", where the owner's own rows are folded.
func (r *reader) isDetailOf(column, owner *schema.Thing) bool {
	folds := func(m *measure) bool {
		return m != nil && m.agg != "" && m.agg != query.Sum && (m.thing == nil || m.thing.Table == owner.Table)
	}
	folded := r.anyMeasure(folds) || r.anyCond(func(c *condition) bool { return folds(c.figure()) })
	return r.Schema.EntityOf(column).Same(owner) || !folded && !r.anyGroup(func(g *grouping) bool { return column.Same(g.thing) })
}

// asksLatestDate reports whether a date is named right after "latest": "the last order date".
func (r *reader) asksLatestDate() bool {
	return r.ranksAs(lex.Latest) && isTime(r.at(r.rank.at+1)) && r.at(r.rank.at+1).Text != r.rank.Text
}
