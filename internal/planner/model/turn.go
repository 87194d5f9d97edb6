package model

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"assay/internal/answer"
	"assay/internal/llm"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/planner/model/mask"
	"assay/internal/planner/model/prompt"
	"assay/internal/planner/model/reply"
	"assay/internal/planner/model/review"
)

// turn is one question's conversation with the model.
type turn struct {
	*Planner
	planner.Request
	vault *mask.Vault

	conversation llm.Request
	calls        []answer.ModelCall
	repairs      int
	// raised holds the doubts that have been put to the model. Each is put only once.
	raised map[string]bool

	language locale.Language
	restated string
	// asked holds the user's words in this and recent turns, and facts those of Assay and the data.
	// A number in either may be repeated.
	asked string
	facts []string
	given review.Given

	// seen holds the results that the model has looked at. It cites them by their places here.
	seen []seen
	// cells holds where each reference last stood in them.
	cells map[string]string

	// figures holds the search behind each figure that was taken from a document, and taken lists them in order.
	figures map[reply.Figure]plan.Search
	taken   []plan.Search
}

func (p *Planner) newTurn(r planner.Request) *turn {
	r.Recent = recent(r)
	t := &turn{Planner: p, Request: r, language: locale.English, asked: r.Question,
		raised: map[string]bool{}, given: review.Given{}, cells: map[string]string{}, figures: map[reply.Figure]plan.Search{}}
	var withheld []string
	for _, earlier := range r.Recent {
		t.asked += "\n" + earlier.Question
		withheld = append(withheld, earlier.Decision.Withheld...)
	}
	t.given.Add(t.asked + "\n" + r.Today.String())
	t.vault = p.masker().Vault(withheld)
	t.Runner.Vet, t.Runner.NoPulling, t.Runner.Tools = vetFanOut, true, once(r.Runner.Tools)
	return t
}

// response is what Assay makes of one call of a tool: a decision, or else something to tell the model.
type response struct {
	decision *planner.Decision
	text     string
	// isFault is set when the call must be repaired.
	isFault bool
	// err ends the turn.
	err error
}

func decided(d planner.Decision) response { return response{decision: &d} }

func fault(lines ...string) response { return response{text: strings.Join(lines, "\n"), isFault: true} }

func (t *turn) run(parent context.Context) (planner.Decision, error) {
	b := t.budget(t.Surface)
	ctx, cancel := t.withTimeout(parent, b.time)
	defer cancel()
	if t.Search != nil {
		t.language = planner.LanguageOf(t.Question, locale.English)
		d, err := t.read(ctx, *t.Search)
		if err != nil && parent.Err() == nil && ctx.Err() != nil {
			err = b.nothingFound()
		}
		return d, err
	}
	t.conversation = t.opening(ctx)
	for left := b.rounds; left > 0 && ctx.Err() == nil; left-- {
		if left == 1 {
			t.conversation.Messages[len(t.conversation.Messages)-1].Text += "\n" + prompt.Notice().LastRound
		}
		decision, err := t.round(ctx)
		switch {
		case decision != nil:
			return *decision, nil
		case err != nil && ctx.Err() == nil:
			return planner.Decision{}, err
		}
	}
	switch {
	case parent.Err() != nil:
		return planner.Decision{}, context.Cause(parent)
	case len(t.seen) == 0:
		return planner.Decision{}, b.nothingFound()
	}
	decision := t.showing(t.latest())
	decision.Partial, decision.Warnings = true, append([]locale.Message{locale.M("model.partial")}, decision.Warnings...)
	return decision, nil
}

// round makes one call and acts on the reply. With neither a decision nor an error, the turn goes on.
func (t *turn) round(ctx context.Context) (*planner.Decision, error) {
	stream := t.newStream(ctx)
	message, err := t.call(ctx, stream)
	if err != nil {
		return nil, err
	}
	next := llm.Message{Role: llm.User}
	var faults []string
	calls := message.Calls
	if len(calls) == 0 {
		call, isCall := reply.InText(message.Text)
		switch {
		case isCall:
			calls = append(calls, call)
		case stream != nil:
			return new(t.concluded(stream, message.Text)), nil
		default:
			next.Text, faults = prompt.Notice().NoTool, []string{"the reply called no tool"}
		}
	}
	for _, call := range calls {
		r := t.respond(ctx, call, calls)
		switch {
		case r.decision != nil || r.err != nil:
			return r.decision, r.err
		case len(message.Calls) == 0:
			next.Text = r.text
		default:
			next.Results = append(next.Results, llm.ToolResult{CallID: call.ID, Name: call.Name, Content: r.text, IsError: r.isFault})
		}
		if r.isFault {
			faults = append(faults, r.text)
		}
	}
	if len(faults) > 0 {
		if t.repairs++; t.repairs > MaxRepairs {
			return nil, tooManyRepairs(faults[0])
		}
	}
	t.conversation.Messages = append(slices.Clip(t.conversation.Messages), message, next)
	return nil, nil
}

func (t *turn) respond(ctx context.Context, call llm.ToolCall, all []llm.ToolCall) response {
	isPlan := func(c llm.ToolCall) bool { return c.Name == prompt.PlanTool }
	switch {
	case call.Name == prompt.SearchTool:
		return t.search(ctx, call.Arguments)
	case !isPlan(call):
		return fault("There is no such tool.", prompt.Notice().NoTool)
	case slices.ContainsFunc(all[slices.IndexFunc(all, isPlan)+1:], isPlan):
		// Taking the first would answer only a part of the question.
		return fault(prompt.Notice().OnePlan)
	}
	arguments, lacking := t.withFigures(ctx, call.Arguments)
	if lacking != nil {
		return *lacking
	}
	p, err := reply.ReadPlan(arguments)
	if err != nil {
		return fault("The call could not be read: "+err.Error(), prompt.Notice().Repair)
	}
	t.language, t.Runner.Language = p.Language, p.Language
	if len(p.Steps) > 0 {
		return t.try(ctx, p)
	}
	t.restated = t.checked(p.Question)
	if p.Intent == reply.Documents && len(t.Runner.Listed()) > 0 {
		d, err := t.read(ctx, plan.Search{Question: cmp.Or(t.restated, t.Question)})
		if err != nil {
			return response{err: err}
		}
		return decided(d)
	}
	return decided(t.withoutSteps(p))
}
