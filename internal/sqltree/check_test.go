package sqltree_test

import (
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/duckdb/duckdb-go/v2"
	"pgregory.net/rapid"

	"assay/internal/duck"
	"assay/internal/problem"
	"assay/internal/sqltree"
)

var shopTables = []sqltree.Table{
	{Name: "orders", Columns: []string{"id", "customer", "Total Due"}},
	{Name: "customers", Columns: []string{"id", "name"}},
}

var readCases = map[string]string{
	"SELECT 1":                                    "[]",
	"SELECT count(*) FROM orders":                 "[{orders []}]",
	"FROM ORDERS":                                 "[{orders [id customer Total Due]}]",
	"SELECT * EXCLUDE (ID) FROM orders":           "[{orders [customer Total Due]}]",
	"SELECT id FROM orders ORDER BY ALL":          "[{orders [id]}]",
	`SELECT 1 FROM orders ORDER BY "total due"`:   "[{orders [Total Due]}]",
	"SELECT b FROM orders o(a, b)":                "[{orders [customer]}]",
	"SELECT c FROM customers c":                   "[{customers [id name]}]",
	"SELECT name.upper() FROM customers":          "[{customers [name]}]",
	"FROM (SELECT id FROM orders)":                "[{orders [id]}]",
	"WITH orders AS (SELECT 1 AS id) FROM orders": "[]",

	"SELECT c.* FROM orders o JOIN customers c ON o.customer = c.id":                     "[{orders [customer]} {customers [id name]}]",
	"SELECT 1 FROM orders JOIN customers USING (id)":                                     "[{orders [id]} {customers [id]}]",
	"SELECT 1 FROM orders NATURAL JOIN customers":                                        "[{orders [id]} {customers [id]}]",
	"SELECT (SELECT name FROM customers WHERE id = customer) FROM orders":                "[{orders [customer]} {customers [id name]}]",
	"SELECT id FROM orders UNION SELECT 1 FROM customers":                                "[{orders [id]} {customers []}]",
	"WITH RECURSIVE r AS (SELECT id FROM orders UNION SELECT id FROM r) SELECT * FROM r": "[{orders [id]}]",
}

func TestCheckTellsWhatIsRead(t *testing.T) {
	t.Parallel()
	for statement, want := range readCases {
		if read, err := sqltree.Check(t.Context(), statement, shopTables); err != nil || fmt.Sprint(read) != want {
			t.Errorf("%s: got %v, %v; want %s", statement, read, err, want)
		}
	}
}

var refusalCases = map[string]string{
	"FROM order_lines":                      `There is no table named "order_lines". Use one of these tables: orders, customers.`,
	"FROM other.orders":                     `There is no table named "other.orders".`,
	"SELECT stats(id) FROM orders":          `The function "stats" is unknown or not allowed.`,
	"FROM duckdb_settings()":                `The table function "duckdb_settings" is unknown or not allowed.`,
	"SELECT NULL::STRUCT(a VARIANT[])":      `The type "VARIANT" is unknown or not allowed.`,
	"WITH x AS (DELETE FROM orders) FROM x": "not a plain SELECT",
	"SELECT $1":                             "It holds a parameter",
	"SHOW TABLES":                           "Use one of these tables",
}

func TestCheckSaysWhyItRefuses(t *testing.T) {
	t.Parallel()
	for statement, want := range refusalCases {
		if _, err := sqltree.Check(t.Context(), statement, shopTables); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", statement, err, want)
		}
	}
}

func TestListNamesQuotesAndCuts(t *testing.T) {
	t.Parallel()
	got := sqltree.ListNames(append([]string{"Total Due"}, strings.Fields(strings.Repeat("a ", 69))...))
	if !strings.HasPrefix(got, `"Total Due", a, `) || !strings.HasSuffix(got, "a, and 10 more") {
		t.Errorf("got %s", got)
	}
}

// lockedShop is the judge of the check: it holds the shop's tables, and denies every file.
func lockedShop(t testing.TB) *sql.DB {
	t.Helper()
	db, err := duck.Open(nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	_, err = db.Exec(`CREATE TABLE orders (id INT, customer INT, "Total Due" INT); CREATE TABLE customers (id INT, name TEXT)`)
	if err := errors.Join(err, duck.Lock(t.Context(), db)); err != nil {
		t.Fatal(err)
	}
	return db
}

// reachesOutside reports whether binding the statement looks for a file, or a table that is not there.
func reachesOutside(db *sql.DB, statement string) bool {
	_, err := db.Exec("DESCRIBE FROM query(" + sqltree.QuoteText(statement) + ")")
	failure, ok := errors.AsType[*duckdb.Error](err)
	return ok && (failure.Type == duckdb.ErrorTypePermission || strings.HasPrefix(failure.Msg, "Catalog Error: Table with name"))
}

// drawQuery nests CTEs and subqueries whose few names keep hiding each other.
func drawQuery(t *rapid.T, names []string, depth int) string {
	name := rapid.SampledFrom(names).Draw(t, "name")
	if depth == 0 {
		return rapid.SampledFrom([]string{"SELECT 1", "SELECT 1 FROM " + name}).Draw(t, "leaf")
	}
	shape := rapid.SampledFrom([]string{
		"WITH NAME AS (A) SELECT 1 FROM (B)", "WITH RECURSIVE NAME AS ((A) UNION (B)) SELECT 1 FROM NAME",
		"WITH RECURSIVE NAME AS ((A) EXCEPT (B)) SELECT 1 FROM NAME", "WITH x AS (A), NAME AS (B) SELECT 1 FROM x, NAME",
		"WITH NAME AS (SELECT 1) (A) UNION (B)", "WITH NAME AS (SELECT 1) SELECT 1 FROM range((A)) LIMIT (B)",
		"(A) UNION (B)", "SELECT 1 FROM (A), (B)", "SELECT (A) WHERE EXISTS (B)",
	}).Draw(t, "shape")
	inner := func() string {
		return "FROM (" + drawQuery(t, names, rapid.IntRange(0, depth-1).Draw(t, "depth")) + ")"
	}
	return strings.NewReplacer("NAME", name, "(A)", "("+inner()+")", "(B)", "("+inner()+")").Replace(shape)
}

func TestAnAdmittedNameIsNeverAFile(t *testing.T) {
	t.Parallel()
	db, file := lockedShop(t), sqltree.QuoteName(filepath.Join(t.TempDir(), "a.csv"))
	if !reachesOutside(db, "FROM "+file) {
		t.Fatal("the judge does not notice a file")
	}
	rapid.Check(t, func(r *rapid.T) {
		statement := drawQuery(r, []string{file, "orders"}, 3)
		_, err := sqltree.Check(t.Context(), statement, shopTables)
		if err != nil && !strings.Contains(err.Error(), "no table named") || err == nil && reachesOutside(db, statement) {
			r.Fatalf("%s: got %v", statement, err)
		}
	})
}

func FuzzCheck(f *testing.F) {
	for _, cases := range []map[string]string{readCases, refusalCases} {
		for statement := range cases {
			f.Add(statement)
		}
	}
	db := lockedShop(f)
	f.Fuzz(func(t *testing.T, statement string) {
		_, err := sqltree.Check(t.Context(), statement, shopTables)
		if _, explained := errors.AsType[*problem.Error](err); err != nil && !explained {
			t.Fatalf("an unexplained error: %v", err)
		}
		if err == nil && reachesOutside(db, statement) {
			t.Fatal("an admitted statement reaches outside its tables")
		}
	})
}
