package app

import (
	"context"

	"assay/internal/locale"
	"assay/internal/semantic"
	"assay/internal/workspace"
)

// Catalog returns the catalog as YAML.
func (a *App) Catalog(ctx context.Context) ([]byte, error) {
	runner, err := a.Runner(ctx)
	if err != nil {
		return nil, err
	}
	return runner.Scope.Catalog.For(runner.Scope.Access).YAML()
}

func (a *App) draft(ctx context.Context) (workspace.Draft, error) {
	source, err := a.source()
	if err != nil {
		return workspace.Draft{}, err
	}
	return a.pool.Draft(ctx, organization, source)
}

// ImportedCatalog returns a catalog file that holds the user's edits and what a semantic model says, under a report.
func (a *App) ImportedCatalog(ctx context.Context, model []byte) ([]byte, error) {
	d, err := a.draft(ctx)
	if err != nil {
		return nil, err
	}
	defer d.Runner.Session.Release()
	c, carried, err := semantic.Import(ctx, d.Runner.Session, d.Runner.Scope, model, locale.English)
	if err != nil {
		return nil, err
	}
	edits, err := c.EditsSince(d.Unedited)
	return append([]byte(carried.Comment(locale.English)), edits...), err
}
