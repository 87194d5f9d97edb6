package access

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Whatever is stored keeps a reading: the ids of the sources that it read, and a mark for each that was read under
// limits. A mark holds a digest of each limit, so it tells whether other limits are looser, and nothing else.

// Grants holds the mark of each source that a caller may use. That of a whole source is empty.
type Grants map[string]string

// mark is the text SOURCE~ROWS~COLUMNS~TABLES~KNOWN, taken apart. Each list is sorted.
type mark struct {
	rows, columns, tables []string
	// known stands for Limits.Columns. It holds each table's digest, alone and followed by that of each column.
	known []string
}

const digestLength = 12

// The degrees to which a column is kept back. Each implies those before it.
const (
	lastFour = iota
	masked
	hidden
)

// Mark is empty for no limits.
func (l Limits) Mark(source string) string {
	if !l.Limited {
		return ""
	}
	var m mark
	conceal := func(c Column, degree int) {
		for d := range degree + 1 {
			m.columns = append(m.columns, c.digest(d))
		}
	}
	for _, f := range l.RowFilters {
		m.rows = append(m.rows, digest(f))
	}
	for _, link := range l.Links {
		m.rows = append(m.rows, digest(link))
	}
	for _, c := range l.Hidden {
		conceal(c, hidden)
	}
	for _, c := range l.Masked {
		conceal(c.Column, map[bool]int{true: lastFour, false: masked}[c.LastFour])
	}
	if l.NoDocuments {
		m.columns = append(m.columns, digest("documents"))
	}
	for _, table := range l.Tables {
		m.tables = append(m.tables, digest(strings.ToLower(table)))
	}
	for table, names := range l.Columns {
		m.known = append(m.known, digest(table))
		for _, name := range names {
			m.known = append(m.known, Column{table, name}.entry())
		}
	}
	for _, digests := range [][]string{m.rows, m.columns, m.tables, m.known} {
		source += "~" + strings.Join(slices.Compact(slices.Sorted(slices.Values(digests))), ".")
	}
	return source
}

func (c Column) digest(degree int) string {
	return digest([]string{strings.ToLower(c.Table), strings.ToLower(c.Name), fmt.Sprint(degree)})
}

// entry is the column as a mark's known list has it.
func (c Column) entry() string {
	return digest(strings.ToLower(c.Table)) + digest(strings.ToLower(c.Name))
}

// isNew is Limits.IsNew for an entry.
func (m mark) isNew(entry string) bool {
	return holds(m.known, entry[:digestLength]) && !holds(m.known, entry)
}

func digest(value any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", value))
	return base64.RawURLEncoding.EncodeToString(sum[:])[:digestLength]
}

func readMark(text string) mark {
	parts := append(strings.Split(text, "~"), "", "", "", "")
	list := func(at int) []string { return strings.FieldsFunc(parts[at], func(r rune) bool { return r == '.' }) }
	return mark{list(1), list(2), list(3), list(4)}
}

func holds(sorted []string, digests ...string) bool {
	return !slices.ContainsFunc(digests, func(d string) bool { _, found := slices.BinarySearch(sorted, d); return !found })
}

// Whole grants all of some sources.
func Whole(sources ...string) Grants {
	g := Grants{}
	for _, source := range sources {
		g[source] = ""
	}
	return g
}

// Sources lists those that are granted, in whole or in part.
func (g Grants) Sources() []string { return slices.Sorted(maps.Keys(g)) }

// Reading is that of something which the caller makes now from some sources.
func (g Grants) Reading(sources ...string) []string {
	reading := slices.Clone(sources)
	for _, source := range sources {
		if g[source] != "" {
			reading = append(reading, g[source])
		}
	}
	return reading
}

// Reading is that of something which was made under the access.
func (a Access) Reading() []string { return slices.Concat(a.Sources, a.Marks) }

// SourcesIn leaves out a reading's marks.
func SourcesIn(reading []string) []string {
	return slices.DeleteFunc(slices.Clone(reading), func(entry string) bool { return strings.Contains(entry, "~") })
}

// Cover reports whether the caller may see all that whoever made a reading could.
func (g Grants) Cover(reading []string) bool {
	return g.each(reading, func(own, made mark, wasLimited bool) bool {
		return wasLimited && holds(made.rows, own.rows...) && holds(made.columns, own.columns...) &&
			holds(own.tables, made.tables...) && !slices.ContainsFunc(made.known, own.isNew)
	})
}

// CoverColumns is Cover for something that holds nothing but some columns. One with no name stands for its table's being read.
func (g Grants) CoverColumns(reading []string, columns []Column) bool {
	return g.each(reading, func(own, made mark, _ bool) bool {
		return holds(made.rows, own.rows...) && !slices.ContainsFunc(columns, func(c Column) bool {
			return holds(own.columns, c.digest(lastFour)) || holds(own.columns, Column{Table: c.Table}.digest(hidden)) ||
				c.Name == "" && !holds(own.tables, digest(strings.ToLower(c.Table))) || c.Name != "" && own.isNew(c.entry())
		})
	})
}

// each reports whether every source of a reading is granted: in whole, or under a mark that passes a test.
func (g Grants) each(reading []string, passes func(own, made mark, wasLimited bool) bool) bool {
	return !slices.ContainsFunc(SourcesIn(reading), func(source string) bool {
		own, isGranted := g[source]
		if own == "" {
			return !isGranted
		}
		var made string
		if at := slices.IndexFunc(reading, func(entry string) bool { return strings.HasPrefix(entry, source+"~") }); at >= 0 {
			made = reading[at]
		}
		return !passes(readMark(own), readMark(made), made != "")
	})
}
