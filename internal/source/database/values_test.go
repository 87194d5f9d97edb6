package database_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"assay/internal/catalog"
	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/source/database/databasetest"
	"assay/internal/table"
)

// result is a sink that keeps all, and asks for the types that it starts with.
type result struct{ table.Table }

func (r *result) Columns(columns []table.Column) error {
	for i, wanted := range r.Table.Columns {
		columns[i].Type = wanted.Type
	}
	r.Table.Columns = columns
	return nil
}

func (r *result) Row(cells []any) error {
	r.Rows = append(r.Rows, cells)
	return nil
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(everyCause(err))
	}
}

func rowsOf(t *testing.T, conn *database.Conn, sql string, args ...any) [][]any {
	t.Helper()
	var got result
	check(t, conn.Run(t.Context(), query.Statement{SQL: sql, Args: args}, &got))
	return got.Rows
}

// readAll reads a table as a local copy or a sample does.
func readAll(t *testing.T, conn *database.Conn, from *database.Table, sampling string, limit int) [][]any {
	t.Helper()
	var got result
	read := &catalog.Table{Name: from.Name, Physical: &catalog.Physical{Path: from.Path, Sample: sampling}}
	for _, c := range from.Columns {
		read.Columns = append(read.Columns, &catalog.Column{Name: c.Name, Type: c.Type, Native: c.Native, Instant: c.Instant})
		got.Table.Columns = append(got.Table.Columns, table.Column{Type: c.Type})
	}
	dialect, err := conn.Dialect(t.Context())
	check(t, err)
	st, err := query.Rows(dialect, read, read.Columns, limit)
	check(t, err)
	check(t, conn.Run(t.Context(), st, &got))
	return got.Rows
}

type valueCase struct {
	native, literal string
	as              table.Type
	want            any
}

var commonValues = []valueCase{
	{"smallint", "-32768", table.Integer, int64(-32768)},
	{"bigint", "9007199254740993", table.Integer, int64(9007199254740993)},
	{"decimal(19,0)", "9007199254740993", table.Integer, int64(9007199254740993)},
	{"decimal(30,0)", "100000000000000000000", table.Integer, 1e20},
	{"decimal(18,4)", "-12345678901.2345", table.Number, -12345678901.2345},
	{"double precision", "0.30000000000000004", table.Number, 0.30000000000000004},
	{"float(10)", "0.375", table.Number, 0.375},
	{"bit(1)", "b'1'", table.Boolean, true},
	{"varchar(20)", "'Zoë 😀'", table.Text, "Zoë 😀"},
	{"text", "''", table.Text, ""},
	{"char(5)", "'ab'", table.Text, "ab"},
	{"date", "'2024-02-29'", table.Date, at("2024-02-29")},
	{"date", "'9999-12-31'", table.Date, at("9999-12-31")},
	{"time", "'13:05:09'", table.Text, "13:05:09"},
	{"uuid", "'6F9619FF-8B86-4011-B42D-00C04FC964FF'", table.Text, "6f9619ff-8b86-4011-b42d-00c04fc964ff"},
}

var ownValues = map[query.Dialect][]valueCase{
	query.Postgres: {
		{"numeric", "'NaN'", table.Number, nil},
		{"money", "-1234567.89", table.Number, -1234567.89},
		{"boolean", "false", table.Boolean, false},
		{"date", "'infinity'", table.Date, nil},
		{"date", "'0044-03-15 BC'", table.Date, nil},
		{"timestamp(6)", "'2024-03-10 02:30:00.123456'", table.Timestamp, at("2024-03-10 02:30:00.123456")},
		{"timestamptz(3)", "'2024-03-01 02:00:00+07'", table.Timestamp, at("2024-02-29 19:00:00")},
		{"mood", "'fine'", table.Text, "fine"},
		{"small_price", "1.25", table.Number, 1.25},
		{"macaddr", "'08:00:2b:01:02:03'", table.Text, "08:00:2b:01:02:03"},
	},
	query.MariaDB: {
		{"bigint unsigned", "9223372036854775807", table.Integer, int64(9223372036854775807)},
		{"bigint unsigned", "18446744073709551615", table.Integer, 18446744073709551615.0},
		{"int(5) unsigned zerofill", "42", table.Integer, int64(42)},
		{"boolean", "2", table.Integer, int64(2)},
		{"bit(12)", "b'100000000001'", table.Integer, int64(2049)},
		{"year", "2024", table.Integer, int64(2024)},
		{"float", "123456.75", table.Number, 123456.75},
		{"date", "'0000-00-00'", table.Date, nil},
		{"date", "'2024-02-00'", table.Date, nil},
		{"datetime", "'0000-00-00 00:00:00'", table.Timestamp, nil},
		{"datetime(6)", "'2024-03-10 02:30:00.123456'", table.Timestamp, at("2024-03-10 02:30:00.123456")},
		{"timestamp null", "FROM_UNIXTIME(1709233200)", table.Timestamp, at("2024-02-29 19:00:00")},
		{"enum('a (b)','fine')", "'a (b)'", table.Text, "a (b)"},
		{"set('a','b')", "'a,b'", table.Text, "a,b"},
		{"varchar(9) character set latin1", "'café'", table.Text, "café"},
		{"time", "'-100:00:00'", table.Text, "-100:00:00"},
	},
}

