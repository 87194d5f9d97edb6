package remote_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"assay/internal/engine"
	"assay/internal/plan"
	"assay/internal/plan/plantest"
	"assay/internal/source/database/databasetest"
	"assay/internal/table"
	"assay/internal/workspace"
)

// trade is three years of a seasonal business, with a budget.
func trade() map[string]table.Table {
	random := rand.New(rand.NewPCG(8, 8))
	cents := func(amount float64) float64 { return math.Round(amount*100) / 100 }
	columns := func(pairs ...table.Type) (all []table.Column) {
		for i := 0; i < len(pairs); i += 2 {
			all = append(all, table.Column{Name: string(pairs[i]), Type: pairs[i+1]})
		}
		return all
	}
	regions := []string{"North", "South", "East", "West"}
	customers := table.Table{Columns: columns("customer_id", table.Integer, "name", table.Text, "region", table.Text)}
	for id := range 80 {
		customers.Rows = append(customers.Rows, []any{int64(id + 1), fmt.Sprintf("Firm %c%c", 'A'+id/26, 'a'+id%26), regions[id%4]})
	}
	orders := table.Table{Columns: columns("order_id", table.Integer, "customer_id", table.Integer, "order_date", table.Date,
		"channel", table.Text, "quantity", table.Integer, "sales", table.Number, "profit", table.Number, "returned", table.Boolean)}
	for id := range 2400 {
		day := time.Date(2022, time.January, 1+id*1096/2400, 0, 0, 0, 0, time.UTC)
		quantity, channel := 1+random.IntN(9), random.IntN(3)
		sales := float64(quantity) * (20 + 10*random.Float64() + float64(day.Month()) + float64(id)/200)
		orders.Rows = append(orders.Rows, []any{int64(id + 1), int64(1 + random.IntN(20+id/40)), day, []string{"Shop", "Web", "Phone"}[channel],
			int64(quantity), cents(sales), cents(sales * (random.Float64() - 0.2*float64(channel))), random.IntN(10) <= channel})
	}
	budget := table.Table{Columns: columns("channel", table.Text, "budget", table.Number),
		Rows: [][]any{{"Shop", 130000.5}, {"Web", 150000.5}, {"Phone", 90000.5}}}
	return map[string]table.Table{"customers": customers, "orders": orders, "budgets": budget}
}

func writeCSV(t *testing.T, path string, rows table.Table) {
	var text bytes.Buffer
	w := csv.NewWriter(&text)
	record := make([]string, len(rows.Columns))
	for i, c := range rows.Columns {
		record[i] = c.Name
	}
	must(t, w.Write(record))
	for _, row := range rows.Rows {
		for i, cell := range row {
			if day, ok := cell.(time.Time); ok {
				cell = day.Format(time.DateOnly)
			}
			record[i] = fmt.Sprint(cell)
		}
		must(t, w.Write(record))
	}
	w.Flush()
	must(t, os.WriteFile(path, text.Bytes(), 0o600))
}

func TestEveryAnalysisGivesWhatFilesGive(t *testing.T) {
	t.Parallel()
	const (
		sales   = "measures: [{agg: sum, field: orders.sales}]"
		monthly = "{" + sales + ", dimensions: [{field: orders.order_date, grain: month}]}"
		each    = "{" + sales + ", dimensions: [{entity: customer}]}"
		sold    = "{" + sales + ", dimensions: [{field: orders.channel}]}"
		planned = "{measures: [{agg: sum, field: budgets.budget}], dimensions: [{field: budgets.channel}]}"
		both    = "{measures: [{agg: sum, field: orders.sales}, {agg: sum, field: orders.quantity}]"
	)
	subjects := map[plan.Method]string{
		plan.Describe: "{" + sales + "}", plan.Profile: "{table: orders}", plan.Merge: sold, plan.Budget: sold, plan.Trend: monthly,
		plan.Correlation: both + "}", plan.Groups: sold, plan.Contribution: each, plan.RFM: each, plan.Quantiles: each,
		plan.Losses: "{measures: [{agg: sum, field: orders.profit}]}", plan.Clusters: both + ", dimensions: [{entity: customer}]}",
		plan.Cohorts: "{dimensions: [{entity: customer}, {field: orders.order_date, grain: quarter}]}",
		plan.Drivers: "{" + sales + ", filters: [{field: orders.order_date, period: {from: '2024-01-01', to: '2025-01-01'}}]," +
			" compare: {back: {count: 1, grain: year}}}",
		plan.Factors: "{measures: [{agg: avg, field: orders.returned}]}", plan.Anomalies: monthly, plan.Forecast: monthly,
	}
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		folder := t.TempDir()
		for name, rows := range trade() {
			db.Load(name, rows)
			writeCSV(t, filepath.Join(folder, name+".csv"), rows)
		}
		live, files := on(t, db).runner(), newDesk(t, engine.Limits{}).with("files", workspace.Files{Paths: []string{folder}}).runner()
		for method, subject := range subjects {
			analysis := plan.Analysis{Method: method}
			if method == plan.Merge || method == plan.Budget {
				analysis.Against = new(plantest.Query(t, planned))
			}
			p := plan.OfAnalysis(plantest.Query(t, subject), analysis)
			got, want := live.Run(t.Context(), p), files.Run(t.Context(), p)
			if got.Err != nil || want.Err != nil {
				t.Errorf("%s: the database gave %v, and the files %v", method, got.Err, want.Err)
			} else if got, want := shown(got), shown(want); got != want {
				t.Errorf("%s: the database gave\n%s\nand the files\n%s", method, got, want)
			}
		}
	})
}

// shown is an analysis's text and tables, to nine digits, since engines add in different orders.
func shown(o plan.Outcome) string {
	e := o.Results[0].Exhibit
	text := e.Paragraph()
	for _, t := range e.Tables {
		text += fmt.Sprintln("\n", t.Title, t.Columns)
		for _, row := range t.Rows {
			for _, cell := range row {
				if number, ok := cell.(float64); ok {
					cell = fmt.Sprintf("%.9g", math.Round(number*1e9)/1e9)
				}
				text += fmt.Sprint(cell, " ")
			}
			text += "|"
		}
	}
	return text
}
