package database_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"assay/internal/problem"
	"assay/internal/source/database"
	"assay/internal/source/database/mysql"
	"assay/internal/source/database/postgres"
	"assay/internal/source/database/sqlserver"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line overrides it
	m.Run()
}

var kinds = database.Kinds{postgres.Kind, mysql.Kind, sqlserver.Kind}

func TestParse(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ text, shown, password string }{
		{"postgres://ann:pw@db.example.com/shop", "postgres://ann@db.example.com/shop", "pw"},
		{" PostgreSQL://ann:p%40w%2F+@[::1]:6543/my%20shop/ ", "postgres://ann@[::1]:6543/my%20shop", "p@w/+"},
		{"postgres://ann@corp:p@ss:w#rd@db/shop", "postgres://ann%40corp@db/shop", "p@ss:w#rd"},
		{"postgres://db/shop?user=ann&password=pw&currentSchema=a,b", "postgres://ann@db/shop?schemas=a%2Cb", "pw"},
		{"postgres://ann@db/shop?sslmode=require&channel_binding=require",
			"postgres://ann@db/shop?channel_binding=require&sslmode=require", ""},
		{"mariadb://ann:pw@db/shop?ssl-mode=VERIFY_IDENTITY", "mysql://ann@db/shop?sslmode=verify-full", "pw"},
		{"sqlserver://sa:pw@db/SQLEXPRESS?database=shop", "sqlserver://sa@db/SQLEXPRESS?database=shop", "pw"},
		{`mssql://CORP\ann:pw@db\ERP?Database=shop&Encrypt=true`,
			"sqlserver://CORP%5Cann@db/ERP?database=shop&sslmode=verify-full", "pw"},
		{"sqlserver://sa:pw@db,14330?database=shop", "sqlserver://sa@db:14330?database=shop", "pw"},
	} {
		a, err := kinds.Parse(c.text, database.Page)
		if err != nil || a.String() != c.shown || a.Get(database.Password) != c.password {
			t.Errorf("%s: got %s, %v; want %s", c.text, a, err, c.shown)
		}
	}
}

func TestAPageMayNotGiveThese(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"oracle://ann:pw@db/shop":                              "postgres://, mysql://, sqlserver://",
		"postgres://ann:pw@db":                                 `lacks "database"`,
		"postgres://db/shop":                                   `lacks "user"`,
		"postgres://ann:12/34@db/shop":                         "Percent-encode",
		"postgres://ann:100%@db/shop":                          "Percent-encode",
		"postgres://ann:pw@db:70000/shop":                      `"port"`,
		"postgres://ann:pw@db/shop/extra":                      "does not take",
		"postgres://ann:pw@db/shop?dbname=other":               "twice",
		"postgres://ann:pw@db/shop?sslmode=maybe":              "verify-full",
		"postgres://ann%00options:pw@db/shop":                  "not text",
		"postgres://ann:pw@one,two/shop":                       "host",
		"postgres://ann:pw@%2Fsome%2Ffolder/shop":              "host",
		"postgres://ann:pw@/shop?host=/some/folder":            "host",
		"postgres://ann:pw@db/shop?socket=/some/socket":        "only its operator",
		"postgres://ann:pw@db/shop?sslrootcert=some.pem":       "only its operator",
		"postgres://ann:pw@db/shop?SSLKEY=some.key":            "only its operator",
		"postgres://ann:pw@db/shop?passfile=some":              "not allowed",
		"postgres://ann:pw@db/shop?service=some":               "not allowed",
		"postgres://ann:pw@db/shop?options=-c%20role%3Dadmin":  "not allowed",
		"mysql://ann:pw@db/shop?allowAllFiles=true":            "not allowed",
		"mysql://ann:pw@db/shop?multiStatements=true":          "not allowed",
		"mysql://ann:pw@db/shop?ssl-ca=some.pem":               "only its operator",
		"sqlserver://sa:pw@db?database=shop&certificate=a.pem": "only its operator",
		"sqlserver://sa:pw@db?database=shop&krb5-keytabfile=a": "not allowed",
		"sqlserver://sa:pw@db?database=shop&protocol=np":       "not allowed",
		"sqlserver://sa:pw@db/shop":                            "?database=",
		"sqlserver://CORP%5Cann@db?database=shop":              "without its password",
	} {
		_, err := kinds.Parse(text, database.Page)
		if err == nil || problem.From(err).Kind != problem.Usage || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", text, err, want)
		}
	}
}

