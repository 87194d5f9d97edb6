package infer_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"

	"assay/internal/catalog"
)

// TestShapes infers each schema in testdata, and runs every metric that it finds.
func TestShapes(t *testing.T) {
	t.Parallel()
	datadriven.Walk(t, "testdata", func(t *testing.T, path string) {
		t.Parallel()
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			f := open(t, d.Input)
			c := f.infer()
			for _, m := range c.Metrics {
				if f.total(c, m.Name) == "<nil>" {
					t.Errorf("%s: %s has no value", d.Pos, m.Name)
				}
			}
			return strings.Join(slices.DeleteFunc(outline(c), func(line string) bool {
				kind, _, _ := strings.Cut(line, " ")
				return !d.HasArg(kind)
			}), "\n")
		})
	})
}

const shop = `
CREATE TABLE customers AS FROM (VALUES (1, 'Ana', 'West'), (2, 'Ben', 'East'), (3, 'Ana', 'East')) v(customer_id, name, region);
CREATE TABLE products AS FROM (VALUES (1, 'Pen', 2.0), (2, 'Ink', 5.0)) v(product_id, name, cost);
CREATE TABLE orders AS FROM (VALUES (10, 1, DATE '2024-01-05'), (11, 1, DATE '2024-02-05'), (12, 2, DATE '2024-02-06')) v(order_id, customer_id, order_date);
CREATE TABLE order_lines AS FROM (VALUES (10, 1, 2, 4.0, 0.5), (10, 2, 1, 10.0, NULL), (11, 1, 4, 4.0, 0), (12, 2, 3, 10.0, 0))
	v(order_id, product_id, quantity, unit_price, discount);`

func TestInferredMetricsGiveTheRightTotals(t *testing.T) {
	t.Parallel()
	f := open(t, shop)
	c := f.infer()
	// Sales are 4 + 10 + 16 + 30, and cost 4 + 5 + 8 + 15.
	for metric, want := range map[string]string{"sales": "60", "units": "10", "cost": "32", "profit": "28", "average order value": "20", "margin": "0.4666666666666667"} {
		if got := f.total(c, metric); got != want {
			t.Errorf("%s is %s, want %s", metric, got, want)
		}
	}
}

func TestDeclaredKeysAndLinksAreChecked(t *testing.T) {
	t.Parallel()
	f := open(t, `CREATE TABLE a AS FROM (VALUES (1, 7), (1, 8)) v(x, y); CREATE TABLE b AS FROM (VALUES (1, 7), (1, 7)) v(p, q)`)
	f.dataset.Declared.Table("a").Key = []string{"x"}
	f.dataset.Declared.Links = []catalog.Link{
		{From: "b", FromColumns: []string{"p"}, To: "a", ToColumns: []string{"x"}},
		{From: "b", FromColumns: []string{"q"}, To: "a", ToColumns: []string{"y"}},
		{From: "b", FromColumns: []string{"q"}, To: "gone", ToColumns: []string{"y"}},
	}
	c := f.infer()
	if len(c.Links) != 1 || c.Links[0].ToColumns[0] != "y" || len(c.Notes) != 1 {
		t.Errorf("links are %+v, with the notes %q", c.Links, c.Notes)
	}
	if a := c.Table("a"); len(a.Key) > 0 || len(a.Notes) != 1 {
		t.Errorf("key is %v, with the notes %q", a.Key, a.Notes)
	}
	if role := c.Table("b").Column("q").Role; role != catalog.Key {
		t.Errorf("a linked number has the role %s", role)
	}
}

func TestRivalsAreNeverLinked(t *testing.T) {
	t.Parallel()
	f := open(t, `CREATE TABLE north AS SELECT 'A' || i AS order_id, 5.5 AS sales FROM range(5) r(i); CREATE TABLE south AS FROM north`)
	f.dataset.Declared.Table("north").Rivals = []string{"south"}
	f.dataset.Declared.Table("south").Rivals = []string{"north"}
	c := f.infer()
	if len(c.Links) > 0 {
		t.Errorf("links are %+v", c.Links)
	}
	if c.Metric("sales") != nil || !slices.Equal(c.Metric("north sales").Synonyms, []string{"sales"}) {
		t.Errorf("neither table may take the plain name: %+v", c.Metrics)
	}
}
