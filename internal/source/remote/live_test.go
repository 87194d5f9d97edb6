package remote_test

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"assay/internal/engine"
	"assay/internal/plan"
	"assay/internal/plan/plantest"
	"assay/internal/query"
	"assay/internal/source/database/databasetest"
	"assay/internal/source/remote"
	"assay/internal/workspace"
)

func TestAnswersComeFromTheRowsAsTheyNowStand(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		db.Exec(shop)
		d := on(t, db)
		first := d.ask("amount by region")
		expect(t, first, "[[West 110.5] [East 40]]")
		if used := fmt.Sprint(first.Trace.DataUsed); !strings.Contains(used, "Freshness of orders: live") {
			t.Errorf("the data used is %s", used)
		}
		expect(t, d.ask("amount today"), "cannot_answer")

		db.Exec(`INSERT INTO customers VALUES (4, 'Dunlin', 'North');
			INSERT INTO orders VALUES (5, 4, '2024-12-02', 1), (6, 4, '2024-12-31', 2), (7, 1, '2025-01-15', 4), (8, 1, '2023-05-05', 8)`)
		expect(t, d.ask("amount today"), "[[4]]")
		expect(t, d.ask("amount last month"), "[[3]]")
		expect(t, d.ask("amount in 2023"), "[[8]]")
		expect(t, d.ask("amount in 2019"), "cannot_answer")
		expect(t, d.sql("SELECT count(*) FROM orders"), "[[8]]")
		expect(t, d.ask("amount for Dunlin"), "may still hold a new or rare one")

		d.passed.Add(int64(remote.DefaultRefresh))
		expect(t, d.ask("amount for Dunlin"), "[[3]]")
	})
}

func TestASchemaChangeIsNoticed(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		db.Exec(shop)
		d := on(t, db)
		version := func() time.Time { return d.catalog().Table("orders").Modified }
		sampled := version()
		if d.passed.Add(int64(10 * time.Minute)); !version().Equal(sampled) {
			t.Error("an unchanged database was sampled again")
		}
		db.Exec("ALTER TABLE orders RENAME COLUMN amount TO freight")
		expect(t, d.ask("total amount"), "failed")
		expect(t, d.ask("total freight"), "[[150.5]]")

		db.Exec("ALTER TABLE orders ADD COLUMN tax INTEGER DEFAULT 2")
		d.passed.Add(int64(10 * time.Minute))
		expect(t, d.ask("total tax"), "[[8]]")
	})
}

func TestSQLGetsWholeTablesOrStops(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		db.Exec(shop + "CREATE TABLE visits AS SELECT n AS visit_id, n % 7 AS pages, REPEAT('x', 200) AS trail FROM " + numbers(db, 2000))
		d := newDesk(t, engine.Limits{ResultBytes: 100_000}).with("erp", origin(t, db.URL, remote.Choice{}))
		for statement, want := range map[string]string{
			"SELECT region, sum(amount) FROM orders JOIN customers ON buyer = customer_id GROUP BY 1 ORDER BY 1": "[[East 40] [West 110.5]]",
			"SELECT max(d) FROM orders o(a, b, c, d)":                                                            "[[80.5]]",
			"SELECT #3 FROM customers ORDER BY 1":                                                                "[[East] [West] [West]]",
			"SELECT count(*), sum(pages) FROM visits":                                                            "[[2000 6000]]",
			"SELECT max(length(trail)) FROM visits":                                                              "The table visits is too large to bring from its database.",
			"SELECT count(*) FROM assay_samples.visits":                                                          "There is no table named",
		} {
			expect(t, d.sql(statement), want)
		}
		expect(t, d.query("measures: [{agg: max, table: visits, expr: length(trail)}]"), "[[200]]")

		r := d.runner()
		if _, err := r.Session.Run(t.Context(), query.Statement{SQL: "FROM visits"}, 1); err == nil {
			t.Error("Assay's own SQL read a table that does not come whole")
		}
		r.NoPulling = true
		if err := r.Run(t.Context(), plan.OfSQL("FROM customers")).Err; err == nil || !strings.Contains(err.Error(), "only typed queries") {
			t.Errorf("a model's SQL on a live table: %v", err)
		}
		pages := plantest.Query(t, "{table: visits, dimensions: [{field: visits.pages}]}")
		merged := r.Run(t.Context(), plan.Plan{Steps: []plan.Step{
			{ID: "main", SQL: "SELECT sum(pages) FROM seen", Needs: []string{"seen"}}, {ID: "seen", Query: &pages}}})
		if got := fmt.Sprint(merged.Results[0].Table.Rows, merged.Results[0].Err); got != "[[6000]] <nil>" {
			t.Errorf("SQL over a typed step gave %s", got)
		}
	})
}

