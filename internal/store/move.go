package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"assay/internal/problem"
)

const movePage = "docs/deployment.md#moving-an-install"

// Move is a home's database on its way to Postgres. It only reads the home's.
type Move struct {
	home   sqliteFile
	source *sql.DB
	target *Store
	// changes is SQLite's count of others' commits when the move began.
	changes int64
}

// Moved is a table, and how many rows each side has.
type Moved struct {
	Table string
	Rows  int64
}

// BeginMove checks that no server uses the home and that Postgres is empty. Close the move.
func BeginMove(ctx context.Context, home string, target *Store) (*Move, error) {
	m := &Move{home: sqliteFile(filepath.Join(home, FileName)), target: target}
	if exists, _ := m.home.exists(); !exists {
		return nil, notMoved(fmt.Sprintf("There is no %s.", m.home), "Name the home of the install with --home or ASSAY_HOME.")
	}
	var err error
	if m.source, err = sql.Open("sqlite", m.home.address()+"&mode=ro"); err != nil {
		return nil, err
	}
	m.source.SetMaxOpenConns(1) // The count of changes is kept by connection.
	if err := m.check(ctx); err != nil {
		return nil, errors.Join((&Store{backend: m.home}).explain(ctx, err), m.Close())
	}
	return m, nil
}

func (m *Move) check(ctx context.Context) (err error) {
	if m.changes, err = m.requireIdle(ctx); err != nil {
		return err
	}
	version, err := m.home.version(ctx, m.source)
	if err != nil {
		return err
	}
	if version != Version {
		return notMoved(fmt.Sprintf("The home has format %d, and this release moves format %d.", version, Version),
			"Start and stop the latest release on the home without ASSAY_DATABASE_URL, then move it with that release.")
	}
	return m.target.Write(ctx, func(tx *sql.Tx) error { return requireEmpty(ctx, tx) })
}

// requireIdle finds a running server by the locks that it holds, and returns the count of changes.
func (m *Move) requireIdle(ctx context.Context) (changes int64, _ error) {
	locks, _ := os.ReadDir(m.home.locks())
	for _, lock := range locks {
		if isHeld(filepath.Join(m.home.locks(), lock.Name())) {
			return 0, notMoved("A server is running on this home.", "Stop it, and run the command again.")
		}
	}
	err := m.source.QueryRowContext(ctx, "PRAGMA data_version").Scan(&changes)
	return changes, err
}

// isOwn leaves out the tables that libraries keep for themselves, in a form of their own on each database.
const isOwn = ` name <> 'goose_db_version' AND name NOT LIKE 'river\_%' ESCAPE '\' AND name NOT LIKE 'sqlite\_%' ESCAPE '\'`

func requireEmpty(ctx context.Context, tx *sql.Tx) error {
	tables, err := Collect(ctx, tx, oneText,
		"SELECT name FROM (SELECT tablename::text AS name FROM pg_tables WHERE schemaname = current_schema()) t WHERE"+
			isOwn+" ORDER BY 1")
	for _, table := range tables {
		var hasRows bool
		if err := tx.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM "+quoted(table)+")").Scan(&hasRows); err != nil {
			return err
		}
		if hasRows {
			return notMoved(fmt.Sprintf("Postgres is not empty: its table %s has rows.", table),
				"If an earlier move succeeded, start the servers. Otherwise name a new database, and start no server on it first.")
		}
	}
	return err
}

// Commit copies every table in one transaction, so that Postgres gets all or nothing. Also adds to that transaction.
func (m *Move) Commit(ctx context.Context, also func(from Querier, to *sql.Tx) error) (moved []Moved, err error) {
	defer func() { err = m.target.explain(ctx, err) }()
	tables, err := tablesOf(ctx, m.source)
	if err != nil {
		return nil, err
	}
	db, _, err := m.target.Lend(ctx)
	if err != nil {
		return nil, err
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	err = transact(ctx, conn, func(tx *sql.Tx) error {
		if err := requireEmpty(ctx, tx); err != nil {
			return err
		}
		for _, table := range tables {
			rows, err := m.copyTable(ctx, conn, tx, table)
			if err != nil {
				return err
			}
			moved = append(moved, Moved{table, rows})
		}
		if err := also(m.source, tx); err != nil {
			return err
		}
		changes, err := m.requireIdle(ctx)
		if err == nil && changes != m.changes {
			return notMoved("The home changed while it was being copied.", "Stop whatever uses it, and run the command again.")
		}
		return err
	})
	return moved, err
}

// tablesOf lists those of a SQLite database, each after those that it refers to. A virtual table is an index, and no data.
func tablesOf(ctx context.Context, db Querier) (ordered []string, _ error) {
	all, err := Collect(ctx, db, oneText,
		"SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND"+isOwn+" ORDER BY name")
	seen := map[string]bool{}
	var visit func(string)
	visit = func(table string) {
		if seen[table] || err != nil || !slices.Contains(all, table) {
			return
		}
		seen[table] = true
		var parents []string
		parents, err = Collect(ctx, db, oneText, `SELECT "table" FROM pragma_foreign_key_list($1)`, table)
		for _, parent := range parents {
			visit(parent)
		}
		ordered = append(ordered, table)
	}
	for _, table := range all {
		visit(table)
	}
	return ordered, err
}

// Close ends the reading of the home.
func (m *Move) Close() error { return m.source.Close() }

func oneText(text *string) []any { return []any{text} }

func notMoved(cause, remedy string) *problem.Error {
	return problem.New("Nothing was moved.", cause, remedy).OfKind(problem.Conflict).See(movePage)
}
