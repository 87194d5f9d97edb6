package query_test

import (
	"slices"
	"strings"
	"testing"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/query"
	"assay/internal/query/querytest"
	"assay/internal/table"
)

// Customer 1 is in the West. A promotion may be one customer's own, and a note comes from another source.
const linkedSQL = `CREATE TABLE customers AS FROM (VALUES (1, 'West', NULL), (2, 'East', NULL), (3, 'West', 2))
		t(id, region, referrer);
	CREATE TABLE promotions AS FROM (VALUES (1, NULL), (2, 2)) t(id, customer);
	CREATE TABLE notes AS FROM (VALUES (1, 1), (2, 2), (3, NULL)) t(id, customer);
	CREATE TABLE orders AS FROM (VALUES (1, 1, 1, NULL, NULL), (2, 1, NULL, 1, NULL), (3, NULL, 1, NULL, 2), (4, 1, 2, NULL, NULL),
		(5, NULL, NULL, NULL, NULL), (6, 99, NULL, 1, NULL), (7, 1, 1, 2, NULL), (8, NULL, NULL, NULL, 1), (9, 2, NULL, NULL, NULL)
	) t(id, buyer, payer, promotion, note);
	CREATE TABLE lines AS FROM (VALUES (1, 1), (2, 2), (3, 4), (4, 5), (5, NULL), (6, 99)) t(id, sale)`

func linkedCatalog() *catalog.Catalog {
	c := &catalog.Catalog{Source: "linked"}
	for name, links := range map[string]map[string]string{
		"customers": {"referrer": "customers"}, "promotions": {"customer": "customers"}, "notes": {"customer": "customers"},
		"orders": {"buyer": "customers", "payer": "customers", "promotion": "promotions", "note": "notes"}, "lines": {"sale": "orders"},
	} {
		t := &catalog.Table{Name: name, Columns: []*catalog.Column{{Name: "id", Type: table.Integer, Role: catalog.Key}}}
		for column, to := range links {
			t.Columns = append(t.Columns, &catalog.Column{Name: column, Type: table.Integer, Role: catalog.Key})
			c.Links = append(c.Links, catalog.Link{Name: name + "_" + column, From: name, FromColumns: []string{column}, To: to,
				ToColumns: []string{"id"}, Bridge: name == "notes" || to == "notes"})
		}
		c.Tables = append(c.Tables, t)
	}
	customers := c.Table("customers")
	customers.Columns = append(customers.Columns, &catalog.Column{Name: "region", Type: table.Text, Role: catalog.Category})
	return c
}

func TestAFilterKeepsOnlyTheRowsThatLeadToItsOwn(t *testing.T) {
	t.Parallel()
	db, west := querytest.OpenDuckDB(t, linkedSQL), access.RowFilter{Table: "customers", Condition: "region = 'West'"}
	for _, c := range []struct {
		also       []access.RowFilter
		table, ids string
	}{
		{nil, "customers", "1 3"}, {nil, "promotions", ""}, {nil, "orders", "1 2 3"}, {nil, "lines", "1 2"}, {nil, "notes", "1 2 3"},
		{[]access.RowFilter{{Table: "promotions", Condition: "id = 1"}}, "orders", "2"},
		{[]access.RowFilter{{Table: "orders", Condition: "promotion IS NULL"}}, "lines", "1"},
	} {
		scope := query.Scope{Catalog: linkedCatalog(), Access: access.Full("test", "linked")}
		scope.Access.RowFilters = slices.Concat(c.also, []access.RowFilter{west})
		statement, err := query.Visible(t.Context(), scope, c.table)
		must(t, err)
		var ids []string
		for _, row := range querytest.Rows(t.Context(), t, db, statement) {
			ids = append(ids, row[0])
		}
		if slices.Sort(ids); strings.Join(ids, " ") != c.ids {
			t.Errorf("%s under %v has %v, and not %s", c.table, scope.Access.RowFilters, ids, c.ids)
		}
		if scope.Catalog.IsFiltered(c.table, scope.Access) == (c.table == "notes") {
			t.Errorf("the catalog disagrees on whether %s is filtered", c.table)
		}
	}
}
