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
		return c.applyInUnit(e, exprs(args), typ)
	}
	x, upper := exprs(args), strings.ToUpper(e.Op)
	switch e.Op {
	case "+", "-", "*", "/", "//", "%", sqltree.OpNegate:
		return c.calculate(e.Op, args, typ)
	case "and":
		return and(x...)
	case "or":
		return or(x...)
	case "not":
		return sql("NOT {}", x[0].within(atom)).binding(negation)
	case "is null", "is not null":
		return test("{} "+upper, x[0])
	case "between":
		return test("{} BETWEEN {} AND {}", x...)
	case "in":
		return oneOf(x[0], x[1:])
	case "ilike":
		return c.dialect.likeAnyCase(x[0], call("REPLACE", x[1], sql("'!'"), sql("'!!'")))
	case "||":
		return sql("({} || {})", args[0].asText().within(atom), args[1].asText().within(atom))
	case sqltree.OpCase:
		return sql("CASE "+strings.Repeat("WHEN {} THEN {} ", len(x)/2)+"ELSE {} END", x...)
	case sqltree.OpCast:
		return cast(x[0], typ)
	case sqltree.OpTryCast:
		return sql("TRY_CAST({} AS "+sqlTypes[typ]+")", x[0])
	case "sqrt", "ln", "log10":
		return outsideDomainIsNull(upper, x[0])
	case "floor", "ceil":
		if typ == table.Integer {
			return x[0]
		}
	}
	if e.Op == "like" || slices.Contains(comparisons, e.Op) {
		return test("{} "+upper+" {}", x...)
	}
	return call(upper, x...)
}

func (c *compiler) calculate(op string, args []typed, typ table.Type) expr {
	if op == sqltree.OpNegate {
		return sql("(-{})", args[0].within(atom))
	}
	a, b := args[0].expr, args[1].expr
	switch {
	case op == "/":
		return c.dialect.divide(a, b)
	case op == "//":
		return cast(call("TRUNC", c.dialect.divide(a, b)), table.Integer)
	case op == "%":
		return arithmetic(a, op, call("NULLIF", b, zero))
	case op == "-" && args[1].typ == table.Date:
		return c.dialect.timeBetween("day", b, a)
	case typ == table.Date:
		return cast(c.dialect.addTime("day", a, arithmetic(zero, op, b)), table.Date)
	case op == "*" && typ == table.Number && (a.binds != product || args[0].typ != table.Number):
		// A product of decimals keeps their width, and overflows. A product on the left is a double already.
		return arithmetic(cast(a, table.Number), op, b)
	}
	return arithmetic(a, op, b)
}

func (c *compiler) applyInUnit(e *sqltree.Expr, x []expr, typ table.Type) expr {
	switch e.Op {
	case "date_part":
		return c.dialect.part(e.Unit, x[0])
	case "date_diff":
		return c.dialect.timeBetween(e.Unit, x[0], x[1])
	case "date_trunc":
		return cast(c.dialect.truncate(e.Unit, x[0]), typ)
	}
	return cast(c.dialect.addTime(e.Unit, x[0], cast(x[1], table.Integer)), typ)
}

// outsideDomainIsNull keeps one negative value from failing a whole query.
func outsideDomainIsNull(function string, x expr) expr {
	if function == "SQRT" {
		return call(function, only(x, test("{} >= 0", x)))
	}
	return call(function, only(x, test("{} > 0", x)))
}
