package sqlserver

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"

	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/source/database/databasetest"
	"assay/internal/table"
)

const ann = "sqlserver://ann:password@db.test?database=shop&encrypt=disable"

// open dials nothing but the stand-in: port 1433 and the instance ERP lead to it, and the Browser is a pipe.
func (s standIn) open(t *testing.T, address string, limits database.Limits) (*database.Conn, *databasetest.Listener) {
	t.Helper()
	server, kind := databasetest.Listen(t, s.serve), *Kind
	kind.Open = func(a database.Address, settings database.Settings) (database.Engine, error) {
		settings.Dial = func(_ context.Context, network, address string) (net.Conn, error) {
			switch network + " " + address {
			case "udp db.test:1434":
				return browser(), nil
			case map[bool]string{false: "tcp db.test:1433", true: "tcp db.test:50123"}[a.Has(instance)]:
				return net.Dial("tcp", server.Addr().String())
			}
			return nil, problem.New("Refused.", "By the guard.", "Stop.")
		}
		return open(a, settings)
	}
	a, err := database.Kinds{&kind}.Parse(address, database.Operator)
	if err != nil {
		t.Fatal(err)
	}
	conn, err := database.Open(a, nil, limits)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn, server
}

func browser() net.Conn {
	client, server := net.Pipe()
	go func() {
		defer server.Close()
		_, _ = server.Read(make([]byte, 1))
		const instances = "ServerName;DB;InstanceName;HR;tcp;50999;;ServerName;DB;InstanceName;ERP;tcp;50123;;"
		_, _ = server.Write(pack(byte(5), sized([]byte(instances))))
	}()
	return client
}

func rowsOf(ctx context.Context, conn *database.Conn, sql string, args ...any) (rows [][]any, err error) {
	err = conn.Run(ctx, query.Statement{SQL: sql, Args: args}, database.EachRow(func(row []any) error {
		rows = append(rows, row)
		return nil
	}))
	return rows, err
}

func TestSigningIn(t *testing.T) {
	t.Parallel()
	certificate := databasetest.NewCertificate(t, "db.test")
	plain, secured, ca := standIn{}, standIn{tls: certificate.Config}, "&ca="+url.QueryEscape(certificate.PEM)
	for _, c := range []struct {
		server        standIn
		address, want string
	}{
		{plain, "ann:password@db.test?database=shop&encrypt=disable", ""},
		{plain, "ann:password@db.test?database=shop&encrypt=false", ""},
		{plain, "ann:password@db.test?database=shop", "does not offer TLS"},
		{secured, "ann:password@db.test?database=shop", "not trusted"},
		{secured, "ann:password@db.test?database=shop" + ca, ""},
		{secured, "ann:password@db.test?database=shop&encrypt=true&TrustServerCertificate=yes", ""},
		{standIn{tls: certificate.Config, strict: true}, "ann:password@db.test?database=shop&encrypt=strict" + ca, ""},
		{standIn{tls: certificate.Config, strict: true},
			"ann:password@db.test?database=shop&encrypt=strict&trustservercertificate=true", "not trusted"},
		{secured, "ann:wrong@db.test?database=shop" + ca, "refused the user name"},
		{secured, "ann:password@db.test?database=other" + ca, "does not exist"},
		{secured, `CORP\ann:password@db.test?database=shop` + ca, ""},
		{plain, `CORP\ann:password@db.test?database=shop&encrypt=disable`, ""},
		{secured, `CORP\ann:wrong@db.test?database=shop` + ca, "refused the user name"},
		{secured, "ann:password@db.test/erp?database=shop" + ca, ""},
		{secured, `ann:password@db.test:50123/unlisted?database=shop` + ca, ""},
		{secured, `ann:password@db.test\unlisted?database=shop` + ca, "instance was not found"},
		{secured, `ann:password@db.test\HR?database=shop` + ca, "By the guard"},
		{secured, `ann:password@guarded.test\ERP?database=shop`, "By the guard"},
	} {
		c.server.answer = func(string) []byte { return textSet("one") }
		conn, _ := c.server.open(t, "sqlserver://"+c.address, database.Limits{})
		rows, err := rowsOf(t.Context(), conn, "SELECT 'one'")
		if c.want == "" && len(rows) != 1 || c.want != "" && !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%.80s: got %v, %v (%v); want %q", c.address, rows, err, errors.Unwrap(err), c.want)
		}
	}
}

