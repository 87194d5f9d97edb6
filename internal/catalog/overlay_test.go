package catalog_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"assay/internal/catalog"
	"assay/internal/problem"
	"assay/internal/table"
)

func shop() *catalog.Catalog {
	return &catalog.Catalog{
		Source: "shop",
		Tables: []*catalog.Table{
			{Name: "customers", Rows: 2, Key: []string{"id"}, Columns: []*catalog.Column{
				{Name: "id", Type: table.Integer, Role: catalog.Key, Unit: table.Code},
				{Name: "name", Type: table.Text, Role: catalog.Label, Personal: true},
				{Name: "region", Type: table.Text, Role: catalog.Category, Stats: catalog.Stats{Common: []string{"West"}}},
			}},
			{Name: "orders", Rows: 5, Time: "day", Notes: []string{"A totals row was left out."}, Columns: []*catalog.Column{
				{Name: "customer_id", Type: table.Integer, Role: catalog.Key},
				{Name: "day", Type: table.Date, Role: catalog.Time, Stats: catalog.Stats{First: time.Date(2024, 1, 2, 0, 0, 0, 0, time.UTC)}},
				{Name: "qty", Type: table.Integer, Role: catalog.Measure, Stats: catalog.Stats{Max: 9}},
				{Name: "Unit Price", Type: table.Number, Role: catalog.Measure, Averaged: true, WeightedBy: "qty"},
				{Name: "paid", Type: table.Text, Role: catalog.Flag, Yes: []string{"Yes"}},
			}},
			{Name: "holidays", Rows: 7, Columns: []*catalog.Column{{Name: "day", Type: table.Date, Role: catalog.Time}}},
		},
		Links:    []catalog.Link{{Name: "customer", From: "orders", FromColumns: []string{"customer_id"}, To: "customers", ToColumns: []string{"id"}}},
		Entities: []catalog.Entity{{Name: "customer", Table: "customers", Key: []string{"id"}, Label: []string{"name"}}},
		Metrics: []catalog.Metric{
			{Name: "sales", Table: "orders", Expression: `sum(qty * "Unit Price")`, Inferred: true},
			{Name: "regions served", Table: "orders", Expression: "count(DISTINCT customers.region)", Inferred: true},
		},
	}
}

func TestOverlayChangesOnlyWhatItNames(t *testing.T) {
	t.Parallel()
	inferred := shop()
	got, err := inferred.Overlay([]byte(`
time_zone: Asia/Jakarta
tables:
  - name: Orders
    rows: 99
    notes: [Net of tax.]
    columns:
      - {name: unit price, type: text, averaged: false, weighted_by: "", stats: {max: 1}}
      - {name: paid, yes: [Y, 1, true]}
entities:
  - {name: customer, synonyms: [client]}
metrics:
  - {name: sales, synonyms: [takings]}
  - {name: regions served, remove: true}
  - {name: units, table: ORDERS, expression: sum(qty), inferred: true}
`))
	want := shop()
	want.TimeZone = "Asia/Jakarta"
	orders := want.Table("orders")
	orders.Notes = append(orders.Notes, "Net of tax.")
	orders.Columns[3].Averaged, orders.Columns[3].WeightedBy = false, ""
	orders.Columns[4].Yes = []string{"Y", "1", "true"}
	want.Entities[0].Synonyms, want.Metrics[0].Synonyms = []string{"client"}, []string{"takings"}
	want.Metrics[1] = catalog.Metric{Name: "units", Table: "orders", Expression: "sum(qty)"}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if !reflect.DeepEqual(inferred, shop()) {
		t.Error("the original changed")
	}
}

var badFiles = map[string]string{
	"tables: [":                       "not valid YAML",
	"just words":                      "field: value",
	"notes: [a]\n---\nnotes: [b]":     "more than one",
	"notes: [a]\nnotes: [b]":          "line 2, notes is given twice",
	"\ntabels: []":                    `line 2, there is no field "tabels". Use one of: time_zone, fiscal_year_start, fiscal_year_named_by_start, mapping, tables,`,
	"\ntime_zone: Mars/Base":          `line 2, there is no time zone "Mars/Base"`,
	"tables: {orders: {}}":            "a list is expected",
	"tables: [{rows: 1}]":             "has no name",
	"tables: [{name: order}]":         `no table "order". Use one of: customers, orders, holidays.`,
	"metrics: [{name: m}]":            `"table" is missing`,
	"links: [{name: x, remove: yes}]": "Use one of: customer.",

	"tables: [{name: orders}, {name: orders}]":                          "listed twice",
	"tables: [{name: orders, time: qty}]":                               "holds no dates",
	"tables: [{name: orders, key: qty}]":                                "key must be a list",
	"tables: [{name: customers, columns: [{name: city}]}]":              "Use one of: id, name, region.",
	"tables: [{name: orders, columns: [{name: qty, role: number}]}]":    "Use one of: key, label, category, measure, time, flag.",
	"tables: [{name: orders, columns: [{name: paid, role: measure}]}]":  "cannot be measure",
	"tables: [{name: orders, columns: [{name: qty, role: flag}]}]":      "which values mean yes",
	"tables: [{name: orders, columns: [{name: qty, averaged: maybe}]}]": "true or false",
	"entities: [{name: customer, label: [title]}]":                      `"title"`,
	"metrics: [{name: m, table: orders}]":                               "has no expression",
	"links: [{name: orders, from: orders, to: customers}]":              "name of a table",
}

func TestOverlaySaysWhereAndWhatExists(t *testing.T) {
	t.Parallel()
	for file, want := range badFiles {
		if _, err := shop().Overlay([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestADumpReadsBackWhateverItsText(t *testing.T) {
	t.Parallel()
	text := rapid.OneOf(rapid.StringMatching(`[ -~é]{0,6}[a-z]`), rapid.SampledFrom([]string{"no", "null", "1.0", "2024", "a\ntables:\n  - name: b"}))
	rapid.Check(t, func(t *rapid.T) {
		c := shop()
		odd := &catalog.Column{Name: text.Draw(t, "name"), Type: table.Text, Role: catalog.Label, Description: text.Draw(t, "description")}
		c.Table("holidays").Columns = []*catalog.Column{odd}
		c.Notes = slices.Concat(rapid.SliceOfDistinct(text, rapid.ID).Draw(t, "notes"))
		dump, err := c.YAML()
		if err != nil {
			t.Fatal(err)
		}
		if got, err := c.Overlay(dump); err != nil || !reflect.DeepEqual(got, c) {
			t.Fatalf("got %+v, %v from\n%s", got, err, dump)
		}
	})
}

func FuzzOverlay(f *testing.F) {
	dump, _ := shop().YAML()
	f.Add(dump)
	for file := range badFiles {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if _, err := shop().Overlay(file); err != nil {
			if known, ok := errors.AsType[*problem.Error](err); !ok || known.DocsURL != catalog.EditingPage {
				t.Errorf("got %v", err)
			}
		}
	})
}
