package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	_ "github.com/duckdb/duckdb-go/v2" // the "duckdb" driver

	"assay/internal/source/file"
	"assay/internal/sqltree"
)

const totalsFrom = "SELECT count(*), sum(quantity)::BIGINT, sum(round(sales * 100)::BIGINT)::BIGINT FROM "

// stored is where an import put its table.
type stored struct{ Database, Relation string }

// inChild imports in a copy of this program, and adds up the table once the clock has stopped.
func inChild(reader string) func(csv, dir string) (sample, totals, error) {
	return func(csv, dir string) (s sample, sum totals, err error) {
		self, err := os.Executable()
		if err != nil {
			return s, sum, err
		}
		if s, err = timed(self, "-child", reader, csv, dir); err != nil {
			return s, sum, err
		}
		var table stored
		if err := json.Unmarshal(s.output, &table); err != nil {
			return s, sum, err
		}
		db, err := sql.Open("duckdb", table.Database+"?access_mode=read_only&memory_limit=64MB")
		if err != nil {
			return s, sum, err
		}
		defer db.Close()
		err = db.QueryRow(totalsFrom+sqltree.QuoteName(table.Relation)).Scan(&sum.rows, &sum.quantity, &sum.salesCents)
		return s, sum, err
	}
}

// serveChild is the other side of inChild.
func serveChild(reader, csv, dir string) error {
	read := readWithAssay
	if reader == "duckdb" {
		read = readWithDuckDB
	}
	table, err := read(csv, dir)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(table)
}

// readWithDuckDB is the yardstick: read_csv with every default, into a table on disk.
func readWithDuckDB(csv, dir string) (stored, error) {
	table := stored{filepath.Join(dir, "plain.duckdb"), "orders"}
	db, err := sql.Open("duckdb", table.Database)
	if err != nil {
		return table, err
	}
	_, err = db.Exec("CREATE TABLE orders AS FROM read_csv(" + sqltree.QuoteText(csv) + "); CHECKPOINT")
	return table, errors.Join(err, db.Close())
}

func readWithAssay(csv, dir string) (stored, error) {
	dataset, err := file.Open(context.Background(), []string{csv}, file.Options{CacheDir: dir, Organization: "bench"})
	if err != nil {
		return stored{}, err
	}
	return stored{dataset.Mounts[0].Database, dataset.Mounts[0].Relation}, nil
}

// firstAnswer is what a user waits for: the import, the catalog and one query.
func (b bench) firstAnswer(csv, dir string) (sample, totals, error) {
	s, err := timed(b.assay, "sql", "--json", "--home", dir, totalsFrom+"orders", csv)
	if err != nil {
		return s, totals{}, err
	}
	rows, err := s.rows()
	if err != nil {
		return s, totals{}, err
	}
	var sum totals
	_, err = fmt.Sscan(fmt.Sprintf("%.0f %.0f %.0f", rows[0]...), &sum.rows, &sum.quantity, &sum.salesCents)
	return s, sum, err
}
