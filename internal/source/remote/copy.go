package remote

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"assay/internal/catalog"
	"assay/internal/egress"
	"assay/internal/engine"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/source"
	"assay/internal/source/cache"
	"assay/internal/source/database"
	"assay/internal/sqltree"
)

const (
	// TableTimeout is how long the copying of one table may take. BigQuery allows no longer.
	TableTimeout = 6 * time.Hour

	copyPrefix = "copy-"
)

// CopyOptions say what is copied, and how.
type CopyOptions struct {
	Shelf
	Address database.Address
	Guard   *egress.Guard
	Choice  Choice
	Keep    Keep
	// Last is the copy to build on, if one is on the shelf.
	Last *Copy
	// Whole reads every row again.
	Whole    bool
	Now      func() time.Time
	Progress source.Progress
}

func (o CopyOptions) basis() string { return cache.Key(o.Address.String(), o.Choice) }

// Copy describes a DuckDB file that holds every row of the chosen tables.
type Copy struct {
	// Name is the file's, on a shelf. Names sort by age.
	Name string
	// Basis stands for the address and the choice of tables.
	Basis string
	// The rows are those of the moment Taken or later. By StaleAt, a renewal is overdue.
	Taken, StaleAt time.Time
	// IsOneMoment is set when all tables were read in one snapshot.
	IsOneMoment bool
	Catalog     *catalog.Catalog
	LeftOut     []string
	Tables      []CopiedTable
}

// CopiedTable says how one table was last copied.
type CopiedTable struct {
	Name    string    `json:"name"`
	Rows    int64     `json:"rows"`
	Read    int64     `json:"read" doc:"How many rows the database sent."`
	Column  string    `json:"column,omitempty" doc:"Set if only the rows that this column marks as new were read."`
	Cause   string    `json:"cause,omitempty" doc:"Why it was read whole, though a column is chosen."`
	WholeAt time.Time `json:"whole_at" doc:"When it was last read whole."`
	Shape   string    `json:"shape" doc:"Changes with its columns, its key and its chosen column."`
}

// Dataset mounts the copy that lies at a path. Every answer from a stale one warns of its age.
func (c *Copy) Dataset(path string, isStale bool) *source.Dataset {
	d := &source.Dataset{Data: engine.Data{Source: SourceID, Version: cache.Key(c.Name, isStale)}, Declared: c.Catalog.Clone(),
		LeftOut: c.LeftOut}
	for _, t := range d.Declared.Tables {
		d.Mounts, t.Modified = append(d.Mounts, engine.Mount{Table: t.Name, Database: path}), c.Taken
		if isStale {
			t.Warnings = append(slices.Clip(t.Warnings), fmt.Sprintf(
				"The local copy is from %s UTC and was not renewed on time, so later changes are missing.",
				c.Taken.Format("2006-01-02 15:04")))
		}
	}
	return d
}

// copier makes one copy.
type copier struct {
	CopyOptions
	survey
	db      *sql.Conn
	dialect query.Dialect
	run     database.RunFunc
	// markers holds the column that was chosen for a table, and before how Last copied it.
	markers map[*database.Table]string
	before  map[string]CopiedTable
	// read counts the rows that have come, and expected is the server's estimate of them all.
	read, expected int64
}

