// Package query defines the typed query, checks it against a catalog and compiles it to SQL.
package query

import "assay/internal/table"

// Query asks for measures by dimensions or, with no measures, for a list of rows.
// Its result has a column for each dimension, then one for each measure that is not hidden.
type Query struct {
	// From makes another query's result the only table, named Input, with its column names.
	From *Query `json:"from,omitempty"`
	// Table is the table whose rows a list shows, one result row for each unless Distinct is set.
	Table      string      `json:"table,omitempty"`
	Distinct   bool        `json:"distinct,omitempty"`
	Measures   []Measure   `json:"measures,omitempty"`
	Dimensions []Dimension `json:"dimensions,omitempty"`
	Filters    []Filter    `json:"filters,omitempty"`
	// Having filters the groups. Its filters name a result column in Measure.
	Having  []Filter `json:"having,omitempty"`
	Compare *Compare `json:"compare,omitempty"`
	// KeepEmpty also returns the entities of a single entity dimension that have no rows, with zero
	// counts and sums, so that "fewer than 3 orders" finds customers with none.
	KeepEmpty bool `json:"keep_empty,omitempty"`
	// Order defaults to time ascending when a dimension has a grain, else the first measure descending.
	// NULL always sorts last.
	Order []Order `json:"order,omitempty"`
	Limit int     `json:"limit,omitempty"`
	// LimitPer names dimensions within whose groups Limit applies: the top N in each region.
	LimitPer []string `json:"limit_per,omitempty"`
	// Ties also keeps rows that equal the last one within the limit.
	Ties bool `json:"ties,omitempty"`
}

// Input is the table name of a From query's result.
const Input = "input"

// Field names a column. In JSON it is a dotted SQL name: table.column, after one name for each
// link in Via. A link may stand for the table on its one side, and a name that one table has needs neither.
type Field struct {
	Table  string
	Column string
	// Via names the links that the path to Table ends with, where the default path is not meant.
	Via []string
}

// Value is something that each row has: a column, or a SQL expression whose bare names are Table's columns.
type Value struct {
	Field *Field `json:"field,omitempty"`
	Table string `json:"table,omitempty"`
	Expr  string `json:"expr,omitempty"`
}

// Column is the Value of one column.
func Column(table, column string, via ...string) Value {
	return Value{Field: &Field{Table: table, Column: column, Via: via}}
}

// Aggregate folds many rows into one value.
type Aggregate string

// The aggregates. StdDev, Variance and Correlation are those of a sample.
const (
	Sum           Aggregate = "sum"
	Avg           Aggregate = "avg"
	Min           Aggregate = "min"
	Max           Aggregate = "max"
	Count         Aggregate = "count"
	CountDistinct Aggregate = "count_distinct"
	Median        Aggregate = "median"
	Percentile    Aggregate = "percentile"
	StdDev        Aggregate = "stddev"
	Variance      Aggregate = "variance"
	Correlation   Aggregate = "correlation"
)

// Calc derives a measure from the measure named in Of.
type Calc string

// The calculations.
const (
	Share      Calc = "share"      // Of ÷ its total over all groups, before Having and Limit
	Running    Calc = "running"    // Of, added up along the time dimension, or else the order
	Rank       Calc = "rank"       // 1 for the largest Of
	Mean       Calc = "mean"       // the average of Of over the groups, before Having and Limit
	Ratio      Calc = "ratio"      // Of ÷ Over
	Difference Calc = "difference" // Of − Over
)

// Measure is one figure for each group. It is a Metric, an Agg, a Calc or a Formula.
type Measure struct {
	// Name is the result column's name. When empty, it is derived from what is measured.
	Name   string `json:"name,omitempty"`
	Metric string `json:"metric,omitempty"`

	// Agg folds Value. Count takes an Entity, or a Value with only its Table for that table's rows.
	Agg Aggregate `json:"agg,omitempty"`
	Value
	Entity string `json:"entity,omitempty"`
	// Fraction is the Percentile, from 0 to 1. With is the second value of a Correlation, or the
	// weight of an Avg.
	Fraction float64 `json:"fraction,omitempty"`
	With     *Value  `json:"with,omitempty"`

	// Filters narrow this Metric or Agg alone.
	Filters []Filter `json:"filters,omitempty"`

	Calc Calc   `json:"calc,omitempty"`
	Of   string `json:"of,omitempty"`
	Over string `json:"over,omitempty"`
	// Per names dimensions within whose groups a Share, Running, Rank or Mean starts again.
	Per []string `json:"per,omitempty"`
	// Formula is a SQL expression over the names of earlier measures.
	Formula string `json:"formula,omitempty"`

	// Unit overrides the derived unit. A Ratio with the unit table.Fraction is a part of a whole.
	Unit table.Unit `json:"unit,omitempty"`
	// Hidden measures serve calculations, Having and Order, and get no column.
	Hidden bool `json:"hidden,omitempty"`
}

// Grain cuts time into buckets, each shown as its first moment. Weeks start on Monday.
type Grain string

// The grains.
const (
	Hour    Grain = "hour"
	Day     Grain = "day"
	Week    Grain = "week"
	Month   Grain = "month"
	Quarter Grain = "quarter"
	Year    Grain = "year"
)

// Part is a place in a cycle, as an integer.
type Part string

// The parts of a time.
const (
	HourOfDay     Part = "hour_of_day"
	DayOfWeek     Part = "day_of_week" // 1 is Monday
	DayOfMonth    Part = "day_of_month"
	MonthOfYear   Part = "month_of_year"
	QuarterOfYear Part = "quarter_of_year"
)

// Dimension is what rows are grouped by, or what a list shows: a Value or an Entity.
type Dimension struct {
	Name string `json:"name,omitempty"`
	Value
	// Entity groups by the entity's key and shows its label. Via is as in Field.
	Entity string   `json:"entity,omitempty"`
	Via    []string `json:"via,omitempty"`
	Grain  Grain    `json:"grain,omitempty"`
	Part   Part     `json:"part,omitempty"`
	// Bin is the width of numeric buckets, each shown as its lower bound.
	Bin float64 `json:"bin,omitempty"`
}

// Compare sets each visible measure beside its value in another period or for other filter values.
// It adds the columns Before(name), Change(name) and Growth(name) after the measure's own.
type Compare struct {
	// Back compares with the same query this much earlier.
	Back *Span `json:"back,omitempty"`
	// Against compares with the query that has these filters in place of its own on the same fields.
	Against []Filter `json:"against,omitempty"`
}

// Before names the column that holds what a measure is compared with.
func Before(measure string) string { return measure + " before" }

// Change names the column that holds a measure less what it is compared with.
func Change(measure string) string { return measure + " change" }

// Growth names the column that holds Change as a fraction of the size of Before.
func Growth(measure string) string { return measure + " growth" }

// Order sorts by a result column, which may be a hidden measure.
type Order struct {
	By   string `json:"by"`
	Desc bool   `json:"desc,omitempty"`
}
