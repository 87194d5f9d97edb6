// Package trino reads one catalog of a Trino cluster, and through it Iceberg, Hive and Delta tables.
package trino

import (
	"cmp"
	"context"
	"crypto/tls"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	trinodriver "github.com/trinodb/trino-go-client/trino"

	"assay/internal/query"
	"assay/internal/source/database"
)

const (
	catalog      = "catalog"
	token        = "token"
	transactions = "transactions"
)

// attempts is how often a request is sent to a server that is down or busy, over about a second.
const attempts = 5

// Kind is Trino: trino://user@host:port/catalog/schema,schema.
var Kind = &database.Kind{
	Name: "trino", Title: "Trino", Check: check, Open: open, Grants: grants,
	Fields: slices.Concat(database.ServerFields(""), []database.Field{
		{Name: catalog, Label: "Catalog", Place: database.InPath, Required: true},
		{Name: database.Schemas, Aliases: []string{"schema"}, Label: "Schemas", Place: database.InPath,
			Help: "With commas between. Leave it empty for all that the user may read."},
		{Name: token, Aliases: []string{"accessToken", "access_token"}, Label: "Token", Secret: true, Advanced: true,
			Help: "A JWT, in place of a password."},
		{Name: transactions, Label: "Read-only transactions", Default: "on", Choices: []string{"on", "off"}, Advanced: true,
			Help: "Turn them off only behind a gateway that spreads queries over several clusters."},
	}, database.TLSFields()),
}

func init() { trinodriver.DefaultCancelQueryTimeout = database.StopTimeout }

func hasSecret(a database.Address) bool { return a.Has(database.Password) || a.Has(token) }

func check(a database.Address) error {
	switch {
	case a.Has(database.Password) && a.Has(token):
		return database.Unreadable("It gives more than one way to sign in.", "Give only one of them.")
	case hasSecret(a) && a.Get(database.SSLMode) == database.Disable:
		return database.Unreadable("Trino takes a password or token only over TLS.",
			"Leave out the password or token, or sslmode=disable.")
	}
	return nil
}

// encryption is nil for plain HTTP. HTTP cannot ask whether a server offers TLS, so where TLS is optional it
// is used when there is a secret to send.
func encryption(a database.Address) (*tls.Config, error) {
	config, optional, err := a.TLS(a.Get(database.SSLMode))
	if optional && !hasSecret(a) && len(config.Certificates) == 0 {
		return nil, err
	}
	return config, err
}

type engine struct {
	address database.Address
	db      *sql.DB
	web     *database.Web
}

func open(a database.Address, s database.Settings) (database.Engine, error) {
	config, err := encryption(a)
	if err != nil {
		return nil, err
	}
	web := s.Web(a.Get(database.Host), config)
	port := cmp.Or(a.Get(database.Port), map[string]string{"http": "8080", "https": "443"}[web.Scheme()])
	server := url.URL{Scheme: web.Scheme(), Host: net.JoinHostPort(a.Get(database.Host), port), User: url.User(a.Get(database.User))}
	if a.Has(database.Password) {
		server.User = url.UserPassword(a.Get(database.User), a.Get(database.Password))
	}
	connector, err := trinodriver.NewConnector(&trinodriver.Config{
		ServerURI: server.String(), AccessToken: a.Get(token), Source: "assay", TimeZone: "UTC",
		SessionProperties: map[string]string{"query_max_run_time": fmt.Sprintf("%dms", s.Timeout.Milliseconds())},
		HTTPClient:        &http.Client{Transport: tracker{web}},
		// A prepared statement travels in a header, which a long one overflows.
		DisableExplicitPrepare:  true,
		RequestRetryMaxAttempts: new(attempts),
		QueryTimeout:            new(s.Timeout + database.StopTimeout),
	})
	if err != nil {
		return nil, err
	}
	return &engine{address: a, db: sql.OpenDB(connector), web: web}, nil
}

// Run gives each statement a transaction of its own, since a longer one would go on seeing old snapshots.
func (e *engine) Run(ctx context.Context, st query.Statement, sink database.Sink) error {
	var session database.Querier = e.db
	if e.address.Get(transactions) == "on" {
		// The end of this context rolls the transaction back, without the caller's waiting for it.
		inTransaction, end := context.WithCancel(ctx)
		defer end()
		tx, err := e.db.BeginTx(inTransaction, &sql.TxOptions{ReadOnly: true})
		if err != nil {
			return e.unreached(err)
		}
		session = tx
	}
	ctx, running := track(ctx)
	err := database.Scan(ctx, session, st, sink, readerOf)
	page := running.page.Load()
	if page == nil { // Trino starts a statement only once its first page is asked for
		return e.unreached(err)
	}
	if _, failed := errors.AsType[*trinodriver.ErrTrino](err); err != nil && !failed {
		e.cancel(ctx, page)
	}
	return err
}

// Sampling has nothing to give: Trino tells no table's size without a request for each, and a limit ends its scan early.
func (*engine) Sampling(*database.Table, int) string { return "" }

func (*engine) Dialect(context.Context) (query.Dialect, error) { return query.Trino, nil }

func (e *engine) Close() error { return errors.Join(e.db.Close(), e.web.Close()) }

// grants gives rules for the access control that most clusters use, since most catalogs have no GRANT.
func grants(a database.Address) string {
	schemas := ".*"
	if a.Has(database.Schemas) {
		schemas = strings.Join(a.List(database.Schemas), "|")
	}
	return fmt.Sprintf(`Put these first in their lists, in the rules of Trino's file-based access control:
{
  "catalogs": [{"user": %[1]q, "catalog": %[2]q, "allow": "read-only"}],
  "tables": [
    {"user": %[1]q, "catalog": %[2]q, "schema": %[3]q, "privileges": ["SELECT"]},
    {"user": %[1]q, "catalog": "system", "schema": "metadata", "table": "table_comments", "privileges": ["SELECT"]}
  ]
}
`, database.ReadOnlyUser, a.Get(catalog), schemas)
}
