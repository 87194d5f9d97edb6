package query

import (
	"slices"
	"strings"

	"assay/internal/sqltree"
	"assay/internal/table"
)

// apply writes one operator or function of an expression, whose result has the given type.
func (c *compiler) apply(e *sqltree.Expr, args []typed, typ table.Type) expr {
	if e.Unit != "" {
		return applyInUnit(e, args, typ)
	}
	x, upper := exprs(args), strings.ToUpper(e.Op)
	switch e.Op {
	case "+", "-", "*", "/", "//", "%", sqltree.OpNegate:
		return calculate(e.Op, args, typ)
	case "and":
		return and(x...)
	case "or":
		return or(x...)
	case "not":
		return not(x[0])
	case "is null", "is not null":
		return test("{} "+upper, x[0])
	case "is distinct from":
		return not(isSame(args[0], args[1]))
	case "is not distinct from":
		return isSame(args[0], args[1])
	case "between":
		return test("{} BETWEEN {} AND {}", mapped(args, typed.ordered)...)
	case "in":
		return oneOf(args[0], args[1:])
	case sqltree.OpCase:
		for i := 0; i < len(x)-1; i += 2 {
			x[i] = holds(x[i])
		}
		return sql("CASE "+strings.Repeat("WHEN {} THEN {} ", len(x)/2)+"ELSE {} END", x...)
	case sqltree.OpCast, sqltree.OpTryCast:
		return applyCast(e.Op, args[0], typ)
	case "coalesce", "least", "greatest", "nullif":
		if len(x) == 1 {
			return x[0]
		}
		return call(upper, x...).as(e.Op, string(typ))
	case "abs", "sign", "round", "floor", "ceil", "trunc", "power", "exp", "sqrt", "ln", "log10":
		return applyToNumbers(upper, x, typ)
	case "make_date":
		return call(upper, x...)
	}
	if slices.Contains(comparisons, e.Op) {
		return compare(args[0], e.Op, args[1])
	}
	return c.applyToText(e, args)
}

func applyCast(op string, value typed, to table.Type) expr {
	switch {
	case value.typ == to || value.typ == "":
		return cast(value.expr, to) // a decimal still becomes a double
	case op == sqltree.OpTryCast:
		return value.tryConvert(to)
	}
	return value.convert(to)
}

func applyToNumbers(function string, x []expr, typ table.Type) expr {
	switch function {
	case "SQRT": // one negative value must not fail a whole query
		return call(function, only(inDoubles(x[0]), test("{} >= 0", x[0])))
	case "LN", "LOG10":
		return call(function, only(inDoubles(x[0]), test("{} > 0", x[0])))
	case "POWER", "EXP":
		return call(function, mapped(x, inDoubles)...)
	case "SIGN":
		return wide(call(function, x...))
	case "ROUND":
		rounded := round(x[0], append(x, zero)[1])
		if typ == table.Integer {
			return wide(rounded)
		}
		return rounded
	case "FLOOR", "CEIL", "TRUNC":
		if typ == table.Integer {
			return x[0]
		}
	}
	return call(function, x...)
}

func (c *compiler) applyToText(e *sqltree.Expr, args []typed) expr {
	x := exprs(args)
	switch e.Op {
	case "||":
		return chain(mapped(args, typed.asText))
	case "concat":
		return call("CONCAT", mapped(args, typed.asText)...)
	case "ilike":
		x = mapped(x, lowered)
		fallthrough
	case "like":
		return test("{} LIKE {}", x...).as("like", "")
	case "contains", "starts_with", "ends_with":
		return matches(e.Op, x[0], x[1])
	case "left", "right", "substring", "split_part":
		c.requirePlainPlaces(e)
		if e.Op == "substring" && len(x) == 2 {
			return rest(x[0], x[1])
		}
	}
	return call(strings.ToUpper(e.Op), x...)
}

func lowered(text expr) expr { return call("LOWER", text) }

// matches is contains, starts_with or ends_with.
func matches(function string, text, piece expr) expr {
	e := call(strings.ToUpper(function), text, piece)
	e.isTest = true
	return e
}

// requirePlainPlaces refuses what databases count each in its own way: places that may be 0 or negative.
func (c *compiler) requirePlainPlaces(e *sqltree.Expr) {
	for _, arg := range e.Args[1:] {
		count, _ := arg.Value.(int64)
		if text, _ := arg.Value.(string); c.dialect.isDatabase() && count < 1 && text == "" {
			panic(c.dialect.refuses("Give it constants above 0, or keep a local copy of the source.",
				"In %s, %s takes no computed, empty or negative argument.", c.dialect.name, e.Op))
		}
	}
}

func calculate(op string, args []typed, typ table.Type) expr {
	a := args[0].expr
	if typ == table.Integer && args[0].typ == table.Integer && op != "//" {
		a = wide(a)
	}
	if op == sqltree.OpNegate {
		return sql("(-{})", a.within(atom))
	}
	b := args[1].expr
	switch {
	case op == "/":
		return divide(a, b)
	case op == "//":
		return cast(call("TRUNC", divide(a, b)), table.Integer)
	case op == "%":
		return arithmetic(a, op, call("NULLIF", b, zero)).as("remainder", string(typ))
	case op == "-" && args[1].typ == table.Date:
		return timeBetween("day", b, a)
	case typ == table.Date:
		return cast(addTime("day", a, arithmetic(wide(zero), op, b)), table.Date)
	case op == "*" && typ == table.Number && (a.binds != product || args[0].typ != table.Number):
		// A product of decimals keeps their width, and overflows. A product on the left is a double already.
		return arithmetic(cast(a, table.Number), op, b)
	}
	return arithmetic(a, op, b)
}

func applyInUnit(e *sqltree.Expr, args []typed, typ table.Type) expr {
	x := exprs(args)
	switch e.Op {
	case "date_part":
		return timePart(e.Unit, x[0])
	case "date_diff":
		return timeBetween(e.Unit, x[0], x[1])
	case "date_trunc":
		return cast(truncate(e.Unit, x[0]), typ)
	}
	return cast(addTime(e.Unit, x[0], args[1].convert(table.Integer)), typ)
}
