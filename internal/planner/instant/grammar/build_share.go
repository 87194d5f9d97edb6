package grammar

import (
	"assay/internal/planner/instant/lex"
	"assay/internal/query"
	"assay/internal/table"
)

// shareParts returns the conditions that make the part in "what share of orders in Spain were late".
// The others narrow the whole.
func (r *reader) shareParts() []*condition {
	share, said := r.said[lex.Share]
	if !said || len(r.measures) != 1 || r.measures[0].rate != nil || r.measures[0].over != nil || r.has(lex.Growth) || r.periodCount() > 1 {
		return nil
	}
	conds := without(r.conds, func(c *condition) bool { return c.period != nil || c.versus })
	if among, ok := r.use(lex.Among); ok {
		conds = without(conds, func(c *condition) bool { return c.at > among.at && (c.at < share.at || among.at > share.at) })
	}
	before := without(conds, func(c *condition) bool { return c.at > share.at })
	after := conds[len(before):]
	switch {
	case len(conds) == 0:
		return nil
	case len(before) > 0 && (len(after) == 0 || before[len(before)-1].at == share.at-1 && share.Marks&lex.AfterBreak == 0):
		// "Spain's share of sales", "late orders as a percentage".
		return before
	case len(r.dims) > 0 && len(after) == 1 && !after[0].isYesNo() && (!after[0].isOutcome() || after[0].marks != 0) &&
		after[0].marks&(lex.AfterVerb|lex.AfterFrom|lex.AfterWith) == 0:
		// "Share of chair sales by region" is each region's share.
		return nil
	case len(after) == 1:
		return after
	}
	if last := after[len(after)-1]; last.marks&lex.AfterWith != 0 && len(without(after, func(c *condition) bool { return c.marks != 0 })) == len(after)-1 {
		return after[len(after)-1:] // "berapa persen karyawan aktif | yang kontrak"
	}
	// The main verb parts them: "of the orders in Spain | were late".
	last := after[len(after)-1].verbs
	parts := without(after, func(c *condition) bool { return c.verbs < last })
	if len(parts) == len(after) && last == share.verbs {
		r.fail("share_of_what")
	}
	return parts
}

// addShareOfTop adds up the shares in "what share of sales comes from the top 10 customers".
func (r *reader) addShareOfTop() {
	top := r.Query
	if top.Limit < 2 || len(top.LimitPer) > 0 || len(top.Measures) != 2 || top.Measures[1].Calc != query.Share ||
		r.rank == nil || r.said[lex.Share].at > r.rank.at || !r.at(r.rank.at).After(lex.AfterVerb|lex.AfterFrom) || len(r.groups) > 0 {
		return
	}
	r.Query = query.Query{From: &top, Measures: []query.Measure{
		{Name: "share", Agg: query.Sum, Value: query.Column(query.Input, "share"), Unit: table.Fraction},
		{Agg: query.Sum, Value: query.Column(query.Input, nameOf(top.Measures[0]))},
	}}
}
