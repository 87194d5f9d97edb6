package grammar

import (
	"assay/internal/planner/instant/lex"
)

// shareParts returns the conditions that make the part in "what share of orders in Spain were late".
// The others narrow the whole.
func (r *reader) shareParts() []*condition {
	share, said := r.said[lex.Share]
	if !said || len(r.measures) != 1 || r.measures[0].rate != nil || r.has(lex.Growth) || r.periodCount() > 1 {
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
	case len(r.dims) > 0 && len(after) == 1 && !after[0].isYesNo() && after[0].marks&(lex.AfterVerb|lex.AfterFrom) == 0:
		// "Share of chair sales by region" is each region's share.
		return nil
	case len(after) == 1:
		return after
	}
	// The main verb parts them: "of the orders in Spain | were late".
	last := after[len(after)-1].verbs
	parts := without(after, func(c *condition) bool { return c.verbs < last })
	if len(parts) == len(after) && last == share.verbs {
		r.fail("share_of_what")
	}
	return parts
}
