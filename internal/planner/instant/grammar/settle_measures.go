package grammar

import (
	"cmp"
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
)

// settleMeasures gives every measure its thing, and folds floating words such as "on average" into their neighbour.
func (r *reader) settleMeasures() {
	var floating []*measure
	r.measures = slices.DeleteFunc(r.measures, func(m *measure) bool {
		if m.thing == nil && !m.isCount() {
			floating = append(floating, m)
			return true
		}
		return false
	})
	// "The busiest site by number of parcels" names what to count.
	if k := r.rank; k != nil && k.by != nil && k.by.rows != nil && k.by.text == k.Text && len(r.measures) > 1 {
		r.measures, k.by = without(r.measures, func(m *measure) bool { return m == k.by }), nil
	}

	// "How many ... in total", and a "berapa" beside a named figure, add nothing.
	if r.anyMeasure((*measure).isNamed) && (r.subject == nil || r.rank != nil) || r.has(lex.Share, lex.Growth) {
		r.measures = slices.DeleteFunc(r.measures, func(m *measure) bool {
			return m.isBareCount() && m.marks&lex.AfterAnd == 0
		})
	}
	// "How many are in each city? Show the city and the count."
	if n := len(r.measures); n > 1 && r.measures[0].isCount() && r.measures[n-1].isBareCount() {
		r.measures = r.measures[:n-1]
	}
	for _, m := range r.measures {
		if m.isCount() {
			r.countOf(m)
		}
	}
	if r.Misfit != nil {
		return
	}
	r.dropRepeats()
	r.addRankedFigure()
	// In "over 200 hours in total" the figure is the one that is compared.
	if len(r.measures) == 0 && r.subject != nil && r.anyCond(func(c *condition) bool { return c.threshold != nil }) {
		isTotal := func(f *measure) bool { return f.agg == query.Sum }
		for _, c := range r.conds {
			if m := c.figure(); m != nil && m.isBare() && !m.thing.IsAveraged() && slices.ContainsFunc(floating, isTotal) {
				m.agg = query.Sum
			}
		}
		floating = without(floating, isTotal)
	}
	r.implyMeasure(len(floating) > 0)
	r.settleTotalled()
	for _, f := range floating {
		r.float(f)
	}
	r.divideAmounts()
}

// divideAmounts reads "what share of pay is overtime" as one amount over the other, and not as the rows that have any.
func (r *reader) divideAmounts() {
	if len(r.measures) != 1 || !isMoney(r.measures[0]) || !r.has(lex.Share) {
		return
	}
	whole := r.measures[0]
	for i, c := range r.conds {
		if !c.isAboveZero() || c.filter.Not || c.marks&lex.AfterWith != 0 && !holds(c.column.Name(), "paid") {
			continue
		}
		part := c.column
		if !part.Unit().IsMoney() {
			part = r.calledBy(c.text + " pay")
		}
		if r.isRivalOf(part, whole.thing) && !part.IsAveraged() {
			r.measures[0] = &measure{thing: part, over: whole, fraction: true, at: whole.at, text: c.text}
			r.conds = slices.Delete(r.conds, i, i+1)
			r.use(lex.Share)
			return
		}
	}
}

// addRankedFigure gives a ranking that stands before a noun its own figure, when the others are only to be shown:
// "the freight of the largest order", "the sales of the customer with the most orders".
func (r *reader) addRankedFigure() {
	k, shown := r.rank, r.measures
	if k == nil || k.by != nil || k.Class != lex.Most && k.Class != lex.Many || r.has(lex.By) || len(shown) == 0 ||
		r.subject == nil {
		return
	}
	if next := r.at(k.at + 1); !next.isEntity() || next.Marks == lex.AfterGap ||
		r.anyMeasure(func(m *measure) bool { return m.at > k.at }) {
		return
	}
	if r.implyRanked(); r.Misfit == nil {
		k.by = r.measures[0]
		isSame := func(m *measure) bool { return m.thing.Same(k.by.thing) && m.agg == k.by.agg }
		r.measures = append(r.measures, without(shown, isSame)...)
	}
}

