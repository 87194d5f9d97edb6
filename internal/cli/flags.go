package cli

import (
	"errors"
	"math"
	"time"

	"assay/internal/app"
	"assay/internal/engine"
)

const defaultMaxRows = 500

// homeFlags are what every command takes.
type homeFlags struct {
	Home  string `env:"ASSAY_HOME" placeholder:"DIR" group:"Settings" help:"Where caches and the log are kept."`
	Today day    `env:"ASSAY_TODAY" placeholder:"YYYY-MM-DD" group:"Settings" help:"The day that relative dates count from."`
}

// dataFlags say what to read, and how.
type dataFlags struct {
	Sources []string `arg:"" optional:"" name:"source" sep:"none" help:"Files, or folders of them."`

	Demo      bool   `group:"Data" help:"Use a generated distributor in place of sources."`
	Tenant    string `env:"ASSAY_TENANT" placeholder:"ID" group:"Data" help:"Whose part of a lake to read."`
	Catalog   string `env:"ASSAY_CATALOG" placeholder:"FILE" group:"Data" help:"An edited catalog that overrides the inferred one."`
	DateOrder string `env:"ASSAY_DATE_ORDER" placeholder:"dmy|mdy|ymd" group:"Data" help:"How to read dates such as 01/02/2024."`
	Decimal   string `env:"ASSAY_DECIMAL" placeholder:"point|comma" group:"Data" help:"The decimal mark in numbers such as 1,234."`
	Encoding  string `env:"ASSAY_ENCODING" placeholder:"NAME" group:"Data" help:"The encoding of text files, such as windows-1252."`

	homeFlags
	QueryTimeout   time.Duration `env:"ASSAY_QUERY_TIMEOUT" default:"30s" group:"Settings" help:"How long one query may run."`
	QueryMemory    size          `env:"ASSAY_QUERY_MEMORY" default:"1GiB" group:"Settings" help:"Memory for queries, past which they spill to disk."`
	MaxResultBytes size          `env:"ASSAY_MAX_RESULT_BYTES" default:"256MiB" group:"Settings" help:"The largest result that a query may return."`
}

// Validate is called by the parser.
func (f dataFlags) Validate() error {
	if f.QueryTimeout <= 0 {
		return errors.New("--query-timeout must be more than zero")
	}
	return nil
}

// output says how answers are written.
type output struct {
	JSON    bool  `xor:"format" group:"Output" help:"Write each answer as one line of JSON."`
	CSV     bool  `xor:"format" group:"Output" help:"Write the result as CSV, with all its rows."`
	Explain bool  `group:"Output" help:"Also show the SQL and the data used."`
	MaxRows count `env:"ASSAY_MAX_ROWS" placeholder:"500" group:"Output" help:"The most rows that an answer holds."`
}

type plannerFlag struct {
	Planner string `env:"ASSAY_PLANNER" enum:"auto,instant,model" default:"auto" group:"Settings" help:"Which planner reads questions: ${enum}."`
}

func (f dataFlags) settings(o output, p plannerFlag) app.Settings {
	maxRows := int(o.MaxRows)
	if maxRows == 0 {
		maxRows = defaultMaxRows
		if o.CSV {
			maxRows = math.MaxInt32
		}
	}
	return app.Settings{
		Home: f.Home, Today: f.Today.Date, Planner: p.Planner, MaxRows: maxRows,
		Sources: f.Sources, Demo: f.Demo, Tenant: f.Tenant, CatalogFile: f.Catalog,
		DateOrder: f.DateOrder, Decimal: f.Decimal, Encoding: f.Encoding,
		Limits: engine.Limits{Timeout: f.QueryTimeout, Memory: int64(f.QueryMemory), ResultBytes: int64(f.MaxResultBytes)},
	}
}
