package snowflake_test

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/youmark/pkcs8"

	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/source/database/snowflake"
	"assay/internal/source/database/warehousetest"
)

// These tests script what fakesnow does not do: refusals, results in parts, and foreign keys.

const (
	login     = "/session/v1/login-request"
	statement = "/queries/v1/query-request"
	abort     = "/queries/v1/abort-request"
	secret    = "correct-horse"
	done      = `{"success": true}`
	signedIn  = `{"success": true, "data": {"token": "session"}}`
)

type replies map[string]func(*http.Request) string

func always(body string) func(*http.Request) string {
	return func(*http.Request) string { return body }
}

func refusal(code int, message string) string {
	return fmt.Sprintf(`{"success": false, "code": "%06d", "message": %q}`, code, message)
}

// result has text columns, and more is added to its data.
func result(columns, rows, more string) string {
	var types []string
	for name := range strings.FieldsSeq(columns) {
		types = append(types, `{"name": "`+name+`", "type": "text"}`)
	}
	return `{"success": true, "data": {"queryResultFormat": "json", "rowtype": [` + strings.Join(types, ",") +
		`], "rowset": ` + rows + more + `}}`
}

// serve connects to a scripted server over TLS, as a page does that may reach only that server's address.
func serve(t *testing.T, values map[string]string, own replies) *database.Conn {
	t.Helper()
	all := replies{login: always(signedIn), "/session": always(done), statement: always(result("n", `[["1"]]`, ""))}
	maps.Copy(all, own)
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if all[r.URL.Path] == nil {
			t.Errorf("a request went to %s", r.URL.Path)
		} else if body := all[r.URL.Path](r); body == "" {
			w.WriteHeader(http.StatusNotFound)
		} else {
			fmt.Fprint(w, body)
		}
	}))
	t.Cleanup(server.Close)
	at, _ := url.Parse(server.URL)
	given := map[string]string{"host": at.Hostname(), "port": at.Port(), "account": "test", "user": "ana", "database": "shop",
		"password": secret,
		"ca":       string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))}
	maps.Copy(given, values)
	return warehousetest.OpenAsPage(t, snowflake.Kind, given)
}

func run(ctx context.Context, conn *database.Conn) error {
	return conn.Run(ctx, query.Statement{SQL: "SELECT 1"}, warehousetest.Discard)
}

