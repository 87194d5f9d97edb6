package trino_test

import (
	"context"
	"crypto/rand"
	"errors"
	"math"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"

	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/source/database/databasetest"
	"assay/internal/source/database/warehousetest"
	"assay/internal/table"
)

func server(t *testing.T) *url.URL {
	return databasetest.Server(t, "ASSAY_TEST_TRINO_URL", ".ci/trino")
}

func TestCells(t *testing.T) {
	t.Parallel()
	conn := warehousetest.Open(t, server(t).String(), warehousetest.Patient)
	text := "it's \\ \"é\" ? 日本\n"
	warehousetest.Cells(t, conn, []any{text, ""}, []warehousetest.Cell{
		{SQL: "?", Type: table.Text, Want: text},
		{SQL: "?", Type: table.Text, Want: ""},
		{SQL: "9223372036854775807", Type: table.Integer, Want: int64(math.MaxInt64)},
		{SQL: "CAST(9007199254740993 AS DECIMAL(38,0))", Type: table.Integer, Want: int64(9007199254740993)},
		{SQL: "DECIMAL '100000000000000000000'", Type: table.Integer, Want: 1e20},
		{SQL: "DECIMAL '-1234567.89'", Type: table.Number, Want: -1234567.89},
		{SQL: "REAL '0.1'", Type: table.Number, Want: 0.1},
		{SQL: "nan()", Type: table.Number},
		{SQL: "CAST(NULL AS BIGINT)", Type: table.Integer},
		{SQL: "NULL", Type: table.Text},
		{SQL: "true", Type: table.Boolean, Want: true},
		{SQL: "DATE '1582-10-10'", Type: table.Date, Want: time.Date(1582, 10, 10, 0, 0, 0, 0, time.UTC)},
		{SQL: "TIMESTAMP '2024-12-31 23:59:59.999999'", Type: table.Timestamp,
			Want: time.Date(2024, 12, 31, 23, 59, 59, 999999000, time.UTC)},
		{SQL: "TIMESTAMP '2024-01-01 03:00:00 Asia/Jakarta'", Type: table.Timestamp,
			Want: time.Date(2023, 12, 31, 20, 0, 0, 0, time.UTC)},
		{SQL: "current_timezone()", Type: table.Text, Want: "UTC"},
	})
}

func TestReadsEveryPage(t *testing.T) {
	t.Parallel()
	conn := warehousetest.Open(t, server(t).String(), warehousetest.Patient)
	// About 6 MB, and a page holds 1 MB.
	rows := warehousetest.Rows(t, conn,
		"SELECT a * 200 + b, rpad('', 100, 'x') FROM UNNEST(sequence(0, 299)) x(a), UNNEST(sequence(1, 200)) y(b)")
	var sum int64
	for _, row := range rows.Rows {
		sum += row[0].(int64)
	}
	if len(rows.Rows) != 60_000 || sum != 60_000*60_001/2 {
		t.Errorf("got %d rows that sum to %d", len(rows.Rows), sum)
	}
	if empty := warehousetest.Rows(t, conn, "SELECT 1 AS n WHERE false"); len(empty.Columns) != 1 || len(empty.Rows) != 0 {
		t.Errorf("an empty result is %v", empty)
	}
}

