package grammar

import (
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

// settleRank finds what a ranking goes by, and what it ranks. With nothing to rank, "highest price" is a maximum.
func (r *reader) settleRank() {
	if r.rank == nil {
		r.rankByMention()
	}
	k := r.rank
	if k == nil {
		return
	}
	k.limit = max(k.limit, r.limit)
	if k.Class == lex.Latest {
		r.settleLatest()
		return
	}
	r.settleRankedFigure()
	if r.Misfit != nil || r.subject != nil {
		return
	}
	m := k.by
	perGroup := len(r.groups) > 0 && k.Class == lex.Most && m.isBare() &&
		(m.thing.IsAveraged() && m.thing.Metric == nil || r.groups[0].per || r.groups[0].each)
	switch {
	case len(r.groups) > 1 && r.averagesOver(m, r.groups[0]):
		r.subject = r.groups[1]
		r.groups = slices.Delete(r.groups, 1, 2)
	case len(r.groups) > 0 && !perGroup:
		r.subject, r.groups = r.groups[0], r.groups[1:]
	case m.isBare() && (k.limit > 0 || k.Class == lex.Top && m.thing.Column != nil):
		r.subject = &grouping{thing: r.eventOrRow(m), plural: true}
	case k.Class == lex.Many && m.at < len(r.items) && r.items[m.at].Text == k.Text:
		r.rankGoods() // "our best-selling tea"
	case m.isBare() && k.Class != lex.Top:
		m.agg, r.rank = extreme(k.desc()), nil
	default:
		r.fail("rank_what")
	}
}

// rankGoods makes the goods that were sold the subject.
func (r *reader) rankGoods() {
	for _, t := range r.Schema.Things {
		if t.Entity != nil && len(t.Via) == 0 && t.Is(vocabulary.Goods) && r.leadsTo(r.rank.by.thing, t) {
			r.subject = &grouping{thing: t, singular: true}
			return
		}
	}
	r.fail("rank_what")
}

func (r *reader) eventOrRow(m *measure) *schema.Thing {
	row := r.rowOf(m.thing)
	if m.thing.Column == nil {
		return r.eventOf(row)
	}
	return row
}

// rankByMention reads "5 customers by sales" and "products sorted by price" as rankings.
func (r *reader) rankByMention() {
	sort, sorted := r.said[lex.Sort]
	if len(r.measures) == 0 || !sorted && (!r.has(lex.By) || r.subject == nil) {
		return
	}
	r.use(lex.Sort)
	r.rank = &ranking{Term: lex.Term{Class: lex.Sort, Arg: sort.Arg}, at: max(sort.at, r.said[lex.By].at)}
	if r.subject == nil && len(r.groups) == 0 {
		r.subject = &grouping{thing: r.eventOrRow(r.measures[0]), plural: true}
	}
}

func (r *reader) settleRankedFigure() {
	k := r.rank
	by, named := r.said[lex.By]
	if i := slices.IndexFunc(r.measures, func(m *measure) bool { return m.at == by.at+1 }); named && i >= 0 {
		// "Best-selling by revenue": the named figure takes the place of the one that the idiom implies.
		if explicit := r.measures[i]; k.by != nil && k.by != explicit && r.items[k.by.at].Text == k.Text {
			r.measures = slices.DeleteFunc(r.measures, func(m *measure) bool { return m == k.by })
			k.by = explicit
		} else if k.by == nil {
			k.by = explicit
		}
	}
	if !slices.Contains(r.measures, k.by) {
		if len(r.measures) == 0 {
			r.addDefault(r.anchor())
		}
		if r.Misfit != nil {
			return
		}
		after := slices.IndexFunc(r.measures, func(m *measure) bool { return m.at > k.at })
		if k.by = r.measures[len(r.measures)-1]; after >= 0 {
			k.by = r.measures[after]
		}
	}
	// The ranked figure comes first, since the answer is about it.
	r.measures = slices.Insert(slices.DeleteFunc(r.measures, func(m *measure) bool { return m == k.by }), 0, k.by)
	slices.SortStableFunc(r.measures[1:], func(a, b *measure) int { return a.at - b.at })
	// "The oldest order" is not the order of the oldest customer.
	implied := k.by.at < len(r.items) && k.by.at > 0 && r.items[k.by.at].Text == k.Text
	// Nor is "the cheapest order" that whose lines have the lowest price.
	if s := r.subjectThing(); implied && s != nil &&
		(!r.leadsTo(k.by.thing, s) || s.Is(vocabulary.Event) && k.by.thing.IsAveraged() && r.isChild(k.by.thing, s)) {
		r.unplaced(k.Text)
	}
}

// settleLatest reads "the latest order" as a row, and "when did she last order" as a date.
func (r *reader) settleLatest() {
	k := r.rank
	if r.subject != nil && r.subject.grain == query.Day {
		if r.subject.thing != nil {
			r.dates = append(r.dates, item{Term: lex.Term{Thing: r.subject.thing}})
		}
		r.subject, r.shown = nil, nil
	}
	if len(r.dates) > 0 && r.dates[0].Text == k.Text && r.subjectThing() != nil && r.dates[0].Thing.Table != r.subject.thing.Table {
		r.unplaced(k.Text)
	}
	if noun := r.at(k.at + 1); noun.isEntity() && noun.Marks == 0 && noun.Thing.Entity.Repeats && !noun.Thing.Is(vocabulary.Event) &&
		!noun.Thing.IsParty() {
		r.unplaced(k.Text) // the oldest bus is not the one that made the first trip
	}
	if r.at(k.at+1).After(lex.AfterBreak) && r.at(k.at+1).isColumn() {
		r.unplaced(k.Text) // "first, middle and last names"
	}
	// "Last order date" names an order only to say which date.
	r.home = ""
	date := r.chooseDate()
	if date == nil {
		return
	}
	r.date = nil
	s := r.subjectThing()
	rows := s != nil && (s.Table == date.Table && s.Entity != nil || s.Is(vocabulary.Event))
	if len(r.measures) > 0 && (!rows || !r.measures[0].isBare()) || r.subject != nil && s == nil {
		r.unplaced(k.Text)
		return
	}
	k.by = &measure{thing: date, agg: extreme(k.desc())}
	if rows && s.IsRow() && s.Table == date.Table {
		r.orderBy, r.shown = date, slices.DeleteFunc(r.shown, date.Same)
		if len(r.shown) > 0 || len(s.Entity.Label) > 0 || len(r.measures) > 0 {
			r.shown = append(r.shown, date)
		}
		return
	}
	r.measures = slices.Insert(r.measures, 0, k.by)
	r.nouns = slices.DeleteFunc(r.nouns, func(n noun) bool { return n.is(lex.Grain) && n.Arg == string(query.Day) })
	if r.subject == nil {
		r.rank = nil
	}
}
