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
	var open []*column
	for columns := range slices.Chunk(t.columns, columnsPerScan) {
		open = append(open, t.summarize(p, columns)...)
	}
	for columns := range slices.Chunk(open, columnsPerScan) {
		t.inspect(p, columns)
	}
	sampled := t.where(func(c *column) bool { return c.filled > 0 && c.isSampled() })
	for columns := range slices.Chunk(sampled, columnsPerScan) {
		t.sample(p, columns)
	}
}

func (c *column) isSampled() bool {
	return c.Type == table.Text || !c.Type.IsTime() && c.whole && c.Stats.Distinct <= fewValues
}

// sample reads each column's most frequent values, and so also counts those that have few.
func (t *draft) sample(p *probe, columns []*column) {
	// Each mention of a table binds all its columns, so those of a wide or short one are picked out once.
	chosen, with := t.quoted(), ""
	if len(t.columns) > columnsPerScan && t.Rows <= exactRows || t.Rows <= fewValues {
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
