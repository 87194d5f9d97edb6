package engine

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"assay/internal/catalog"
	"assay/internal/query"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// Remote is a database that runs the statements which the compiler wrote in its dialect, and no others.
// Its values are pointers, and it is safe for concurrent use.
type Remote interface {
	Dialect() query.Dialect
	// Run hands each row to each, with cells of the given columns' types. An error from each stops the statement on
	// the server, and is returned. The other errors are safe to show.
	Run(ctx context.Context, st query.Statement, columns []table.Column, each func(cells []any) error) error
	// HasChanged reports whether a statement has missed a table or a column since the schema was read.
	HasChanged() bool
}

// Live is a table that is asked where it lies.
type Live struct {
	Remote Remote
	// Table is as the database declares it.
	Table *catalog.Table
	// Unique lists the sets of columns in which the database lets no two rows agree.
	Unique [][]string
	// Sample is a DuckDB file that holds some rows under the table's name. IsWhole is set if there were no others.
	Sample  string
	IsWhole bool
}

// GoString is what a mount's fingerprint takes of it.
func (l *Live) GoString() string {
	if l == nil {
		return "nil"
	}
	return fmt.Sprintf("%p %q %q", l.Remote, l.Sample, l.Table.Name)
}

// IsOutdated reports whether some database no longer has the shape that the mounts give it.
func (d Data) IsOutdated() bool {
	return slices.ContainsFunc(d.Mounts, func(m Mount) bool { return m.Live != nil && m.Live.Remote.HasChanged() })
}

func (d Data) local() []Mount {
	return slices.DeleteFunc(slices.Clone(d.Mounts), func(m Mount) bool { return m.Live != nil })
}

func (d Data) live() map[string]*Live {
	live := map[string]*Live{}
	for _, m := range d.Mounts {
		if m.Live != nil {
			live[m.Table] = m.Live
		}
	}
	return live
}

// tables lists the mounts, with the columns of those that are live.
func (d Data) tables() []sqltree.Table {
	tables := make([]sqltree.Table, len(d.Mounts))
	for i, m := range d.Mounts {
		if tables[i].Name = m.Table; m.Live != nil {
			for _, c := range m.Live.Table.Columns {
				tables[i].Columns = append(tables[i].Columns, c.Name)
			}
		}
	}
	return tables
}

func columnsOf(known []*catalog.Column) []table.Column {
	columns := make([]table.Column, len(known))
	for i, c := range known {
		columns[i] = table.Column{Name: c.Name, Type: c.Type}
	}
	return columns
}

// errEnough stops a remote statement whose other rows are not wanted.
var errEnough = errors.New("enough rows")

// Room is where a copy goes, and what bounds it.
type Room struct {
	DB *sql.DB
	// Database is the name of one that is attached to DB.
	Database string
	Rows     int
	Bytes    int64
}

// Copy writes rows of a remote table to a new table of the same name. Only the wanted columns are read, and
// the others are NULL. It reports whether it wrote all rows, just as they are.
func Copy(ctx context.Context, from Remote, t *catalog.Table, wanted []*catalog.Column, room Room) (isWhole bool, _ error) {
	st, err := query.Rows(from.Dialect(), t, wanted, room.Rows+1)
	if err != nil {
		return false, err
	}
	columns, places := columnsOf(t.Columns), make([]int, len(wanted))
	for i, c := range wanted {
		places[i] = slices.Index(t.Columns, c)
	}
	conn, err := room.DB.Conn(ctx)
	if err != nil {
		return false, err
	}
	defer conn.Close()
	isWhole, row := true, make([]any, len(columns))
	err = Fill(ctx, conn, room.Database, t.Name, columns, func(add func([]any) error) error {
		return from.Run(ctx, st, columnsOf(wanted), func(cells []any) error {
			if room.Rows, room.Bytes = room.Rows-1, room.Bytes-sizeOf(cells); room.Rows < 0 || room.Bytes < 0 {
				return errEnough
			}
			for i, cell := range cells {
				if _, overflows := cell.(float64); overflows && wanted[i].Type == table.Integer {
					cell, isWhole = nil, false
				}
				row[places[i]] = cell
			}
			return add(row)
		})
	})
	if errors.Is(err, errEnough) {
		return false, nil
	}
	return isWhole, err
}
