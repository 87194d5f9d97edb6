package query

import (
	"cmp"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/table"
)

// Scope is what a query is read against.
type Scope struct {
	Catalog *catalog.Catalog
	Access  access.Access
	Today   Date
}

// Statement is SQL with its parameters.
type Statement struct {
	SQL  string
	Args []any
}

// Compiled is a query that is ready to run.
type Compiled struct {
	Statement
	// Query is the resolved query: names as the catalog spells them, fixed dates, every measure and
	// dimension named, the order spelled out, and anything that was added, such as a currency dimension.
	Query Query
	// Outputs describes the result's columns, in order.
	Outputs  []Output
	Used     Usage
	Warnings []locale.Message
	// Unique lists the keys of live tables that must still hold for the result to be right.
	Unique []Unique

	shown   *Statement
	result  *selection
	dialect Dialect
	tables  []string
}

// Shown is the statement as its caller may read it: without the terms of their row filters.
func (c *Compiled) Shown() Statement { return *cmp.Or(c.shown, &c.Statement) }

// OutputKind says what a result column holds.
type OutputKind int

// The kinds of result column.
const (
	DimensionOutput OutputKind = iota
	KeyOutput                  // an entity's key, shown after a label that repeats
	MeasureOutput
	BeforeOutput
	ChangeOutput
	GrowthOutput
)

// Output is one column of a compiled query's result.
type Output struct {
	table.Column
	Kind OutputKind
	// Index is the position in Query.Dimensions or Query.Measures, by Kind.
	Index int
	// Additive is set for a measure whose groups add up to its total.
	Additive bool
}

// Usage is what a statement reads.
type Usage struct {
	Tables   []string
	Columns  []Field
	Links    []string
	Formulas []Formula
}

// Formula is how a result column is computed, in plain notation: "sum of quantity × unit price".
type Formula struct {
	Name string
	Text locale.Message
}
