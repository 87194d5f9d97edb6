package sqltree_test

import (
	"strings"
	"testing"

	"assay/internal/sqltree"
)

func TestParseReturnsTheQueryNode(t *testing.T) {
	t.Parallel()
	root, err := sqltree.Parse(t.Context(), "SELECT t.a FROM t;")
	if err != nil {
		t.Fatal(err)
	}
	column := strings.Join(root.Nodes("select_list")[0].Texts("column_names"), ".")
	if table := root.Node("from_table").Text("table_name"); column != "t.a" || table != "t" {
		t.Errorf("got column %q of table %q", column, table)
	}
}

func TestParseSaysWhyItRefuses(t *testing.T) {
	t.Parallel()
	for statement, want := range map[string]string{
		"":                   "It holds 0 statements.",
		"SELECT 1; SELECT 2": "It holds 2 statements.",
		"SELEC 1":            `syntax error at or near "SELEC"`,
		"DROP TABLE t":       "not a plain SELECT",
		"SELECT 1\x00 2":     "not text",
		"SELECT '\xff'":      "not text",

		"SELECT 1" + strings.Repeat(" ", sqltree.MaxBytes): "longer than 64 KB",
		"SELECT " + strings.Repeat("(", 101):               "nested too deeply",
		"FROM t" + strings.Repeat(",t", 3000):              "nested too deeply",
		"FROM t" + strings.Repeat(",t", 12000):             "nested too deeply",
	} {
		if _, err := sqltree.Parse(t.Context(), statement); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", statement, err, want)
		}
	}
}

func TestBracketsCountOnlyOutsideQuotesAndComments(t *testing.T) {
	t.Parallel()
	for _, quoted := range []string{
		`'@'`, `'''@'`, `"@"`, `e'\'@'`, `$$@$$`, `$a$ $$ @ $a$`, `1 /* /* */ @ */`, "1 -- @\n", `date'\' || '@'`, `a$b$ || '$b$ @'`,
	} {
		harmless := "SELECT " + strings.Replace(quoted, "@", strings.Repeat("(", 200), 1)
		if _, err := sqltree.Parse(t.Context(), harmless); err != nil {
			t.Errorf("%s: %v", quoted, err)
		}
		deep := "SELECT " + strings.Repeat("("+strings.Replace(quoted, "@", ")", 1)+" + ", 101) + "1" + strings.Repeat(")", 101)
		if _, err := sqltree.Parse(t.Context(), deep); err == nil || !strings.Contains(err.Error(), "nested too deeply") {
			t.Errorf("%s hid its nesting: %v", quoted, err)
		}
	}
}
