package grammar

import (
	"assay/internal/query"
)

// eachFilter visits the filters of a query, its measures and the related rows that they test.
func eachFilter(q *query.Query, visit func(*query.Filter)) {
	var walk func(filters []query.Filter)
	walk = func(filters []query.Filter) {
		for i := range filters {
			if visit(&filters[i]); filters[i].Has != nil {
				walk(filters[i].Has.Filters)
			}
			if filters[i].Query != nil {
				walk(filters[i].Query.Filters)
			}
		}
	}
	walk(q.Filters)
	for _, m := range q.Measures {
		walk(m.Filters)
	}
}

func eachField(f *query.Filter, visit func(*query.Field)) {
	if f.Field != nil {
		visit(f.Field)
	}
	for i := range f.All {
		eachField(&f.All[i], visit)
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
