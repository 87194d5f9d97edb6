package semantic_test

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"assay/internal/analyze/analyzetest"
	"assay/internal/infer"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/semantic"
	"assay/internal/table"
)

// shop's names give no hint of its link.
const shop = `
CREATE TABLE dim_firms AS FROM (VALUES (1, 'Alder', 'North', DATE '2020-01-01', 10, 5), (2, 'Birch', 'South', DATE '2021-01-01', 30, 5),
	(3, 'Cedar', 'North', DATE '2022-01-01', 60, 7)) t(code, name, region, since, staff, zone);
CREATE TABLE fct_orders AS FROM (VALUES (11, 1, DATE '2026-01-30', DATE '2026-02-02', 'paid', 100, 10),
	(12, 1, DATE '2026-01-05', DATE '2026-01-09', 'open', 50, 0), (13, 2, DATE '2026-02-11', DATE '2026-02-12', 'paid', 200, 20),
	(14, 2, DATE '2026-03-01', DATE '2026-03-04', 'paid', 30, 0)) t(ref, party, order_date, ship_date, status, amount, rebate);`

const ossie = `
version: "0.2.0.dev0"
semantic_model:
  - name: shop
    ai_context: Answer briefly.
    datasets:
      - name: sales
        source: warehouse."Public".FCT_ORDERS
        primary_key: [ref]
        ai_context: {synonyms: [bookings]}
        fields:
          - {name: net, expression: {dialects: [{dialect: ANSI_SQL, expression: amount - rebate}]}}
          - {name: stage, description: How far it is., expression: {dialects: [{dialect: MDX, expression: "[x]"}, {dialect: ANSI_SQL, expression: status}]}}
          - {name: amount, expression: {dialects: [{dialect: MDX, expression: "[Measures].[Gross]"}]}}
      - {name: buyers, source: dim_firms, primary_key: [region]}
      - {name: recent, source: SELECT * FROM fct_orders}
      - {name: stores, source: warehouse.public.stores}
    relationships:
      - {name: sold_to, from: sales, to: buyers, from_columns: [party], to_columns: [code], ai_context: {synonyms: [client]}}
      - {name: zoned, from: sales, to: buyers, from_columns: [rebate], to_columns: [zone]}
    metrics:
      - {name: net_sales, ai_context: {synonyms: [sales]}, expression: {dialects: [{dialect: ANSI_SQL, expression: "SUM(sales.net * 2)"}]}}
      - {name: labelled, expression: {dialects: [{dialect: SNOWFLAKE, expression: "COUNT(CASE WHEN stage <> 'é net' THEN net END)"}]}}
      - {name: per_buyer, expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(sales.net) / COUNT(DISTINCT buyers.code)}]}}
      - {name: per_head, expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(sales.net) / SUM(buyers.staff)}]}}
      - {name: net_by_region, expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(sales.net)}]}}
      - {name: gross, expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(sales.amount)}]}}
      - {name: peek, expression: {dialects: [{dialect: ANSI_SQL, expression: "max(read_text('notes'))"}]}}
    custom_extensions: [{vendor_name: OTHER, data: "{}"}]
`

