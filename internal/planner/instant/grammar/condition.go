package grammar

import (
	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/query"
)

// condition is a filter while it is being understood.
type condition struct {
	// filter is complete but for what the other fields leave open.
	filter query.Filter
	// column is what is tested. It is nil for a period whose date is not chosen yet.
	column *schema.Thing
	// period is set for a condition on time, and lacks is what it did not say.
	period *query.Period
	lacks  query.Grain
	// threshold is set for a comparison of a figure.
	threshold *comparison
	// absence is set for "never bought" and its like.
	absence *absence
	// any holds alternatives on different columns.
	any []*condition

	// members holds the conditions that "and" joined into a list; versus tells that they are set side by side.
	members []*condition
	versus  bool
	// named is set when its column was named beside the value.
	named bool
	// counted is set when that name was in the plural, and so stands for the rows: "door faults".
	counted bool

	text string
	// at and verbs place the condition in the question: its position, and the verbs before it.
	at, verbs int
	marks     lex.Marks
}

func (c *condition) isTime() bool { return c.period != nil || c.filter.Part != "" }

// isValue reports whether the condition picks stored values.
func (c *condition) isValue() bool {
	if c == nil || c.threshold != nil || c.isTime() || c.column == nil {
		return false
	}
	return c.filter.Op == query.Is || c.filter.Op == query.Contains || c.filter.All != nil || c.filter.Any != nil
}

// isYesNo reports whether the condition describes rows as an adjective does.
func (c *condition) isYesNo() bool { return !c.isValue() || c.column.Has(catalog.Flag) }

// isOutcome reports whether the condition says what became of a row.
func (c *condition) isOutcome() bool {
	return c.filter.Other != nil || c.isValue() && (c.column.Has(catalog.Flag) || c.column.IsStatus())
}

// isAboveZero reports whether the condition keeps the rows that have any of a figure.
func (c *condition) isAboveZero() bool {
	return c.filter.Op == query.Greater && c.threshold == nil && c.filter.Other == nil
}

// figure returns the figure that the condition compares, or nil.
func (c *condition) figure() *measure {
	if c.threshold == nil {
		return nil
	}
	return c.threshold.measure
}

func conditionOn(column *schema.Thing, op query.Op, values ...any) item {
	value, _ := column.Value()
	return conditionItem(&condition{column: column, filter: query.Filter{Value: value, Op: op, Values: values}}, "")
}

func conditionItem(c *condition, text string) item {
	return item{Term: lex.Term{Class: classCondition, Text: text}, cond: c}
}

func notNull(column *schema.Thing) query.Filter {
	return conditionOn(column, query.NotNull).cond.filter
}
