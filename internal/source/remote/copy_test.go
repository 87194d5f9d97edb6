package remote_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"assay/internal/duck"
	"assay/internal/engine"
	"assay/internal/query"
	"assay/internal/source/database/databasetest"
	"assay/internal/source/database/warehousetest"
	"assay/internal/source/remote"
	"assay/internal/sqltree"
	"assay/internal/store"
)

// copies makes one after another, each on the last, by a clock that the test moves.
type copies struct {
	remote.CopyOptions
	t   *testing.T
	now time.Time
}

func copiesOf(t *testing.T, url string, incremental map[string]string) *copies {
	c := &copies{t: t, now: today}
	c.CopyOptions = remote.CopyOptions{Shelf: remote.Shelf{CacheDir: t.TempDir(), Organization: "first"},
		Address: origin(t, url, remote.Choice{}).Address, Now: func() time.Time { return c.now },
		Keep: remote.Keep{EveryMinutes: 7 * 24 * 60, Incremental: incremental}}
	return c
}

func (c *copies) take() map[string]remote.CopiedTable {
	c.t.Helper()
	var err error
	c.Last, err = remote.TakeCopy(c.t.Context(), c.CopyOptions)
	must(c.t, err)
	byName := map[string]remote.CopiedTable{}
	for _, t := range c.Last.Tables {
		byName[t.Name] = t
	}
	return byName
}

func (c *copies) rows(text string) []string {
	c.t.Helper()
	path, _, err := c.Find(c.Last.Name)
	must(c.t, err)
	db, err := duck.Open(nil)
	must(c.t, err)
	defer db.Close()
	db.SetMaxOpenConns(1)
	_, err = db.Exec("ATTACH " + sqltree.QuoteText(path) + " AS c (READ_ONLY); USE c")
	must(c.t, err)
	return lines(c.t, db, text)
}

func lines(t *testing.T, db store.Querier, text string) []string {
	t.Helper()
	all, err := store.Collect(t.Context(), db, func(line *string) []any { return []any{line} }, text)
	must(t, err)
	slices.Sort(all)
	return all
}

func timestampOf(db *databasetest.DB) string {
	if db.Dialect == query.MariaDB {
		return "DATETIME(6)"
	}
	return "TIMESTAMPTZ"
}

func TestAfterAnyChangesTheCopyEqualsTheDatabase(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		db.Exec(fmt.Sprintf(`CREATE TABLE timed (id int, part varchar(5), amount int, marked %s NULL, PRIMARY KEY (id, part));
			CREATE TABLE counted (id int, part varchar(5), amount int, marked bigint, PRIMARY KEY (id, part))`, timestampOf(db)))
		c := copiesOf(t, db.URL, map[string]string{"timed": "marked", db.Schema + ".counted": "MARKED"})
		random, version, merges, mends := rand.New(rand.NewPCG(8, 1)), int64(0), map[string]int{}, map[string]int{}
		for round := range 24 {
			c.now = c.now.Add(time.Duration(random.IntN(40)) * time.Hour)
			script := "SET time_zone = '+00:00';"
			if db.Dialect == query.Postgres {
				script = "SET TIME ZONE 'UTC';"
			}
			for range 1 + random.IntN(12) {
				version += int64(random.IntN(2) * 300)
				script += someChange(random, c.now, version, round)
			}
			db.Exec(script)
			for name, copied := range c.take() {
				text := "SELECT CONCAT(id, part, ':', amount) FROM " + name
				if got, want := c.rows(text), lines(t, db.Admin, text); !slices.Equal(got, want) || copied.Rows != int64(len(want)) {
					t.Fatalf("round %d, %+v:\n got %v\nwant %v", round, copied, got, want)
				}
				if copied.Column != "" && copied.Read < copied.Rows {
					merges[name]++
				} else if strings.Contains(copied.Cause, "counts differed") {
					mends[name]++
				}
			}
		}
		if min(merges["timed"], merges["counted"]) < 5 || min(mends["timed"], mends["counted"]) < 2 {
			t.Errorf("too few of each way were tried: merged %v, and copied whole %v", merges, mends)
		}
	})
}

