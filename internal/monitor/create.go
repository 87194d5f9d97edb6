package monitor

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"slices"

	"assay/internal/answer"
	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/monitor/condition"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/problem"
	"assay/internal/store"
)

// Draft asks for a monitor of an answer, or for a report on a schedule.
type Draft struct {
	AnswerID   string `json:"answer_id,omitempty" maxLength:"200"`
	AnalysisID string `json:"analysis_id,omitempty" maxLength:"200"`
	Settings
}

// Create adds a monitor. That of an answer runs at once, to show what it finds and to have something to compare with.
func (s *Service) Create(ctx context.Context, caller auth.Caller, d Draft) (Monitor, error) {
	m := record{id: rand.Text(), organization: caller.Organization, owner: caller.ID}
	err := caller.Require(auth.Member)
	switch {
	case err != nil:
	case (d.AnswerID == "") == (d.AnalysisID == ""):
		err = refused(problem.Usage, "There is no one thing to watch.", "A monitor takes either answer_id or analysis_id.", "Give one.")
	case d.AnswerID != "":
		err = s.aimAtAnswer(ctx, caller, &m, d.AnswerID)
	default:
		err = s.aimAtReport(ctx, caller, &m, d.AnalysisID)
	}
	if err == nil {
		m, err = s.settle(ctx, caller, m, d.Settings)
	}
	if err != nil {
		return Monitor{}, err
	}
	err = s.config.Store.Write(ctx, func(tx *sql.Tx) error {
		owned, err := store.Collect(ctx, tx, text, "SELECT id FROM monitors WHERE organization = $1 AND owner = $2 AND kind <> $3",
			m.organization, m.owner, OfAudit)
		if err == nil && len(owned) >= MaxMonitors {
			err = refused(problem.Conflict, "You have too many monitors.", fmt.Sprintf("One member may own %d.", MaxMonitors),
				"Delete one first.")
		}
		if err != nil {
			return err
		}
		return s.insert(ctx, tx, m)
	})
	return s.changed(ctx, caller, m.id, err)
}

func (s *Service) aimAtAnswer(ctx context.Context, caller auth.Caller, m *record, id string) error {
	a, err := s.config.Conversations.Answer(ctx, caller, id)
	switch {
	case err != nil:
		return err
	case a.Thread.Surface == planner.Team:
		return unwatchable("The team view's counts stay in its own threads.", "Save it to the team view's board.")
	case a.Status != answer.Answered || len(a.Plan.Steps) == 0 || len(a.Tables) == 0:
		return unwatchable("It holds no table from the data.", "Ask a question that gives figures or a list.")
	case a.Plan.Steps[0].Tool != nil && a.Plan.Steps[0].Tool.Name == findingTool:
		return unwatchable("It shows a finding, which has a monitor already.", "Ask a question about it, and watch that.")
	}
	m.kind, m.sources = OfAnswer, a.Access.Sources
	m.target = target{Plan: a.Plan, Question: cmp.Or(a.Trace.Restated, a.Turn.Question), Columns: a.Tables[0].Columns,
		Marks: a.Access.Marks, Language: a.Language, Quotes: quotesOf(a.Citations)}
	m.Title = conversation.TitleOf(m.target.Question)
	if len(m.sources) == 0 || slices.ContainsFunc(a.Plan.Steps, func(step plan.Step) bool { return step.Tool != nil }) {
		m.target.Subject = a.Thread.Subject
	}
	return nil
}

func unwatchable(cause, remedy string) error {
	return refused(problem.Conflict, "This answer cannot be watched.", cause, remedy)
}

// settle checks new settings, and returns the monitor with them.
func (s *Service) settle(ctx context.Context, caller auth.Caller, m record, wanted Settings) (_ record, err error) {
	before := m.Settings
	m.Settings, m.Members = wanted, slices.Compact(slices.Sorted(slices.Values(wanted.Members)))
	m.Channels = slices.Compact(slices.Sorted(slices.Values(wanted.Channels)))
	if m.Title, err = conversation.CheckTitle(cmp.Or(wanted.Title, before.Title)); err != nil {
		return m, err
	}
	switch m.kind {
	case OfAudit:
		m.Title, m.Condition, m.Period = before.Title, before.Condition, ""
	case OfReport:
		m.Condition = nil
	default:
		m.Condition, m.Period = cmp.Or(m.Condition, &condition.Condition{}), ""
		err = m.Condition.Check(m.target.Columns)
	}
	_, scheduleErr := m.Schedule.Parse()
	if err = cmp.Or(err, scheduleErr, s.config.Notify.CheckChannels(ctx, caller, added(m.Channels, before.Channels))); err != nil {
		return m, err
	}
	return m, s.checkMembers(ctx, m, added(m.Members, before.Members))
}

func added(now, before []string) []string {
	return slices.DeleteFunc(slices.Clone(now), func(id string) bool { return slices.Contains(before, id) })
}

// checkMembers refuses those who would never get a notice, so that nobody counts on it.
func (s *Service) checkMembers(ctx context.Context, m record, ids []string) error {
	for _, id := range ids {
		member, sees, err := s.sees(ctx, m, nil, store.Text(id))
		switch {
		case err != nil:
			return err
		case member.ID == "":
			return problem.Missing("member")
		case m.target.Subject != nil:
			return refused(problem.Conflict, "This monitor cannot be shared.",
				"Its answer uses a tool that only its own thread has.", "Choose no members.")
		case !sees:
			return refused(problem.Conflict, fmt.Sprintf("%s cannot be told of this monitor.", member.Name),
				"They may not use all that it reads.", "Share its sources with them first, and for a report the analysis.")
		}
	}
	return nil
}

func (s *Service) insert(ctx context.Context, tx *sql.Tx, m record) error {
	next, err := s.nextSlot(m)
	if err != nil {
		return err
	}
	isNew, err := store.Changed(ctx, tx, `INSERT INTO monitors (organization, id, kind, owner, target, sources, settings, next_run,
		created_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING`, m.organization, m.id, m.kind, m.owner,
		store.JSON(m.target), store.JSON(m.sources), store.JSON(m.Settings), next, s.now().UnixMicro())
	if isNew && m.kind != OfReport {
		_, err = s.begin(ctx, tx, m, false)
	}
	return err
}

// changed returns a monitor after a change, unless that failed.
func (s *Service) changed(ctx context.Context, caller auth.Caller, id string, err error) (Monitor, error) {
	if err != nil {
		return Monitor{}, err
	}
	return s.Get(ctx, caller, id)
}
