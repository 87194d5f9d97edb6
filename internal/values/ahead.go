package values

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"assay/internal/engine"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// smallRows is the size up to which a table's values are quicker counted here than by a statement for each column.
const smallRows = 5000

// tallyAhead counts the values of local columns side by side, in the given order and as far as they will find room.
func tallyAhead(ctx context.Context, s *engine.Session, all []target, order []int, room int) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), 4))
	start := func(work func() error) {
		group.Go(func() (err error) {
			defer problem.Recover(&err)
			return work()
		})
	}
	small := map[string][]*target{}
	for _, i := range order {
		t := &all[i]
		switch room -= int(t.distinct); {
		case room < 0 || t.rows == 0 || s.Partial(t.Table) != nil || t.samplesMislead(s):
		case t.rows <= smallRows:
			small[t.Table] = append(small[t.Table], t)
		case !t.mayBeNotes:
			start(func() (err error) {
				t.tallied, err = t.commonest(ctx, s, maxColumnValues)
				return err
			})
		}
	}
	for _, columns := range small {
		start(func() error { tallySmall(ctx, s, columns); return nil })
	}
	return group.Wait()
}

// tallySmall reads columns of one table. If that fails, as it does when they are too wide for a result, each is left
// to its own statement.
func tallySmall(ctx context.Context, s *engine.Session, columns []*target) {
	items, visible := make([]string, len(columns)), columns[0].Visible
	for i, t := range columns {
		items[i] = sqltree.QuoteName(t.Column)
	}
	st := query.Statement{SQL: fmt.Sprintf("SELECT left(COLUMNS(*)::VARCHAR, %d) FROM (SELECT %s FROM (%s))",
		maxValueLength+1, strings.Join(items, ", "), visible.SQL), Args: visible.Args}
	result, err := s.RunOnSamples(ctx, st, slices.Repeat([]table.Type{table.Text}, len(columns))...)
	for i := 0; i < len(columns) && err == nil && !result.IsCut(); i++ {
		columns[i].tallied = tally(result.Rows, i)
	}
}

// tally returns a column's texts with their counts, the commonest first.
func tally(rows [][]any, column int) []value {
	counts := map[string]int64{}
	for _, row := range rows {
		if text, isFilled := row[column].(string); isFilled {
			counts[text]++
		}
	}
	tallied := make([]value, 0, len(counts))
	for text, count := range counts {
		tallied = append(tallied, value{text, count})
	}
	slices.SortFunc(tallied, commonestFirst)
	return tallied
}

func commonestFirst(a, b value) int {
	if a.rows != b.rows {
		return cmp.Compare(b.rows, a.rows)
	}
	return strings.Compare(a.text, b.text)
}
