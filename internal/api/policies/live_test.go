package policies_test

import (
	"net/http"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/source/database/databasetest"
)

// The customers are too many to sample whole, so in the samples most orders seem to have none.
func TestAPolicyHoldsInALiveDatabase(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	user, address := db.User("a password for the test")
	db.Exec(`CREATE TABLE customers (id int PRIMARY KEY, region text, "Card No" bigint);
		INSERT INTO customers SELECT n, CASE WHEN n % 100 = 0 THEN 'West' ELSE 'East' END, 4111111100000000 + n
			FROM generate_series(1, 70000) n;
		CREATE TABLE orders (id int PRIMARY KEY, customer_id int REFERENCES customers, channel text, amount int);
		INSERT INTO orders SELECT id, id, CASE region WHEN 'West' THEN 'Zqopen' ELSE 'Zqsecret' END,
			CASE region WHEN 'West' THEN 1 ELSE 9999 END FROM customers WHERE id % 10 = 0;
		GRANT SELECT ON customers, orders TO ` + user)
	s := &shop{t: t, Server: apitest.Start(t, apitest.Options{Serving: app.Serving{AllowNetworks: []string{"loopback"}}})}
	s.source = s.Admin.Post("/sources/database", object{"connection": object{"url": address}}).OK().Field("id")
	s.imported(s.Admin, s.source)
	s.give(object{"filters": only("West"), "masked": []object{{"table": "customers", "name": "Card No", "last_four": true}}})

	contains(t, total(s.Member), "[[700]]")
	contains(t, s.Member.Get("/suggestions?q=zq").Text, "Zqopen", "!Zqsecret")
	contains(t, s.Member.Get("/sources/"+s.source+"/catalog").Text, `"rows":700`, "!Zqsecret", "!9999", "!4111")
	contains(t, says(s.Member, object{"query": object{"table": "customers",
		"dimensions": []object{{"field": "id"}, {"field": "Card No"}}}}),
		"[100 ****0100]", "![101 ")
	contains(t, says(s.Member, object{"query": object{"measures": []object{{"agg": "count", "table": "orders"}},
		"filters": []object{{"table": "orders", "expr": overflows}}}}), "[[700]]")
	contains(t, says(s.Member, object{"sql": "FROM orders"}), "only typed queries")
	s.Member.Get("/sources/" + s.source).Want(http.StatusOK)
}