func someChange(random *rand.Rand, now time.Time, version int64, round int) (script string) {
	// Ties are the rule, since all of a round's rows have one time.
	at, count := "'"+now.Format(time.DateTime)+"'", fmt.Sprint(version)
	switch late := 1 + random.IntN(200); random.IntN(25) {
	case 0, 1:
		at, count = "NULL", "NULL"
	case 2, 3: // committed late
		at, count = "'"+now.Add(-time.Duration(late)*time.Hour).Format(time.DateTime)+"'", fmt.Sprint(version-int64(17*late))
	case 4:
		at = "'2099-01-01 00:00:00'"
	}
	key, isDelete := fmt.Sprintf("%d, '%c'", random.IntN(40), 'a'+random.IntN(2)), random.IntN(6) == 0
	for name, marked := range map[string]string{"timed": at, "counted": count} {
		if script += fmt.Sprintf("DELETE FROM %s WHERE (id, part) = (%s);", name, key); !isDelete {
			script += fmt.Sprintf("INSERT INTO %s VALUES (%s, %d, %s);", name, key, int(version)+round, marked)
		}
	}
	return script
}

func TestWhatMakesAWholeCopy(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		db.Exec(`CREATE TABLE items (id int PRIMARY KEY, name text); INSERT INTO items VALUES (1, 'old'), (5000, 'new');
			CREATE TABLE loose (id int); CREATE TABLE huge (id numeric(30, 0)); INSERT INTO huge VALUES (1), (100000000000000000000)`)
		c := copiesOf(t, db.URL, map[string]string{"items": "id", "loose": "id", "nothing": "id"})
		for _, step := range []struct {
			change      string
			days        int
			cause, rows string
		}{
			{"SELECT 1", 0, "first copy", "new old"},
			{"UPDATE items SET name = 'unmarked' WHERE id = 1", 1, "", "new old"},
			{"SELECT 1", 49, "was due", "new unmarked"},
			{"ALTER TABLE items ADD more int", 1, "columns or its key changed", "new unmarked"},
			{"DELETE FROM items WHERE id = 1", 1, "counts differed", "new"},
		} {
			db.Exec(step.change)
			c.now = c.now.AddDate(0, 0, step.days)
			got := c.take()
			if rows := strings.Join(c.rows("SELECT name FROM items"), " "); rows != step.rows ||
				!strings.Contains(got["items"].Cause, step.cause) || (got["items"].Column == "") == (step.cause == "") {
				t.Errorf("after %s: %s, %+v", step.change, rows, got["items"])
			}
			if !strings.Contains(got["loose"].Cause, "no primary key") || !strings.Contains(fmt.Sprint(c.Last.Catalog.Notes),
				"named nothing") {
				t.Errorf("choices that cannot serve pass unsaid: %+v %v", got["loose"], c.Last.Catalog.Notes)
			}
		}
		if got := c.rows("SELECT id::VARCHAR FROM huge"); !slices.Equal(got, []string{"1.0", "1e+20"}) {
			t.Errorf("an integer past 64 bits became %v", got)
		}
	})
}

func TestACopysTablesAreOfOneMoment(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		db.Exec("CREATE TABLE a (n int); CREATE TABLE z (n int); INSERT INTO z VALUES (1); INSERT INTO a " +
			map[query.Dialect]string{query.Postgres: "SELECT generate_series(1, 10000)",
				query.MariaDB: "SELECT * FROM seq_1_to_10000"}[db.Dialect])
		c := copiesOf(t, db.URL, nil)
		c.Progress = func(string, int64, int64) { db.Exec("UPDATE z SET n = n + 1") } // first while a is read
		c.take()
		got, now := c.rows("SELECT n::VARCHAR FROM z"), lines(t, db.Admin, "SELECT n FROM z")
		if got[0] != "1" || now[0] != "3" || !c.Last.IsOneMoment {
			t.Errorf("the later table holds %v", got)
		}
	})
}

