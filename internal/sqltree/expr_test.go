package sqltree_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"assay/internal/problem"
	"assay/internal/sqltree"
	"assay/internal/table"
)

func prefixForm(e *sqltree.Expr) string {
	switch e.Op {
	case sqltree.OpColumn:
		return strings.Join(e.Name, ".")
	case sqltree.OpLiteral:
		return fmt.Sprintf("%#v", e.Value)
	}
	parts := []string{e.Op, e.Unit, string(e.Type)}
	if e.Distinct {
		parts = append(parts, "distinct")
	}
	for _, arg := range e.Args {
		parts = append(parts, prefixForm(arg))
	}
	if e.Filter != nil {
		parts = append(parts, "where", prefixForm(e.Filter))
	}
	return "(" + strings.Join(strings.Fields(strings.Join(parts, " ")), " ") + ")"
}

var acceptedExprs = map[string]string{
	`SUM(qty * "Unit Price" * (1 - t.d))`:        "(sum (* (* qty Unit Price) (- 1 t.d)))",
	"count(DISTINCT a) FILTER (WHERE b IS NULL)": "(count distinct a where (is null b))",
	"count(*) / -a":                     "(/ (count) (negate a))",
	"CASE a WHEN 1.5 THEN '' END":       `(case (= a 1.5) "" <nil>)`,
	"if(a, true, 2e3)":                  "(case a true 2000)",
	"a NOT IN (1, 2) OR b NOT LIKE 'x'": `(or (not (in a 1 2)) (not (like b "x")))`,
	"datediff('DAYS', a, current_date)": "(date_diff day a (today))",
	"extract(year FROM a) + month(a)":   "(+ (date_part year a) (date_part month a))",
	"a - INTERVAL '2 months'":           "(date_add month a (negate 2))",
	"a::DECIMAL(10, 2)":                 "(round (cast number a) 2)",
	"ifnull(nullif(a, 0), 1) -- note":   "(coalesce (nullif a 0) 1)",
}

var refusedExprs = map[string]string{
	"":                         "cannot be used",
	"a +":                      "DuckDB says",
	"a, b":                     "one expression",
	"a b":                      "one expression",
	"a FROM t":                 "one expression",
	"a WHERE b":                "one expression",
	"a GROUP BY ALL":           "one expression",
	"DISTINCT a":               "one expression",
	"1 UNION SELECT 2":         "one expression",
	"1; SELECT 2":              "2 statements",
	"(SELECT 1)":               "subquery",
	"*":                        "star",
	"$1":                       "parameter",
	"sum(a) OVER ()":           "window",
	"repeat('a', 9)":           "repeat is not allowed",
	"other.abs(a)":             "called plainly",
	"sum(a ORDER BY b)":        "called plainly",
	"round(x := 1)":            "called plainly",
	"abs(DISTINCT a)":          "Only an aggregate",
	"abs(a, b)":                "does not take 2",
	"date_diff(a, b, c)":       "unit of date_diff",
	"a + INTERVAL '1.5 days'":  "whole number",
	"a::JSON":                  "cast to json",
	deepRoots:                  "nested too deeply",
	"1e999":                    "out of range",
	"a IN (" + manyOnes + "1)": "more than 2000 parts",
}

var (
	manyOnes  = strings.Repeat("1,", 2000)
	deepRoots = strings.Repeat("sqrt(", 40) + "a" + strings.Repeat(")", 40)
)

func TestParseExpr(t *testing.T) {
	t.Parallel()
	for text, want := range acceptedExprs {
		e, err := sqltree.ParseExpr(t.Context(), text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := prefixForm(e); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		} else if again, _ := sqltree.ParseExpr(t.Context(), text); again != e {
			t.Errorf("%s was parsed twice", text)
		}
	}
	for text, want := range refusedExprs {
		if _, err := sqltree.ParseExpr(t.Context(), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", text, err, want)
		}
	}
}

func TestExprResultType(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		text string
		args []table.Type
		want string
	}{
		{"a + b", []table.Type{table.Integer, table.Number}, "number"},
		{"a / b", []table.Type{table.Integer, table.Integer}, "number"},
		{"a - b", []table.Type{table.Date, table.Date}, "integer"},
		{"a - b", []table.Type{table.Timestamp, table.Date}, "- is given timestamp where it needs number"},
		{"coalesce(a, b, c)", []table.Type{"", table.Date, table.Timestamp}, "timestamp"},
		{"if(a, b, c)", []table.Type{table.Boolean, table.Text, table.Integer}, "case mixes text with integer"},
		{"date_trunc('hour', a)", []table.Type{table.Timestamp}, "timestamp"},
		{"date_trunc('week', a)", []table.Type{table.Timestamp}, "date"},
	} {
		e, err := sqltree.ParseExpr(t.Context(), c.text)
		if err != nil {
			t.Fatal(err)
		}
		typ, err := e.ResultType(c.args)
		if got := string(typ); err == nil && got != c.want || err != nil && err.Error() != c.want {
			t.Errorf("%s of %v: got %s, %v", c.text, c.args, got, err)
		}
	}
}

// FuzzParseExpr requires that any text is refused with a reason, or gives a tree that can be typed.
func FuzzParseExpr(f *testing.F) {
	for _, seeds := range []map[string]string{acceptedExprs, refusedExprs} {
		for text := range seeds {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := sqltree.ParseExpr(t.Context(), text)
		if _, explained := errors.AsType[*problem.Error](err); explained {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		for e := range tree.All() {
			if _, err := e.ResultType(make([]table.Type, len(e.Args))); err != nil {
				t.Errorf("NULL does not fit %s: %v", prefixForm(e), err)
			}
		}
	})
}
