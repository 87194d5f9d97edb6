package engine

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"assay/internal/access"
	"assay/internal/query"
	"assay/internal/resident"
	"assay/internal/rollup"
)

// instanceOverhead is roughly what an open DuckDB holds beyond the buffers that it reports.
const instanceOverhead = 16 << 20

const keptDescriptions = 256

// instance is the warm state that the leases of one session share.
type instance struct {
	access access.Access
	data   Data
	cache  cache
	limits Limits

	// open and close each do their work once, however many callers meet there.
	open, close func() error
	mended      sync.Once
	db          *sql.DB
	lanes       lanes
	spillDir    string
	buffers     atomic.Int64
	// described holds the columns of recent statements, by a digest of their SQL and their parameters' types.
	described *lru.Cache[[sha256.Size]byte, []column]

	// shelf is nil for data that gets no rollups.
	shelf atomic.Pointer[rollup.Shelf]
	// resident is also nil in a process that builds none.
	resident atomic.Pointer[resident.Tables]

	// live holds the tables that stay in their databases, by name.
	live         map[string]*Live
	mountSamples func() error

	// These serve untrusted SQL. The guard's turn protects copied, the tables that have a copy mounted.
	guard   *guard
	surplus func() (map[string]bool, error)
	copied  map[string]bool

	// The engine's lock guards these.
	place    slot
	content  string
	leases   int
	released int64
	expiry   *time.Timer
}

func newInstance(a access.Access, d Data, c cache, limits Limits) *instance {
	in := &instance{access: a, data: d, cache: c, limits: limits, guard: newGuard(c, limits), copied: map[string]bool{}}
	in.described, _ = lru.New[[sha256.Size]byte, []column](keptDescriptions) // fails only for no size
	in.surplus = sync.OnceValues(in.findSurplus)
	in.live, in.mountSamples = d.live(), sync.OnceValue(in.attachSamples)
	in.open = sync.OnceValue(func() (err error) {
		if in.spillDir, err = c.scratchPath(); err != nil {
			return err
		}
		// Other callers may be waiting for this, so it does not end with the first one's context.
		in.db, err = openMounts(context.Background(), d.local(), limits.Memory, in.spillDir)
		if err == nil && limits.Threads > 0 {
			_, err = in.db.Exec(fmt.Sprint("SET GLOBAL threads = ", limits.Threads))
		}
		return err
	})
	in.close = sync.OnceValue(func() error {
		if in.db == nil {
			return nil
		}
		in.closeShelf()
		if tables := in.resident.Load(); tables != nil {
			tables.Close()
		}
		in.lanes.close()
		return errors.Join(in.guard.close(), in.db.Close(), os.RemoveAll(in.spillDir))
	})
	return in
}

// shapeOf is equal for statements that give the same columns.
func shapeOf(st query.Statement) [sha256.Size]byte {
	shape := []byte(st.SQL)
	if i := strings.LastIndex(st.SQL, "\nLIMIT "); i >= 0 && !strings.Contains(st.SQL[i+1:], "\n") {
		shape = shape[:i]
	}
	for _, arg := range st.Args {
		shape = fmt.Appendf(shape, "\x00%T", arg)
	}
	return sha256.Sum256(shape)
}

// columnsOf spares a statement that ran before from being bound twice, which takes a quarter of a quick one's time.
func (in *instance) columnsOf(ctx context.Context, conn *sql.Conn, st query.Statement) ([]column, error) {
	key := shapeOf(st)
	if columns, ok := in.described.Get(key); ok {
		return columns, nil
	}
	columns, err := describe(ctx, conn, st)
	if err == nil {
		in.described.Add(key, columns)
	}
	return columns, err
}

// measure notes how much DuckDB holds. If it cannot tell, the instance counts as full.
func (in *instance) measure() {
	if in.db == nil {
		return
	}
	var held int64
	if in.db.QueryRow("SELECT sum(memory_usage_bytes)::BIGINT FROM duckdb_memory()").Scan(&held) != nil {
		held = in.limits.Memory
	}
	in.buffers.Store(held)
}

func (in *instance) memory() int64 {
	held := instanceOverhead + in.buffers.Load() + in.guard.memory.Load()
	if tables := in.resident.Load(); tables != nil {
		held += tables.Bytes()
	}
	return held
}

// paths lists the places that an error text must not name.
func (in *instance) paths() []string {
	paths := []string{in.spillDir}
	for _, m := range in.data.Mounts {
		paths = append(append(paths, m.Database, m.Native), m.Parquet...)
		if m.Live != nil {
			paths = append(paths, m.Live.Sample)
		}
	}
	return append(paths, string(in.cache))
}
