package infer_test

import (
	"reflect"
	"strings"
	"testing"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/infer"
	"assay/internal/query"
)

func (f fixture) override(c *catalog.Catalog, yaml string) (*catalog.Catalog, error) {
	return infer.Override(f.Context(), f.session, query.Scope{Catalog: c, Access: full}, []byte(yaml))
}

func TestAnUneditedDumpChangesNothing(t *testing.T) {
	t.Parallel()
	f := open(t, shop)
	inferred := f.infer()
	dump, err := inferred.YAML()
	f.check(err)
	got, err := f.override(inferred, string(dump))
	f.check(err)
	if !reflect.DeepEqual(got, inferred) {
		t.Errorf("got %+v, want %+v", got, inferred)
	}
}

func TestAnOldDumpSurvivesNewData(t *testing.T) {
	t.Parallel()
	dump, err := open(t, shop).infer().YAML()
	f := open(t, shop+"INSERT INTO customers VALUES (4, 'Cy', 'North'); ALTER TABLE customers ADD COLUMN credit_limit DOUBLE")
	f.check(err)
	got, err := f.override(f.infer(), strings.Replace(string(dump), "name: region\n", "name: region\n        synonyms: [patch]\n", 1))
	f.check(err)
	customers := got.Table("customers")
	if region := customers.Column("region"); customers.Rows != 4 || region.Stats.Distinct != 3 || len(region.Synonyms) != 1 || customers.Column("credit_limit") == nil {
		t.Errorf("got %+v with the region %+v", customers, region)
	}
}

func TestEditedSalesReachTheMetricsBuiltOnThem(t *testing.T) {
	t.Parallel()
	f := open(t, shop)
	got, err := f.override(f.infer(), "metrics:\n- name: sales\n  expression: sum(quantity * unit_price) + 2")
	f.check(err)
	if got.Metric("sales").Inferred || !got.Metric("profit").Inferred {
		t.Errorf("metrics are %+v", got.Metrics)
	}
	for metric, want := range map[string]string{"sales": "66", "profit": "34", "average order value": "22"} {
		if total := f.total(got, metric); total != want {
			t.Errorf("%s is %s, want %s", metric, total, want)
		}
	}
}

func TestRemovingALinkDropsTheMetricsThatCrossIt(t *testing.T) {
	t.Parallel()
	f := open(t, shop)
	got, err := f.override(f.infer(), "links: [{name: product, remove: true}]")
	f.check(err)
	if got.Link("product") != nil || got.Metric("cost") != nil || got.Metric("sales") == nil {
		t.Errorf("got the links %+v and the metrics %+v", got.Links, got.Metrics)
	}
}

func TestANewEntityIsMeasuredInTheData(t *testing.T) {
	t.Parallel()
	f := open(t, shop)
	got, err := f.override(f.infer(), "entities: [{name: territory, table: CUSTOMERS, key: [Region], label: [name]}]")
	f.check(err)
	want := catalog.Entity{Name: "territory", Table: "customers", Key: []string{"region"}, Label: []string{"name"}, Repeats: true, LabelRepeats: true}
	if !reflect.DeepEqual(*got.Entity("territory"), want) {
		t.Errorf("got %+v", got.Entity("territory"))
	}
}

func TestEditsThatTheDataContradictsAreRefused(t *testing.T) {
	t.Parallel()
	f := open(t, shop)
	inferred := f.infer()
	for yaml, want := range map[string]string{
		"tables: [{name: orders, key: [customer_id]}]":                                                            "(customer_id) repeats or is empty in some rows of orders",
		"links: [{name: l, from: customers, from_columns: [customer_id], to: orders, to_columns: [customer_id]}]": "(customer_id) repeats in orders",
		"links: [{name: l, from: orders, from_columns: [order_date], to: customers, to_columns: [customer_id]}]":  "cannot be matched",
		"links: [{name: l, from: orders, to: customers}]":                                                         "at least one",
		"metrics: [{name: m, table: orders, expression: sum(nothing)}]":                                           "nothing",
		"metrics: [{name: m, table: orders, expression: sum(}]":                                                   `metric "m"`,
	} {
		if _, err := f.override(inferred, yaml); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", yaml, err, want)
		}
	}
}

func TestCachedReadsTheDataOncePerVersionAndAccess(t *testing.T) {
	t.Parallel()
	f, dir := open(t, shop), t.TempDir()
	first, err := infer.Cached(t.Context(), f.session, f.dataset, full, dir)
	f.check(err)
	// From here on, only the cache can answer.
	f.session.Release()
	second, err := infer.Cached(t.Context(), f.session, f.dataset, full, dir)
	f.check(err)
	if !reflect.DeepEqual(first, second) {
		t.Errorf("got %+v, want %+v", second, first)
	}
	hiding := full
	hiding.Hidden = []access.Column{{Table: "customers", Name: "name"}}
	for _, a := range []access.Access{{}, hiding} {
		if _, err := infer.Cached(t.Context(), f.session, f.dataset, a, dir); err == nil {
			t.Errorf("%+v was served another caller's catalog", a)
		}
	}
	f.dataset.Version += "+1"
	if _, err := infer.Cached(t.Context(), f.session, f.dataset, full, dir); err == nil {
		t.Error("new data was served the old catalog")
	}
}
