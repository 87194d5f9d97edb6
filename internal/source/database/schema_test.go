package database_test

import (
	"crypto/rand"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/source/database/databasetest"
)

func schemaOf(t *testing.T, conn *database.Conn) *database.Schema {
	t.Helper()
	schema, err := conn.Schema(t.Context())
	check(t, err)
	return schema
}

func wantOutline(t *testing.T, schema *database.Schema, want string) {
	t.Helper()
	var lines []string
	for _, table := range schema.Tables {
		var columns []string
		for _, c := range table.Columns {
			columns = append(columns, strings.TrimSpace(c.Name+map[bool]string{false: "!"}[c.Nullable]+" "+c.Comment))
		}
		line := fmt.Sprintf("%s %s (%s) %s key%v unique%v", table.Form, table.Name, strings.Join(columns, ", "), table.Comment,
			table.Key, table.Unique)
		for _, key := range table.ForeignKeys {
			line += fmt.Sprintf(" %v->%s%v", key.Columns, key.ToTable, key.ToColumns)
		}
		line = strings.NewReplacer(" key[]", "", " unique[]", "").Replace(line) + strings.Repeat(" +note", len(table.Notes))
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	if got := strings.Join(append(lines, schema.Notes...), "\n"); got != strings.ReplaceAll(strings.TrimSpace(want), "\t", "") {
		t.Errorf("got\n%s\nwant%s", got, want)
	}
}

const shop = `
	CREATE TABLE "Customer's List" (region int, "No." int, email varchar(50) UNIQUE, photo %[1]s UNIQUE,
		PRIMARY KEY ("No.", region));
	CREATE TABLE orders (id int PRIMARY KEY, customer int, area int, total decimal(9,2) NOT NULL,
		FOREIGN KEY (customer, area) REFERENCES "Customer's List" ("No.", region));
	CREATE INDEX by_total ON orders (total);
	CREATE TABLE parts (id int, hash %[1]s, PRIMARY KEY (id, hash));
	CREATE TABLE pictures (picture %[1]s);
	CREATE VIEW big AS SELECT customer FROM orders WHERE total > 100;`

func TestSchema(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		if db.Dialect == query.Postgres {
			db.Exec(fmt.Sprintf(shop, "bytea") + "COMMENT ON TABLE orders IS 'Pesanan ✓'; COMMENT ON COLUMN orders.total IS 'With tax'")
		} else {
			db.Exec(fmt.Sprintf(shop, "binary(8)") +
				"ALTER TABLE orders COMMENT 'Pesanan ✓', MODIFY total decimal(9,2) NOT NULL COMMENT 'With tax'")
		}
		// The printed grants must be all that reading takes, and allow no more.
		admin := databasetest.Open(t, db.URL, database.Limits{})
		name := "reader_" + strings.ToLower(rand.Text()[:12])
		db.Exec(strings.ReplaceAll(admin.Address().Grants(), database.ReadOnlyUser, name))
		address, _ := url.Parse(db.URL)
		address.User = url.UserPassword(name, database.Placeholder)
		for conn, mayWrite := range map[*database.Conn]bool{admin: true, databasetest.Open(t, address.String(),
			database.Limits{}): false} {
			wantOutline(t, schemaOf(t, conn), `
				table Customer's List (region!, No.!, email) key[No. region] unique[[email]] +note
				view big (customer)
				table orders (id!, customer, area, total! With tax) Pesanan ✓ key[id] [customer area]->Customer's List[No. region]
				table parts (id!) +note
				The table "pictures" was left out: Assay reads none of its columns' types.`)
			report, err := conn.Test(t.Context())
			check(t, err)
			if report.Tables != 4 || report.MayWrite != mayWrite || report.Encrypted || !strings.Contains(report.Version, " 1") {
				t.Errorf("got %+v", report)
			}
			rowsOf(t, conn, "SELECT * FROM big")
		}
	})
}

func TestSchemaHoldsOnlyWhatTheUserMayRead(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		user, address := db.User("open-sesame")
		conn := databasetest.Open(t, address, database.Limits{})
		db.Exec(fmt.Sprintf(shop, "int"))
		_, err := conn.Test(t.Context())
		wantFault(t, err, database.Empty, "no permission")
		db.Exec("GRANT SELECT (customer, area) ON orders TO " + user + "; GRANT INSERT ON parts TO " + user)
		wantOutline(t, schemaOf(t, conn), "table orders (customer, area)")
	})
}