func TestAQueryCrossesToAFile(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	db.Exec(shop + `ALTER TABLE customers ADD COLUMN account_code TEXT; UPDATE customers SET account_code = 'AC-' || customer_id`)
	path := filepath.Join(t.TempDir(), "accounts.csv")
	must(t, os.WriteFile(path, []byte("account_code,tier\nAC-1,Gold\nAC-2,Gold\nAC-3,Tin\n"), 0o600))
	erp, file := origin(t, db.URL, remote.Choice{}), workspace.Files{Paths: []string{path}}
	for name, d := range map[string]*desk{
		"one source":  newDesk(t, engine.Limits{}).with("both", workspace.Together{erp, file}),
		"two sources": newDesk(t, engine.Limits{}).with("erp", erp).with("tiers", file),
	} {
		if got := gist(d.ask("amount by tier")); got != "[[Tin 80.5] [Gold 70]]" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestAnUnreadableTableIsLeftOutWithAWarning(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	db.Exec(shop + `CREATE VIEW ratios AS SELECT 1 / (order_id - 2) AS ratio FROM orders;
		COMMENT ON TABLE orders IS 'What was sold'; COMMENT ON COLUMN orders.amount IS 'Before tax'`)
	d := on(t, db)
	a := d.ask("total amount")
	if expect(t, a, "[[150.5]]"); !strings.Contains(fmt.Sprint(a.Warnings), "left out: ratios") {
		t.Errorf("the warnings are %v", a.Warnings)
	}
	c := d.catalog()
	if orders := c.Table("orders"); orders.Description != "What was sold" || orders.Column("amount").Description != "Before tax" {
		t.Errorf("the comments were lost: %+v", orders)
	}
	if notes := fmt.Sprint(c.Notes); !strings.Contains(notes, "The table ratios was left out.") {
		t.Errorf("the notes are %s", notes)
	}
}

func TestChoosingTables(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	db.Exec(shop + `CREATE SCHEMA archive; CREATE TABLE archive."Orders" (id INTEGER, "ID" INTEGER)`)
	for option, want := range map[string]string{
		"":                               "[archive_orders customers public_orders]",
		"&tables=customers,PUBLIC.ord*":  "[customers orders]",
		"&tables=archive.*&tables=other": "[orders]",
	} {
		var names []string
		for _, table := range newDesk(t, engine.Limits{}).with("erp", origin(t, db.URL+option, remote.Choice{})).catalog().Tables {
			names = append(names, table.Name)
		}
		if slices.Sort(names); fmt.Sprint(names) != want {
			t.Errorf("%q chose %v, want %s", option, names, want)
		}
	}
	none := newDesk(t, engine.Limits{}).with("erp", origin(t, db.URL, remote.Choice{Tables: []string{"odrers"}}))
	expect(t, none.ask("amount"), "None of the chosen tables was found.")
}

func TestThePasswordIsNowhereInTheCache(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	db.Exec(shop)
	d := on(t, db)
	address, err := url.Parse(db.URL)
	must(t, err)
	password, _ := address.User.Password()
	shown := fmt.Sprintf("%+v %#v", d.ask("amount by region"), origin(t, db.URL, remote.Choice{}))
	must(t, filepath.WalkDir(d.config.CacheDir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var content []byte
			content, err = os.ReadFile(path)
			shown += path + string(content)
		}
		return err
	}))
	if strings.Contains(shown, password) || !strings.Contains(shown, "Cobalt") {
		t.Error("the cache or the answer holds the password, or the cache was not read")
	}
}
