package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// Guarded is SQL that a user or a model wrote.
type Guarded struct {
	SQL     string
	Catalog *catalog.Catalog
	// Inputs are the results of earlier steps, readable as tables. One hides a catalog table of its name.
	Inputs map[string]table.Table
	// MaxRows cuts the result, as in Session.Run.
	MaxRows int
	// NoPulling refuses a statement that reads a live table.
	NoPulling bool

	// into is the file that gets the rows, in place of the caller.
	into string
}

// RunGuarded runs untrusted SQL behind three walls: the check of its tree, a locked session that holds
// only what the caller may see, and a child process. It also reports what the statement read from the
// catalog. A session runs one such statement at a time.
func (s *Session) RunGuarded(ctx context.Context, g Guarded) (result table.Table, usage query.Usage, err error) {
	err = s.withGuard(ctx, g, func(read []sqltree.Table) (err error) {
		result, usage, err = s.runGuarded(ctx, g, read)
		return err
	})
	if err != nil {
		return table.Table{}, query.Usage{}, err
	}
	return result, usage, nil
}

// Admit applies only the check of the tree, and runs nothing. What it passes is safe to parse in this process.
func (s *Session) Admit(ctx context.Context, g Guarded) error {
	return s.withGuard(ctx, g, func([]sqltree.Table) error { return nil })
}

// withGuard checks a statement, and hands what it reads to use while the guard's turn lasts.
func (s *Session) withGuard(ctx context.Context, g Guarded, use func(read []sqltree.Table) error) error {
	if s.released.Load() {
		return errReleased
	}
	s.used.Store(true)
	in := s.instance
	if err := in.access.Require(g.Catalog.Source); err != nil {
		return err
	}
	if err := in.guard.enter(ctx); err != nil {
		return err
	}
	defer in.guard.leave()
	expected := g
	expected.Catalog = g.Catalog.WithStandIns()
	read, err := in.guard.check(ctx, checkRequest{SQL: g.SQL, Tables: visibleTables(expected, in.access),
		Doubts: doubtsOf(g, in.access)})
	if err == nil {
		err = requireSynced(g, read)
	}
	if err == nil {
		err = in.mayPull(g, read)
	}
	if err == nil {
		err = use(read)
	}
	if err != nil {
		return s.failed(ctx, err)
	}
	return nil
}

func (s *Session) runGuarded(ctx context.Context, g Guarded, read []sqltree.Table) (table.Table, query.Usage, error) {
	in := s.instance
	visible := visibleTables(g, in.access)
	run := runRequest{SQL: g.SQL, MaxRows: g.MaxRows, Clock: clockOf(g.Catalog, in.access), Inputs: map[string]table.Table{}, Into: g.into}
	var usage query.Usage
	for _, t := range read {
		run.Tables = append(run.Tables, visible[slices.IndexFunc(visible, func(v sqltree.Table) bool { return v.Name == t.Name })])
		if input, isInput := g.Inputs[t.Name]; isInput {
			if input.IsCut() {
				return table.Table{}, query.Usage{}, cutInput(t.Name, input)
			}
			run.Inputs[t.Name] = input
			continue
		}
		usage.Tables = append(usage.Tables, t.Name)
		for _, column := range t.Columns {
			if g.Catalog.Table(t.Name).Column(column) != nil {
				usage.Columns = append(usage.Columns, query.Field{Table: t.Name, Column: column})
			}
		}
	}
	mounts, err := in.visibleMounts(ctx, g.Catalog, usage.Tables)
	if err != nil {
		return table.Table{}, query.Usage{}, err
	}
	pulled, err := s.pull(ctx, g.SQL, g.fromCatalog(read))
	if err != nil {
		return table.Table{}, query.Usage{}, err
	}
	inChild := func() (table.Table, error) { return in.guard.run(ctx, append(mounts, pulled...), run) }
	if len(pulled)+len(run.Inputs) > 0 || g.into != "" || s.filtersByLive() || changesByItself.MatchString(g.SQL) {
		result, err := inChild()
		return result, usage, err
	}
	// A restricted caller's mounts are named by the rows that they hold.
	result, err := s.cached(ctx, inChild, run, mounts)
	return result, usage, err
}

// fromCatalog leaves out the inputs.
func (g Guarded) fromCatalog(read []sqltree.Table) []sqltree.Table {
	return slices.DeleteFunc(slices.Clone(read), func(t sqltree.Table) bool { _, isInput := g.Inputs[t.Name]; return isInput })
}

// visibleTables lists what the statement may name, inputs first.
func visibleTables(g Guarded, a access.Access) []sqltree.Table {
	var tables []sqltree.Table
	for _, name := range slices.Sorted(maps.Keys(g.Inputs)) {
		t := sqltree.Table{Name: name}
		for _, c := range g.Inputs[name].Columns {
			t.Columns = append(t.Columns, c.Name)
		}
		tables = append(tables, t)
	}
	for _, known := range g.Catalog.Tables {
		t := sqltree.Table{Name: known.Name}
		for _, c := range known.Columns {
			if !a.Hides(known.Name, c.Name) {
				t.Columns = append(t.Columns, c.Name)
			}
		}
		if len(t.Columns) > 0 {
			tables = append(tables, t)
		}
	}
	return tables
}

func cutInput(name string, input table.Table) *problem.Error {
	return problem.New("The query could not be run.",
		fmt.Sprintf("It reads %q, which holds only %d of its %d rows, so a figure could be wrong.", name, len(input.Rows), input.TotalRows),
		"Narrow that step, or raise --max-rows.").See(docsPage)
}
