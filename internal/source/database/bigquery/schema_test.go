package bigquery_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"assay/internal/source/database"
	"assay/internal/source/database/bigquery"
	"assay/internal/source/database/warehousetest"
	"assay/internal/table"
)

// shop has the datasets sales, whose tables come in two pages, closed and empty.
func shop() routes {
	listed := func(names ...string) string {
		for i, name := range names {
			names[i] = fmt.Sprintf(`{"tableReference": {"projectId": "shop", "datasetId": "sales", "tableId": %q}}`, name)
		}
		return `"tables": [` + strings.Join(names, ",") + `]`
	}
	replies := map[string]reply{
		"":        ok(`{"datasets": [{"datasetReference": {"datasetId": "closed"}}], "nextPageToken": "more"}`),
		"more":    ok(`{"datasets": [{"datasetReference": {"datasetId": "sales"}}, {"datasetReference": {"datasetId": "empty"}}]}`),
		"closed":  refusal(http.StatusForbidden, "accessDenied", "Permission bigquery.tables.list denied"),
		"empty":   ok(`{}`),
		"sales":   ok(`{` + listed("orders", "dropped") + `, "nextPageToken": "2"}`),
		"sales2":  ok(`{` + listed("customers") + `}`),
		"dropped": refusal(http.StatusNotFound, "notFound", "Not found: Table shop:sales.dropped"),
		"customers": ok(`{"type": "VIEW", "numRows": "0", "schema": {"fields": [{"name": "id", "type": "STRING",
			"collation": "und:ci"}]}}`),
		"orders": ok(`{"type": "TABLE", "numRows": "4000000", "description": "Each order", "schema": {"fields": [
			{"name": "id", "type": "INTEGER", "mode": "REQUIRED"}, {"name": "buyer", "type": "STRING", "description": "Who paid"},
			{"name": "at", "type": "TIMESTAMP"}, {"name": "tags", "type": "STRING", "mode": "REPEATED"}]},
			"tableConstraints": {"primaryKey": {"columns": ["id"]}, "foreignKeys": [
				{"name": "bought_by", "referencedTable": {"projectId": "shop", "datasetId": "sales", "tableId": "customers"},
					"columnReferences": [{"referencingColumn": "buyer", "referencedColumn": "id"}]},
				{"name": "abroad", "referencedTable": {"projectId": "other", "datasetId": "sales", "tableId": "customers"},
					"columnReferences": [{"referencingColumn": "buyer", "referencedColumn": "id"}]}]}}`),
	}
	list := func(r *http.Request) reply { return replies[r.PathValue("dataset")+r.FormValue("pageToken")] }
	return routes{listDatasets: list, listTables: list,
		getTable:   func(r *http.Request) reply { return replies[r.PathValue("table")] },
		getResults: inTurn(page(1, "", "7"), page(1, "", "7"), page(1, "", "8"))}
}

func TestSchema(t *testing.T) {
	t.Parallel()
	s := serve(t, nil, shop())
	schema, err := s.Schema(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	text := database.Reading{Type: table.Text}
	want := []*database.Table{
		{Schema: "sales", Name: "customers", Path: []string{"shop", "sales", "customers"}, Form: database.View, Rows: -1,
			Unenforced: true,
			Columns:    []database.Column{{Name: "id", Native: "STRING collate", Reading: text, Nullable: true}}},
		{Schema: "sales", Name: "orders", Path: []string{"shop", "sales", "orders"}, Form: database.Stored, Rows: 4_000_000,
			Unenforced: true,
			Comment:    "Each order", Key: []string{"id"}, Columns: []database.Column{
				{Name: "id", Native: "INT64", Reading: database.Reading{Type: table.Integer}},
				{Name: "buyer", Native: "STRING", Reading: text, Nullable: true, Comment: "Who paid"},
				{Name: "at", Native: "TIMESTAMP", Reading: database.Reading{Type: table.Timestamp, Instant: true}, Nullable: true},
			}, Notes: []string{`The column "tags" was left out: Assay does not read the type ARRAY.`},
			ForeignKeys: []database.ForeignKey{
				{Name: "bought_by", Columns: []string{"buyer"}, ToSchema: "sales", ToTable: "customers", ToColumns: []string{"id"}}}},
	}
	if !reflect.DeepEqual(schema.Tables, want) {
		t.Fatalf("got %s", warehousetest.JSON(schema))
	}
	if jobs, _ := s.seen(); len(jobs) > 0 {
		t.Errorf("reading the schema must bill nothing, but ran %s", jobs)
	}
	view, large := s.Sampling(want[0], 1000), s.Sampling(want[1], 1000)
	if view != "" || large != "TABLESAMPLE SYSTEM (0.025 PERCENT)" {
		t.Errorf("a view is sampled by %q, and a table by %q", view, large)
	}
}

func TestANamedDatasetMustBeReadable(t *testing.T) {
	t.Parallel()
	_, err := serve(t, map[string]string{"datasets": "sales, closed"}, shop()).Schema(t.Context())
	if !errors.Is(err, database.Denied) {
		t.Errorf("got %v", err)
	}
}

func TestFingerprint(t *testing.T) {
	t.Parallel()
	s := serve(t, nil, shop())
	var prints [3]string
	for i := range prints {
		var err error
		if prints[i], err = s.Fingerprint(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if jobs, _ := s.seen(); prints[0] != prints[1] || prints[1] == prints[2] || len(jobs) != 3 {
		t.Errorf("got %v from %d jobs", prints, len(jobs))
	}
}

func TestAddresses(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "key.json")
	if err := os.WriteFile(file, []byte(keyJSON()), 0o600); err != nil {
		t.Fatal(err)
	}
	kinds := database.Kinds{bigquery.Kind}
	address, err := kinds.Parse("bigquery://shop/sales,stock?key_file="+file, database.Operator)
	if err != nil || !strings.Contains(address.Grants(), "GRANT `roles/bigquery.dataViewer` ON SCHEMA `shop`.`stock`") {
		t.Errorf("got %v, %v", address, err)
	}
	for _, c := range []struct{ field, value, says string }{
		{"key", "", "no key"},
		{"key", "/etc/key.json", "not JSON"},
		{"key", strings.Replace(keyJSON(), "service_account", "external_account", 1), "no other kind"},
		{"key", strings.Replace(keyJSON(), "service_account", "impersonated_service_account", 1), "no other kind"},
		{"key", `{"type": "service_account"}`, "lacks"},
		{"key_file", file, "only its operator"},
		{"endpoint", "https://elsewhere.invalid", "not allowed"},
		{"max_bytes_billed", "0", "10MiB or more"},
		{"max_bytes_billed", "9EiB", "10MiB or more"},
		{"billing_project", "../other", "small letters"},
		{"datasets", "a`b", "underscores"},
	} {
		values := map[string]string{"project": "shop", "key": keyJSON()}
		values[c.field] = c.value
		_, err := bigquery.Kind.Fill(values, database.Page)
		if logged := warehousetest.Logged(err); !strings.Contains(logged, c.says) || strings.Contains(logged, "PRIVATE") {
			t.Errorf("%s of %.40q gave %q", c.field, c.value, logged)
		}
	}
}
