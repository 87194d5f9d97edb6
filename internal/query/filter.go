package query

// Op compares a value with a filter's operands.
type Op string

// The operators. Is and IsNot take one or more values and match text exactly; Contains, StartsWith and
// EndsWith ignore letter case. IsNot keeps rows where the value is NULL, as "not in the West" does.
const (
	Is         Op = "is"
	IsNot      Op = "is_not"
	Less       Op = "lt"
	AtMost     Op = "le"
	Greater    Op = "gt"
	AtLeast    Op = "ge"
	Between    Op = "between" // both ends included
	Contains   Op = "contains"
	StartsWith Op = "starts_with"
	EndsWith   Op = "ends_with"
	IsNull     Op = "is_null"
	NotNull    Op = "not_null"
)

// Filter keeps some rows. It is a test on a Value, or one of Has, Open, Any and All.
// Filters on the same many side hold for the same related row.
type Filter struct {
	Value
	// Measure names a result column, in Having only.
	Measure string `json:"measure,omitempty"`
	// Part tests that part of a time, as in "on Saturdays".
	Part Part `json:"part,omitempty"`

	// Op compares with Values, Other or Query. An Expr with no Op is itself the condition.
	Op Op `json:"op,omitempty"`
	// Values are strings, numbers or booleans, and are converted to the tested value's type.
	Values []any  `json:"values,omitempty"`
	Other  *Value `json:"other,omitempty"`
	// Query supplies the operand: one measure with no dimension, as in "above the average", or for Is
	// and IsNot the set in its first dimension (an entity's key).
	Query *Query `json:"query,omitempty"`
	// Period keeps the times within it, in place of an Op.
	Period *Period `json:"period,omitempty"`

	Has  *Related `json:"has,omitempty"`
	Open *Open    `json:"open,omitempty"`
	Any  []Filter `json:"any,omitempty"`
	All  []Filter `json:"all,omitempty"`

	// Not keeps exactly the rows that the filter would otherwise drop.
	Not bool `json:"not,omitempty"`
}

// Related holds when an entity has at least one row of Table that passes Filters.
type Related struct {
	// Entity is the thing that has the rows, and defaults to the row being filtered. With a repeating
	// entity, Table may be its own table: "orders that hold a chair" keeps all lines of those orders.
	Entity string `json:"entity,omitempty"`
	// Field takes the place of Entity for any column: "states where a chair was sold".
	Field   *Field   `json:"field,omitempty"`
	Table   string   `json:"table"`
	Via     []string `json:"via,omitempty"`
	Filters []Filter `json:"filters,omitempty"`
}

// Open keeps rows that had been opened and not yet closed at the end of a day, which makes a sum a balance.
// Without a day, the query's time dimension on Opened gives a balance at the end of each bucket.
type Open struct {
	Opened Field `json:"opened"`
	Closed Field `json:"closed"`
	At     Date  `json:"at,omitzero"`
}

// KeepsPeriod reports whether the filter keeps the rows of a period.
func (f Filter) KeepsPeriod() bool { return f.Period != nil && !f.Not }

// EachFilter visits every filter of a query, however deeply it lies. A nil query has none.
func (q *Query) EachFilter(visit func(*Filter)) {
	if q == nil {
		return
	}
	q.From.EachFilter(visit)
	EachFilter(q.Filters, visit)
	EachFilter(q.Having, visit)
	for _, m := range q.Measures {
		EachFilter(m.Filters, visit)
	}
	if q.Compare != nil {
		EachFilter(q.Compare.Against, visit)
	}
}

// EachFilter visits filters, each before those that it holds.
func EachFilter(filters []Filter, visit func(*Filter)) {
	for i := range filters {
		f := &filters[i]
		visit(f)
		EachFilter(f.Any, visit)
		EachFilter(f.All, visit)
		if f.Query.EachFilter(visit); f.Has != nil {
			EachFilter(f.Has.Filters, visit)
		}
	}
}
