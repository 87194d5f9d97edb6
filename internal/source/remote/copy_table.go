package remote

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/query"
	"assay/internal/source/cache"
	"assay/internal/sqltree"
	"assay/internal/table"
)

const copying = "Copying tables"

// How far behind the last copy's highest value the reading starts. That takes in ties, transactions that committed
// late, and clocks in any zone. What is later still shows in the tally.
const (
	timeOverlap    = 24 * time.Hour
	integerOverlap = 1000
)

// table copies one table: only its new rows, if a column is chosen and the result agrees with the database.
func (c *copier) table(ctx context.Context, t *catalog.Table) (CopiedTable, error) {
	chosen, before, began := c.markers[c.origins[t]], c.before[t.Name], c.read
	marker, unfit := c.marker(t, chosen)
	copied := CopiedTable{Name: t.Name, WholeAt: c.Taken, Shape: shapeOf(t, chosen)}
	var err error
	switch {
	case chosen == "":
	case marker == nil:
		copied.Cause = unfit
	case before.Name == "":
		copied.Cause = "This is its first copy."
	case before.Shape != copied.Shape:
		copied.Cause = "Its columns or its key changed."
	case c.Whole || c.Taken.Sub(before.WholeAt) >= c.Keep.wholeEvery():
		copied.Cause = "A whole copy was due."
	default:
		if copied.Cause, err = c.merge(ctx, t, marker); copied.Cause == "" {
			copied.Column, copied.WholeAt = marker.Name, before.WholeAt
		}
	}
	if err == nil && copied.Column == "" {
		err = c.whole(ctx, t)
	}
	if err != nil {
		return copied, err
	}
	copied.Read, copied.Shape = c.read-began, shapeOf(t, chosen)
	err = c.db.QueryRowContext(ctx, "SELECT count(*) FROM "+sqltree.QuoteName(t.Name)).Scan(&copied.Rows)
	return copied, err
}

func shapeOf(t *catalog.Table, chosen string) string {
	parts := []any{*t.Physical, t.Key, chosen}
	for _, c := range t.Columns {
		parts = append(parts, c.Name, c.Physical, c.Native, c.Type)
	}
	return cache.Key(parts...)
}

// marker returns the chosen column, or why it cannot serve.
func (c *copier) marker(t *catalog.Table, chosen string) (_ *catalog.Column, unfit string) {
	if !hasTrueKey(c.origins[t]) || len(t.Key) == 0 {
		return nil, "It has no primary key that the database enforces."
	}
	if column := t.Column(chosen); column != nil && canMark(column.Type) {
		return column, ""
	}
	return nil, fmt.Sprintf("It has no time or integer column named %s.", chosen)
}

func (c *copier) whole(ctx context.Context, t *catalog.Table) error {
	st, err := query.Rows(c.dialect, t, t.Columns, 0)
	if err != nil {
		return err
	}
	if widened, err := c.load(ctx, t, st); err != nil || !widened {
		return err
	}
	return c.whole(ctx, t)
}

// load streams rows into a new table. An integer past 64 bits makes its column a number, and the table must then be read again.
func (c *copier) load(ctx context.Context, t *catalog.Table, st query.Statement) (widened bool, _ error) {
	if err := c.drop(ctx, t.Name); err != nil {
		return false, err
	}
	columns := make([]table.Column, len(t.Columns))
	for i, column := range t.Columns {
		columns[i] = table.Column{Name: column.Name, Type: column.Type}
	}
	err := engine.Fill(ctx, c.db, "draft", t.Name, columns, func(add func([]any) error) error {
		return c.run(ctx, st, typed{wanted: columns, EachRow: func(cells []any) error {
			for i, cell := range cells {
				if _, overflows := cell.(float64); overflows && columns[i].Type == table.Integer {
					t.Columns[i].Type, cells[i], widened = table.Number, nil, true
				}
			}
			if c.read++; c.read%10_000 == 0 && c.Progress != nil {
				c.Progress(copying, c.read, max(c.expected, c.read+c.read/10))
			}
			return add(cells)
		}})
	})
	return widened, err
}

// merge reads the rows from a cut onward, and adds the last copy's from before it. It returns why that will not do, if so.
func (c *copier) merge(ctx context.Context, t *catalog.Table, marker *catalog.Column) (cause string, _ error) {
	name, column := sqltree.QuoteName(t.Name), sqltree.QuoteName(marker.Name)
	var highest any
	if c.db.QueryRowContext(ctx, fmt.Sprintf("SELECT max(%s) FROM earlier.main.%s", column, name)).Scan(&highest) != nil {
		return "The last copy could not be read.", ctx.Err()
	}
	cut := query.Cut{Table: t, Column: marker}
	switch highest := highest.(type) {
	case int64:
		cut.At = min(highest, highest-integerOverlap)
	case time.Time:
		// One row that is dated in the future must not hide today's changes.
		cut.At = slices.MinFunc([]time.Time{highest, c.Last.Taken}, time.Time.Compare).Add(-timeOverlap).Truncate(24 * time.Hour)
	default:
		return "The column had no values in the last copy.", nil
	}
	st, err := cut.Since(c.dialect)
	if err != nil {
		return "", err
	}
	if widened, err := c.load(ctx, t, st); err != nil || widened {
		return "Its columns or its key changed.", err
	}
	key := make([]string, len(t.Key))
	for i, part := range t.Key {
		key[i] = sqltree.QuoteName(part)
	}
	_, err = c.db.ExecContext(ctx, fmt.Sprintf(`INSERT INTO draft.main.%[1]s SELECT kept.* FROM earlier.main.%[1]s kept
		ANTI JOIN draft.main.%[1]s newer USING (%[2]s) WHERE kept.%[3]s < $1`, name, strings.Join(key, ", "), column), cut.At)
	if err != nil {
		return "The last copy could not be read.", ctx.Err()
	}
	if agrees, err := c.agrees(ctx, cut); err != nil || agrees {
		return "", err
	}
	return "Its counts differed from the database's: older rows were deleted, or written late.", nil
}

// agrees compares the rows before the cut, by their tallies here and in the database.
func (c *copier) agrees(ctx context.Context, cut query.Cut) (bool, error) {
	theirs, ours := map[string]any{}, map[string]any{}
	st, columns, err := cut.Tally(c.dialect)
	if err != nil {
		return false, err
	}
	err = c.run(ctx, st, typed{wanted: columns, EachRow: func(cells []any) error {
		theirs[fmt.Sprint(cells[0])] = cells[1]
		return nil
	}})
	if err != nil {
		return false, err
	}
	if st, _, err = cut.Tally(query.DuckDB); err != nil {
		return false, err
	}
	rows, err := c.db.QueryContext(ctx, st.SQL, st.Args...)
	if err != nil {
		return false, err
	}
	defer rows.Close()
	for rows.Next() {
		var bucket, count any
		if err := rows.Scan(&bucket, &count); err != nil {
			return false, err
		}
		ours[fmt.Sprint(bucket)] = count
	}
	return maps.Equal(theirs, ours), rows.Err()
}