func TestSignsIn(t *testing.T) {
	t.Parallel()
	key, _ := rsa.GenerateKey(rand.Reader, 2048)
	plain, _ := pkcs8.MarshalPrivateKey(key, nil, nil)
	locked, _ := pkcs8.MarshalPrivateKey(key, []byte(secret), nil)
	asPEM := func(kind string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	for _, c := range []struct {
		values        map[string]string
		authenticator string
	}{
		{map[string]string{"password": secret}, ""},
		{map[string]string{"token": secret}, "PROGRAMMATIC_ACCESS_TOKEN"},
		{map[string]string{"token": secret, "token_type": "oauth"}, "OAUTH"},
		{map[string]string{"private_key": asPEM("PRIVATE KEY", plain)}, "SNOWFLAKE_JWT"},
		{map[string]string{"private_key": base64.URLEncoding.EncodeToString(plain)}, "SNOWFLAKE_JWT"},
		{map[string]string{"private_key": asPEM("ENCRYPTED PRIVATE KEY", locked), "passphrase": secret}, "SNOWFLAKE_JWT"},
	} {
		c.values["password"] += ""
		conn := serve(t, c.values, replies{login: func(r *http.Request) string {
			var body struct {
				Data struct {
					Authenticator, Password, Token string
					Session                        map[string]any              `json:"SESSION_PARAMETERS"`
					Client                         struct{ Platform []string } `json:"CLIENT_ENVIRONMENT"`
				}
			}
			err := json.NewDecoder(r.Body).Decode(&body)
			sent := body.Data
			proved := sent.Password+sent.Token == secret || warehousetest.SignedBy(key, sent.Token)
			if err != nil || sent.Authenticator != c.authenticator || !proved {
				t.Errorf("%q signed in with %+v, %v", c.authenticator, sent, err)
			}
			session := fmt.Sprintln(sent.Session["STATEMENT_TIMEOUT_IN_SECONDS"], sent.Session["TIMEZONE"],
				sent.Session["ROWS_PER_RESULTSET"],
				sent.Session["CLIENT_TELEMETRY_ENABLED"], sent.Client.Platform)
			if session != "120 UTC 0 false [disabled]\n" {
				t.Errorf("the session is %s", session)
			}
			return signedIn
		}})
		if err := run(t.Context(), conn); err != nil {
			t.Error(warehousetest.Logged(err))
		}
	}
}

func TestAddresses(t *testing.T) {
	t.Parallel()
	kinds := database.Kinds{snowflake.Kind}
	for text, says := range map[string]string{
		"ana@org-acct/shop":                                    "no private key",
		"ana:" + secret + "@org-acct/shop?token=t":             "more than one way",
		"ana@org-acct/shop?private_key=" + secret:              "not an RSA key",
		"ana@org-acct/shop?private_key_file=key.p8":            "only its operator",
		"ana@org-acct/shop?tokenFilePath=token":                "not allowed",
		"ana:p@org-acct/shop?authenticator=externalbrowser":    "not one that it takes",
		"ana:p@org-acct/shop?connectionDiagnosticsEnabled=yes": "not allowed",
	} {
		_, err := kinds.Parse("snowflake://"+text, database.Page)
		if logged := warehousetest.Logged(err); !strings.Contains(logged, says) || strings.Contains(logged, secret) {
			t.Errorf("%s gave %q", text, logged)
		}
	}
	address, err := kinds.Parse("snowflake://ana:p@org-acct/shop/sales,%22Mixed%22?warehouse=small", database.Page)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`USAGE ON WAREHOUSE "SMALL"`, `FUTURE TABLES IN SCHEMA "SHOP"."SALES"`,
		`ALL VIEWS IN SCHEMA "SHOP"."Mixed"`} {
		if !strings.Contains(address.Grants(), want) {
			t.Errorf("%s is not in\n%s", want, address.Grants())
		}
	}
}

func TestFaults(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		path, reply string
		want        database.Fault
		says        string
	}{
		{login, refusal(390100, "Incorrect username or password was specified."), database.WrongPassword, "password"},
		{login, refusal(390144, "JWT token is invalid."), database.WrongPassword, "key"},
		{login, refusal(390189, "Role 'GONE' does not exist or not authorized."), database.NotAdmitted, "GONE"},
		{login, "", database.NotAdmitted, "no such account"},
		{statement, refusal(606, "No active warehouse selected in the current session."), database.NotAdmitted, "Name a warehouse"},
		{statement, refusal(90073, "Resource monitor has exceeded its quota."), database.NotAdmitted, "quota"},
		{statement, refusal(630, "Statement reached its statement or warehouse timeout."), database.Slow, "timed out"},
		{statement, refusal(3001, "Insufficient privileges to operate on table 'PAY'"), database.Denied, "PAY"},
		{statement, refusal(2003, "Database 'SHOP' does not exist or not authorized."), database.NoDatabase, "SHOP"},
		{statement, refusal(904, "invalid identifier 'GONE'"), database.Gone, "GONE"},
		{statement, refusal(100038, "Numeric value '"+secret+"' is not recognized"), database.BadValue, "cannot be converted"},
	} {
		err := run(t.Context(), serve(t, nil, replies{c.path: always(c.reply)}))
		logged := warehousetest.Logged(err)
		if !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.says) || strings.Contains(logged, secret) {
			t.Errorf("%s gave %s", c.reply, logged)
		}
	}
}

func TestSignsInAgainWhenTheSessionHasEnded(t *testing.T) {
	t.Parallel()
	var logins atomic.Int32
	conn := serve(t, nil, replies{
		login: func(*http.Request) string { logins.Add(1); return signedIn },
		statement: func(*http.Request) string {
			return map[int32]string{1: refusal(390111, "Session no longer exists."), 2: result("n", "[]", "")}[logins.Load()]
		},
	})
	if err := run(t.Context(), conn); err != nil {
		t.Error(warehousetest.Logged(err))
	}
}