func TestFormsHaveLabelsAndNoLocalFiles(t *testing.T) {
	t.Parallel()
	for _, kind := range kinds {
		for _, f := range kind.Form() {
			if f.Local || f.Label == "" {
				t.Errorf("%s: %+v", kind.Name, f)
			}
		}
		values := map[string]string{"host": "db", "user": "ann", "database": "shop", "ca_file": "some.pem"}
		if _, err := kind.Fill(values, database.Page); err == nil {
			t.Errorf("%s: a page named a file", kind.Name)
		}
		if _, err := kind.Fill(values, database.Operator); err != nil {
			t.Errorf("%s: %v", kind.Name, err)
		}
	}
}

func TestAStoredPasswordGoesOnlyWhereItWasEnteredFor(t *testing.T) {
	t.Parallel()
	stored, _ := kinds.Parse("postgres://ann:pw@db/shop", database.Page)
	for _, c := range []struct {
		change   map[string]string
		password string // empty for a refusal
	}{
		{map[string]string{"port": "5432", "password": ""}, "pw"},
		{map[string]string{"schemas": "sales"}, "pw"},
		{map[string]string{"host": "other", "password": "new"}, "new"},
		{map[string]string{"host": "other"}, ""},
		{map[string]string{"sslmode": "disable"}, ""},
	} {
		values := stored.Values()
		maps.Copy(values, c.change)
		edited, err := stored.Edit(values, database.Page)
		if (err != nil) != (c.password == "") || err == nil && edited.Get(database.Password) != c.password {
			t.Errorf("%v: got %v", c.change, err)
		}
	}
}

// everyPrinting is all the ways in which a value or an error could reach a log.
func everyPrinting(value any) string {
	var out bytes.Buffer
	for _, v := range []any{value, &value, struct{ hidden any }{value}, []any{value}} {
		fmt.Fprintf(&out, "%[1]v %+[1]v %#[1]v %[1]s %[1]q %[1]d", v)
		_ = json.NewEncoder(&out).Encode(v)
		slog.New(slog.NewTextHandler(&out, nil)).Info("", "v", v)
		slog.New(slog.NewJSONHandler(&out, nil)).Info("", "v", v)
	}
	if err, ok := value.(error); ok && errors.Unwrap(err) != nil {
		out.WriteString(everyPrinting(errors.Unwrap(err)))
	}
	return out.String()
}

// mark lies between each two odd characters of a password, so that any part of it that leaks is seen.
const mark = "zq9x"

func oddPassword(t *rapid.T) string {
	odd := rapid.SampledFrom(append(strings.Split(`@ : / ? # % & = + ; , [ ] \ " ' { } é 密 %40 %zz :// 5432/`, " "), " ", "\n"))
	return mark + strings.Join(rapid.SliceOfN(odd, 0, 6).Draw(t, "odd"), mark) + mark
}

func TestAnyPasswordSurvivesSealingAndIsNeverPrinted(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		password, kind := oddPassword(t), rapid.SampledFrom(kinds).Draw(t, "kind")
		a, err := kind.Fill(map[string]string{"host": "db", "user": "a@b:c", "database": "a/b?c", "password": password,
			"client_key": password}, database.Page)
		if err != nil {
			t.Fatal(err)
		}
		again, err := kinds.Parse(a.Reveal(), database.Page)
		if err != nil || again.Get(database.Password) != password || !maps.Equal(again.Values(), a.Values()) {
			t.Fatalf("%s came back as %s, %v", a.Reveal(), again, err)
		}
		if printed := everyPrinting(a) + everyPrinting(a.Values()); strings.Contains(printed, mark) {
			t.Fatal(printed)
		}
	})
}

func TestAnUnescapedPasswordIsReadRightOrRefusedUnrepeated(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		shape := rapid.SampledFrom([]string{"postgres://ann:%s@db/shop", "mysql://ann:%s@db:3306/shop?tls=true",
			"sqlserver://sa:%s@db?database=shop", "postgres://ann:%s", "postgres://ann@db/shop?password=%s",
			"nothing://ann:%s@db"}).Draw(t, "shape")
		a, err := kinds.Parse(fmt.Sprintf(shape, oddPassword(t)), database.Operator)
		printed := everyPrinting(err)
		if strings.Contains(shape, "@") { // without a host, part of the password is rightly read as one
			printed += everyPrinting(a)
		}
		if strings.Contains(printed, mark) {
			t.Fatal(a, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"postgres://a:b@[::1]:1/d?schemas=x", `mssql://D\u:p@h\i,1?database=d`, "mysql://u@h/%ff?ca=%0A"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, err := kinds.Parse(text, database.Page)
		if err != nil {
			return
		}
		if again, err := kinds.Parse(a.Reveal(), database.Page); err != nil || again.Reveal() != a.Reveal() {
			t.Errorf("%q is sealed as %q, which reads as %s, %v", text, a.Reveal(), again, err)
		}
	})
}
