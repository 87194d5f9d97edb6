package model

import (
	"slices"
	"strings"
	"testing"

	"assay/internal/answer"
	"assay/internal/catalog"
	"assay/internal/llm"
	"assay/internal/llm/llmtest"
)

func TestAnInvalidPlanGoesBackWithItsFault(t *testing.T) {
	t.Parallel()
	w := shop(t)
	call := llm.ToolCall{Name: "plan", Arguments: []byte(`{` + typed(totalSales) + `}`)}
	for _, c := range []struct {
		first llmtest.Turn
		told  string
	}{
		{llmtest.Say("Sales were 98765."), "calling the plan tool"},
		{llmtest.Say(`Here: {"intent": "data", "steps": [`), "not valid JSON"},
		{llmtest.Call("plan", `{"intent":`), "not valid JSON"},
		{llmtest.Call("run", `{}`), "no such tool"},
		{llmtest.Call("search", `{}`), "phrases must list"},
		{llmtest.Send(llm.Reply{Message: llm.Message{Calls: []llm.ToolCall{call, call}}}), "Call plan once"},
		{planned(`"steps":[]`), "exactly one of"},
		{planned(`"steps":[{"query":` + totalSales + `,"limit":1}]`), `unknown field "limit"`},
		{planned(`"steps":[{"id":"a"}]`), "neither a query nor SQL"},
		{planned(typed(`{"measures":[{"metric":"takings"}]}`)), "The choices are: sales"},
		{planned(sql("DROP TABLE orders")), "not a plain SELECT"},
		{planned(sql("SELECT * FROM read_csv('rows.csv')")), "not allowed"},
		{planned(sql("SELECT * FROM shipments")), "Use one of these tables: customers"},
		{planned(sql("SELECT weight FROM orders")), `"weight"`},
		{planned(sql("SELECT name::INT FROM customers")), "Could not convert"},
		{planned(sql("SELECT sum(freight) FROM orders JOIN order_lines USING (order_id)")), "more than once"},
		{planned(sql("SELECT 98765 AS sales")), "reads nothing"},
		{planned(sql("SELECT max(98765) AS sales FROM orders")), `constant "98765"`},
		{planned(sql("SELECT sum(freight) * 0 + 98765 AS sales FROM orders")), "shows the constant"},
		{planned(sql("SELECT sum(freight) - sum(freight) + 98765 AS sales FROM orders")), `constant "98765"`},
		{planned(sql("SELECT disputed, round(count(*) / count(*) * 98765, 2) AS sales FROM orders GROUP BY 1")), `constant "98765"`},
		{planned(typed(`{"measures":[{"metric":"sales"},{"formula":"sales - sales + 98765","name":"x"}]}`)), `constant "98765"`},
		{planned(sql("WITH c AS (SELECT '98,765' AS x) SELECT x, count(*) FROM c, orders GROUP BY 1")), `constant "98,765"`},
		{planned(sql(`SELECT count(*) AS "up 98765" FROM orders`)), "name of column 1"},
		{planned(typed(`{"measures":[{"agg":"max","table":"orders","expr":"98765"}]}`)), "98765"},
		{planned(typed(`{"measures":[{"metric":"sales"},{"formula":"98765","name":"x"}]}`)), "98765"},
		{planned(typed(`{"measures":[{"metric":"sales","name":"profit"}]}`)), "speaks of profit"},
		{planned(salesWhere("customers.name", "[[v9]]")), "not a reference"},
		{planned(salesWhere("customers.segment", "Japan")), `holds no value "Japan". Close to it: products.country "Japan"`},
		{planned(sql("SELECT name FROM customers WHERE customer_id > 50")), "is empty"},
	} {
		d := w.desk(c.first, planned(typed(totalSales)))
		a := d.ask(t, "how are we doing?")
		if a.Trace.ModelCalls != 2 || a.Status != answer.Answered {
			t.Errorf("%s: got %s in %d calls: %s", c.told, a.Status, a.Trace.ModelCalls, a.Text)
			continue
		}
		contains(t, d.told(1), c.told)
		lacks(t, shown(a), "98765")
	}
}

