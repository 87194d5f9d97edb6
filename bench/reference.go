package main

import (
	"database/sql"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/duckdb/duckdb-go/v2"

	"assay/internal/duck"
	"assay/internal/sqltree"
)

// openReference is the design to beat: a DuckDB in this process, with a view over each table's Parquet files.
func openReference(folder string) (*sql.DB, error) {
	db, err := duck.Open(nil)
	if err != nil {
		return nil, err
	}
	setup := "SET GLOBAL parquet_metadata_cache = true;"
	tenants, _ := filepath.Glob(filepath.Join(folder, "gold", "*", "connection_id=demo"))
	for _, dir := range tenants {
		setup += fmt.Sprintf("CREATE VIEW %s AS FROM read_parquet(%s, union_by_name = true, hive_partitioning = false) WHERE connection_id = 'demo';",
			filepath.Base(filepath.Dir(dir)), sqltree.QuoteText(dir+"/**/*.parquet"))
	}
	files, _ := filepath.Glob(filepath.Join(folder, "*.parquet"))
	for _, file := range files {
		setup += fmt.Sprintf("CREATE VIEW %s AS FROM %s;", strings.TrimSuffix(filepath.Base(file), ".parquet"), sqltree.QuoteText(file))
	}
	_, err = db.Exec(setup)
	return db, err
}

// rowsOf returns cells as an answer's JSON has them.
func rowsOf(db *sql.DB, query string) (all [][]any, _ error) {
	rows, err := db.Query(query)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", query, err)
	}
	defer rows.Close()
	columns, err := rows.Columns()
	for err == nil && rows.Next() {
		row, into := make([]any, len(columns)), make([]any, len(columns))
		for i := range row {
			into[i] = &row[i]
		}
		err = rows.Scan(into...)
		for i, cell := range row {
			switch v := cell.(type) {
			case duckdb.Decimal:
				row[i] = v.Float64()
			case *big.Int:
				row[i], _ = v.Float64()
			case time.Time:
				row[i] = v.Format(time.DateOnly)
			}
		}
		all = append(all, row)
	}
	return all, errors.Join(err, rows.Err())
}

func writeTPCH(folder string, scale float64) error {
	db, err := duck.Open(nil)
	if err != nil {
		return err
	}
	defer db.Close()
	script := fmt.Sprintf("CALL dbgen(sf = %v);", scale)
	for name := range strings.FieldsSeq("customer lineitem nation orders part partsupp region supplier") {
		script += fmt.Sprintf("COPY %s TO %s;", name, sqltree.QuoteText(filepath.Join(folder, name+".parquet")))
	}
	if err = os.MkdirAll(folder, 0o700); err == nil {
		_, err = db.Exec(script)
	}
	return err
}

// answerOnce is the reference as a whole process: its set-up and one query.
func answerOnce(folder, query string) error {
	db, err := openReference(folder)
	if err == nil {
		_, err = rowsOf(db, query)
	}
	return err
}
