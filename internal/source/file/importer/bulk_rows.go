package importer

import (
	"context"
	"database/sql/driver"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/duckdb/duckdb-go/v2"

	"assay/internal/source/file/layout"
	"assay/internal/source/file/typing"
	"assay/internal/source/file/vocabulary"
	"assay/internal/sqltree"
	"assay/internal/table"
)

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
		conditions = append(conditions, rawName(first.Index)+" = "+sqltree.QuoteText(f.table.Header.At(first.Index).Text))
	}
	// A pattern on every row would cost too much, and a file with many subtotals shows some in its sample.
	if at := slices.IndexFunc(f.readings, func(r typing.Reading) bool { return r.Type == table.Text }); at >= 0 {
		conditions = append(conditions, fmt.Sprintf("suffix(%[1]s, 'otal') OR suffix(%[1]s, 'OTAL') OR suffix(%[1]s, 'otal:')", rawName(f.table.Columns[at].Index)))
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

// countRows defines count_rows for the draft.
func (j *job) countRows(ctx context.Context, expected int64) error {
	conn, err := j.draft.DB.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return duckdb.RegisterScalarUDF(conn, "count_rows", &rowCounter{expected: expected, report: j.report})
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
