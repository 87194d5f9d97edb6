package catalog

import (
	"fmt"
	"slices"
	"strings"

	"assay/internal/access"
	"assay/internal/problem"
)

// Way is the link without its names.
func (l Link) Way() access.Link {
	return access.Link{From: l.From, FromColumns: l.FromColumns, To: l.To, ToColumns: l.ToColumns}
}

// Limit returns the access that some limits leave of the source. It fails if they name anything that the catalog
// lacks, since what was renamed would otherwise be shown.
func (c *Catalog) Limit(organization string, l access.Limits) (access.Access, error) {
	a := access.Full(organization, c.Source)
	a.RowFilters, a.Hidden, a.Masked, a.Marks = l.RowFilters, slices.Clone(l.Hidden), l.Masked, []string{l.Mark(c.Source)}
	named := slices.Clone(l.Hidden)
	for _, f := range l.RowFilters {
		named = append(named, access.Column{Table: f.Table})
	}
	for _, m := range l.Masked {
		named = append(named, m.Column)
	}
	for _, n := range named {
		switch t := c.Table(n.Table); {
		case t == nil:
			return access.Access{}, misfit(fmt.Sprintf("The source has no table named %q.", n.Table))
		case n.Name != "" && t.Column(n.Name) == nil:
			return access.Access{}, misfit(fmt.Sprintf("The table %s has no column named %q.", t.Name, n.Name))
		}
	}
	for _, needed := range l.Links {
		if !slices.ContainsFunc(c.Links, func(l Link) bool { return fmt.Sprintf("%q", l.Way()) == fmt.Sprintf("%q", needed) }) {
			return access.Access{}, misfit(fmt.Sprintf("A row filter reached %s through its link to %s by %s, which is gone.",
				needed.From, needed.To, strings.Join(needed.FromColumns, ", ")))
		}
	}
	for _, t := range c.Tables {
		if !slices.Contains(l.Tables, t.Name) {
			a.Hidden = append(a.Hidden, access.Column{Table: t.Name})
		}
		for _, column := range t.Columns {
			if l.IsNew(t.Name, column.Name) {
				a.Hidden = append(a.Hidden, access.Column{Table: t.Name, Name: column.Name})
			}
		}
	}
	return a, nil
}

func misfit(cause string) error {
	return problem.New("The policy does not fit its source.", cause, "Correct the policy or the source's catalog.").
		OfKind(problem.Usage).See("docs/access.md#when-the-data-changes")
}
