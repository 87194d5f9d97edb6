package values

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"assay/internal/engine"
	"assay/internal/query"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// smallRows is the size up to which a table's values are quicker counted here than by a statement for each column.
const smallRows = 5000

// tallySmall counts the values of small tables' columns, in the given order and as far as they will find room.
// A table that fails, as one does that is too wide for a result, is left to its columns' own statements.
func tallySmall(ctx context.Context, s *engine.Session, all []target, order []int, room int) {
	byTable := map[string][]*target{}
	for _, i := range order {
		t := &all[i]
		if room -= int(t.distinct); room >= 0 && t.rows > 0 && t.rows <= smallRows && s.Partial(t.Table) == nil &&
			!t.samplesMislead(s) {
			byTable[t.Table] = append(byTable[t.Table], t)
		}
	}
	for _, columns := range byTable {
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
