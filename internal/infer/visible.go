package infer

import (
	"context"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/query"
)

// Narrow returns the scope's catalog with statistics of only what its access may see. Hidden columns stay in it,
// since row filters may test them: show its For. It fails if a filter or a mask does not fit.
func Narrow(ctx context.Context, s *engine.Session, scope query.Scope) (*catalog.Catalog, error) {
	narrowed := scope.Catalog.Scrubbed(scope.Access)
	for _, shown := range draftsOf(scope.Catalog.For(scope.Access).Tables) {
		visible, err := query.Visible(ctx, scope, shown.Name)
		if err != nil {
			return nil, err
		}
		if !scope.Catalog.IsFiltered(shown.Name, scope.Access) {
			continue
		}
		whole := scope.Catalog.Table(shown.Name)
		shown.columns = shown.where(func(c *column) bool { return !c.IsMasked() })
		if whole.Live && s.HasPartial() {
			err = shown.recountLive(ctx, s, scope, whole)
		} else {
			shown.from = "(" + visible.SQL + ")"
			err = shown.recount(&probe{ctx: ctx, session: s, args: visible.Args}, whole)
		}
		if err != nil {
			return nil, err
		}
		t := narrowed.Table(shown.Name)
		t.Rows = shown.Rows
		for _, c := range shown.columns {
			t.Column(c.Name).Stats = c.Stats
		}
	}
	return narrowed, nil
}

func (t *draft) recount(p *probe, whole *catalog.Table) error {
	t.count(p)
	for _, c := range t.columns {
		was := whole.Column(c.Name).Stats
		if was.Distinct+was.Nulls == whole.Rows {
			c.Stats.Distinct = c.filled
		}
		if len(was.Common) > 0 {
			c.Stats.Common = c.samples[:min(maxCommon, len(c.samples))]
		}
	}
	return p.err
}

// recountLive counts the rows in their database, and keeps only what holds for any of them. Samples cannot serve:
// a row whose hidden parent was not sampled would seem to have none.
func (t *draft) recountLive(ctx context.Context, s *engine.Session, scope query.Scope, whole *catalog.Table) error {
	count, err := s.Ask(ctx, query.Query{Measures: []query.Measure{{Agg: query.Count, Value: query.Value{Table: t.Name}}}}, scope)
	if err != nil {
		return err
	}
	t.Rows, _ = count.Rows[0][0].(int64)
	for _, c := range t.columns {
		was := whole.Column(c.Name).Stats
		if c.Stats.Nulls = min(was.Nulls, 1); was.Distinct == whole.Rows {
			c.Stats.Distinct = t.Rows
		}
	}
	return nil
}
