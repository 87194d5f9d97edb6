// Package resident runs plain statements over small tables that it holds in memory. DuckDB takes a millisecond or
// two to plan any statement, which is many times what reading a small rollup takes. Whatever this package is not sure
// to compute as DuckDB would, it leaves to DuckDB.
package resident

import (
	"context"
	"database/sql"
	"slices"
	"sync"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"

	"assay/internal/query"
	"assay/internal/table"
)

const (
	// mostRows is the size of the largest table that is loaded.
	mostRows = 1_500_000
	// textEachRow is how many bytes of text a table may have for each row that it may have.
	textEachRow = 64
	// Past these sizes DuckDB is as quick: the rows that a filter tests, and the values that one operation computes.
	mostTested = 300_000
	mostValues = 60_000
	// Once the tables take this many bytes, only those with few rows are loaded.
	room           = 96 << 20
	fewRows        = 5000
	keptStatements = 256
)

// Tables holds copies of the columns that statements read, from a database whose tables never change. It is safe
// for concurrent use.
type Tables struct {
	db         *sql.DB
	statements *lru.Cache[string, *statement]
	bytes      atomic.Int64
	// Loads run under this context, and Close waits for them.
	background context.Context
	stop       context.CancelFunc
	loads      sync.WaitGroup

	mu   sync.Mutex
	held map[string]*held
	// loading lets one load run at a time.
	loading sync.Mutex
}

// held is what was asked of a table, and what came of it.
type held struct {
	names     []string
	isLoading bool
	// stored is nil for a table that is too large, or could not be read.
	*stored
}

// New returns tables that hold nothing yet.
func New(db *sql.DB) *Tables {
	t := &Tables{db: db, held: map[string]*held{}}
	t.statements, _ = lru.New[string, *statement](keptStatements) // fails only for no size
	t.background, t.stop = context.WithCancel(context.Background())
	return t
}

// Bytes is about how much memory the tables take.
func (t *Tables) Bytes() int64 { return t.bytes.Load() }

// Wait returns when nothing is being loaded. No statement may run meanwhile.
func (t *Tables) Wait() { t.loads.Wait() }

// Close stops the loading.
func (t *Tables) Close() {
	t.mu.Lock()
	t.stop()
	t.mu.Unlock()
	t.loads.Wait()
}

// Expect loads, in the background, what a statement would read.
func (t *Tables) Expect(ctx context.Context, st query.Statement) {
	if s := t.parsed(ctx, st.SQL); s != nil {
		t.readBy(s)
	}
}

// Run returns the rows of a statement that Assay compiled, for which DuckDB gives these columns. It reports false if
// DuckDB must run it, and then expects it again.
func (t *Tables) Run(ctx context.Context, st query.Statement, columns []table.Column) (rows [][]any, ok bool) {
	s := t.parsed(ctx, st.SQL)
	if s == nil {
		return nil, false
	}
	tables, isReady := t.readBy(s)
	if !isReady {
		return nil, false
	}
	ok = attempt(func() {
		r := &run{args: st.Args, tables: tables, steps: map[string]*relation{}}
		rows = r.selection(s.selection).cells(columns)
	})
	return rows, ok
}

func (t *Tables) parsed(ctx context.Context, sql string) *statement {
	s, isKnown := t.statements.Get(sql)
	if !isKnown {
		if s = parse(ctx, sql); ctx.Err() == nil {
			t.statements.Add(sql, s)
		}
	}
	return s
}

func (t *Tables) readBy(s *statement) (tables map[string]*stored, isReady bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	tables, isReady = map[string]*stored{}, true
	for name, columns := range s.reads {
		h := t.held[name]
		if h == nil {
			h = &held{}
			t.held[name] = h
		}
		isLacking := slices.ContainsFunc(columns, func(column string) bool { return !slices.Contains(h.names, column) })
		if isLacking && !h.isLoading && t.background.Err() == nil {
			h.names, h.isLoading = slices.Compact(slices.Sorted(slices.Values(slices.Concat(h.names, columns)))), true
			t.loads.Go(func() { t.fill(name, h) })
		}
		tables[name], isReady = h.stored, isReady && !isLacking && !h.isLoading && h.stored != nil
	}
	return tables, isReady
}

// fill reads all of a table's wanted columns together, so that their rows are in one order.
func (t *Tables) fill(name string, h *held) {
	t.loading.Lock()
	defer t.loading.Unlock()
	most := mostRows
	if t.Bytes() >= room {
		most = fewRows
	}
	loaded, _ := load(t.background, t.db, name, h.names, most) // DuckDB meets the same error, and reports it
	t.mu.Lock()
	defer t.mu.Unlock()
	t.bytes.Add(loaded.bytes() - h.bytes())
	h.stored, h.isLoading = loaded, false
}

// unsure is the panic by which any step hands its statement to DuckDB.
type unsure struct{}

func require(condition bool) {
	if !condition {
		panic(unsure{})
	}
}

func attempt(work func()) (ok bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != (unsure{}) {
			panic(cause)
		}
	}()
	work()
	return true
}
