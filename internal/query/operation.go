package query

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/table"
)

// typed is an expression with what is known of its values.
type typed struct {
	expr
	typ  table.Type
	unit table.Unit
	// of is set when the expression is just this column.
	of *catalog.Column
	// bare is that column as a database holds it, where reading changes it. A looser test of it, beside
	// the true one, lets the database use an index or skip partitions.
	bare *expr
	// isWide is set, within an expression string, for what may be a decimal of 38 digits.
	isWide bool
}

// marked is e itself, unless a dialect spells the operation.
func marked(op string, kind table.Type, e expr) expr {
	return sql("{}", e).binding(e.binds).as(op, string(kind))
}

// wide is a whole number with which arithmetic has 64 bits and a sign.
func wide(e expr) expr { return marked("wide", "", e) }

// inDoubles is a number with which arithmetic keeps its fractions.
func inDoubles(e expr) expr { return marked("real", "", e) }

// exact equals another exact value only if they are the same.
func (t typed) exact() expr { return t.markedIfText("exact") }

// ordered sorts by code points, if it is text.
func (t typed) ordered() expr { return t.markedIfText("ordered") }

func (t typed) markedIfText(op string) expr {
	if t.typ == table.Text {
		return marked(op, "", t.expr)
	}
	return t.expr
}

// partitionKey is what a window is partitioned by.
func (t typed) partitionKey() expr { return marked("partition", t.typ, t.expr) }

func compare(a typed, op string, b typed) expr {
	if op == "=" || op == "<>" {
		return test("{} "+op+" {}", a.exact(), b.exact())
	}
	return test("{} "+op+" {}", a.ordered(), b.ordered())
}

// isSame holds for equal values, and for two NULLs.
func isSame(a, b typed) expr {
	return test("{} IS NOT DISTINCT FROM {}", a.exact(), b.exact()).as("same", "")
}

func oneOf(value typed, others []typed) expr {
	if len(others) == 1 {
		return compare(value, "=", others[0])
	}
	return test("{} IN ({})", value.exact(), joined(", ", mapped(others, typed.exact)))
}

// sortKey puts NULL last in both directions.
func sortKey(value typed, descending bool) expr {
	if descending {
		return sql("{} DESC NULLS LAST", value.ordered()).as("descending", "")
	}
	return sql("{} NULLS LAST", value.ordered()).as("ascending", "")
}

// divide is real division, even of integers, and gives NULL for a zero divisor.
func divide(a, b expr) expr {
	return arithmetic(inDoubles(a), "/", call("NULLIF", b, zero).as("divisor", ""))
}

// subtract gives a result of the given type.
func subtract(a, b expr, typ table.Type) expr {
	if typ == table.Integer {
		a = wide(a)
	}
	return arithmetic(a, "-", b)
}

// round takes halves away from zero.
func round(e, places expr) expr { return call("ROUND", e, places) }

var sqlTypes = map[table.Type]string{
	table.Text: "VARCHAR", table.Integer: "BIGINT", table.Number: "DOUBLE",
	table.Boolean: "BOOLEAN", table.Date: "DATE", table.Timestamp: "TIMESTAMP",
}

// cast is for the conversions on which all engines agree.
func cast(e expr, to table.Type) expr {
	if e.op == "to" && e.kind == string(to) {
		return e
	}
	return sql("CAST({} AS "+sqlTypes[to]+")", e).as("to", string(to))
}

// convert is for any conversion.
func (t typed) convert(to table.Type) expr {
	switch {
	case t.typ == to:
		return t.expr
	case t.typ == "":
		return cast(t.expr, to)
	case t.typ == table.Number && to == table.Integer:
		return cast(round(t.expr, zero), to)
	}
	return cast(t.expr, to).as("convert", string(t.typ+" to "+to))
}

// tryConvert gives NULL for text that does not convert.
func (t typed) tryConvert(to table.Type) expr {
	tried := sql("TRY_CAST({} AS "+sqlTypes[to]+")", t.expr)
	switch {
	case t.typ == table.Text:
		return tried.as("try", "text to "+string(to))
	case t.typ == table.Number && to == table.Integer:
		return sql("TRY_CAST({} AS BIGINT)", round(t.expr, zero)).as("convert", "integer to integer")
	}
	return tried.as("convert", string(t.typ+" to "+to))
}

func (t typed) asText() expr { return t.convert(table.Text) }

// asLabel is text to show, which each engine may write in its own way.
func (t typed) asLabel() expr {
	if t.typ == table.Number || t.typ == table.Timestamp {
		return cast(t.expr, table.Text)
	}
	return t.asText()
}

// folded calls an aggregate function.
func folded(function string, args ...typed) expr {
	e := call(strings.ToUpper(function), exprs(args)...)
	e.kind, e.folds = string(args[0].typ), true
	return e
}

// equalKeys compares keys of unlike types as text, since "A7" would fail a cast to a number.
func equalKeys(a, b typed) expr {
	if a.typ != b.typ && (a.typ == table.Text || b.typ == table.Text) {
		a, b = typed{expr: a.asText(), typ: table.Text}, typed{expr: b.asText(), typ: table.Text}
	}
	equal := compare(a, "=", b)
	if a.bare == nil || b.bare == nil {
		return equal
	}
	natives := []string{nativeType(a.of), nativeType(b.of)}
	areAll := func(list string) bool {
		return !slices.ContainsFunc(natives, func(native string) bool { return !isAmong(list, native) })
	}
	switch {
	case areAll(uuidTypes):
		return test("{} = {}", *a.bare, *b.bare)
	case natives[0] == natives[1] || areAll(characterTypes):
		return and(test("{} = {}", *a.bare, *b.bare), equal)
	}
	return equal
}
