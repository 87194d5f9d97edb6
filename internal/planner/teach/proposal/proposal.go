// Package proposal asks a model for synonyms, descriptions and metrics, and keeps those that pass its checks.
// Nothing here changes a catalog until Apply is called.
package proposal

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"assay/internal/catalog"
	"assay/internal/table"
	"assay/internal/words"
)

// The kinds of proposal.
const (
	Synonym     = "synonym"
	Description = "description"
	Metric      = "metric"
)

// Proposal is one addition to a catalog.
type Proposal struct {
	ID   string `json:"id"`
	Kind string `json:"kind" enum:"synonym,description,metric"`
	// Thing is what gets the synonym or description, or the new metric with its table.
	Thing      catalog.Thing `json:"thing"`
	Text       string        `json:"text" doc:"The synonym or the description."`
	Expression string        `json:"expression,omitempty" doc:"A metric's formula."`
	Unit       table.Unit    `json:"unit,omitempty"`
	Averaged   bool          `json:"averaged,omitempty"`
	Value      string        `json:"value,omitempty" doc:"What the metric came to over all rows, when it was proposed."`
}

// identity is the same when a model proposes the same again, so that it can stay dismissed.
func (p Proposal) identity() string {
	gist := p.Expression
	if p.Kind == Synonym {
		gist = words.Fold(p.Text)
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", p.Kind, p.Thing, gist)))
}

// Fits reports whether the proposal's target is in a catalog, and it would replace nothing there.
func (p Proposal) Fits(c *catalog.Catalog) bool {
	switch p.Kind {
	case Synonym:
		return has(c, p.Thing) && !isTaken(c, p.Text)
	case Description:
		text := description(c, p.Thing)
		return text != nil && *text == ""
	}
	return c.Table(p.Thing.Table) != nil && !isTaken(c, p.Thing.Name)
}

// Apply returns a copy of a catalog with those of the proposals that still fit.
func Apply(c *catalog.Catalog, proposals ...Proposal) (*catalog.Catalog, error) {
	c = c.Clone()
	for _, p := range proposals {
		switch {
		case !p.Fits(c):
		case p.Kind == Synonym:
			if err := c.Teach(p.Thing, p.Text); err != nil {
				return nil, err
			}
		case p.Kind == Description:
			*description(c, p.Thing) = p.Text
		default:
			c.Metrics = append(c.Metrics, catalog.Metric{Name: p.Thing.Name, Table: p.Thing.Table, Expression: p.Expression,
				Unit: p.Unit, Averaged: p.Averaged, Description: p.Text})
		}
	}
	return c, nil
}

func has(c *catalog.Catalog, t catalog.Thing) bool {
	return map[string]bool{"table": c.Table(t.Name) != nil, "column": c.Table(t.Table).Column(t.Name) != nil,
		"metric": c.Metric(t.Name) != nil, "entity": c.Entity(t.Name) != nil, "link": c.Link(t.Name) != nil}[t.Kind]
}

func description(c *catalog.Catalog, t catalog.Thing) *string {
	switch {
	case !has(c, t):
		return nil
	case t.Kind == "table":
		return &c.Table(t.Name).Description
	case t.Kind == "column":
		return &c.Table(t.Table).Column(t.Name).Description
	case t.Kind == "metric":
		return &c.Metric(t.Name).Description
	}
	return nil
}

// isTaken reports whether anything in a catalog is called by a name.
func isTaken(c *catalog.Catalog, name string) bool {
	key := words.Singular(words.Plain(name))
	return slices.ContainsFunc(c.Names(), func(other string) bool { return words.Singular(words.Plain(other)) == key })
}
