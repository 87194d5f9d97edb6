package grammar

import (
	"assay/internal/query"
)

// eachFilter visits the filters of a query and of its measures, however deeply they lie.
func eachFilter(q *query.Query, visit func(*query.Filter)) {
	walk(q.Filters, visit)
	for _, m := range q.Measures {
		walk(m.Filters, visit)
	}
}

func walk(filters []query.Filter, visit func(*query.Filter)) {
	for i := range filters {
		f := &filters[i]
		visit(f)
		walk(f.All, visit)
		if f.Has != nil {
			walk(f.Has.Filters, visit)
		} else if f.Query != nil {
			walk(f.Query.Filters, visit)
		}
	}
}

func periodsOf(q *query.Query) []*query.Period {
	var periods []*query.Period
	if q != nil {
		eachFilter(q, func(f *query.Filter) {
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
