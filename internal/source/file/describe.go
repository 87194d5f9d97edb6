package file

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/source"
	"assay/internal/source/file/importer"
	"assay/internal/source/file/layout"
	"assay/internal/source/file/stack"
	"assay/internal/words"
)

func (b *builder) describe(tables []*stack.Table, stacks, version string) *manifest {
	declared := &catalog.Catalog{Source: SourceID, Notes: b.notes, Links: declaredLinks(tables)}
	m := &manifest{
		Dataset: source.Dataset{Data: engine.Data{Source: SourceID, Version: version}, Declared: declared},
		Stacks:  stacks, Copies: map[string]string{}, Reports: b.reports(tables),
	}
	for _, in := range b.inputs {
		for _, note := range in.Notes {
			declared.Notes = append(declared.Notes, in.name+": "+note)
		}
	}
	for _, t := range tables {
		switch key := b.inputOf(t.Parts[0]).Key; {
		case t.IsStack():
			t.Mount.Database, m.Databases = b.store.Path(stacks), append(m.Databases, stacks)
		case len(t.Mount.Parquet) > 0:
			m.Copies[t.Name] = key
		default:
			m.Databases = append(m.Databases, key)
		}
		knownByTable(t)
		if !hasColumns(t, t.Key) {
			t.Key = nil
		}
		declared.Tables, m.Mounts = append(declared.Tables, &t.Table), append(m.Mounts, t.Mount)
	}
	m.Databases = slices.Compact(m.Databases)
	return m
}

// knownByTable lets the table's name stand for the amounts of a pivot that nothing else names.
func knownByTable(t *stack.Table) {
	if hasUnnamed(t.Parts[0]) {
		t.Column(layout.Unnamed).Synonyms = []string{words.Plain(t.Name)}
	}
}

func hasUnnamed(part *stack.Part) bool {
	return slices.ContainsFunc(part.Columns, func(c importer.Column) bool { return c.Unnamed })
}

// declaredLinks returns the links that databases declare, between the tables' new names.
func declaredLinks(tables []*stack.Table) []catalog.Link {
	var links []catalog.Link
	for _, from := range tables {
		part := from.Parts[0]
		for _, link := range part.Links {
			at := slices.IndexFunc(tables, func(to *stack.Table) bool {
				return to.Parts[0].File == part.File && to.Parts[0].Table.Name == link.To
			})
			if at >= 0 && hasColumns(from, link.FromColumns) && hasColumns(tables[at], link.ToColumns) {
				link.From, link.To = from.Name, tables[at].Name
				links = append(links, link)
			}
		}
	}
	return links
}

// hasColumns is false when a key's column was left out, as one of binary data is.
func hasColumns(t *stack.Table, names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		return !slices.ContainsFunc(t.Columns, func(c *catalog.Column) bool { return c.Name == name })
	})
}
