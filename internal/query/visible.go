package query

import (
	"context"

	"assay/internal/catalog"
	"assay/internal/problem"
	"assay/internal/table"
)

// Visible returns a DuckDB SELECT of the rows and columns of a table that the scope's access may see.
func Visible(ctx context.Context, s Scope, table string) (_ Statement, err error) {
	defer catch(&err)
	c := newCompiler(ctx, s, DuckDB)
	t := c.base.table(table)
	return c.print(selectFrom(c.base.source(t), mapped(columnNames(t), ident)...)), nil
}

// visibleCatalog leaves out hidden columns, and all that cannot do without them.
func (c *compiler) visibleCatalog() *catalog.Catalog {
	whole, columnsOnly := c.scope.Catalog, c.scope.Access
	if len(columnsOnly.Hidden)+len(columnsOnly.Masked) == 0 {
		return whole
	}
	columnsOnly.RowFilters = nil // comparing like for like needs the dates that the data covers
	cat := whole.For(columnsOnly)
	for _, t := range cat.Tables {
		t.Snapshot = whole.Table(t.Name).Snapshot // hiding its date does not let a snapshot add up
	}
	visible := c.newSchema(cat)
	cat.Metrics, _ = split(cat.Metrics, func(m catalog.Metric) bool { return visible.checkMetric(m) == nil })
	return cat
}

// checkMetric refuses a metric that would silently take another path, once a link is hidden.
func (s *schema) checkMetric(m catalog.Metric) (err error) {
	defer catch(&err)
	home := s.table(m.Table).Name
	for _, name := range s.namesIn(m.Expression) {
		_, path := s.reference(home, name)
		if _, intended := s.whole.reference(home, name); pathName(path) != pathName(intended) {
			return unknown("metric", m.Name, nil)
		}
	}
	return nil
}

// checkRowFilters fails closed on a misspelt table. With several sources, it may be another's.
func (c *compiler) checkRowFilters() {
	for _, f := range c.scope.Access.RowFilters {
		if len(c.scope.Access.Sources) == 1 && c.scope.Catalog.Table(f.Table) == nil {
			check(BrokenPolicy(unknown("table", f.Table, nil)))
		}
	}
}

// BrokenPolicy denies a source, and shows nothing of the cause, which may name hidden columns.
func BrokenPolicy(cause error) error {
	return problem.New("Access is denied.", "A policy that applies to you does not fit this source.",
		"Ask an admin to correct it.").OfKind(problem.Forbidden).See("docs/access.md#when-the-data-changes").Because(cause)
}

// source is what every FROM and JOIN reads, so that none can miss a row filter.
func (s *schema) source(t *catalog.Table) expr {
	requireSynced(t, nil)
	if s.tablesRead++; s.tablesRead > maxTables {
		panic(malformed("Split it into several queries.", "It would read tables more than %d times.", maxTables))
	}
	if s.input != nil {
		return s.input.expr()
	}
	if s == s.whole {
		return s.dialect.stored(t)
	}
	s.used.Tables = appendNew(s.used.Tables, t.Name)
	if _, ok := s.sources[t.Name]; !ok {
		s.sources[t.Name] = s.dialect.stored(t)
		if s.whole.leadsTo(t.Name, s.hasFilter, map[string]bool{}) || s.hasMask(t) {
			r := s.whole.newRow(t.Name)
			r.sel.columns = r.visibleColumns()
			if r.sel.where = r.visibility(nil); len(r.sel.where) > 0 {
				s.filtered = append(s.filtered, r.sel)
			}
			s.sources[t.Name] = (&cte{name: "visible " + t.Name, body: r.sel, isView: true}).expr()
		}
	}
	return s.sources[t.Name]
}

// limit binds an expression of a policy.
func (r *row) limit(text string, gives table.Type) expr {
	bound, err := func() (_ expr, err error) {
		defer catch(&err)
		return r.binder(text).bindAs(gives), nil
	}()
	if err != nil {
		check(r.ctx.Err())
		check(BrokenPolicy(err))
	}
	return bound
}
