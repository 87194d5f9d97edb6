package catalog

import (
	"slices"

	"assay/internal/access"
	"assay/internal/problem"
	"assay/internal/table"
)

const (
	partlySeen      = "Your access covers only some of the rows, and the figures count only those."
	withheldWarning = "A table has a warning that only those with full access may read. Ask an admin whether it affects this."
	withheldDoubt   = "Its values can be read in more than one way."
	doubtRemedy     = "Ask an admin to settle how it is read."
)

// Scrubbed returns a copy that keeps every name, and loses whatever could tell of a value that the caller may not see:
// statistics, notes, the names of files, and the words of warnings.
func (c *Catalog) Scrubbed(a access.Access) *Catalog {
	scrubbed := c.Clone()
	if !a.IsRestricted() {
		return scrubbed
	}
	scrubbed.Notes, scrubbed.Mapping = nil, nil
	for _, t := range scrubbed.Tables {
		isFiltered := c.IsFiltered(t.Name, a)
		if !t.Scrubbed && (isFiltered || slices.ContainsFunc(t.Columns,
			func(c *Column) bool { return a.Conceals(t.Name, c.Name) })) {
			t.scrub(a, isFiltered)
		}
		if isFiltered && !slices.Contains(t.Warnings, partlySeen) {
			t.Warnings = append(t.Warnings, partlySeen)
		}
	}
	return scrubbed
}

func (t *Table) scrub(a access.Access, isFiltered bool) {
	if t.Scrubbed, t.Notes = true, nil; len(t.Warnings) > 0 {
		t.Warnings = []string{withheldWarning}
	}
	if isFiltered {
		t.Rows, t.Files = 0, nil
	}
	for _, c := range t.Columns {
		if !isFiltered && !a.Conceals(t.Name, c.Name) {
			continue
		}
		if c.Stats = (Stats{}); c.Doubt != nil {
			c.Doubt.Cause, c.Doubt.Remedy = withheldDoubt, doubtRemedy
		}
	}
}

// IsFiltered reports whether a row filter is on a table, or on one that its rows link to. One on an unknown table may be.
func (c *Catalog) IsFiltered(name string, a access.Access) bool {
	return slices.ContainsFunc(a.RowFilters, func(f access.RowFilter) bool {
		filtered := c.Table(f.Table)
		return filtered == nil || filtered.Name == name ||
			slices.ContainsFunc(c.LinksInto(filtered.Name), func(l Link) bool { return l.From == name })
	})
}

// LinksInto returns the links by which rows lead to a table, directly or through others.
func (c *Catalog) LinksInto(name string) (links []Link) {
	for reached, i := []string{name}, 0; i < len(reached); i++ {
		for _, l := range c.Links {
			if l.To != reached[i] || l.From == name || l.Bridge {
				continue
			}
			if links = append(links, l); !slices.Contains(reached, l.From) {
				reached = append(reached, l.From)
			}
		}
	}
	return links
}

// masked is held as a doubted column is, so that it can be shown and nothing can rest on it.
func (c *Column) masked() Column {
	return Column{Name: c.Name, Type: table.Text, Role: Label, Description: c.Description, Synonyms: c.Synonyms, Avoid: c.Avoid,
		Physical: c.Physical, Doubt: &Doubt{Looks: table.Text, Masked: true, Cause: "A policy keeps its values from you.",
			Remedy: "List it without filtering, sorting or grouping by it, or ask an admin for access."}}
}

// IsMasked reports whether the column shows only stars.
func (c *Column) IsMasked() bool { return c.Doubt != nil && c.Doubt.Masked }

// Refusal is the error for a query that needs the values of a doubted column.
func (d Doubt) Refusal(column string) *problem.Error {
	if d.Masked {
		return problem.New("The column "+column+" is masked.", d.Cause, d.Remedy).OfKind(problem.Unanswerable)
	}
	return problem.New("The column "+column+" could not be read for sure.", d.Cause, d.Remedy).OfKind(problem.Unanswerable)
}
