package analysis

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"

	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/report"
	"assay/internal/store"
)

// MaxSources is the most sources that one analysis binds.
const MaxSources = 20

// Setup starts an analysis.
type Setup struct {
	report.Goal
	Sources []string `json:"sources" doc:"At least one."`
}

// Change edits an analysis. What it leaves out stays as it is.
type Change struct {
	Version   int             `json:"version" doc:"The version that was read."`
	Title     *string         `json:"title,omitempty"`
	Objective *string         `json:"objective,omitempty"`
	Questions []string        `json:"questions,omitzero" required:"false"`
	Language  locale.Language `json:"language,omitempty" enum:"en,id"`
	Sources   []string        `json:"sources,omitzero" required:"false"`
}

// Create starts an analysis that only its owner can open.
func (s *Service) Create(ctx context.Context, caller auth.Caller, setup Setup) (Analysis, error) {
	setup.Language = cmp.Or(setup.Language, caller.Language)
	goal, err := setup.Tidy()
	if err = cmp.Or(caller.Require(auth.Member), err); err != nil {
		return Analysis{}, err
	}
	id, sources := rand.Text(), distinct(setup.Sources)
	if err := s.checkSources(ctx, caller, sources, nil); err != nil {
		return Analysis{}, err
	}
	_, err = s.config.Store.Change(ctx, `INSERT INTO analyses (organization, id, owner, goal, sources, created_at, updated_at)
		VALUES ($1, $2, $3, $4, $5, $6, $6)`, caller.Organization, id, caller.ID, store.JSON(goal), store.JSON(sources), s.now())
	return s.after(ctx, caller, id, err)
}

// after returns the analysis once a write has succeeded.
func (s *Service) after(ctx context.Context, caller auth.Caller, id string, err error) (Analysis, error) {
	if err != nil {
		return Analysis{}, err
	}
	return s.Get(ctx, caller, id)
}

// checkSources lets an editor keep a source that they may not use, and never add one.
func (s *Service) checkSources(ctx context.Context, caller auth.Caller, sources, bound []string) error {
	if len(sources) == 0 || len(sources) > MaxSources {
		return refused(problem.Usage, "The sources cannot be bound.", fmt.Sprintf("An analysis has 1 to %d sources.", MaxSources),
			"Pick the sources that its questions are about.")
	}
	usable, err := s.config.Workspaces.Usable(ctx, caller)
	if err == nil && len(without(without(sources, bound), usable)) > 0 {
		return problem.Missing("source")
	}
	return err
}

// Update applies a change, unless another came first.
func (s *Service) Update(ctx context.Context, caller auth.Caller, id string, c Change) (Analysis, error) {
	a, err := s.editable(ctx, caller, id)
	if err != nil {
		return Analysis{}, err
	}
	const what = "The analysis was not changed."
	if c.Version != a.Version {
		return Analysis{}, stale(what)
	}
	// Unbinding a source would open the commentary on it to an editor who may not use it.
	if c.Sources != nil && len(without(a.MissingSources, c.Sources)) > 0 {
		if _, err := s.managed(ctx, caller, id); err != nil {
			return Analysis{}, err
		}
	}
	goal := report.Goal{Title: *cmp.Or(c.Title, &a.Title), Objective: *cmp.Or(c.Objective, &a.Objective), Questions: a.Questions,
		Language: cmp.Or(c.Language, a.Language)}
	if c.Questions != nil {
		goal.Questions = c.Questions
	}
	if goal, err = goal.Tidy(); err == nil && c.Sources != nil {
		err, a.Sources = s.checkSources(ctx, caller, distinct(c.Sources), a.Sources), distinct(c.Sources)
	}
	if err != nil {
		return Analysis{}, err
	}
	changed, err := s.config.Store.Change(ctx, `UPDATE analyses SET goal = $4, sources = $5, version = version + 1, updated_at = $6
		WHERE organization = $1 AND id = $2 AND version = $3 AND NOT archived`,
		caller.Organization, a.ID, c.Version, store.JSON(goal), store.JSON(a.Sources), s.now())
	if err == nil && !changed {
		err = stale(what)
	}
	return s.after(ctx, caller, a.ID, err)
}

// Archive makes an analysis read-only, or with false restores it.
func (s *Service) Archive(ctx context.Context, caller auth.Caller, id string, archived bool) (Analysis, error) {
	a, err := s.managed(ctx, caller, id)
	if err == nil {
		_, err = s.config.Store.Change(ctx, "UPDATE analyses SET archived = $3, updated_at = $4 WHERE organization = $1 AND id = $2",
			caller.Organization, a.ID, archived, s.now())
	}
	return s.after(ctx, caller, id, err)
}

// Delete removes an analysis with its thread, its runs and its reports.
func (s *Service) Delete(ctx context.Context, caller auth.Caller, id string) error {
	a, err := s.managed(ctx, caller, id)
	if err != nil {
		return err
	}
	return s.config.Store.Write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, "DELETE FROM analyses WHERE organization = $1 AND id = $2", caller.Organization,
			a.ID); err != nil {
			return err
		}
		return conversation.DeleteSubject(ctx, tx, caller.Organization, *a.subject())
	})
}

// Share replaces who may open an analysis. With andSources it first shares the bound sources with them too.
func (s *Service) Share(ctx context.Context, caller auth.Caller, id string, with conversation.Audience,
	andSources bool) (Analysis,
	error) {
	a, err := s.managed(ctx, caller, id)
	if err != nil {
		return Analysis{}, err
	}
	with.Members = without(distinct(with.Members), []string{caller.ID})
	if err := s.config.Conversations.CheckAudience(ctx, caller, with); err != nil {
		return Analysis{}, err
	}
	if andSources {
		if err := s.config.Conversations.ShareSources(ctx, caller, without(a.Sources, a.MissingSources), with); err != nil {
			return Analysis{}, err
		}
	}
	return s.after(ctx, caller, id, s.config.Store.Write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "UPDATE analyses SET open_to_all = $3 WHERE organization = $1 AND id = $2",
			caller.Organization, a.ID, with.Organization)
		if err == nil {
			_, err = tx.ExecContext(ctx, "DELETE FROM analysis_members WHERE organization = $1 AND analysis = $2", caller.Organization,
				a.ID)
		}
		for i := 0; err == nil && i < len(with.Members); i++ {
			_, err = tx.ExecContext(ctx, "INSERT INTO analysis_members (organization, analysis, member) VALUES ($1, $2, $3)",
				caller.Organization, a.ID, with.Members[i])
		}
		if err != nil {
			return err
		}
		return auditlog.Record(ctx, tx, s.config.Now(), caller.Actor(), auditlog.Event{Action: auditlog.AnalysisShared, Target: a.ID,
			Details: auditlog.SharedWith(with.Organization, with.Members)})
	}))
}

// lock touches an analysis, which on Postgres makes other writers wait for this transaction.
func (s *Service) lock(ctx context.Context, tx *sql.Tx, caller auth.Caller, id string) error {
	found, err := store.Changed(ctx, tx, "UPDATE analyses SET updated_at = $3 WHERE organization = $1 AND id = $2",
		caller.Organization, id, s.now())
	if err == nil && !found {
		return problem.Missing("analysis")
	}
	return err
}
