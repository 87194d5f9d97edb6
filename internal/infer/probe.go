package infer

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/query"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// sampleRows is how many of a table's first rows are read where a tendency is enough.
const sampleRows = 200_000

// couldBeUnique is the share of distinct values past which they are counted. DuckDB's estimates are often a quarter off.
const couldBeUnique = 0.5

// probe asks the data small questions. After its first failure it answers zeros and keeps the error, so
// that rules read as rules; whoever made it checks err at the end.
type probe struct {
	ctx     context.Context
	session *engine.Session
	// surveysEnd is when databases are asked no more.
	surveysEnd time.Time
	// args are the parameters of every statement.
	args []any
	err  error
}

func (p *probe) rows(sql string, types ...table.Type) [][]any {
	if p.err != nil {
		return nil
	}
	result, err := p.session.RunOnSamples(p.ctx, query.Statement{SQL: sql, Args: p.args}, types...)
	p.err = err
	return result.Rows
}

// numbers returns the aggregates of some rows, with zero for NULL.
func (p *probe) numbers(from string, aggregates ...string) []float64 {
	numbers, types := make([]float64, len(aggregates)), slices.Repeat([]table.Type{table.Number}, len(aggregates))
	for _, row := range p.rows("SELECT "+strings.Join(aggregates, ", ")+" FROM "+from, types...) {
		for i, cell := range row {
			numbers[i], _ = table.Float(cell)
		}
	}
	return numbers
}

// isUnique reports whether no two rows agree in all the columns. NULL agrees with nothing, as in a join.
func (p *probe) isUnique(t *catalog.Table, columns []string) bool {
	filled, distinct := p.tallyTable(t, columns)
	return filled == distinct && p.staysUnique(t, columns)
}

// isKey reports whether every row has its own combination of the columns.
func (p *probe) isKey(t *catalog.Table, columns []string) bool {
	if p.isPartial(t) {
		rows := p.numbers(sqltree.QuoteName(t.Name), "count(*)")[0]
		_, distinct := p.tally(sqltree.QuoteName(t.Name), columns)
		return distinct == int64(rows) && p.staysUnique(t, columns) && p.staysFilled(t, columns)
	}
	// In a very large table, the first rows refute most guesses at a small share of the cost.
	if t.Rows > 5*sampleRows {
		if _, distinct := p.tally(firstRows(t), columns); distinct < sampleRows {
			return false
		}
	}
	_, distinct := p.tallyTable(t, columns)
	return distinct == t.Rows
}

// settle replaces an estimate of distinct values with the count, if the column could be unique.
func (p *probe) settle(c *column) {
	switch {
	case !c.estimated || c.surveyed || c.variety() <= couldBeUnique:
	case p.isPartial(c.owner.Table):
		if c.surveyed = true; p.isUnique(c.owner.Table, []string{c.Name}) {
			c.Stats.Distinct, c.estimated = c.filled, false
		} else {
			c.Stats.Distinct = min(c.Stats.Distinct, c.filled-1)
		}
	default:
		_, c.Stats.Distinct = p.tallyTable(c.owner.Table, []string{c.Name})
		c.estimated = false
	}
}

// labelRepeats reports whether two of an entity's things share a label.
func (p *probe) labelRepeats(e catalog.Entity) bool {
	if len(e.Label) == 0 || len(e.Key) == 0 {
		return false
	}
	if p.session.Partial(e.Table) != nil {
		return true // showing the key too is never wrong
	}
	n := p.numbers(fmt.Sprintf("(SELECT min(nullif(concat_ws(' ', %s), '')) AS label FROM %s WHERE %s IS NOT NULL GROUP BY %s)",
		quoteAll(e.Label, ", "), sqltree.QuoteName(e.Table), quoteAll(e.Key, " IS NOT NULL AND "), quoteAll(e.Key, ", ")),
		"count(label)", "count(DISTINCT label)")
	return n[1] < n[0]
}

func firstRows(t *catalog.Table) string {
	return fmt.Sprintf("(FROM %s LIMIT %d)", sqltree.QuoteName(t.Name), sampleRows)
}
