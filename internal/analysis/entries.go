package analysis

import (
	"cmp"
	"context"
	"slices"

	"assay/internal/answer"
	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/locale"
	"assay/internal/report"
	"assay/internal/store"
)

// state is what an analysis has to report, beside its latest version.
type state struct {
	entries []report.Entry
	latest  stored
}

// state reads the thread's stored answers, never its text.
func (s *Service) state(ctx context.Context, caller auth.Caller, a Analysis) (st state, err error) {
	if a.ThreadID == "" {
		return st, nil
	}
	transcript, err := s.config.Conversations.Transcript(ctx, caller, a.ThreadID)
	if err != nil {
		return st, err
	}
	purposes, err := s.purposes(ctx, caller, a)
	if err != nil {
		return st, err
	}
	for _, turn := range transcript.Turns {
		if e, ok := entryOf(turn, cmp.Or(purposes[turn.ID], report.Purpose{Role: report.Asked}), a); ok {
			st.entries = append(st.entries, e)
		}
	}
	if st.entries = report.Curate(a.Goal, st.entries, a.outline.Choices); a.LatestReport == 0 {
		return st, nil
	}
	if st.latest, err = s.stored(ctx, caller, a, a.LatestReport); err != nil {
		return st, err
	}
	// A later version must not go back to figures that a refresh has replaced.
	for _, newer := range st.latest.basis.Entries {
		i := slices.IndexFunc(st.entries, func(e report.Entry) bool { return e.ID == newer.ID && !e.Closed })
		if i >= 0 && newer.Rerun && a.grants.Cover(st.latest.sources) {
			newer.Purpose, newer.Included = st.entries[i].Purpose, st.entries[i].Included
			st.entries[i] = newer
		}
	}
	return st, nil
}

func (s *Service) purposes(ctx context.Context, caller auth.Caller, a Analysis) (map[string]report.Purpose, error) {
	rows, err := store.Rows(ctx, s.config.Store, func(e *report.Entry) []any { return []any{&e.ID, store.JSON(&e.Purpose)} },
		"SELECT answer, purpose FROM analysis_answers WHERE organization = $1 AND analysis = $2", caller.Organization, a.ID)
	purposes := map[string]report.Purpose{}
	for _, e := range rows {
		purposes[e.ID] = e.Purpose
	}
	return purposes, err
}

// entryOf passes over turns that are under way, and greetings, help and other talk.
func entryOf(turn conversation.Turn, p report.Purpose, a Analysis) (e report.Entry, ok bool) {
	switch {
	case turn.State == conversation.Running:
		return e, false
	case turn.State == conversation.Failed:
		e = report.NewEntry(turn.Question, p, answer.Narrator{Language: locale.English}.Failure(turn.Error.ForMembers()), turn.Today())
	case turn.Locked:
		e = report.Entry{Question: turn.Question, Purpose: p, Closed: true}
	case turn.Answer.Status == answer.Answered && len(turn.Answer.Tables)+len(turn.Answer.Citations) == 0,
		turn.Answer.Status == answer.Answered && len(turn.Answer.Plan.Steps) == 0:
		return e, false
	case len(without(turn.Answer.Access.Sources, a.Sources)) > 0:
		e = report.Entry{Question: turn.Question, Purpose: p, Closed: true}
	default:
		e = report.NewEntry(turn.Question, p, *turn.Answer, turn.Today())
	}
	e.ID = turn.ID
	return e, true
}
