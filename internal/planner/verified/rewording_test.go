package verified_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"
	"pgregory.net/rapid"

	"assay/internal/planner"
	"assay/internal/planner/verified"
	"assay/internal/planner/verified/verifiedtest"
	"assay/internal/query"
	"assay/internal/store/storetest"
)

// TestRewordings runs the files in testdata/rewordings. A case is a question and its plan, confirmed on
// 12 March 2025 in an empty store, and then the questions to ask, each after "?" and perhaps a day.
func TestRewordings(t *testing.T) {
	t.Parallel()
	data, store := verifiedtest.Data(t), storetest.SQLite(t)()
	datadriven.Walk(t, "testdata/rewordings", func(t *testing.T, path string) {
		datadriven.RunTest(t, path, func(t *testing.T, c *datadriven.TestData) string {
			lines := strings.Split(c.Input, "\n? ")
			question, planText, _ := strings.Cut(lines[0], "\n")
			p := verified.New(verifiedtest.Library(store, c.Pos), data)
			verifiedtest.Confirm(t, p, question, planText)
			var out strings.Builder
			for _, line := range lines[1:] {
				r := planner.Request{Question: line, Today: verifiedtest.Today}
				if day, rest, _ := strings.Cut(line, ": "); r.Today.UnmarshalText([]byte(day)) == nil {
					r.Question = rest
				}
				fmt.Fprintf(&out, "%s => %s\n", line, describe(t, p, data, r))
			}
			return out.String()
		})
	})
}

// particulars finds what slots can hold, in a query's JSON.
var particulars = regexp.MustCompile(`"values":\[[^]]*]|"period":\{[^}]*}|"limit":\d+`)

func describe(t testing.TB, p planner.Planner, data verified.Data, r planner.Request) string {
	t.Helper()
	d, err := p.Decide(t.Context(), r)
	switch {
	case err != nil:
		t.Fatal(err)
	case len(d.Warnings) > 0:
		return "lapsed"
	case d.Intent != planner.Data:
		return "declined"
	case d.Plan.Steps[0].Query == nil:
		return "the SQL"
	}
	q, err := query.Resolve(t.Context(), *d.Plan.Steps[0].Query, query.Scope{Catalog: data.Catalog, Access: data.Access, Today: r.Today})
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := json.Marshal(q)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(strings.Join(particulars.FindAllString(string(encoded), -1), " "), `"`, "")
}

func TestAnyFillingGivesThePlanWrittenForIt(t *testing.T) {
	t.Parallel()
	data := verifiedtest.Data(t)
	p := verified.New(verifiedtest.Library(storetest.SQLite(t)(), "ann"), data)
	verifiedtest.Confirm(t, p, "top 5 customers in Spain in 2023", `{measures: [{metric: sales}], dimensions: [{entity: customer}], limit: 5,
		filters: [{field: customers.country, op: is, values: [Spain]}, {field: order_date, period: {from: "2023-01-01", to: "2024-01-01"}}]}`)
	rapid.Check(t, func(r *rapid.T) {
		limit, country := rapid.IntRange(1, 5000).Draw(r, "limit"), rapid.SampledFrom([]string{"France", "Spain", "United Kingdom"}).Draw(r, "country")
		today := verifiedtest.Today.Plus(rapid.IntRange(-2000, 2000).Draw(r, "days"), query.Day)
		month := today.Start(query.Month).Plus(-1, query.Month)
		period := rapid.SampledFrom([]string{"last month", month.Format("in January 2006"), month.Format("during 2006-01")}).Draw(r, "period")
		spell := rapid.SampledFrom([]func(string) string{strings.ToUpper, strings.ToLower, strings.Clone}).Draw(r, "case")
		gap := rapid.SampledFrom([]string{" ", "  ", ", ", "\t", "! "}).Draw(r, "gap")
		question := spell(strings.Join([]string{"top", fmt.Sprint(limit), "customers", "in", country, period, "?"}, gap))
		want := fmt.Sprintf("values:[%s] period:{from:%s,to:%s} limit:%d", country, month, today.Start(query.Month), limit)
		if got := describe(t, p, data, planner.Request{Question: question, Today: today}); got != want {
			r.Errorf("%q gave %s, want %s", question, got, want)
		}
		// One more meaningful word, anywhere, makes it another question.
		words := strings.Fields(question)
		extra := rapid.SampledFrom([]string{"not", "new", "without", "before", "Germany", "%", "<"}).Draw(r, "extra")
		at := rapid.IntRange(0, len(words)).Draw(r, "at")
		longer := strings.Join(slices.Insert(words, at, extra), " ")
		if got := describe(t, p, data, planner.Request{Question: longer, Today: today}); got != "declined" {
			r.Errorf("%q gave %s", longer, got)
		}
	})
}
