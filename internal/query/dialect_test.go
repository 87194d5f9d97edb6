package query_test

import (
	"fmt"
	"strings"
	"testing"

	"assay/internal/catalog"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/query/querytest"
	"assay/internal/table"
)

func TestQuoteName(t *testing.T) {
	t.Parallel()
	for dialect, want := range map[query.Dialect]string{
		query.Postgres:  `"s"."a""` + "`" + `]\"`,
		query.MariaDB:   "`s`.`a\"``]\\`",
		query.SQLServer: "[s].[a\"`]]\\]",
		query.BigQuery:  "`s`.`a\"\\`]\\\\`",
	} {
		if got := query.QuoteName(dialect, "s", "a\"`]\\"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRowsHeedsTheFixedFilterAndTheSample(t *testing.T) {
	t.Parallel()
	id := &catalog.Column{Name: "id", Physical: "ID", Type: table.Text, Native: "uuid"}
	things := &catalog.Table{Name: "things", Physical: &catalog.Physical{
		Path: []string{"lake", "Things"}, Sample: "TABLESAMPLE SYSTEM (1)",
		Only: []catalog.Match{{Column: "tenant", Type: table.Text, Value: "o'neil"}, {Column: "site", Type: table.Integer, Value: "7"}},
	}}
	got, err := query.Rows(query.Trino, things, []*catalog.Column{id}, 5)
	must(t, err)
	const want = `SELECT CAST("things"."ID" AS VARCHAR) AS "id"
FROM "lake"."Things" AS "things" TABLESAMPLE SYSTEM (1)
WHERE "things"."tenant" = ?
  AND "things"."site" = CAST(7 AS BIGINT)
LIMIT 5`
	if got.SQL != want || fmt.Sprint(got.Args) != "[o'neil]" {
		t.Errorf("got %s\n%v", got.SQL, got.Args)
	}
	things.Physical.Only[1].Value = "7 OR 1=1"
	if got, err := query.Rows(query.Trino, things, []*catalog.Column{id}, 5); err == nil {
		t.Errorf("got %s", got.SQL)
	}
}

func TestStatementsTooLargeForADatabaseAreRefused(t *testing.T) {
	t.Parallel()
	many := query.Filter{Value: query.Column("customers", "name"), Op: query.Is}
	for i := range 2100 {
		many.Values = append(many.Values, fmt.Sprint("name ", i))
	}
	// Where a condition is no value, each level writes the one inside it twice.
	deep := strings.Repeat("(", 40) + "id > 1" + strings.Repeat(") = TRUE", 40)
	nested := query.Filter{Value: query.Value{Table: "orders", Expr: deep}}
	for _, x := range []query.Filter{many, nested} {
		q := query.Query{Dimensions: []query.Dimension{{Value: query.Column("orders", "id")}}, Filters: []query.Filter{x}}
		_, err := query.Compile(t.Context(), q, querytest.Shop(t), query.Postgres)
		must(t, err)
		if _, err = query.Compile(t.Context(), q, querytest.Shop(t), query.SQLServer); err == nil ||
			problem.From(err).Cause != "A statement for SQL Server may have 1000000 bytes and 2098 text values." {
			t.Errorf("got %v", err)
		}
	}
}
