package budget_test

import (
	"strings"
	"testing"

	"assay/internal/analyze/analyzetest"
	"assay/internal/analyze/budget"
	"assay/internal/plan"
	"assay/internal/plan/plantest"
)

var method = plan.Analysis{Method: plan.Budget}

// expenses has 10.5 a day for each department, from 1 January to 9 April.
const expenses = `CREATE TABLE expenses AS
	SELECT DATE '2026-01-01' + i::INTEGER AS date, department, 'Vendor ' || i % 3 AS vendor,
	10.5 AS amount FROM range(99) r(i), (VALUES ('Design'), ('it '), ('Travel')) d(department);`

const monthly = `CREATE TABLE budget AS SELECT make_date(2026, 1 + i, 1) AS month, department, 300.0 AS amount
	FROM range(12) r(i), (VALUES ('Design'), ('IT'), ('Legal')) d(department);`

func TestALedgerAgainstAMonthlyBudget(t *testing.T) {
	t.Parallel()
	data := analyzetest.SQL(t, budget.Run, expenses+monthly)
	e := data.Run(t, "{}", method)
	analyzetest.Holds(t, e.Tables[0], "Travel|945|0|945||No budget", "Legal|0|900|-900|-100%|No actuals", "Design|945|900|45|5%",
		"it |945|900|45")
	analyzetest.Holds(t, e.Tables[1], "January 2026|976.50|900|76.50|8.5%|976.50|900|76.50",
		"February 2026|882|900|-18|-2%|1,858.50|1,800|58.50",
		"March 2026|976.50|900|76.50|8.5%|2,835|2,700|135", "April 2026|283.50|900||||||Incomplete",
		"May 2026||900||||||No actuals yet")
	analyzetest.Says(t, e, "Actual spend for Q1 2026 came to 2,835 against a budget of 2,700: 135 above it, or 5%",
		"7,200 for May to December 2026")

	const spent = "measures: [{agg: sum, field: expenses.amount}], "
	for q, want := range map[string]string{
		"filters: [{field: expenses.department, op: is, values: [Design]}]":                 "945 against a budget of 900",
		"filters: [{field: expenses.department, op: is, values: [IT]}]":                     "spell the filtered values alike",
		"filters: [{field: expenses.date, period: {from: '2026-02-01', to: '2026-03-15'}}]": "February 2026 came to 882",
		"dimensions: [{field: expenses.date, grain: week}]":                                 "only by month",
	} {
		analyzetest.Says(t, data.Run(t, "{"+spent+q+"}", method), want)
	}
	for q, want := range map[string]string{
		"dimensions: [{field: vendor}]":                                   "not split by vendor",
		"filters: [{field: vendor, op: is, values: [Vendor 1]}]":          "cannot be narrowed",
		"filters: [{field: expenses.date, period: {from: '2026-06-01'}}]": "no period in common",
	} {
		if cause := data.Refusal(t, "{"+spent+q+"}", method); !strings.Contains(cause, want) {
			t.Errorf("%s: %s", q, cause)
		}
	}
}