func TestEveryTypeIsReadExactly(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		if db.Dialect == query.Postgres {
			db.Exec(fmt.Sprintf(`CREATE TYPE mood AS ENUM ('fine'); CREATE DOMAIN price AS numeric(9,2);
				CREATE DOMAIN small_price AS price;
				ALTER DATABASE %[1]s SET TimeZone = 'Asia/Tokyo'; ALTER DATABASE %[1]s SET DateStyle = 'German';
				ALTER DATABASE %[1]s SET extra_float_digits = -3`, db.Name))
		}
		cases := slices.Concat(ownValues[db.Dialect], commonValues)
		var columns, literals []string
		for i, c := range cases {
			columns, literals = append(columns, fmt.Sprintf("c%d %s", i, c.native)), append(literals, c.literal)
		}
		db.Exec(fmt.Sprintf("CREATE TABLE v (%s); INSERT INTO v VALUES (%s), (NULL%s)",
			strings.Join(columns, ", "), strings.Join(literals, ", "), strings.Repeat(", NULL", len(cases)-1)))
		conn := databasetest.Open(t, db.URL, database.Limits{})
		v := schemaOf(t, conn).Table(db.Schema, "v")
		if len(v.Notes) > 0 {
			t.Fatal(v.Notes)
		}
		rows := readAll(t, conn, v, "", 0)
		for i, c := range cases {
			column := v.Columns[i]
			isInstant := strings.HasPrefix(c.native, "timestamptz") || c.native == "timestamp null"
			if column.Type != c.as || column.Instant != isInstant || rows[0][i] != c.want || rows[1][i] != nil {
				t.Errorf("%s %s: got %+v with %#v and %#v; want %s %#v", c.native, c.literal, column, rows[0][i], rows[1][i], c.as, c.want)
			}
		}
	})
}

func TestResultsHaveTypesAndParametersStayText(t *testing.T) {
	t.Parallel()
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		const odd = `it's \' "?" $1; --`
		stored := table.Table{Rows: [][]any{{int64(1) << 53, odd, 1.5, at("2024-01-02"), at("2024-01-02 03:04:05")},
			{int64(1), "", nil, nil, nil}},
			Columns: []table.Column{{Name: "n", Type: table.Integer}, {Name: "paid?", Type: table.Text}, {Name: "x", Type: table.Number},
				{Name: "d", Type: table.Date}, {Name: "ts", Type: table.Timestamp}}}
		db.Load("t", stored, "n")
		conn := databasetest.Open(t, db.URL, database.Limits{})
		for value, want := range map[string][][]any{odd: stored.Rows[:1], "": stored.Rows[1:], "none": nil} {
			var got result
			sql := "SELECT * FROM t WHERE " + query.QuoteName(db.Dialect, "paid?") + " = " + query.Parameter(db.Dialect, 1)
			check(t, conn.Run(t.Context(), query.Statement{SQL: sql, Args: []any{value}}, &got))
			if !reflect.DeepEqual(got.Table, table.Table{Columns: stored.Columns, Rows: want}) {
				t.Errorf("%q: got %v", value, got)
			}
		}
		sum := result{table.Table{Columns: []table.Column{{Type: table.Integer}}}}
		check(t, conn.Run(t.Context(), query.Statement{SQL: "SELECT SUM(n) FROM t"}, &sum))
		if sum.Rows[0][0] != int64(1)<<53+1 {
			t.Errorf("the sum is %#v", sum.Rows[0][0])
		}
	})
}

func TestMariaDBsOwnValuesNeedNoCast(t *testing.T) {
	t.Parallel()
	db := databasetest.MariaDB(t)
	db.Exec("CREATE TABLE t (d date, b bit(9), u int unsigned); INSERT INTO t VALUES ('0000-00-00', b'100000001', 1)")
	got := rowsOf(t, databasetest.Open(t, db.URL, database.Limits{}), "SELECT d, b, u - 2, u / 3 FROM t")
	if want := [][]any{{nil, int64(257), int64(-1), 0.3333333333333333}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
