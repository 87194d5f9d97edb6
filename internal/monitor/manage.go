package monitor

import (
	"context"
	"database/sql"
	"slices"

	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/problem"
	"assay/internal/store"
)

const thisMonitor = " WHERE organization = $1 AND id = $2"

// Edit replaces a monitor's settings. They apply from its next run.
func (s *Service) Edit(ctx context.Context, caller auth.Caller, id string, wanted Settings) (Monitor, error) {
	v, err := s.openManaged(ctx, caller, id)
	if err != nil {
		return Monitor{}, err
	}
	m, err := s.settle(ctx, caller, v.record, wanted)
	if err != nil {
		return Monitor{}, err
	}
	next, err := s.nextSlot(m)
	if err == nil {
		_, err = s.config.Store.Change(ctx, `UPDATE monitors SET settings = $3,
			next_run = CASE WHEN next_run IS NULL OR $4 THEN next_run ELSE $5 END`+thisMonitor,
			m.organization, m.id, store.JSON(m.Settings), m.Schedule == v.Schedule, next)
	}
	return s.changed(ctx, caller, id, err)
}

// Pause stops a monitor's schedule, or starts it again. The slots in between are not made up for.
func (s *Service) Pause(ctx context.Context, caller auth.Caller, id string, paused bool) (Monitor, error) {
	v, err := s.openManaged(ctx, caller, id)
	var next sql.NullInt64
	if err == nil && !paused {
		next, err = s.nextSlot(v.record)
	}
	if err == nil && paused != v.nextRun.IsZero() {
		_, err = s.config.Store.Change(ctx, "UPDATE monitors SET next_run = $3"+thisMonitor, v.organization, v.id, next)
	}
	return s.changed(ctx, caller, id, err)
}

// RunNow starts a run, or returns the one that is under way.
func (s *Service) RunNow(ctx context.Context, caller auth.Caller, id string) (Run, error) {
	v, err := s.openManaged(ctx, caller, id)
	if err != nil {
		return Run{}, err
	}
	var run string
	err = s.change(ctx, v.record, func(tx *sql.Tx) (err error) {
		run, err = s.begin(ctx, tx, v.record, true)
		return err
	})
	if err != nil {
		return Run{}, err
	}
	return s.Run(ctx, caller, run)
}

// change locks a monitor's row first, so that all that concerns it takes turns on Postgres too.
func (s *Service) change(ctx context.Context, m record, write func(*sql.Tx) error) error {
	return s.config.Store.Write(ctx, func(tx *sql.Tx) error { return locked(ctx, tx, m, write) })
}

func locked(ctx context.Context, tx *sql.Tx, m record, write func(*sql.Tx) error) error {
	switch exists, err := store.Changed(ctx, tx, "UPDATE monitors SET kind = kind"+thisMonitor, m.organization, m.id); {
	case err != nil:
		return err
	case !exists:
		return problem.Missing("monitor")
	}
	return write(tx)
}

// Delete removes a monitor with its runs, its findings and their threads.
func (s *Service) Delete(ctx context.Context, caller auth.Caller, id string) error {
	v, err := s.openManaged(ctx, caller, id)
	switch {
	case err != nil:
		return err
	case v.kind == OfAudit:
		return refused(problem.Conflict, "An audit cannot be deleted.", "It lasts as long as its source.", "Pause it.")
	}
	return s.delete(ctx, v.record)
}

// DeleteLeftBy deletes the monitors of a deactivated member, which can no longer run, and counts them.
func (s *Service) DeleteLeftBy(ctx context.Context, organization, member string) (deleted int, _ error) {
	all, err := store.Rows(ctx, s.config.Store, (*record).fields, selectMonitors+"organization = $1 AND owner = $2 AND kind <> $3",
		organization, member, OfAudit)
	for i := 0; i < len(all) && err == nil; i++ {
		err = s.delete(ctx, all[i])
	}
	return len(all), err
}

func (s *Service) delete(ctx context.Context, m record) error {
	return s.change(ctx, m, func(tx *sql.Tx) error { return erase(ctx, tx, m, "DELETE FROM monitors"+thisMonitor) })
}

// ForgetSource erases what was found in a source, in the transaction that deletes it. Its audits go. Other
// monitors stay and fall due, so that their owners hear of it.
func (s *Service) ForgetSource(ctx context.Context, tx *sql.Tx, organization, source string) error {
	all, err := store.Collect(ctx, tx, (*record).fields, selectMonitors+"organization = $1 AND sources LIKE $2 ORDER BY id",
		organization, "%"+source+"%")
	for _, m := range all {
		last := "UPDATE monitors SET last_run = '', last_good = '', memory = ''" + thisMonitor
		if m.kind == OfAudit {
			last = "DELETE FROM monitors" + thisMonitor
		}
		if err == nil && slices.Contains(m.sources, source) {
			err = locked(ctx, tx, m, func(tx *sql.Tx) error {
				if err := dropPlan(ctx, tx, m); err != nil {
					return err
				}
				return erase(ctx, tx, m, last)
			})
		}
	}
	return err
}

// erase deletes a monitor's history, and runs a last statement.
func erase(ctx context.Context, tx *sql.Tx, m record, last string) error {
	err := execute(ctx, tx, []any{m.organization, m.id}, "DELETE FROM monitor_runs WHERE organization = $1 AND monitor = $2")
	if err == nil {
		err = dropUnsighted(ctx, tx, m)
	}
	if err != nil {
		return err
	}
	return execute(ctx, tx, []any{m.organization, m.id}, last)
}

// prune drops the oldest runs. The last good one stays, since its findings are still open.
func prune(ctx context.Context, tx *sql.Tx, m record) error {
	dropped, err := store.Changed(ctx, tx, `DELETE FROM monitor_runs WHERE organization = $1 AND monitor = $2
		AND id NOT IN (SELECT id FROM monitor_runs WHERE monitor = $2 ORDER BY created_at DESC, id DESC LIMIT $3)
		AND NOT EXISTS (SELECT 1 FROM monitors m WHERE m.id = $2 AND monitor_runs.id IN (m.last_good, m.last_run))`,
		m.organization, m.id, MaxRuns)
	if !dropped {
		return err
	}
	return dropUnsighted(ctx, tx, m)
}

// dropUnsighted deletes the findings that no kept run holds, with their threads.
func dropUnsighted(ctx context.Context, tx *sql.Tx, m record) error {
	ids, err := store.Collect(ctx, tx, text, `DELETE FROM findings WHERE organization = $1 AND monitor = $2
		AND NOT EXISTS (SELECT 1 FROM sightings WHERE finding = findings.id) RETURNING id`, m.organization, m.id)
	for i := 0; i < len(ids) && err == nil; i++ {
		err = conversation.DeleteSubject(ctx, tx, m.organization, conversation.Subject{Kind: findingSubject, ID: ids[i]})
	}
	return err
}
