package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/engine/enginetest"
	"assay/internal/problem"
)

func TestADoubtedColumnIsOnlyShown(t *testing.T) {
	t.Parallel()
	s, _ := enginetest.Open(t, `CREATE TABLE sales AS SELECT 1 AS id, '01/02/2024' AS day, '1.234' AS amount, '12' AS room`)
	c := catalogOf(t, s, "sales")
	for _, name := range []string{"day", "amount", "room"} {
		c.Table("sales").Column(name).Doubt = &catalog.Doubt{Cause: "It is unclear.", Remedy: "Settle " + name + ".", Strays: name == "room"}
	}
	for sql, doubted := range map[string]string{
		`FROM sales`: "",
		`SELECT id, s.day FROM sales s WHERE id = 1 ORDER BY id`:                   "",
		`SELECT count(*) FROM (FROM sales)`:                                        "",
		`SELECT id FROM sales ORDER BY 1`:                                          "",
		`SELECT max(room::TEXT) FROM sales`:                                        "",
		`SELECT sum(amount) FROM sales`:                                            "amount",
		`SELECT sum(AMOUNT::DOUBLE) FROM sales`:                                    "amount",
		`SELECT amount::VARCHAR::DOUBLE FROM sales`:                                "amount",
		`SELECT sum(try_cast(room AS INT)) FROM sales`:                             "room",
		`SELECT strptime(day, '%d/%m/%Y') FROM sales`:                              "day",
		`SELECT day.strptime('%d/%m/%Y') FROM sales`:                               "day",
		`SELECT id FROM sales WHERE day > '2024'`:                                  "day",
		`SELECT day FROM sales ORDER BY 1`:                                         "day",
		`SELECT day FROM sales ORDER BY ALL`:                                       "day",
		`SELECT day AS d FROM sales ORDER BY d`:                                    "day",
		`SELECT x::DOUBLE FROM (SELECT amount AS x FROM sales)`:                    "amount",
		`SELECT x::DOUBLE FROM sales t(a, b, x)`:                                   "amount",
		`SELECT max(columns('d.y')) FROM sales`:                                    "day",
		`WITH t(x) AS (SELECT * EXCLUDE (id, day) FROM sales) SELECT x FROM t`:     "amount",
		`SELECT max(x) FROM (SELECT * RENAME (day AS x) FROM sales)`:               "day",
		`SELECT max(x) FROM (SELECT '' AS x UNION ALL SELECT day FROM sales)`:      "day",
		`WITH t AS (FROM sales) SELECT sum(CAST(t.amount AS DECIMAL(9,3))) FROM t`: "amount",
	} {
		_, _, err := s.RunGuarded(t.Context(), engine.Guarded{SQL: sql, Catalog: c})
		if (err == nil) != (doubted == "") || err != nil && !strings.HasPrefix(problem.From(err).Remediation, "Settle "+doubted) {
			t.Errorf("%s: got %v, want a doubt about %q", sql, err, doubted)
		}
	}
}

func TestGuardedSQLCountsDaysInTheCatalogsZone(t *testing.T) {
	t.Parallel()
	s, _ := enginetest.Open(t, `CREATE TABLE visits AS SELECT TIMESTAMP '2024-01-31 20:00' AS instant, instant AS wall`)
	c := catalogOf(t, s, "visits")
	c.Table("visits").Column("instant").Instant = true
	const sql = `SELECT day(instant), day(wall), instant = TIMESTAMPTZ '2024-01-31 20:00Z', hour(TIMESTAMPTZ '2024-01-31 20:00Z') FROM visits`
	for _, want := range [][2]string{{"", "[[31 31 true 20]]"}, {"Asia/Jakarta", "[[1 31 true 3]]"}} {
		c.TimeZone = want[0]
		if got := fmt.Sprint(guarded(t, s, c, sql).Rows); got != want[1] {
			t.Errorf("in %q: got %s, want %s", want[0], got, want[1])
		}
	}
}