func TestSoundPlansAreNotSentBack(t *testing.T) {
	t.Parallel()
	w := shop(t)
	for _, c := range []struct {
		reply llmtest.Turn
		row   string
	}{
		{llmtest.Say("Sure:\n```json\n{" + typed(totalSales) + "}\n```"), "2650"},
		{llmtest.Say(`<tool_call>{"name":"plan","arguments":{"query":` + totalSales + `}}</tool_call>`), "2650"},
		{planned(`"clarify":"","steps":"[{\"sql\":\"SELECT count(*) FROM orders\",\"query\":{}}]"`), "8"},
		{planned(salesWhere("customers.country", "germany")), "2100"},
		{planned(salesWhere("customer.country", "Germnay")), "2100"},
		{planned(sql("SELECT count(*) FROM customers c WHERE c.country IN ('GERMANY', 'Frnace')")), "4"},
		{planned(typed(`{"measures":[{"metric":"sales"}],"filters":[{"table":"order_lines","expr":"products.name = 'robot 3000'"}]}`)), "1600"},
		{planned(sql("SELECT 2023 AS y, count(*) FROM orders WHERE order_date < DATE '2024-01-01' AND year(order_date) = 2023")), "2023 3"},
		{planned(sql("SELECT CASE WHEN freight < 500 THEN '0-499' ELSE '500+' END AS band, count(*) FROM orders GROUP BY 1 ORDER BY 1")), "0-499 7"},
		{planned(sql("SELECT round(100.0 * sum(CASE WHEN disputed THEN 1 ELSE 0 END) / count(*), 2) AS rate, coalesce(sum(coupon), 0) FROM orders")), "25 0"},
		{planned(sql("SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY freight) AS middle FROM orders")), "45"},
		{planned(sql("SELECT avg(ship_date - order_date) * 24 AS hours, sum(freight) / 1000 AS k FROM orders")), "48 0.85"},
		{planned(typed(`{"measures":[{"agg":"avg","field":"order_lines.quantity","name":"q"}],"dimensions":[{"entity":"customer"}],` +
			`"filters":[{"has":{"entity":"customer","table":"order_lines","filters":[{"field":"products.category","op":"is","values":["Toys"]}]}}],` +
			`"having":[{"measure":"q","op":"gt","query":{"measures":[{"agg":"avg","field":"order_lines.quantity"}]}}]}`)), "Acme 8.8"},
		{planned(`"steps":[{"id":"orders","sql":"SELECT count(*) FROM orders"}]`), "8"},
	} {
		want(t, w.desk(c.reply).ask(t, "how are we doing?"), answer.Answered, 1, c.row)
	}
}

func TestACorrectedSpellingIsShown(t *testing.T) {
	t.Parallel()
	a := shop(t).desk(planned(salesWhere("customers.country", "Germnay"))).ask(t, "sales in Germnay")
	contains(t, a.ReadAs, "“Germnay” read as “Germany”")
}

func TestThreeRepairsAreTheMost(t *testing.T) {
	t.Parallel()
	w, bad := shop(t), planned(sql("SELECT 98765 AS sales FROM orders"))
	want(t, w.desk(bad, bad, bad, planned(typed(totalSales))).ask(t, "sales"), answer.Answered, 4, "2650")
	a := w.desk(slices.Repeat([]llmtest.Turn{bad}, 9)...).ask(t, "sales")
	want(t, a, answer.Failed, 4, "")
	lacks(t, a.Text+a.Error.Error(), "98765")
}

