package instant_test

import "testing"

func TestDealingsGoByTheirOwnDateAndAmount(t *testing.T) {
	t.Parallel()
	openSQL(t, `CREATE TABLE donors AS SELECT i AS donor_id, 'Name ' || chr(65 + i::INTEGER) || 'x' AS donor_name,
		['Trustee', 'Corporate'][1 + i % 2] AS donor_type, DATE '2020-01-01' + i::INTEGER AS joined_date FROM range(6) r(i);
		CREATE TABLE gifts AS SELECT i AS gift_id, i % 5 AS donor_id, DATE '2023-12-01' + (i * i)::INTEGER AS gift_date,
		10.5 * (1 + i) AS amount_usd, ['Received', 'Refunded', 'Received'][1 + i % 3] AS status FROM range(9) r(i)`).expect(t,
		"how many donors gave in 2024 => SELECT 3",
		"donors who haven't given since 2024 => SELECT donor_name FROM donors WHERE donor_id IN (0, 4, 5)",
		"what percentage of gifts were refunded => SELECT 3 / 9",
		"who gave the most => SELECT donor_name FROM donors WHERE donor_id = 3",
		"list our trustees => SELECT donor_name FROM donors WHERE donor_type = 'Trustee'",
		"how many gifts over $50 => SELECT 5",
		"how many gifts over €50",
		"total amount in euros")
}

func TestWhatHappenedIsMeantBeforeWhatWasPlanned(t *testing.T) {
	t.Parallel()
	openSQL(t, `CREATE TABLE job_costs AS SELECT 'C' || i AS entry_no, ['Roofing', 'Framing'][1 + i % 2] AS phase,
		DATE '2024-01-01' + i::INTEGER AS invoice_date, DATE '2024-01-01' + (2 * i)::INTEGER AS paid_date,
		100.5 AS budget_amount, 95.5 + i AS actual_cost FROM range(10) r(i)`).expect(t,
		"cost by phase => SELECT phase, sum(actual_cost) FROM job_costs GROUP BY 1",
		"how many entries came in over budget => SELECT 4",
		"budget minus actual cost => SELECT sum(budget_amount - actual_cost) FROM job_costs",
		"how many invoices took more than 3 days => SELECT 6",
		"total including budget")
}
