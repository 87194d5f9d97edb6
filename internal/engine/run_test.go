package engine_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"assay/internal/access"
	"assay/internal/engine"
	"assay/internal/engine/enginetest"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/table"
)

var full = access.Full("test", enginetest.Source)

// noData is a source without tables.
var noData = engine.Data{Source: enginetest.Source}

const endless = "SELECT sum(a.range * b.range) FROM range(100000000) a, range(100000000) b"

func run(t testing.TB, s *engine.Session, sql string, maxRows int, args ...any) table.Table {
	t.Helper()
	result, err := s.Run(t.Context(), query.Statement{SQL: sql, Args: args}, maxRows)
	if err != nil {
		t.Fatalf("%s: %v (%v)", sql, err, errors.Unwrap(err))
	}
	return result
}

func wantProblem(t *testing.T, err error, words string) {
	t.Helper()
	if _, ok := errors.AsType[*problem.Error](err); !ok || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, want a problem that says %q", err, words)
	}
}

func wantRows(t *testing.T, got table.Table, want string) {
	t.Helper()
	if text := fmt.Sprint(got.Rows); text != want {
		t.Errorf("got rows %s, want %s", text, want)
	}
}

var cellCases = []struct {
	expr string
	kind table.Type
	want any
}{
	{"1::TINYINT", table.Integer, int64(1)},
	{"4294967295::UINTEGER", table.Integer, int64(4294967295)},
	{"sum(9007199254740993)", table.Integer, int64(9007199254740993)},
	{"12::DECIMAL(10,0)", table.Integer, int64(12)},
	{"18446744073709551615::UBIGINT", table.Number, 18446744073709551615.0},
	{"-(2::HUGEINT << 100)", table.Number, -0x1p101},
	{"1234567890123456.78::DECIMAL(38,10)", table.Number, 1234567890123456.78},
	{"0.1::FLOAT", table.Number, 0.1},
	{"0.1::DOUBLE + 0.2", table.Number, 0.30000000000000004},
	{"1 / 0", table.Number, nil},
	{"0::FLOAT / 0::FLOAT", table.Number, nil},
	{"'-inf'::FLOAT", table.Number, nil},
	{"true", table.Boolean, true},
	{"NULL::INTEGER", table.Integer, nil},
	{"''", table.Text, ""},
	{"DATE '2024-02-29'", table.Date, time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC)},
	{"'infinity'::DATE", table.Date, nil},
	{"'-infinity'::TIMESTAMP", table.Timestamp, nil},
	{"'infinity'::TIMESTAMP_NS", table.Timestamp, nil},
	{"'2024-01-02 03:04:05'::TIMESTAMP_S", table.Timestamp, time.Date(2024, 1, 2, 3, 4, 5, 0, time.UTC)},
	{"TIMESTAMPTZ '2024-01-01 01:00:00+07'", table.Timestamp, time.Date(2023, 12, 31, 18, 0, 0, 0, time.UTC)},
	{"TIME '12:30:01.5'", table.Text, "12:30:01.5"},
	{"INTERVAL 3 DAY", table.Text, "3 days"},
	{"[1, 2]", table.Text, "[1, 2]"},
	{"[1.5]", table.Text, "[1.5]"},
	{"{'a': 1}", table.Text, "{'a': 1}"},
	{"(1, 'b')", table.Text, "(1, b)"},
	{`'{"a": 1}'::JSON`, table.Text, `{"a": 1}`},
	{`'\xFF'::BLOB`, table.Text, `\xFF`},
	{"'00000000-0000-0000-0000-00000000002a'::UUID", table.Text, "00000000-0000-0000-0000-00000000002a"},
}

func checkCells(t *testing.T, run func(sql string) table.Table) {
	t.Helper()
	for _, c := range cellCases {
		got := run("SELECT " + c.expr + " AS v")
		if want := (table.Column{Name: "v", Type: c.kind}); got.Columns[0] != want || !reflect.DeepEqual(got.Rows[0][0], c.want) {
			t.Errorf("%s: got %v %#v, want %v %#v", c.expr, got.Columns[0], got.Rows[0][0], want, c.want)
		}
	}
}

func TestCellsTakeTheTypesOfPackageTable(t *testing.T) {
	t.Parallel()
	s := enginetest.Lease(t, full, noData, engine.Limits{})
	checkCells(t, func(sql string) table.Table { return run(t, s, sql, 0) })

	mixed := run(t, s, "FROM (VALUES (1::HUGEINT), (NULL), (1::HUGEINT << 70))", 0)
	if want := [][]any{{1.0}, {nil}, {0x1p70}}; !reflect.DeepEqual(mixed.Rows, want) {
		t.Errorf("one wide integer should make the whole column numbers, got %#v", mixed.Rows)
	}
}