// dropRepeats keeps one of a figure that was said twice: "sales by region, top 5 by sales".
func (r *reader) dropRepeats() {
	for i := len(r.measures) - 1; i > 0; i-- {
		m := r.measures[i]
		same := slices.IndexFunc(r.measures[:i], func(o *measure) bool {
			return o.thing.Same(m.thing) && (o.agg == m.agg || m.isBare()) && m.rate == nil
		})
		if same < 0 || m.marks == lex.AfterGap && m.at == r.measures[same].at+1 ||
			m.marks&lex.AfterAnd != 0 && (m.agg != r.measures[same].agg || r.rank == nil) {
			continue
		}
		if by, ok := r.said[lex.By]; r.rank != nil && (r.rank.by == m || ok && by.at+1 == m.at) {
			r.rank.by = r.measures[same]
		}
		r.measures = slices.Delete(r.measures, i, i+1)
	}
}

// float gives an aggregate that names nothing to the first figure that has none.
func (r *reader) float(f *measure) {
	for _, m := range r.measures {
		switch {
		case f.marks&lex.AfterAnd != 0:
		case m.agg == f.agg, f.agg == query.Sum && (m.isCount() || m.rate != nil), f.agg == query.Avg && m.rate != nil:
			return
		case f.at < m.at && m.marks&lex.AfterAnd != 0:
		case m.isBare():
			m.agg = f.agg
			return
		case f.agg == query.Avg && (m.isCount() || m.agg == query.Sum):
			m.averaged = true
			return
		}
	}
	r.unplaced(f.text)
}

// foldWholes takes a figure once for each whole thing, and not for each of its rows: "median order value", "the average value of a
// claim", "the average age of patients" in a list of visits.
func (r *reader) foldWholes() {
	if len(r.measures) != 1 || r.anyGroup(func(g *grouping) bool { return g.per }) {
		return
	}
	m := r.measures[0]
	row, said := r.rowOf(m.thing), words.Concepts(m.text)
	whole := r.eventOf(row)
	namesWhole := hasKind(said, vocabulary.Event) && (len(said) == 1 || hasKind(said, vocabulary.Generic)) && !slices.Contains(said, lastWord(row))
	owner := slices.IndexFunc(r.nouns, func(n noun) bool {
		return n.isEntity() && n.Thing.Entity.Repeats && n.Thing.Table == m.thing.Table &&
			(m.thing.Span != nil && n.Thing.Is(vocabulary.Event) || m.thing.Is(vocabulary.Trait) && n.Thing.IsParty())
	})
	switch {
	case m.agg == "" || m.agg == query.Sum || m.isCount():
	case owner >= 0 && m.agg == query.Avg:
		r.groups, m.averaged = append(r.groups, &grouping{thing: r.nouns[owner].Thing, per: true}), true
	case whole == row || m.thing.IsAveraged():
	case r.meansOrderValue(m) && m.agg != query.Avg, !r.meansOrderValue(m) && namesWhole:
		r.groups = append(r.groups, &grouping{thing: whole, per: true})
	}
}

// settleTotalled reads "total loans" as their amount and, with no other figure beside them, their number too.
func (r *reader) settleTotalled() {
	for i, m := range r.measures {
		if !m.totalled || !m.isCount() || len(r.measures) > 1 && !says(m.thing.Name(), vocabulary.Sum, vocabulary.Billing) {
			continue
		} else if amount := cmp.Or(r.Schema.AmountOf(m.thing.Table), r.defaultFigure(m.thing)); tableOf(amount) == m.thing.Table {
			if r.measures[i] = (&measure{thing: amount, at: m.at, marks: m.marks}); len(r.measures) == 1 {
				r.measures = append(r.measures, m)
			}
		}
	}
}
