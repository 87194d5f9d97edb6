package infer

import (
	"fmt"
	"strings"

	"assay/internal/table"
)

// summarize reads each column's count, distinct count, extremes, and whether all its values are whole.
// It returns the columns of a large table whose extremes left that open.
func (t *draft) summarize(p *probe, columns []*column) (open []*column) {
	var items []string
	var types []table.Type
	for _, c := range columns {
		c.estimated = t.Rows > exactRows
		items = append(items, fmt.Sprintf("count(%[1]s), "+c.distinctCount()+", "+c.extremes(c.estimated), c.quoted()))
		types = append(append(types, table.Integer, table.Integer), c.extremesTypes()...)
	}
	t.readEach(p, columns, items, types, func(c *column, cells []any) {
		c.filled, _ = cells[0].(int64)
		distinct, _ := cells[1].(int64)
		c.Stats.Nulls, c.Stats.Distinct = t.Rows-c.filled, min(distinct, c.filled)
		if c.readExtremes(cells[2:]); c.estimated && cells[4] == nil {
			open = append(open, c)
		}
	})
	return open
}

// inspect reads the extremes again, row by row.
func (t *draft) inspect(p *probe, columns []*column) {
	var items []string
	var types []table.Type
	for _, c := range columns {
		items, types = append(items, fmt.Sprintf(c.extremes(false), c.quoted())), append(types, c.extremesTypes()...)
	}
	t.readEach(p, columns, items, types, (*column).readExtremes)
}

func (t *draft) readEach(p *probe, columns []*column, items []string, types []table.Type, read func(*column, []any)) {
	for _, row := range p.rows("SELECT "+strings.Join(items, ", ")+" FROM "+t.quoted(), types...) {
		for i, c := range columns {
			read(c, row[len(row)/len(columns)*i:])
		}
	}
}

func (c *column) distinctCount() string {
	// Planning ten DISTINCT aggregates takes 40 ms, ten times what counting a small table's values in lists does.
	switch {
	case c.estimated:
		return "approx_count_distinct(%[1]s)"
	case c.owner.Rows > listedRows:
		return "count(DISTINCT %[1]s)"
	case c.Type == table.Text:
		return "list_unique(list(CASE WHEN %[1]s IS NOT NULL THEN hash(%[1]s) END))" // a list cannot spill to disk
	}
	return "list_unique(list(%[1]s))"
}

// extremes selects the least, the greatest that is finite, and whether all are whole. In haste it selects a plain
// least and greatest, which DuckDB takes from a file's own statistics, and NULL for what those two leave open.
func (c *column) extremes(inHaste bool) string {
	switch {
	case !c.hasExtremes():
		return "NULL, NULL, true"
	case c.Type == table.Integer:
		return "min(%[1]s), max(%[1]s), true"
	case inHaste && c.Type.IsTime():
		return "min(%[1]s), max(%[1]s), CASE WHEN isfinite(max(%[1]s)) THEN true END"
	case inHaste:
		return `min(%[1]s), max(%[1]s),
			CASE WHEN isfinite(max(%[1]s)) AND (min(%[1]s) <> trunc(min(%[1]s)) OR max(%[1]s) <> trunc(max(%[1]s))) THEN false END`
	case c.Type.IsTime():
		return "min(%[1]s), max(%[1]s) FILTER (isfinite(%[1]s)), true"
	}
	return "min(%[1]s), max(%[1]s) FILTER (isfinite(%[1]s)), bool_and(%[1]s = trunc(%[1]s))"
}

func (c *column) extremesTypes() []table.Type {
	if c.Type.IsTime() {
		return []table.Type{table.Timestamp, table.Timestamp, table.Boolean}
	}
	return []table.Type{table.Number, table.Number, table.Boolean}
}

func (c *column) readExtremes(cells []any) {
	c.Stats.SetExtremes(cells[0], cells[1])
	c.whole, _ = cells[2].(bool)
}
