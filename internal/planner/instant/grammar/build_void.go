package grammar

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

// includingVoid reads "including cancelled orders" as keeping them with the rest, and not as keeping only them.
func includingVoid(r *reader, i int) bool {
	c := r.at(i + 1).cond
	if !r.at(i).is(lex.Holding) || r.at(i).After(lex.AfterWith|lex.AfterVerb) || !c.isValue() || !c.column.IsStatus() ||
		c.filter.Not || r.at(i-1).is(lex.Not) || i == 0 && r.Previous == nil {
		return false
	}
	last := i + 1
	if next := r.at(i + 2); next.Marks == 0 && (next.isEntity() || next.is(lex.Rows)) {
		last++
	}
	r.items, r.included = slices.Delete(r.items, i, last+1), c.column
	return true
}

// leaveOutVoid keeps rows that were cancelled or voided out of a figure, unless the question speaks of their status.
// Counts keep them, since a cancelled order is still an order, and so do returns, which did take place.
func (r *reader) leaveOutVoid() {
	figures := r.figures(r.isOfGroups)
	if r.Misfit != nil {
		return
	}
	for _, status := range r.Schema.Things {
		isVoided := func(m *measure) bool {
			adds := m.agg == "" || m.agg == query.Sum || m.thing.Unit().IsMoney()
			return !m.isCount() && adds && m.rate == nil && m.thing.IsMeasure() && r.voids(status, m.thing) &&
				(!r.hasAccrued(m) || !r.rowOf(status).Is(vocabulary.Agreement))
		}
		if !status.IsStatus() || !r.awaits(status) && (len(figures) == 0 || len(without(figures, isVoided)) > 0) {
			continue
		}
		if void := r.voidValues(status); len(void) > 0 && !r.speaksOfOutcome(status) {
			r.Query.Filters = append(r.Query.Filters, conditionOn(status, query.IsNot, void...).cond.filter)
			r.LeftOut = void
			return
		}
	}
}

// figures returns the measures, and the figures that the wanted comparisons test.
func (r *reader) figures(wanted func(*condition) bool) []*measure {
	figures := slices.Clone(r.measures)
	for _, c := range r.conds {
		if c.threshold != nil && wanted(c) {
			figures = append(figures, c.figure())
		}
	}
	return figures
}

// awaits reports whether the question is about rows that are yet to be paid or sent, as a cancelled one never is.
func (r *reader) awaits(status *schema.Thing) bool {
	return status.Table.Name == r.home && !r.has(lex.Share) && r.anyCond(func(c *condition) bool {
		return c.filter.Op == query.IsNull && c.column.Table == status.Table && c.column.Has(catalog.Time) && r.rowOf(status).Is(vocabulary.Event)
	})
}

// voids reports whether a status is that of a figure's own rows, or of the document whose lines they are.
func (r *reader) voids(status, figure *schema.Thing) bool {
	if figure.IsAveraged() && figure.Metric == nil {
		return false
	}
	date := r.Schema.Time(figure.Table.Name)
	return date != nil && date.Table == status.Table && r.leadsTo(figure, status) && !r.rowOf(status).IsParty()
}

func (r *reader) voidValues(status *schema.Thing) []any {
	if r.rowOf(status).Is(vocabulary.Payment) || says(status.Column.Name, vocabulary.Payment, vocabulary.Paying) && hasKind(r.verbs, vocabulary.Paying) {
		return valuesOf(status, ofKind(vocabulary.Void, vocabulary.Failed))
	}
	return valuesOf(status, ofKind(vocabulary.Void))
}

// speaksOfOutcome reports whether the question tests or shows a status, or the date of or reason for a cancellation, or picks
// one document whatever became of it.
func (r *reader) speaksOfOutcome(status *schema.Thing) bool {
	picksOne := func(c *condition) bool {
		return r.pinsRow(c) && c.column.Has(catalog.Key) && c.column.Table == status.Table
	}
	return status.Same(r.included) || r.anyCond(func(c *condition) bool { return status.Same(c.column) || picksOne(c) }) ||
		slices.ContainsFunc(r.terms, func(t lex.Term) bool {
			return t.Thing != nil && (t.Thing.Same(status) ||
				t.Class == lex.Thing && says(t.Thing.Name(), vocabulary.Undoing, vocabulary.Void))
		})
}
