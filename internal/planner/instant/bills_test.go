package instant_test

import (
	"testing"

	"assay/internal/answer"
	"assay/internal/planner"
)

const bills = `CREATE TABLE branches AS FROM (VALUES (1, 'Leeds'), (2, 'York')) t(branch_id, branch_name);
	CREATE TABLE customers AS SELECT i AS customer_id, 'Name ' || chr(65 + i::INTEGER) || 'x' AS customer_name,
		['Leeds', 'York', 'Hull'][1 + i % 3] AS town, 'c' || i || '@example.com' AS email FROM range(6) r(i);
	CREATE TABLE invoices AS SELECT 'INV-' || (100 + i) AS invoice_no, i % 6 AS customer_id, 1 + i // 5 % 2 AS branch_id,
		DATE '2023-07-03' + (i * 17)::INTEGER AS invoice_date, invoice_date + 30 AS due_date,
		['Paid', 'Open', 'Paid', 'Void', 'Paid'][1 + i % 5] AS status,
		CASE WHEN status = 'Paid' THEN invoice_date + (20 + i)::INTEGER END AS paid_date,
		100.5 + i AS net_amount, 0.2 * net_amount AS vat_amount, 1.2 * net_amount AS gross_amount,
		CASE WHEN i % 4 > 0 THEN 'PO' || i // 2 END AS po_no FROM range(36) r(i)`

func TestWhatIsOwedHasItsTaxAndNoVoidBills(t *testing.T) {
	t.Parallel()
	openSQL(t, bills).expect(t,
		"how much are we owed => SELECT sum(gross_amount) FROM invoices WHERE status = 'Open'",
		"how many invoices are unpaid => SELECT count(*) FROM invoices WHERE status = 'Open'",
		"sales before VAT => SELECT sum(net_amount) FROM invoices WHERE status <> 'Void'",
		"sales including VAT => SELECT sum(gross_amount) FROM invoices WHERE status <> 'Void'",
		"what did we invoice in 2024 => SELECT sum(net_amount) FROM invoices WHERE status <> 'Void' AND year(invoice_date) = 2024",
		"what share of paid invoices came in after the due date => SELECT avg((paid_date > due_date)::INTEGER) FROM invoices",
		"how many invoices have no PO => SELECT 9",
		"how many invoices are more than 300 days old => SELECT count(*) FROM invoices WHERE invoice_date < DATE '2025-03-12' - 300",
		"void invoice INV-104",
		"how many customers are over 80")
	openSQL(t, bills+"; UPDATE invoices SET status = 'Part Paid' WHERE invoice_no = 'INV-101'").expect(t, "how much are we owed")
}

func TestANameIsTheBranchBeforeItIsACustomersTown(t *testing.T) {
	t.Parallel()
	openSQL(t, bills).expect(t,
		"sales at York => SELECT sum(net_amount) FROM invoices WHERE status <> 'Void' AND branch_id = 2",
		"how many customers are in York => SELECT 2")
}

func TestAMonthIsComparedWithTheSameMonth(t *testing.T) {
	t.Parallel()
	const januaries = ` => SELECT sum(net_amount) FILTER (year(invoice_date) = 2025), sum(net_amount) FILTER (year(invoice_date) = 2024)
		FROM invoices WHERE status <> 'Void' AND month(invoice_date) = 1`
	openSQL(t, bills).expect(t, "sales this January vs last January"+januaries, "January sales this year vs last year"+januaries)
}

func TestWordsThatPointBackKeepTheLastTurn(t *testing.T) {
	t.Parallel()
	const hull = "how many customers are in Hull // "
	openSQL(t, bills).expect(t,
		hull+"who? => SELECT customer_name FROM customers WHERE town = 'Hull'",
		hull+"give me their emails => SELECT customer_name, email FROM customers WHERE town = 'Hull'",
		"sales by town // only invoices from 2024 => SELECT town, sum(net_amount) FROM invoices JOIN customers USING (customer_id)"+
			" WHERE status <> 'Void' AND year(invoice_date) = 2024 GROUP BY 1",
		"who?")
}

func TestPayIsReadAsPayrollClerksMeanIt(t *testing.T) {
	t.Parallel()
	openSQL(t, `CREATE TABLE staff AS SELECT i AS staff_id, 'Name ' || chr(65 + i::INTEGER) || 'x' AS staff_name,
			DATE '2020-01-01' + i::INTEGER AS start_date, CASE WHEN i < 2 THEN DATE '2024-05-01' END AS leave_date FROM range(7) r(i);
		CREATE TABLE payslips AS SELECT i AS payslip_id, i % 7 AS staff_id, DATE '2024-01-31' + (i // 7 * 30)::INTEGER AS pay_date,
			12.5 + i // 7 AS hourly_rate, 1000.5 + i AS basic_pay, 2 * (i % 3) AS overtime_hours,
			20.25 * overtime_hours AS overtime_pay, basic_pay + overtime_pay AS gross_pay
			FROM range(28) r(i)`).expect(t,
		"total wages => SELECT sum(gross_pay) FROM payslips",
		"what share of gross pay is overtime => SELECT sum(overtime_pay) / sum(gross_pay) FROM payslips",
		"how many current staff => SELECT 5",
		"how many staff do we have now => SELECT 5",
		"how many staff did we have on 3 January 2020",
		"what hourly rate is Name Cx on now")
}

func TestAStrainedReadingIsAnsweredOnlyOnceConfirmed(t *testing.T) {
	t.Parallel()
	f := openSQL(t, `CREATE TABLE jobs AS SELECT i AS job_id, ['Helix Pharma', 'Orion Mills'][1 + i % 2] AS client,
		DATE '2024-01-01' + i::INTEGER AS job_date, 10.5 * i AS client_fee_eur, 4.5 * i AS driver_pay FROM range(8) r(i)`)
	const question = "fees from helix"
	d := f.ask(t, question)
	if !d.Guessed || d.Intent != planner.Declined || d.Options[0] != "Yes: "+question {
		t.Fatalf("got %+v, want a guess", d)
	}
	f.expect(t, d.Options[0]+" => SELECT sum(client_fee_eur) FROM jobs WHERE client = 'Helix Pharma'")
	last := planner.Turn{Question: question, Decision: d, Answer: answer.Answer{Options: d.Options}}
	yes := must(f.planner.Decide(t.Context(), planner.Request{Question: "yes", Today: today, Recent: []planner.Turn{last}}))(t)
	if yes.Intent != planner.Data {
		t.Errorf("a bare yes got %+v", yes)
	}
}
