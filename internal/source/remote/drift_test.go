package remote_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"assay/internal/engine"
	"assay/internal/source/database/databasetest"
	"assay/internal/source/remote"
	"assay/internal/workspace"
)

func TestAFirstRowInASecondCurrencyIsKeptApart(t *testing.T) {
	t.Parallel()
	for first, want := range map[string]string{"'USD'": "USD", "NULL": "<nil>"} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
				db.Exec(strings.ReplaceAll(`CREATE TABLE orders (order_id INTEGER PRIMARY KEY, currency VARCHAR(3), freight INTEGER);
					CREATE TABLE order_lines (line_id INTEGER PRIMARY KEY, order_id INTEGER, amount INTEGER,
						FOREIGN KEY (order_id) REFERENCES orders (order_id));
					INSERT INTO orders VALUES (1, FIRST, 1), (2, FIRST, 2);
					INSERT INTO order_lines VALUES (1, 1, 10), (2, 1, 20), (3, 2, 40)`, "FIRST", first))
				d := on(t, db)
				expect(t, d.ask("total amount"), "[["+want+" 70]]")
				db.Exec("INSERT INTO orders VALUES (3, 'IDR', 9000); INSERT INTO order_lines VALUES (4, 3, 500000)")
				expect(t, d.ask("total amount"), "[[IDR 500000] ["+want+" 70]]")
				expect(t, d.ask("total freight"), "[[IDR 9000] ["+want+" 3]]")
			})
		})
	}
}

func TestAFirstRepeatInAnUnenforcedKeyStopsWhatRestsOnIt(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		db.Exec(`CREATE TABLE customers (customer_id INTEGER, name VARCHAR(40), region VARCHAR(40), credit INTEGER);
			CREATE TABLE orders (order_id INTEGER PRIMARY KEY, customer_id INTEGER, channel VARCHAR(40), amount INTEGER);
			INSERT INTO customers VALUES (1, 'Acme', 'West', 100), (2, 'Birch', 'East', 200), (3, 'Cobalt', 'West', 400);
			INSERT INTO orders VALUES (1, 1, 'Web', 10), (2, 1, 'Web', 20), (3, 2, 'Shop', 40), (4, 3, 'Web', 80)`)
		d := on(t, db)
		const spread = "{measures: [{agg: sum, field: customers.credit}], dimensions: [{field: orders.channel}]}"
		const stop = "(customer_id) now repeats in customers"
		expect(t, d.ask("amount by region"), "[[West 110] [East 40]]")

		db.Exec("INSERT INTO customers VALUES (NULL, 'Dunlin', 'East', 1), (NULL, 'Egret', 'East', 2)")
		expect(t, d.ask("amount by region"), "[[West 110] [East 40]]")
		expect(t, d.query(spread), stop)

		db.Exec("DELETE FROM customers WHERE customer_id IS NULL; INSERT INTO customers VALUES (1, 'Acme again', 'West', 800)")
		for _, question := range []string{"amount by region", "amount for West", "top customers by amount", "how many customers are there"} {
			expect(t, d.ask(question), stop)
		}
		expect(t, d.ask("amount by channel"), "[[Web 110] [Shop 40]]")

		db.Exec("DELETE FROM customers WHERE credit = 800")
		expect(t, d.ask("amount by region"), "[[West 110] [East 40]]")
		expect(t, d.query(spread), "[[Web 500] [Shop 200]]")
	})
}

// A server has idled past the age of its samples. The first question gets the old ones, and the rows as they stand.
func TestOldSamplesAreRenewedBehindTheFirstQuestion(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	db.Exec(shop)
	d := newDesk(t, engine.Limits{}, func(c *workspace.Config) { c.Warm = true })
	d.watcher = d.pool.Watcher(workspace.Lakes{Refresh: time.Second})
	d.with("erp", origin(t, db.URL, remote.Choice{}))
	sampled := func() time.Time { return d.catalog().Table("orders").Modified }
	first := sampled()

	db.Exec("INSERT INTO customers VALUES (4, 'Dunlin', 'North'); INSERT INTO orders VALUES (5, 4, '2024-12-02', 1)")
	d.passed.Add(int64(48 * time.Hour))
	if expect(t, d.ask("total amount"), "[[151.5]]"); !sampled().Equal(first) {
		t.Error("the first question waited for new samples")
	}
	d.passed.Add(int64(500 * time.Millisecond))
	for deadline := time.Now().Add(time.Minute); sampled().Equal(first) && time.Now().Before(deadline); {
		time.Sleep(50 * time.Millisecond)
	}
	expect(t, d.ask("amount for Dunlin"), "[[1]]")
}

func TestAViewThatRepeatsItsTablesIsLeftOutUnlessNamed(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		db.Exec(shop + `CREATE VIEW big_orders AS SELECT * FROM orders WHERE amount > 30;
			CREATE VIEW west_customers AS SELECT * FROM customers WHERE region = 'West';
			CREATE VIEW monthly AS SELECT EXTRACT(MONTH FROM order_date) AS period, SUM(amount) AS amount FROM orders GROUP BY 1;
			CREATE VIEW refunds AS SELECT 7 AS refund_id, 1 AS customer_id, 2.5 AS refunded`)
		for _, c := range []struct{ chosen, want string }{
			{"*", "[customers orders refunds]"},
			{"*,monthly", "[customers monthly orders refunds]"},
			{"big*,west*", "[big_orders west_customers]"},
		} {
			var names []string
			chosen := remote.Choice{Tables: strings.Split(c.chosen, ",")}
			for _, table := range newDesk(t, engine.Limits{}).with("erp", origin(t, db.URL, chosen)).catalog().Tables {
				names = append(names, table.Name)
			}
			if fmt.Sprint(names) != c.want {
				t.Errorf("%s chose %v, want %s", c.chosen, names, c.want)
			}
		}
		d := on(t, db)
		expect(t, d.ask("total amount"), "[[150.5]]")
		expect(t, d.ask("amount by region"), "[[West 110.5] [East 40]]")
		if notes := fmt.Sprint(d.catalog().Notes); !strings.Contains(notes, "The view big_orders was left out") {
			t.Errorf("the notes are %s", notes)
		}
	})
}

func TestARealReadsAsItWasWritten(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	db.Exec("CREATE TABLE parcels (parcel_id INTEGER PRIMARY KEY, weight REAL); INSERT INTO parcels VALUES (1, 0.1), (2, 0.1), (3, 0.7)")
	d := on(t, db)
	expect(t, d.query("{measures: [{agg: sum, field: parcels.weight}], filters: [{field: parcels.weight, op: is, values: [0.1]}]}"), "[[0.2]]")
	expect(t, d.sql("SELECT weight FROM parcels WHERE parcel_id = 1"), "[[0.1]]")
	if stats := d.catalog().Table("parcels").Column("weight").Stats; stats.Min != 0.1 || stats.Max != 0.7 {
		t.Errorf("the statistics are %+v", stats)
	}
}

func TestReadingsDoNotRestOnOldStatistics(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	db.Exec(shop + "INSERT INTO orders VALUES (5, 1, '2024-01-10', 1), (6, 1, '2024-12-30', 2)")
	d := on(t, db)
	d.catalog()
	db.Exec("INSERT INTO orders VALUES (7, NULL, '2025-01-10', 900)")
	expect(t, d.ask("amount in January"), "[[900]]")
	expect(t, d.ask("which customer has the highest amount"), "[[Cobalt 80.5]]")
}
