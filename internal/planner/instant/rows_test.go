package instant_test

import (
	"testing"

	"assay/internal/planner"
)

const appointments = `CREATE TABLE patients AS SELECT i AS patient_id, 'Name ' || chr(65 + i::INTEGER) || 'x' AS patient_name,
		['Leeds', 'York'][1 + i % 2] AS town, '0113 ' || (496000 + i) AS phone FROM range(12) r(i);
	CREATE TABLE appointments AS SELECT 'A' || (500 + i) AS appointment_no, i % 12 AS patient_id, ['Filling', 'Scale', 'Crown'][1 + i // 7 % 3] AS treatment,
		DATE '2023-06-05' + (i * 15)::INTEGER AS appointment_date, ['Attended', 'No Show', 'Attended', 'Cancelled', 'No Show'][1 + i % 5] AS status,
		40.5 + i AS fee_charged, CASE WHEN i % 3 > 0 THEN fee_charged ELSE 10 END AS amount_paid FROM range(40) r(i)`

const subscriptions = `CREATE TABLE subscriptions AS SELECT 'S' || (100 + i) AS subscription_id, 'Name ' || chr(65 + i::INTEGER) || 'x' AS customer_name,
	['Basic', 'Family'][1 + i % 2] AS plan, [9.5, 19.5][1 + i % 2] AS monthly_price, DATE '2024-01-03' + (i * 16)::INTEGER AS started_at,
	['active', 'canceled', 'active'][1 + i % 3] AS status, 3 + i AS boxes_shipped, 30.25 * (1 + i) AS total_paid FROM range(26) r(i)`

func TestWhoeverMissedAnAppointmentHasNotHadIt(t *testing.T) {
	t.Parallel()
	const attended = " FROM appointments WHERE status = 'Attended'"
	openSQL(t, appointments).expect(t,
		"Yes: how many patients have had a filling => SELECT count(DISTINCT patient_id)"+attended+" AND treatment = 'Filling'",
		"Yes: how many patients did we see in 2024 => SELECT count(DISTINCT patient_id)"+attended+" AND year(appointment_date) = 2024",
		"Yes: how many patients had a filling but never a crown => SELECT count(*) FROM (SELECT patient_id"+attended+
			" AND treatment = 'Filling' EXCEPT SELECT patient_id"+attended+" AND treatment = 'Crown')",
		"Yes: when did Name Cx last come in => SELECT max(appointment_date)"+attended+" AND patient_id = 2",
		"Yes: how many patients booked a filling => SELECT count(DISTINCT patient_id) FROM appointments WHERE treatment = 'Filling'",
		"how many patients in York => SELECT 6",
		"how many appointments in 2024 => SELECT count(*) FROM appointments WHERE year(appointment_date) = 2024")
}

func TestWhatIsOwedIsWhatWasChargedLessWhatWasPaid(t *testing.T) {
	t.Parallel()
	openSQL(t, appointments).expect(t,
		"Yes: how much do patients still owe us => SELECT sum(fee_charged - amount_paid) FROM appointments WHERE status <> 'Cancelled'")
}

func TestWhatACancelledSubscriptionPaidStands(t *testing.T) {
	t.Parallel()
	openSQL(t, subscriptions).expect(t,
		"total paid by plan => SELECT plan, sum(total_paid) FROM subscriptions GROUP BY 1",
		"boxes shipped => SELECT sum(boxes_shipped) FROM subscriptions",
		"Yes: mrr => SELECT sum(monthly_price) FROM subscriptions WHERE status = 'active'",
		"Yes: signups in 2025 => SELECT count(*) FROM subscriptions WHERE year(started_at) = 2025")
}

