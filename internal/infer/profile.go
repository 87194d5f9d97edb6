package infer

import (
	"fmt"
	"slices"
	"strings"

	"assay/internal/table"
)

const (
	// exactRows is the largest table whose distinct values are all counted, not estimated.
	exactRows = 100_000
	// listedRows is the largest whose values are quicker counted in a list.
	listedRows = 20_000
	// columnsPerScan keeps one statement within the engine's time and memory limits.
	columnsPerScan = 24
	// A column with up to fewValues is grouped whole. Of any other, only the first rows are sampled.
	fewValues  = 10_000
	maxSamples = 24
	maxCommon  = 8
)

// profile fills in the table's row count and each column's statistics and samples.
func (t *draft) profile(p *probe) {
	if p.isPartial(t.Table) {
		defer t.widen(p, t.Rows)
	}
	t.count(p)
}

func (t *draft) count(p *probe) {
	t.Rows = int64(p.numbers(t.quoted(), "count(*)")[0])
	for columns := range slices.Chunk(t.columns, columnsPerScan) {
		t.summarize(p, columns)
	}
	sampled := t.where(func(c *column) bool { return c.filled > 0 && c.isSampled() })
	for columns := range slices.Chunk(sampled, columnsPerScan) {
		t.sample(p, columns)
	}
}

func (t *draft) summarize(p *probe, columns []*column) {
	var items []string
	var types []table.Type
	for _, c := range columns {
		extreme := table.Number
		if c.Type.IsTime() {
			extreme = table.Timestamp
		}
		items, types = append(items, c.summary()), append(types, table.Integer, table.Integer, extreme, extreme, table.Boolean)
	}
	for _, row := range p.rows("SELECT "+strings.Join(items, ", ")+" FROM "+t.quoted(), types...) {
		for i, c := range columns {
			c.readSummary(row[len(row)/len(columns)*i:])
		}
	}
}

// summary selects the count, the distinct count, the least, the greatest and whether all are whole.
func (c *column) summary() string {
	distinct, extremes := "count(DISTINCT %[1]s)", "NULL, NULL, true"
	// Planning ten DISTINCT aggregates takes 40 ms, ten times what counting a small table's values in lists does.
	switch c.estimated = c.owner.Rows > exactRows; {
	case c.estimated:
		distinct = "approx_count_distinct(%[1]s)"
	case c.owner.Rows > listedRows:
	case c.Type == table.Text:
		distinct = "list_unique(list(CASE WHEN %[1]s IS NOT NULL THEN hash(%[1]s) END))" // a list cannot spill to disk
	default:
		distinct = "list_unique(list(%[1]s))"
	}
	switch {
	case c.Type == table.Integer:
		extremes = "min(%[1]s), max(%[1]s), true"
	case c.Type == table.Number:
		extremes = "min(%[1]s), max(%[1]s) FILTER (isfinite(%[1]s)), bool_and(%[1]s = trunc(%[1]s))"
	case c.Type.IsTime():
		extremes = "min(%[1]s), max(%[1]s) FILTER (isfinite(%[1]s)), true"
	}
	return fmt.Sprintf("count(%[1]s), "+distinct+", "+extremes, c.quoted())
}

func (c *column) readSummary(cells []any) {
	c.filled, _ = cells[0].(int64)
	distinct, _ := cells[1].(int64)
	c.Stats.Nulls, c.Stats.Distinct = c.owner.Rows-c.filled, min(distinct, c.filled)
	c.Stats.SetExtremes(cells[2], cells[3])
	c.whole, _ = cells[4].(bool)
}

func (c *column) isSampled() bool {
	return c.Type == table.Text || !c.Type.IsTime() && c.whole && c.Stats.Distinct <= fewValues
}

// sample reads each column's most frequent values, and so also counts those that have few.
func (t *draft) sample(p *probe, columns []*column) {
	// Each mention of a table binds all its columns, so those of a wide one are picked out once.
	chosen, with := t.quoted(), ""
	if len(t.columns) > columnsPerScan && t.Rows <= exactRows {
		chosen, with = "sampled_columns", fmt.Sprintf("WITH sampled_columns AS MATERIALIZED (SELECT %s FROM %s) ", quoteAll(namesOf(columns), ", "), chosen)
	}
	var selects []string
	for i, c := range columns {
		from, kinds := chosen, "NULL"
		if c.estimated && c.Stats.Distinct <= fewValues {
			kinds = "count(*) OVER ()"
		}
		if c.Stats.Distinct > fewValues {
			from = fmt.Sprintf("(FROM %s LIMIT %d)", from, fewValues)
		}
		selects = append(selects, fmt.Sprintf(`(SELECT %d AS i, left(v::VARCHAR, 200) AS text, n, %[5]s AS kinds
			FROM (SELECT %[2]s AS v, count(*) AS n FROM %[3]s WHERE %[2]s IS NOT NULL GROUP BY 1) ORDER BY n DESC, v LIMIT %[4]d)`,
			i, c.quoted(), from, maxSamples, kinds))
	}
	all := with + "FROM (" + strings.Join(selects, " UNION ALL ") + ") ORDER BY i, n DESC, text"
	for _, row := range p.rows(all, table.Integer, table.Text, table.Integer, table.Integer) {
		i, _ := row[0].(int64)
		text, _ := row[1].(string)
		c := columns[i]
		if kinds, isCounted := row[3].(int64); isCounted {
			c.Stats.Distinct, c.estimated = kinds, false
		}
		c.samples = append(c.samples, text)
	}
}
