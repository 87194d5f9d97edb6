package suite_test

import (
	"fmt"
	"strings"
	"testing"

	"assay/internal/query"
	"assay/internal/query/querytest"
)

const decimalsSQL = `CREATE TABLE lines (kind VARCHAR, amount DECIMAL(18, 2), rate DECIMAL(18, 4), cost DECIMAL(38, 2), fee DECIMAL(38, 6));
	INSERT INTO lines VALUES ('a', 0.10, 0.1234, 1.00, 0.123456), ('a', 0.10, NULL, 2.00, NULL), ('b', 0.10, 0.0001, NULL, 0.000001)`

const decimalsYAML = `
tables:
  - name: lines
    columns: [{name: kind, type: text}, {name: amount, type: number}, {name: rate, type: number}, {name: cost, type: number},
      {name: fee, type: number}]
metrics:
  - {name: either, table: lines, expression: "coalesce(sum(rate), sum(amount))"}
  - {name: net, table: lines, expression: "sum(amount * 3 * (1 - rate))"}`

// DuckDB rounds to the lesser scale where decimals meet in one list and one of them has 38 digits, as every sum has.
func TestDecimalsOfUnlikeScalesKeepTheirPlaces(t *testing.T) {
	t.Parallel()
	db, scope := querytest.OpenDuckDB(t, decimalsSQL), querytest.Scope(t, decimalsYAML)
	scope.Catalog.Table("lines").Column("cost").StoreAs("DECIMAL(38,2)")
	scope.Catalog.Table("lines").Column("fee").StoreAs("DECIMAL(38,6)")
	const sums = "{agg: sum, field: amount, name: coarse, hidden: true}, {agg: sum, field: rate, name: fine, hidden: true}"
	formula := func(text string) string { return "measures: [" + sums + ", {formula: '" + text + "', name: x}]" }
	sum := func(text string) string { return `measures: [{agg: sum, table: lines, expr: "` + text + `", name: x}]` }
	for _, c := range []struct {
		query, want string
		isExact     bool
	}{
		{"measures: [{metric: either}]", "0.1235", false},
		{formula("least(fine, coarse)"), "0.1235", false},
		{formula("greatest(coarse, 0.305)"), "0.305", false},
		{formula("CASE WHEN coarse > 1 THEN round(fine) ELSE fine END"), "0.1235", false},
		{formula("coalesce(fine + 1, coarse - 1)"), "1.1235", false},
		{formula("fine") + "\nhaving: [{expr: 'least(fine, coarse)', op: gt, values: [0.123]}]", "0.1235", false},
		{"from: {measures: [{agg: sum, field: amount, name: a}, {agg: sum, field: rate, name: b}]}\n" +
			"measures: [{agg: max, table: input, expr: 'least(a, b)', name: x}]", "0.1235", false},
		{sum("coalesce(fee, cost)"), "2.12346", false},
		{sum("CASE WHEN kind = 'a' THEN cost ELSE rate END"), "3.0001", false},
		{sum("least(cost, 0.125)"), "0.375", false},

		// Where no places are at risk, sums do not drift.
		{sum("coalesce(rate, amount)"), "0.2235", true},
		{sum("CASE WHEN kind = 'b' THEN -fee ELSE abs(fee) END"), "0.123455", true},
		{sum("coalesce(fee, 0.0)"), "0.123457", true},
		{formula("coalesce(fine, 0) - coalesce(coarse, 0)"), "-0.1765", true},

		// Each measure has its own column in stacked legs, and arithmetic keeps the greater scale.
		{"measures: [{agg: sum, field: cost}, {agg: sum, field: fee}]", "3 0.123457", true},
		{"measures: [{agg: sum, field: cost}, {agg: sum, field: fee}]\nfilters: [{field: kind, op: is, values: [b]}]\n" +
			"compare: {against: [{field: kind, op: is, values: [a]}]}", "NULL 3 -3 -1 1e-06 0.123456 -0.123455 -0.999992", true},
		{"measures: [" + sums + ", {calc: difference, of: coarse, over: fine}, {calc: ratio, of: fine, over: coarse}]", "0.1765 0.411667", true},
		{"measures: [" + sums + ", {calc: share, of: fine}, {calc: running, of: fine}]\ndimensions: [{field: kind}]\norder: [{by: kind}]",
			"a 0.99919 0.1234 b 0.000809717 0.1235", true},
		{"measures: [{metric: net}, {agg: sum, field: amount}]", "0.56295 0.3", false},
	} {
		q, err := query.Parse([]byte(c.query))
		must(t, err)
		compiled, err := query.Compile(t.Context(), q, scope, query.DuckDB)
		must(t, err)
		got := strings.NewReplacer("[", "", "]", "").Replace(fmt.Sprint(querytest.Rows(t.Context(), t, db, compiled.Statement)))
		if got != c.want || c.isExact && strings.Contains(compiled.SQL, "DOUBLE") {
			t.Errorf("%s\ngot %s, want %s\n%s", c.query, got, c.want, compiled.SQL)
		}
		checkRolled(t.Context(), t, db, compiled)
	}
}
