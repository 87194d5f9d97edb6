package monitor

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"assay/internal/answer"
	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/locale"
	"assay/internal/monitor/condition"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/store"
	"assay/internal/table"
	"assay/internal/workspace"
)

const (
	// mostTries is how often a run is started before a fault that may pass is its result.
	mostTries = 3
	// mostStarts ends a run that is cut off again and again, since it may be what ends the process.
	mostStarts = 8
	// mostAttempts leaves the job room to record that.
	mostAttempts = 12
)

// found is what a run gave, before it is held against the open findings.
type found struct {
	result
	flags  []condition.Flag
	memory memory
	// startsAfresh is set when the owner's limits have changed. What is out of sight has not been resolved.
	startsAfresh bool
}

// memory serves only the condition that left it, under the same limits.
type memory struct {
	condition.Memory
	Of    *condition.Condition `json:"of"`
	Marks []string             `json:"marks,omitempty"`
}

// work is a run's job. It stores nothing until finish does, so it can be cut off at any point and started again.
func (s *Service) work(ctx context.Context, job runJob) error {
	var id string
	var starts int
	err := s.config.Store.Write(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `UPDATE monitor_runs SET starts = starts + 1 WHERE organization = $1 AND id = $2 AND state = $3
			RETURNING monitor, starts`, job.Organization, job.Run, Waiting).Scan(&id, &starts)
		if errors.Is(err, sql.ErrNoRows) {
			return nil // it has ended, or was deleted
		}
		return err
	})
	if id == "" || err != nil {
		return err
	}
	m, err := s.load(ctx, job.Organization, id)
	if err == nil {
		err = s.attempt(ctx, m, job.Run, starts)
	}
	if conversation.IsDenied(err) {
		return nil // the monitor was deleted meanwhile
	}
	return err
}

func (s *Service) attempt(ctx context.Context, m record, run string, starts int) error {
	var f found
	var err error
	if m.kind == OfAudit {
		if err = s.Auditor.Allow(ctx, auth.Caller{Organization: m.organization}); conversation.IsDenied(err) {
			_, err = s.config.Store.Change(ctx, "DELETE FROM monitor_runs"+thisWaitingRun, m.organization, run)
			return err
		}
	}
	switch {
	case starts > mostStarts:
		err = refused(problem.Failed, "The run did not finish.", fmt.Sprintf("It was cut off %d times.", mostStarts),
			"Look in the server's log for why it stopped.")
	case err == nil:
		f, err = s.look(ctx, m, run)
	}
	if err != nil {
		if errors.Is(ctx.Err(), context.Canceled) || starts < mostTries && mayPass(err) {
			return err
		}
		f = found{result: result{Error: problem.From(err), Report: f.Report, Read: f.Read}}
		f.Error.TraceID = run
		s.config.Log.Warn("A monitor's run failed.", "trace_id", run, "cause", err, "internal", errors.Unwrap(f.Error))
	}
	// A run that used up its time must still be recorded.
	return s.finish(context.WithoutCancel(ctx), m, run, f)
}

// mayPass reports a fault that is neither the monitor's nor the data's.
func mayPass(err error) bool {
	_, isKnown := errors.AsType[*problem.Error](err)
	return errors.Is(err, workspace.ErrImporting) || !isKnown
}

// look runs what a monitor runs, with the access that its owner has now.
func (s *Service) look(ctx context.Context, m record, run string) (f found, err error) {
	timetable, err := m.Schedule.Parse()
	if err != nil {
		return f, err
	}
	owner, err := s.config.People.CallerOf(ctx, m.organization, m.owner)
	owner.Zone = timetable.Zone
	var read []string
	if err == nil && m.kind != OfAudit {
		read, err = s.reading(ctx, m, owner)
	}
	defer func() { f.Read = read }()
	judge := func(r plan.Runner) error {
		read = r.Scope.Access.Reading()
		r.Language = cmp.Or(m.target.Language, owner.Language, locale.English)
		fresh, err := s.freshnessOf(ctx, m, m.sources, timetable)
		if err == nil {
			f, err = s.judge(ctx, m, r, fresh)
		}
		return err
	}
	switch {
	case m.kind == OfAudit:
		err = s.Auditor.Lend(ctx, m.organization, m.sources[0], timetable.Zone, judge)
	case err != nil:
	case m.kind == OfReport:
		f.Report, err = s.report(ctx, m, owner, run, timetable)
	default:
		err = s.config.Conversations.Lend(ctx, owner, m.target.Subject, m.sources, judge)
	}
	if conversation.IsDenied(err) {
		err = lostAccess().Because(err)
	}
	return f, err
}