// TakeCopy puts a new copy on the shelf, whole or not at all. It has connections of its own, with a long time-out.
func TakeCopy(ctx context.Context, o CopyOptions) (*Copy, error) {
	store, err := o.open()
	if err != nil {
		return nil, err
	}
	conn, err := database.Open(o.Address, o.Guard, database.Limits{Timeout: TableTimeout, Connections: 1})
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	c := &copier{CopyOptions: o, survey: survey{Taken: o.Now().UTC()}}
	if err := c.declare(ctx, conn); err != nil {
		return nil, err
	}
	store.Sweep(time.Now())
	draft, err := store.Draft()
	if err != nil {
		return nil, err
	}
	defer draft.Discard()
	made := &Copy{Name: fmt.Sprintf("%s%013x%s", copyPrefix, time.Now().UnixMicro(), strings.ToLower(rand.Text()[:8])),
		Basis: o.basis(), Taken: c.Taken}
	if err := c.fill(ctx, conn, store, draft, made); err != nil {
		return nil, err
	}
	if err := c.requireTenant(ctx, engine.Room{DB: draft.DB, Database: "draft"}, o.Choice.Tenant); err != nil {
		return nil, err
	}
	made.Catalog, made.LeftOut = c.Catalog, c.LeftOut
	_, err = draft.Publish(ctx, made.Name)
	made.StaleAt = c.Taken.Add(2 * (o.Keep.every() + o.Now().Sub(c.Taken)))
	return made, err
}

func (c *copier) declare(ctx context.Context, conn *database.Conn) (err error) {
	if c.dialect, err = conn.Dialect(ctx); err != nil {
		return err
	}
	schema, err := conn.Schema(ctx)
	if err != nil {
		return err
	}
	if c.Declaration, err = Declare(schema, c.Choice); err != nil {
		return err
	}
	c.markers, c.before = map[*database.Table]string{}, map[string]CopiedTable{}
	named := finder(schema.Tables)
	for _, pattern := range slices.Sorted(maps.Keys(c.Keep.Incremental)) {
		if len(named(pattern)) == 0 {
			c.Catalog.Notes = append(c.Catalog.Notes, noSuchTable(pattern))
		}
		for _, t := range named(pattern) {
			c.markers[t] = c.Keep.Incremental[pattern]
		}
	}
	if c.Last != nil && c.Last.Basis == c.basis() {
		for _, t := range c.Last.Tables {
			c.before[t.Name] = t
		}
	}
	for _, t := range c.Catalog.Tables {
		c.expected += t.Rows
	}
	return nil
}

func (c *copier) fill(ctx context.Context, conn *database.Conn, store *cache.Store, draft *cache.Draft, made *Copy) (err error) {
	if c.db, err = draft.DB.Conn(ctx); err != nil {
		return err
	}
	defer c.db.Close()
	// A last copy that is damaged must not stop all later ones.
	if len(c.before) > 0 && c.exec(ctx, "ATTACH %s AS earlier (READ_ONLY)", sqltree.QuoteText(store.Path(c.Last.Name))) != nil {
		c.Whole = true
	}
	failures := make([]error, len(c.Catalog.Tables))
	made.IsOneMoment, err = conn.Snapshot(ctx, slices.Collect(maps.Values(c.origins)), func(run database.RunFunc) error {
		c.run = run
		for i, t := range c.Catalog.Tables {
			copied, err := c.table(ctx, t)
			_, answeredBefore := c.before[t.Name]
			switch {
			case err == nil:
				made.Tables, t.Rows = append(made.Tables, copied), copied.Rows
			case answeredBefore || !isTablesOwn(err): // An old copy serves better than one that lacks a table.
				shown := *problem.From(err)
				shown.Problem = fmt.Sprintf("The table %s was not copied.", t.Name) + " " + shown.Problem
				return &shown
			default:
				if failures[i], err = err, c.drop(ctx, t.Name); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if c.leaveOut(failures); err == nil && len(c.Catalog.Tables) == 0 {
		return cmp.Or(failures...)
	}
	if c.Progress != nil && err == nil {
		c.Progress(copying, 1, 1)
	}
	return err
}

func (c *copier) exec(ctx context.Context, statement string, parts ...any) error {
	if _, err := c.db.ExecContext(ctx, fmt.Sprintf(statement, parts...)); err != nil {
		return cache.Unwritable(err)
	}
	return nil
}

func (c *copier) drop(ctx context.Context, name string) error {
	return c.exec(ctx, "DROP TABLE IF EXISTS draft.main.%s", sqltree.QuoteName(name))
}