func TestCutKeepsOrderAndCountsAllRows(t *testing.T) {
	t.Parallel()
	s, _ := enginetest.Open(t, "CREATE TABLE n AS SELECT range AS i FROM range(300000)")
	const descending = "SELECT i FROM n WHERE i >= ? ORDER BY i DESC;"
	for _, c := range []struct{ from, maxRows, rows int }{{0, 3, 3}, {299997, 3, 3}, {299996, 3, 3}, {299998, 3, 2}, {0, 0, 300000}} {
		got := run(t, s, descending, c.maxRows, c.from)
		if len(got.Rows) != c.rows || got.TotalRows != int64(300000-c.from) {
			t.Fatalf("%+v: got %d rows of %d", c, len(got.Rows), got.TotalRows)
		}
		for i, row := range got.Rows {
			if row[0] != int64(299999-i) {
				t.Fatalf("%+v: row %d is %v", c, i, row)
			}
		}
	}
	if empty := run(t, s, descending, 3, 300000); empty.TotalRows != 0 || len(empty.Columns) != 1 {
		t.Errorf("an empty result should keep its column, got %+v", empty)
	}
}

func TestParametersAndRepeatedNames(t *testing.T) {
	t.Parallel()
	s := enginetest.Lease(t, full, noData, engine.Limits{})
	got := run(t, s, "SELECT $1 AS a, $2 + 0.5 AS a, $1 || '!' AS b -- a comment", 0, "it's", 2)
	wantRows(t, got, "[[it's 2.5 it's!]]")
	if got.Columns[1] != (table.Column{Name: "a", Type: table.Number}) {
		t.Errorf("got columns %v", got.Columns)
	}
}

func TestEachLimitNamesItsFlag(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		limits    engine.Limits
		sql, flag string
	}{
		{engine.Limits{Timeout: 50 * time.Millisecond}, endless, "--query-timeout"},
		{engine.Limits{Memory: 16 << 20}, "SELECT len(list(range)) FROM range(50000000)", "--query-memory"},
		{engine.Limits{ResultBytes: 1000}, "SELECT repeat('x', 2000)", "--max-result-bytes"},
		{engine.Limits{ResultBytes: 1000}, "FROM range(100000000000)", "--max-result-bytes"},
	} {
		s := enginetest.Lease(t, full, noData, c.limits)
		_, err := s.Run(t.Context(), query.Statement{SQL: c.sql}, 0)
		wantProblem(t, err, c.flag)
	}
}

// largeSort needs about three times smallMemory.
const (
	largeSort   = "SELECT count(*), max(n) FROM (SELECT row_number() OVER (ORDER BY hash(range)) AS n FROM range(6000000))"
	smallMemory = 64 << 20
)

func TestLargeWorkSpillsToDisk(t *testing.T) {
	t.Parallel()
	s := enginetest.Lease(t, full, noData, engine.Limits{Memory: smallMemory})
	wantRows(t, run(t, s, largeSort, 0), "[[6000000 6000000]]")
}

func TestCancellingStopsTheQuery(t *testing.T) {
	t.Parallel()
	s := enginetest.Lease(t, full, noData, engine.Limits{Timeout: time.Hour})
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(50*time.Millisecond, cancel)
	if _, err := s.Run(ctx, query.Statement{SQL: endless}, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
	wantRows(t, run(t, s, "SELECT 1", 0), "[[1]]")
}

// parquetData mounts "sales[1].parquet", beside a file that its name would match as a pattern.
func parquetData(t *testing.T) engine.Data {
	t.Helper()
	dir := t.TempDir()
	enginetest.Data(t, fmt.Sprintf(`COPY (SELECT '7' AS raw, 'x' AS secret) TO '%[1]s/sales[1].parquet';
		COPY (SELECT '100' AS raw) TO '%[1]s/sales1.parquet'`, dir))
	return engine.Data{Source: enginetest.Source, Version: "1", Mounts: []engine.Mount{{
		Table: `my "sales"`, Parquet: []string{filepath.Join(dir, "sales[1].parquet")},
		Columns: []engine.MountColumn{{Name: "amount", Expr: "raw::INTEGER"}},
	}}}
}

func TestParquetIsReadInPlaceAndErrorsNameNoPath(t *testing.T) {
	t.Parallel()
	data := parquetData(t)
	s := enginetest.Lease(t, full, data, engine.Limits{})
	const all = `FROM "my ""sales"""`
	wantRows(t, run(t, s, all, 0), "[[7]]")

	path := data.Mounts[0].Parquet[0]
	if err := os.WriteFile(path, []byte("this is no longer a Parquet file"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Run(t.Context(), query.Statement{SQL: all}, 0); err == nil || strings.Contains(err.Error(), filepath.Dir(path)) {
		t.Errorf("got %v, want an error without the path", err)
	}
}
