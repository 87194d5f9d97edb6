package registry

import (
	"context"

	"assay/internal/auth"
	"assay/internal/catalog"
	"assay/internal/semantic"
	"assay/internal/workspace"
)

// SemanticModel is a file to carry over into a catalog.
type SemanticModel struct {
	Text string `json:"text" doc:"An Apache Ossie model, or dbt's semantic manifest."`
}

// ImportModel adds what a semantic model says to a source's edits.
func (r *Registry) ImportModel(ctx context.Context, caller auth.Caller, id string, m SemanticModel) (carried semantic.Carried, err error) {
	_, err = r.edit(ctx, caller, id, anyVersion, func(d workspace.Draft) (c *catalog.Catalog, err error) {
		c, carried, err = semantic.Import(ctx, d.Runner.Session, d.Runner.Scope, []byte(m.Text), caller.Speaks())
		return c, err
	})
	return carried, err
}
