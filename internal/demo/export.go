package demo

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"assay/internal/duck"
	"assay/internal/source/lake"
	"assay/internal/sqltree"
)

var (
	//go:embed data/staging.sql
	stagingSQL string
	// tableQueries holds one SELECT for each table of the lake, in a file of its name.
	//
	//go:embed data/tables
	tableQueries embed.FS
)

const stagingDatabase = "staging"

// export writes the lake's gold folder under dir, where it also keeps its scratch files.
func export(ctx context.Context, dir string, o Options) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	db, err := duck.Open(duck.Settings{"memory_limit": "768MB", "temp_directory": filepath.Join(dir, "spill")})
	if err != nil {
		return err
	}
	defer db.Close()
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	// In memory, staging spills to disk only when it outgrows the limit.
	if _, err := conn.ExecContext(ctx, fmt.Sprintf("ATTACH ':memory:' AS %s; USE %[1]s; %s", stagingDatabase, stagingSQL)); err != nil {
		return err
	}
	tables, err := tableQueries.ReadDir("data/tables")
	if err != nil {
		return err
	}
	// Drawing the lines and writing the tables count as half of the work each.
	report := func(done int) {
		if o.Progress != nil {
			o.Progress("Generating the demo", int64(done), int64(2*o.Lines))
		}
	}
	if err := newWorld(o).stage(ctx, conn, report); err != nil {
		return err
	}
	for i, table := range tables {
		if err := exportTable(ctx, conn, dir, table.Name()); err != nil {
			return err
		}
		report(o.Lines + o.Lines*(i+1)/len(tables))
	}
	return nil
}

func exportTable(ctx context.Context, conn *sql.Conn, dir, queryFile string) error {
	query, err := tableQueries.ReadFile("data/tables/" + queryFile)
	if err != nil {
		return err
	}
	folder := filepath.Join(dir, lake.Gold, strings.TrimSuffix(queryFile, ".sql"), lake.TenantColumn+"="+Tenant)
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	_, err = conn.ExecContext(ctx, fmt.Sprintf("COPY (SELECT *, %s AS %s FROM (%s)) TO %s (FORMAT parquet)",
		sqltree.QuoteText(Tenant), lake.TenantColumn, query, sqltree.QuoteText(filepath.Join(folder, "part-0.parquet"))))
	return err
}
