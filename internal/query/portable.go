package query

import (
	"slices"
	"strings"

	"assay/internal/table"
)

// portable writes an operation in the SQL that most databases share, where DuckDB's own would fail on
// some, or give other values.
func (d *dialect) portable(e expr) (_ expr, differs bool) {
	x, typ := e.args, table.Type(e.kind)
	switch e.op {
	case "wide":
		return cast(x[0], table.Integer), true
	case "real":
		return cast(x[0], table.Number), true
	case "bare day":
		return cast(x[0], table.Date), true
	case "untrue":
		if d.noBooleans {
			return test("{} = 0", oneIf(x[0])), true
		}
		return not(call("COALESCE", x[0], falsehood)), true
	case "same":
		if d.noBooleans {
			return test("{} = 1", oneIf(or(test("{} = {}", x...), and(isNull(x[0]), isNull(x[1]))))), true
		}
	case "least", "greatest":
		return extreme(e.op, mapped(x, func(e expr) typed { return typed{expr: e, typ: typ} })).expr, true
	case "nullif":
		if d.padded && typ == table.Text {
			return only(x[0], untrue(compare(typed{expr: x[0], typ: typ}, "=", typed{expr: x[1], typ: typ}))), true
		}
	case "convert", "try":
		return d.portableCast(e), true
	case "between":
		return portableDifference(e.kind, x[0], x[1]), true
	case "zone":
		return byOffsets(x[0], x[1].value.(string)), true
	}
	return d.portableText(e)
}

// extreme skips NULL, as DuckDB does and most databases do not.
func extreme(op string, values []typed) typed {
	if len(values) == 1 {
		return values[0]
	}
	a, b := extreme(op, values[:len(values)/2]), extreme(op, values[len(values)/2:])
	wins := compare(a, map[string]string{"least": "<", "greatest": ">"}[op], b)
	return typed{expr: call("COALESCE", only(a.expr, wins), b.expr, a.expr), typ: a.typ}
}

func (d *dialect) portableText(e expr) (_ expr, differs bool) {
	x := e.args
	text := func(e expr) typed { return typed{expr: e, typ: table.Text} }
	switch e.op {
	case "concat":
		return chain(mapped(x, func(e expr) expr { return call("COALESCE", e, noText) })), true
	case "words":
		spaced := mapped(x, func(e expr) expr { return call("COALESCE", chain([]expr{sql("' '"), e}), noText) })
		return call("NULLIF", rest(chain(spaced), sql("2")), noText), true
	case "row":
		// Each part comes after its length, so that no two keys give the same text.
		parts := mapped(x, func(e expr) []expr { return []expr{cast(call("LENGTH", e), table.Text), sql("':'"), e} })
		return typed{expr: chain(slices.Concat(parts...)), typ: table.Text}.exact(), true
	case "left":
		return call("SUBSTRING", x[0], one, x[1]), true
	case "right":
		start := arithmetic(arithmetic(call("LENGTH", x[0]), "-", x[1]), "+", one)
		return rest(x[0], sql("CASE WHEN {} THEN {} ELSE 1 END", holds(test("{} > 1", start)), start)), true
	case "contains":
		return test("{} > 0", sql("POSITION({} IN {})", x[1].within(atom), x[0].within(atom))), true
	case "starts_with":
		return compare(text(call("LEFT", x[0], call("LENGTH", x[1]))), "=", text(x[1])), true
	case "ends_with":
		return compare(text(call("RIGHT", x[0], call("LENGTH", x[1]))), "=", text(x[1])), true
	case "like":
		// In DuckDB no character escapes another.
		return test("{} LIKE REPLACE({}, '!', '!!') ESCAPE '!'", x...), true
	}
	return e, false
}

var noText = sql("''")

func chain(parts []expr) expr {
	text := parts[0]
	for _, part := range parts[1:] {
		text = sql("({} || {})", text.within(atom), part.within(atom)).as("||", "")
	}
	return text
}

func rest(text, from expr) expr { return call("SUBSTRING", text, from).as("substring", "rest") }

const (
	numeralPattern = "^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9][0-9]?)? *$"
	dayPattern     = "^[0-9][0-9][0-9][0-9]-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])$"
)

// portableCast refuses the casts in which engines write or guess formats each in its own way.
func (d *dialect) portableCast(e expr) expr {
	source, target, _ := strings.Cut(e.kind, " to ")
	x, from, to := e.args[0], table.Type(source), table.Type(target)
	switch {
	case e.op == "try" && to == table.Integer:
		return sql("TRY_CAST(TRY_CAST({} AS DECIMAL(38, 10)) AS BIGINT)", call("TRIM", x))
	case e.op == "try" && to == table.Number:
		return sql("TRY_CAST({} AS DOUBLE)", call("TRIM", x))
	case from == table.Text && to == table.Date:
		isISO, day := holds(test("{} LIKE '____-__-__%'", x)), call("LEFT", x, sql("10"))
		if e.op == "try" {
			return sql("TRY_CAST({} AS DATE)", only(day, isISO)).as("try day", "")
		}
		return cast(sql("CASE WHEN {} THEN {} ELSE {} END", isISO, day, chain([]expr{sql("'not YYYY-MM-DD: '"), x})), to)
	case from == table.Boolean && to == table.Text:
		return cast(byTruth(x, sql("'true'"), sql("'false'")), to)
	case from == table.Boolean && to.IsNumeric():
		return cast(byTruth(x, one, zero), to)
	case from.IsNumeric() && to == table.Boolean:
		return test("{} <> 0", x)
	case from == table.Text && to.IsNumeric():
		return cast(call("TRIM", x), to)
	case from.IsNumeric() && to.IsNumeric(), from.IsTime() && to.IsTime(),
		to == table.Text && (from == table.Integer || from == table.Date):
		return cast(x, to)
	}
	panic(d.cannot(e))
}

func byTruth(condition, yes, no expr) expr {
	return sql("CASE WHEN {} THEN {} WHEN {} THEN {} END", holds(condition), yes, holds(not(condition)), no)
}
