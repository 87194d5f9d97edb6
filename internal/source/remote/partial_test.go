package remote_test

import (
	"fmt"
	"strings"
	"testing"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/source/database/databasetest"
	"assay/internal/source/remote"
)

// Each trap lies in the last rows, which the sample of a view does not reach.
func TestNothingRestsOnAPartialSample(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		const rows = 52_000
		db.Exec(strings.NewReplacer("NUMBERS", numbers(db, rows), "LAST", fmt.Sprint(rows)).Replace(`
			CREATE TABLE all_orders AS SELECT n AS order_id, n % 100 + 1 AS customer_id,
				CASE WHEN n = LAST THEN DATE '2025-01-15' ELSE DATE '2023-03-01' END AS order_date,
				CASE WHEN n = LAST THEN 'EUR' ELSE 'USD' END AS currency,
				CASE WHEN n = LAST THEN 'Zeppelin' ELSE 'Truck' END AS carrier,
				CASE WHEN n = LAST THEN 'Returned' ELSE 'Open' END AS status, 2 AS amount FROM NUMBERS;
			CREATE VIEW orders AS SELECT * FROM all_orders;
			CREATE VIEW order_lines AS SELECT LAST + 1 - n AS order_id, 3 AS quantity FROM NUMBERS WHERE n <= 900;
			CREATE VIEW customers AS SELECT CASE WHEN n = LAST THEN 7 ELSE n END AS customer_id, n % 5 AS visits FROM NUMBERS`))
		chosen := remote.Choice{Tables: []string{"orders", "order_lines", "customers"}}
		d := newDesk(t, engine.Limits{}).with("erp", origin(t, db.URL, chosen))

		c := d.catalog()
		if r := d.runner(); r.Session.Partial("orders") == nil || r.Session.Partial("order_lines") != nil {
			t.Fatal("the test needs a partial sample of the orders")
		}
		if got := fmt.Sprint(c.Table("orders").Rows, c.Table("orders").Key, c.Table("customers").Key); got != "52000 [order_id] []" {
			t.Errorf("the rows and keys are %s", got)
		}
		if got := joins(c); got != "[order_lines→orders]" {
			t.Errorf("the links are %s", got)
		}
		total := d.ask("total amount")
		if expect(t, total, "[[USD 103998] [EUR 2]]"); !strings.Contains(fmt.Sprint(total), "Returned") {
			t.Errorf("nothing says that a returned order is in the total: %+v", total)
		}
		expect(t, d.ask("amount today"), "[[EUR 2]]")
		expect(t, d.ask("quantity for Zeppelin"), "[[3]]")
		expect(t, d.sql("SELECT count(*), count(DISTINCT currency) FROM orders"), "[[52000 2]]")
		for filter, want := range map[string]int64{"gt, values: [0]": rows, "le, values: [3000]": 3000, "le, values: [500]": 500} {
			list := d.query("{table: orders, dimensions: [{field: orders.order_id}], filters: [{field: orders.order_id, op: " + filter + "}]}")
			if len(list.Tables) == 0 || len(list.Tables[0].Rows) != 500 || list.Tables[0].TotalRows != want {
				t.Errorf("%s: %.200s, want %d rows in all", filter, gist(list), want)
			}
		}

		d.sources[0].Edits = "links: [{name: buyer, from: orders, from_columns: [customer_id], to: customers, to_columns: [customer_id]}]"
		if got := joins(d.catalog()); got != "[order_lines→orders]" {
			t.Errorf("a user's link to ids that repeat past the sample was kept: %s", got)
		}
	})
}

func TestASnapshotIsKnownFromItsFirstDate(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	db.Exec(`CREATE VIEW accounts_daily AS SELECT DATE '2025-01-01' + day AS date, n AS account_id, day + 1 AS balance
		FROM generate_series(0, 2) AS days (day), ` + numbers(db, 51_000) + " ORDER BY 1")
	expect(t, on(t, db).ask("total balance"), "[[153000]]")
}

func joins(c *catalog.Catalog) string {
	var all []string
	for _, l := range c.Links {
		all = append(all, l.From+"→"+l.To)
	}
	return fmt.Sprint(all)
}
