package model

import (
	"context"
	"slices"
	"strings"

	"assay/internal/answer"
	"assay/internal/llm"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/planner/model/focus"
	"assay/internal/planner/model/mask"
	"assay/internal/planner/model/prompt"
	"assay/internal/planner/model/reply"
	"assay/internal/planner/model/review"
)

// How much of the thread and of the verified questions a model is shown.
const (
	mostTurns, mostExamples      = 5, 3
	longestQuestion, longestPlan = 300, 1200
	earlierRowTokens             = 200
	searchTokens                 = 1500
)

// recent returns the last few turns that were answered under the caller's present access.
func recent(r planner.Request) []planner.Turn {
	turns := slices.DeleteFunc(slices.Clone(r.Recent), func(t planner.Turn) bool {
		return t.Answer.Status == answer.Failed || t.Answer.Access.Key() != r.Runner.Scope.Access.Key()
	})
	return turns[max(0, len(turns)-mostTurns):]
}

// opening writes the first request. What all questions share comes first, for the provider to cache.
func (t *turn) opening(ctx context.Context) llm.Request {
	subject := t.subject() // first, so that its private values are masked in all that follows
	question, mentions := t.vault.Mentions(t.Question)
	o := prompt.Opening{Today: t.Today, Question: question, Mentions: prompt.Mentions(t.vault, mentions, prompt.MentionTokens)}
	o.Subject, o.Tools, o.Documents = subject, t.offered(), t.documents()
	clues := t.clues(t.Question, mentions)
	for i, earlier := range t.Recent {
		o.History = append(o.History, t.earlier(ctx, earlier, i == len(t.Recent)-1))
		if outcome := earlier.Decision.Outcome; outcome != nil {
			for _, r := range outcome.Results {
				clues.Tables = append(clues.Tables, r.Used.Tables...)
			}
		}
	}
	if t.config.Examples != nil {
		examples := t.config.Examples(ctx, t.Question)
		for _, e := range examples[:min(len(examples), mostExamples)] {
			o.Examples = append(o.Examples, t.exchange(ctx, e.Question, e.Plan))
		}
	}
	request := llm.Request{
		System:   []llm.Block{{Text: prompt.System(), Cache: true}, {Text: "# Catalog\n"}},
		Tools:    prompt.Tools(),
		Messages: []llm.Message{{Role: llm.User, Text: o.String()}},
	}
	room, tables := MaxOpeningTokens-1-prompt.RequestTokens(request), &request.System[1]
	if whole := t.whole(); whole != "" && prompt.Tokens(whole) <= room {
		tables.Text, tables.Cache = tables.Text+whole, true
	} else {
		if len(o.Examples) > 0 {
			clues.Text += "\n" + o.Examples[0]
		}
		tables.Text += t.described().Chosen(ctx, t.focus().Rank(clues), room)
	}
	return request
}

// clues also takes the values that a text names as facts, so that prose may name "Robot 3000".
func (t *turn) clues(text string, mentions []mask.Mention) focus.Clues {
	const mostFacts = 5
	clues := focus.Clues{Text: text}
	for _, mention := range mentions {
		clues.Values = append(clues.Values, mention.Matches)
		for _, m := range mention.Matches[:min(len(mention.Matches), mostFacts)] {
			t.facts = append(t.facts, m.Value)
		}
	}
	return clues
}

// earlier tells of a turn. The text of its answer is left out, since nothing marks the private values in it.
func (t *turn) earlier(ctx context.Context, e planner.Turn, isLast bool) string {
	steps, _ := e.Decision.Plan.Uncited() // a search holds quotes
	lines, d := []string{t.exchange(ctx, e.Question, steps)}, e.Decision
	switch status := e.Answer.Status; {
	case status == answer.Clarify && d.Freeform:
		lines = append(lines, "you asked: "+t.vault.Text(e.Answer.Text+" "+strings.Join(d.Options, " | ")))
	case status != answer.Answered:
		lines = append(lines, "status: "+string(status))
	case len(steps.Steps) == 0 && len(d.Plan.Steps) > 0:
		lines = append(lines, "answered from the documents")
	case isLast && d.Outcome != nil:
		origins := t.tracer().Trails(ctx, d.Outcome.Results)[0].Columns
		lines = append(lines, prompt.Rows(t.vault, d.Outcome.Results[0].Table, origins, earlierRowTokens, func(string, int, int) {}))
	}
	return strings.Join(lines, "\n")
}

// exchange writes a question with its steps.
func (t *turn) exchange(ctx context.Context, question string, p plan.Plan) string {
	text := "question: " + prompt.Quote(t.vault.Text(question), longestQuestion)
	if steps, err := t.vault.Steps(ctx, p); err == nil && len(steps) > 0 {
		text += "\nsteps: " + prompt.Cut(t.vault.Text(prompt.JSON(steps)), longestPlan)
	}
	return text
}

// search answers the search tool with the tables and the values that some phrases name.
func (t *turn) search(ctx context.Context, arguments []byte) response {
	phrases, err := reply.ReadSearch(arguments)
	if err != nil {
		return fault("The call could not be read: " + err.Error())
	}
	var mentions []mask.Mention
	for _, phrase := range phrases {
		filled, err := t.vault.Fill(phrase)
		if err != nil {
			return fault(err.Error())
		}
		if matches := review.Search(t.config.Index, filled); len(matches) > 0 {
			mentions = append(mentions, mask.Mention{Phrase: phrase, Matches: matches})
		}
	}
	ranking := t.focus().Rank(t.clues(strings.Join(phrases, "\n"), mentions))
	if ranking.Relevant == 0 {
		return response{text: prompt.Notice().NothingFound}
	}
	found := prompt.Mentions(t.vault, mentions, 2*prompt.MentionTokens)
	if t.conversation.System[1].Cache {
		return response{text: strings.TrimSpace("The catalog shows every table and column.\n" + found)}
	}
	ranking.Tables = ranking.Tables[:ranking.Relevant]
	return response{text: t.described().Chosen(ctx, ranking, searchTokens) + found}
}
