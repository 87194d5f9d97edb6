// Package postgres reads PostgreSQL, from version 12.
package postgres

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"assay/internal/query"
	"assay/internal/source/database"
)

// Kind is PostgreSQL.
var Kind = &database.Kind{
	Name: "postgres", Schemes: []string{"postgresql"}, Title: "PostgreSQL", Open: open, Grants: grants,
	Fields: slices.Concat(database.ServerFields("5432"), []database.Field{
		{Name: database.Name, Aliases: []string{"dbname"}, Label: "Database", Place: database.InPath, Required: true},
		{Name: database.Schemas, Aliases: []string{"schema", "search_path", "currentSchema"}, Label: "Schemas",
			Help: "With commas between. Leave it empty for all that the user may read."},
	}, database.TLSFields(), []database.Field{
		{Name: "channel_binding", Label: "Channel binding", Default: "prefer", Choices: []string{"prefer", "require",
			"disable"}, Advanced: true},
		{Name: "application_name", Label: "Application name", Default: "assay", Advanced: true},
		{Name: database.Socket, Local: true},
	}),
}

// maxRowBytes keeps a server from making the driver reserve the 2 GB that the protocol allows.
const maxRowBytes = 256 << 20

type engine struct {
	*database.Pool
	listing database.Listing
	// timeout is in milliseconds.
	timeout string
}

func open(a database.Address, s database.Settings) (database.Engine, error) {
	config, err := configure(a, s)
	if err != nil {
		return nil, err
	}
	// A ping would cost a round trip. Run finds a dead connection by itself.
	noPing := stdlib.OptionShouldPing(func(context.Context, stdlib.ShouldPingParams) bool { return false })
	pool := database.NewPool(stdlib.GetConnector(*config, noPing).Connect, s.Limits)
	return &engine{Pool: pool, listing: listingOf(a), timeout: strconv.FormatInt(max(s.Timeout.Milliseconds(), 1), 10)}, nil
}

// pinned sets everything that pgx would otherwise take from PG* variables and from files in the home folder.
const pinned = `host=pinned port=1 user=pinned password=pinned dbname=pinned connect_timeout=0 target_session_attrs=any
	sslmode=disable sslrootcert='' sslcert='' sslkey='' sslcertmode=allow sslnegotiation=postgres
	channel_binding=prefer require_auth='' min_protocol_version=3.0 max_protocol_version=3.0`

func configure(a database.Address, s database.Settings) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(pinned)
	if err != nil {
		return nil, fmt.Errorf("check PGSERVICE: %w", err)
	}
	port, _ := strconv.ParseUint(a.Get(database.Port), 10, 16)
	config.Host, config.Port, config.Database = a.Get(database.Host), uint16(port), a.Get(database.Name)
	config.User, config.Password = a.Get(database.User), a.Get(database.Password)
	config.ChannelBinding, config.MaxProtocolMessageBodyLen = a.Get("channel_binding"), maxRowBytes
	config.KerberosSrvName, config.KerberosSpn = "", ""
	// A pooler such as PgBouncer refuses most other settings here, so Run sends them with each statement.
	config.RuntimeParams = map[string]string{"application_name": a.Get("application_name"), "client_encoding": "UTF8"}
	config.DialFunc = s.Dial
	config.LookupFunc = func(_ context.Context, host string) ([]string, error) { return []string{host}, nil } // Dial does it
	if config.Password == "" && a.Author() == database.Operator {
		config.Password = ambientPassword(a)
	}
	var optional bool
	if config.TLSConfig, optional, err = a.TLS(a.Get(database.SSLMode)); optional {
		config.Fallbacks = []*pgconn.FallbackConfig{{Host: config.Host, Port: config.Port}}
	}
	return config, err
}

// ambientPassword is the one that psql would find in PGPASSWORD or .pgpass, which keeps it off the command line.
func ambientPassword(a database.Address) string {
	bare := url.URL{Scheme: "postgres", User: url.User(a.Get(database.User)), Host: a.HostPort(), Path: "/" + a.Get(database.Name)}
	config, err := pgconn.ParseConfig(bare.String())
	if err != nil {
		return ""
	}
	return config.Password
}

func (*engine) Dialect(context.Context) (query.Dialect, error) { return query.Postgres, nil }

// Sampling reads whole pages, and the same ones each time while the table stays as it is.
func (*engine) Sampling(t *database.Table, rows int) string {
	if percent := t.SamplePercent(rows); percent != "" {
		return "TABLESAMPLE SYSTEM (" + percent + ") REPEATABLE (1)"
	}
	return ""
}
