package resident

import (
	"slices"
	"sync"

	"assay/internal/table"
)

// relation is rows on their way through a statement.
type relation struct {
	rows    int
	columns []column
	// groups is set for the rows of a GROUP BY, while their aggregates are computed.
	groups *grouping
	// isPart is set while it has a table's rows with only some of their columns.
	isPart bool
}

// column is worked out only if it is read.
type column struct {
	table, name string
	read        func() vector
}

func (r *relation) add(table, name string, read func() vector) {
	r.columns = append(r.columns, column{table, name, sync.OnceValue(read)})
}

// find returns nil if there is no such column.
func (r *relation) find(table, name string) (found *column) {
	for i, c := range r.columns {
		if c.name == name && (table == "" || table == c.table) {
			require(found == nil)
			found = &r.columns[i]
		}
	}
	return found
}

func (r *relation) take(rows []int32) *relation {
	taken := &relation{rows: len(rows), isPart: r.isPart}
	for _, c := range r.columns {
		taken.add(c.table, c.name, func() vector { return c.read().take(rows) })
	}
	return taken
}

// keeping returns the rows for which all the tests hold.
func (r *relation) keeping(tests []vector) *relation {
	rows := inOrder()[:r.rows]
	for i, test := range tests {
		require(test.typ == condition)
		kept := rows[:0]
		if i == 0 {
			kept = make([]int32, 0, test.trues())
		}
		for _, row := range rows {
			if test.numbers[test.codes[row]] == 1 {
				kept = append(kept, row)
			}
		}
		rows = kept
	}
	return r.take(rows)
}

func (v vector) trues() (count int64) {
	for _, code := range v.codes {
		count += v.numbers[code]
	}
	return count
}

// leftJoin adds the columns of the one row that each key finds in a table.
func (r *relation) leftJoin(key vector, alias string, other *stored, by *storedColumn) {
	require(by != nil && by.codeOf != nil && by.typ == key.typ)
	key = key.compact()
	require(key.size() <= mostValues)
	matches := make([]int32, key.size())
	for code := range matches {
		row, ok := by.codeOf[key.at(int32(code))]
		if matches[code] = row; !ok || key.nulls[code] {
			matches[code] = -1
		}
	}
	for name, c := range other.columns {
		r.add(alias, name, func() vector {
			return vector{listed(c.typ, len(matches), func(code int32) cell {
				if matches[code] < 0 {
					return null
				}
				return c.row(matches[code])
			}), key.codes}
		})
	}
	r.isPart = true
}

// stacked is the UNION ALL of some relations.
func stacked(parts []*relation) *relation {
	all := &relation{}
	for _, part := range parts {
		all.rows += part.rows
	}
	require(all.rows <= mostValues)
	for i, first := range parts[0].columns {
		all.add("", first.name, func() vector {
			var pieces []vector
			for _, part := range parts {
				pieces = append(pieces, part.columns[i].read())
			}
			pieces, t := alike(pieces...)
			whole := vector{&values{typ: t}, inOrder()[:all.rows]}
			for _, piece := range pieces {
				for _, code := range piece.codes {
					whole.add(piece.at(code))
				}
			}
			return whole
		})
	}
	return all
}

// leading returns the first rows in an order. Most rows are compared only with the last of those that lead so far.
func leading(rows, limit int, compare func(a, b int32) int) (leaders []int32) {
	last := int32(-1)
	for row := range int32(rows) {
		if last >= 0 && compare(row, last) >= 0 {
			continue
		}
		if leaders = append(leaders, row); len(leaders) > 2*limit {
			slices.SortFunc(leaders, compare)
			leaders, last = leaders[:limit], leaders[limit]
		}
	}
	slices.SortFunc(leaders, compare)
	return leaders[:min(limit, len(leaders))]
}

// cells returns the rows as a result holds them.
func (r *relation) cells(columns []table.Column) (rows [][]any) {
	require(len(columns) == len(r.columns) && r.rows <= mostValues)
	for row := range int32(r.rows) {
		cells := make([]any, len(columns))
		for i, c := range r.columns {
			v := c.read()
			cells[i] = v.row(row).shown(v.typ, columns[i].Type)
		}
		rows = append(rows, cells)
	}
	return rows
}
