package engine

import (
	"context"
	"errors"
	"slices"

	"assay/internal/query"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// countedPastCut is how many rows past a cut are counted as they arrive, which is quicker than a second statement.
const countedPastCut = 5000

// Prepared is a typed query, compiled for where it will run.
type Prepared struct {
	*query.Compiled
	// remote is nil for DuckDB.
	remote Remote
	scope  query.Scope
}

// Prepare compiles a typed query for the database that holds all of its tables, and otherwise for DuckDB.
func (s *Session) Prepare(ctx context.Context, q query.Query, scope query.Scope) (Prepared, error) {
	compiled, err := query.Compile(ctx, q, scope, query.DuckDB)
	if err != nil {
		return Prepared{}, err
	}
	var remote Remote
	for _, name := range compiled.Used.Tables {
		live := s.instance.live[name]
		if live == nil || remote != nil && live.Remote != remote {
			return Prepared{Compiled: compiled, scope: scope}, nil
		}
		remote = live.Remote
	}
	if remote != nil {
		compiled, err = query.Compile(ctx, q, scope, remote.Dialect())
	}
	return Prepared{compiled, remote, scope}, err
}

// Execute runs a typed query, and cuts its rows as Run does. One that joins a database to another source
// pulls the database's tables whole.
func (s *Session) Execute(ctx context.Context, p Prepared, maxRows int) (table.Table, error) {
	return s.proving(ctx, p.Unique, func(ctx context.Context) (table.Table, error) { return s.execute(ctx, p, maxRows) })
}

func (s *Session) execute(ctx context.Context, p Prepared, maxRows int) (table.Table, error) {
	switch {
	case s.released.Load():
		return table.Table{}, errReleased
	case p.remote != nil:
		return fetchRemote(ctx, p, maxRows, s.instance.limits)
	case !slices.ContainsFunc(p.Used.Tables, func(name string) bool { return s.instance.live[name] != nil }) && !s.filtersByLive():
		return s.cached(ctx, func() (table.Table, error) { return s.runRolled(ctx, p, maxRows) }, p.Statement, maxRows)
	}
	// The compiler names each column that it reads, and pulling goes by those names.
	var read []sqltree.Table
	for _, name := range p.Used.Tables {
		read = append(read, sqltree.Table{Name: name})
	}
	return s.runPulling(ctx, p.Statement, read, maxRows)
}

func fetchRemote(ctx context.Context, p Prepared, maxRows int, limits Limits) (result table.Table, err error) {
	for _, out := range p.Outputs {
		result.Columns = append(result.Columns, table.Column{Name: out.Name, Type: out.Type})
	}
	keep, st := int(limits.mostRows(len(p.Outputs))), p.Statement
	if maxRows > 0 && maxRows < keep {
		keep, st = maxRows, p.Capped(maxRows+countedPastCut+1)
	}
	var size int64
	err = p.remote.Run(ctx, st, result.Columns, func(cells []any) error {
		if result.TotalRows++; len(result.Rows) < keep {
			result.Rows, size = append(result.Rows, cells), size+sizeOf(cells)
		}
		switch {
		case size > limits.ResultBytes:
			return limits.resultTooLarge()
		case result.TotalRows > int64(keep+countedPastCut):
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		err = p.remote.Run(ctx, p.Counted(), []table.Column{{Type: table.Integer}}, func(cells []any) error {
			// Rows may have been deleted since, and the result must still show as cut.
			counted, _ := cells[0].(int64)
			result.TotalRows = max(result.TotalRows, counted)
			return nil
		})
	}
	if err != nil {
		return table.Table{}, err
	}
	for i, c := range result.Columns {
		result.Columns[i] = column{Column: c}.settle(result.Rows, i)
	}
	return result, nil
}

// filtersByLive reports whether a row filter could read a live table, which a query's usage does not show.
func (s *Session) filtersByLive() bool {
	return len(s.instance.live) > 0 && len(s.instance.access.RowFilters) > 0
}
