// Package querytest holds a small shop, and the means to run typed queries on it.
package querytest

import (
	"context"
	"database/sql"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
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
	"assay/internal/query"
)

// ShopSQL makes the shop's tables in DuckDB.
//
//go:embed shop.sql
var ShopSQL string

//go:embed shop.yaml
var shopYAML string

// OpenDuckDB opens a database in memory, and runs a script in it.
func OpenDuckDB(t testing.TB, script string) *sql.DB {
	t.Helper()
	db, err := duck.Open(duck.Settings{"threads": "1"})
	Must(t, err)
	t.Cleanup(func() { Must(t, db.Close()) })
	_, err = db.ExecContext(t.Context(), script)
	Must(t, err)
	return db
}

// Failer is a test, or one round of a property test.
type Failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Must ends the test on an error.
func Must(t Failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// Day reads YYYY-MM-DD.
func Day(text string) query.Date {
	t, _ := time.Parse(time.DateOnly, text)
	return query.DateOf(t)
}

// Scope grants all of a catalog that is written in YAML.
func Scope(t testing.TB, catalogYAML string) query.Scope {
	t.Helper()
	cat := &catalog.Catalog{Source: "shop"}
	Must(t, yaml.Unmarshal([]byte(catalogYAML), cat))
	return query.Scope{Catalog: cat, Access: access.Full("test", "shop"), Today: Day("2024-03-15")}
}

// Shop is the scope of ShopSQL's tables.
func Shop(t testing.TB) query.Scope {
	t.Helper()
	scope := Scope(t, shopYAML)
	due := scope.Catalog.Table("orders").Column("due")
	due.Doubt = &catalog.Doubt{Cause: "Day or month could come first.", Remedy: "Pass --date-order."}
	return scope
}

// Cells runs a statement.
func Cells(ctx context.Context, db *sql.DB, s query.Statement) (all [][]any, err error) {
	rows, err := db.QueryContext(ctx, s.SQL, s.Args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	for err == nil && rows.Next() {
		cells, targets := make([]any, len(columns)), make([]any, len(columns))
		for i := range cells {
			targets[i] = &cells[i]
		}
		err, all = rows.Scan(targets...), append(all, cells)
	}
	return all, errors.Join(err, rows.Err())
}

// Rows runs a statement, and writes each cell as text.
func Rows(ctx context.Context, t Failer, db *sql.DB, s query.Statement) [][]string {
	t.Helper()
	rows, err := Cells(ctx, db, s)
	if err != nil {
		t.Fatalf("%v\n%s\n%v", err, s.SQL, s.Args)
	}
	return Texts(rows)
}

// Texts writes each cell as text.
func Texts(rows [][]any) (all [][]string) {
	for _, cells := range rows {
		var row []string
		for _, cell := range cells {
			row = append(row, CellText(cell))
		}
		all = append(all, row)
	}
	return all
}

// CellText writes a number to six digits.
func CellText(cell any) string {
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

// CompileCase compiles a case's query, under its arguments today=, hide=table.column and only=(table, column, value).
func CompileCase(t *testing.T, d *datadriven.TestData, scope query.Scope, dialect query.Dialect) (*query.Compiled, error) {
	t.Helper()
	for _, arg := range d.CmdArgs {
		switch arg.Key {
		case "today":
			scope.Today = Day(arg.Vals[0])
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
		CheckResolve(t.Context(), t, q, scope)
	}
	if again, _ := query.Parse([]byte(d.Input)); !reflect.DeepEqual(q, again) {
		t.Errorf("%s: the query was changed", d.Pos)
	}
	return compiled, err
}

// CheckResolve requires that resolving is idempotent, and that a resolved query survives JSON.
func CheckResolve(ctx context.Context, t Failer, q query.Query, scope query.Scope) {
	t.Helper()
	once, err := query.Resolve(ctx, q, scope)
	Must(t, err)
	stored, err := json.Marshal(once)
	Must(t, err)
	parsed, err := query.Parse(stored)
	Must(t, err)
	twice, err := query.Resolve(ctx, parsed, scope)
	Must(t, err)
	if again, _ := json.Marshal(twice); string(again) != string(stored) {
		t.Fatalf("resolved once:\n%s\nand twice:\n%s", stored, again)
	}
}
