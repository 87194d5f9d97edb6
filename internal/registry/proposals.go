package registry

import (
	"context"
	"database/sql"
	"slices"

	"assay/internal/auth"
	"assay/internal/catalog"
	"assay/internal/planner/teach/proposal"
	"assay/internal/problem"
	"assay/internal/store"
	"assay/internal/workspace"
)

// Proposals is what a model proposed for a source's catalog, and nobody has yet accepted or dismissed.
type Proposals struct {
	State   string              `json:"state" enum:"unasked,asking,done,failed"`
	Problem *problem.Error      `json:"problem,omitempty" doc:"Why the last request failed."`
	Items   []proposal.Proposal `json:"items" nullable:"false"`

	settled []string
}

// Verdict picks proposals.
type Verdict struct {
	IDs []string `json:"ids" minItems:"1" maxItems:"200"`
}

const selectProposals = "SELECT state, problem, waiting, settled FROM catalog_proposals WHERE organization = $1 AND source = $2"

func (p *Proposals) fields() []any {
	return []any{&p.State, store.JSON(&p.Problem), store.JSON(&p.Items), store.JSON(&p.settled)}
}

// Proposals returns those that still fit the catalog, to a caller who may edit it.
func (r *Registry) Proposals(ctx context.Context, caller auth.Caller, id string) (Proposals, error) {
	if _, err := r.findManaged(ctx, caller, id); err != nil {
		return Proposals{}, err
	}
	stored, err := store.Rows(ctx, r.config.Store, (*Proposals).fields, selectProposals, caller.Organization, id)
	p := append(stored, Proposals{State: "unasked", Items: []proposal.Proposal{}})[0]
	if err != nil || len(p.Items) == 0 {
		return p, err
	}
	err = r.draft(ctx, caller, id, func(_ row, d workspace.Draft) error {
		p.Items = slices.DeleteFunc(p.Items, func(each proposal.Proposal) bool { return !each.Fits(d.Runner.Scope.Catalog) })
		return nil
	})
	return p, err
}

func (r *Registry) picked(ctx context.Context, caller auth.Caller, id string, v Verdict) ([]proposal.Proposal, error) {
	p, err := r.Proposals(ctx, caller, id)
	picked := slices.DeleteFunc(p.Items, func(each proposal.Proposal) bool { return !slices.Contains(v.IDs, each.ID) })
	if err == nil && len(picked) < len(slices.Compact(slices.Sorted(slices.Values(v.IDs)))) {
		err = problem.Missing("proposal")
	}
	return picked, err
}

// AcceptProposals adds proposals to the catalog in one edit, which is checked like any other.
func (r *Registry) AcceptProposals(ctx context.Context, caller auth.Caller, id string, v Verdict) (Proposals, error) {
	picked, err := r.picked(ctx, caller, id, v)
	if err == nil {
		_, err = r.edit(ctx, caller, id, anyVersion, func(d workspace.Draft) (*catalog.Catalog, error) {
			return proposal.Apply(d.Runner.Scope.Catalog, picked...)
		})
	}
	if err != nil {
		return Proposals{}, err
	}
	return r.settle(ctx, caller, id, v)
}

// DismissProposals drops proposals.
func (r *Registry) DismissProposals(ctx context.Context, caller auth.Caller, id string, v Verdict) (Proposals, error) {
	if _, err := r.picked(ctx, caller, id, v); err != nil {
		return Proposals{}, err
	}
	return r.settle(ctx, caller, id, v)
}

// settle keeps proposals from being shown again, even if the model repeats them.
func (r *Registry) settle(ctx context.Context, caller auth.Caller, id string, v Verdict) (Proposals, error) {
	err := r.changeProposals(ctx, caller.Organization, id, func(p *Proposals) { p.settled = append(p.settled, v.IDs...) })
	if err != nil {
		return Proposals{}, err
	}
	return r.Proposals(ctx, caller, id)
}

// changeProposals does nothing for a source that is gone. Its first update locks the row.
func (r *Registry) changeProposals(ctx context.Context, organization, id string, change func(*Proposals)) error {
	const mine = " WHERE organization = $1 AND source = $2"
	return r.config.Store.Write(ctx, func(tx *sql.Tx) error {
		if found, err := store.Changed(ctx, tx, "UPDATE catalog_proposals SET state = state"+mine, organization, id); !found {
			return err
		}
		stored, err := store.Collect(ctx, tx, (*Proposals).fields, selectProposals, organization, id)
		if err != nil {
			return err
		}
		p := &stored[0]
		change(p)
		p.Items = slices.DeleteFunc(p.Items, func(each proposal.Proposal) bool { return slices.Contains(p.settled, each.ID) })
		_, err = tx.ExecContext(ctx, "UPDATE catalog_proposals SET state = $3, problem = $4, waiting = $5, settled = $6"+mine,
			organization, id, p.State, store.JSON(p.Problem), store.JSON(p.Items), store.JSON(p.settled))
		return err
	})
}
