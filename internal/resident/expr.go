package resident

import (
	"cmp"
	"slices"
	"strconv"

	"assay/internal/sqltree"
)

// expr is an operation, by DuckDB's name for its node or its function.
type expr struct {
	op, alias string
	args      []*expr
	// table and name are those of a column. A star has only a table, if that.
	table, name string
	// typ is that of a constant, or what a cast gives.
	typ   typ
	value cell
	// parameter counts from 0.
	parameter int
	query     *selection
}

const (
	columnRef = "COLUMN_REF"
	star      = "STAR"
	literal   = "VALUE_CONSTANT"
	parameter = "VALUE_PARAMETER"
	cast      = "OPERATOR_CAST"
	scalar    = "SCALAR"
	exists    = "EXISTS"
	equal     = "COMPARE_EQUAL"
	and       = "CONJUNCTION_AND"
	// truncate is DATE_TRUNC within a cast to a date. Its name is the unit.
	truncate = "truncate"
)

func (e *expr) conjuncts() (all []*expr) {
	if e.op != and {
		return []*expr{e}
	}
	for _, arg := range e.args {
		all = append(all, arg.conjuncts()...)
	}
	return all
}

func (e *expr) readsOnly(table string) bool {
	return e.op != exists && (e.op != columnRef || e.table == table) &&
		!slices.ContainsFunc(e.args, func(arg *expr) bool { return !arg.readsOnly(table) })
}

func (p *parser) expr(n sqltree.Node) *expr {
	e := &expr{op: n.Text("type"), alias: n.Text("alias")}
	switch e.op {
	case columnRef:
		p.column(e, n.Texts("column_names"))
	case star:
		onlyFields(n, "relation_name")
		e.table = n.Text("relation_name")
	case literal:
		e.typ, e.value = literalOf(n.Node("literal"))
	case parameter:
		number, err := strconv.Atoi(n.Text("identifier"))
		require(err == nil)
		e.parameter = number - 1
	case cast:
		p.cast(e, n)
	case "SUBQUERY":
		e.op, e.query = n.Text("subquery_type"), p.selection(n.Node("subquery").Node("node"), false)
		require(e.op == scalar || e.op == exists)
	default:
		p.operation(e, n)
	}
	return e
}

func (p *parser) column(e *expr, path []string) {
	require(len(path) <= 2)
	if e.name = path[len(path)-1]; len(path) == 2 {
		e.table = path[0]
	}
	if e.alias = cmp.Or(e.alias, e.name); p.tables[e.table] != "" {
		p.reads[p.tables[e.table]] = append(p.reads[p.tables[e.table]], e.name)
	}
}

func literalOf(n sqltree.Node) (typ, cell) {
	switch n.Text("kind") {
	case "NULL_LITERAL":
		return typ{}, null
	case "BOOLEAN":
		return typ{kind: boolean}, truth(n.Text("text") == "true")
	case "STRING":
		return typ{kind: text}, cell{text: n.Text("text")}
	}
	number, err := strconv.ParseInt(n.Text("text"), 10, 64)
	require(err == nil && n.Text("kind") == "INTEGER")
	return whole, cell{number: number}
}

func (p *parser) cast(e *expr, n sqltree.Node) {
	onlyFields(n, "child type_expr")
	to, child := n.Node("type_expr").Text("type_name"), n.Node("child")
	e.typ = typeOf(to)
	require(e.typ != whole || to == "BIGINT")
	if args := argumentsOf(child); child.Text("function_name") == "date_trunc" && len(args) == 2 && e.typ.kind == date {
		e.op, e.name, child = truncate, args[0].Node("literal").Text("text"), args[1]
	}
	e.args = []*expr{p.expr(child)}
}

func (p *parser) operation(e *expr, n sqltree.Node) {
	onlyFields(n, "function_name is_operator order_bys arguments children left right case_checks else_expr")
	require(len(n.Node("order_bys").Nodes("orders")) == 0)
	args := slices.Concat(argumentsOf(n), n.Nodes("children"))
	for _, check := range n.Nodes("case_checks") {
		args = append(args, check.Node("when_expr"), check.Node("then_expr"))
	}
	for _, arg := range append(args, n.Node("left"), n.Node("right"), n.Node("else_expr")) {
		if arg != nil {
			e.args = append(e.args, p.expr(arg))
		}
	}
	e.op = cmp.Or(n.Text("function_name"), e.op)
	p.isFold = p.isFold || aggregates[e.op] != nil
	require(aggregates[e.op] != nil || operations[e.op] != nil)
}

func argumentsOf(n sqltree.Node) (args []sqltree.Node) {
	for _, arg := range n.Nodes("arguments") {
		args = append(args, arg.Node("expression"))
	}
	return args
}
