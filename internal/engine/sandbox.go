package engine

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"assay/internal/duck"
	"assay/internal/query"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// sandbox is the guard's second wall: a DuckDB that can reach no file but its own spill folder, and
// whose settings are locked.
type sandbox struct {
	db     *sql.DB
	limits Limits
}

// openSandbox shows the mounts, which must lie in DuckDB files, working in a private folder. With into, it
// can also write that one new file.
//
// Even a locked DuckDB may write to the path of a file that it has attached. So it attaches private
// links, and their folder is gone before the first statement runs.
func openSandbox(ctx context.Context, folder string, mounts []Mount, local clock, limits Limits, into string) (*sandbox, error) {
	links := filepath.Join(folder, rand.Text())
	if err := os.MkdirAll(links, 0o700); err != nil {
		return nil, err
	}
	mounts, err := linkInto(links, mounts)
	if err != nil {
		return nil, err
	}
	db, err := openMounts(ctx, mounts, limits.Memory, filepath.Join(folder, "spill"))
	if err != nil {
		return nil, err
	}
	if into != "" {
		_, err = db.ExecContext(ctx, fmt.Sprintf("ATTACH %s AS %s (%s)", sqltree.QuoteText(into), keptRelation, duck.NoLog))
	}
	if err := errors.Join(err, local.set(ctx, db, mounts), os.RemoveAll(links), duck.Lock(ctx, db)); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &sandbox{db: db, limits: limits}, nil
}

func linkInto(folder string, mounts []Mount) ([]Mount, error) {
	mounts = slices.Clone(mounts)
	for i, m := range mounts {
		link := filepath.Join(folder, m.attachedAs())
		if err := linkOrCopy(m.Database, link); err != nil && !errors.Is(err, os.ErrExist) {
			return nil, err
		}
		mounts[i].Database = link
	}
	return mounts, nil
}

// linkOrCopy copies where it must: some file systems have no hard links, and none reach across two.
func linkOrCopy(from, to string) error {
	if os.Link(from, to) == nil {
		return nil
	}
	source, err := os.Open(from)
	if errors.Is(err, os.ErrNotExist) {
		return damagedCopy().Because(errors.Join(errDamaged, err))
	}
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// run runs one statement on a connection of its own, which takes the inputs with it when it closes.
func (s *sandbox) run(ctx context.Context, r runRequest) (table.Table, error) {
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return table.Table{}, err
	}
	defer conn.Close()
	for name, input := range r.Inputs {
		if err := load(ctx, conn, name, input); err != nil {
			return table.Table{}, err
		}
	}
	// The views lie in an in-memory database, which cannot be opened read-only. A transaction can.
	if _, err := conn.ExecContext(ctx, "BEGIN TRANSACTION READ ONLY"); err != nil {
		return table.Table{}, err
	}
	// As a value, the statement cannot close the brackets around it or bring a second one. As a parameter it is
	// planned once, where a literal is planned both to prepare and to run.
	wrapped := query.Statement{SQL: "FROM query($1)", Args: []any{r.SQL}}
	columns, err := describe(ctx, conn, wrapped)
	if err != nil {
		return table.Table{}, err
	}
	return fetch(ctx, conn, wrapped, columns, r.MaxRows, s.limits)
}

var duckTypes = map[table.Type]string{
	table.Text: "VARCHAR", table.Integer: "BIGINT", table.Number: "DOUBLE",
	table.Boolean: "BOOLEAN", table.Date: "DATE", table.Timestamp: "TIMESTAMP",
}

// load makes a result readable as a temporary table.
func load(ctx context.Context, conn *sql.Conn, name string, t table.Table) error {
	return Fill(ctx, conn, "temp", name, t.Columns, func(add func([]any) error) error {
		for _, row := range t.Rows {
			if err := add(row); err != nil {
				return err
			}
		}
		return nil
	})
}

// Fill makes a table in an attached database or in "temp", and gives it the rows that feed adds.
func Fill(ctx context.Context, conn *sql.Conn, database, name string, columns []table.Column,
	feed func(add func([]any) error) error) error {
	items := make([]string, len(columns))
	for i, c := range columns {
		items[i] = fmt.Sprintf("NULL::%s AS %s", duckTypes[c.Type], sqltree.QuoteName(c.Name))
	}
	kind := "TABLE"
	if database == "temp" {
		kind = "TEMP TABLE"
	}
	create := fmt.Sprintf("CREATE %s %s.main.%s AS SELECT %s LIMIT 0", kind, database, sqltree.QuoteName(name), strings.Join(items, ", "))
	if _, err := conn.ExecContext(ctx, create); err != nil {
		return err
	}
	return conn.Raw(func(raw any) error {
		appender, err := duckdb.NewAppender(raw.(driver.Conn), database, "main", name)
		if err != nil {
			return err
		}
		values := make([]driver.Value, len(columns))
		err = feed(func(row []any) error {
			for i, cell := range row {
				values[i] = cell
			}
			return appender.AppendRow(values...)
		})
		return cmp.Or(err, appender.Close())
	})
}
