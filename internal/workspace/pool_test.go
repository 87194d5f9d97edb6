package workspace_test

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"assay/internal/auth"
	"assay/internal/catalog"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/problem"
	"assay/internal/source"
	"assay/internal/workspace"
)

type counted struct {
	workspace.Origin
	opens *atomic.Int64
}

func (c counted) Open(ctx context.Context, r workspace.Reading) (*source.Dataset, error) {
	c.opens.Add(1)
	return c.Origin.Open(ctx, r)
}

// bakersPack knows the tables that have flavours. It adds a metric, and answers one question itself.
type bakersPack struct{ described atomic.Int64 }

func (*bakersPack) Declare(*catalog.Catalog) {}

func (p *bakersPack) Describe(_ context.Context, r plan.Runner) (*catalog.Catalog, error) {
	if p.described.Add(1); r.Scope.Catalog.Table("orders").Column("flavour") == nil {
		return nil, nil
	}
	return r.Scope.Catalog.Overlay([]byte("metrics: [{name: dough, table: orders, expression: sum(sales) + 1}]"))
}

func (p *bakersPack) Equip(auth.Caller, workspace.Part) workspace.Equipment {
	return workspace.Equipment{Planners: []planner.Planner{p}}
}

func (*bakersPack) Name() string { return "bakers" }

func (*bakersPack) Decide(_ context.Context, r planner.Request) (planner.Decision, error) {
	if r.Question != "how goes it" {
		return planner.Decision{}, nil
	}
	return planner.Decision{Intent: planner.Data, Language: "en", Plan: plan.OfSQL("SELECT min(sales) FROM orders")}, nil
}

func TestAPackAddsToTheSourcesThatItKnows(t *testing.T) {
	t.Parallel()
	pool := newPool(t, &bakersPack{})
	bakery, garage := shops(t)
	for _, sources := range [][]workspace.Source{{bakery}, {bakery, garage}} {
		d := open(t, pool, sources...)
		expect(t, d.ask("dough"), "[[71]]")
		expect(t, d.ask("how goes it"), "[[10]]")
	}
}

func TestASourceIsBuiltOnceForAllWhoAsk(t *testing.T) {
	t.Parallel()
	pack, opens := &bakersPack{}, &atomic.Int64{}
	pool := newPool(t, pack)
	bakery, _ := shops(t)
	bakery.Origin = counted{bakery.Origin, opens}
	var callers sync.WaitGroup
	for i := range 8 {
		callers.Go(func() {
			member := caller
			member.ID = fmt.Sprint(i)
			w, err := pool.Open(t.Context(), workspace.Request{Caller: member, Sources: []workspace.Source{bakery}})
			if err != nil {
				t.Error(err)
				return
			}
			w.Release()
		})
	}
	callers.Wait()
	bakery.Edits = "time_zone: Asia/Jakarta"
	open(t, pool, bakery)
	bakery.Revision = "2"
	open(t, pool, bakery)
	// The edit needs a new catalog, and the revision a new look at the same files.
	if opens.Load() != 2 || pack.described.Load() != 2 {
		t.Errorf("it was opened %d times and described %d times", opens.Load(), pack.described.Load())
	}
}

func TestACancelledRequestFailsNoOther(t *testing.T) {
	t.Parallel()
	pool := newPool(t)
	bakery, _ := shops(t)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := pool.Open(ended, workspace.Request{Caller: caller, Sources: []workspace.Source{bakery}}); err == nil {
		t.Error("a cancelled request was served")
	}
	expect(t, open(t, pool, bakery).ask("total sales"), "[[70]]")
}

func BenchmarkWarmOpen(b *testing.B) {
	pool := newPool(b)
	bakery, garage := shops(b)
	demo := workspace.Source{ID: "demo", Name: "Demo", Revision: "1", Origin: workspace.Demo{CacheDir: b.TempDir(), Lines: 2000}}
	for name, sources := range map[string][]workspace.Source{"demo": {demo}, "three": {demo, bakery, garage}} {
		open(b, pool, sources...)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				w, err := pool.Open(b.Context(), workspace.Request{Caller: caller, Sources: sources})
				if err != nil {
					b.Fatal(err)
				}
				w.Release()
			}
		})
	}
}

func TestAMappingThatCannotBeReadIsTheCallersFault(t *testing.T) {
	t.Parallel()
	s := written(t, "shop", "sales.csv", "region,amount\nNorth,1\n")
	_, err := newPool(t).Handle(caller.Organization, s).Try(t.Context(), []catalog.Mapping{{}})
	if err == nil || problem.From(err).Kind != problem.Usage {
		t.Errorf("got %v", err)
	}
}
