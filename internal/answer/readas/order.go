package readas

import (
	"slices"

	"assay/internal/query"
	"assay/internal/table"
)

// order says the limit, and the order where it is not the one that goes without saying.
func (p *Phraser) order() string {
	q := p.query
	key, by := p.ranking()
	if q.Limit == 0 {
		o := p.LeadingOrder()
		switch m, _ := p.named(o.By); {
		case m.Calc == query.Rank && !o.Desc:
		case len(q.Dimensions) == 0 || o.Desc && len(q.Measures) > 0 && o.By == q.Measures[0].Name:
		case o.Desc && by != "":
			return p.say("sorted.descending", "by", by)
		case key == "bottom" && len(q.Measures) > 0:
			return p.say("sorted.ascending", "by", p.Result(o.By))
		}
		return ""
	}
	phrase := p.say("limit."+key, "count", p.Language.Exact(float64(q.Limit)))
	if by != "" {
		phrase = p.say("limit.by", "limit", phrase, "by", by)
	}
	if len(q.LimitPer) > 0 {
		phrase = p.say("each", "measure", phrase, "group", p.results(q.LimitPer))
	}
	if q.Ties && q.Limit > 1 {
		return p.note(phrase, p.say("ties"))
	}
	return phrase
}

// LeadingOrder returns the order that decides which rows a limit keeps, or the zero Order.
func (p *Phraser) LeadingOrder() query.Order {
	for _, o := range p.query.Order {
		if !slices.Contains(p.query.LimitPer, o.By) {
			return o
		}
	}
	return query.Order{}
}

// ranking returns the end that a limit keeps, and what decides it unless that is the first measure.
func (p *Phraser) ranking() (end, by string) {
	q, o := p.query, p.LeadingOrder()
	pick := func(descending, ascending string) string {
		if o.Desc {
			return descending
		}
		return ascending
	}
	if o.By == "" {
		if len(q.Measures) > 0 && !p.isTrend() {
			return "top", ""
		}
		return "first", ""
	}
	if i := slices.IndexFunc(q.Dimensions, func(d query.Dimension) bool { return d.Name == o.By }); i >= 0 {
		switch d, c := q.Dimensions[i], p.column(q.Dimensions[i].Field); {
		case d.Grain != "" || d.Part == "" && c != nil && c.Type.IsTime():
			return pick("latest", "earliest"), p.Result(o.By)
		case d.Entity != "" || c != nil && c.Type == table.Text || len(q.Measures) > 0 && q.Limit == 0:
			return pick("last", "first"), p.Result(o.By)
		}
	}
	if len(q.Measures) > 0 && p.isFirstMeasure(o.By) {
		return pick("top", "bottom"), ""
	}
	return pick("top", "bottom"), p.Result(o.By)
}

func (p *Phraser) isFirstMeasure(name string) bool {
	for _, m := range p.query.Measures {
		if !m.Hidden && !p.isOperand(m) {
			return m.Name == name || m.Of == name && m.Over == ""
		}
	}
	return false
}

// Against says what the query is compared with: "Q1 1997", "the previous year" or "East".
func (p *Phraser) Against() string {
	c := p.query.Compare
	if c.Back == nil {
		if short, ok := p.Short(c.Against); ok {
			return short
		}
		return p.all(c.Against)
	}
	var periods []query.Period
	for _, f := range p.query.Filters {
		if f.Period != nil && !f.Not {
			periods = append(periods, f.Period.Bounds(p.scope.Today))
		}
	}
	if len(periods) == 1 && !p.isTrend() && !periods[0].From.IsZero() && !periods[0].To.IsZero() {
		back := func(d query.Date) query.Date { return d.Plus(-c.Back.Count, c.Back.Grain) }
		return p.Language.Period(back(periods[0].From).Time, back(periods[0].To).Time)
	}
	grain := p.say("grain." + string(c.Back.Grain))
	if c.Back.Count == 1 {
		return p.say("back.one", "grain", grain)
	}
	return p.say("back", "count", c.Back.Count, "grains", p.Plural(grain))
}
