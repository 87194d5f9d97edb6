package resident

import (
	"slices"
	"strings"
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
	// sortedBy lists those of a whole table's columns in which each value's rows lie together.
	sortedBy []*storedColumn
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
		if strings.EqualFold(c.name, name) && (table == "" || table == c.table) {
			require(found == nil && c.name == name) // DuckDB's names ignore case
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
	rows, isOwn := inOrder()[:r.rows], false
	for _, c := range r.sortedBy {
		if at := slices.IndexFunc(tests, c.isCodedAs); at >= 0 && !isOwn {
			rows, isOwn = c.rowsWhere(tests[at]), true
			tests = slices.Delete(tests, at, at+1)
		}
	}
	require(len(rows) <= mostTested)
	if !isOwn {
		rows = slices.Clone(rows)
	}
	for _, test := range tests {
		holds := test.numbers
		rows = slices.DeleteFunc(rows, func(row int32) bool { return holds[test.codes[row]] == 0 })
	}
	return r.take(rows)
}

// rowsWhere looks at no row, for a test of the column by which they are sorted.
func (c *storedColumn) rowsWhere(test vector) (rows []int32) {
	var runs [][]int32
	count := 0
	for code, holds := range test.numbers {
		if holds == 1 {
			runs = append(runs, inOrder()[c.starts[code]:c.starts[code+1]])
			count += len(runs[len(runs)-1])
		}
	}
	require(count <= mostTested)
	return slices.Concat(runs...)
}

// leftJoin adds the columns of the one row that each key finds in a table.
func (r *relation) leftJoin(key vector, alias string, other *stored, by *storedColumn) {
	require(by != nil && by.codeOf != nil && by.typ == key.typ)
	if !key.isDistinct || key.size() > mostValues {
		key = key.compact()
	}
	matches := key.rowsIn(by)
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

// link is the row of another table that each of some values finds, or -1.
type link struct {
	to   *storedColumn
	rows []int32
}

func (v *values) rowsIn(to *storedColumn) []int32 {
	if last := v.link.Load(); last != nil && last.to == to {
		return last.rows
	}
	require(v.size() <= mostValues)
	rows := make([]int32, v.size())
	for code := range rows {
		row, ok := to.codeOf[v.at(int32(code))]
		if rows[code] = row; !ok || v.nulls[code] {
			rows[code] = -1
		}
	}
	v.link.Store(&link{to, rows})
	return rows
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
			pieces, t := merged(pieces...)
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