func TestValues(t *testing.T) {
	t.Parallel()
	const leapDay = 738944 // days from 0001-01-01 to 2024-02-29
	three := func(n uint32) []byte { return pack(n)[:3] }
	day := time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC)
	var types [][]byte
	var row, nulls []byte
	var want []any
	for _, c := range []struct {
		info, cell []byte
		want       any
	}{
		{[]byte{0x26, 1}, []byte{255}, int64(255)},
		{[]byte{0x26, 8}, pack(int64(1<<53 + 1)), int64(1<<53 + 1)},
		{[]byte{0x6A, 9, 19, 0}, pack(byte(1), uint64(1<<53+1)), int64(1<<53 + 1)},
		{[]byte{0x6C, 9, 18, 4}, pack(byte(0), uint64(123456789012345)), -12345678901.2345},
		{[]byte{0x6E, 8}, pack(int32(1), uint32(5)), 429496.7301}, // money
		{[]byte{0x6D, 4}, pack(float32(0.1)), 0.1},
		{[]byte{0x68, 1}, []byte{1}, true},
		{[]byte{0x24, 16}, pack(uint32(0x6F9619FF), uint16(0x8B86), uint16(0xD011), []byte{0xB4, 0x2D, 0, 0xC0,
			0x4F, 0xC9, 0x64, 0xFF}),
			"6f9619ff-8b86-d011-b42d-00c04fc964ff"},
		{[]byte{0x28}, three(leapDay), day},
		{[]byte{0x29, 0}, three(13*3600 + 5), "13:00:05"},
		{[]byte{0x2A, 0}, pack(three(3600), three(leapDay)), day.Add(time.Hour)},
		{[]byte{0x2B, 0}, pack(three(19*3600), three(leapDay), int16(7*60)), day.Add(19 * time.Hour)}, // datetimeoffset
	} {
		types, row, nulls, want = append(types, c.info), pack(row, byte(len(c.cell)), c.cell), append(nulls, 0), append(want, c.want)
	}
	conn, _ := standIn{answer: func(request string) []byte {
		if !strings.Contains(request, "SET LOCK_TIMEOUT 30000;") || !strings.Contains(request, "@p1 nvarchar") {
			return failure(102, request)
		}
		return pack(done(1), resultSet(types, row, nulls)) // each SET ends with a token of its own
	}}.open(t, ann, database.Limits{})
	got, err := rowsOf(t.Context(), conn, "SELECT * FROM t WHERE a = @p1", "text")
	if err != nil || !reflect.DeepEqual(got, [][]any{want, make([]any, len(want))}) {
		t.Errorf("got %#v, %v; want %#v", got, errors.Unwrap(err), want)
	}
}

func TestErrors(t *testing.T) {
	t.Parallel()
	whole := textSet("one")
	for want, tokens := range map[database.Fault][]byte{
		database.Denied: failure(229, "The SELECT permission was denied on the object 'payroll'."),
		database.Gone:   failure(208, "Invalid object name 'payroll'."),
		database.Slow:   failure(1222, "Lock request time out period exceeded."),
		// An error can follow some rows, which must not pass for the whole.
		database.BadValue: pack(whole[:len(whole)-len(done(0))], failure(245,
			"Conversion failed when converting the value 'private'.")),
		database.Dropped: whole[:len(whole)-len(done(0))-1],
	} {
		conn, _ := standIn{answer: func(string) []byte { return tokens }}.open(t, ann, database.Limits{})
		_, err := rowsOf(t.Context(), conn, "SELECT 1")
		named := want == database.Denied || want == database.Gone
		if !errors.Is(err, want) || strings.Contains(err.Error(), "private") || strings.Contains(err.Error(), "payroll") != named {
			t.Errorf("got %v (%v), want %s", err, errors.Unwrap(err), want)
		}
	}
}