func TestShapesOfBudget(t *testing.T) {
	t.Parallel()
	const months = ` FROM range(24) r(i), (VALUES ('Design'), ('Legal')) d(department)`
	const parts = `CREATE TABLE ledger AS SELECT 2025 + i // 12 AS year, 1 + i % 12 AS month, department, `
	const scenarios = parts + "scenario, amount" + months + `, (VALUES ('Actual', 11.0), ('Budget', 10.0), ('Forecast', 50.0))
		s(scenario, amount) WHERE i < 15 OR scenario <> 'Actual'`
	for name, c := range map[string]struct{ setup, q, want string }{
		"two columns": {parts + "10.0 AS budget, if(i < 15, 11.0, 0) AS actual" + months, "{}",
			"Q1 2026 came to 66 against a budget of 60"},
		"a scenario":       {scenarios, "{}", "Q1 2026 came to 66 against a budget of 60"},
		"another scenario": {scenarios, "{filters: [{field: scenario, op: is, values: [Forecast]}]}", "66 against a budget of 300"},
		"another year": {scenarios, "{filters: [{field: year, op: is, values: [2025]}]}",
			"2025 came to 264 against a budget of 240"},
		"a year under way": {expenses + "CREATE TABLE budget AS SELECT 2026 AS year, 'Design' AS department, 9000.0 AS amount", "{}",
			"incomplete, so no variance"},
		"a month with no data": {expenses + monthly + "DELETE FROM expenses WHERE month(date) = 2", "{}",
			"1,953 against a budget of 1,800"},
		"income and costs": {`CREATE TABLE report AS
			FROM (VALUES ('Revenue', 90.0, 80.5), ('Rent', 20.0, 22.5)) v(item, budget, actual)`, "{}",
			"not in total. Furthest above budget is Rent"},
		"currencies": {`CREATE TABLE report AS
			FROM (VALUES ('Design', 'EUR', 9.0, 8.0), ('Legal', 'EUR', 2.0, 2.0), ('Legal', 'JPY', 700.0, 1.0))
			v(department, currency, budget_amount, actual_amount)`, "{}", "€10 against a budget of €11"},
		"through a link": {`CREATE TABLE stores AS FROM (VALUES (1, 'North'), (2, 'North'), (3, 'South')) v(store_id, region);
			CREATE TABLE orders AS SELECT i AS order_id, 1 + i % 3 AS store_id, 10.0 AS revenue FROM range(30) r(i);
			CREATE TABLE targets AS FROM (VALUES ('North', 150.0), ('South', 120.0)) v(region, target)`,
			"{}", "above budget is North, by 50"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			analyzetest.Says(t, analyzetest.SQL(t, budget.Run, c.setup).Run(t, c.q, method), c.want)
		})
	}
}

func TestRivalFiles(t *testing.T) {
	t.Parallel()
	data := analyzetest.CSV(t, budget.Run, map[string]string{
		"actual": "month,department,amount\n2026-01-01,Design,12\n2026-02-01,Design,9\n",
		"budget": "month,department,amount\n2026-01-01,Design,10\n2026-02-01,Design,15\n2026-03-01,Design,10\n",
	})
	analyzetest.Says(t, data.Run(t, "{}", method), "21 against a budget of 25: 4 below it, or 16%")
	named := plan.Analysis{Method: plan.Budget, Against: new(plantest.Query(t, "{measures: [{agg: sum, field: budget.amount}]}"))}
	analyzetest.Says(t, data.Run(t, "{measures: [{agg: sum, field: actual.amount}]}", named), "4 below it")
}

func TestDoubtfulBudgetsAreRefused(t *testing.T) {
	t.Parallel()
	for setup, want := range map[string]string{
		"": "No budget was found",
		monthly + "CREATE TABLE budget_revised AS FROM budget":                                           "several candidates",
		"CREATE TABLE budget AS SELECT DATE '2026-01-01' AS date, 'Design' AS department, 9.5 AS amount": "that month or that year",
	} {
		if cause := analyzetest.SQL(t, budget.Run, expenses+setup).Refusal(t, "{}", method); !strings.Contains(cause, want) {
			t.Errorf("got %q, want %q", cause, want)
		}
	}
}

func TestABudgetByYearAndPeriod(t *testing.T) {
	t.Parallel()
	const february = `{measures: [{agg: sum, field: expenses.amount}],
		filters: [{field: expenses.date, period: {from: '2026-02-01', to: '2026-03-01'}}]}`
	const departments = `(VALUES ('Design'), ('IT'), ('Legal')) d(department)`
	e := analyzetest.SQL(t, budget.Run, expenses+`CREATE TABLE budget AS
		SELECT 2026 AS fiscal_year, 1 + i AS period, department, 300.0 AS amount FROM range(12) r(i), `+departments).
		Run(t, february, method)
	analyzetest.Says(t, e, "February 2026 came to 882 against a budget of 900", "with 1 as January")

	yearly := analyzetest.SQL(t, budget.Run, expenses+`CREATE TABLE budget AS
		SELECT 2026 AS year, department, 3600.0 AS amount FROM `+departments)
	if cause := yearly.Refusal(t, february, method); !strings.Contains(cause, "only by year") {
		t.Error(cause)
	}
}
