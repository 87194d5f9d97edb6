package engine

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"

	"assay/internal/catalog"
	"assay/internal/duck"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/sqltree"
	"assay/internal/table"
)

const pullingPage = "docs/databases.md#sql-and-several-sources"

// pulls are the live tables that one lease has copied whole. They go with the lease, so the next one sees new rows.
type pulls struct {
	mu      sync.Mutex
	folders []string
	// files holds each copy's path, by a fingerprint of its table and columns.
	files map[string]string
}

func (p *pulls) discard() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, folder := range p.folders {
		_ = os.RemoveAll(folder) // At worst, it waits for the sweep.
	}
}

// mayPull refuses untrusted SQL that must not read a live table. A pulled table holds every row and column.
func (in *instance) mayPull(g Guarded, read []sqltree.Table) error {
	for _, t := range g.fromCatalog(read) {
		if in.live[t.Name] != nil && (g.NoPulling || in.access.IsRestricted()) {
			return errTypedOnly(t.Name)
		}
	}
	return nil
}

func errTypedOnly(name string) error {
	return problem.New("The SQL was refused.", fmt.Sprintf("The table %s lies in a database, which only typed queries reach.", name),
		"Read it in a typed query, and write the SQL over that step's result.").See(pullingPage)
}

// runPulling runs a trusted statement in a DuckDB of its own, if it reads a live table.
func (s *Session) runPulling(ctx context.Context, st query.Statement, read []sqltree.Table, maxRows int) (table.Table, error) {
	in := s.instance
	pulled, err := s.pull(ctx, st.SQL, read)
	if err != nil {
		return table.Table{}, err
	}
	if len(pulled) == 0 {
		return s.run(ctx, in, st, maxRows, "")
	}
	apart := newInstance(in.access, Data{Mounts: append(in.data.local(), pulled...)}, in.cache, in.limits)
	defer func() { _ = apart.close() }() // It only read.
	if err := apart.open(); err != nil {
		return table.Table{}, s.failed(ctx, err)
	}
	return s.run(ctx, apart, st, maxRows, "")
}

// pull copies all rows of the live tables that a statement reads, or fails.
func (s *Session) pull(ctx context.Context, statement string, read []sqltree.Table) (mounts []Mount, _ error) {
	for _, t := range read {
		live := s.instance.live[t.Name]
		if live == nil {
			continue
		}
		path, err := s.pulled.file(ctx, s.instance, live, neededColumns(live.Table, t.Columns, strings.ToLower(statement)))
		if err != nil {
			return nil, err
		}
		mounts = append(mounts, Mount{Table: t.Name, Database: path, Relation: live.Table.Name})
	}
	return mounts, nil
}

// neededColumns errs towards more: it also takes each column whose name is anywhere in the statement.
func neededColumns(t *catalog.Table, read []string, lowerStatement string) []*catalog.Column {
	needed := slices.DeleteFunc(slices.Clone(t.Columns), func(c *catalog.Column) bool {
		name := strings.ToLower(c.Name)
		return !slices.Contains(read, c.Name) && !strings.Contains(lowerStatement, name) &&
			!strings.Contains(lowerStatement, sqltree.QuoteName(name))
	})
	if len(needed) == 0 {
		return t.Columns[:1] // the rows are still counted
	}
	return needed
}

func (p *pulls) file(ctx context.Context, in *instance, live *Live, columns []*catalog.Column) (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := fingerprint(live, columns)
	if path, ok := p.files[key]; ok {
		return path, nil
	}
	folder, err := in.cache.scratchFolder()
	if err != nil {
		return "", err
	}
	p.folders = append(p.folders, folder)
	path := filepath.Join(folder, "pulled.duckdb")
	if err := writeWhole(ctx, path, live, columns, in.limits); err != nil {
		return "", explain(ctx, err, in.limits, []string{folder})
	}
	if p.files == nil {
		p.files = map[string]string{}
	}
	p.files[key] = path
	return path, nil
}

func writeWhole(ctx context.Context, path string, live *Live, columns []*catalog.Column, limits Limits) (err error) {
	db, err := duck.Open(duck.Settings{"memory_limit": fmt.Sprintf("%dB", limits.Memory)})
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, db.Close()) }()
	if _, err := db.ExecContext(ctx, fmt.Sprintf("ATTACH %s AS pulled (%s)", sqltree.QuoteText(path), duck.NoLog)); err != nil {
		return err
	}
	room := Room{DB: db, Database: "pulled", Rows: int(limits.mostRows(len(columns))), Bytes: limits.ResultBytes}
	isWhole, err := Copy(ctx, live.Remote, live.Table, columns, room)
	if err != nil || !isWhole {
		return cmp.Or(err, limits.tooLargeToPull(live.Table.Name))
	}
	_, err = db.ExecContext(ctx, "CHECKPOINT pulled")
	return err
}

func (l Limits) tooLargeToPull(name string) error {
	return problem.New(fmt.Sprintf("The table %s is too large to bring from its database.", name),
		fmt.Sprintf("SQL, a mapping and a query across sources need all of its rows, and the columns that are read take more than %s.",
			humanize.IBytes(uint64(l.ResultBytes))),
		"Ask a question or a typed query of that database alone, keep a local copy, or raise --max-result-bytes (ASSAY_MAX_RESULT_BYTES).").
		See(pullingPage)
}
