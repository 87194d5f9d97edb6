// Package router serves looser rewordings of verified questions. A judge says which stored question means
// the same as the asked one. It sees no value, number or date, and it changes no plan.
package router

import (
	"context"
	_ "embed" // for the judge's questions
	"strconv"
	"sync"
	"time"

	"go.yaml.in/yaml/v3"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/planner"
	"assay/internal/planner/verified"
	"assay/internal/problem"
)

// A pick is served only within all three thresholds.
const (
	leastConfidence = 0.85
	leastReadOnly   = 0.70
	tooAmbiguous    = 2
)

const (
	mostCandidates = 20
	// A router is there to save time, so the next planner does not wait long for one.
	timeout  = 10 * time.Second
	docsPage = "docs/verified.md#the-router"
	// none is the pick when no candidate fits.
	none = "none"
)

// Judge picks among verified questions. It is safe for concurrent use.
type Judge interface {
	// judge fills in what it sent, received and spent, even when it fails.
	judge(ctx context.Context, b ballot, call *answer.ModelCall) (verdict, error)
}

// ballot is all that a judge sees.
type ballot struct {
	Question string `json:"question"`
	// Stored maps each candidate's label to its question.
	Stored map[string]string `json:"stored_questions"`
}

// verdict has pointers so that a figure which the judge left out is not taken for zero.
type verdict struct {
	Pick       string   `json:"pick"`
	Confidence *float64 `json:"confidence"`
	ReadOnly   *float64 `json:"read_only"`
	Ambiguity  *float64 `json:"ambiguity"`
}

//go:embed questions.yaml
var questionsFile []byte

type judgeQuestions struct {
	Pick      string   `yaml:"pick"`
	None      string   `yaml:"none"`
	ReadOnly  string   `yaml:"read_only"`
	Ambiguity string   `yaml:"ambiguity"`
	Levels    []string `yaml:"levels"`
}

var questions = sync.OnceValue(func() (q judgeQuestions) {
	if err := yaml.Unmarshal(questionsFile, &q); err != nil {
		panic(err)
	}
	return q
})

// Router is a planner. It is safe for concurrent use.
type Router struct {
	verified *verified.Planner
	judge    Judge
}

// New returns a router over the questions that a verified planner may serve.
func New(p *verified.Planner, j Judge) *Router { return &Router{verified: p, judge: j} }

// Name is that of the verified planner, whose plans these are.
func (r *Router) Name() string { return r.verified.Name() }

// Decide calls the judge at most once, and only when some verified question could take the asked one's
// values, numbers and periods. When the judge fails, it declines with a warning.
func (r *Router) Decide(ctx context.Context, request planner.Request) (planner.Decision, error) {
	if request.Trial {
		return planner.Decision{}, nil
	}
	list, err := r.verified.Shortlist(ctx, request, mostCandidates)
	if err != nil || len(list.Candidates) == 0 {
		return planner.Decision{}, err
	}
	b, candidates := ballot{Question: list.Question, Stored: map[string]string{}}, map[string]verified.Candidate{}
	for i, c := range list.Candidates {
		label := "q" + strconv.Itoa(i+1)
		b.Stored[label], candidates[label] = c.Question, c
	}
	v, call, err := ask(ctx, r.judge, b)
	d := planner.Decision{Language: list.Language, Calls: []answer.ModelCall{call}}
	switch {
	case ctx.Err() != nil:
		return d, ctx.Err()
	case err != nil:
		d.Warnings = []locale.Message{locale.M("verified.router_failed", "cause", call.Error)}
	case v.Pick != none && *v.Confidence >= leastConfidence && *v.ReadOnly >= leastReadOnly && *v.Ambiguity < tooAmbiguous:
		picked := candidates[v.Pick]
		d.Intent, d.Plan, d.Assumptions = planner.Data, picked.Plan, []locale.Message{locale.M("verified.routed", "id", picked.ID)}
	}
	return d, nil
}

// Check asks a judge about a made-up question, to show that it can be reached and keeps to the protocol.
func Check(ctx context.Context, j Judge) error {
	_, _, err := ask(ctx, j, ballot{Question: "Who buys the most?", Stored: map[string]string{"q1": "top customers by sales"}})
	return err
}

// ask returns a verdict that is whole and within range, or an error.
func ask(ctx context.Context, j Judge, b ballot) (verdict, answer.ModelCall, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	call := answer.ModelCall{Started: time.Now()}
	v, err := j.judge(ctx, b, &call)
	call.ElapsedMS = time.Since(call.Started).Milliseconds()
	switch {
	case err != nil && ctx.Err() != nil:
		err = failure("It did not answer within "+timeout.String()+".", "Choose a faster router model.")
	case err == nil && !v.answers(b):
		err = malformed()
	}
	if err != nil {
		e := problem.From(err)
		call.Error = e.Cause + " " + e.Remediation
	}
	return v, call, err
}

func (v verdict) answers(b ballot) bool {
	within := func(figure *float64, most int) bool { return figure != nil && *figure >= 0 && *figure <= float64(most) }
	_, listed := b.Stored[v.Pick]
	return (listed || v.Pick == none) && within(v.Confidence, 1) && within(v.ReadOnly, 1) && within(v.Ambiguity, len(questions().Levels)-1)
}

func failure(cause, remedy string) *problem.Error {
	return problem.New("The router failed.", cause, remedy).See(docsPage)
}

func malformed() *problem.Error {
	return failure("Its reply was not a pick among the questions that it was given.", "If it repeats, set ASSAY_ROUTER_MODEL to another model.")
}
