package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/sqltree"
	"assay/internal/table"
)

const (
	// keptRelation names the one table in a file that Keep wrote, and the file while it is attached.
	keptRelation = "kept"
	// keepPatience is how many times a query's time limit the writing of a whole table may take.
	keepPatience = 20
)

// Kept is a table that a statement made. Its mount still needs a table's name.
type Kept struct {
	Mount
	Rows int64
	Used query.Usage
}

// TypeName is a type as SQL writes it.
func TypeName(t table.Type) string { return duckTypes[t] }

// IsStatementsFault reports whether the guard or DuckDB refused a statement for what it says, so that
// trying again would not help.
func IsStatementsFault(err error) bool {
	p := problem.From(err)
	return strings.HasPrefix(p.DocsURL, docsPage) && p.DocsURL != limitsPage && !errors.Is(err, errCrashed)
}

// Keep runs untrusted SQL behind the guard's three walls, and writes all of its rows to a new DuckDB file.
func (s *Session) Keep(ctx context.Context, g Guarded, path string) (Kept, error) {
	scratch, err := s.instance.cache.scratchFolder()
	if err != nil {
		return Kept{}, err
	}
	defer os.RemoveAll(scratch)
	g.into = filepath.Join(scratch, "kept.duckdb")
	counted, used, err := s.RunGuarded(ctx, g)
	if err != nil {
		return Kept{}, err
	}
	rows, _ := counted.Rows[0][0].(int64)
	return Kept{Mount{Database: path, Relation: keptRelation}, rows, used}, publish(g.into, path)
}

// keep uses a sandbox of its own, whose only writable file is the result, and returns the number of rows.
func keep(ctx context.Context, set setup, r runRequest) (_ table.Table, err error) {
	box, err := openSandbox(ctx, set.Folder, r.Mounts, r.Clock, set.Limits, r.Into)
	if err != nil {
		return table.Table{}, err
	}
	defer func() { err = errors.Join(err, box.db.Close()) }()
	var rows int64
	create := fmt.Sprintf("CREATE TABLE %[1]s.main.%[1]s AS FROM query(%s)", keptRelation, sqltree.QuoteText(r.SQL))
	if err = box.db.QueryRowContext(ctx, create).Scan(&rows); err == nil {
		// Closing would write the file too, but would not report a full disk.
		_, err = box.db.ExecContext(ctx, "CHECKPOINT "+keptRelation)
	}
	return table.Table{Rows: [][]any{{rows}}}, err
}
