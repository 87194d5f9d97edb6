package analysis

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"assay/internal/auth"
	"assay/internal/locale"
	"assay/internal/report"
)

// Readiness is the report's rule of readiness, beside the latest version and run.
type Readiness struct {
	report.Readiness
	Changed      bool `json:"changed" doc:"The analysis or its outline changed after the latest version."`
	LatestReport int  `json:"latest_report"`
	Run          *Run `json:"run,omitempty"`
}

// Help says what to do next.
type Help struct {
	Text      string    `json:"text"`
	Next      []Action  `json:"next" nullable:"false" doc:"The most useful first."`
	Readiness Readiness `json:"readiness"`
}

// Action is one thing that the caller can do now.
type Action struct {
	Action   string `json:"action" enum:"restore,bind,wait,add_questions,run,ask,report,read,refresh"`
	Text     string `json:"text"`
	Question string `json:"question,omitempty"`
}

// Help is in the caller's language.
func (s *Service) Help(ctx context.Context, caller auth.Caller, id string) (Help, error) {
	a, err := s.Get(ctx, caller, id)
	if err != nil {
		return Help{}, err
	}
	st, err := s.state(ctx, caller, a)
	if err != nil {
		return Help{}, err
	}
	l := cmp.Or(caller.Language, a.Language)
	r := Readiness{Readiness: report.Assess(a.Goal, st.entries, st.latest.basis.Reported(), l), LatestReport: a.LatestReport,
		Changed: a.LatestReport > 0 && (st.latest.analysisVersion != a.Version || st.latest.outlineVersion != a.outlineVersion)}
	if len(a.MissingSources) > 0 {
		r.Ready, r.Missing = false, slices.Insert(r.Missing, 0, l.Template("analysis.help.bind"))
	}
	if r.Run, err = s.runOf(ctx, caller, a); err != nil {
		return Help{}, err
	}
	canRead := a.LatestReport > 0 && a.grants.Cover(st.latest.sources)
	h := Help{Readiness: r, Next: next(a, r, st.entries, canRead, l)}
	var sentences []string
	if len(a.Questions) > 0 {
		sentences = append(sentences, l.Say(locale.M("analysis.help.state", "answered", len(r.Answered), "all", len(a.Questions))))
	}
	const mostSaid = 3
	for _, action := range h.Next[:min(len(h.Next), mostSaid)] {
		sentences = append(sentences, action.Text)
	}
	if len(h.Next) == 0 {
		sentences = append(sentences, l.Template("analysis.help.nothing"))
	}
	h.Text = strings.Join(sentences, " ")
	return h, nil
}

// next lists only what would work for this caller now.
func next(a Analysis, r Readiness, entries []report.Entry, canRead bool, l locale.Language) []Action {
	actions := []Action{}
	offer := func(when bool, action, key, question string) {
		if when {
			text := l.Say(locale.M("analysis.help."+key, "version", a.LatestReport, "question", question))
			actions = append(actions, Action{action, text, question})
		}
	}
	offer(a.Archived && a.CanManage, "restore", "restore", "")
	offer(!a.Archived && len(a.MissingSources) > 0, "bind", "bind", "")
	offer(r.Run.isUnderWay(), "wait", "wait", "")
	canWork := a.CanEdit && len(a.MissingSources) == 0 && !r.Run.isUnderWay()
	offer(canWork && len(a.Questions) == 0, "add_questions", "add_questions", "")
	tried := slices.DeleteFunc(slices.Clone(r.Unanswered), func(question string) bool {
		return !slices.ContainsFunc(entries, func(e report.Entry) bool { return e.For == question && !e.Closed })
	})
	offer(canWork && (len(tried) < len(r.Unanswered) || !r.Ready && len(tried) == 0), "run", "run", "")
	offer(canWork && r.Ready && a.LatestReport == 0, "report", "report", "")
	offer(canWork && r.Ready && a.LatestReport > 0 && (len(r.New) > 0 || r.Changed), "report", "report.again", "")
	offer(canRead, "read", "read", "")
	for _, question := range tried {
		offer(canWork, "ask", "ask", question)
	}
	offer(canWork && canRead, "refresh", "refresh", "")
	return actions
}
