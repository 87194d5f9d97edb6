package query_test

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/datadriven"
	"go.yaml.in/yaml/v3"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/duck"
	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/query"
)

// engines lists where the suite runs. A new dialect adds its row here, and must give the same results.
var engines = []struct {
	name    string
	dialect query.Dialect
	open    func(testing.TB) *sql.DB
}{
	{"duckdb", query.DuckDB, openDuckDB},
}

func openDuckDB(t testing.TB) *sql.DB {
	t.Helper()
	db, err := duck.Open(duck.Settings{"threads": "1"})
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func day(text string) query.Date {
	t, _ := time.Parse(time.DateOnly, text)
	return query.DateOf(t)
}

func shopScope(t testing.TB) query.Scope {
	t.Helper()
	cat := &catalog.Catalog{Source: "shop"}
	must(t, yaml.Unmarshal([]byte(readFile(t, "testdata/shop.yaml")), cat))
	cat.Table("orders").Column("due").Doubt = &catalog.Doubt{Cause: "Day or month could come first.", Remedy: "Pass --date-order."}
	return query.Scope{Catalog: cat, Access: access.Full("test", "shop"), Today: day("2024-03-15")}
}

func loadShop(t testing.TB, db *sql.DB) *sql.DB {
	t.Helper()
	_, err := db.ExecContext(t.Context(), readFile(t, "testdata/shop.sql"))
	must(t, err)
	return db
}

// rowsOf runs a statement, and writes each cell as text, with numbers to six digits.
func rowsOf(ctx context.Context, t failer, db *sql.DB, s query.Statement) [][]string {
	t.Helper()
	rows, err := db.QueryContext(ctx, s.SQL, s.Args...)
	if err != nil {
		t.Fatalf("%v\n%s\n%v", err, s.SQL, s.Args)
	}
	defer rows.Close()
	columns, err := rows.Columns()
	must(t, err)
	var all [][]string
	for rows.Next() {
		cells := make([]any, len(columns))
		for i := range cells {
			cells[i] = new(any)
		}
		must(t, rows.Scan(cells...))
		var row []string
		for _, cell := range cells {
			row = append(row, cellText(*cell.(*any)))
		}
		all = append(all, row)
	}
	must(t, rows.Err())
	return all
}

func cellText(cell any) string {
	switch v := cell.(type) {
	case nil:
		return "NULL"
	case string:
		return v
	case time.Time:
		return strings.TrimSuffix(v.Format(time.DateTime), " 00:00:00")
	}
	if number, err := strconv.ParseFloat(fmt.Sprint(cell), 64); err == nil {
		return strconv.FormatFloat(number+0, 'g', 6, 64)
	}
	return fmt.Sprint(cell)
}

// compileCase compiles a case's query, under its arguments today=, hide=table.column and only=(table, column, value).
func compileCase(t *testing.T, d *datadriven.TestData, dialect query.Dialect) (*query.Compiled, error) {
	t.Helper()
	scope := shopScope(t)
	for _, arg := range d.CmdArgs {
		switch arg.Key {
		case "today":
			scope.Today = day(arg.Vals[0])
		case "hide":
			table, column, _ := strings.Cut(arg.Vals[0], ".")
			scope.Access.Hidden = append(scope.Access.Hidden, access.Column{Table: table, Name: column})
		case "only":
			scope.Access.RowFilters = append(scope.Access.RowFilters,
				access.RowFilter{Table: arg.Vals[0], Condition: arg.Vals[1] + " = '" + arg.Vals[2] + "'"})
		}
	}
	q, err := query.Parse([]byte(d.Input))
	if err != nil {
		return nil, err
	}
	compiled, err := query.Compile(t.Context(), q, scope, dialect)
	if err == nil {
		checkResolve(t.Context(), t, q, scope)
	}
	if again, _ := query.Parse([]byte(d.Input)); !reflect.DeepEqual(q, again) {
		t.Errorf("%s: the query was changed", d.Pos)
	}
	return compiled, err
}

// TestResults runs cases whose rows were worked out from testdata/shop.sql, apart from the compiler.
// They are never rewritten, since that would bless a wrong sum.
func TestResults(t *testing.T) {
	t.Parallel()
	for _, engine := range engines {
		t.Run(engine.name, func(t *testing.T) {
			db := loadShop(t, engine.open(t))
			datadriven.Walk(t, "testdata/results", func(t *testing.T, path string) {
				datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
					compiled, err := compileCase(t, d, engine.dialect)
					must(t, err)
					if got := resultText(t, db, compiled); got != d.Expected {
						t.Errorf("%s:\n%s\ngot:\n%swant:\n%s", d.Pos, d.Input, got, d.Expected)
					}
					return d.Expected
				})
			})
		})
	}
}

func resultText(t *testing.T, db *sql.DB, compiled *query.Compiled) string {
	t.Helper()
	var header []string
	for _, out := range compiled.Outputs {
		header = append(header, out.Name)
	}
	var text strings.Builder
	for _, row := range append([][]string{header}, rowsOf(t.Context(), t, db, compiled.Statement)...) {
		fmt.Fprintln(&text, strings.Join(row, " | "))
	}
	for _, warning := range compiled.Warnings {
		fmt.Fprintln(&text, "!", warning.Key)
	}
	return text.String()
}

// TestTexts covers all that a user reads besides the rows. Run it with -rewrite to regenerate.
func TestTexts(t *testing.T) {
	t.Parallel()
	datadriven.Walk(t, "testdata/texts", func(t *testing.T, path string) {
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			compiled, err := compileCase(t, d, query.DuckDB)
			switch {
			case (err != nil) != (d.Cmd == "refuse"):
				t.Fatalf("%s: the error is %v", d.Pos, err)
			case err != nil:
				kinds := map[problem.Kind]string{problem.Usage: "usage", problem.Unanswerable: "unanswerable", problem.Ambiguous: "ambiguous"}
				return fmt.Sprintf("[%s] %v", kinds[problem.From(err).Kind], problem.From(err))
			case d.Cmd == "sql":
				return fmt.Sprintf("%s\n%v", compiled.SQL, compiled.Args)
			}
			return description(compiled)
		})
	})
}

func description(c *query.Compiled) string {
	var text strings.Builder
	for _, out := range c.Outputs {
		fmt.Fprintf(&text, "%s: %s unit=%s grain=%s additive=%t\n", out.Name, out.Type, out.Unit, out.Grain, out.Additive)
	}
	fmt.Fprintln(&text, "used:", c.Used.Tables, c.Used.Links, c.Used.Columns)
	for _, language := range locale.Languages {
		for _, f := range c.Used.Formulas {
			fmt.Fprintln(&text, f.Name, "=", language.Say(f.Text))
		}
		for _, warning := range c.Warnings {
			fmt.Fprintln(&text, "!", language.Say(warning))
		}
	}
	return text.String()
}