func TestPostgresFoldsPartitionsAndDoubtsWeakKeys(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	db.Exec(`CREATE TABLE events (id int PRIMARY KEY) PARTITION BY RANGE (id);
		CREATE TABLE events_a PARTITION OF events FOR VALUES FROM (0) TO (100) PARTITION BY RANGE (id);
		CREATE TABLE events_a1 PARTITION OF events_a DEFAULT; CREATE TABLE events_b PARTITION OF events DEFAULT;
		INSERT INTO events SELECT generate_series(1, 250); ANALYZE events;
		CREATE TABLE cities (id int PRIMARY KEY); CREATE TABLE cities_2020 () INHERITS (cities);
			CREATE TABLE capitals (state text) INHERITS (cities);
		CREATE TABLE notes (event int REFERENCES events, a text, b text, c text, tags text[], gone int); ALTER TABLE notes DROP gone;
		CREATE UNIQUE INDEX ON notes (a) WHERE event > 0; CREATE UNIQUE INDEX ON notes (b, lower(a));
			CREATE UNIQUE INDEX ON notes (c) INCLUDE (a);
		CREATE MATERIALIZED VIEW ready AS SELECT 1 AS one; CREATE MATERIALIZED VIEW unfilled AS SELECT 1 AS one WITH NO DATA;
		CREATE SCHEMA "Sales"; CREATE TABLE "Sales".visits (event int REFERENCES events)`)
	schema := schemaOf(t, databasetest.Open(t, db.URL, database.Limits{}))
	wantOutline(t, schema, `
		table visits (event) [event]->events[id]
		table capitals (id!, state)
		partitioned table cities (id!)
		partitioned table events (id!) key[id]
		table notes (event, a, b, c) unique[[c]] [event]->events[id] +note
		materialized view ready (one)`)
	if events, notes := schema.Table("public", "events"), schema.Table("public", "notes"); events.Rows != 250 || notes.Rows > 0 {
		t.Errorf("the estimates are %d and %d", events.Rows, notes.Rows)
	}
	wantOutline(t, schemaOf(t, databasetest.Open(t, db.URL+"&schemas=Sales,other", database.Limits{})), "table visits (event)")
}

func TestMariaDBReadsSeveralDatabases(t *testing.T) {
	t.Parallel()
	db, other := databasetest.MariaDB(t), databasetest.MariaDB(t)
	other.Exec("CREATE TABLE t (id int PRIMARY KEY); CREATE SEQUENCE numbers")
	db.Exec("CREATE TABLE t (id int, FOREIGN KEY (id) REFERENCES " + other.Name + ".t (id));" +
		"CREATE TABLE p (id int) PARTITION BY HASH (id) PARTITIONS 2;" +
		"CREATE TABLE old (id int); CREATE VIEW broken AS SELECT id FROM old; DROP TABLE old")
	wantOutline(t, schemaOf(t, databasetest.Open(t, db.URL, database.Limits{})), "partitioned table p (id)\ntable t (id)")
	both := schemaOf(t, databasetest.Open(t, db.URL+"?databases="+other.Name, database.Limits{}))
	if keys := both.Table(db.Name, "t").ForeignKeys; len(both.Tables) != 3 || len(keys) != 1 || keys[0].ToSchema != other.Name {
		t.Errorf("got %d tables, and the keys %v", len(both.Tables), keys)
	}
	db.Exec("DROP TABLE t")
}

func TestFingerprintFollowsTheSchemaAndNotTheRows(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		retype, analyze := "ALTER TABLE u ALTER b TYPE decimal(9,2)", "ANALYZE u"
		if db.Dialect == query.MariaDB {
			retype, analyze = "ALTER TABLE u MODIFY b decimal(9,2)", "ANALYZE TABLE u"
		}
		conn, seen := databasetest.Open(t, db.URL, database.Limits{}), map[string]bool{}
		for _, change := range []string{"SELECT 1", "CREATE TABLE t (a int)", "ALTER TABLE t ADD c int",
			"ALTER TABLE t RENAME COLUMN c TO b",
			"ALTER TABLE t RENAME TO u", retype, "ALTER TABLE u ADD UNIQUE (a)", "INSERT INTO u VALUES (1, 2), (3, 4); " + analyze} {
			db.Exec(change)
			fingerprint, err := conn.Fingerprint(t.Context())
			check(t, err)
			if seen[fingerprint] != strings.HasPrefix(change, "INSERT") {
				t.Errorf("after %s, seen before = %t", change, seen[fingerprint])
			}
			seen[fingerprint] = true
		}
	})
}

func TestPostgresSamplesAllOverATable(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	db.Exec("CREATE TABLE t AS SELECT id, repeat('x', 200) FROM generate_series(1, 20000) id; ANALYZE t; CREATE VIEW v AS TABLE t")
	conn := databasetest.Open(t, db.URL, database.Limits{})
	schema := schemaOf(t, conn)
	large, view := schema.Tables[0], schema.Tables[1]
	if conn.Sampling(large, 15000) != "" || conn.Sampling(view, 10) != "" {
		t.Error("a small table or a view is sampled")
	}
	rows := readAll(t, conn, large, conn.Sampling(large, 2000), 2000)
	if last := rows[len(rows)-1][0].(int64); len(rows) < 1000 || len(rows) > 2000 || last < 12000 {
		t.Errorf("got %d rows, up to id %d", len(rows), last)
	}
}
