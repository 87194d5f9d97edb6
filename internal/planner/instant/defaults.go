package instant

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/plan"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
)

func narrowed(q query.Query, f query.Filter) query.Query {
	q.Filters = append(slices.Clip(q.Filters), f)
	return q
}

// onOtherDate returns the query with its period on the table's next date, when the question named none.
func (t turn) onOtherDate(c candidate) []query.Query {
	saidDate := slices.ContainsFunc(c.terms, func(term lex.Term) bool { return term.Class == lex.Thing && term.Thing.Has(catalog.Time) })
	at := slices.IndexFunc(c.Query.Filters, func(f query.Filter) bool { return f.Period != nil })
	if at < 0 || saidDate || c.Query.Compare != nil {
		return nil
	}
	field := c.Query.Filters[at].Field
	for _, column := range t.schema.Table(field.Table).Columns {
		if column.Role == catalog.Time && column.Name != field.Column && column.DatePart == "" && !column.Personal {
			other := c.Query
			other.Filters = slices.Clone(other.Filters)
			other.Filters[at].Value = query.Column(field.Table, column.Name, field.Via...)
			return []query.Query{other}
		}
	}
	return nil
}

// withoutReversals returns the query with returns left out, when a metric takes them in.
func (t turn) withoutReversals(q query.Query) []query.Query {
	for _, m := range q.Measures {
		if metric := t.schema.Metric(m.Metric); metric != nil && metric.Reversals != "" && q.From == nil {
			sold := query.Filter{Value: query.Column(metric.Table, metric.Reversals), Op: query.Greater, Values: []any{0}}
			return []query.Query{narrowed(q, sold)}
		}
	}
	return nil
}

// voided returns the statuses, such as Returned, that a total takes in though the question did not speak
// of them, and the filter that would leave them out.
func (t turn) voided(c candidate) (f query.Filter, statuses []string) {
	q := c.Query
	if len(c.LeftOut) > 0 {
		q.Filters = slices.DeleteFunc(slices.Clone(q.Filters), func(f query.Filter) bool { return slices.Equal(f.Values, c.LeftOut) })
	}
	if len(q.Measures) == 0 || q.From != nil || q.Measures[0].Metric == "" && q.Measures[0].Agg != query.Sum {
		return f, nil
	}
	home := plan.Home(q.Measures[0], t.schema.Catalog)
	for _, status := range t.schema.Things {
		if !status.IsStatus() || !t.schema.IsParent(home, status.Table.Name) {
			continue
		}
		f = query.Filter{Value: query.Column(status.Table.Name, status.Column.Name), Op: query.IsNot}
		for _, value := range status.Column.Stats.Common {
			if vocabulary.OfBusiness().Is(words.Fold(value), vocabulary.Void, vocabulary.Failed, vocabulary.Doubtful) &&
				!mentions(q, f.Field) &&
				!slices.Contains(c.LeftOut, any(value)) {
				f.Values, statuses = append(f.Values, value), append(statuses, value)
			}
		}
		if len(statuses) > 0 {
			break
		}
	}
	return f, statuses
}

// mentions reports whether a query is grouped by a column, or tests it anywhere.
func mentions(q query.Query, column *query.Field) (found bool) {
	is := func(f *query.Field) bool { return f != nil && f.Table == column.Table && f.Column == column.Column }
	q.EachFilter(func(f *query.Filter) { found = found || is(f.Field) })
	return found || slices.ContainsFunc(q.Dimensions, func(d query.Dimension) bool { return is(d.Field) })
}