func manifest(t testing.TB) string {
	text, err := os.ReadFile("testdata/semantic_manifest.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// imported goes by way of the edits that are saved.
func imported(t *testing.T, file string) (plan.Runner, semantic.Carried) {
	r := analyzetest.SQL(t, nil, shop).Runner
	c, carried, err := semantic.Import(t.Context(), r.Session, r.Scope, []byte(file), locale.English)
	if err != nil {
		t.Fatal(err)
	}
	edits, err := c.EditsSince(r.Scope.Catalog)
	if err == nil {
		r.Scope.Catalog, err = infer.Override(t.Context(), r.Session, r.Scope, edits)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r, carried
}

func TestMetricsGiveWhatTheModelMeans(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		file    string
		figures map[string]float64
		leftOut map[string]string
	}{
		"dbt": {manifest(t),
			map[string]float64{"takings": 350, "order count": 4, "paid count": 3, "middle": 75, "staff": 100, "north takings": 140,
				"large share": 0.5, "per order": 87.5, "north orders": 1},
			map[string]string{"booked": "order_date", "closing": "over time", "per_head": "count twice", "growth": "earlier period",
				"running": "cumulative", "orders.is_large": "computed"}},
		"ossie": {ossie, map[string]float64{"net sales": 700, "labelled": 4, "per buyer": 175},
			map[string]string{"per_head": "count twice", "gross": "not written in SQL", "sales.amount": "not written in SQL",
				"peek": "formula", "recent": "query", "stores": "no table", "zoned": "repeats", "buyers": "repeats", "sales.net": "computed",
				"net_by_region": "no place", "shop": "no place", "shop: OTHER": "no place"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, carried := imported(t, c.file)
			for metric, want := range c.figures {
				o := r.Run(t.Context(), plan.OfQuery(query.Query{Measures: []query.Measure{{Metric: metric}}}))
				if o.Err != nil {
					t.Errorf("%s: %v", metric, o.Err)
				} else if got, _ := table.Float(o.Results[0].Table.Rows[0][0]); math.Abs(got-want) > 1e-9 {
					t.Errorf("%s = %v, want %v", metric, got, want)
				}
			}
			for name, reason := range c.leftOut {
				says := func(line string) bool {
					return strings.Contains(line, "“"+name+"”") && strings.Contains(line, reason)
				}
				if !slices.ContainsFunc(carried.LeftOut, says) || r.Scope.Catalog.Metric(strings.ReplaceAll(name, "_", " ")) != nil {
					t.Errorf("%s was not left out for %q", name, reason)
				}
			}
			if carried.Metrics != len(c.figures) || len(carried.LeftOut) != len(c.leftOut) || carried.Links != 1 || carried.Tables != 2 {
				t.Errorf("the report is\n%s", carried.Comment(locale.English))
			}
		})
	}
}

func TestWordsAndDatesCarryOver(t *testing.T) {
	t.Parallel()
	r, carried := imported(t, ossie)
	c := r.Scope.Catalog
	orders := c.Table("fct_orders")
	if status := orders.Column("status"); !slices.Contains(orders.Synonyms, "bookings") || !slices.Contains(status.Synonyms, "stage") ||
		status.Description != "How far it is." || !slices.Contains(c.Link("sold to").Synonyms, "client") || c.Metric("sales") != nil {
		t.Errorf("the words are %v, %v and %v", orders.Synonyms, status, c.Links)
	}
	if c.Metric("net sales").Averaged || !c.Metric("per buyer").Averaged || len(carried.Notes) != 1 {
		t.Errorf("the metrics are %v, with notes %q", c.Metrics, carried.Notes)
	}
	if r, _ = imported(t, manifest(t)); r.Scope.Catalog.Table("fct_orders").Time != "ship_date" {
		t.Error("dbt's date was not made the default")
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	t.Parallel()
	r := analyzetest.SQL(t, nil, shop).Runner
	for file, cause := range map[string]string{"": "no semantic model", "{": "parser", "semantic_model: 3": "parser",
		"semantic_model: [{datasets: [{name: a, source: b}]}]": "none of the model's tables"} {
		if _, _, err := semantic.Import(t.Context(), r.Session, r.Scope, []byte(file), locale.English); err == nil ||
			!strings.Contains(problem.From(err).Cause, cause) {
			t.Errorf("%q: %v", file, err)
		}
	}
}

func FuzzImport(f *testing.F) {
	r := analyzetest.SQL(f, nil, shop).Runner
	f.Add(ossie)
	f.Add(manifest(f))
	f.Add(`{"semantic_models": [null, {}], "metrics": [{"name": "a", "type": "ratio", "type_params": {"numerator": {"name": "a"}}}]}`)
	f.Fuzz(func(t *testing.T, file string) {
		if _, _, err := semantic.Import(t.Context(), r.Session, r.Scope, []byte(file), locale.English); err != nil &&
			problem.From(err).Kind != problem.Usage {
			t.Fatal(err)
		}
	})
}
