package lake

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/sqltree"
)

// mostSorted is about how many rows a draft can sort without spilling to disk.
const mostSorted = 5_000_000

// order is what a table's rows are sorted by.
type order struct {
	keys []string
	// byMonth is set when the first key is a month.
	byMonth bool
}

// orderOf sorts rows by those of the columns that the table has, and by a date only to its month. The engine
// then skips most of a large table both for a period and for one value of a later column.
func orderOf(t *catalog.Table, sortBy []string) (o order) {
	for _, name := range sortBy {
		at := slices.IndexFunc(t.Columns, func(c *catalog.Column) bool { return strings.EqualFold(c.Name, name) })
		if at >= 0 && t.Columns[at].Type.IsTime() {
			o.byMonth = o.byMonth || len(o.keys) == 0
			o.keys = append(o.keys, fmt.Sprintf("(year(%s) * 12 + month(%[1]s))", sqltree.QuoteName(name)))
		} else if at >= 0 {
			o.keys = append(o.keys, sqltree.QuoteName(name))
		}
	}
	return o
}

// sorting takes whole months together while they fit its room, in rows.
type sorting struct {
	order
	room int64
}

// fill makes a table of some rows.
func (s sorting) fill(ctx context.Context, db *sql.DB, name, rows string) error {
	starts, err := s.starts(ctx, db, rows)
	if err != nil {
		return err
	}
	action := "CREATE TABLE " + name + " AS"
	for part := range len(starts) + 1 {
		statement := action + " FROM " + rows + " WHERE true"
		if part > 0 {
			statement += " AND " + s.isFrom(starts[part-1])
		}
		if part < len(starts) {
			statement += " AND NOT " + s.isFrom(starts[part])
		}
		if len(s.keys) > 0 {
			statement += " ORDER BY " + strings.Join(s.keys, ", ")
		}
		if _, err := db.ExecContext(ctx, statement); err != nil {
			return err
		}
		action = "INSERT INTO " + name
	}
	return nil
}

// isFrom is never NULL, so that each row falls in exactly one part. One with no date sorts last.
func (s sorting) isFrom(month int64) string {
	return fmt.Sprintf("coalesce(%s >= %d, true)", s.keys[0], month)
}

// starts lists the first month of each part after the first.
func (s sorting) starts(ctx context.Context, db *sql.DB, rows string) (months []int64, err error) {
	if !s.byMonth {
		return nil, nil
	}
	counts, err := db.QueryContext(ctx, fmt.Sprintf(
		"SELECT %s, count(*) FROM %s WHERE %[1]s IS NOT NULL GROUP BY 1 ORDER BY 1", s.keys[0], rows))
	if err != nil {
		return nil, err
	}
	defer counts.Close()
	for taken := int64(0); counts.Next(); {
		var month, count int64
		if err := counts.Scan(&month, &count); err != nil {
			return nil, err
		}
		if taken > 0 && taken+count > s.room {
			months, taken = append(months, month), 0
		}
		taken += count
	}
	return months, counts.Err()
}
