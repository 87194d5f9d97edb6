package infer

import (
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// mostCollisions is the most of a table's values that could share their 64-bit hashes by chance.
const mostCollisions = 16

// tally counts the rows in which none of the columns is NULL, and their distinct combinations.
func (p *probe) tally(from string, columns []string) (filled, distinct int64) {
	n := p.numbers(fmt.Sprintf("(SELECT count(*) AS n FROM %s GROUP BY %s)", filledRows(from, columns), quoteAll(columns, ", ")),
		"sum(n)", "count(*)")
	return int64(n[0]), int64(n[1])
}

// tallyTable is tally for a whole table. Of a large one it counts hashes, in a third of the time. Rows whose hashes
// differ do so too, which proves them unique. Only a count that falls just short proves nothing.
func (p *probe) tallyTable(t *catalog.Table, columns []string) (filled, distinct int64) {
	if t.Rows > exactRows {
		if filled, distinct = p.tallyHashes(t, columns); distinct == filled || distinct < filled-mostCollisions {
			return filled, distinct
		}
	}
	return p.tally(sqltree.QuoteName(t.Name), columns)
}

func (p *probe) tallyHashes(t *catalog.Table, columns []string) (filled, distinct int64) {
	rows, last := filledRows(sqltree.QuoteName(t.Name), columns), len(columns)-1
	if isPackable(t.Column(columns[last])) {
		block, bits := packed(columns[last])
		n := p.numbers(fmt.Sprintf("(SELECT count(*) AS n, %s AS bits FROM %s GROUP BY hash(%s))",
			bits, rows, strings.Join(append(quoteEach(columns[:last]), block), ", ")), "sum(n)", "sum(bit_count(bits))")
		return int64(n[0]), int64(n[1])
	}
	// Were the order lost on the way, some hash would fail to rise, so that nothing could pass for unique.
	n := p.numbers(fmt.Sprintf("(SELECT h <= lag(h) OVER () AS repeats FROM (SELECT hash(%s) AS h FROM %s ORDER BY 1))",
		quoteAll(columns, ", "), rows), "count(*)", "count_if(repeats)")
	return int64(n[0]), int64(n[0] - n[1])
}

func isPackable(c *catalog.Column) bool {
	const largest = 1 << 62
	return c != nil && c.Type == table.Integer && c.Stats.Min > -largest && c.Stats.Max < largest
}

// packed gives the block of 64 integers that a value lies in, and the aggregate that has a bit for each value in a
// block. Ids and line numbers lie close together, so there are far fewer blocks to group by than values.
func packed(column string) (block, bits string) {
	value := "TRY_CAST(" + sqltree.QuoteName(column) + " AS BIGINT)"
	return value + " >> 6", "bit_or(1::UBIGINT << (" + value + " & 63)::UBIGINT)"
}

// overlap returns the share of from's distinct values that are in to, and the share of to's in from.
func (p *probe) overlap(from, to []*column) (forward, backward float64) {
	if p.isPartial(to[0].owner.Table) {
		return p.foundIn(from, to), 0
	}
	n := p.numbers(distinctSet(from, to)+" f LEFT JOIN "+distinctSet(to, from)+" t USING ("+strings.Join(positions(from), ", ")+")",
		"sum(bit_count(f.bits & t.bits))", "sum(bit_count(f.bits))")
	return n[0] / max(n[1], 1), n[0] / float64(max(to[0].filled, 1))
}

// distinctSet has one bit for each combination of some columns, under keys that match those of the other side.
func distinctSet(side, other []*column) string {
	keys, bits, last := quoteEach(namesOf(side)), "1", len(side)-1
	if isPackable(side[last].Column) && isPackable(other[last].Column) {
		keys[last], bits = packed(side[last].Name)
	}
	for i, position := range positions(side) {
		if side[i].Type.IsNumeric() != other[i].Type.IsNumeric() {
			keys[i] += "::VARCHAR"
		}
		keys[i] += " AS " + position
	}
	return fmt.Sprintf("(SELECT %s, %s AS bits FROM %s GROUP BY ALL)",
		strings.Join(keys, ", "), bits, filledRows(side[0].owner.quoted(), namesOf(side)))
}

func positions(columns []*column) (names []string) {
	for i := range columns {
		names = append(names, fmt.Sprint("assay_key_", i))
	}
	return names
}

func filledRows(from string, columns []string) string {
	return from + " WHERE " + quoteAll(columns, " IS NOT NULL AND ") + " IS NOT NULL"
}

func quoteAll(names []string, separator string) string {
	return strings.Join(quoteEach(names), separator)
}

func quoteEach(names []string) []string {
	quoted := slices.Clone(names)
	for i, n := range names {
		quoted[i] = sqltree.QuoteName(n)
	}
	return quoted
}
