package monitor

import (
	"context"
	"encoding/json"
	"slices"

	"assay/internal/auth"
	"assay/internal/catalog"
	"assay/internal/conversation"
	"assay/internal/exhibit"
	"assay/internal/locale"
	"assay/internal/paging"
	"assay/internal/plan"
	"assay/internal/table"
	"assay/internal/workspace"
)

const (
	findingSubject = "finding"
	findingTool    = "this_finding"
)

// Discuss returns the id of a finding's thread. The first call starts it, with the finding's facts.
func (s *Service) Discuss(ctx context.Context, caller auth.Caller, finding string) (string, error) {
	threads, err := s.config.Conversations.Threads(ctx, caller,
		conversation.Search{SubjectKind: findingSubject, SubjectID: finding}, paging.Request{Limit: 1})
	if err != nil {
		return "", err
	}
	if len(threads.Items) > 0 {
		return threads.Items[0].ID, nil
	}
	a, err := s.config.Conversations.Ask(ctx, caller, conversation.Request{
		Question: caller.Language.Template("monitor.finding.question"), Plan: new(plan.OfTool(findingTool, nil)),
		Subject: &conversation.Subject{Kind: findingSubject, ID: finding}, Key: "finding " + finding + " " + string(caller.Language)})
	return a.ThreadID, err
}

func (s *Service) bind(ctx context.Context, caller auth.Caller, id string) (conversation.Binding, error) {
	o, err := s.openFinding(ctx, caller, id)
	return conversation.Binding{Title: conversation.TitleOf(o.Label), Sources: o.Sources,
		Prepare: func(_ context.Context, w *workspace.Workspace) error {
			w.Runner.Tools[findingTool] = plan.Tool{Description: "Shows the finding that this thread is about, as it was last seen.",
				Run: o.facts}
			for _, at := range o.named() {
				w.Runner.Context = append(w.Runner.Context,
					plan.Fact{Name: "this finding's " + o.Columns[at].Name, Value: o.Text[at], Personal: true})
			}
			return nil
		}}, err
}

// named returns the columns that hold the names of what the finding is about.
func (o opened) named() []int {
	const most = 2
	columns := slices.DeleteFunc(slices.Clone(o.run.Labels), func(at int) bool {
		return o.Columns[at].Type != table.Text || o.row.Rows[0][at] == nil
	})
	return columns[:min(len(columns), most)]
}

func (o opened) facts(_ context.Context, r *plan.Reader, _ json.RawMessage) (*exhibit.Exhibit, error) {
	l := r.Language
	o.row.Title = o.view.title(l)
	e := &exhibit.Exhibit{Tables: []table.Table{o.row}, ReadAs: o.run.ReadAs, Warnings: o.run.Warnings,
		Sources: []string{l.Say(locale.M("monitor.finding.source", "title", o.view.title(l)))},
		Options: o.questions(r.Catalog.For(r.Access), l)}
	e.Language = l
	name := exhibit.Phrase(func() string { return l.Template("monitor.finding.it") })
	if len(o.run.Labels) > 0 {
		name = e.Full(0, 0, o.run.Labels[0])
	}
	e.Write(locale.M("monitor.finding."+string(o.Mark), "name", name))
	e.Method = []string{l.Say(locale.M("monitor.finding.method", "watching", o.view.watching(l)))}
	if at := o.run.figure(); at >= 0 {
		e.Write(locale.M("monitor.finding.figure", "column", o.Columns[at].Name, "value", e.Full(0, 0, at)))
	}
	return e, nil
}

// questions are candidates. An answer offers only those that are understood with no model.
func (o opened) questions(c *catalog.Catalog, l locale.Language) (all []string) {
	measure := o.run.Figure
	switch steps := o.view.target.Plan.Steps; {
	case o.view.target.Audit != nil:
		measure = l.Template(o.view.target.Audit.Measure)
	case len(steps) > 0 && steps[0].Query != nil && len(steps[0].Query.Measures) > 0 && measure != "":
	case len(c.Metrics) > 0:
		measure = c.Metrics[0].Name
	default:
		if at := slices.IndexFunc(o.Columns, func(c table.Column) bool { return c.Type == table.Number }); at >= 0 {
			measure = o.Columns[at].Name
		}
	}
	ask := func(key, by string) {
		for _, at := range o.named() {
			if by != o.Columns[at].Name {
				all = append(all, l.Say(locale.M("monitor.ask."+key, "measure", measure, "name", o.Text[at], "by", by)))
			}
		}
		if len(o.named()) == 0 {
			all = append(all, l.Say(locale.M("monitor.ask."+key+".all", "measure", measure, "by", by)))
		}
	}
	ask("month", "")
	for _, e := range c.Entities {
		if len(e.Label) > 0 && len(all) < 3*max(len(o.named()), 1) {
			ask("top", e.Name)
		}
	}
	ask("year", "")
	return all
}
