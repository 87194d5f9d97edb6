package grammar

import (
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

// grouping is something that rows are grouped by, listed by or counted as.
type grouping struct {
	// thing is nil for time whose date is not chosen yet.
	thing *schema.Thing
	grain query.Grain
	part  query.Part
	// trend is set for "over time", whose grain is chosen from the dates.
	trend bool
	// per tells that it was said with "per" or as "monthly", which an average may be taken over.
	per bool
	// each is set by "for each".
	each bool
	// singular and plural tell how the noun was said.
	singular, plural bool
	// happened is set when it was named by a date: "arrivals".
	happened bool
	text     string
}

func (g *grouping) isTime() bool { return g.grain != "" || g.part != "" || g.trend }

func (g *grouping) isEntity() bool { return g.thing != nil && g.thing.Entity != nil }

func (g *grouping) isEvent() bool { return g.thing != nil && g.thing.Is(vocabulary.Event) }

func groupingOf(it item) *grouping {
	g := &grouping{singular: it.Singular, plural: it.Plural, happened: it.Loose && it.isEntity(), text: it.Text}
	switch {
	case it.is(lex.Grain, lex.Trend):
		g.grain, g.trend = query.Grain(it.Arg), it.Arg == ""
		g.plural = it.is(lex.Grain) && it.Text[len(it.Text)-1] == 's'
		g.singular = !g.plural
	case it.is(lex.Part):
		g.part = query.Part(it.Arg)
	case it.isNoun():
		if g.thing = it.Thing; it.Thing.Has(catalog.Time) && it.Thing.Column.DatePart == "" {
			g.grain = query.Day
		}
	default:
		return nil
	}
	return g
}

func groupItem(g *grouping) item {
	return item{Term: lex.Term{Class: classGroup, Text: g.text}, group: g}
}

// group reads "by region", "per month" and the further members of "by region and segment".
func group(r *reader, i int) bool {
	it, next := r.at(i), r.at(i+1)
	if it.is(classGroup) && next.continuesList() && !next.is(lex.Trend) && r.canJoinGroups(i+1) {
		return r.groupAt(i+1, i+1, false)
	}
	if !it.is(lex.By, lex.Per) || next.is(lex.Trend) || next.After(lex.AfterBreak) {
		return false
	}
	// "For each Beverages product": the condition moves out of the way.
	if (it.Arg == argEach || it.is(lex.Per)) && next.cond != nil && r.at(i+2).isNoun() && r.at(i+2).Marks == 0 {
		r.items[i], r.items[i+1] = next, it
		return true
	}
	// "Paid by check" and "bought by customers in Spain" name no grouping.
	passive := it.After(lex.AfterVerb) || r.at(i-1).is(lex.Trade, lex.Verb)
	agent := next.cond != nil || passive && next.is(lex.Compare, lex.Both, lex.Many) ||
		(passive || r.at(i-1).isEntity()) && next.isEntity() && next.Plural && r.at(i+2).cond.isValue() ||
		passive && next.isEntity() && next.Singular && it.Arg == "" && (next.After(lex.AfterGap) || r.at(i+2).After(lex.AfterWith))
	// "In May, by due date" and "per quarter, by due date" say which date is meant.
	dating := isTime(next) && next.Thing.Column.DatePart == "" && i+2 == len(r.items) &&
		r.anyItem(func(o item) bool {
			return o.group != nil && o.group.isTime() || it.After(lex.AfterBreak) && o.cond != nil && o.cond.isTime()
		})
	if (agent || dating) && it.is(lex.By) && (it.Arg != argEach || next.cond == nil) {
		r.items[i].Marks &^= lex.AfterBreak
		return r.drop(i, lex.AfterGap)
	}
	if !r.groupAt(i, i+1, it.is(lex.Per)) {
		return false
	}
	if g := r.at(i).group; g != nil {
		g.each = it.Arg == argEach
	}
	return true
}

// canJoinGroups tells a further grouping from the start of a condition or a measure.
func (r *reader) canJoinGroups(i int) bool {
	it, next := r.at(i), r.at(i+1)
	if it.is(lex.Thing) && it.Thing.Has(catalog.Flag) && !it.After(lex.AfterAnd) {
		return false
	}
	return !next.is(lex.Compare, lex.Not, lex.Number) && (!next.is(lex.Which, lex.Who) || next.Marks != 0) &&
		(next.Marks != 0 || !next.is(lex.Count, lex.Rate, lex.Thing))
}

func (r *reader) groupAt(first, noun int, per bool) bool {
	it, next := r.at(noun), r.at(noun+1)
	g := groupingOf(it)
	figure := r.isGoodsSold(noun) || next.Marks == 0 &&
		(next.is(lex.Count, lex.Rate) || next.isFigure() && it.isColumn() && it.Thing.Has(catalog.Flag))
	if g == nil || figure || isTime(it) && it.Loose && !next.is(lex.Grain) {
		return false
	}
	g.per = per
	switch {
	case isTime(it) && next.is(lex.Grain) && next.Marks == 0:
		g.grain = query.Grain(next.Arg)
		noun++
	case it.isEntity() && next.is(lex.Grain) && next.Marks == 0 && r.Schema.Time(it.Thing.Table.Name) != nil:
		g.thing, g.grain = r.Schema.Time(it.Thing.Table.Name), query.Grain(next.Arg)
		noun++
	case it.is(lex.Grain) && isTime(next) && next.onlyAfter(lex.AfterOf|lex.AfterGap):
		g.thing = next.Thing
		noun++
	case it.isEntity() && next.is(lex.Thing) && next.Marks == 0 && !it.Plural && !next.Verbal && (!next.isEntity() || !next.Plural):
		// "By customer country" groups by the country, and "by order value" is a ranking.
		return compoundNoun(r, noun)
	}
	return r.replace(first, noun, groupItem(g))
}

// trendGroup reads "monthly", "over time" and "month by month".
func trendGroup(r *reader, i int) bool {
	it := r.at(i)
	if it.is(lex.Trend) {
		g := groupingOf(it)
		g.per = !g.trend
		return r.replace(i, i, groupItem(g))
	}
	return false
}

// compoundNoun drops an entity that only says whose the next thing is: "customer orders", "the manager's city".
func compoundNoun(r *reader, i int) bool {
	owner, next := r.at(i), r.at(i+1)
	if !owner.isEntity() || !next.is(lex.Thing) || next.Marks != 0 || next.Verbal || owner.Plural && next.Thing.Entity != nil {
		return false
	}
	own := next.Thing.Table == owner.Thing.Table
	switch {
	case own && next.Thing.Entity == nil && len(owner.Thing.Via) > 0:
		next.Thing = next.Thing.Through(owner.Thing.Via)
	case owner.Plural || r.at(i-1).is(lex.Which, lex.Top, lex.Count, lex.Number) && next.Thing.IsMeasure():
		return false
	case !r.leadsTo(next.Thing, owner.Thing) || r.isSparse(next.Thing, owner.Thing):
		return false
	case !own && next.Thing.Entity == nil && !next.Thing.IsMeasure():
		r.Cost += costLooseNoun
	}
	return r.replace(i, i+1, next)
}

// whoseThings reads "which supplier's products" as asking for the supplier.
func whoseThings(r *reader, i int) bool {
	owner, owned := r.at(i+1), r.at(i+2)
	if r.at(i).is(lex.Which) && owner.isNoun() && owned.isEntity() && owned.Plural && owned.Marks == 0 &&
		strings.HasSuffix(strings.ReplaceAll(owner.Text, "’", "'"), "'s") {
		r.items[i+2].Marks = lex.AfterWith
		return true
	}
	return false
}
