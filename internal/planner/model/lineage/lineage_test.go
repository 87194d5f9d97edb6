package lineage

import (
	"testing"

	"assay/internal/plan/plantest"
)

func TestWhichColumnsOfSQLArePrivate(t *testing.T) {
	t.Parallel()
	c := plantest.Scope(t).Catalog
	c.Table("customers").Column("name").Personal = true
	// Each column is private (P) or not (-).
	for sql, want := range map[string]string{
		"SELECT name, country, count(name), count(*) FROM customers GROUP BY ALL": "P---",
		"SELECT * FROM customers":                                                                                                                    "-P--",
		"SELECT * EXCLUDE (name) FROM customers":                                                                                                     "---",
		"SELECT name FROM products":                                                                                                                  "-",
		"SELECT p.name, c.name, C.NAME.lower() FROM products p, customers c":                                                                         "-PP",
		"SELECT b, segment FROM customers t(a, b)":                                                                                                   "P-",
		"WITH products AS (SELECT * FROM customers) SELECT name, segment FROM products":                                                              "P-",
		"SELECT b, a FROM (SELECT name, country FROM customers) t(a, b)":                                                                             "-P",
		"SELECT name AS n, upper(n), segment FROM customers":                                                                                         "PP-",
		"SELECT name, category FROM products UNION SELECT segment, name FROM customers":                                                              "-P",
		"SELECT country a, name b FROM customers UNION BY NAME SELECT 'x' b, 'y' a":                                                                  "PP",
		"SELECT (SELECT name FROM products), (SELECT name FROM orders), c FROM customers c":                                                          "-PP",
		"SELECT name_1 FROM (SELECT p.name, c.name, 'x' AS name_1 FROM products p, customers c)":                                                     "P",
		"SELECT * FROM orders JOIN customers USING (customer_id)":                                                                                    "PPPPPPPPPP",
		"SELECT #1, current_date FROM customers":                                                                                                     "P-",
		"SELECT sum(customer_id) FILTER (WHERE name > 'A'), rank() OVER (ORDER BY name) FROM customers":                                              "--",
		"WITH RECURSIVE r(a, b) AS (SELECT name, 'x' FROM customers UNION SELECT b, a FROM r) FROM r":                                                "PP",
		"SELECT x FROM customers, LATERAL (VALUES (name)) v(x)":                                                                                      "P",
		"SELECT v, k FROM (UNPIVOT (SELECT name, country FROM customers) ON name, country INTO NAME k VALUE v)":                                      "PP",
		"SELECT mode() WITHIN GROUP (ORDER BY name), percentile_disc(0.5) WITHIN GROUP (ORDER BY name), first(country ORDER BY name) FROM customers": "PP-",
		"SUMMARIZE customers": "PPP",
	} {
		result, _, err := New(c, false).statement(t.Context(), sql, nil)
		got := ""
		for i := range want {
			got += map[bool]string{true: "P", false: "-"}[result.at(i, len(want)).Private]
		}
		if err != nil || got != want {
			t.Errorf("%s: got %s, want %s: %v", sql, got, want, err)
		}
	}
}

// Whatever shape the tree has, a statement that gives a personal column first is traced to it.
func FuzzStatement(f *testing.F) {
	c := plantest.Scope(f).Catalog
	c.Table("customers").Column("name").Personal = true
	for _, seed := range []string{"SELECT * REPLACE (1 AS a) FROM (VALUES (1)) v(a)", "FROM orders JOIN products USING (x) UNION FROM r",
		"WITH RECURSIVE r(a) AS (SELECT 1 UNION SELECT a FROM r) SELECT CASE WHEN a IN (FROM r) THEN [a][1] END, #1 FROM r"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, sql string) {
		sql = "SELECT c.name FROM customers c, (" + sql + ") t"
		if result, _, err := New(c, false).statement(t.Context(), sql, nil); err == nil && !result.all().Private {
			t.Errorf("%s is not private", sql)
		}
	})
}