func TestCancelReachesTheServer(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	started, aborted := make(chan string, 1), make(chan string, 1)
	conn := serve(t, nil, replies{
		statement: func(r *http.Request) string {
			_, _ = io.Copy(io.Discard, r.Body) // only then does the server notice the hang-up
			started <- r.URL.Query().Get("requestId")
			cancel()
			<-r.Context().Done()
			return ""
		},
		abort: func(r *http.Request) string {
			body, _ := io.ReadAll(r.Body)
			aborted <- string(body)
			return done
		},
	})
	if err := run(ctx, conn); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if id, body := <-started, <-aborted; !strings.Contains(body, id) {
		t.Errorf("started %s, but aborted %s", id, body)
	}
}

func TestResultInParts(t *testing.T) {
	t.Parallel()
	inParts := func(second func(host string) string) *database.Conn {
		return serve(t, nil, replies{"/1": always(`["b"],["c"]`), "/2": always(`["d"]`), statement: func(r *http.Request) string {
			return result("n", `[["a"]]`, fmt.Sprintf(`, "total": 4, "chunks": [{"url": "https://%s/1", "rowCount": 2},
				{"url": "%s/2?signature=s3cret", "rowCount": 1}]`, r.Host, second(r.Host)))
		}})
	}
	whole := warehousetest.Rows(t, inParts(func(host string) string { return "https://" + host }), "SELECT n")
	if !reflect.DeepEqual(whole.Rows, [][]any{{"a"}, {"b"}, {"c"}, {"d"}}) {
		t.Errorf("got %v", whole.Rows)
	}
	forbidden := warehousetest.Forbidden(t)
	conn := inParts(func(string) string { return "https://" + forbidden })
	logged := warehousetest.Logged(run(t.Context(), conn))
	if !strings.Contains(logged, "may not connect") || strings.Contains(logged, "s3cret") {
		t.Errorf("got %q", logged)
	}
}

func TestKeys(t *testing.T) {
	t.Parallel()
	const key = "created_on schema_name table_name column_name key_sequence constraint_name"
	answers := map[string]string{
		"row_estimate": result("a b c d e", `[["S","LINES","table","","9"], ["S","ORDERS","table","","3"]]`, ""),
		"is_nullable": result("a b c d e f g",
			`[["S","LINES","1","Y","TEXT collate","NO",""], ["S","LINES","2","N","NUMBER(9,0)","NO",""],
			["S","ORDERS","1","YEAR","TEXT","NO",""], ["S","ORDERS","2","NO","NUMBER(9,0)","NO",""]]`, ""),
		"SHOW PRIMARY": result(key, `[["","S","ORDERS","NO","2","PK"], ["","S","ORDERS","YEAR","1","PK"]]`, ""),
		"SHOW UNIQUE":  result(key, `[["","S","LINES","N","1","ONE"]]`, ""),
		"SHOW IMPORTED": result("pk_database_name pk_schema_name pk_table_name pk_column_name "+
			"fk_schema_name fk_table_name fk_column_name key_sequence fk_name",
			`[["SHOP","S","ORDERS","NO","S","LINES","N","2","FK"], ["SHOP","S","ORDERS","YEAR","S","LINES","Y","1","FK"],
			["OTHER","S","ORDERS","NO","S","LINES","N","1","ABROAD"]]`, ""),
	}
	schema, err := serve(t, nil, replies{statement: func(r *http.Request) string {
		body, _ := io.ReadAll(r.Body)
		for mark, answer := range answers {
			if strings.Contains(string(body), mark) {
				return answer
			}
		}
		return ""
	}}).Schema(t.Context())
	if err != nil {
		t.Fatal(warehousetest.Logged(err))
	}
	lines, orders := schema.Tables[0], schema.Tables[1]
	got := fmt.Sprint(orders.Key, lines.Unique, lines.ForeignKeys, lines.Unenforced)
	if got != "[YEAR NO] [[N]] [{FK [Y N] S ORDERS [YEAR NO]}] true" {
		t.Errorf("got %s", got)
	}
}