func TestCurrentMeansWhateverTheDataCallsInForce(t *testing.T) {
	t.Parallel()
	const athletes = `CREATE TABLE athletes AS SELECT i AS athlete_id, 'Name ' || chr(65 + i::INTEGER) || 'x' AS athlete_name,
		['Tennis', 'Rowing'][1 + i % 2] AS squad, `
	for _, rest := range []string{
		"['Enrolled', 'Enrolled', 'Left'][1 + i % 3] AS status", "CASE WHEN i % 3 = 2 THEN DATE '2024-05-01' END AS leave_date"} {
		openSQL(t, athletes+rest+" FROM range(12) r(i)").expect(t,
			"Yes: list the current Tennis athletes => SELECT athlete_name FROM athletes WHERE squad = 'Tennis' AND athlete_id % 3 < 2",
			"Yes: how many athletes do we have now => SELECT 8")
	}
}

func TestPayIsNeverTheOvertimePayAlone(t *testing.T) {
	t.Parallel()
	openSQL(t, `CREATE TABLE slip AS SELECT DATE '2024-01-25' + (i // 4 * 31)::INTEGER AS tgl_gajian, 'K' || (100 + i % 4) AS nik,
		50000 * (i % 3) AS upah_lembur, 4000000 + upah_lembur AS gaji_bersih FROM range(24) r(i)`).expect(t,
		"Yes: total gaji => SELECT sum(gaji_bersih) FROM slip")
}

func TestAPeriodGoesByWhatHappenedBeforeWhatWasExpected(t *testing.T) {
	t.Parallel()
	openSQL(t, `CREATE TABLE kiriman AS SELECT 'R' || (100 + i) AS no_resi, DATE '2024-01-01' + (i * 3)::INTEGER AS tgl_kirim,
		tgl_kirim + 12 AS est_tiba, 2 + i AS koli FROM range(40) r(i)`).expect(t,
		"total koli Februari kemarin => SELECT sum(koli) FROM kiriman WHERE month(tgl_kirim) = 2")
}

func TestWordsThatPointBackAreNeverAQuestionOfTheirOwn(t *testing.T) {
	t.Parallel()
	openSQL(t, appointments).expect(t,
		"how many appointments for Name Cx // when was her latest one",
		"fees charged for Name Cx // which appointments?",
		"Yes: a number for Name Cx => SELECT '0113 496002'")
}

func TestWhatCameInAndWhatWentOutAreNotAdded(t *testing.T) {
	t.Parallel()
	openSQL(t, `CREATE TABLE movements AS SELECT i AS movement_id, DATE '2024-01-01' + i::INTEGER AS movement_date,
		['In', 'Out', 'Out'][1 + i % 3] AS direction, 2 + i AS pallets FROM range(30) r(i)`).expect(t,
		"Yes: how many pallets did we receive => SELECT sum(pallets) FROM movements WHERE direction = 'In'",
		"total pallets")
}

func TestPeriodsAreCountedFromToday(t *testing.T) {
	t.Parallel()
	openSQL(t, `CREATE TABLE bills AS SELECT 'B' || (100 + i) AS bill_no, DATE '2024-06-20' + (i * 7)::INTEGER AS bill_date, bill_date + 45 AS due_date,
		['Unpaid', 'Paid'][1 + i % 2] AS status, 10.5 + i AS amount FROM range(37) r(i)`).expect(t,
		"how many bills are due in the next 30 days => SELECT count(*) FROM bills WHERE due_date BETWEEN '2025-03-12' AND '2025-04-11'",
		"Yes: bills more than 90 days past due => SELECT bill_no FROM bills WHERE status = 'Unpaid' AND due_date < DATE '2025-03-12' - 90",
		// The data starts late in June, so that month is no whole one.
		"average monthly sales => SELECT sum(amount) / 8 FROM bills WHERE bill_date BETWEEN '2024-07-01' AND '2025-02-28'")
}

func TestAListAfterANarrowQuestionIsAskedAbout(t *testing.T) {
	t.Parallel()
	f := openSQL(t, appointments)
	if d := f.ask(t, "fees charged for Name Cx", "show the phone numbers"); !d.Guessed {
		t.Errorf("got %+v, want to be asked whether everyone's are meant", d)
	}
	f.expect(t, "show appointment A503 // and what was the fee charged on it => SELECT 43.5")
}

