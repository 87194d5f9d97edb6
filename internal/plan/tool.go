package plan

import (
	"cmp"
	"context"
	"encoding/json"
	"strconv"
	"sync"

	"assay/internal/exhibit"
	"assay/internal/locale"
	"assay/internal/query"
	"assay/internal/table"
)

// Analyzer works out a step's Analysis.
type Analyzer func(context.Context, *Reader, query.Query, Analysis) (*exhibit.Exhibit, error)

// Tool is a step that a pack or a surface brings. An error of kind Unanswerable ends in cannot_answer.
type Tool struct {
	// Description and Arguments, a JSON Schema, are what a model is told.
	Description string
	Arguments   json.RawMessage
	Run         func(ctx context.Context, r *Reader, arguments json.RawMessage) (*exhibit.Exhibit, error)
}

// Fact is something that the server knows of a thread's subject, such as "this order's customer".
// A model gets a reference in place of a Personal value, or of any value when values are hidden.
type Fact struct {
	Name, Value string
	Personal    bool
}

// ToolCall names a tool of the runner, and what to pass it.
type ToolCall struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

// OfTool returns the plan that calls one tool.
func OfTool(name string, arguments json.RawMessage) Plan {
	return Plan{Steps: []Step{{ID: "main", Tool: &ToolCall{name, arguments}}}}
}

// Reader is how an analysis or a tool reads the data, so that the caller's access applies and the trace
// shows all that ran. It is safe for concurrent use.
type Reader struct {
	query.Scope
	Language locale.Language

	runner Runner
	step   string
	mu     sync.Mutex
	reads  []Result
}

// Reader returns a reader for work that is no step of a plan.
func (r Runner) Reader() *Reader {
	if r.ranges == nil {
		r.ranges = newRanges()
	}
	return &Reader{Scope: r.Scope, Language: cmp.Or(r.Language, locale.English), runner: r}
}

// Query returns all the rows of a typed query.
func (r *Reader) Query(ctx context.Context, q query.Query) (table.Table, error) {
	result := r.Read(ctx, q, 0)
	return result.Table, result.Err
}

// Read runs a typed query and keeps at most maxRows, or all for zero. The checkpoint's findings are
// for the caller to act on: they reach no answer by themselves.
func (r *Reader) Read(ctx context.Context, q query.Query, maxRows int) (result Result) {
	runner := r.runner
	runner.Scope = r.Scope
	if result = runner.read(ctx, r.step, q, maxRows); result.Compiled == nil {
		return result
	}
	result.Used = result.Compiled.Used
	r.mu.Lock()
	result.Statements[0].ID += " " + strconv.Itoa(len(r.reads)+1)
	r.reads = append(r.reads, Result{Compiled: result.Compiled, Used: result.Used, Statements: result.Statements})
	r.mu.Unlock()
	if result.Err == nil {
		result.Findings, result.Err = runner.inspect(ctx, result)
	}
	return result
}

// exhibit runs an analysis, a tool or a search.
func (r Runner) exhibit(ctx context.Context, step Step, maxRows int) (result Result) {
	reader := r.Reader()
	reader.step, result.Step = step.ID, step
	switch {
	case step.Search != nil:
		result.Exhibit, result.Err = r.search(ctx, reader.Language, *step.Search)
	case step.Tool == nil && r.Analyze != nil:
		result.Exhibit, result.Err = r.Analyze(ctx, reader, *step.Query, *step.Analysis)
	case step.Tool != nil && r.Tools[step.Tool.Name].Run != nil:
		result.Exhibit, result.Err = r.Tools[step.Tool.Name].Run(ctx, reader, step.Tool.Arguments)
	default:
		result.Err = malformed("Step %q needs a tool that is not offered here.", step.ID)
	}
	result.Reads = reader.reads
	for _, read := range reader.reads {
		result.Statements = append(result.Statements, read.Statements...)
	}
	if result.Err != nil {
		result.Exhibit = nil
		return result
	}
	result.Exhibit.Cut(maxRows)
	if len(result.Exhibit.Tables) > 0 {
		result.Table = result.Exhibit.Tables[0]
	}
	return result
}
