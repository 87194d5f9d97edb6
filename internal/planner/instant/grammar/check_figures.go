package grammar

import (
	"slices"

	"assay/internal/locale"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/table"
)

// checkFigures fails on a figure that is not in the unit of the words, or not what they would add up.
func (r *reader) checkFigures() {
	for _, t := range r.terms {
		if said := unitIn(t.Text); said != "" && t.Class == lex.Thing && t.Thing.IsMeasure() && !slices.Contains([]string{"", said}, unitIn(t.Thing.ColumnName())) {
			r.unplaced(t.Text)
		}
	}
	for _, m := range without(r.measures, (*measure).isCount) {
		t, next := m.thing, r.at(m.at+1)
		// "Overtime pay" is no number of hours.
		isPay := m.text != "" && !t.Unit().IsMoney() && next.is(lex.Verb) && next.Marks == 0 && isOfKind(next.Text, vocabulary.Wage)
		// A figure right before a comparison is what that tests: "leave of over 9 days".
		isStray := m.text != "" && m.marks&(lex.AfterWith|lex.AfterVerb) != 0 && next.cond != nil && next.cond.figure() != nil &&
			!next.After(lex.AfterAnd|lex.AfterBreak|lex.AfterWith) && !t.Same(next.cond.figure().thing)
		// The fees of the plans that have active members are not what those members pay.
		isListed := (m.isBare() || m.agg == query.Sum) && t.Metric == nil && t.Unit().IsMoney() && !t.IsAveraged() && !t.IsPlanned() &&
			r.isReferredTo(t.Table) &&
			!r.rowOf(t).IsParty() && r.anyCond(func(c *condition) bool { return c.column != nil && r.isChild(c.column, t) })
		if isPay || isStray || isListed {
			r.unplaced(m.text)
		}
	}
}

// checkNumbers fails on a number that an unnamed figure cannot mean, such as a few coins or an age for sales, and on a year.
func (r *reader) checkNumbers() {
	const leastAmount, oldest = 12, 100
	for _, c := range r.conds {
		m := c.figure()
		if m == nil || m.thing == nil || m.isCount() || len(c.threshold.numbers) != 1 || c.threshold.numbers[0].Money {
			continue
		}
		n, owner := c.threshold.numbers[0], c.threshold.owner
		isGuessed := r.isGuessed(m) && m.thing.Unit().IsMoney() && !m.thing.IsAveraged()
		switch {
		case n.Yearlike && r.periodCount() > 0:
			r.unplaced(n.Text)
		case isGuessed && n.Number > 0 && (n.Number <= leastAmount || n.Number <= oldest && owner != nil && owner.IsParty()):
			r.fail("figure_unnamed")
		}
	}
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
