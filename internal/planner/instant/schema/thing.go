package schema

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/table"
	"assay/internal/words"
)

// Thing is a part of the catalog that a question can name: a metric, an entity or a column.
type Thing struct {
	Table  *catalog.Table
	Metric *catalog.Metric
	Entity *catalog.Entity
	// Column is also set for a metric that is the sum of one column.
	Column *catalog.Column
	// Span is set for the time from one of a row's dates to another.
	Span *Span
	// Via holds the link through which the thing was named, as an employee is by "support rep".
	Via []string

	// head is the word of the name that says what kind of thing this is.
	head string
	// happens is set for rows that have a date and no name, as orders do, whatever they are called.
	happens bool
	status  bool
}

// Is reports whether the thing is of any of the kinds. Nil, which a table with no entity has for its rows, is of none.
func (t *Thing) Is(kinds ...vocabulary.Kind) bool {
	return t != nil && (vocabulary.OfBusiness().Is(t.head, kinds...) || t.happens && slices.Contains(kinds, vocabulary.Event))
}

// IsA reports whether a word is the main noun of the name by which the thing is reached.
func (t *Thing) IsA(noun string) bool { return t.head == noun || len(t.Via) > 0 }

// IsParty reports whether the thing is a person or a company.
func (t *Thing) IsParty() bool {
	return t.Is(vocabulary.Customer, vocabulary.Staff, vocabulary.Supplier, vocabulary.Party)
}

// Has reports whether the thing is a column with one of the roles.
func (t *Thing) Has(roles ...catalog.Role) bool {
	return t.Column != nil && slices.Contains(roles, t.Column.Role)
}

// IsMeasure reports whether the thing is a figure.
func (t *Thing) IsMeasure() bool { return t.Metric != nil || t.Span != nil || t.Has(catalog.Measure) }

// IsAveraged reports whether the thing is a figure that does not add up.
func (t *Thing) IsAveraged() bool {
	if t.Metric != nil {
		return t.Metric.Averaged
	}
	return t.Span != nil || t.Column != nil && t.Column.Averaged
}

// IsRow reports whether the thing is what one row of its table is.
func (t *Thing) IsRow() bool { return t.Entity != nil && !t.Entity.Repeats }

// Name returns the thing's name in plain words.
func (t *Thing) Name() string {
	switch {
	case t.Metric != nil:
		return t.Metric.Name
	case t.Entity != nil:
		return t.Entity.Name
	case t.Span != nil:
		return t.Span.Name
	}
	return words.Plain(t.Column.Name)
}

// ColumnName returns the name of the thing's column, or "".
func (t *Thing) ColumnName() string {
	if t.Column == nil {
		return ""
	}
	return t.Column.Name
}

// Value returns what each row has of a column, or of a metric that is a plain sum.
func (t *Thing) Value() (query.Value, bool) {
	if t.Column != nil {
		return query.Column(t.Table.Name, t.Column.Name, t.Via...), true
	}
	if t.Span != nil {
		return query.Value{Table: t.Table.Name, Expr: t.Span.Expr}, true
	}
	if t.Metric != nil {
		if term := summed(t.Metric.Expression); term != "" {
			return query.Value{Table: t.Table.Name, Expr: term}, true
		}
	}
	return query.Value{}, false
}

// Through returns the thing as reached through links.
func (t *Thing) Through(via []string) *Thing {
	through := *t
	through.Via = via
	return &through
}

// Same reports whether two things are one, reached the same way.
func (t *Thing) Same(other *Thing) bool {
	if t == nil || other == nil || !slices.Equal(t.Via, other.Via) {
		return false
	}
	return t.Column == other.Column && t.Entity == other.Entity && t.Span == other.Span && (t.Column != nil || t.Metric == other.Metric)
}

// summed returns x when an expression is sum(x) and nothing more.
func summed(expression string) string {
	if len(expression) < len("sum()") || !strings.EqualFold(expression[:4], "sum(") {
		return ""
	}
	depth, quoted := 0, false
	for i, r := range expression {
		switch {
		case r == '"':
			quoted = !quoted
		case r == '(' && !quoted:
			depth++
		case r == ')' && !quoted:
			if depth--; depth == 0 && i < len(expression)-1 {
				return ""
			}
		}
	}
	return expression[4 : len(expression)-1]
}

// Unit returns the unit of a figure.
func (t *Thing) Unit() table.Unit {
	switch {
	case t.Metric != nil && t.Metric.Unit != "":
		return t.Metric.Unit
	case t.Span != nil:
		return t.Span.Unit
	case t.Column != nil:
		return t.Column.Unit
	}
	return ""
}

// IsStatus reports whether a column says what became of a row.
func (t *Thing) IsStatus() bool { return t.status }

func isStatus(c *catalog.Column) bool {
	const fewStates = 8
	business := vocabulary.OfBusiness()
	named := func(word string) bool { return business.Is(word, vocabulary.Status) }
	ends := func(value string) bool {
		return business.Is(words.Fold(value), vocabulary.Void, vocabulary.Failed, vocabulary.Missed)
	}
	return c.Role == catalog.Category && (slices.ContainsFunc(words.Concepts(c.Name), named) ||
		c.Stats.Distinct <= fewStates && slices.ContainsFunc(c.Stats.Common, ends))
}

// IsAgent reports whether a column says who did something, as "submitted by" does.
func (t *Thing) IsAgent() bool {
	return t.Has(catalog.Category, catalog.Label) && strings.HasSuffix(t.Name(), " by")
}

// IsCalled reports whether the thing's table is named by a word of any of the kinds.
func (t *Thing) IsCalled(kinds ...vocabulary.Kind) bool {
	concepts := words.Concepts(t.Table.Name)
	return len(concepts) > 0 && vocabulary.OfBusiness().Is(concepts[len(concepts)-1], kinds...)
}

// IsPlanned reports whether the thing is a column of budgets or deadlines.
func (t *Thing) IsPlanned() bool {
	return t.Column != nil && (isPlanned(t.Column) || slices.Contains(words.Concepts(t.Column.Name), "due"))
}
