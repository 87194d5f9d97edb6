package answer

import (
	"errors"
	"slices"
	"strings"

	"assay/internal/answer/readas"
	"assay/internal/catalog"
	"assay/internal/chart"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/table"
)

// Narrator words answers in one language. It leaves the ids, the planner's name and the elapsed time
// to its caller.
type Narrator struct {
	Language locale.Language
	Scope    query.Scope
	// Documents are those that can be asked about.
	Documents []plan.Document
}

func (n Narrator) say(key string, slots ...any) string { return n.Language.Say(message(key, slots...)) }

func message(key string, slots ...any) locale.Message { return locale.M("answer."+key, slots...) }

func (n Narrator) names() readas.Names {
	return readas.Names{Catalog: n.Scope.Catalog, Language: n.Language}
}

// shown returns a narrator that knows only what the caller may know of the catalog.
func (n Narrator) shown() Narrator {
	if c, a := n.Scope.Catalog, n.Scope.Access; c != nil && (a.IsRestricted() || a.Require(c.Source) != nil) {
		n.Scope.Catalog = c.For(a)
	}
	return n
}

// reply returns an answer whose lists are empty, since JSON would write nil ones as null.
func (n Narrator) reply(status Status, sentences ...string) Answer {
	return Answer{
		Status: status, Text: strings.TrimSpace(strings.Join(sentences, " ")), Language: n.Language, Access: n.Scope.Access,
		Figures: []Figure{}, Tables: []table.Table{}, Charts: []chart.Spec{}, Citations: []Citation{},
		Options: []string{}, Warnings: []string{}, Trace: Trace{Steps: []TraceStep{}, DataUsed: []string{}},
	}
}

// Result words what a plan gave. Assumptions end read_as, in parentheses.
func (n Narrator) Result(o plan.Outcome, assumptions []locale.Message) Answer {
	n = n.shown()
	var a Answer
	switch {
	case len(o.Results) == 0:
		a = n.Failure(o.Err)
	case o.Results[0].Has(plan.Outside):
		a = n.outside(o.Results[0])
	case o.Results[0].Err != nil:
		a = n.Failure(o.Results[0].Err)
	default:
		a = n.answered(o)
	}
	a.Plan = o.Plan
	for i, t := range a.Tables {
		a.Tables[i] = n.withNamedParts(t)
	}
	if len(o.Results) > 0 && o.Results[0].Compiled != nil {
		n.read(&a, readas.Describe(o.Results[0].Compiled.Query, n.Scope, n.Language), assumptions)
	}
	if len(o.Results) > 0 && o.Results[0].Exhibit != nil {
		n.read(&a, locale.Printable(o.Results[0].Exhibit.ReadAs), assumptions)
	}
	for _, r := range o.Results {
		for _, ran := range r.Statements {
			a.Trace.Steps = append(a.Trace.Steps, TraceStep{ID: ran.ID, SQL: ran.SQL, Parameters: ran.Args, Rows: ran.Rows,
				Started: ran.Started, ElapsedMS: ran.Elapsed.Milliseconds(), ServedBy: string(ran.Served)})
		}
	}
	return a
}

// read gives an answer its reading, which ends with what was assumed.
func (n Narrator) read(a *Answer, readAs string, assumptions []locale.Message) {
	if a.ReadAs = readAs; len(assumptions) > 0 {
		a.Assumed = locale.Printable(n.say("assumed", "assumptions", assumptions))
		a.ReadAs += " " + a.Assumed
	}
}

func (n Narrator) answered(o plan.Outcome) Answer {
	a := n.reply(Answered)
	for _, r := range o.Results {
		switch {
		case r.Exhibit != nil:
			n.exhibit(&a, r)
		case r.Err == nil:
			a.Tables = append(a.Tables, n.titled(r))
			n.chart(&a, r)
			a.Trace.DataUsed = appendNew(a.Trace.DataUsed, n.dataUsed(r)...)
		}
		a.Warnings, a.Partial = appendNew(a.Warnings, n.warnings(r)...), a.Partial || r.Err != nil
	}
	main := o.Results[0]
	if main.Exhibit != nil {
		return a
	}
	w := n.newWriter(main, len(a.Tables))
	w.result()
	w.finish(&a)
	if main.Compiled != nil {
		a.Options = n.NextQuestions(main.Compiled.Query)
	}
	return a
}

func (n Narrator) titled(r plan.Result) table.Table {
	t := r.Table
	switch {
	case r.Step.Title != "":
		t.Title = r.Step.Title
	case r.Compiled != nil:
		t.Title = readas.Question(r.Compiled.Query, n.Scope, n.Language)
	default:
		t.Title = n.say("title.result")
	}
	return t
}

// outside says which dates the data covers, and offers the same question for the latest of them.
func (n Narrator) outside(r plan.Result) Answer {
	a := n.reply(CannotAnswer)
	for _, f := range r.Findings {
		if f.Check == plan.Outside {
			a.Text = n.finding(r, f)
			if q, ok := movedInto(r.Compiled.Query, f); ok {
				a.Options = append(a.Options, readas.Question(q, n.Scope, n.Language))
			}
			break
		}
	}
	a.Options = appendNew(a.Options, n.Starters()...)
	return a
}

// Decline gives a planner's reason. For CannotAnswer it adds what can be asked.
func (n Narrator) Decline(status Status, reason locale.Message) Answer {
	return n.declined(status, n.Language.Say(reason))
}

func (n Narrator) declined(status Status, reason string) Answer {
	reason = locale.Printable(reason)
	if status != CannotAnswer {
		return n.reply(status, reason)
	}
	return n.inviting(status, reason, n.offer(mostOffered))
}

// Failure words an error by its kind. Only a failed answer carries the error.
func (n Narrator) Failure(err error) Answer {
	if missing, ok := errors.AsType[catalog.NotSynced](err); ok {
		return n.inviting(CannotAnswer, n.say("not_synced", "what", string(missing)))
	}
	p := problem.From(err)
	switch p.Kind {
	case problem.Unanswerable:
		return n.inviting(CannotAnswer, locale.Printable(n.Language.Translate(p.Error()))) // It ends with its own remedy.
	case problem.Ambiguous:
		return n.declined(Clarify, n.Language.Translate(p.Error()))
	}
	a := n.declined(Failed, p.Problem+" "+p.Cause)
	a.Error = p
	return a
}

// appendNew appends the lines that are not blank and not there yet.
func appendNew(lines []string, more ...string) []string {
	for _, line := range more {
		if line = locale.Printable(line); line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// withNamedParts shows weekdays and months by name, since a reader of the table cannot know that 1 is Monday.
func (n Narrator) withNamedParts(t table.Table) table.Table {
	shown := len(t.Rows)
	for at, c := range t.Columns {
		if part := query.Part(c.Part); part != query.DayOfWeek && part != query.MonthOfYear {
			continue
		}
		t.Columns, t.Rows, t.Rest = slices.Clone(t.Columns), slices.Concat(t.Rows, t.Rest), nil
		t.Columns[at] = table.Column{Name: c.Name, Type: table.Text}
		for i, row := range t.Rows {
			if place, ok := row[at].(int64); ok {
				t.Rows[i] = slices.Clone(row)
				t.Rows[i][at] = n.Language.Part(c.Part, int(place))
			}
		}
	}
	return t.CutAt(shown)
}
