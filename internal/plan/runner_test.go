package plan_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"assay/internal/engine"
	"assay/internal/plan"
	"assay/internal/plan/plantest"
	"assay/internal/problem"
)

func TestMain(m *testing.M) {
	engine.ServeIfChild()
	os.Exit(m.Run())
}

func sql(id, text string, needs ...string) plan.Step {
	return plan.Step{ID: id, SQL: text, Needs: needs}
}

func TestMalformedPlans(t *testing.T) {
	t.Parallel()
	q := plantest.Query(t, `{measures: [{metric: sales}]}`)
	for cause, steps := range map[string][]plan.Step{
		"has 0 steps":       nil,
		"has 65 steps":      make([]plan.Step, plan.MaxSteps+1),
		"Step 1 has no id":  {sql("", "SELECT 1")},
		`have the id "A"`:   {sql("a", "SELECT 1"), sql("A", "SELECT 1")},
		"has neither":       {sql("a", "")},
		"has both":          {{ID: "a", SQL: "SELECT 1", Query: &q}},
		`needs "b"`:         {sql("a", "SELECT 1", "b")},
		"on a cycle: a.":    {sql("a", "SELECT 1", "a")},
		"on a cycle: b, c.": {sql("a", "SELECT 1"), sql("b", "SELECT 1", "a", "c"), sql("c", "SELECT 1", "b")},
	} {
		o := plan.Runner{}.Run(t.Context(), plan.Plan{Steps: steps})
		if p := problem.From(o.Err); p.Kind != problem.Usage || !strings.Contains(p.Cause, cause) {
			t.Errorf("got %v, want a cause with %q", o.Err, cause)
		}
	}
}

func TestLaterStepsReadEarlierOnesWhole(t *testing.T) {
	t.Parallel()
	shop := plantest.Shop(t)
	shop.MaxRows = 1
	q := plantest.Query(t, `{measures: [{metric: sales}], dimensions: [{entity: customer}]}`)
	o := shop.Run(t.Context(), plan.Plan{Steps: []plan.Step{
		sql("main", "SELECT sum(sales) FROM doubled", "doubled"),
		sql("doubled", "SELECT 2 * sales AS sales FROM bought", "bought"),
		{ID: "bought", Query: &q},
	}})
	if o.Results[0].Err != nil || o.Results[0].Table.Rows[0][0] != 5300.0 {
		t.Fatalf("got %+v, want twice 2,650", o.Results[0])
	}
	if bought := o.Results[2]; len(bought.Table.Rows) != 1 || bought.Table.TotalRows != 4 || !bought.Has(plan.Cut) || bought.Total != nil {
		t.Errorf("the earlier step is shown as %+v", bought)
	}
}

func TestAFailedStepSkipsOnlyItsDependents(t *testing.T) {
	t.Parallel()
	shop := plantest.Shop(t)
	steps := []plan.Step{sql("c", "FROM b", "b"), sql("b", "FROM a", "a"), sql("a", "FROM nowhere"), sql("d", "SELECT 1")}
	o := shop.Run(t.Context(), plan.Plan{Steps: steps})
	c, b, a, d := o.Results[0], o.Results[1], o.Results[2], o.Results[3]
	if o.Err != nil || a.Err == nil || a.Skipped || !b.Skipped || !c.Skipped || !errors.Is(c.Err, a.Err) || len(d.Table.Rows) != 1 {
		t.Errorf("got %+v", o)
	}
	if o := shop.Run(t.Context(), plan.Plan{Steps: steps[:3]}); o.Err == nil {
		t.Error("every step failed, and the outcome has no error")
	}
}

func TestCancellingIsNotAnEmptyResult(t *testing.T) {
	t.Parallel()
	shop := plantest.Shop(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if o := shop.Run(ctx, plan.OfQuery(plantest.Query(t, `{measures: [{metric: sales}]}`))); o.Err == nil || o.Results[0].Has(plan.Empty) {
		t.Errorf("got %+v", o)
	}
}

func TestTheTotalRunsOnlyForARanking(t *testing.T) {
	t.Parallel()
	shop := plantest.Shop(t)
	for text, want := range map[string]any{
		`{measures: [{metric: sales}], dimensions: [{entity: customer}], limit: 1}`:                                                 2650.0,
		`{measures: [{metric: sales}], dimensions: [{entity: customer}], having: [{measure: sales, op: gt, values: [550]}]}`:        2650.0,
		`{measures: [{metric: sales}], dimensions: [{entity: customer}], order: [{by: sales}]}`:                                     nil,
		`{measures: [{metric: sales}], dimensions: [{field: orders.order_date, grain: year}]}`:                                      nil,
		`{measures: [{agg: avg, field: orders.freight}], dimensions: [{entity: customer}]}`:                                         nil,
		`{measures: [{agg: sum, field: orders.freight}], dimensions: [{field: products.category}]}`:                                 nil,
		`{measures: [{agg: sum, field: payments.amount}]}`:                                                                          nil,
		`{measures: [{metric: sales}], dimensions: [{entity: product}], filters: [{field: products.name, op: is, values: [Kite]}]}`: nil,
	} {
		r := shop.Run(t.Context(), plan.OfQuery(plantest.Query(t, text))).Results[0]
		var got any
		if r.Total != nil {
			got = r.Total.Rows[0][0]
		}
		if r.Err != nil || got != want || (len(r.Statements) == 2) != (want != nil) {
			t.Errorf("%s: the total is %v after %d statements (%v), want %v", text, got, len(r.Statements), r.Err, want)
		}
	}
}

func TestAWholeRankingAddsUpToItsOwnTotal(t *testing.T) {
	t.Parallel()
	shop, p := plantest.Shop(t), plan.OfQuery(plantest.Query(t, `{measures: [{metric: sales}], dimensions: [{entity: customer}]}`))
	for maxRows, statements := range map[int]int{0: 1, 1: 2} {
		shop.MaxRows = maxRows
		r := shop.Run(t.Context(), p).Results[0]
		if r.Total == nil || r.Total.Rows[0][0] != 2650.0 || r.Total.Columns[0].Name != "sales" || len(r.Statements) != statements {
			t.Errorf("cut at %d, the total is %v after %d statements (%v)", maxRows, r.Total, len(r.Statements), r.Err)
		}
	}
}

func TestAPanicFailsOnlyItsStep(t *testing.T) {
	t.Parallel()
	shop := plantest.Shop(t)
	shop.Vet = func(_ context.Context, _ *engine.Session, g engine.Guarded) error {
		if g.SQL == "SELECT 1" {
			panic("broken")
		}
		return nil
	}
	o := shop.Run(t.Context(), plan.Plan{Steps: []plan.Step{sql("b", "FROM a", "a"), sql("a", "SELECT 1"), sql("c", "SELECT 2")}})
	if b, a, c := o.Results[0], o.Results[1], o.Results[2]; !b.Skipped || a.Err == nil || a.Step.ID != "a" || c.Err != nil {
		t.Errorf("got %+v", o)
	}
}
