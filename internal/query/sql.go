package query

import "strings"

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

// expr is a piece of SQL. It is a parameter, a name, a subquery, the name of a cte, or text in which each {}
// stands for the next of args. Text with no args is printed as it is, so it may hold anything.
type expr struct {
	text  string
	args  []expr
	binds binding
	value any
	query *selection
	cte   *cte
	name  name
	// op and kind name the operation on args, which a dialect may spell in its own way.
	op, kind string
	// isTest marks a condition, and asked what stands where a condition must.
	isTest, asked bool
	// folds marks an aggregate.
	folds bool
	// owner is the selection from whose rows a column is read.
	owner *selection
	// origin is set for a column of a table, and for the join to a one side.
	origin *origin
}

// name is one that the statement makes up, or one of the catalog.
type name struct {
	text    string
	isTable bool
}

// The kinds of parameter that are text.
type (
	// moment is a date or a time that the compiler wrote.
	moment string
	// untyped takes the type of the column that it is compared with.
	untyped string
)

// selection is one SELECT, or the UNION ALL of several.
type selection struct {
	union    []*selection
	distinct bool
	columns  []selected
	from     expr
	joins    []expr
	where    []expr
	groupBy  []typed // besides the columns that are keys
	orderBy  []expr
	limit    int
	isStaged bool
	// root is set while from is just that row's table, with each of its rows once.
	root *row
}

type selected struct {
	expr
	as string
	// key is set when the rows are grouped by the column.
	key *typed
}

// cte is a named step. It is printed only if the statement reads it, under a name made unique then.
type cte struct {
	name string
	body *selection
	// isView marks a step that only filters a table.
	isView bool
	// isShared marks one that DuckDB must compute just once.
	isShared bool
}

func (s *selection) add(e expr, as string) { s.columns = append(s.columns, selected{expr: e, as: as}) }

func (s *selection) expr() expr { return expr{query: s} }

func (s *selection) named(name string) *cte { return &cte{name: name, body: s} }

func (s *selection) as(name string) expr { return aliased(s.expr(), name) }

func (s *selection) leftJoin(source expr, on []expr) {
	s.joins = append(s.joins, sql("LEFT JOIN {} ON {}", source, holds(and(on...))))
}

func (s *selection) owning(column expr) expr {
	column.owner = s
	return column
}

// unsorted returns the same rows, for a reader that needs no order. Sorting a list of every row is dear.
func (s *selection) unsorted() *selection {
	rows := *s
	if rows.limit == 0 {
		rows.orderBy = nil
	}
	return &rows
}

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

	truth     = sql("TRUE").as("true", "")
	falsehood = sql("FALSE").as("false", "")
)

func sql(text string, args ...expr) expr { return expr{text: text, args: args} }

func param(value any) expr { return expr{value: value} }

func ident(text string) expr { return expr{name: name{text: text}} }

func alias(text string) expr { return expr{name: name{text: text, isTable: true}} }

func aliased(source expr, as string) expr {
	if source.name == alias(as).name {
		return source
	}
	return sql("{} AS {}", source, alias(as))
}

func qualified(table, column string) expr { return sql("{}.{}", alias(table), ident(column)) }

func (e expr) as(op, kind string) expr {
	e.op, e.kind = op, kind
	return e
}

func (e expr) isZero() bool {
	return e.text == "" && e.cte == nil && e.query == nil && e.name == name{}
}

func (e expr) binding(b binding) expr {
	e.binds = b
	return e
}

const bracketed = "({})"

// within brackets e if it binds more loosely than its place allows.
func (e expr) within(b binding) expr {
	if e.binds > b {
		return sql(bracketed, e)
	}
	return e
}

func joined(separator string, parts []expr) expr {
	return sql(strings.TrimSuffix(strings.Repeat("{}"+separator, len(parts)), separator), parts...)
}

func call(function string, args ...expr) expr {
	return sql(function+"("+joined(", ", args).text+")", args...).as(strings.ToLower(function), "")
}

func arithmetic(a expr, op string, b expr) expr {
	level := product
	if op == "+" || op == "-" {
		level = addition
	}
	return sql("{} "+op+" {}", a.within(level), b.within(level-1)).binding(level)
}

func window(function expr, partition []typed, order []expr, frame string) expr {
	var parts []expr
	if len(partition) > 0 {
		parts = append(parts, sql("PARTITION BY {}", joined(", ", mapped(partition, typed.partitionKey))))
	}
	if len(order) > 0 {
		parts = append(parts, sql("ORDER BY {}"+frame, joined(", ", order)))
	}
	return sql("{} OVER ({})", function, joined(" ", parts))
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
