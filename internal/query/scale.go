package query

import (
	"math"
	"slices"

	"assay/internal/sqltree"
	"assay/internal/table"
)

// mayBeWide reports whether a column may hold decimals of 38 digits. Any result column may, since every sum does.
func mayBeWide(column typed) bool {
	return column.of == nil || column.of.IsWide() || column.origin != nil && column.origin.row.input != nil
}

// keepPlaces turns into doubles the numbers among which an operation picks, where they may differ in scale and one may
// be wide. DuckDB would round them all to the wide one's scale. Arithmetic and comparisons keep the greater scale.
func keepPlaces(e *sqltree.Expr, args []typed) {
	if !slices.Contains([]string{sqltree.OpCase, "coalesce", "least", "greatest"}, e.Op) || !anyWide(args) {
		return
	}
	var decimals []int
	var forms []*sqltree.Expr
	for i, arg := range e.Args {
		if number, isLiteral := arg.Value.(float64); args[i].typ == table.Number && (!isLiteral || number != math.Trunc(number)) {
			decimals, forms = append(decimals, i), appendNew(forms, unsigned(arg))
		}
	}
	if len(forms) < 2 {
		return
	}
	for _, i := range decimals {
		args[i].expr = cast(args[i].expr, table.Number)
	}
}

func anyWide(values []typed) bool {
	return slices.ContainsFunc(values, func(t typed) bool { return t.isWide && t.typ.IsNumeric() })
}

// unsigned is an expression of the same scale.
func unsigned(e *sqltree.Expr) *sqltree.Expr {
	for e.Op == sqltree.OpNegate || e.Op == "abs" {
		e = e.Args[0]
	}
	return e
}
