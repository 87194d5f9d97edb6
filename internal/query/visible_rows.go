package query

import (
	"cmp"
	"fmt"
	"slices"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// visibleColumns passes on a stored table's columns, with a mask in the place of each that has one.
func (r *row) visibleColumns() []selected {
	if !r.hasMask(r.table) {
		return r.dialect.everyColumn(r.alias, r.table)
	}
	return mapped(r.table.Columns, func(c *catalog.Column) selected {
		name := c.Name
		if r.dialect.isDatabase() {
			name = cmp.Or(c.Physical, name)
		}
		value := sql("{}.{}", alias(r.alias), sql(r.dialect.quote(name)))
		if m, isMasked := r.scope.Access.Masks(r.table.Name, c.Name); isMasked {
			value = sql("{} AS {}", r.mask(m), sql(r.dialect.quote(name)))
		}
		return selected{expr: value}
	})
}

func (s *schema) hasMask(t *catalog.Table) bool {
	return slices.ContainsFunc(t.Columns, func(c *catalog.Column) bool {
		_, is := s.scope.Access.Masks(t.Name, c.Name)
		return is
	})
}

// mask shows at most half of any value.
func (r *row) mask(m access.Mask) expr {
	text := "'****'"
	if m.LastFour {
		value := "CAST(" + sqltree.QuoteName(m.Name) + " AS VARCHAR)"
		text = fmt.Sprintf("CASE WHEN length(%[1]s) >= 8 THEN '****' || right(%[1]s, 4) ELSE '****' END", value)
	}
	return r.limit(text, table.Text)
}

// harmless are the operations that fail on no value.
var harmless = []string{sqltree.OpColumn, sqltree.OpLiteral, sqltree.OpCast, "upper", "lower", "trim", "="}

// mayFail reports whether a query groups or filters by an expression that can fail on some row, as an overflow does.
func (c *compiler) mayFail(q Query) (found bool) {
	look := func(v *Value) {
		if v == nil || v.Expr == "" {
			return
		}
		for node := range c.parse(v.Expr).All() {
			found = found || !slices.Contains(harmless, node.Op)
		}
	}
	q.EachFilter(func(f *Filter) {
		look(&f.Value)
		look(f.Other)
	})
	for _, d := range q.Dimensions {
		look(&d.Value)
	}
	return found
}

// fence keeps an engine from trying the query's own conditions on rows that a row filter drops, where a failure
// would tell of them. No engine moves a condition past a limit.
func (c *compiler) fence() {
	const moreThanAnyTable = 1 << 50
	for _, s := range c.filtered {
		s.limit = moreThanAnyTable
	}
}

// printShown prints a statement without the terms of its row filters, which may name hidden columns and values.
func (c *compiler) printShown(result *selection) Statement {
	for _, s := range c.filtered {
		defer func(whole selection) { *s = whole }(*s)
		s.joins, s.where = nil, []expr{sql("/* your row filters */ 1 = 1")}
	}
	return c.print(result)
}
