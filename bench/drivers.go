package main

import (
	"context"
	_ "embed" // for the pandas program
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"assay/internal/app"
	"assay/internal/demo"
	"assay/internal/plan"
	"assay/internal/query"
)

var (
	driverLines = flag.Int("driver-lines", 12_000_000, "order lines that drivers searches; it also runs on a quarter as many")

	//go:embed drivers.py
	driversInPandas string
)

// The demo's West loses its Electrical sales in the last full quarter before driversToday.
const driversToday, driversRuns = "2026-01-15", 3

var driverColumns = []string{
	"dim_customers.region", "dim_customers.segment", "dim_customers.state", "dim_customers.sales_rep",
	"dim_customers.price_tier", "dim_customers.terms", "dim_products.category", "dim_products.unit_of_measure",
}

// explanation is what both programs print: each driver's change by its name, and price, volume and mix.
type explanation struct{ Drivers, Parts map[string]float64 }

// measureDrivers asks why sales changed from one quarter to the next, in whole processes. Both read the
// lake's Parquet files, and Assay has its catalog already.
func (b bench) measureDrivers() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	python, err := pythonWith("pandas")
	if err != nil {
		return err
	}
	fmt.Print("\n| drivers, 8 dimensions | Assay s | pandas s | faster by | Assay peak MB | pandas peak MB |\n")
	fmt.Println("| --- | --: | --: | --: | --: | --: |")
	for _, lines := range []int{*driverLines / 4, *driverLines} {
		lake := filepath.Join(b.dir, "lake"+strconv.Itoa(lines))
		if _, err := timed(b.assay, "demo", "--write", lake, "--lines", strconv.Itoa(lines),
			"--today", driversToday); err != nil {
			return err
		}
		var ours, theirs []sample
		for range 1 + driversRuns {
			assay, err := timed(self, "-child", "drivers", lake, filepath.Join(b.dir, "home"))
			if err != nil {
				return err
			}
			pandas, err := timed(python, append([]string{"-c", driversInPandas, lake, driversToday}, driverColumns...)...)
			if err != nil {
				return err
			} else if err := agree(assay, pandas); err != nil {
				return err
			}
			ours, theirs = append(ours, assay), append(theirs, pandas)
		}
		ours, theirs = ours[1:], theirs[1:] // the first runs fill the caches
		a, p := percentile(ours, 0.5).Seconds(), percentile(theirs, 0.5).Seconds()
		fmt.Printf("| %d lines | %.2f | %.2f | %.1fx | %d | %d |\n", lines, a, p, p/a, peakMB(ours), peakMB(theirs))
	}
	return nil
}

// agree wants the same price, volume and mix, and the same change in the West's Electrical sales. The lesser
// drivers may differ, since the pandas program measures noise more simply.
func agree(assay, pandas sample) error {
	var ours, theirs explanation
	if err := json.Unmarshal(assay.output, &ours); err != nil {
		return err
	} else if err := json.Unmarshal(pandas.output, &theirs); err != nil {
		return err
	}
	near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-6*math.Abs(b) }
	const story = "West × Electrical"
	agreed := ours.Drivers[story] < 0 && near(ours.Drivers[story], theirs.Drivers[story])
	for name, effect := range theirs.Parts {
		agreed = agreed && near(ours.Parts[name], effect)
	}
	if !agreed {
		return fmt.Errorf("drivers found %v, and pandas %v", ours, theirs)
	}
	return nil
}

// explainChange is Assay's side, in a process of its own.
func explainChange(lake, home string) error {
	day, err := time.Parse(time.DateOnly, driversToday)
	if err != nil {
		return err
	}
	a, err := app.New(app.Settings{Home: home, Sources: []string{lake}, Tenant: demo.Tenant,
		Today: query.DateOf(day), MaxRows: 500})
	if err != nil {
		return err
	}
	defer a.Close()
	q := query.Query{Measures: []query.Measure{{Metric: "sales"}}, Filters: []query.Filter{{
		Value:  query.Column("fact_order_lines", "order_date"),
		Period: &query.Period{Relative: &query.Relative{Grain: query.Quarter, Offset: -1}},
	}}}
	for _, name := range driverColumns {
		table, column, _ := strings.Cut(name, ".")
		q.Dimensions = append(q.Dimensions, query.Dimension{Value: query.Column(table, column)})
	}
	answer := a.Run(context.Background(), plan.Plan{Steps: []plan.Step{{ID: "main", Query: &q,
		Analysis: &plan.Analysis{Method: plan.Drivers}}}})
	if len(answer.Tables) == 0 {
		return fmt.Errorf("no drivers: %s", answer.Text)
	}
	found := explanation{map[string]float64{}, map[string]float64{}}
	for _, row := range answer.Tables[0].Rows {
		found.Drivers[fmt.Sprint(row[0])], _ = row[3].(float64)
	}
	for _, row := range answer.Tables[len(answer.Tables)-1].Rows {
		found.Parts[fmt.Sprint(row[0])], _ = row[1].(float64)
	}
	return json.NewEncoder(os.Stdout).Encode(found)
}
