package infer_test

import (
	"strings"
	"testing"

	"assay/internal/catalog"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// Each value is SQL over the row number i, from 0 to 59.
var roleCases = []struct{ name, value, want string }{
	{"Store", "i % 5 + 1", "key"},
	{"cust_no", "i % 9 + 100", "key"},
	{"CustomerID", "(17000 + i % 9)::DOUBLE", "key"},
	{"id_pelanggan", "i % 9", "key"},
	{"no_faktur", "i", "key"},
	{"SKU", "'A' || i % 7", "key"},
	{"#", "1000 + 37 * i", "measure"},
	{"Invoice #", "i // 2", "key"},
	{"countryCode", "391 + i % 3", "category"},
	{"Postal Code", "10000 + i * 7", "category"},
	{"ZIP", "10000 + i * 7", "category"},
	{"kode_pos", "10000 + i * 7", "category"},
	{"Phone", "5550000 + i", "label personal"},
	{"Year", "2020 + i % 3", "category year"},
	{"tahun", "2020 + i % 3", "category year"},
	{"MONTH_ID", "1 + i % 12", "category month"},
	{"Quarter", "1 + i % 4", "category quarter"},
	{"Week", "1 + i % 52", "category"},
	{"day_of_week", "i % 7", "category"},
	{"Amount", "1000 + i", "measure money"},
	{"amount_usd", "1.5 * i", "measure USD"},
	{"Total Revenue", "100 * i", "measure money"},
	{"total_visits", "i", "measure"},
	{"Units Sold", "i", "measure"},
	{"number_of_orders", "i % 4", "measure"},
	{"NumCompaniesWorked", "i % 4", "measure"},
	{"jumlah_barang", "i % 4", "measure"},
	{"total_harga", "1000 * i", "measure money"},
	{"harga_satuan", "1000 * i", "measure money averaged"},
	{"UnitPrice", "1.5 * i", "measure money averaged"},
	{"Price per Unit", "1.5 * i", "measure money averaged"},
	{"Total Price", "1.5 * i", "measure money"},
	{"unit_cost", "1.5 * i", "measure money averaged"},
	{"Shipping Cost", "1.5 * i", "measure money"},
	{"MonthlyIncome", "1000 + i", "measure money"},
	{"HourlyRate", "30 + i", "measure money averaged"},
	{"Discount", "(i % 3) / 10", "measure fraction averaged"},
	{"Discount %", "(i % 3) * 5", "measure percent averaged"},
	{"discount_amount", "i / 100", "measure money"},
	{"tax_rate", "(i % 3) * 5", "measure percent averaged"},
	{"Tax 5%", "3.7 * i", "measure money"},
	{"conversion_rate", "i / 100", "measure fraction averaged"},
	{"Rating", "1 + i % 5", "measure averaged"},
	{"Age", "20 + i", "measure averaged"},
	{"umur", "20 + i", "measure averaged"},
	{"JobLevel", "1 + i % 5", "measure averaged"},
	{"YearsAtCompany", "i % 20", "measure years averaged"},
	{"TotalWorkingYears", "i % 20", "measure years averaged"},
	{"tenure_months", "1 + i % 12", "measure months averaged"},
	{"DaysToPay", "i", "measure days averaged"},
	{"hours_worked", "i", "measure hours"},
	{"OT Hours", "i", "measure hours"},
	{"Hours", "i", "measure hours"},
	{"minutes used", "i", "measure minutes"},
	{"Hours Spent", "i", "measure hours"},
	{"duration_min", "i", "measure minutes averaged"},
	{"First reply time (min)", "i", "measure minutes averaged"},
	{"hours_to_resolve", "i", "measure hours averaged"},
	{"wait_mins", "i", "measure minutes averaged"},
	{"temp_min", "i", "measure averaged"},
	{"Tax Withheld", "1000 * i", "measure money"},
	{"Jahr", "2019 + i % 5", "category year"},
	{"año", "2024", "category year"},
	{"Betrag", "1900 + 50 * (i % 4)", "measure"},
	{"price", "2001 + i % 3", "measure money averaged"},
	{"days_31_60", "1.5 * i", "measure"},
	{"weight_kg", "1.5 * i", "measure kg"},
	{"latitude", "1.5 * i", "measure averaged"},
	{"active", "i % 2 = 0", "flag true"},
	{"Exited", "i % 2", "flag 1"},
	{"is_deleted", "0", "flag 1"},
	{"quantity", "i % 2", "measure"},
	{"Lunas", "['Ya', 'Tidak'][1 + i % 2]", "flag Ya"},
	{"Approved", "['Y', 'N', NULL][1 + i % 3]", "flag Y"},
	{"Backup", "['Yes', 'No', 'No service'][1 + i % 3]", "flag Yes"},
	{"Internet", "['DSL', 'No', 'Fiber'][1 + i % 3]", "category"},
	{"Sex", "'F'", "category"},
	{"Country", "'NO'", "category"},
	{"City", "'Town ' || i", "category"},
	{"Category Name", "'Kind ' || i % 4", "category"},
	{"Job Title", "'Clerk ' || i", "category"},
	{"Notes", "'Note ' || i % 3", "label"},
	{"contact", "'a' || i || '@example.com'", "label personal"},
	{"sales_rep", "'Ann Lee' || i % 2", "category personal"},
	{"approved_by", "'Ann Lee' || i % 2", "category personal"},
	{"Assignee", "'Ann Lee' || i % 2", "category personal"},
	{"ship_to", "1 + i % 3 || ' Elm Street'", "category personal"},
	{"account_no", "77700123 + i % 4", "key personal"},
	{"date_of_birth", "DATE '1980-01-01' + i::INTEGER", "time personal"},
}

func TestRolesFollowNamesAndValues(t *testing.T) {
	t.Parallel()
	var items []string
	for _, c := range roleCases {
		items = append(items, c.value+" AS "+sqltree.QuoteName(c.name))
	}
	inferred := open(t, "CREATE TABLE t AS SELECT "+strings.Join(items, ", ")+" FROM range(60) r(i)").infer().Table("t")
	for _, c := range roleCases {
		if got := describeColumn(inferred.Column(c.name)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestStatistics(t *testing.T) {
	t.Parallel()
	c := open(t, `CREATE TABLE t AS SELECT 'kind ' || least(i, 10) AS kind, [NULL, -2.5, 7, 'nan'::DOUBLE][1 + i % 4] AS amount,
		DATE '2024-01-01' + i::INTEGER AS day FROM range(20) r(i)`).infer().Table("t")
	if kind := c.Column("kind").Stats; kind.Distinct != 11 || len(kind.Common) != 8 || kind.Common[0] != "kind 10" {
		t.Errorf("kind: %+v", kind)
	}
	if amount := c.Column("amount").Stats; amount.Nulls != 5 || amount.Min != -2.5 || amount.Max != 7 {
		t.Errorf("amount: %+v", amount)
	}
	if day := c.Column("day").Stats; c.Rows != 20 || day.First.Day() != 1 || day.Last.Day() != 20 {
		t.Errorf("day: %+v in %d rows", day, c.Rows)
	}
}

func TestOneRepeatInALargeTableIsNoKey(t *testing.T) {
	t.Parallel()
	c := open(t, `CREATE TABLE tickets AS SELECT i % 120000 AS ticket_id, i AS row_id FROM range(120001) r(i)`).infer().Table("tickets")
	if len(c.Key) != 1 || c.Key[0] != "row_id" {
		t.Errorf("key is %v", c.Key)
	}
}

func TestCurrenciesAndWeights(t *testing.T) {
	t.Parallel()
	c := open(t, `CREATE TABLE mixed AS SELECT 1 + i AS qty, 2.5 AS price, 3.5 AS price_usd, ['EUR', 'USD'][1 + i % 2] AS currency FROM range(4) r(i);
		CREATE TABLE single AS SELECT 2.5 AS amount, 'EUR' AS currency_code`).infer()
	if price := c.Table("mixed").Column("price"); price.CurrencyColumn != "currency" || price.WeightedBy != "qty" {
		t.Errorf("price: %+v", price)
	}
	if converted := c.Table("mixed").Column("price_usd"); converted.CurrencyColumn != "" {
		t.Errorf("an amount in a named currency needs no column: %+v", converted)
	}
	if amount := c.Table("single").Column("amount"); amount.Unit != "EUR" || amount.CurrencyColumn != "" {
		t.Errorf("amount: %+v", amount)
	}
}

func TestWhatTheSourceDeclaresStays(t *testing.T) {
	t.Parallel()
	f := open(t, `CREATE TABLE orders AS SELECT '01/02/2024' AS order_date, '1,234' AS amount, 5 AS shipping_code FROM range(3)`)
	declared := f.dataset.Declared.Table("orders")
	declared.Column("order_date").Doubt = &catalog.Doubt{Looks: table.Date}
	declared.Column("amount").Doubt = &catalog.Doubt{Looks: table.Number}
	declared.Column("shipping_code").Unit = "£"
	got := f.infer().Table("orders")
	for name, want := range map[string]string{"order_date": "time", "amount": "measure money", "shipping_code": "measure £"} {
		if described := describeColumn(got.Column(name)); described != want {
			t.Errorf("%s: got %q, want %q", name, described, want)
		}
	}
	if got.Time != "order_date" || declared.Time != "" {
		t.Errorf("time is %q, and the declared catalog's %q", got.Time, declared.Time)
	}
}