func TestCancellingAndTheTimeOutSendAttention(t *testing.T) {
	t.Parallel()
	for want, timeout := range map[error]time.Duration{context.Canceled: time.Hour, database.Slow: time.Second} {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		s := standIn{cancelled: make(chan struct{}, 1), answer: func(request string) []byte {
			if !strings.Contains(request, "endless") {
				return textSet("one")
			}
			if timeout == time.Hour {
				cancel()
			}
			return nil
		}}
		conn, server := s.open(t, ann, database.Limits{Timeout: timeout})
		if _, err := rowsOf(ctx, conn, "SELECT endless"); !errors.Is(err, want) || len(s.cancelled) != 1 {
			t.Errorf("got %v after %d attention packets, want %v", err, len(s.cancelled), want)
		}
		for range 2 { // the second time is after a restart
			if rows, err := rowsOf(t.Context(), conn, "SELECT 'one'"); err != nil || len(rows) != 1 {
				t.Errorf("got %v, %v", rows, errors.Unwrap(err))
			}
			server.HangUp()
		}
	}
}

func TestSchema(t *testing.T) {
	t.Parallel()
	conn, _ := standIn{answer: func(request string) []byte {
		switch {
		case !strings.Contains(request, ",dbo,sales,"):
			return failure(102, "The schemas are not a parameter.")
		case strings.Contains(request, "SERVERPROPERTY"):
			return textSet("SQL Server 16.0|0|1")
		case strings.Contains(request, "sys.index_columns"):
			return textSet("dbo|orders|1|id|pk|primary|||")
		case strings.Contains(request, "sys.partitions"):
			return textSet("dbo|orders|table|Orders|1000000", "dbo|totals|materialized view||1000000")
		}
		return textSet("dbo|orders|10|total|money|YES|", "dbo|orders|2|id|decimal(9,0)|NO|", "dbo|orders|3|version|timestamp|NO|",
			"dbo|orders|4|salary|masked int|NO|", "dbo|totals|1|at|datetimeoffset|NO|")
	}}.open(t, ann+"&schemas=dbo,sales", database.Limits{})
	schema, err := conn.Schema(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	orders, totals := schema.Tables[0], schema.Tables[1]
	want := []database.Column{{Name: "id", Native: "decimal(9,0)", Reading: database.Reading{Type: table.Integer}},
		{Name: "total", Native: "money", Reading: database.Reading{Type: table.Number, Unit: table.Money}, Nullable: true}}
	if !reflect.DeepEqual(orders.Columns, want) || len(orders.Notes) != 2 || len(orders.Key) != 1 || !totals.Columns[0].Instant {
		t.Errorf("got %+v and %+v", orders, totals)
	}
	if got := conn.Sampling(orders, 5000) + conn.Sampling(totals, 5000); got != "TABLESAMPLE SYSTEM (0.5 PERCENT) REPEATABLE (1)" {
		t.Errorf("sampled with %s", got)
	}
	report, err := conn.Test(t.Context())
	if err != nil || report.Server != (database.Server{Version: "SQL Server 16.0", MayWrite: true}) || report.Tables != 2 {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestGrants(t *testing.T) {
	t.Parallel()
	for address, want := range map[string]string{
		"sa:pw@db?database=a]b": "CREATE LOGIN [assay_reader] WITH PASSWORD = 'choose-a-password';\nUSE [a]]b];\n" +
			"CREATE USER [assay_reader] FOR LOGIN [assay_reader];\nALTER ROLE db_datareader ADD MEMBER [assay_reader];\n",
		`CORP\ann:pw@db?database=shop&schemas=sales`: "CREATE LOGIN [CORP\\ann] FROM WINDOWS;\nUSE [shop];\n" +
			"CREATE USER [CORP\\ann] FOR LOGIN [CORP\\ann];\nGRANT SELECT ON SCHEMA::[sales] TO [CORP\\ann];\n",
	} {
		if a, err := (database.Kinds{Kind}).Parse("sqlserver://"+address, database.Page); err != nil || a.Grants() != want {
			t.Errorf("%s: got %v\n%s", address, err, a.Grants())
		}
	}
}
