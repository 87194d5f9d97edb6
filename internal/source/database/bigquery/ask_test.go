package bigquery_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	api "google.golang.org/api/bigquery/v2"

	"assay/internal/analyst"
	"assay/internal/auth"
	"assay/internal/duck"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/source/database/warehousetest"
	"assay/internal/store/storetest"
	"assay/internal/thread"
	"assay/internal/workspace"
)

const shopRows = `ATTACH ':memory:' AS shop; CREATE SCHEMA shop.sales;
	CREATE TABLE shop.sales.customers AS FROM (VALUES (1, 'West'), (2, 'East'), (3, 'West')) t (customer_id, region);
	CREATE TABLE shop.sales.orders AS FROM (VALUES (1, 1, 10), (2, 1, 20), (3, 2, 40), (4, 3, 80)) t (order_id, customer_id, amount)`

var shopTables = map[string]string{
	"customers": `{"type": "TABLE", "numRows": "3", "tableConstraints": {"primaryKey": {"columns": ["customer_id"]}},
		"schema": {"fields": [{"name": "customer_id", "type": "INTEGER"}, {"name": "region", "type": "STRING"}]}}`,
	"orders": `{"type": "TABLE", "numRows": "4", "schema": {"fields": [{"name": "order_id", "type": "INTEGER"},
		{"name": "customer_id", "type": "INTEGER"}, {"name": "amount", "type": "INTEGER"}]}}`,
}

// resultOf runs a job on DuckDB, which reads such plain GoogleSQL once its quotes and type names are changed.
func resultOf(db *sql.DB, j job) (reply, error) {
	var config api.JobConfiguration
	if err := json.Unmarshal(j.Configuration, &config); err != nil || strings.Contains(config.Query.Query, "FARM_FINGERPRINT") {
		return page(1, "", "7"), err
	}
	var args []any
	for _, p := range config.Query.QueryParameters {
		args = append(args, p.ParameterValue.Value)
	}
	rows, err := db.Query(strings.NewReplacer("`", `"`, "FLOAT64", "DOUBLE").Replace(config.Query.Query), args...)
	if err != nil {
		return reply{}, err
	}
	defer rows.Close()
	names, err := rows.Columns()
	result := api.GetQueryResultsResponse{JobComplete: true, Schema: &api.TableSchema{}}
	cells := make([]any, len(names))
	for i, name := range names {
		result.Schema.Fields, cells[i] = append(result.Schema.Fields, &api.TableFieldSchema{Name: name, Type: "STRING"}), new(any)
	}
	for ; err == nil && rows.Next(); result.TotalRows++ {
		row := &api.TableRow{}
		err = rows.Scan(cells...)
		for _, cell := range cells {
			row.F = append(row.F, &api.TableCell{V: fmt.Sprint(*cell.(*any))})
		}
		result.Rows = append(result.Rows, row)
	}
	return ok(warehousetest.JSON(result)), errors.Join(err, rows.Err())
}

// desk opens its source for each question, as a server does.
type desk struct {
	*testing.T
	pool   *workspace.Pool
	source workspace.Source
}

func (d desk) Planners(ctx context.Context) ([]planner.Planner, plan.Runner, error) {
	w, err := d.pool.Open(ctx, workspace.Request{Caller: auth.Caller{Organization: "first", ID: "ana", Role: auth.Member},
		Sources: []workspace.Source{d.source}})
	if err != nil {
		return nil, plan.Runner{}, err
	}
	d.Cleanup(w.Release)
	return w.Planners, w.Runner, nil
}

func (d desk) Runner(ctx context.Context) (plan.Runner, error) {
	_, r, err := d.Planners(ctx)
	return r, err
}

func TestAWholeQuestion(t *testing.T) {
	t.Parallel()
	db, err := duck.Open(nil)
	if err == nil {
		_, err = db.Exec(shopRows)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	var s *standIn
	s = serve(t, map[string]string{"datasets": "sales"}, routes{
		listTables: inTurn(ok(`{"tables": [{"tableReference": {"projectId": "shop", "datasetId": "sales", "tableId": "customers"}},
			{"tableReference": {"projectId": "shop", "datasetId": "sales", "tableId": "orders"}}]}`)),
		getTable: func(r *http.Request) reply { return ok(shopTables[r.PathValue("table")]) },
		getResults: func(r *http.Request) reply {
			jobs, _ := s.seen()
			result, err := resultOf(db, jobs[slices.IndexFunc(jobs, func(j job) bool { return j.JobReference.JobID == r.PathValue("job") })])
			if err != nil {
				t.Error(err)
				return refusal(http.StatusBadRequest, "invalidQuery", err.Error())
			}
			return result
		}})
	quiet := slog.New(slog.DiscardHandler)
	pool := workspace.NewPool(workspace.Config{CacheDir: t.TempDir(), Store: storetest.SQLite(t)(), Log: quiet, Now: time.Now, MaxRows: 50})
	t.Cleanup(func() { _ = pool.Close() })
	source := pool.Watcher(workspace.Lakes{}).Watch(workspace.Source{ID: "erp", Origin: workspace.Database{Address: s.Address()}})
	asker := analyst.Analyst{Data: desk{t, pool, source}, Log: quiet, Now: time.Now}

	a := asker.Ask(t.Context(), thread.New(), "amount by region")
	if len(a.Tables) == 0 || fmt.Sprint(a.Tables[0].Rows) != "[[West 110] [East 40]]" {
		t.Fatalf("the answer is %s %v %v", a.Text, a.Tables, a.Error)
	}
	before, _ := s.seen()
	asker.Ask(t.Context(), thread.New(), "total amount")
	if after, _ := s.seen(); len(after) != len(before)+1 {
		t.Errorf("a warm question started %d jobs", len(after)-len(before))
	}
	if _, err := db.Exec("INSERT INTO shop.sales.customers VALUES (1, 'East')"); err != nil {
		t.Fatal(err)
	}
	if a := asker.Ask(t.Context(), thread.New(), "amount by region"); !strings.Contains(fmt.Sprint(a.Text, a.Error), "now repeats") {
		t.Errorf("a declared key was trusted: %s %v", a.Text, a.Tables)
	}
}
