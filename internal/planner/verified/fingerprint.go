package verified

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/table"
)

// fingerprint is what a plan uses of the catalog, as it was defined when the plan was confirmed.
type fingerprint []dependency

type dependency struct {
	Kind kind `json:"kind"`
	// Table is set for a column.
	Table      string `json:"table,omitempty"`
	Name       string `json:"name"`
	Definition string `json:"definition"`
}

type kind string

// The kinds, in the order that a change is best explained by.
const (
	metricKind kind = "metric"
	linkKind   kind = "link"
	entityKind kind = "entity"
	tableKind  kind = "table"
	columnKind kind = "column"
)

var kinds = []kind{metricKind, linkKind, entityKind, tableKind, columnKind}

// definedIn returns the dependency's definition in a catalog, or "" if it is gone. It leaves out whatever
// new rows can change, such as statistics, roles, and whether numbers are whole.
func (d dependency) definedIn(c *catalog.Catalog) string {
	switch d.Kind {
	case metricKind:
		if m := c.Metric(d.Name); m != nil {
			return m.Table + ": " + strings.TrimSpace(m.Expression)
		}
	case linkKind:
		if l := c.Link(d.Name); l != nil {
			return fmt.Sprintf("%s %q to %s %q", l.From, l.FromColumns, l.To, l.ToColumns)
		}
	case entityKind:
		if e := c.Entity(d.Name); e != nil {
			return fmt.Sprintf("%s %q named by %q", e.Table, e.Key, e.Label)
		}
	case tableKind:
		if c.Table(d.Name) != nil {
			return "table"
		}
	case columnKind:
		if column := c.Table(d.Table).Column(d.Name); column != nil {
			return string(family(column.Type))
		}
	}
	return ""
}

func family(t table.Type) table.Type {
	switch t {
	case table.Integer:
		return table.Number
	case table.Timestamp:
		return table.Date
	}
	return t
}

// changeSince returns why the catalog no longer gives a plan the meaning that it had, or nil.
func (p *Planner) changeSince(ctx context.Context, o *opened) *locale.Message {
	for _, d := range o.uses {
		switch d.definedIn(p.data.Catalog) {
		case d.Definition:
		case "":
			return d.says("verified.gone")
		default:
			return d.says("verified.changed")
		}
	}
	// With every part as it was, a new link or default can still lead the query along another path.
	now, err := p.fingerprintOf(ctx, o.Plan(o.plannedOn), o.plannedOn)
	if err != nil {
		return new(locale.M("verified.unfit"))
	}
	for _, d := range o.uses {
		if d.Kind == linkKind && !slices.Contains(now, d) {
			return d.says("verified.bypassed")
		}
	}
	return nil
}

func (d dependency) says(key string) *locale.Message {
	name := d.Name
	if d.Table != "" {
		name = d.Table + "." + name
	}
	return new(locale.M(key, "kind", locale.M("verified."+string(d.Kind)), "name", name))
}

func (f fingerprint) readsPersonal(c *catalog.Catalog) bool {
	return slices.ContainsFunc(f, func(d dependency) bool {
		column := c.Table(d.Table).Column(d.Name)
		return column != nil && column.Personal
	})
}
