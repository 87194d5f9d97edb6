package remote_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"assay/internal/engine"
	"assay/internal/source/database/databasetest"
	"assay/internal/source/database/warehousetest"
	"assay/internal/source/remote"
)

// The tenants share their ids, so a join or a subquery that missed the filter would change a figure.
const tenants = `
CREATE TABLE customers (connection_id VARCHAR(20), customer_id INTEGER, name VARCHAR(40), region VARCHAR(40));
CREATE TABLE orders (connection_id VARCHAR(20), order_id INTEGER, customer_id INTEGER, order_date DATE, amount INTEGER);
CREATE TABLE invoices (invoice_id INTEGER, total INTEGER);
INSERT INTO customers VALUES ('ours', 1, 'Acme', 'West'), ('ours', 2, 'Birch', 'East'), ('ours', 3, 'Cobalt', 'East'),
	('theirs', 1, 'Secret One', 'Secretland'), ('theirs', 3, 'Secret Two', 'Secretland'), ('OURS', 2, 'Secret Case', 'Secretland');
INSERT INTO orders VALUES ('ours', 1, 1, DATE '2023-06-01', 10), ('ours', 2, 1, DATE '2024-06-01', 20), ('ours', 3, 2, DATE '2024-07-01', 40),
	('theirs', 1, 3, DATE '2025-01-15', 7000), ('theirs', 2, 1, DATE '2020-01-01', 7000), ('OURS', 3, 2, DATE '2024-07-01', 7000);
INSERT INTO invoices VALUES (1, 7000)`

func TestATenantSeesOnlyItsRows(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) { checkTenants(t, db.URL, db.Exec) })
	t.Run("trino", func(t *testing.T) {
		t.Parallel()
		db := warehousetest.Trino(t, "memory")
		checkTenants(t, db.URL, db.Exec)
	})
}

func checkTenants(t *testing.T, url string, exec func(string)) {
	for statement := range strings.SplitSeq(tenants, ";") {
		exec(statement)
	}
	as := func(tenant string) *desk {
		return newDesk(t, engine.Limits{}).with("erp", origin(t, url, remote.Choice{Tenant: tenant}))
	}
	d := as("ours")
	for question, want := range map[string]string{
		"total amount":                 "[[70]]",
		"amount by region":             "[[East 40] [West 30]]",
		"top customers by amount":      "[[Birch 40] [Acme 30]]",
		"customers with no orders":     "[[Cobalt",
		"amount today":                 "cannot_answer",
		"amount for Secretland":        "cannot_answer",
		"how many customers are there": "[[3]]",
	} {
		expect(t, d.ask(question), want)
	}
	expect(t, d.sql("SELECT sum(amount), count(*) FROM orders NATURAL JOIN customers"), "[[70 3]]")
	expect(t, d.sql("SELECT connection_id FROM orders"), "failed")
	expect(t, d.sql("FROM invoices"), "There is no table named")

	r := d.runner()
	preview, err := r.Session.FirstRows(t.Context(), "customers", 0, 50)
	must(t, err)
	known, err := json.Marshal(r.Scope.Catalog)
	must(t, err)
	if shown := fmt.Sprint(preview.Rows, string(known)); len(preview.Rows) != 3 || strings.Contains(shown, "Secret") ||
		strings.Contains(shown, "7000") {
		t.Errorf("another tenant shows in %s", shown)
	}

	expect(t, as("theirs").ask("total amount"), "[[14000]]")
	expect(t, as("").ask("total amount"), "The database holds several tenants, and none was named.")
	expect(t, as("ours' OR '1'='1").ask("total amount"), "The database has no rows for this tenant.")
	untenanted := newDesk(t, engine.Limits{}).with("erp", origin(t, url, remote.Choice{Tables: []string{"invoices"}, Tenant: "ours"}))
	expect(t, untenanted.ask("total"), "--tenant does not apply here.")
}

func TestTenantsThatCannotBeToldApartAreRefused(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	db.Exec(`CREATE TABLE orders ("Connection_ID" BYTEA, amount INTEGER); INSERT INTO orders VALUES ('a', 1), ('b', 7000)`)
	expect(t, on(t, db).ask("total amount"), "The database's tenants cannot be told apart.")
}
