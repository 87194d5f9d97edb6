package snowflake

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"math"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/snowflakedb/gosnowflake/v2"

	"assay/internal/query"
	"assay/internal/source/database"
	_ "assay/internal/source/database/snowflake/quiet" // no probes
	"assay/internal/table"
)

// silent is the driver's logger. Being of another type keeps an sf_client_config.json in the home folder
// from replacing it with one that writes files.
type silent struct{ gosnowflake.SFLogger }

func init() {
	logger := gosnowflake.CreateDefaultLogger()
	logger.SetOutput(io.Discard)
	_, _ = logger.SetLogLevel("off"), gosnowflake.SetLogger(silent{logger}) // neither fails for these arguments
}

type engine struct {
	*database.Pool
	address database.Address
	limits  database.Limits
	web     *database.Web
}

func open(a database.Address, s database.Settings) (database.Engine, error) {
	mode := a.Get(database.SSLMode)
	if mode == database.Automatic || mode == database.Prefer { // Snowflake always offers TLS
		mode = database.VerifyFull
	}
	encryption, _, err := a.TLS(mode)
	if err != nil {
		return nil, err
	}
	host, accountName := locate(a)
	web := s.Web(host, encryption)
	port, _ := strconv.Atoi(a.Get(database.Port)) // checked with the address
	config := gosnowflake.Config{
		Account: accountName, Host: host, Port: port, Protocol: web.Scheme(), Transporter: web, Application: "Assay",
		Database: a.Get(database.Name), Warehouse: a.Get(warehouse), Role: a.Get(role), Params: session(s.Timeout),
		MaxRetryCount: 1, CleanupTimeout: database.StopTimeout,
		ClientRequestMfaToken: gosnowflake.ConfigBoolFalse, ClientStoreTemporaryCredential: gosnowflake.ConfigBoolFalse,
	}
	if err := signIn(a, &config); err != nil {
		return nil, err
	}
	pool := database.NewPool(gosnowflake.NewConnector(gosnowflake.SnowflakeDriver{}, config).Connect, s.Limits)
	return &engine{Pool: pool, address: a, limits: s.Limits, web: web}, nil
}

// session overrides whatever the account or the user has set. Snowflake has no read-only sessions.
func session(timeout time.Duration) map[string]*string {
	return map[string]*string{
		"timezone":                     new("UTC"),
		"statement_timeout_in_seconds": new(strconv.Itoa(int(math.Ceil(timeout.Seconds())))),
		"abort_detached_query":         new("true"),
		"rows_per_resultset":           new("0"), // any other value cuts results without a word
		"multi_statement_count":        new("1"),
		"query_tag":                    new("assay"),
		"client_telemetry_enabled":     new("false"),
		"client_prefetch_threads":      new("2"), // each holds a part of the result in memory
	}
}

func (e *engine) Run(ctx context.Context, st query.Statement, sink database.Sink) error {
	err := e.Use(ctx, func(conn *sql.Conn) error {
		return signedOut(database.Scan(ctx, conn, st, sink, readerOf))
	})
	if request, ok := errors.AsType[*url.Error](err); ok && strings.Contains(request.URL, "?") && !errors.Is(err, database.Silent) {
		// The address of a part of a result holds a signature, which the log must not.
		address, _, _ := strings.Cut(request.URL, "?")
		return &url.Error{Op: request.Op, URL: address, Err: request.Err}
	}
	return worded(err)
}

var readings = database.Readings{}.
	With(database.Reading{Type: table.Text}, "text, time, uuid").
	With(database.Reading{Type: table.Number}, "number, fixed, float, real, decfloat").
	With(database.Reading{Type: table.Boolean}, "boolean").
	With(database.Reading{Type: table.Date}, "date").
	With(database.Reading{Type: table.Timestamp}, "timestamp_ntz").
	With(database.Reading{Type: table.Timestamp, Instant: true}, "timestamp_tz, timestamp_ltz")

func readerOf(column *sql.ColumnType) database.Reader {
	reading := readings.Of(column.DatabaseTypeName())
	if _, scale, sized := column.DecimalSize(); sized && scale == 0 && column.DatabaseTypeName() == "FIXED" {
		reading.Type = table.Integer
	}
	if reading.Type == "" {
		reading.Type = table.Text
	}
	return database.Reader{Type: reading.Type}
}

// leastSampled is the size from which whole blocks are sampled. A block holds up to millions of rows, so a
// small share of a smaller table is often no block at all.
const leastSampled = 100_000_000

// Sampling picks single rows of a table that is cheap to scan, and blocks of a larger one.
func (*engine) Sampling(t *database.Table, rows int) string {
	switch {
	case t.SamplePercent(rows) == "":
		return ""
	case t.Rows < leastSampled:
		return "TABLESAMPLE BERNOULLI (" + t.SamplePercent(rows) + ")"
	}
	return "TABLESAMPLE SYSTEM (" + t.SamplePercent(leastSampled/4) + ")"
}

func (*engine) Dialect(context.Context) (query.Dialect, error) { return query.Snowflake, nil }

func (e *engine) Identify(ctx context.Context) (database.Server, error) {
	server, err := database.Identify(ctx, e,
		query.Statement{SQL: "SELECT 'Snowflake ' || CURRENT_VERSION() AS version, 0 AS tls, 0 AS writes"})
	server.Encrypted = e.web.Scheme() == "https"
	return server, err
}

func (e *engine) Close() error { return errors.Join(e.Pool.Close(), e.web.Close()) }
