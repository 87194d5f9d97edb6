package instant_test

import (
	"testing"

	"assay/internal/answer"
	"assay/internal/planner"
)

const ledger = `CREATE TABLE sales_ledger AS SELECT 'D' || (100 + i) AS doc_no, ['Ashby Foods', 'Birch Hotels', 'Crane Works'][1 + i % 3] AS client,
	['Invoice', 'Invoice', 'Invoice', 'Credit Note'][1 + i % 4] AS type, DATE '2024-03-01' + (i * 9)::INTEGER AS invoice_date,
	invoice_date + 60 AS due_date, CASE WHEN i % 5 > 0 THEN invoice_date + 20 END AS paid_date,
	(200.5 + i) * CASE type WHEN 'Invoice' THEN 1 ELSE -0.2 END AS net_amount, 0.2 * net_amount AS vat_amount,
	1.2 * net_amount AS gross_amount, CASE WHEN paid_date IS NULL THEN 0.5 * gross_amount ELSE 0 END AS balance FROM range(42) r(i)`

const visits = `CREATE TABLE patients AS SELECT i AS patient_id, 'Name ' || chr(65 + i::INTEGER) || 'x' AS patient_name,
		['Leeds', 'York'][1 + i % 2] AS town, '0113 ' || (496000 + i) AS phone, DATE '2020-01-01' + i::INTEGER AS joined_on FROM range(9) r(i);
	CREATE TABLE treatments AS FROM (VALUES (1, 'Flu Jab'), (2, 'Ear Wash'), (3, 'Mole Check')) t(treatment_id, treatment_name);
	CREATE TABLE visits AS SELECT 'V' || (500 + i) AS visit_no, i % 7 AS patient_id, 1 + i % 2 AS treatment_id,
		['Ana Ruiz', 'Ben Shah', 'Cy Ong'][1 + i % 3] AS nurse, DATE '2024-01-05' + (i * 11)::INTEGER AS visit_date,
		CASE WHEN i % 4 > 0 THEN ['North', 'South'][1 + i % 2] END AS region, 20.5 + i AS fee FROM range(30) r(i)`

func TestMoneyThatIsPaidOrDueIsNotTheNetAmount(t *testing.T) {
	t.Parallel()
	openSQL(t, ledger).expect(t,
		"how much was paid in June 2024 => SELECT sum(gross_amount) FROM sales_ledger WHERE date_trunc('month', paid_date) = '2024-06-01'",
		"how much falls due in April => SELECT sum(balance) FROM sales_ledger WHERE date_trunc('month', due_date) = '2025-04-01'",
		"sales in 2024 => SELECT sum(net_amount) FROM sales_ledger WHERE year(invoice_date) = 2024")
}

func TestOnlyAFigureThatNobodyNamedBecomesTheBalanceOrTheGross(t *testing.T) {
	t.Parallel()
	const invoices = `CREATE TABLE invoices AS SELECT 'INV-' || (100 + i) AS invoice_no, ['Ashby Foods', 'Birch Hotels'][1 + i % 2] AS customer,
		DATE '2024-03-01' + (i * 9)::INTEGER AS invoice_date, invoice_date + 30 AS due_date, ['Paid', 'Unpaid', 'Paid'][1 + i % 3] AS status,
		200.5 + i AS amount, 0.1 * amount AS tax, `
	const unpaid = " => SELECT sum(amount) FROM invoices WHERE status = 'Unpaid'"
	for _, other := range []string{"gross_profit", "total_cost", "opening_balance"} {
		openSQL(t, invoices+"0.3 * amount AS "+other+" FROM range(30) r(i)").expect(t, "total amount of unpaid invoices"+unpaid)
	}
	const dueInMay = " FROM invoices WHERE date_trunc('month', due_date) = '2024-05-01'"
	openSQL(t, invoices+"CASE status WHEN 'Paid' THEN 0 ELSE amount END AS balance FROM range(30) r(i)").expect(t,
		"total amount of paid invoices due in May 2024 => SELECT sum(amount)"+dueInMay+" AND status = 'Paid'",
		"average invoice amount for invoices due in May 2024 => SELECT avg(amount)"+dueInMay,
		"how many invoices were due in May => SELECT count(*)"+dueInMay)
}

func TestInvoicesAreNotTheCreditNotesBesideThem(t *testing.T) {
	t.Parallel()
	openSQL(t, ledger).expect(t, "average invoice value => SELECT avg(net_amount) FROM sales_ledger WHERE type = 'Invoice'")
	openSQL(t, visits+"; ALTER TABLE visits ADD type TEXT; UPDATE visits SET type = ['Visit', 'Home visit'][1 + patient_id % 2]").expect(t,
		"how many visits => SELECT 30")
}

func TestHowManyAfterAnAmountIsNeverThatAmount(t *testing.T) {
	t.Parallel()
	openSQL(t, ledger).expect(t,
		"sales in 2024 // how many credit notes => SELECT count(*) FROM sales_ledger WHERE type = 'Credit Note'",
		"sales in 2024 // and how many for Crane Works?")
}

func TestAFigureIsBrokenDownOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	openSQL(t, visits).expect(t,
		"what do the York patients add up to in fees => SELECT sum(fee) FROM visits JOIN patients USING (patient_id) WHERE town = 'York'",
		"patients and their fees => SELECT patient_name, sum(fee) FROM visits JOIN patients USING (patient_id) GROUP BY 1")
}

func TestRowsWithNoValueMakeNoGroupOfTheirOwn(t *testing.T) {
	t.Parallel()
	openSQL(t, visits).expect(t,
		"treatments with more than 1 patient => SELECT 'Flu Jab' UNION SELECT 'Ear Wash'",
		"top nurse by fees in each region => SELECT nurse, region FROM visits WHERE region NOT NULL GROUP BY 1, 2"+
			" QUALIFY rank() OVER (PARTITION BY region ORDER BY sum(fee) DESC) = 1")
	openSQL(t, ledger).expect(t,
		"number of documents by paid month => SELECT date_trunc('month', paid_date)::DATE, count(*) FROM sales_ledger WHERE paid_date NOT NULL GROUP BY 1")
}

func TestATraitOfRepeatedPeopleIsAveragedOncePerPerson(t *testing.T) {
	t.Parallel()
	openSQL(t, `CREATE TABLE appointments AS SELECT i AS appointment_id, 'P' || (100 + least(i, 3)) AS patient_id, 20 + 10 * least(i, 3) AS age,
		DATE '2024-01-01' + i::INTEGER AS appointment_date FROM range(20) r(i)`).expect(t, "average age of our patients => SELECT 35")
}

func TestWordsThatMayMeanTwoThingsAreNotAnsweredAtOnce(t *testing.T) {
	t.Parallel()
	f := openSQL(t, visits)
	for _, question := range []string{"who did V503", "visits for the York patients", "treatments in 2024, how many"} {
		if d := f.ask(t, question); d.Intent == planner.Data {
			t.Errorf("%q was answered", question)
		}
	}
	f.checkSound(t, "visits more than 2 average")
	f.expect(t, "phone no for Name Cx => SELECT '0113 496002'",
		"how many patients are in York // which patients? => SELECT patient_name FROM patients WHERE town = 'York'")
}

func TestAFollowUpToAGuessIsAskedAboutWithIt(t *testing.T) {
	t.Parallel()
	f := openSQL(t, visits)
	var recent []planner.Turn
	for _, question := range []string{"visits for the York patients", "only in 2024", "yes"} {
		d := must(f.planner.Decide(t.Context(), planner.Request{Question: question, Today: today, Recent: recent}))(t)
		if d.Guessed == (question == "yes") {
			t.Fatalf("%q got %+v", question, d)
		}
		recent = append(recent, planner.Turn{Question: question, Decision: d, Answer: answer.Answer{Options: d.Options}})
	}
	if steps := recent[2].Decision.Plan.Steps; len(steps) != 1 || len(steps[0].Query.Filters) != 2 {
		t.Errorf("got %+v, want the town and the year", steps)
	}
}

func TestWhatATableOfExceptionsListsIsNotAllThereIs(t *testing.T) {
	t.Parallel()
	openSQL(t, `CREATE TABLE kiriman AS SELECT 'NX' || (1000 + i) AS no_resi, DATE '2024-01-01' + i::INTEGER AS tgl_kirim, 9000 + i AS ongkir FROM range(40) r(i);
		CREATE TABLE klaim AS SELECT 'K' || (100 + i) AS no_klaim, 'NX' || (1000 + 5 * i) AS no_resi, DATE '2024-03-01' + i::INTEGER AS tgl_klaim
			FROM range(6) r(i)`).expect(t, "jumlah resi => SELECT 40")
}

func TestAnAmountAsAShareOfAnotherIsTheirRatio(t *testing.T) {
	t.Parallel()
	openSQL(t, `CREATE TABLE staff AS SELECT i AS staff_id, 'Name ' || chr(65 + i::INTEGER) || 'x' AS staff_name, ['Full Time', 'Supply Only'][1 + i % 2] AS contract,
			CASE WHEN i < 2 THEN DATE '2024-05-01' END AS leave_date FROM range(6) r(i);
		CREATE TABLE payslips AS SELECT i AS payslip_id, i % 6 AS staff_id, DATE '2024-01-31' + (i // 6 * 30)::INTEGER AS pay_date,
			2 * (i % 3) AS overtime_hours, 20.25 * overtime_hours AS overtime_pay, 1000.5 + i + overtime_pay AS gross_pay FROM range(24) r(i)`).expect(t,
		"overtime as a percentage of gross pay => SELECT sum(overtime_pay) / sum(gross_pay) FROM payslips",
		"how many supply-only staff => SELECT 3",
		"list the full time staff who still work for us => SELECT staff_name FROM staff WHERE contract = 'Full Time' AND leave_date IS NULL")
}
