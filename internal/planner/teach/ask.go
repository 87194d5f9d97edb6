package teach

import (
	"context"
	"encoding/json"
	"slices"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/planner"
	"assay/internal/planner/instant/lex"
	"assay/internal/query"
)

// mostTrials bounds the time that a declined question takes, at a few milliseconds each.
const mostChoices, mostTrials = 4, 30

// Asker asks about the word that blocks a question. It stands after every planner that might answer.
type Asker struct{ Planner }

// Decide declines with no reason unless one phrase is unknown, and something plausible in its place gives an answer.
func (a Asker) Decide(ctx context.Context, r planner.Request) (planner.Decision, error) {
	if _, isReply := a.replyIn(r.Question); isReply {
		return planner.Decision{}, nil
	}
	r.Trial = true
	d, known, err := a.read(ctx, r)
	if err != nil || len(d.Unknown) != 1 || lex.Length(d.Unknown[0]) > longestPhrase || len(d.Unknown[0]) > longestText {
		return planner.Decision{}, err
	}
	word := d.Unknown[0]
	try := func(r planner.Request, m Meaning) (planner.Decision, string) {
		sense, _ := a.senseOf(Word{Text: word, Meaning: m})
		tried, err := a.Knowing(append(slices.Clip(known), sense)).Decide(ctx, r)
		if err != nil || tried.Intent != planner.Data {
			return tried, ""
		}
		key, _ := json.Marshal(tried.Plan)
		return tried, string(key)
	}
	var choices []Meaning
	var plans []string
	for _, m := range a.guesses(r.Question, word, known, d.Language) {
		if len(choices) == mostChoices && m.Kind != Nothing {
			continue
		}
		tried, key := try(r, m)
		if key == "" || slices.Contains(plans, key) || !compiles(ctx, r, tried) {
			continue
		}
		// What only running shows, such as a period outside the data, holds for every choice.
		if len(choices) == 0 && !answers(ctx, r, tried) {
			break
		}
		choices, plans = append(choices, m), append(plans, key)
	}
	if len(choices) == 0 {
		return planner.Decision{}, ctx.Err()
	}
	asking := a.clarify(d.Language, word, r.Question, choices)
	if r.Previous != nil {
		// A follow-up leaves the last answer in place, for the reply to edit.
		r.Previous = nil
		_, alone := try(r, choices[0])
		asking.Continues = alone != plans[0]
	}
	return asking, ctx.Err()
}

func compiles(ctx context.Context, r planner.Request, d planner.Decision) bool {
	q := d.Plan.Steps[0].Query
	if q == nil {
		return false
	}
	_, err := query.Compile(ctx, *q, r.Runner.Scope, query.DuckDB)
	return err == nil
}

func answers(ctx context.Context, r planner.Request, d planner.Decision) bool {
	r.Runner.KeepCells = 0
	narrator := answer.Narrator{Language: d.Language, Scope: r.Runner.Scope}
	return narrator.Result(r.Runner.Run(ctx, d.Plan), nil).Status == answer.Answered
}

// clarify words each choice with the question, so that it can be asked in a new thread or another process.
func (p Planner) clarify(l locale.Language, word, question string, choices []Meaning) planner.Decision {
	d := planner.Decision{Intent: planner.Clarify, Language: l, Reason: locale.M("teach.ask", "word", word), Restated: question}
	if question != "" {
		question = ": " + question
	}
	for _, m := range choices {
		d.Options = append(d.Options, l.Say(p.tell("teach.choice", Word{Text: word, Meaning: m}))+question)
	}
	if question != "" {
		d.Options = append(d.Options, l.Template("teach.none")+question)
	}
	return d
}
