package suite_test

import (
	"fmt"
	"regexp"
	"testing"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/source/database/databasetest"
)

var nativeTables = map[query.Dialect]string{
	query.Postgres: `CREATE TYPE size AS ENUM ('small', 'large');
		CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level1', deterministic = false);
		CREATE TABLE things (size size, code CHAR(4), word TEXT COLLATE blind, cost MONEY,
			weight REAL, stock SMALLINT, ok BIT(1), made DATE);
		INSERT INTO things VALUES ('small', 'a', 'é', 1.25, 16777216, 30000, '1', '2024-01-31'),
			('large', 'A', 'E', 2.5, 0.1, 1, '0', NULL), ('large', 'a', 'e', 4, 1, 2, '1', '2024-02-01')`,
	query.MariaDB: `SET sql_mode = '';
		CREATE TABLE things (size ENUM('small', 'large'), code CHAR(4), word VARCHAR(9) CHARACTER SET latin1, cost DOUBLE(8, 2),
			weight FLOAT, stock SMALLINT UNSIGNED, ok BIT(1), made DATE);
		INSERT INTO things VALUES ('small', 'a', 'é', 1.25, 16777216, 30000, 1, '2024-01-31'),
			('large', 'A', 'E', 2.5, 0.1, 1, 0, '0000-00-00'), ('large', 'a', 'e', 4, 1, 2, 1, '2024-02-01')`,
}

var nativeCases = map[string]string{
	"{measures: [{agg: sum, field: cost}], dimensions: [{field: size}], order: [{by: size}]}":       "[[large 6.5] [small 1.25]]",
	`{measures: [{agg: count, table: things}], dimensions: [{expr: "code || '.'"}]}`:                "[[a. 2] [A. 1]]",
	"{measures: [{agg: count_distinct, field: word}, {agg: max, field: word}]}":                     "[[3 é]]",
	"{measures: [{agg: sum, field: cost}], filters: [{field: word, op: is, values: [e]}]}":          "[[4]]",
	"{measures: [{agg: sum, field: cost}], filters: [{field: word, op: is, values: [é, 😀]}]}":       "[[1.25]]",
	"{measures: [{agg: sum, field: cost}], filters: [{field: size, op: is, values: [huge]}]}":       "[[NULL]]",
	"{measures: [{agg: sum, field: weight, name: w, hidden: true}, {formula: w - 16777216}]}":       "[[1.1]]",
	"{measures: [{agg: sum, field: cost}], filters: [{field: weight, op: is, values: [0.1]}]}":      "[[2.5]]",
	"{measures: [{agg: avg, field: cost}, {agg: min, expr: stock + stock - 9}]}":                    "[[2.58333 -7]]",
	"{measures: [{agg: sum, field: ok}, {agg: count, field: made}, {agg: min, field: made}]}":       "[[2 2 2024-01-31]]",
	"{measures: [{agg: count, table: things}], filters: [{field: made, period: {to: 2024-02-01}}]}": "[[1]]",
}

// TestNativeTypes reads types that files never have, as the connectors describe them.
func TestNativeTypes(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		db.Exec(nativeTables[db.Dialect])
		conn := databasetest.Open(t, db.URL, database.Limits{})
		schema, err := conn.Schema(t.Context())
		must(t, err)
		things := &catalog.Table{Name: "things", Physical: &catalog.Physical{Path: schema.Tables[0].Path}}
		for _, c := range schema.Tables[0].Columns {
			things.Columns = append(things.Columns, &catalog.Column{Name: c.Name, Type: c.Type, Native: c.Native})
		}
		scope := query.Scope{Catalog: &catalog.Catalog{Source: "s", Tables: []*catalog.Table{things}}, Access: access.Full("test", "s")}
		e := through(t, conn, nil)
		for text, want := range nativeCases {
			q, err := query.Parse([]byte(text))
			must(t, err)
			if got := fmt.Sprint(e.list(t, q, scope)); got != want {
				t.Errorf("%s: got %s, want %s", text, got, want)
			}
		}
	})
}

// TestStandInsReject shows that the checks beside sqlglot catch what its translation would forgive.
func TestStandInsReject(t *testing.T) {
	t.Parallel()
	const from = " FROM (SELECT 1 AS a) AS t"
	for name, statements := range map[string][]string{
		"sqlserver": {
			"SELECT a > 1" + from, "SELECT a" + from + " WHERE a", "SELECT a" + from + " GROUP BY 1", "SELECT a" + from + " LIMIT 1",
			"SELECT SUM((SELECT 1))" + from, "SELECT ROW_NUMBER() OVER ()" + from, "SELECT 'a' || 'b'", "SELECT * FROM (SELECT 1) AS t",
			"SELECT a FROM (SELECT a" + from + " ORDER BY a) AS u", "SELECT COUNT(*)" + from, "SELECT a" + from + " ORDER BY a, a",
		},
		"bigquery": {
			"SELECT a % 2" + from, "SELECT CAST(a AS DOUBLE)" + from, "SELECT a AS `x.y`" + from, "SELECT a AS t" + from,
			"SELECT a" + from + " WHERE a = 2 OR EXISTS (SELECT 1 FROM (SELECT 1 AS b) AS u WHERE u.b = t.a)",
			"SELECT a" + from + " LEFT JOIN (SELECT 1 AS b) AS u ON a IS NOT DISTINCT FROM b",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := databases[name](t)
			for i, text := range append(statements, "SELECT a"+from) {
				text = regexp.MustCompile(`\b[abtu]\b`).ReplaceAllString(text, query.QuoteName(e.dialect, "$0"))
				if _, err := e.run(t.Context(), query.Statement{SQL: text}); (err == nil) != (i == len(statements)) {
					t.Errorf("%s: the error is %v", text, err)
				}
			}
		})
	}
}
