package instant_test

import (
	"strings"
	"testing"

	"assay/internal/infer"
	"assay/internal/planner/instant"
	"assay/internal/values"
)

// expect checks threads, each with " => " and the SQL for its right result, or with none when it must be declined.
func (f fixture) expect(t *testing.T, lines ...string) {
	t.Helper()
	for _, line := range lines {
		thread, gold, answers := strings.Cut(line, " => ")
		f.check(t, map[bool]string{true: "answers", false: "declines"}[answers], strings.Split(thread, " // "), gold)
	}
}

func (f fixture) edited(t *testing.T, yaml string) fixture {
	t.Helper()
	f.scope.Catalog = must(infer.Override(t.Context(), f.session, f.scope, []byte(yaml)))(t)
	f.planner = instant.New(f.scope.Catalog, must(values.Open(t.Context(), f.session, f.scope, "1", t.TempDir()))(t))
	return f
}

func TestWordsOfAnotherLanguageFindNamesAndValues(t *testing.T) {
	t.Parallel()
	openSQL(t, `CREATE TABLE pinjaman AS SELECT 'P' || i AS no_pinjaman, DATE '2024-01-01' + (20 * i)::INTEGER AS tgl_cair,
		['Petani', 'Guru', 'Nelayan'][1 + i % 3] AS pekerjaan, ['Renovasi Rumah', 'Pendidikan'][1 + i % 2] AS keperluan,
		['Lunas', 'Belum Lunas', 'Batal', 'Lunas'][1 + i % 4] AS status, ['L', 'P', 'P'][1 + i % 3] AS jk,
		1000000 * (1 + i) AS jml_pinjaman FROM range(24) r(i)`).expect(t,
		"average loan size for farmers => SELECT avg(jml_pinjaman) FROM pinjaman WHERE pekerjaan = 'Petani' AND status <> 'Batal'",
		"how many home renovation loans => SELECT 12",
		"how many loans are paid off => SELECT 12",
		"number of loans to women => SELECT 16",
		"brp pinjaman yg dibatalin => SELECT 6",
		"pinjaman-pinjaman yg dicairkan thn kmrn ada brp => SELECT 19", //nolint:misspell // short for tahun
		"how many loans to dentists",
		"total collateral by purpose")
}

func TestWordsOfATradeFindWhatTheDataCallsOtherwise(t *testing.T) {
	t.Parallel()
	openSQL(t, `CREATE TABLE prod_log AS SELECT 'WO-' || i AS wo_no, DATE '2024-01-01' + i::INTEGER AS prod_dt,
		['Day', 'Night'][1 + i % 2] AS shift, ['Closed', 'Hold', 'Closed'][1 + i % 3] AS wo_status, 100 + i AS good_qty,
		i % 5 AS scrap_qty, 7 * i AS downtime_min FROM range(30) r(i)`).expect(t,
		"output by shift => SELECT shift, sum(good_qty) FROM prod_log GROUP BY 1",
		"for the morning meeting, total rejects pls => SELECT sum(scrap_qty) FROM prod_log",
		"how many jobs are on hold => SELECT 10",
		"downtime by shift => SELECT shift, sum(downtime_min) FROM prod_log GROUP BY 1",
		"total scrapnya shift malam berapa => SELECT sum(scrap_qty) FROM prod_log WHERE shift = 'Night'",
		"how many injuries on the night shift",
		"labour cost by shift")
}

func TestTaggedAndGluedNames(t *testing.T) {
	t.Parallel()
	openSQL(t, `CREATE TABLE orders AS SELECT i AS o_orderkey, DATE '2023-12-20' + i::INTEGER AS o_orderdate,
			['BUILDING', 'MACHINERY'][1 + i % 2] AS o_mktsegment FROM range(20) r(i);
		CREATE TABLE lineitem AS SELECT i // 2 AS l_orderkey, 1 + i % 2 AS l_linenumber, 1 + i AS l_quantity, 10.5 * i AS l_extendedprice,
			DATE '2024-02-01' AS l_shipdate, DATE '2024-02-03' AS l_commitdate, DATE '2024-02-05' AS l_receiptdate FROM range(40) r(i)`).expect(t,
		`revenue by market segment in 2024 => SELECT o_mktsegment, sum(l_extendedprice) FROM lineitem JOIN orders ON o_orderkey = l_orderkey
			WHERE year(o_orderdate) = 2024 GROUP BY 1`)
}