func TestSchemaOfIceberg(t *testing.T) {
	t.Parallel()
	db := warehousetest.Trino(t, "lake")
	db.Exec(`CREATE TABLE sales (tenant VARCHAR NOT NULL COMMENT 'Whose', "Net amount" DECIMAL(12,2), units DECIMAL(9,0),
		at TIMESTAMP(6) WITH TIME ZONE, tags ARRAY(VARCHAR)) COMMENT 'Each sale' WITH (partitioning = ARRAY['tenant']);
CREATE VIEW tenants AS SELECT tenant FROM sales`)
	conn := warehousetest.Open(t, db.URL, warehousetest.Patient)
	schema, err := conn.Schema(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	text := database.Reading{Type: table.Text}
	want := []*database.Table{
		{Schema: db.Schema, Name: "sales", Path: []string{"lake", db.Schema, "sales"}, Form: database.Stored, Comment: "Each sale",
			Rows: -1,
			Columns: []database.Column{
				{Name: "tenant", Native: "varchar", Reading: text, Comment: "Whose"},
				{Name: "net amount", Native: "decimal(12,2)", Reading: database.Reading{Type: table.Number}, Nullable: true},
				{Name: "units", Native: "decimal(9,0)", Reading: database.Reading{Type: table.Integer}, Nullable: true},
				{Name: "at", Native: "timestamp(6) with time zone", Reading: database.Reading{Type: table.Timestamp, Instant: true},
					Nullable: true},
			}, Notes: []string{`The column "tags" was left out: Assay does not read the type array(varchar).`}},
		{Schema: db.Schema, Name: "tenants", Path: []string{"lake", db.Schema, "tenants"}, Form: database.View, Rows: -1,
			Columns: []database.Column{{Name: "tenant", Native: "varchar", Reading: text, Nullable: true}}},
	}
	if !reflect.DeepEqual(schema.Tables, want) {
		t.Errorf("got %s", warehousetest.JSON(schema))
	}
	warehousetest.Fingerprints(t, db, conn, "INSERT INTO sales (tenant) VALUES ('a')", "ALTER TABLE sales ADD COLUMN note VARCHAR")
	if rows := warehousetest.Rows(t, conn, "SELECT COUNT(*) FROM lake."+db.Schema+".sales"); rows.Rows[0][0] != int64(1) {
		t.Errorf("the new row is not seen: %v", rows.Rows)
	}
}

func TestSignsInOverTLS(t *testing.T) {
	t.Parallel()
	address := databasetest.Server(t, "ASSAY_TEST_TRINO_TLS_URL", ".ci/trino")
	report, err := warehousetest.Open(t, address.String(), warehousetest.Patient).Test(t.Context())
	if err != nil || !report.Encrypted || report.Tables != 1 || !strings.HasPrefix(report.Version, "Trino 4") {
		t.Errorf("got %+v, %v", report, err)
	}
}

// endless never ends, and sends no row.
const endless = "SELECT COUNT(*) FROM tpch.sf100000.lineitem WHERE quantity > 0"

func TestFaults(t *testing.T) {
	t.Parallel()
	db := warehousetest.Trino(t, "memory")
	secure := databasetest.Server(t, "ASSAY_TEST_TRINO_TLS_URL", ".ci/trino")
	password, _ := secure.User.Password()
	for _, c := range []struct {
		url, sql string
		limits   database.Limits
		want     database.Fault
	}{
		{url: db.URL, sql: "SELECT * FROM memory.default.gone", want: database.Gone},
		{url: db.URL, sql: "SELECT gone FROM tpch.tiny.nation", want: database.Gone},
		{url: db.URL, sql: "SELECT * FROM gone.tiny.nation", want: database.NoDatabase},
		{url: db.URL, sql: "SELECT 9223372036854775807 + nationkey FROM tpch.tiny.nation", want: database.BadValue},
		{url: db.URL, sql: "CREATE TABLE memory." + db.Schema + ".made AS SELECT 1 AS n", want: database.Writes},
		{url: db.URL + "?transactions=off", sql: endless, limits: database.Limits{Timeout: time.Second}, want: database.Slow},
		{url: db.URL + "?sslmode=verify-full", want: database.NoTLS},
		{url: secure.String(), sql: "SELECT name FROM tpch.tiny.region", want: database.Denied},
		{url: strings.Replace(secure.String(), password, "wrong"+password, 1), want: database.WrongPassword},
		{url: strings.Split(secure.String(), "?")[0] + "?sslmode=verify-full", want: database.Untrusted},
	} {
		t.Run(string(c.want), func(t *testing.T) {
			if c.limits.Timeout == 0 {
				c.limits = warehousetest.Patient
			}
			err := warehousetest.Open(t, c.url, c.limits).Run(t.Context(), query.Statement{SQL: c.sql}, warehousetest.Discard)
			if logged := warehousetest.Logged(err); !errors.Is(err, c.want) || strings.Contains(logged, password) {
				t.Errorf("got %s", logged)
			}
		})
	}
}

func TestStopsOnTheServer(t *testing.T) {
	t.Parallel()
	db := warehousetest.Trino(t, "memory")
	conn := warehousetest.Open(t, db.URL, warehousetest.Patient)
	await := func(t *testing.T, mark, want string) {
		t.Helper()
		var state string
		for deadline := time.Now().Add(time.Minute); state != want; time.Sleep(50 * time.Millisecond) {
			if err := db.Admin.QueryRow(`SELECT COALESCE(MAX(COALESCE(error_code, state)), '') FROM system.runtime.queries
				WHERE source = 'assay' AND strpos(query, ?) > 0`, mark).Scan(&state); err != nil || time.Now().After(deadline) {
				t.Fatalf("the query is %q, not %s: %v", state, want, err)
			}
		}
	}
	t.Run("before the first row", func(t *testing.T) {
		mark, ended := rand.Text(), make(chan error, 1)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		go func() { ended <- conn.Run(ctx, query.Statement{SQL: endless + " -- " + mark}, warehousetest.Discard) }()
		await(t, mark, "RUNNING")
		cancel()
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		await(t, mark, "USER_CANCELED")
	})
	t.Run("between rows", func(t *testing.T) {
		mark := rand.Text()
		enough := database.EachRow(func([]any) error { return database.ErrEnough })
		st := query.Statement{SQL: "SELECT orderkey FROM tpch.sf100000.orders -- " + mark}
		if err := conn.Run(t.Context(), st, enough); err != nil {
			t.Error(err)
		}
		await(t, mark, "USER_CANCELED")
	})
	t.Run("by itself", func(t *testing.T) {
		rows := warehousetest.Rows(t, conn, "SHOW SESSION LIKE 'query_max_run_time'")
		if rows.Rows[0][1] != "120000ms" {
			t.Errorf("got %v", rows.Rows)
		}
	})
}