// reading is what a run would read with the access that its owner has now.
func (s *Service) reading(ctx context.Context, m record, owner auth.Caller) ([]string, error) {
	if m.kind == OfReport {
		a, err := s.config.Analyses.Get(ctx, owner, m.target.Analysis)
		if m.sources = a.Sources; err != nil {
			return nil, err
		}
	}
	grants, err := s.config.Workspaces.Grants(ctx, owner)
	return grants.Reading(m.sources...), err
}

func lostAccess() *problem.Error {
	return refused(problem.Forbidden, "The monitor cannot reach its data.",
		"Something that it reads was deleted, or its owner may no longer use it.", "Restore the owner's access, or delete the monitor.")
}

// judge runs the plan on all rows, and applies the condition.
func (s *Service) judge(ctx context.Context, m record, r plan.Runner, fresh freshness) (found, error) {
	if len(m.target.Plan.Steps) == 0 {
		return found{}, missing("A document has changed.", "The passage that this monitor took a figure from is gone.",
			"Ask the question again, and watch the new answer.")
	}
	p, keyed := condition.Keyed(m.target.Plan, r.Scope.Catalog)
	r.MaxRows, r.Scope.Catalog = 0, keyed
	outcome := r.Run(ctx, p)
	warnings, err := fresh.check(outcome, r.Scope)
	if err != nil {
		return found{}, err
	}
	before, err := store.Rows(ctx, s.config.Store, func(m *memory) []any { return []any{store.JSON(m)} },
		"SELECT memory FROM monitors"+thisMonitor, m.organization, m.id)
	if err != nil {
		return found{}, err
	}
	marks := r.Scope.Access.Marks
	startsAfresh := len(before) > 0 && !slices.Equal(before[0].Marks, marks)
	if len(before) == 0 || startsAfresh || !reflect.DeepEqual(before[0].Of, m.Condition) {
		before = []memory{{}}
	}
	reading := m.Condition.Read(outcome.Results[0], r.Scope)
	verdict, err := m.Condition.Judge(reading, before[0].Memory)
	if err != nil {
		return found{}, err
	}
	a := answer.Narrator{Language: r.Language, Scope: r.Scope}.Planned(outcome, nil)
	for _, warning := range warnings {
		a.Warnings = append(a.Warnings, r.Language.Say(warning))
	}
	f := found{flags: verdict.Flags, startsAfresh: startsAfresh, memory: memory{verdict.Memory, m.Condition, marks},
		result: result{Text: a.Text, ReadAs: a.ReadAs,
			Warnings: a.Warnings, IsLearning: verdict.Waiting, Columns: verdict.Columns, Labels: reading.Labels,
			Figure: m.Condition.Column, Added: len(verdict.Columns) - len(reading.Columns)}}
	if audit := m.target.Audit; audit != nil {
		err = f.addUp(*audit, reading.Table)
	}
	return f, err
}

// addUp gives an audit's run its money, and names its findings.
func (f *found) addUp(audit Audit, t table.Table) error {
	at := t.Index(audit.Money)
	if at < 0 {
		return fmt.Errorf("the audit %s has no column %q", audit.Tool, audit.Money)
	}
	f.Figure, f.Money, f.Labels = audit.Money, new(0.0), nil
	for _, row := range t.Rows {
		amount, _ := table.Float(row[at])
		*f.Money += amount
	}
	for _, name := range audit.About {
		if at := t.Index(name); at >= 0 {
			f.Labels = append(f.Labels, at)
		}
	}
	return nil
}
