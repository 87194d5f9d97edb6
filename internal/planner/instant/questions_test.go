package instant_test

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"

	"assay/internal/answer/readas"
	"assay/internal/planner"
	"assay/internal/query"
	"assay/internal/table"
)

// TestQuestions runs testdata/<source>/*. A line of input is a thread, with " // " between its turns, and
// then " => " and SQL for its right result. The output is how each was read; rewriting it never changes the SQL.
func TestQuestions(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"trade", "sheet"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := open(t, name)
			datadriven.Walk(t, filepath.Join("testdata", name), func(t *testing.T, path string) {
				datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
					var out strings.Builder
					for line := range strings.Lines(d.Input) {
						thread, gold, _ := strings.Cut(strings.TrimSpace(line), " => ")
						fmt.Fprintln(&out, f.check(t, d.Cmd, strings.Split(thread, " // "), gold))
					}
					return out.String()
				})
			})
		})
	}
}

var intents = map[string]planner.Intent{"answers": planner.Data, "declines": planner.Declined, "clarifies": planner.Clarify,
	"refuses": planner.Refused, "greets": planner.Greeting, "thanks": planner.Thanks, "helps": planner.Help, "describes": planner.Inventory}

func (f fixture) check(t *testing.T, command string, turns []string, gold string) string {
	t.Helper()
	d := f.ask(t, turns...)
	if want, known := intents[command]; !known || d.Intent != want {
		t.Errorf("%q: got intent %d, and %q wants %d: %s", turns, d.Intent, command, want, d.Language.Say(d.Reason))
	}
	if d.Intent != planner.Data {
		return strings.TrimSpace(fmt.Sprint(d.Language, " ", d.Language.Say(d.Reason), " ", strings.Join(d.Options, " | ")))
	}
	reading := f.reading(t, d)
	if gold == "" {
		t.Errorf("%q: answered as %s", turns, reading)
		return reading
	}
	got, want := f.run(t, f.compile(t, d).Statement), f.run(t, query.Statement{SQL: withLines(gold)})
	if len(want.Rows) == 0 || !holds(got, want, strings.Contains(gold, "ORDER BY")) {
		t.Errorf("%q: read as %s\n got %v\nwant %v", turns, reading, got.Rows, want.Rows)
	}
	for _, assumed := range d.Assumptions {
		reading += " (" + d.Language.Say(assumed) + ")"
	}
	return reading
}

// withLines lets the SQL of a right result read "lines": each order line with all that it links to.
func withLines(sql string) string {
	if !strings.Contains(sql, "FROM lines") {
		return sql
	}
	return `WITH lines AS (SELECT *, quantity * unit_price * (1 - discount) AS net FROM order_lines
		JOIN orders USING (order_id) JOIN customers USING (customer_id) JOIN products USING (product_id)) ` + sql
}

// holds reports whether the result has just the wanted rows, each with the wanted cells in that order among its own.
func holds(got, want table.Table, ordered bool) bool {
	if len(got.Rows) != len(want.Rows) {
		return false
	}
	for i, row := range want.Rows {
		candidates := got.Rows
		if ordered {
			candidates = got.Rows[i : i+1]
		}
		if !slices.ContainsFunc(candidates, func(have []any) bool { return hasCells(have, row) }) {
			return false
		}
	}
	return true
}

func hasCells(have, want []any) bool {
	for _, cell := range have {
		if len(want) == 0 {
			break
		}
		a, isNumber := table.Float(cell)
		if b, ok := table.Float(want[0]); isNumber && ok && math.Abs(a-b) < 1e-6 || cell == want[0] {
			want = want[1:]
		}
	}
	return len(want) == 0
}

// TestReadingsCanBeAskedAgain types each reading and option back, and wants the same rows.
func TestReadingsCanBeAskedAgain(t *testing.T) {
	t.Parallel()
	f := open(t, "trade")
	for _, question := range []string{
		"top 3 customers by sales last year", "average freight by ship mode, not in Germany", "monthly units of tea in 2024",
		"sales in Q1 2024 vs Q1 2023", "customers with no orders since July 2024", "share of sales from snacks",
		"products with fewer than 5 units in stock", "best product by sales in each category", "penjualan per negara tahun lalu",
	} {
		first := f.ask(t, question)
		if first.Intent != planner.Data {
			t.Fatalf("%q: %s", question, first.Language.Say(first.Reason))
		}
		compiled := f.compile(t, first)
		reading := readas.Describe(compiled.Query, f.scope, first.Language)
		again := f.ask(t, reading)
		if again.Intent != planner.Data || !holds(f.run(t, f.compile(t, again).Statement), f.run(t, compiled.Statement), true) {
			t.Errorf("%q was not read back from %q", question, reading)
		}
		for _, option := range first.Options {
			if d := f.ask(t, option); d.Intent != planner.Data || f.reading(t, d) == f.reading(t, first) {
				t.Errorf("%q offers %q, which is no other answer", question, option)
			}
		}
	}
}