func TestTheWorstRateOfWhatIsUnwantedIsTheHighest(t *testing.T) {
	t.Parallel()
	openSQL(t, appointments).expect(t, "Yes: which treatment has the worst no-show rate"+
		" => SELECT treatment FROM appointments GROUP BY 1 ORDER BY avg((status = 'No Show')::INTEGER) DESC LIMIT 1")
}

func TestAnOrderToChangeAStatusIsRefused(t *testing.T) {
	t.Parallel()
	if d := openSQL(t, appointments).ask(t, "cancel all of the fillings in March"); d.Intent != planner.Refused {
		t.Errorf("got %+v, want a refusal", d)
	}
}

func TestPayAndHoursAreAddedOnlyAsAsked(t *testing.T) {
	t.Parallel()
	openSQL(t, `CREATE TABLE staff AS SELECT i AS staff_id, 'Name ' || chr(65 + i::INTEGER) || 'x' AS staff_name,
			['Kitchen', 'Bar'][1 + i % 2] AS department, 10.5 + i + 20 * (i % 2) AS hourly_rate FROM range(8) r(i);
		CREATE TABLE payslips AS SELECT i AS payslip_id, i % 8 AS staff_id, DATE '2024-01-31' + (i // 8 * 30)::INTEGER AS pay_date,
			140 + i AS regular_hours, nullif(2 * (i % 3), 0) AS overtime_hours FROM range(24) r(i);
		CREATE TABLE absences AS SELECT i AS absence_id, i % 8 AS staff_id, DATE '2024-02-01' + i::INTEGER AS start_date,
			['Sick', 'Holiday'][1 + i % 2] AS absence_type, 1 + i % 4 AS days FROM range(12) r(i)`).expect(t,
		"Yes: regular hours plus overtime hours => SELECT sum(regular_hours) + sum(overtime_hours) FROM payslips",
		"days by absence type => SELECT absence_type, sum(days) FROM absences GROUP BY 1",
		"Yes: who is on a higher hourly rate than the average for their own department"+
			" => SELECT staff_name FROM staff QUALIFY hourly_rate > avg(hourly_rate) OVER (PARTITION BY department)")
}

func TestAppointmentsToComeHaveNotBeenMissed(t *testing.T) {
	t.Parallel()
	openSQL(t, appointments+`; INSERT INTO appointments VALUES ('A900', 3, 'Crown', '2025-04-08', 'Scheduled', 0, 0),
		('A901', 4, 'Crown', '2025-03-28', 'Scheduled', 0, 0)`).expect(t,
		"Yes: which patients have a crown next month => SELECT 'Name Dx'",
		"Yes: which patients have an appointment this month => SELECT 'Name Ex'",
		"fees charged for Name Cx // thanks for that, how many appointments are there => SELECT 42")
}

func TestOnlyWhatRunsOnIsCurrent(t *testing.T) {
	t.Parallel()
	openSQL(t, subscriptions+"; ALTER TABLE subscriptions RENAME total_paid TO fixed_fee").expect(t,
		"Yes: current total fixed fee => SELECT sum(fixed_fee) FROM subscriptions WHERE status = 'active'")
	orders := openSQL(t, `CREATE TABLE orders AS SELECT i AS order_id, DATE '2024-01-01' + i::INTEGER AS order_date,
		['Active', 'Completed'][1 + i % 2] AS status, 10.5 + i AS amount FROM range(10) r(i)`)
	for _, f := range []fixture{orders, orders.edited(t, "entities: [{name: order, remove: true}]")} {
		f.expect(t, "Yes: current total amount => SELECT sum(amount) FROM orders")
	}
}

func TestARankingByTwoFiguresGoesByTheirSum(t *testing.T) {
	t.Parallel()
	openSQL(t, `CREATE TABLE payslips AS SELECT i AS payslip_id, ['Bar', 'Kitchen', 'Office'][1 + i % 3] AS department,
		DATE '2024-01-31' + i::INTEGER AS pay_date, 50.5 - i % 3 AS bonus, 900.5 + 100 * (i % 3) AS salary FROM range(12) r(i)`).expect(t,
		"Yes: top 1 department by bonus plus salary => SELECT 'Office'")
}
