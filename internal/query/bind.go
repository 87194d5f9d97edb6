package query

import (
	"slices"
	"strconv"
	"strings"

	"assay/internal/sqltree"
	"assay/internal/table"
)

// binder turns an expression string into typed SQL.
type binder struct {
	*compiler
	text   string
	column func(name []string) typed
	// fold is set for a metric, whose columns must all lie inside aggregates.
	fold   func(aggregate) expr
	inside bool
}

func (b *binder) bind() typed {
	value := b.node(b.parse(b.text))
	if value.typ == "" {
		value = typed{expr: cast(value.expr, table.Number), typ: table.Number}
	}
	return value
}

func (b *binder) bindAs(want table.Type) expr {
	value := b.bind()
	if value.typ != want {
		panic(b.fault("it gives " + string(value.typ) + " where " + string(want) + " is needed"))
	}
	return value.expr
}

func (b *binder) fault(reason string) refusal {
	return malformed("Correct the expression.", "In %s, %s.", sqltree.QuoteText(b.text), reason)
}

func (b *binder) node(e *sqltree.Expr) typed {
	switch {
	case e.Op == sqltree.OpLiteral:
		return literal(e.Value)
	case e.Op == sqltree.OpToday:
		return typed{expr: dateParam(b.today()), typ: table.Date}
	case e.Op == sqltree.OpColumn && b.fold != nil && !b.inside:
		panic(b.fault(strings.Join(e.Name, ".") + " is outside an aggregate such as sum"))
	case e.Op == sqltree.OpColumn:
		column := b.column(e.Name)
		column.isWide = mayBeWide(column)
		return column
	case e.IsAggregate():
		return b.aggregate(e)
	}
	args := mapped(e.Args, b.node)
	alignTimes(e, args)
	typ := b.typeOf(e, args)
	keepPlaces(e, args)
	return typed{expr: b.apply(e, args, typ), typ: typ, unit: unitOf(e, args), isWide: anyWide(args)}
}

func (b *binder) typeOf(e *sqltree.Expr, args []typed) table.Type {
	typ, err := e.ResultType(mapped(args, func(t typed) table.Type { return t.typ }))
	if err != nil {
		panic(b.fault(err.Error()))
	}
	return typ
}

func (b *binder) aggregate(e *sqltree.Expr) typed {
	if b.fold == nil || b.inside {
		panic(b.fault("the aggregate " + e.Op + " is not allowed in that place"))
	}
	b.inside = true
	defer func() { b.inside = false }()
	a := aggregate{function: e.Op, distinct: e.Distinct, args: mapped(e.Args, b.node)}
	result := typed{typ: b.typeOf(e, a.args), unit: unitOf(e, a.args), isWide: true}
	if e.Filter != nil {
		condition := b.node(e.Filter)
		if condition.typ != table.Boolean {
			panic(b.fault("FILTER needs a condition"))
		}
		a.when = []expr{condition.expr}
	}
	switch e.Op {
	case "count_if":
		a.function, a.when, a.args = "count", append(a.when, a.args[0].expr), nil
	case "quantile_cont":
		fraction, ok := table.Float(e.Args[1].Value)
		if !ok || fraction < 0 || fraction > 1 {
			panic(b.fault("quantile_cont needs a fraction from 0 to 1"))
		}
		a.fraction, a.args = fraction, a.args[:1]
	}
	if e.Distinct && (len(a.args) != 1 || e.Op == "median" || e.Op == "quantile_cont") {
		panic(b.fault(e.Op + " does not take DISTINCT"))
	}
	result.expr = b.fold(a)
	return result
}

// literal makes text a parameter. Numbers are written out from their parsed value, so that a formula
// stays readable and functions such as round get the constant that they need.
func literal(value any) typed {
	switch v := value.(type) {
	case string:
		return typed{expr: cast(param(v), table.Text), typ: table.Text}
	case bool:
		return typed{expr: map[bool]expr{true: truth, false: falsehood}[v], typ: table.Boolean}
	case int64:
		return typed{expr: numeral(strconv.FormatInt(v, 10)), typ: table.Integer}
	case float64:
		return typed{expr: numeral(strconv.FormatFloat(v, 'g', -1, 64)), typ: table.Number}
	}
	return typed{expr: null}
}

// numeral brackets a negative number, since two minus signs would start a comment.
func numeral(digits string) expr {
	if strings.HasPrefix(digits, "-") {
		return sql("(" + digits + ")")
	}
	return sql(digits)
}

var comparisons = []string{"=", "<>", "<", "<=", ">", ">=", "is distinct from", "is not distinct from", "between", "in"}

// alignTimes reads '2024-01-31' as a date where a time is expected, and compares a date with a
// timestamp by whole days.
func alignTimes(e *sqltree.Expr, args []typed) {
	has := func(typ table.Type) bool {
		return slices.ContainsFunc(args, func(t typed) bool { return t.typ == typ })
	}
	if e.Op == "||" || e.Op == "concat" || e.Unit == "" && !e.Type.IsTime() && !has(table.Date) && !has(table.Timestamp) {
		return
	}
	for i, arg := range e.Args {
		if text, ok := arg.Value.(string); ok {
			if t, ok := timeOperand(text); ok {
				args[i] = t
			}
		}
	}
	if slices.Contains(comparisons, e.Op) && has(table.Date) {
		copy(args, mapped(args, typed.asDay))
	}
}

func (t typed) asDay() typed {
	if t.typ == table.Timestamp {
		return typed{expr: cast(t.expr, table.Date), typ: table.Date}
	}
	return t
}

func exprs(values []typed) []expr { return mapped(values, func(t typed) expr { return t.expr }) }

// unitOf keeps a unit through the operations that preserve it.
func unitOf(e *sqltree.Expr, args []typed) table.Unit {
	var units []table.Unit
	for _, arg := range args {
		if arg.unit != "" && arg.unit != table.Code && (e.Op != "*" || arg.unit != table.Fraction && arg.unit != table.Percent) {
			units = append(units, arg.unit)
		}
	}
	switch e.Op {
	case "date_diff":
		return table.Unit(e.Unit + "s")
	case "date_part":
		return table.Code
	case "/":
		return quotientUnit(args[0].unit, args[1].unit)
	case "*":
		if len(units) == 1 {
			return units[0]
		}
	case "+", "-", sqltree.OpNegate, sqltree.OpCase, "coalesce", "nullif", "abs", "round", "floor", "ceil", "least", "greatest",
		"sum", "avg", "min", "max", "median", "quantile_cont", "stddev_samp":
		if len(slices.Compact(units)) == 1 {
			return units[0]
		}
	}
	return ""
}

func quotientUnit(a, b table.Unit) table.Unit {
	if b == "" {
		return a
	}
	return ""
}
