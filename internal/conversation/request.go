package conversation

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"assay/internal/analyst"
	"assay/internal/auth"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/store"
)

// Request asks for one turn. It holds exactly one of Question, SQL, Query, Edit, Retry and Rerun.
type Request struct {
	Question string          `json:"question,omitempty"`
	SQL      string          `json:"sql,omitempty" maxLength:"65536" doc:"One SELECT, which runs behind the guard."`
	Query    json.RawMessage `json:"query,omitempty" doc:"A typed query."`
	Edit     *Edit           `json:"edit,omitempty"`
	Retry    *Retry          `json:"retry,omitempty"`
	Rerun    *Rerun          `json:"rerun,omitempty"`

	ThreadID string   `json:"thread_id,omitempty" maxLength:"200"`
	Subject  *Subject `json:"subject,omitempty" doc:"What to ask about, when no thread is named."`
	Sources  []string `json:"sources,omitempty" maxItems:"200" doc:"A chat keeps these for later turns. None means all."`

	// Plan, if set, answers Question with no planner.
	Plan *plan.Plan `json:"-"`
	// Alone reads Question without the turns before it.
	Alone bool `json:"-"`
	// Quotes lists the sources whose names or values Assay put in Question. Only their users can read it.
	Quotes []string `json:"-"`
	// Key makes a repeat of the request return the first one's turn. A turn that failed runs again, in the same place.
	Key string `json:"-"`
}

// Edit runs a stored answer's query with one of its parts changed or removed.
type Edit struct {
	AnswerID string `json:"answer_id"`
	Change   string `json:"change" doc:"A change that the answer's parts offer."`
}

// Retry gives a stored answer's question to the model.
type Retry struct {
	AnswerID     string `json:"answer_id"`
	WhatWasWrong string `json:"what_was_wrong,omitempty" doc:"By default, what was last said of the answer."`
}

// Rerun runs a stored answer's plan on today's data.
type Rerun struct {
	AnswerID string `json:"answer_id"`
}

// script is a request made ready to run.
type script struct {
	// label is the turn's question as people see it, and question is what planners are asked.
	label, question string
	// sources are those to open, or nil for the thread's.
	sources []string
	// quotes is as in a Request.
	quotes []string
	// plan takes the place of the planners.
	plan     *plan.Plan
	language locale.Language
	restated string
	isSQL    bool
	isAlone  bool
	// retry is what the model is asked, in place of the question.
	retry string
}

// Check refuses a request that gives nothing to run, or more than one thing, or too much.
func (r Request) Check() error {
	given := []bool{strings.TrimSpace(r.Question) != "", strings.TrimSpace(r.SQL) != "", len(r.Query) > 0, r.Edit != nil,
		r.Retry != nil, r.Rerun != nil}
	switch {
	case len(slices.DeleteFunc(given, func(is bool) bool { return !is })) != 1:
		return refused(problem.Usage, "There is no one thing to answer.",
			"A request holds exactly one of question, sql, query, edit, retry and rerun.",
			"Type a question.")
	case utf8.RuneCountInString(r.Question) > analyst.MaxQuestionLength:
		return analyst.TooLong()
	}
	return nil
}

func (r Request) hash() (string, error) {
	data, err := json.Marshal([]any{r, r.Plan, r.Sources == nil})
	return fmt.Sprintf("%x", sha256.Sum256(data)), err
}

func (r Request) answerID() (string, bool) {
	switch {
	case r.Edit != nil:
		return r.Edit.AnswerID, true
	case r.Retry != nil:
		return r.Retry.AnswerID, true
	case r.Rerun != nil:
		return r.Rerun.AnswerID, true
	}
	return "", false
}

// read finds a request's thread, which may not be stored yet, and what to run in it.
func (s *Service) read(ctx context.Context, caller auth.Caller, r Request) (Thread, script, error) {
	if id, ok := r.answerID(); ok {
		return s.readSequel(ctx, caller, r, id)
	}
	t, err := s.threadFor(ctx, caller, r)
	if err = cmp.Or(err, t.requireAsker(), t.requireBound(r.Sources)); err != nil {
		return t, script{}, err
	}
	if len(r.Sources) > 0 {
		usable, err := s.config.Workspaces.Usable(ctx, caller)
		if err != nil {
			return t, script{}, err
		}
		if len(outside(r.Sources, usable)) > 0 {
			return t, script{}, problem.Missing("source")
		}
	}
	if t.Subject == nil && r.Sources != nil {
		t.Sources = r.Sources
	}
	question := strings.TrimSpace(store.Text(r.Question))
	sc := script{label: question, question: question, sources: r.Sources, plan: r.Plan, language: caller.Speaks(),
		isAlone: r.Alone, quotes: r.Quotes}
	switch {
	case question != "":
	case len(r.Query) > 0:
		q, err := query.Parse(r.Query)
		sc.label, sc.plan = sc.language.Template("conversation.query"), new(plan.OfQuery(q))
		return t, sc, err
	default:
		sc.label, sc.plan, sc.isSQL = store.Text(r.SQL), new(plan.OfSQL(r.SQL)), true
	}
	return t, sc, nil
}

func (s *Service) threadFor(ctx context.Context, caller auth.Caller, r Request) (Thread, error) {
	if r.ThreadID != "" {
		t, err := s.thread(ctx, caller, r.ThreadID)
		if err == nil && r.Subject != nil && (t.Subject == nil || *t.Subject != *r.Subject) {
			err = elsewhere("The thread is not about that subject.")
		}
		return t, err
	}
	t := Thread{ID: rand.Text(), Owner: caller.ID, Mine: true, CanAsk: true, Sources: []string{}}
	if r.Subject == nil {
		return t, nil
	}
	kind, binding, err := s.bind(ctx, caller, *r.Subject)
	t.Title = binding.Title
	return t.about(*r.Subject, kind, binding), err
}

// readSequel reads a request that takes a stored answer further, in that answer's thread.
func (s *Service) readSequel(ctx context.Context, caller auth.Caller, r Request, id string) (_ Thread, sc script, _ error) {
	a, err := s.Answer(ctx, caller, id)
	switch err = cmp.Or(err, a.Thread.requireAsker()); {
	case err != nil:
	case r.ThreadID != "" && r.ThreadID != a.Thread.ID:
		err = elsewhere("The answer belongs to another thread.")
	case r.Edit != nil:
		sc, err = s.edited(ctx, caller, a, r.Edit.Change)
	case r.Retry != nil:
		sc, err = s.retried(ctx, caller, a, r.Retry.WhatWasWrong)
	default:
		sc, err = a.again()
	}
	if sc.quotes = a.Turn.quotes; r.Edit != nil {
		sc.quotes = a.Turn.memory.Read
	}
	return a.Thread, sc, err
}

func elsewhere(cause string) error {
	return refused(problem.Usage, "The request names two threads.", cause, "Leave out thread_id.")
}
