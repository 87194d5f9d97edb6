package suite_test

import (
	"bufio"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"testing"
	"time"

	"assay/internal/query"
	"assay/internal/query/querytest"
	"assay/internal/source/database"
	"assay/internal/source/database/databasetest"
	"assay/internal/source/database/warehousetest"
	"assay/internal/table"
)

var must = querytest.Must

// engine is an empty database.
type engine struct {
	// local is set for DuckDB itself.
	local   *sql.DB
	dialect query.Dialect
	// path is what comes before a table's name.
	path []string
	// types gives the engine's type for each of DuckDB's that it lacks, and for an instant.
	types map[string]string
	// habit is the dialect of the statements that load it.
	habit query.Dialect
	exec  func(ctx context.Context, statement string) error
	run   func(ctx context.Context, s query.Statement) ([][]any, error)
}

var databases = map[string]func(*testing.T) *engine{
	"postgres": func(t *testing.T) *engine {
		// Unlike the test server's own collation, this one puts "ab" before "AB".
		return onServer(t, databasetest.Postgres(t), map[string]string{
			"VARCHAR": `TEXT COLLATE "en-x-icu"`, "DOUBLE": "DOUBLE PRECISION", instant: "TIMESTAMP WITH TIME ZONE",
		})
	},
	"mariadb": func(t *testing.T) *engine {
		return onServer(t, databasetest.MariaDB(t), map[string]string{
			"VARCHAR": "VARCHAR(40) COLLATE utf8mb4_general_ci", "UUID": "CHAR(36)", "BOOLEAN": "BIT(1)", "BIGINT": "BIGINT UNSIGNED",
			"TIMESTAMP": "DATETIME(6)", instant: "TIMESTAMP(6)",
		})
	},
	"trino": func(t *testing.T) *engine {
		return onWarehouse(t, warehousetest.Trino(t, "memory"), map[string]string{
			"TIMESTAMP": "TIMESTAMP(6)", instant: "TIMESTAMP(6) WITH TIME ZONE",
		})
	},
	"snowflake": func(t *testing.T) *engine {
		return onWarehouse(t, warehousetest.Snowflake(t), map[string]string{
			"UUID": "VARCHAR", "TIMESTAMP": "TIMESTAMP_NTZ", instant: "TIMESTAMP_TZ",
		})
	},
	"sqlserver": func(t *testing.T) *engine {
		return translated(t, query.SQLServer, "tsql", map[string]string{
			"VARCHAR": "NVARCHAR COLLATE NOCASE", "UUID": "UNIQUEIDENTIFIER", "BOOLEAN": "BIT_COLUMN", instant: "DATETIMEOFFSET",
		})
	},
	"bigquery": func(t *testing.T) *engine {
		return translated(t, query.BigQuery, "bigquery", map[string]string{
			"UUID": "STRING", "INTEGER": "INT64", "TIMESTAMP": "DATETIME", instant: "TIMESTAMP_COLUMN",
		})
	},
}

func eachDatabase(t *testing.T, test func(*testing.T, *engine)) {
	for name, open := range databases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open(t))
		})
	}
}

func inDuckDB(db *sql.DB) *engine {
	run := func(ctx context.Context, s query.Statement) ([][]any, error) { return querytest.Cells(ctx, db, s) }
	return &engine{local: db, dialect: query.DuckDB, habit: query.DuckDB, exec: executor(db), run: run}
}

func executor(db *sql.DB) func(context.Context, string) error {
	return func(ctx context.Context, statement string) error {
		_, err := db.ExecContext(ctx, statement)
		return err
	}
}

func through(t *testing.T, conn *database.Conn, types map[string]string, path ...string) *engine {
	dialect, err := conn.Dialect(t.Context())
	must(t, err)
	run := func(ctx context.Context, s query.Statement) (rows [][]any, err error) {
		err = conn.Run(ctx, s, database.EachRow(func(cells []any) error {
			rows = append(rows, cells)
			return nil
		}))
		return rows, err
	}
	return &engine{dialect: dialect, habit: dialect, path: path, types: types, run: run}
}

func onServer(t *testing.T, db *databasetest.DB, types map[string]string) *engine {
	e := through(t, databasetest.Open(t, db.URL, database.Limits{}), types, db.Schema)
	e.exec = executor(db.Admin)
	return e
}

func onWarehouse(t *testing.T, db *warehousetest.DB, types map[string]string) *engine {
	e := through(t, warehousetest.Open(t, db.URL, warehousetest.Patient), types, db.Name, db.Schema)
	e.exec = executor(db.Admin)
	return e
}

// translated stands in for an engine that has no server here: sqlglot parses its SQL, and DuckDB runs that.
func translated(t *testing.T, dialect query.Dialect, name string, types map[string]string) *engine {
	program := os.Getenv("ASSAY_TEST_SQLGLOT_PYTHON")
	if program == "" {
		t.Skip("ASSAY_TEST_SQLGLOT_PYTHON is not set; run the test under .ci/sqlglot")
	}
	python := exec.CommandContext(t.Context(), program, "testdata/translate.py", name)
	python.Stderr = os.Stderr
	in, err := python.StdinPipe()
	must(t, err)
	out, err := python.StdoutPipe()
	must(t, err)
	must(t, python.Start())
	t.Cleanup(func() { _ = python.Wait() }) // the test's end kills it
	replies := json.NewDecoder(bufio.NewReader(out))

	e := inDuckDB(querytest.OpenDuckDB(t, readFile(t, "testdata/standin.sql")))
	run := e.run
	e.dialect, e.path, e.types = dialect, []string{"main"}, types
	e.run = func(ctx context.Context, s query.Statement) ([][]any, error) {
		var reply struct{ SQL, Error string }
		if err := errors.Join(json.NewEncoder(in).Encode(s), replies.Decode(&reply)); err != nil {
			return nil, err
		} else if reply.Error != "" {
			return nil, errors.New(reply.Error)
		}
		return run(ctx, query.Statement{SQL: reply.SQL})
	}
	return e
}

// rows runs a statement, and writes each cell as text by its column's type.
func (e *engine) rows(ctx context.Context, t querytest.Failer, s query.Statement, columns []query.Output) (all [][]string) {
	t.Helper()
	rows, err := e.run(ctx, s)
	if err != nil {
		t.Fatalf("%v (%v)\n%s\n%v", err, errors.Unwrap(err), s.SQL, s.Args)
	}
	for _, cells := range rows {
		var row []string
		for i, cell := range cells {
			if columns[i].Type == table.Boolean || columns[i].Type.IsTime() {
				cell, err = database.Cell(columns[i].Type, widened(cell))
				must(t, err)
			}
			if e.dialect == query.Snowflake && cell == time.Unix(0, 0).UTC() {
				cell = nil // fakesnow sends a missing timestamp as the epoch
			}
			row = append(row, querytest.CellText(cell))
		}
		all = append(all, row)
	}
	return all
}

func widened(cell any) any {
	if small, ok := cell.(int32); ok {
		return int64(small)
	}
	return cell
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}