func TestATableThatFailsIsLeftOutUnlessItAnsweredBefore(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	db.Exec(`CREATE TABLE parts (n int); INSERT INTO parts VALUES (0); CREATE VIEW inverse AS SELECT 1 / n AS share FROM parts;
		CREATE MATERIALIZED VIEW stock AS SELECT 7 AS units`)
	c := copiesOf(t, db.URL, nil)
	if got := c.take(); len(got) != 2 || !slices.Equal(c.Last.LeftOut, []string{"inverse"}) {
		t.Fatalf("copied %v, and left out %v", got, c.Last.LeftOut)
	}
	db.Exec("UPDATE parts SET n = 1")
	c.take()
	db.Exec("UPDATE parts SET n = 0")
	if _, err := remote.TakeCopy(t.Context(), c.CopyOptions); !strings.Contains(fmt.Sprint(err),
		"The table inverse was not copied.") {
		t.Errorf("got %v", err)
	}
}

func TestAWarehouseIsCopiedWhole(t *testing.T) {
	t.Parallel()
	for name, create := range map[string]func(testing.TB) *warehousetest.DB{
		"snowflake": warehousetest.Snowflake,
		"trino":     func(t testing.TB) *warehousetest.DB { return warehousetest.Trino(t, "memory") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			db := create(t)
			db.Exec("CREATE TABLE sales (id bigint, sold date);\nINSERT INTO sales VALUES (1, DATE '2024-06-01'), (2, NULL)")
			c := copiesOf(t, db.URL, map[string]string{"sales": "id"})
			copied, rows := c.take()["sales"], c.rows("SELECT concat(id, ':', sold) FROM sales")
			if fmt.Sprint(rows) != "[1:2024-06-01 2:]" || !strings.Contains(copied.Cause, "no primary key") || c.Last.IsOneMoment {
				t.Errorf("got %v, %+v", rows, copied)
			}
		})
	}
}

func TestACommandsCopyOutlastsItsDatabase(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	user, url := db.User("hush")
	db.Exec(`CREATE TABLE sales (tenth int, amount int, connection_id text); GRANT SELECT ON sales TO ` + user + `;
		INSERT INTO sales VALUES (1, 5, 'acme'), (1, 900, 'other')`)
	o := origin(t, url, remote.Choice{Tenant: "acme"})
	o.Keep = &remote.Keep{EveryMinutes: 60}
	d := newDesk(t, engine.Limits{}).with("erp", o)
	for _, step := range []struct {
		change  string
		minutes time.Duration
		total   string
		warns   bool
	}{
		{"SELECT 1", 0, "[[5]]", false},
		{"INSERT INTO sales VALUES (1, 2, 'acme')", 30, "[[5]]", false},
		{"SELECT 1", 31, "[[7]]", false},
		{"ALTER ROLE " + user + " NOLOGIN", 61, "[[7]]", true},
	} {
		db.Exec(step.change)
		d.passed.Add(int64(step.minutes * time.Minute))
		a := d.sql("SELECT sum(amount) FROM sales")
		if expect(t, a, step.total); strings.Contains(fmt.Sprint(a.Warnings), "not renewed on time") != step.warns {
			t.Errorf("after %s it warns %v", step.change, a.Warnings)
		}
	}
}

func TestWhenTheNextCopyIsDue(t *testing.T) {
	t.Parallel()
	two := time.Date(2025, time.January, 15, 2, 0, 0, 0, time.UTC)
	for keep, want := range map[*remote.Keep]string{
		{EveryMinutes: 15}:                               "15 09:15",
		{EveryMinutes: 1440, At: two}:                    "16 02:00",
		{EveryMinutes: 1440, At: two.AddDate(900, 0, 0)}: "16 02:00",
		{EveryMinutes: 60, At: two}:                      "15 10:00",
	} {
		if got := keep.Next(today).Format("02 15:04"); got != want {
			t.Errorf("%+v is next due at %s", keep, got)
		}
	}
}
