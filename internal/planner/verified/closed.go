package verified

import (
	"slices"
	"strings"

	"assay/internal/query"
	"assay/internal/table"
)

// isClosed reports whether a question reads a column that is kept from the user, or may name a row that is.
func (p *Planner) isClosed(o *opened) bool {
	a := p.data.Access
	if slices.ContainsFunc(o.uses, func(d dependency) bool {
		return d.Kind == columnKind && a.Conceals(d.Table, d.Name) || d.Kind == tableKind && a.Hides(d.Name, "")
	}) {
		return true
	}
	if len(a.RowFilters) == 0 {
		return false
	}
	isClosed := false
	for _, step := range o.Plan(o.plannedOn).Steps {
		isClosed = isClosed || strings.Contains(step.SQL, "'")
		for _, q := range step.Queries() {
			isClosed = isClosed || quotesText(q)
			q.EachFilter(func(f *query.Filter) { isClosed = isClosed || quotesText(f.Query) || p.namesUnseen(f) })
		}
	}
	return isClosed
}

func quotesText(q *query.Query) bool {
	return q != nil && (quotesText(q.From) ||
		slices.ContainsFunc(q.Dimensions, func(d query.Dimension) bool { return strings.Contains(d.Expr, "'") }) ||
		slices.ContainsFunc(q.Measures, func(m query.Measure) bool { return strings.Contains(m.Expr+m.Formula, "'") }))
}

// namesUnseen reports whether a filter holds a text that the user's index of values lacks.
func (p *Planner) namesUnseen(f *query.Filter) bool {
	var field query.Field
	if f.Field != nil {
		field = *f.Field
	}
	if c := p.data.Catalog.Table(field.Table).Column(field.Column); c != nil && c.Type != table.Text {
		return false
	}
	return strings.Contains(f.Expr, "'") || slices.ContainsFunc(f.Values, func(value any) bool {
		text, isText := value.(string)
		return isText && !p.data.Values.Holds(field.Table, field.Column, text)
	})
}
