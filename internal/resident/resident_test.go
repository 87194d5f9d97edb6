package resident_test

import (
	"reflect"
	"strconv"
	"testing"

	"github.com/duckdb/duckdb-go/v2"

	"assay/internal/query"
	"assay/internal/query/querytest"
	"assay/internal/resident"
	"assay/internal/table"
)

const setup = `CREATE TABLE t AS SELECT i, nullif(i % 7, 3) AS k, ['b', 'É', 'B', '', NULL][1 + i % 5] AS word,
		DATE '1969-11-20' + i::INTEGER AS day, ((i * 7919 % 1000 - 300) / 100)::DECIMAL(12, 2) AS amount, i / 4 AS quarters,
		9223372036854775807 - i AS huge, 'nan'::DOUBLE AS odd, now() AS instant, i // 40 AS batch,
		i::DECIMAL(38, 0) AS wide FROM range(500) r(i);
	CREATE TABLE names AS SELECT i AS k, 'name ' || i % 2 AS name FROM range(5) r(i);
	CREATE TABLE blind (word VARCHAR COLLATE NOCASE); INSERT INTO blind VALUES ('a'), ('A');
	CREATE VIEW wordy AS SELECT repeat('x', 50000) AS word FROM range(2000);
	CREATE TABLE large AS SELECT i FROM range(1500001) r(i)`

var types = map[rune]table.Type{'i': table.Integer, 'n': table.Number, 't': table.Text, 'd': table.Date, 'b': table.Boolean}

func TestAStatementGivesDuckDBsCellsOrIsLeftToIt(t *testing.T) {
	t.Parallel()
	db := querytest.OpenDuckDB(t, setup)
	for _, c := range []struct {
		isServed   bool
		types, sql string
	}{
		{true, "tnni", "SELECT t.word AS w, sum(t.amount), sum(t.amount) / nullif(sum(t.k), 0), count(t.k) FROM t GROUP BY 1 ORDER BY w NULLS LAST"},
		{true, "dn", "SELECT CAST(date_trunc('week', t.day) AS DATE) AS d, sum(t.quarters) FROM t GROUP BY 1 ORDER BY d DESC NULLS LAST"},
		{true, "dt", "SELECT CAST(date_trunc('quarter', t.day) AS DATE) AS d, max(t.word) FROM t GROUP BY 1 ORDER BY d NULLS LAST"},
		{true, "nin", "SELECT t.amount, t.i, abs(t.amount * t.amount - 9) FROM t ORDER BY amount DESC NULLS LAST, i NULLS LAST LIMIT 7"},
		{true, "tii", `SELECT n.name, t.k, count(*) FROM t LEFT JOIN names n ON n.k = t.k WHERE (t.word IN ('b', 'B')) IS NOT TRUE
			GROUP BY 1, 2 ORDER BY name NULLS LAST, k NULLS LAST`},
		{true, "in", "SELECT t.batch, sum(t.amount) FROM t WHERE t.batch IN (0, 3, 12) AND t.k > 1 GROUP BY 1 ORDER BY batch NULLS LAST"},
		{true, "ni", "SELECT sum(t.amount), count(*) FROM t WHERE t.day < CAST('1900-01-01' AS DATE)"},
		{true, "i", "SELECT count(*) FROM names n WHERE NOT EXISTS (SELECT 1 FROM t WHERE t.k = n.k AND t.i > 495)"},
		{false, "n", "SELECT sum(t.huge) FROM t"},
		{false, "n", "SELECT max(t.odd) FROM t"},
		{false, "n", "SELECT sum(t.amount) / 0 FROM t"},
		{false, "i", "SELECT count(t.instant) FROM t"},
		{false, "i", "SELECT count(DISTINCT t.k) FROM t"},
		{false, "i", "SELECT count(*) FILTER (t.k > 1) FROM t"},
		{false, "i", "SELECT count(*) FROM t HAVING count(*) > 1000"},
		{false, "i", "SELECT DISTINCT t.k FROM t"},
		{false, "i", "SELECT t.i FROM t ORDER BY i NULLS LAST LIMIT 1 OFFSET 1"},
		{false, "i", "SELECT count(*) FROM names n LEFT JOIN t ON t.k = n.k"},
		{false, "i", "SELECT count(*) FROM t JOIN names n ON n.k = t.k"},
		{false, "i", "SELECT sum(large.i) FROM large"},
		{false, "i", "SELECT count(*) FROM blind b WHERE b.word = 'a'"},
		{false, "i", "SELECT count(wordy.word) FROM wordy"},
		{false, "ii", `SELECT t.i AS a, 0 - t.i AS "A" FROM t ORDER BY a NULLS LAST LIMIT 2`},
		{false, "i", `SELECT 0 - t.i AS "I" FROM t ORDER BY i NULLS LAST LIMIT 2`},
		{false, "i", "SELECT t.i FROM t ORDER BY i NULLS LAST LIMIT NULL"},
		{true, "n", "SELECT coalesce(sum(t.amount * t.amount), sum(t.k), 0) FROM t"},
		{false, "n", "SELECT coalesce(sum(t.amount * t.amount), sum(t.amount)) FROM t"},
		{false, "n", "SELECT sum(CASE WHEN t.k > 1 THEN t.amount ELSE t.wide END) FROM t"},
		{false, "n", "SELECT CASE WHEN count(*) > 0 THEN sum(t.amount * t.amount) ELSE sum(t.amount) END FROM t"},
		{false, "n", "SELECT sum(u.x) FROM (SELECT sum(t.amount * t.amount) AS x FROM t UNION ALL SELECT sum(t.amount) FROM t) u"},
	} {
		tables, st := resident.New(db), query.Statement{SQL: c.sql}
		var columns []table.Column
		for _, letter := range c.types {
			columns = append(columns, table.Column{Type: types[letter]})
		}
		tables.Expect(t.Context(), st)
		tables.Wait()
		got, isServed := tables.Run(t.Context(), st, columns)
		want, err := querytest.Cells(t.Context(), db, st)
		if err != nil || isServed != c.isServed || isServed && !reflect.DeepEqual(got, withFloats(want)) {
			t.Errorf("%s\nserved: %v, %v\n got %v\nwant %v", c.sql, isServed, err, got, want)
		}
	}
}

// withFloats reads each decimal from its digits, as the engine does.
func withFloats(rows [][]any) [][]any {
	for _, row := range rows {
		for i, cell := range row {
			if decimal, ok := cell.(duckdb.Decimal); ok {
				row[i], _ = strconv.ParseFloat(decimal.String(), 64)
			}
		}
	}
	return rows
}
