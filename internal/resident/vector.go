package resident

import (
	"slices"
	"sync"
	"sync/atomic"
)

// values is a list of cells. Numbers are kept apart from texts, where the collector need not look.
type values struct {
	typ
	numbers []int64
	texts   []string
	nulls   []bool
	// isDistinct is set when no value is listed twice.
	isDistinct bool
	// link keeps the last join, since a foreign key meets the same table each time.
	link atomic.Pointer[link]
}

func (v *values) size() int { return len(v.nulls) }

func (v *values) at(code int32) cell {
	if v.kind == text {
		return cell{text: v.texts[code], isNull: v.nulls[code]}
	}
	return cell{number: v.numbers[code], isNull: v.nulls[code]}
}

func (v *values) add(c cell) {
	if v.nulls = append(v.nulls, c.isNull); v.kind == text {
		v.texts = append(v.texts, c.text)
	} else {
		v.numbers = append(v.numbers, c.number)
	}
}

// listed computes some values.
func listed(t typ, count int, at func(int32) cell) *values {
	require(count <= mostValues)
	v := &values{typ: t, nulls: make([]bool, 0, count)}
	if t.kind == text {
		v.texts = make([]string, 0, count)
	} else {
		v.numbers = make([]int64, 0, count)
	}
	for i := range int32(count) {
		v.add(at(i))
	}
	return v
}

// vector is a column: for each row, the place of its value. A key has far fewer values than rows, so whatever is
// computed from one key alone is computed once for each value. Nothing in a vector is ever changed.
type vector struct {
	*values
	codes []int32
}

// inOrder and zeros are the codes of vectors with a value for each row, and with one for all.
var (
	inOrder = sync.OnceValue(func() []int32 {
		codes := make([]int32, mostRows)
		for i := range codes {
			codes[i] = int32(i)
		}
		return codes
	})
	zeros = sync.OnceValue(func() []int32 { return make([]int32, mostRows) })
)

func byRow(t typ, rows int, at func(row int32) cell) vector {
	return vector{listed(t, rows, at), inOrder()[:rows]}
}

func constant(t typ, c cell, rows int) vector {
	return vector{listed(t, 1, func(int32) cell { return c }), zeros()[:rows]}
}

func (v vector) row(i int32) cell { return v.at(v.codes[i]) }

func (v vector) take(rows []int32) vector {
	codes := make([]int32, len(rows))
	for i, row := range rows {
		codes[i] = v.codes[row]
	}
	return vector{v.values, codes}
}

// compact has no more values than rows.
func (v vector) compact() vector {
	if v.size() <= len(v.codes) {
		return v
	}
	return byRow(v.typ, len(v.codes), v.row)
}

func (v vector) isCodedAs(other vector) bool {
	return v.size() == other.size() && len(v.codes) > 0 && &v.codes[0] == &other.codes[0]
}

// combine applies a function to the cells of some vectors, row by row.
func combine(t typ, args []vector, apply func([]cell) cell) vector {
	lead, cells := args[max(slices.IndexFunc(args, func(v vector) bool { return v.size() > 1 }), 0)], make([]cell, len(args))
	isApart := func(v vector) bool { return v.size() != 1 && !v.isCodedAs(lead) }
	if rows := len(lead.codes); rows < lead.size() || slices.ContainsFunc(args, isApart) {
		return byRow(t, rows, func(row int32) cell {
			for i, arg := range args {
				cells[i] = arg.row(row)
			}
			return apply(cells)
		})
	}
	return vector{listed(t, lead.size(), func(code int32) cell {
		for i, arg := range args {
			cells[i] = arg.at(min(code, int32(arg.size()-1)))
		}
		return apply(cells)
	}), lead.codes}
}

// strictly is combine for a function that gives NULL for any NULL.
func strictly(t typ, args []vector, apply func([]cell) cell) vector {
	return combine(t, args, func(cells []cell) cell {
		if slices.ContainsFunc(cells, func(c cell) bool { return c.isNull }) {
			return null
		}
		return apply(cells)
	})
}

func (v vector) cast(to typ) vector {
	if v.typ == to {
		return v
	}
	return combine(to, []vector{v}, func(c []cell) cell { return c[0].cast(v.typ, to) })
}

// merged is alike for vectors whose values go into one list. There DuckDB may round decimals to the lesser scale.
func merged(vectors ...vector) ([]vector, typ) {
	all, t := alike(vectors...)
	require(!slices.ContainsFunc(vectors, func(v vector) bool { return v.scale > 0 && v.scale < t.scale }))
	return all, t
}

// alike brings vectors to their common type.
func alike(vectors ...vector) ([]vector, typ) {
	var t typ
	for _, v := range vectors {
		t = common(t, v.typ)
	}
	cast := make([]vector, len(vectors))
	for i, v := range vectors {
		cast[i] = v.cast(t)
	}
	return cast, t
}