func TestAFileNameDoesNotSwallowACondition(t *testing.T) {
	t.Parallel()
	f := openSQL(t, `CREATE TABLE customer_churn AS SELECT 'C' || i AS customer_id, ['Yes', 'No', 'No'][1 + i % 3] AS churn FROM range(9) r(i)`)
	f.check(t, "answers", []string{"how many churned customers"}, "SELECT 3")
	f = openSQL(t, `CREATE TABLE open_tickets AS SELECT i AS id, ['Open', 'Closed', 'Open'][1 + i % 3] AS status FROM range(9) r(i)`)
	f.check(t, "answers", []string{"how many open tickets"}, "SELECT 6")
}

func TestOfSeveralWaysToATableTheSalesAreMeant(t *testing.T) {
	t.Parallel()
	f := openSQL(t, setupOf(t, "trade")+`
		CREATE TABLE quotes AS SELECT i AS quote_id, 1 + i % 6 AS customer_id, DATE '2024-01-01' AS quote_date FROM range(12) r(i);
		CREATE TABLE quote_lines AS SELECT i // 2 AS quote_id, 1 + i % 6 AS product_id FROM range(24) r(i)`)
	f.check(t, "answers", []string{"how many customers bought Snacks in 2025"},
		"SELECT count(DISTINCT customer_id) FROM lines WHERE category = 'Snacks' AND year(order_date) = 2025")
}

func TestNamesAreReadAsTheyAreWritten(t *testing.T) {
	t.Parallel()
	f := openSQL(t, `CREATE TABLE sales_by_month AS FROM (VALUES ('Rent', 10.5, 0.25), ('Power', 4.5, 0.5)) t(account, actual, "% Allocated")`)
	f.check(t, "answers", []string{"actual for Rent"}, "SELECT 10.5")
	f.check(t, "answers", []string{"highest % Allocated"}, "SELECT 0.5")
	f.check(t, "declines", []string{"sales by month"}, "")
}

func TestFiguresAndDatesThatOnlyLookRightAreNotGuessed(t *testing.T) {
	t.Parallel()
	f := openSQL(t, `CREATE TABLE leases AS SELECT i AS lease_id, DATE '2024-01-01' + (30 * i)::INTEGER AS start_date,
			900.5 + i AS monthly_rent, 1 + i % 3 AS bedrooms FROM range(9) r(i);
		CREATE TABLE charges AS SELECT i AS charge_id, i % 9 AS lease_id, DATE '2024-03-25' + i::INTEGER AS due_date,
			DATE '2024-03-25' + (2 * i)::INTEGER AS paid_date, 100.5 + i AS amount_paid FROM range(18) r(i)`)
	f.check(t, "declines", []string{"total monthly rent in April 2024"}, "")
	f.check(t, "answers", []string{"amount paid in April 2024"}, "SELECT sum(amount_paid) FROM charges WHERE month(paid_date) = 4")
	f.check(t, "answers", []string{"how many 2 bedroom leases"}, "SELECT 3")
	f.check(t, "answers", []string{"how many charges were more than 10 days after they were due"}, "SELECT 7")
}

func TestWordsThatGoOnFromADeclinedQuestionAreNotReadAlone(t *testing.T) {
	t.Parallel()
	f, declined := open(t, "trade"), []planner.Turn{{Question: "footfall by city"}}
	for question, want := range map[string]planner.Intent{"wholesale customers only": planner.Declined, "sales for Spain only": planner.Data} {
		d := must(f.planner.Decide(t.Context(), planner.Request{Question: question, Today: today, Recent: declined}))(t)
		if d.Intent != want {
			t.Errorf("%q: got intent %d, want %d", question, d.Intent, want)
		}
	}
}
