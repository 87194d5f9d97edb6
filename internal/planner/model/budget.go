package model

import (
	"errors"
	"fmt"
	"time"

	"assay/internal/planner"
	"assay/internal/problem"
)

const (
	// MaxOpeningTokens bounds the first request of a turn, tools included, as prompt.Tokens counts.
	MaxOpeningTokens = 8000
	// MaxRepairs is how often a turn sends a plan back.
	MaxRepairs = 3

	docsPage = "docs/model-planner.md#repairs-and-budgets"
)

// budget bounds one turn. A round is one call to the model, with the steps that it asks for.
type budget struct {
	rounds int
	time   time.Duration
}

var budgets = map[planner.Surface]budget{
	planner.OrderReview: {6, 30 * time.Second},
	planner.WorkItem:    {10, time.Minute},
	planner.Team:        {10, time.Minute},
	planner.Chat:        {25, 90 * time.Second},
}

// budget returns a surface's budget. A user who lets one call outlast it has a slow model, and the
// time then grows to fit the first call and its repairs.
func (p *Planner) budget(s planner.Surface) budget {
	b, ok := p.budgets[s]
	if !ok {
		b = p.budgets[planner.Chat]
	}
	if p.config.CallTimeout > b.time {
		b.time = p.config.CallTimeout * (1 + MaxRepairs)
	}
	return b
}

func (b budget) nothingFound() error {
	return problem.New("The model found no answer in time.",
		fmt.Sprintf("A question may take %d rounds and %s, and no step had given a result by then.", b.rounds, b.time),
		"Ask for less at once. For a slow model, set a longer --model-timeout.").See(docsPage)
}

// tooManyRepairs shows nothing of the last fault, which may quote a figure that the model made up.
func tooManyRepairs(last string) error {
	return problem.New("The model could not make a valid plan.",
		fmt.Sprintf("Its plan was sent back %d times, and the next was not valid either.", MaxRepairs),
		"Ask in other words, or use a stronger model. With --json, trace.calls shows each attempt.").
		See(docsPage).Because(errors.New(last))
}
