package engine

import (
	"context"
	"database/sql"
	"os"
	"testing"

	"assay/internal/catalog"
	"assay/internal/duck"
	"assay/internal/table"
)

// bareFlag starts a child that has the process wall and no other.
const bareFlag = "--serve-bare-sql"

func TestMain(m *testing.M) {
	ServeIfChild()
	if len(os.Args) == 2 && os.Args[1] == bareFlag {
		serve(answerBare)
	}
	os.Exit(m.Run())
}

// answerBare runs anything in a DuckDB with no limit or lock, and replies with its environment.
func answerBare(_ setup, r request) reply {
	db, err := duck.Open(nil)
	if err == nil {
		_, err = db.Exec(r.Run.SQL)
	}
	if err != nil {
		return failure(err, err)
	}
	return reply{Result: table.Table{Title: "environment:" + os.Getenv("PATH") + os.Getenv("HOME")}}
}

// BareChild is the process wall alone.
type BareChild struct {
	child *child
	Input interface{ Close() error }
}

func StartBareChild(t *testing.T, limits Limits) BareChild {
	t.Helper()
	c, err := startChild(bareFlag, cache(t.TempDir()), limits.withDefaults())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.stop() })
	return BareChild{c, c.input}
}

func (b BareChild) Run(ctx context.Context, statement string) (table.Table, error) {
	answered, err := b.child.call(ctx, request{Run: &runRequest{SQL: statement}})
	if err != nil {
		return table.Table{}, err
	}
	return answered.Result, answered.err()
}

func (b BareChild) Folder() string { return b.child.setup.Folder }

// Sandbox is the session wall alone, in this process.
type Sandbox struct {
	box   *sandbox
	DB    *sql.DB
	Files []string
}

func OpenSandbox(t *testing.T, s *Session, c *catalog.Catalog) Sandbox {
	t.Helper()
	var tables []string
	for _, known := range c.Tables {
		tables = append(tables, known.Name)
	}
	mounts, err := s.instance.visibleMounts(t.Context(), c, tables)
	if err != nil {
		t.Fatal(err)
	}
	box, err := openSandbox(t.Context(), t.TempDir(), mounts, clock{}, s.instance.limits, "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = box.db.Close() })
	opened := Sandbox{box: box, DB: box.db}
	for _, m := range mounts {
		opened.Files = append(opened.Files, m.Database)
	}
	return opened
}

func (s Sandbox) Run(ctx context.Context, statement string) (table.Table, error) {
	return s.box.run(ctx, runRequest{SQL: statement})
}

// DB identifies the instance behind a lease.
func (s *Session) DB() *sql.DB { return s.instance.db }

// Child is the session's guard process, or nil.
func (s *Session) Child() *os.Process {
	if c := s.instance.guard.child; c != nil {
		return c.cmd.Process
	}
	return nil
}

// Fail hands the session an error as if a query had met it.
func (s *Session) Fail(ctx context.Context, err error) error { return s.failed(ctx, err) }

// ChangesByItself reports whether SQL is kept out of the result cache.
var ChangesByItself = changesByItself.MatchString
