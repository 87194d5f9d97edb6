package values

import (
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"
	"unicode/utf8"
)

// columnValues is what was read from one column.
type columnValues struct {
	table, name    string
	complete, live bool
	values         []value
}

// encode lays the columns out as the sections of an index file.
func encode(columns []columnValues) (layout, []byte) {
	var l layout
	var lists [][]value
	count := 0
	for _, c := range columns {
		slices.SortFunc(c.values, commonestFirst)
		lists, count = append(lists, c.values), count+len(c.values)
		l.Columns = append(l.Columns,
			indexedColumn{Table: c.table, Name: c.name, Complete: c.complete, Live: c.live, End: uint32(count)})
	}
	all := slices.Concat(lists...)
	filed := fileAll(all)

	w := writer{make([]byte, 0, likelySize(all, filed))}
	l.Values = w.records(all)
	l.Postings = w.section(func() {
		for _, postings := range filed.drawers {
			for _, posting := range postings {
				w.data = binary.LittleEndian.AppendUint64(w.data, posting)
			}
		}
	})
	w.vocabulary(&l, filed.wordRows)
	return l, w.data
}

// likelySize spares a large file from being copied each time that it grows.
func likelySize(all []value, filed *filing) int {
	const perRecord, footer = 12, 1 << 10
	size := footer + perRecord*(len(all)+len(filed.wordRows))
	for _, v := range all {
		size += len(v.text)
	}
	for word := range filed.wordRows {
		size += len(word)
	}
	for _, postings := range filed.drawers {
		size += 8 * len(postings)
	}
	return size
}

// withFooter completes a file's sections with their layout.
func withFooter(l layout, sections []byte) ([]byte, error) {
	footer, err := json.Marshal(l)
	return binary.LittleEndian.AppendUint32(append(sections, footer...), uint32(len(footer))), err
}

type writer struct{ data []byte }

func (w *writer) section(write func()) section {
	start := len(w.data)
	write()
	return section{start, len(w.data) - start}
}

func (w *writer) records(values []value) (r records) {
	offsets, start := make([]byte, 4, 4*len(values)+4), len(w.data)
	r.Bodies = w.section(func() {
		for _, v := range values {
			w.data = append(binary.AppendVarint(w.data, v.rows), v.text...)
			offsets = binary.LittleEndian.AppendUint32(offsets, uint32(len(w.data)-start))
		}
	})
	r.Offsets = w.section(func() { w.data = append(w.data, offsets...) })
	return r
}

func (w *writer) vocabulary(l *layout, wordRows map[string]int64) {
	var byLength [longestWord + 1][]value
	for _, word := range slices.Sorted(maps.Keys(wordRows)) {
		length := utf8.RuneCountInString(word)
		byLength[length] = append(byLength[length], value{word, wordRows[word]})
	}
	var all []value
	for length, group := range byLength {
		all = append(all, group...)
		l.WordsUpTo[length] = len(all)
	}
	l.Words = w.records(all)
	l.Masks = w.section(func() {
		for _, word := range all {
			w.data = binary.LittleEndian.AppendUint32(w.data, letterMask(word.text))
		}
	})
}
