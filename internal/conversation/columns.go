package conversation

import (
	"slices"

	"assay/internal/access"
	"assay/internal/plan"
	"assay/internal/workspace"
)

// columnsRead lists all that typed queries on one source can have put in an answer. It is nil for any other plan, and
// where a table has notes, which may quote any of its columns.
func columnsRead(w *workspace.Workspace, sources []string, o *plan.Outcome) (read []access.Column) {
	if w == nil || o == nil || len(sources) != 1 {
		return nil
	}
	at := slices.Index(w.Sources, sources[0])
	if at < 0 {
		return nil
	}
	c := w.Parts[at].Catalog
	add := func(table string, names ...string) {
		for _, name := range names {
			if column := (access.Column{Table: table, Name: name}); !slices.Contains(read, column) {
				read = append(read, column)
			}
		}
	}
	for _, r := range o.Results {
		if r.Compiled == nil || r.Exhibit != nil || r.Err != nil {
			return nil
		}
		for _, name := range r.Used.Tables {
			t := c.Table(name)
			if t == nil || len(t.Notes) > 0 || len(t.Warnings) > 0 && !t.Scrubbed {
				return nil
			}
			add(name, "", t.Time, t.Snapshot)
		}
		for _, f := range r.Used.Columns {
			add(f.Table, "", f.Column)
		}
		for _, name := range r.Used.Links {
			l := c.Link(name)
			if l == nil {
				return nil
			}
			add(l.From, l.FromColumns...)
			add(l.To, l.ToColumns...)
		}
	}
	return read
}

// opensFor reports whether a reader's access covers what a stored answer read.
func (m memory) opensFor(grants access.Grants) bool {
	return grants.Cover(m.Read) || m.Columns != nil && grants.CoverColumns(m.Read, m.Columns)
}
