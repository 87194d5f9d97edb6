package answer

import (
	"slices"

	"assay/internal/answer/readas"
	"assay/internal/plan"
	"assay/internal/query"
)

func (n Narrator) dataStarters() []string {
	n = n.shown()
	s, ok := n.mainTopic()
	if !ok {
		return []string{}
	}
	measure, when := s.phraser.Measure(s.Measures[0]), ""
	year, hasPrevious, dated := n.lastYear(s)
	var questions []string
	if dated {
		when = " " + s.phraser.Period(year)
		questions = append(questions, n.askBy(measure, s.phraser.Dimension(monthly(s)), ""))
	}
	if len(s.Entities) > 0 {
		questions = append(questions, n.askTop(measure, s.Entities[0], when))
	}
	if len(s.Categories) > 0 {
		questions = append(questions, n.askBy(measure, s.phraser.Dimension(s.Categories[0]), ""))
	}
	if hasPrevious {
		questions = append(questions, n.askGrowth(measure, when, year))
	}
	for i, m := range s.Measures[1:min(len(s.Measures), 3)] {
		if len(s.Categories) > 0 {
			questions = append(questions, n.askBy(s.phraser.Measure(m), s.phraser.Dimension(s.Categories[(i+1)%len(s.Categories)]), ""))
		}
	}
	return appendNew([]string{}, append(questions, n.say("ask.figure", "measure", measure))...)
}

// NextQuestions returns other cuts of the same measure, for the same period and values. Like Starters,
// they are candidates.
func (n Narrator) NextQuestions(q query.Query) []string {
	n = n.shown()
	for q.From != nil {
		q = *q.From
	}
	p := readas.New(q, n.Scope, n.Language)
	s, ok := n.topicOf(p.Home())
	if !ok {
		return n.Starters()
	}
	measure := p.Measure(s.Measures[0])
	if i := slices.IndexFunc(q.Measures, func(m query.Measure) bool { return plan.Home(m, n.Scope.Catalog) != "" }); i >= 0 {
		m := q.Measures[i]
		m.Filters = nil
		measure = p.Measure(m)
	}
	values, period, _ := n.qualifiers(p, q.Filters)
	scope := values + period
	isNew := func(d query.Dimension) bool { return !mentions(p, q, d) }
	var questions []string
	if s.Time != nil && isNew(monthly(s)) {
		questions = append(questions, n.askBy(measure, p.Dimension(monthly(s)), scope))
	}
	if i := slices.IndexFunc(s.Entities, isNew); i >= 0 {
		questions = append(questions, n.askTop(measure, s.Entities[i], scope))
	}
	if year, hasPrevious, _ := n.lastYear(s); hasPrevious && q.Compare == nil {
		questions = append(questions, n.askGrowth(measure, values+" "+p.Period(year), year))
	}
	const most = 5
	for _, d := range s.Categories {
		if isNew(d) && len(questions) < most {
			questions = append(questions, n.askBy(measure, p.Dimension(d), scope))
		}
	}
	return appendNew([]string{}, questions...)
}

// mentions reports whether a query already groups or filters by a dimension.
func mentions(p *readas.Phraser, q query.Query, d query.Dimension) bool {
	return slices.ContainsFunc(q.Dimensions, func(own query.Dimension) bool {
		return p.Dimension(own) == p.Dimension(d) || d.Grain == "" && plan.Shows(d, own.Field, p.Catalog)
	}) || slices.ContainsFunc(q.Filters, func(f query.Filter) bool { return f.Op == query.Is && plan.Shows(d, f.Field, p.Catalog) })
}

func monthly(s wordedTopic) query.Dimension {
	return query.Dimension{Value: query.Value{Field: s.Time}, Grain: query.Month}
}

func (n Narrator) askBy(measure, dimension, scope string) string {
	return n.say("ask.by", "measure", measure, "dimension", dimension, "scope", scope)
}

func (n Narrator) askTop(measure string, d query.Dimension, scope string) string {
	return n.say("ask.top", "things", n.names().Plural(d.Entity), "measure", measure, "scope", scope)
}

func (n Narrator) askGrowth(measure, scope string, year query.Period) string {
	return n.say("ask.growth", "measure", measure, "scope", scope, "other", year.From.Year()-1)
}

// movedInto returns the query with the period that missed the data moved to the data's last one.
func movedInto(q query.Query, missed plan.Finding) (query.Query, bool) {
	i := slices.IndexFunc(q.Filters, func(f query.Filter) bool { return f.Period != nil && *f.Period == missed.Asked })
	if i < 0 {
		return q, false
	}
	grain, ok := missed.Asked.Grain()
	if !ok {
		grain = query.Year
	}
	latest := missed.Covered.To.Plus(-1, query.Day).Bucket(grain)
	q.Filters = slices.Clone(q.Filters)
	q.Filters[i].Period = &latest
	return q, true
}
