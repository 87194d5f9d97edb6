package cli

import (
	"math"
	"os"
	"strings"
	"time"

	"assay/internal/app"
	"assay/internal/engine"
	"assay/internal/source/file"
)

const defaultMaxRows = 500

// homeFlags are what every command takes.
type homeFlags struct {
	Home  string `env:"ASSAY_HOME" placeholder:"DIR" group:"Settings" help:"Where caches, the log and verified questions are kept."`
	Today day    `env:"ASSAY_TODAY" placeholder:"YYYY-MM-DD" group:"Settings" help:"The day that relative dates count from."`
}

// stored says where the state is kept. The addresses may hold secrets, so they have no flags.
func (f homeFlags) stored() app.Settings {
	return app.Settings{Home: f.Home,
		Shared: app.Shared{DatabaseURL: os.Getenv("ASSAY_DATABASE_URL"), BucketURL: os.Getenv("ASSAY_BUCKET_URL"), Getenv: os.Getenv}}
}

func secretKeys() []string {
	return strings.Fields(strings.ReplaceAll(os.Getenv("ASSAY_SECRET_KEY"), ",", " "))
}

// dataFlags say what to read, and how.
type dataFlags struct {
	Sources []string `arg:"" optional:"" name:"source" sep:"none" help:"Files, folders of them, databases' URLs, or a lake."`
	readFlags
}

// readFlags say how to read, for a command whose arguments are not always sources.
type readFlags struct {
	Demo      bool     `group:"Data" help:"Use a generated distributor in place of sources."`
	Tenant    string   `env:"ASSAY_TENANT" placeholder:"ID" group:"Data" help:"Whose part of a lake or a database to read."`
	Tables    []string `env:"ASSAY_TABLES" placeholder:"NAME" group:"Data" help:"A database's tables to read, such as orders,sales.*."`
	Catalog   string   `env:"ASSAY_CATALOG" placeholder:"FILE" group:"Data" help:"An edited catalog that overrides the inferred one."`
	DateOrder string   `env:"ASSAY_DATE_ORDER" placeholder:"dmy|mdy|ymd" group:"Data" help:"How to read dates such as 01/02/2024."`
	Decimal   string   `env:"ASSAY_DECIMAL" placeholder:"point|comma" group:"Data" help:"The decimal mark in numbers such as 1,234."`
	Encoding  string   `env:"ASSAY_ENCODING" placeholder:"NAME" group:"Data" help:"The encoding of text files, such as windows-1252."`

	KeepCopy    duration          `env:"ASSAY_KEEP_COPY" placeholder:"1h" group:"Data" help:"Answer from a local copy of each database, renewed this often."`
	Incremental map[string]string `env:"ASSAY_INCREMENTAL" mapsep:"," placeholder:"TABLE=COLUMN" group:"Data" help:"Copy only the rows that a column marks as new."`

	Range       []string `sep:"none" placeholder:"[SHEET!]A5:F40" group:"Data" help:"The cells of a table, with its header. Repeat it for more."`
	HeaderRows  *int     `placeholder:"N" group:"Data" help:"How many rows name the columns; 0 if none does."`
	KeepTotals  bool     `group:"Data" help:"Read the rows that look like totals as data."`
	KeepColumns bool     `group:"Data" help:"Turn no columns, such as months, into rows."`

	homeFlags
	limitFlags
}

// limitFlags bound what reading takes.
type limitFlags struct {
	Resample duration `env:"ASSAY_RESAMPLE" placeholder:"1h" group:"Settings" help:"How long the samples of a database serve."`
	lakeFlags
	QueryTimeout   duration `env:"ASSAY_QUERY_TIMEOUT" default:"30s" group:"Settings" help:"How long one query may run."`
	QueryMemory    size     `env:"ASSAY_QUERY_MEMORY" default:"1GiB" group:"Settings" help:"Memory for queries, past which they spill to disk."`
	MaxResultBytes size     `env:"ASSAY_MAX_RESULT_BYTES" default:"256MiB" group:"Settings" help:"The largest result that a query may return."`
	Rollups        string   `env:"ASSAY_ROLLUPS" enum:"on,off" default:"on" group:"Settings" help:"Whether large tables get rollups: ${enum}."`
	ResultCache    string   `env:"ASSAY_RESULT_CACHE" enum:"on,off" default:"on" group:"Settings" help:"Whether recent results are reused: ${enum}."`
}

