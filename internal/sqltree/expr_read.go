package sqltree

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"assay/internal/table"
)

// maxExprNodes is far above any formula that people write.
const maxExprNodes = 2000

// exprReader turns DuckDB's tree into ours, and keeps the first reason to refuse it.
type exprReader struct {
	fault string
	nodes int
}

func (r *exprReader) reject(format string, args ...any) *Expr {
	if r.fault == "" {
		r.fault = fmt.Sprintf(format, args...)
	}
	return &Expr{Op: OpLiteral}
}

var exprOperators = map[string]string{
	"COMPARE_EQUAL": "=", "COMPARE_NOTEQUAL": "<>", "COMPARE_LESSTHAN": "<", "COMPARE_GREATERTHAN": ">",
	"COMPARE_LESSTHANOREQUALTO": "<=", "COMPARE_GREATERTHANOREQUALTO": ">=", "COMPARE_BETWEEN": "between",
	"COMPARE_DISTINCT_FROM": "is distinct from", "COMPARE_NOT_DISTINCT_FROM": "is not distinct from",
	"COMPARE_IN": "in", "CONJUNCTION_AND": "and", "CONJUNCTION_OR": "or", "OPERATOR_NOT": "not",
	"OPERATOR_IS_NULL": "is null", "OPERATOR_IS_NOT_NULL": "is not null", "OPERATOR_COALESCE": "coalesce",
}

func (r *exprReader) read(n Node) *Expr {
	if r.nodes++; r.nodes > maxExprNodes {
		return r.reject("It has more than %d parts.", maxExprNodes)
	}
	switch n.Text("class") {
	case "COLUMN_REF":
		name := n.Texts("column_names")
		if len(name) == 1 && strings.EqualFold(name[0], "current_date") {
			return &Expr{Op: OpToday}
		}
		return &Expr{Op: OpColumn, Name: name}
	case "CONSTANT":
		return r.literal(n.Node("literal"))
	case "CAST":
		return r.cast(n)
	case "CASE":
		var parts []Node
		for _, check := range n.Nodes("case_checks") {
			parts = append(parts, check.Node("when_expr"), check.Node("then_expr"))
		}
		return r.node(OpCase, append(parts, n.Node("else_expr"))...)
	case "FUNCTION":
		return r.call(n)
	}
	op, ok := exprOperators[n.Text("type")]
	switch {
	case n.Text("type") == "COMPARE_NOT_IN":
		return &Expr{Op: "not", Args: []*Expr{r.node("in", n.Nodes("children")...)}}
	case !ok:
		return r.reject("It holds a kind of SQL that is not allowed here: %s.", strings.ToLower(strings.ReplaceAll(n.Text("type"), "_", " ")))
	case op == "between":
		return r.node(op, n.Node("input"), n.Node("lower"), n.Node("upper"))
	case n.Text("class") == "COMPARISON":
		return r.node(op, n.Node("left"), n.Node("right"))
	}
	return r.node(op, n.Nodes("children")...)
}

func (r *exprReader) node(op string, args ...Node) *Expr {
	e := &Expr{Op: op}
	for _, arg := range args {
		e.Args = append(e.Args, r.read(arg))
	}
	return e
}

func (r *exprReader) literal(n Node) *Expr {
	e, text := &Expr{Op: OpLiteral}, n.Text("text")
	switch n.Text("kind") {
	case "NULL_LITERAL":
	case "STRING":
		e.Value = text
	case "BOOLEAN":
		e.Value = text == "true"
	case "INTEGER", "NUMERIC":
		text = strings.ReplaceAll(text, "_", "")
		if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
			e.Value = whole
		} else if number, err := strconv.ParseFloat(text, 64); err == nil && !math.IsInf(number, 0) {
			e.Value = number
		} else {
			return r.reject("The number %s is out of range.", text)
		}
	default:
		return r.reject("Constants must be numbers, text, TRUE, FALSE or NULL.")
	}
	return e
}

var exprCasts = map[string]table.Type{
	"varchar": table.Text, "text": table.Text, "string": table.Text, "boolean": table.Boolean, "bool": table.Boolean,
	"integer": table.Integer, "int": table.Integer, "bigint": table.Integer, "smallint": table.Integer,
	"double": table.Number, "float": table.Number, "real": table.Number, "decimal": table.Number, "numeric": table.Number,
	"date": table.Date, "timestamp": table.Timestamp, "datetime": table.Timestamp,
}

func castName(n Node) string { return strings.ToLower(n.Node("type_expr").Text("type_name")) }

func (r *exprReader) cast(n Node) *Expr {
	to, ok := exprCasts[castName(n)]
	if !ok {
		return r.reject("A cast to %s is not allowed.", castName(n))
	}
	e := r.node(OpCast, n.Node("child"))
	if e.Type = to; n.Flag("try_cast") {
		e.Op = OpTryCast
	}
	if size := n.Node("type_expr").Nodes("children"); to == table.Number && len(size) == 2 {
		return &Expr{Op: "round", Args: []*Expr{e, r.read(size[1])}}
	}
	return e
}

var exprAliases = map[string]string{
	"count_star": "count", "mean": "avg", "stddev": "stddev_samp", "variance": "var_samp", "ceiling": "ceil",
	"pow": "power", "**": "power", "^": "power", "mod": "%", "log": "log10", "substr": "substring", "len": "length",
	"lcase": "lower", "ucase": "upper", "ifnull": "coalesce", "datediff": "date_diff", "datepart": "date_part",
	"datetrunc": "date_trunc", "~~": "like", "~~*": "ilike", "!~~": "like", "!~~*": "ilike", "current_date": OpToday,
}

func callArguments(n Node) []Node {
	var args []Node
	for _, arg := range n.Nodes("arguments") {
		args = append(args, arg.Node("expression"))
	}
	return args
}

func (r *exprReader) call(n Node) *Expr {
	written := strings.ToLower(n.Text("function_name"))
	isNamed := func(arg Node) bool { return arg.Text("name") != "" }
	if len(n.Node("qualified_name").Texts("path")) > 1 || len(n.Node("order_bys").Nodes("orders")) > 0 ||
		n.Flag("export_state") || slices.ContainsFunc(n.Nodes("arguments"), isNamed) {
		return r.reject("The function %s must be called plainly, with no schema, named argument or ORDER BY.", written)
	}
	name := written
	if known, ok := exprAliases[name]; ok {
		name = known
	}
	e := r.function(name, callArguments(n))
	if e.Distinct = n.Flag("distinct"); n.Node("filter") != nil {
		e.Filter = r.read(n.Node("filter"))
	}
	if (e.Distinct || e.Filter != nil) && !e.IsAggregate() {
		return r.reject("Only an aggregate takes DISTINCT or FILTER, and %s is not one.", written)
	}
	if strings.HasPrefix(written, "!~~") {
		return &Expr{Op: "not", Args: []*Expr{e}}
	}
	return e
}

func (r *exprReader) function(name string, args []Node) *Expr {
	if e := r.timeFunction(name, args); e != nil {
		return e
	}
	switch {
	case name == "-" && len(args) == 1:
		return r.node(OpNegate, args...)
	case name == "if" && len(args) == 3:
		return r.node(OpCase, args...)
	}
	signature, ok := exprSignatures[name]
	if !ok {
		return r.reject("The function %s is not allowed.", name)
	}
	if !signature.takes(len(args)) {
		return r.reject("The function %s does not take %d arguments.", name, len(args))
	}
	return r.node(name, args...)
}
