// Package values finds the stored values that people mean by the words that they type.
package values

import (
	"os"
	"slices"
	"sort"
	"strings"
)

// Match is one value of one column.
type Match struct {
	Table, Column, Value string
	// Rows counts the rows that hold the value.
	Rows int64
	// Whole is set when the words are the entire value.
	Whole bool
	// Cut is set on every match of a column that has, or may have, more of them than Find returns.
	Cut bool
}

// MaxMatches is the most that Find returns from one column, whole matches and partial ones each.
const MaxMatches = 300

// Index holds the values that one caller may see. It is safe for concurrent use, and a nil Index is empty.
type Index struct {
	layout
	// checked describes the file at path as it was mapped. It is nil for an index in memory.
	path    string
	checked os.FileInfo
	recent  recent
}

// Of returns an index of the given values, in memory. Each of their columns counts as complete.
func Of(matches []Match) *Index {
	var columns []columnValues
	for _, m := range matches {
		i := slices.IndexFunc(columns, func(c columnValues) bool { return c.table == m.Table && c.name == m.Column })
		if i < 0 {
			i, columns = len(columns), append(columns, columnValues{table: m.Table, name: m.Column, complete: true})
		}
		columns[i].values = append(columns[i].values, value{m.Value, m.Rows})
	}
	return inMemory(encode(columns))
}

// Find returns the values that contain the phrase as consecutive words, whatever their case, accents and
// number. Whole matches come first, and within a column the most frequent. A value that equals the phrase
// but for spaces is whole too: "flashcard" finds "Flash Card".
func (x *Index) Find(phrase []string) []Match {
	if x == nil {
		return nil
	}
	text := strings.Join(phrase, " ")
	matches, isKnown := x.recent.get(text)
	if !isKnown {
		matches = x.find(termsOf(text))
		x.recent.add(text, matches)
	}
	return slices.Clone(matches)
}

func (x *Index) find(typed terms) []Match {
	if len(typed.singular) == 0 {
		return nil
	}
	f := finding{index: x, seen: map[uint32]bool{}, cut: map[columnName]bool{}}
	for _, key := range typed.wholeKeys() {
		f.collect(x.postingsOf(key), true, func(t terms) bool { return slices.Contains(t.wholeKeys(), key) })
	}
	var rarest span
	for i, key := range typed.phraseKeys() {
		if s := x.postingsOf(key); i == 0 || s.to-s.from < rarest.to-rarest.from {
			rarest = s
		}
		if rarest.from == rarest.to {
			break
		}
	}
	f.collect(rarest, false, typed.isWithin)
	for i, m := range f.matches {
		f.matches[i].Cut = f.cut[columnName{m.Table, m.Column}]
	}
	return f.matches
}

// Complete reports whether every value of the column is indexed, so that no match means no such value.
func (x *Index) Complete(table, column string) bool {
	return x != nil && slices.ContainsFunc(x.Columns, func(c indexedColumn) bool {
		return c.Complete && !c.Live && c.Table == table && c.Name == column
	})
}

type columnName struct{ table, name string }

type finding struct {
	index   *Index
	matches []Match
	seen    map[uint32]bool
	cut     map[columnName]bool
}

// collect adds the values in a span of postings that pass the test, which weeds out hash collisions.
func (f *finding) collect(s span, whole bool, test func(terms) bool) {
	x := f.index
	for s.from < s.to {
		first := x.idAt(s.from)
		column := x.Columns[sort.Search(len(x.Columns)-1, func(i int) bool { return x.Columns[i].End > first })]
		end := s.from + max(1, sort.Search(s.to-s.from, func(i int) bool { return x.idAt(s.from+i) >= column.End }))
		for taken := 0; s.from < end; s.from++ {
			id := x.idAt(s.from)
			v := x.value(id)
			if f.seen[id] || !test(termsOf(v.text)) {
				continue
			}
			if taken++; taken > MaxMatches {
				f.cut[columnName{column.Table, column.Name}] = true
				break
			}
			if f.seen[id] = true; column.Live && !column.Complete {
				f.cut[columnName{column.Table, column.Name}] = true
			}
			f.matches = append(f.matches, Match{Table: column.Table, Column: column.Name, Value: v.text, Rows: v.rows, Whole: whole})
		}
		s.from = end
	}
}
