package remote

import (
	"maps"
	"slices"
	"time"

	"assay/internal/source"
)

// Shape holds each column's type in the database, by table and column.
type Shape map[string]map[string]string

// Change is one difference between two readings of a schema.
type Change struct {
	At     time.Time `json:"at" doc:"When it was noticed."`
	What   string    `json:"what" enum:"table_added,table_removed,column_added,column_removed,type_changed"`
	Table  string    `json:"table"`
	Column string    `json:"column,omitempty"`
	From   string    `json:"from,omitempty"`
	To     string    `json:"to,omitempty"`
}

// Then returns the shape of a later reading, and how it differs. A table that could not be read counts as unchanged.
func (s Shape) Then(d *source.Dataset, at time.Time) (next Shape, changes []Change) {
	next = Shape{}
	for _, name := range d.LeftOut {
		next[name] = s[name]
	}
	for _, t := range d.Declared.Tables {
		next[t.Name] = map[string]string{}
		for _, c := range t.Columns {
			next[t.Name][c.Name] = c.Native
		}
	}
	for _, name := range inEither(s, next) {
		before, was := s[name]
		after, is := next[name]
		switch {
		case s == nil:
		case !was:
			changes = append(changes, Change{At: at, What: "table_added", Table: name})
		case !is:
			changes = append(changes, Change{At: at, What: "table_removed", Table: name})
		case before != nil:
			changes = append(changes, columnChanges(Change{At: at, Table: name}, before, after)...)
		}
	}
	return next, changes
}

func columnChanges(c Change, before, after map[string]string) (changes []Change) {
	for _, c.Column = range inEither(before, after) {
		var was, is bool
		c.From, was = before[c.Column]
		c.To, is = after[c.Column]
		switch {
		case !was:
			c.What = "column_added"
		case !is:
			c.What = "column_removed"
		case c.From != c.To:
			c.What = "type_changed"
		default:
			continue
		}
		changes = append(changes, c)
	}
	return changes
}

func inEither[M ~map[string]V, V any](a, b M) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(names)
	return slices.Compact(names)
}
