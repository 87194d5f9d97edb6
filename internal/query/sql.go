package query

import (
	"strings"

	"assay/internal/sqltree"
	"assay/internal/table"
)

// binding says how loosely an expression holds together, so that only needed brackets are printed.
type binding int

const (
	atom binding = iota
	product
	addition
	comparison
	negation
	conjunction
	disjunction
)

// expr is a piece of SQL. It is a parameter, a subquery, the name of a cte, or text in which each {}
// stands for the next of args. Text with no args is printed as it is, so a name may hold anything.
type expr struct {
	text  string
	args  []expr
	binds binding
	value any
	query *selection
	cte   *cte
}

// selection is one SELECT, or the UNION ALL of several.
type selection struct {
	union    []*selection
	distinct bool
	columns  []selected
	from     expr
	joins    []expr
	where    []expr
	groupBy  []expr
	orderBy  []expr
	limit    int
}

type selected struct {
	expr
	as string
}

// cte is a named step. It is printed only if the statement reads it, under a name made unique then.
type cte struct {
	name      string
	body      *selection
	recursive bool
}

func (s *selection) add(e expr, as string) { s.columns = append(s.columns, selected{e, as}) }

func (s *selection) expr() expr { return expr{query: s} }

func (s *selection) named(name string) *cte { return &cte{name: name, body: s} }

func (c *cte) expr() expr { return expr{cte: c} }

// selectFrom starts a selection of the given expressions.
func selectFrom(from expr, columns ...expr) *selection {
	s := &selection{from: from}
	for _, e := range columns {
		s.add(e, "")
	}
	return s
}

var (
	null = sql("NULL")
	zero = sql("0")
	one  = sql("1")
	star = sql("*")
)

func sql(text string, args ...expr) expr { return expr{text: text, args: args} }

func param(value any) expr { return expr{value: value} }

func ident(name string) expr { return sql(sqltree.QuoteName(name)) }

func qualified(alias, name string) expr { return sql("{}.{}", ident(alias), ident(name)) }

func idents(names []string) []expr { return mapped(names, ident) }

func (e expr) binding(b binding) expr {
	e.binds = b
	return e
}

// within brackets e if it binds more loosely than its place allows.
func (e expr) within(b binding) expr {
	if e.binds > b {
		return sql("({})", e)
	}
	return e
}

func joined(separator string, parts []expr) expr {
	return sql(strings.TrimSuffix(strings.Repeat("{}"+separator, len(parts)), separator), parts...)
}

func call(function string, args ...expr) expr { return sql(function+"({})", joined(", ", args)) }

func arithmetic(a expr, op string, b expr) expr {
	level := product
	if op == "+" || op == "-" {
		level = addition
	}
	return sql("{} "+op+" {}", a.within(level), b.within(level-1)).binding(level)
}

// test builds a comparison such as "{} <= {}" or "{} IS NULL".
func test(text string, args ...expr) expr {
	return sql(text, mapped(args, func(e expr) expr { return e.within(addition) })...).binding(comparison)
}

func oneOf(e expr, values []expr) expr {
	if len(values) == 1 {
		return test("{} = {}", e, values[0])
	}
	return test("{} IN ({})", e, joined(", ", values))
}

func and(parts ...expr) expr { return logical(" AND ", conjunction, "TRUE", parts) }

func or(parts ...expr) expr { return logical(" OR ", disjunction, "FALSE", parts) }

func logical(word string, level binding, empty string, parts []expr) expr {
	switch len(parts) {
	case 0:
		return sql(empty)
	case 1:
		return parts[0]
	}
	return joined(word, mapped(parts, func(e expr) expr { return e.within(conjunction) })).binding(level)
}

const existsText = "EXISTS {}"

func exists(s *selection) expr { return sql(existsText, s.expr()) }

// untrue holds where a condition is false or NULL.
func untrue(condition expr) expr {
	if condition.text == existsText {
		return sql("NOT {}", condition).binding(negation)
	}
	return test("{} IS NOT TRUE", condition)
}

// only gives e where all conditions hold, and NULL elsewhere.
func only(e expr, conditions ...expr) expr {
	if len(conditions) == 0 {
		return e
	}
	return sql("CASE WHEN {} THEN {} END", and(conditions...), e)
}

func notNull(e expr) expr { return test("{} IS NOT NULL", e) }

func orZero(e expr) expr { return call("COALESCE", e, zero) }

func window(function expr, partition, order []expr, frame string) expr {
	var parts []expr
	if len(partition) > 0 {
		parts = append(parts, sql("PARTITION BY {}", joined(", ", partition)))
	}
	if len(order) > 0 {
		parts = append(parts, sql("ORDER BY {}"+frame, joined(", ", order)))
	}
	return sql("{} OVER ({})", function, joined(" ", parts))
}

var sqlTypes = map[table.Type]string{
	table.Text: "VARCHAR", table.Integer: "BIGINT", table.Number: "DOUBLE",
	table.Boolean: "BOOLEAN", table.Date: "DATE", table.Timestamp: "TIMESTAMP",
}

func cast(e expr, to table.Type) expr {
	text := "CAST({} AS " + sqlTypes[to] + ")"
	if e.text == text {
		return e
	}
	return sql(text, e)
}

func mapped[T, U any](items []T, f func(T) U) []U {
	if items == nil {
		return nil
	}
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}