// output says how answers are written.
type output struct {
	JSON    bool  `xor:"format" group:"Output" help:"Write each answer as one line of JSON."`
	CSV     bool  `xor:"format" group:"Output" help:"Write the result as CSV, with all its rows."`
	Explain bool  `group:"Output" help:"Also show the data used, the SQL, and all that was sent to a model."`
	MaxRows count `env:"ASSAY_MAX_ROWS" placeholder:"500" group:"Output" help:"The most rows that an answer holds."`
}

// jsonFlag is output for a command that runs no query of the user's.
type jsonFlag struct {
	JSON bool `group:"Output" help:"Write the result as one line of JSON."`
}

func (f jsonFlag) output() output { return output{JSON: f.JSON} }

// plannerFlags say who reads questions. Keys have no flag, since other users can see a command line.
type plannerFlags struct {
	Planner           string   `env:"ASSAY_PLANNER" enum:"auto,instant,model" default:"auto" group:"Planners" help:"Which planner reads questions: ${enum}."`
	Model             string   `env:"ASSAY_MODEL" placeholder:"PROVIDER/MODEL" group:"Planners" help:"The model for questions that the instant planner declines."`
	ModelURL          string   `env:"ASSAY_MODEL_URL" placeholder:"URL" group:"Planners" help:"Where that model is served."`
	ModelTimeout      duration `env:"ASSAY_MODEL_TIMEOUT" placeholder:"TIME" group:"Planners" help:"How long one call to a model may take."`
	RouterModel       string   `env:"ASSAY_ROUTER_MODEL" placeholder:"PROVIDER/MODEL" group:"Planners" help:"A small model that matches rewordings to verified questions."`
	RouterModelURL    string   `env:"ASSAY_ROUTER_MODEL_URL" placeholder:"URL" group:"Planners" help:"Where the router's model is served."`
	EmbeddingModel    string   `env:"ASSAY_EMBEDDING_MODEL" placeholder:"PROVIDER/MODEL" group:"Planners" help:"A model that lets documents be searched by meaning too."`
	EmbeddingModelURL string   `env:"ASSAY_EMBEDDING_MODEL_URL" placeholder:"URL" group:"Planners" help:"Where the embedding model is served."`
	HideValues        bool     `env:"ASSAY_HIDE_VALUES" group:"Planners" help:"Keep every value in the data from models."`
}

func (f dataFlags) settings(o output, p plannerFlags) app.Settings {
	maxRows := int(o.MaxRows)
	if maxRows == 0 {
		maxRows = defaultMaxRows
		if o.CSV {
			maxRows = math.MaxInt32
		}
	}
	return app.Settings{
		Home: f.Home, Shared: f.stored().Shared, Today: f.Today.Date, Planner: p.Planner, MaxRows: maxRows,
		Sources: f.Sources, Demo: f.Demo, Tenant: f.Tenant, Tables: f.Tables, CatalogFile: f.Catalog,
		DateOrder: f.DateOrder, Decimal: f.Decimal, Encoding: f.Encoding, Lakes: f.lakes(), Resample: time.Duration(f.Resample),
		KeepCopy: time.Duration(f.KeepCopy), Incremental: f.Incremental,
		Layout: file.Layout{Ranges: f.Range, HeaderRows: f.HeaderRows, KeepTotals: f.KeepTotals, KeepColumns: f.KeepColumns},
		Models: app.Models{Name: p.Model, URL: p.ModelURL, Timeout: time.Duration(p.ModelTimeout),
			Router: p.RouterModel, RouterURL: p.RouterModelURL, HideValues: p.HideValues,
			Embedding: p.EmbeddingModel, EmbeddingURL: p.EmbeddingModelURL},
		NoRollups: f.Rollups == "off", NoResultCache: f.ResultCache == "off",
		Limits: engine.Limits{Timeout: time.Duration(f.QueryTimeout), Memory: int64(f.QueryMemory), ResultBytes: int64(f.MaxResultBytes)},
	}
}
