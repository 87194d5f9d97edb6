package grammar

import (
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
)

// settleSubject finds the subject that no noun gave, and gives up one that only says which rows are summed.
func (r *reader) settleSubject() {
	entity := slices.IndexFunc(r.groups, (*grouping).isEntity)
	plainList := !r.asksFigure() && r.rank == nil && !r.has(lex.Trade, lex.Growth)
	if entity >= 0 && plainList && (r.subject == nil && r.groups[entity].each || len(r.shown) > 0) {
		// "List every album", "the city of each supplier".
		r.subject = r.groups[entity]
		r.groups = slices.Delete(r.groups, entity, entity+1)
	}
	// A column that is asked for beside "who" is a detail of someone.
	s := r.subjectThing()
	if r.subjectIsSummed() || r.has(lex.Who) && s != nil && s.Entity == nil && !s.IsParty() && !s.IsAgent() &&
		r.rank == nil && !s.Same(r.at(r.said[lex.Who].at+1).Thing) {
		r.subject = nil
	}
	if r.subject == nil && r.has(lex.Who) && !r.has(lex.Them) && !r.anyMeasure(func(m *measure) bool { return m.marks&lex.AfterBreak != 0 && m.agg != "" && r.rank == nil }) {
		r.subject = &grouping{thing: r.person()}
		if r.subject.thing == nil || r.rank == nil && len(r.conds)+len(r.groups)+len(r.dates) == 0 && !r.has(lex.Trade) {
			r.fail("no_person")
		}
		r.Doubtful = r.mayBeAnother(r.subject.thing)
	}
	r.pickRanked()
	r.chargeShown()
	if len(r.conds) == 1 && r.conds[0].isValue() && r.subject == nil && len(r.groups) == 0 && plainList &&
		!r.has(lex.Who, lex.When) &&
		(r.showsAll || r.has(lex.List) && r.pinsRow(r.conds[0])) {
		// "Show order 1005", "everything from Acme".
		r.subject, r.showsAll = &grouping{thing: r.rowOf(r.conds[0].column)}, true
	}
	r.pickContents()
	r.pickTested()
}

// pickTested makes the things whose own figure is tested the subject of "what is out of stock?"
func (r *reader) pickTested() {
	if r.subject != nil || !r.has(lex.Which) || r.asksFigure() || r.rank != nil || len(r.conds) != 1 || r.conds[0].figure() == nil {
		return
	}
	if figure := r.conds[0].figure().thing; figure != nil && r.rowOf(figure) != nil && len(r.rowOf(figure).Entity.Label) > 0 {
		r.subject = &grouping{thing: r.rowOf(figure), plural: true}
	}
}

// pickContents makes the goods the subject of "what was on order 1005".
func (r *reader) pickContents() {
	if len(r.conds) != 1 || r.subject != nil || !r.has(lex.Which) || r.asksFigure() || len(r.groups)+len(r.dates) > 0 || r.rank != nil {
		return
	}
	c := r.conds[0]
	if !c.isValue() || c.filter.Not || r.Schema.EntityOf(c.column) == nil || !r.Schema.EntityOf(c.column).Is(vocabulary.Event) {
		return
	}
	units := r.Schema.MetricThing(schema.UnitsMetric)
	goods := r.onlyThing(func(t *schema.Thing) bool {
		return t.Entity != nil && len(t.Via) == 0 && t.Is(vocabulary.Goods) && !t.Is(vocabulary.Event) && len(t.Entity.Label) > 0
	})
	if units != nil && goods != nil && r.leadsTo(units, c.column) && r.leadsTo(units, goods) {
		r.subject, r.measures = &grouping{thing: goods, plural: true}, []*measure{{thing: units}}
	}
}

// pickRanked makes the order the subject of "the customer with the largest order", and shows the customer beside it.
func (r *reader) pickRanked() {
	k, s := r.rank, r.subjectThing()
	if s == nil || k == nil || k.Class != lex.Most {
		return
	}
	i := slices.IndexFunc(r.nouns, func(n noun) bool {
		follows := n.at == k.at+1 || (k.by != nil || r.at(k.at+1).is(lex.Amount)) && n.at == k.at+2 &&
			(n.Marks == 0 || n.Singular && n.onlyAfter(lex.AfterGap))
		return follows && n.isEntity() && !n.Thing.Same(s) && r.leadsTo(n.Thing, s) && (n.Singular || k.limit > 0)
	})
	if i >= 0 {
		if !slices.ContainsFunc(r.shown, s.Same) {
			r.shown = append(r.shown, s)
		}
		r.subject, r.nouns = groupingOf(r.nouns[i].item), slices.Delete(r.nouns, i, i+1)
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
