package app

import (
	"bytes"
	"context"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/infer"
	"assay/internal/plan"
	"assay/internal/query"
	"assay/internal/source"
)

// workspace is all that was worked out from one version of the data and of the user's catalog.
type workspace struct {
	data     engine.Data
	edits    []byte
	session  *engine.Session
	catalog  *catalog.Catalog
	planners *lineup
}

// Runner returns a runner over the sources as they now stand, so a file that changed since the
// last turn is read again.
func (a *App) Runner(ctx context.Context) (plan.Runner, error) {
	dataset, err := a.openSource(ctx)
	if err != nil {
		return plan.Runner{}, err
	}
	edits, err := a.edits.read()
	if err != nil {
		return plan.Runner{}, err
	}
	scope := query.Scope{Access: access.Full(organization, dataset.Source), Today: a.today()}
	// A lease for each turn finds the warm session, or replaces one that a fatal error broke.
	session, err := a.engine.Lease(ctx, scope.Access, dataset.Data)
	if err != nil {
		return plan.Runner{}, err
	}
	next := workspace{data: dataset.Data, edits: edits, session: session}
	if w := a.current; w != nil && w.data.Version == dataset.Version && bytes.Equal(w.edits, edits) {
		next.catalog, next.planners = w.catalog, w.planners
	} else {
		if next.catalog, err = a.describe(ctx, next, dataset, scope); err != nil {
			session.Release()
			return plan.Runner{}, err
		}
		a.warm(dataset)
	}
	if a.current != nil {
		a.current.session.Release()
	}
	a.current, scope.Catalog = &next, next.catalog
	return plan.Runner{Session: session, Scope: scope, MaxRows: a.settings.MaxRows}, nil
}

// describe infers the catalog, and lays the user's edits over it.
func (a *App) describe(ctx context.Context, w workspace, dataset *source.Dataset, scope query.Scope) (*catalog.Catalog, error) {
	var err error
	scope.Catalog, err = infer.Cached(ctx, w.session, dataset, scope.Access, a.cacheDir("catalog"))
	if err != nil || w.edits == nil {
		return scope.Catalog, err
	}
	return infer.Override(ctx, w.session, scope, w.edits)
}
