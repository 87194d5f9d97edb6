package importer

import (
	"context"
	"database/sql/driver"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/duckdb/duckdb-go/v2"

	"assay/internal/source/file/delimited"
	"assay/internal/source/file/layout"
	"assay/internal/source/file/typing"
	"assay/internal/source/file/vocabulary"
	"assay/internal/source/grid"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// readInBulk imports a large, regular text in one pass inside DuckDB, with types taken from a sample.
// It returns nil when the sample or any later row is out of the ordinary: reading row by row then gets
// that row right, or says what is wrong with it.
func (j *job) readInBulk(ctx context.Context, text *delimited.File) (*Import, error) {
	const relation = "t0"
	sample, err := text.Sample()
	if sample == nil {
		return nil, err
	}
	located, err := layout.Read(ctx, sample.Sheet)
	if err != nil || !located.Regular {
		return nil, ctx.Err()
	}
	located.Notes = nil // they count only the sample's rows
	f := &found{Sheet: grid.Sheet{Notes: text.Notes}, table: located}
	imported := &Import{Evidence: j.decide([]*found{f}, text.Separator == ',')}
	from, splits := text.ReadCSV(located.Header)
	query, casts := f.bulkQuery(from, text.OddSpaces)
	if !splits || !casts {
		return nil, nil
	}
	if err := j.create(ctx, f.describe(relation)); err != nil {
		return nil, err
	}
	conn, err := j.draft.DB.Conn(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	if err := duckdb.RegisterScalarUDF(conn, "count_rows", &rowCounter{expected: sample.Rows, report: j.report}); err != nil {
		return nil, err
	}
	result, err := conn.ExecContext(ctx, "INSERT INTO "+relation+" "+query)
	if err != nil {
		return nil, ctx.Err()
	}
	located.Count, err = result.RowsAffected()
	imported.Sheets = []Sheet{f.describe(relation)}
	return imported, err
}

func (f *found) bulkQuery(from string, oddSpaces bool) (string, bool) {
	var parses, results []string
	for i, column := range f.table.Columns {
		parsed := fmt.Sprintf("p%d", i)
		cast, ok := f.readings[i].Cast(rawName(column.Index), parsed, oddSpaces)
		if !ok {
			return "", false
		}
		parses, results = append(parses, cast.Parse+" AS "+parsed), append(results, cast.Result)
	}
	return fmt.Sprintf("SELECT %s FROM (SELECT *, %s FROM %s WHERE CASE WHEN %s THEN %s WHEN random() < 1 / %d THEN count_rows() ELSE true END)",
		strings.Join(results, ", "), strings.Join(parses, ", "), from, f.irregularRow(), typing.Misfit, rowsPerCall), true
}

// irregularRow is the condition for a row that layout would leave out or warn of, and no cast would stop.
func (f *found) irregularRow() string {
	var raws, holes, conditions []string
	for index := range f.table.Header.Cells {
		at := slices.IndexFunc(f.table.Columns, func(c layout.Column) bool { return c.Index == index })
		raws = append(raws, rawName(index))
		if at < 0 {
			conditions = append(conditions, rawName(index)+" IS NOT NULL")
		} else if at == 0 || f.table.Columns[at].Anchor {
			holes = append(holes, rawName(index)+" IS NULL")
		}
	}
	joined := "concat_ws(' ', " + strings.Join(raws, ", ") + ")"
	conditions = append(conditions, fmt.Sprintf(`(%s) AND regexp_matches(%s, '(?i)^\s*$|\b(%s)\b')`,
		strings.Join(holes, " OR "), joined, strings.Join(vocabulary.Words().Totals, "|")))
	if first := f.table.Columns[0]; f.readings[0].Type == table.Text {
		conditions = append(conditions, fmt.Sprintf("%[1]s = %[2]s OR %[1]s = 'Total' OR %[1]s = 'Subtotal'",
			rawName(first.Index), sqltree.QuoteText(f.table.Header.At(first.Index).Text)))
	}
	return strings.Join(conditions, " OR ")
}

func rawName(index int) string { return fmt.Sprintf("c%d", index) }

// Calling into Go for every row would add a tenth to the time.
const rowsPerCall = 4096

// rowCounter is a SQL function that is always true, and reports progress: the driver offers no other way.
type rowCounter struct {
	rows     atomic.Int64
	expected int64
	report   func(float64)
}

func (*rowCounter) Config() duckdb.ScalarFuncConfig {
	boolean, _ := duckdb.NewTypeInfo(duckdb.TYPE_BOOLEAN)
	return duckdb.ScalarFuncConfig{ResultTypeInfo: boolean, Volatile: true}
}

func (c *rowCounter) Executor() duckdb.ScalarFuncExecutor {
	return duckdb.ScalarFuncExecutor{RowExecutor: func([]driver.Value) (any, error) {
		c.report(float64(c.rows.Add(rowsPerCall)) / float64(c.expected))
		return true, nil
	}}
}
