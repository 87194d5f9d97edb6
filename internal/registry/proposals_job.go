package registry

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"assay/internal/auth"
	"assay/internal/jobs"
	"assay/internal/planner/teach/proposal"
	"assay/internal/problem"
	"assay/internal/store"
	"assay/internal/workspace"
)

// A model is asked about a source by itself only once, so that waits until the files and corrections have come to rest.
const proposeInterval, proposeAfter = 2 * time.Minute, 3 * time.Minute

type proposeJob struct {
	Organization string `json:"organization"`
	Source       string `json:"source"`
}

func (proposeJob) Kind() string { return "source.propose" }

// A queue of their own keeps slow models from holding up imports.
var proposeOptions = jobs.Options{Queue: jobs.Queue{Name: "proposals", Workers: 1}}

// FindUnproposed starts the first request for each ready source whose organization has a model.
func (r *Registry) FindUnproposed(ctx context.Context) error {
	due, err := store.Rows(ctx, r.config.Store, func(j *proposeJob) []any { return []any{&j.Organization, &j.Source} },
		`SELECT organization, id FROM sources s WHERE live_revision = revision AND kind <> $1 AND updated_at < $2 AND NOT EXISTS
		(SELECT 1 FROM catalog_proposals p WHERE p.organization = s.organization AND p.source = s.id)`, Demo, r.now().Add(-proposeAfter))
	hasModel := map[string]bool{}
	for _, job := range due {
		if _, known := hasModel[job.Organization]; !known {
			models, failure := r.config.Models(ctx, job.Organization)
			hasModel[job.Organization], err = models.Planner != nil, errors.Join(err, failure)
		}
		if hasModel[job.Organization] {
			err = errors.Join(err, r.startProposing(ctx, job, "NOTHING"))
		}
	}
	return err
}

// Propose has the model asked again, unless it is being asked now.
func (r *Registry) Propose(ctx context.Context, caller auth.Caller, id string) (Proposals, error) {
	if _, err := r.findManaged(ctx, caller, id); err != nil {
		return Proposals{}, err
	}
	models, err := r.config.Models(ctx, caller.Organization)
	if err == nil && models.Planner == nil {
		err = cmp.Or[error](models.Spent, proposal.NoModel())
	}
	if err == nil {
		err = r.startProposing(ctx, proposeJob{caller.Organization, id},
			"UPDATE SET state = 'asking', problem = 'null' WHERE catalog_proposals.state <> 'asking'")
	}
	if err != nil {
		return Proposals{}, err
	}
	return r.Proposals(ctx, caller, id)
}

func (r *Registry) startProposing(ctx context.Context, job proposeJob, ifAsked string) error {
	return r.config.Store.Write(ctx, func(tx *sql.Tx) error {
		claimed, err := store.Changed(ctx, tx, `INSERT INTO catalog_proposals (organization, source, state) VALUES ($1, $2, 'asking')
			ON CONFLICT (organization, source) DO `+ifAsked, job.Organization, job.Source)
		if !claimed {
			return err
		}
		return r.proposals.EnqueueTx(ctx, tx, job)
	})
}

// runPropose records a failure and does not try again, since each try is paid for.
func (r *Registry) runPropose(ctx context.Context, job proposeJob) error {
	items, failure := r.askModel(ctx, job)
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err() // A shutdown: the job runs again after it.
	}
	return r.changeProposals(context.WithoutCancel(ctx), job.Organization, job.Source, func(p *Proposals) {
		if failure != nil {
			r.config.Log.Info("A model made no proposals.", "source", job.Source, "cause", failure)
			p.State, p.Problem = "failed", problem.From(r.withoutHome(failure))
		} else {
			p.State, p.Items = "done", items
		}
	})
}

func (r *Registry) askModel(ctx context.Context, job proposeJob) (_ []proposal.Proposal, err error) {
	defer problem.Recover(&err)
	s, err := only(r.read(ctx, " AND id = $2", job.Organization, job.Source))
	if err != nil {
		return nil, err
	}
	models, err := r.config.Models(ctx, job.Organization)
	if err = cmp.Or(err, models.Spent); err != nil {
		return nil, err
	}
	w, err := r.config.Pool.Open(ctx, workspace.Request{Caller: auth.Caller{Organization: s.organization, ID: s.owner, Role: auth.Member},
		Sources: []workspace.Source{r.live(s)}, Models: models})
	if err != nil {
		return nil, err
	}
	defer w.Release()
	return w.Propose(ctx)
}