func TestAQuarterBesideAYearColumnIsItsValue(t *testing.T) {
	t.Parallel()
	openSQL(t, `CREATE TABLE results AS SELECT 2022 + i // 4 AS year, 'Q' || (1 + i % 4) AS quarter, 10.5 * i AS revenue
		FROM range(8) r(i)`).expect(t, "revenue in Q2 2023 => SELECT 52.5")
}

func TestFiscalPeriodsFollowTheCatalog(t *testing.T) {
	t.Parallel()
	f := openSQL(t, `CREATE TABLE sales AS SELECT DATE '2022-01-01' + i::INTEGER AS date, 1.5 + i AS revenue FROM range(1167) r(i)`)
	between := func(from, to string) string {
		return " => SELECT sum(revenue) FROM sales WHERE date >= '" + from + "-01' AND date < '" + to + "-01'"
	}
	f.expect(t, "revenue in FY24", "revenue by fiscal quarter", "omzet tahun fiskal 2024")
	f.edited(t, "fiscal_year_start: 4").expect(t,
		"revenue in FY24"+between("2023-04", "2024-04"),
		"revenue for FY 2023/24"+between("2023-04", "2024-04"),
		"revenue in fiscal Q1 2024"+between("2023-04", "2023-07"),
		"revenue in Q4 FY2024"+between("2024-01", "2024-04"),
		"revenue in fiscal Q1"+between("2024-04", "2024-07"),
		"revenue last fiscal year"+between("2023-04", "2024-04"),
		"revenue last fiscal quarter"+between("2024-10", "2025-01"),
		"revenue fytd"+between("2024-04", "2025-04"),
		"omzet tahun fiskal 2023"+between("2022-04", "2023-04"),
		"revenue in 2024"+between("2024-01", "2025-01"),
		`revenue by fiscal year => SELECT 'FY' || (year(date) + (month(date) >= 4)::INTEGER), sum(revenue) FROM sales GROUP BY 1 ORDER BY 1`,
		`revenue by fiscal quarter in FY24 => SELECT 'FY2024 Q' || (1 + (quarter(date) + 2) % 4), sum(revenue) FROM sales
			WHERE date BETWEEN '2023-04-01' AND '2024-03-31' GROUP BY 1 ORDER BY 1`,
		"revenue in May FY24")
	f.edited(t, "{fiscal_year_start: 7, fiscal_year_named_by_start: true}").expect(t,
		"revenue in FY23"+between("2023-07", "2024-07"),
		"revenue in FY2023-24"+between("2023-07", "2024-07"),
		"revenue in Q3 FY23"+between("2024-01", "2024-04"))
}

func TestLedgerAmountsHaveTheirNaturalSigns(t *testing.T) {
	t.Parallel()
	const accounts = `CREATE TABLE accounts AS FROM (VALUES (1, 'Bank', 'Asset'), (2, 'Consulting', 'Revenue'), (3, 'Wages', 'Expense'))
		t(account_id, account_name, account_type);
		CREATE TEMP TABLE postings AS FROM (VALUES (1, 'DR', 100.5), (2, 'CR', 100.5), (3, 'DR', 30.0), (1, 'CR', 30.0), (2, 'DR', 10.0),
		(1, 'CR', 10.0)) t(account_id, side, amount);`
	questions := []string{"total revenue => SELECT 90.5", "total expenses => SELECT 30", "profit => SELECT 60.5",
		"net amount by account => VALUES ('Bank', 60.5), ('Consulting', 90.5), ('Wages', 30)"}
	for _, columns := range []string{"side, amount", "if(side = 'DR', amount, NULL) AS debit, if(side = 'CR', amount, 0) AS credit"} {
		openSQL(t, accounts+"CREATE TABLE journal AS SELECT account_id, "+columns+" FROM postings; DROP TABLE postings").expect(t, questions...)
	}
	f := openSQL(t, accounts+`CREATE TABLE journal AS SELECT account_id, if(side = 'DR', 'Soll', 'Haben') AS sh, amount FROM postings;
		DROP TABLE postings`)
	f.expect(t, "profit")
	inferred := f.scope.Catalog
	f = f.edited(t, `tables:
  - {name: journal, columns: [{name: amount, ledger: amount}, {name: sh, ledger: side, credits: [Haben]}]}
  - {name: accounts, columns: [{name: account_type, ledger: account_type, credits: [Revenue], income: [Revenue], expenses: [Expense]}]}`)
	f.expect(t, questions...)
	if edits := string(must(f.scope.Catalog.EditsSince(inferred))(t)); strings.Contains(edits, "metrics") {
		t.Errorf("the metrics that follow from the settings were saved as edits:\n%s", edits)
	}
}
