package workspace

import (
	"context"

	"assay/internal/auth"
	"assay/internal/planner"
	"assay/internal/planner/teach"
	"assay/internal/planner/teach/proposal"
)

// Glossary is the taught words, as a caller sees them.
func (p *Pool) Glossary(caller auth.Caller) teach.Glossary {
	return teach.Glossary{Store: p.config.Store, Organization: caller.Organization, User: caller.ID, Now: p.config.Now}
}

// lastResort is the last planner, with one that asks about a word when it declines too.
type lastResort struct {
	planner.Planner
	asker planner.Planner
}

func (l lastResort) Decide(ctx context.Context, r planner.Request) (planner.Decision, error) {
	d, err := l.Planner.Decide(ctx, r)
	if err != nil || d.Intent != planner.Declined || r.Trial {
		return d, err
	}
	asking, err := l.asker.Decide(ctx, r)
	if err != nil || asking.Intent != planner.Clarify {
		return d, err
	}
	asking.Calls, asking.Warnings = d.Calls, d.Warnings
	return asking, nil
}

// Propose asks the model for additions to the catalog of a workspace's one source. Documents alone have no catalog.
func (w *Workspace) Propose(ctx context.Context) ([]proposal.Proposal, error) {
	part := w.Parts[0]
	if len(part.Catalog.Tables) == 0 {
		return []proposal.Proposal{}, nil
	}
	return proposal.Ask(ctx, w.Models.Planner,
		proposal.Source{Runner: w.Runner, Catalog: part.Catalog, Values: part.Values, HideValues: w.Models.HideValues})
}
