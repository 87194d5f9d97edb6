package analysis

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"time"

	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/store"
)

// longestRun bounds one try at a run. A run that has shown no progress for twice as long has lost its job.
const longestRun = time.Hour

// The states of a run.
const (
	Queued  = "queued"
	Running = "running"
	Done    = "done"
	Failed  = "failed"
)

// Run is one go at working through an analysis.
type Run struct {
	ID        string         `json:"id"`
	State     string         `json:"state" enum:"queued,running,done,failed"`
	Done      int            `json:"done"`
	Total     int            `json:"total" doc:"It grows as results suggest more."`
	Text      string         `json:"text" doc:"What is being worked on."`
	Report    int            `json:"report" doc:"The version that it drafted, once it is done."`
	Error     *problem.Error `json:"error,omitempty"`
	StartedAt time.Time      `json:"started_at"`

	number    int
	starter   string
	updatedAt time.Time
}

func (r *Run) isUnderWay() bool { return r != nil && (r.State == Queued || r.State == Running) }

// latestRun returns nil before the first.
func (s *Service) latestRun(ctx context.Context, from store.Querier, caller auth.Caller, a Analysis) (*Run, error) {
	found, err := store.Collect(ctx, from, func(r *Run) []any {
		return []any{&r.ID, &r.State, &r.Done, &r.Total, &r.Text, &r.Report, store.JSON(&r.Error), store.Micros(&r.StartedAt),
			&r.number,
			store.Micros(&r.updatedAt), &r.starter}
	}, `SELECT id, state, done, total, doing, report, error, started_at, number, updated_at, starter FROM analysis_runs
		WHERE organization = $1 AND analysis = $2 ORDER BY number DESC LIMIT 1`, caller.Organization, a.ID)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	r := &found[0]
	if r.isUnderWay() && s.config.Now().Sub(r.updatedAt) > 2*longestRun {
		r.State, r.Error = Failed, refused(problem.Failed, "The run did not finish.", "The server stopped working on it.",
			"Run it again.")
	}
	if len(a.MissingSources) > 0 || r.starter != caller.ID && !a.grants.Cover(a.Sources) { // Both can quote the data.
		if r.Text = ""; r.Error != nil {
			r.Error = errSourceMissing()
		}
	}
	return r, nil
}

func (s *Service) runOf(ctx context.Context, caller auth.Caller, a Analysis) (r *Run, err error) {
	err = s.config.Store.Read(ctx, func(db *sql.DB) error {
		r, err = s.latestRun(ctx, db, caller, a)
		return err
	})
	return r, err
}

// Run returns the latest run.
func (s *Service) Run(ctx context.Context, caller auth.Caller, id string) (Run, error) {
	a, err := s.Get(ctx, caller, id)
	if err != nil {
		return Run{}, err
	}
	r, err := s.runOf(ctx, caller, a)
	if r == nil {
		return Run{}, cmp.Or(err, error(problem.Missing("run")))
	}
	return *r, nil
}

// Start runs an analysis in the background. While one run is under way, it returns that one.
func (s *Service) Start(ctx context.Context, caller auth.Caller, id string) (Run, error) {
	a, err := s.workable(ctx, caller, id)
	if err != nil {
		return Run{}, err
	}
	err = s.config.Store.Write(ctx, func(tx *sql.Tx) error {
		if err := s.lock(ctx, tx, caller, a.ID); err != nil {
			return err
		}
		last, err := s.latestRun(ctx, tx, caller, a)
		if err != nil || last.isUnderWay() {
			return err
		}
		args := runArgs{Organization: caller.Organization, Run: rand.Text()}
		_, err = tx.ExecContext(ctx, `INSERT INTO analysis_runs (organization, id, analysis, number, starter, zone, state, total, doing,
			started_at, updated_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $10)`, caller.Organization, args.Run, a.ID,
			cmp.Or(last, &Run{}).number+1, caller.ID, caller.Zone.String(), Queued, len(a.Sources)+len(a.Questions)+1,
			a.Language.Template("analysis.waiting"), s.now())
		if err != nil {
			return err
		}
		return s.runs.EnqueueTx(ctx, tx, args)
	})
	if err != nil {
		return Run{}, err
	}
	return s.Run(ctx, caller, id)
}