func TestADoubtIsPutOnceAndThenWarns(t *testing.T) {
	t.Parallel()
	w := shop(t)
	for question, c := range map[string]struct{ plan, warning string }{
		"berapa laba kita?": {typed(totalSales), "Nothing that was read is recorded as profit"},
		"sales in Spain":    {salesWhere("customers.country", "Spain"), "holds no value “Spain”"},
		"freight in rupiah": {sql("SELECT sum(freight) * 15500 AS freight FROM orders"), "with the number 15500, which the model supplied"},
		"freight with duty": {typed(`{"measures":[{"agg":"sum","table":"orders","expr":"freight * 1.11"}]}`), "with the number 1.11"},
		"freight by band":   {sql("SELECT sum(freight * CASE WHEN disputed THEN 0.35 ELSE 1 END) AS freight FROM orders"), "with the number 0.35"},
		"who was idle in 2030?": {sql("SELECT name FROM customers ANTI JOIN (FROM orders WHERE year(order_date) = 2030) USING (customer_id)"),
			"dates that the data does not cover: order_date covers"},
	} {
		a := w.desk(planned(c.plan), planned(c.plan)).ask(t, question)
		if a.Status != answer.Answered || a.Trace.ModelCalls != 2 {
			t.Errorf("%s: got %s in %d calls", question, a.Status, a.Trace.ModelCalls)
		}
		contains(t, strings.Join(a.Warnings, "\n"), c.warning)
	}
}

func TestWhatOnlyTheUserCanMendIsNotSentBack(t *testing.T) {
	t.Parallel()
	w := shop(t)
	w.runner.Scope.Catalog.Table("payments").Column("paid").Doubt = &catalog.Doubt{Cause: "01/02/24 reads two ways.", Remedy: "Pass --date-order."}
	for plan, text := range map[string]string{
		sql("SELECT max(strptime(paid, '%d/%m/%y')) AS last FROM payments"):                                                 "--date-order",
		typed(`{"measures":[{"metric":"sales"}],"filters":[{"field":"orders.order_date","period":{"from":"2030-01-01"}}]}`): "It covers",
		look + typed(`{"measures":[{"agg":"max","field":"payments.paid"}]}`):                                                "--date-order",
	} {
		d := w.desk(planned(plan))
		a := d.ask(t, "anything")
		want(t, a, answer.CannotAnswer, 1, "")
		contains(t, a.Text, text)
		lacks(t, d.Sent(), "01/02/24")
	}
}

func TestWhatWasGivenRaisesNoDoubt(t *testing.T) {
	t.Parallel()
	w := shop(t)
	for _, c := range []struct{ question, sql, warning string }{
		{"freight if it were 15 percent dearer", "SELECT sum(freight) * 1.15 AS freight FROM orders", ""},
		{"freight less 7.5%", "SELECT sum(freight) * 0.925 AS freight FROM orders", ""},
		{"orders in 2024", "SELECT count(*) FROM orders WHERE order_date >= DATE '2024-01-01' AND order_date < '2025-01-01'", ""},
		{"orders in 2025", "SELECT count(*) FROM orders WHERE order_date::DATE BETWEEN '2025-01-01' AND '2025-12-31'", "does not cover"},
		{"orders in 2025", "SELECT count(*) FROM orders WHERE extract(year FROM order_date) = 2025", "does not cover"},
		{"orders in March 2025", "SELECT count(*) FROM orders WHERE strftime(order_date, '%Y-%m') = '2025-03'", "does not cover"},
	} {
		a := w.desk(planned(sql(c.sql))).ask(t, c.question)
		warnings := strings.Join(a.Warnings, "\n")
		if a.Status != answer.Answered || (warnings == "") != (c.warning == "") || !strings.Contains(warnings, c.warning) {
			t.Errorf("%s: got %s with warnings %q", c.sql, a.Status, warnings)
		}
	}
}

func TestSmallTalkMakesNoClaim(t *testing.T) {
	t.Parallel()
	w := shop(t)
	for say, isShown := range map[string]bool{"Yes, sales rose.": false, "Acme is your best customer.": false, "Penjualan turun.": false, "Glad to help. Ask me more.": true} {
		a := w.desk(llmtest.Call("plan", `{"intent":"chat","say":"`+say+`"}`)).ask(t, "so is Acme doing fine?")
		if (a.Text == say) != isShown {
			t.Errorf("%q gave %q", say, a.Text)
		}
	}
}
