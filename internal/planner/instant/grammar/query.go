package grammar

import (
	"assay/internal/query"
)

// own returns the parts of a query that say which rows it is about, without what they are compared with.
func own(q *query.Query) *query.Query { return &query.Query{Filters: q.Filters, Measures: q.Measures} }

func periodsOf(q *query.Query) []*query.Period {
	var periods []*query.Period
	if q != nil {
		own(q).EachFilter(func(f *query.Filter) {
			if f.Period != nil {
				periods = append(periods, f.Period)
			}
		})
	}
	return periods
}

func hasPeriod(f query.Filter) bool { return f.Period != nil }

// mainName names the measure that a question is about: the first, or the ratio that it is a part of.
func mainName(measures []query.Measure) string {
	for _, m := range measures {
		if m.Calc == query.Ratio && m.Of == nameOf(measures[0]) {
			return m.Name
		}
	}
	return nameOf(measures[0])
}

func nameOf(m query.Measure) string {
	if m.Name != "" {
		return m.Name
	}
	return m.DefaultName()
}
