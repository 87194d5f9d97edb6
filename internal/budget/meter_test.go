package budget_test

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/auth"
	"assay/internal/budget"
	"assay/internal/llm"
	"assay/internal/store/storetest"
)

var admin = auth.Caller{Organization: "o", ID: "a", Role: auth.Admin}

func server(open storetest.Opener) *budget.Budgets {
	return &budget.Budgets{Store: open(), Log: slog.New(slog.DiscardHandler),
		Now: func() time.Time { return time.Date(2025, 12, 31, 23, 0, 0, 0, time.UTC) }}
}

func TestCallsAtOnceOnSeveralServersStopAtTheBudget(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open storetest.Opener) {
		servers := []*budget.Budgets{server(open), server(open)}
		if err := servers[0].SetBudget(t.Context(), admin, budget.Limit{Tokens: new(int64(1000))}); err != nil {
			t.Fatal(err)
		}
		const calls = 30
		var made, refused atomic.Int64
		var decided, all sync.WaitGroup
		decided.Add(calls)
		for i := range calls {
			all.Go(func() {
				err := servers[i%2].Meter("o", budget.Writing, true)(t.Context(), "m", 100, func() (llm.Usage, error) {
					made.Add(1)
					decided.Done()
					decided.Wait() // None ends before all have been let in or refused.
					return llm.Usage{Input: 110, Output: 5}, nil
				})
				if err != nil {
					decided.Done()
				}
				if errors.Is(err, llm.ErrOverBudget) {
					refused.Add(1)
				}
			})
		}
		all.Wait()
		usage, err := servers[1].Usage(t.Context(), admin, "")
		if err != nil || made.Load() != 10 || refused.Load() != 20 || usage.Used != 1150 || usage.UsedOfServer != 0 ||
			usage.RenewsAt.Format(time.DateOnly) != "2026-01-01" {
			t.Errorf("%d were made and %d refused: %+v, %v", made.Load(), refused.Load(), usage, err)
		}
	})
}

func TestWhatACallCounts(t *testing.T) {
	t.Parallel()
	b := server(storetest.SQLite(t))
	for name, c := range map[string]struct {
		used                     llm.Usage
		failure                  error
		input, output, estimated int64
	}{
		"the provider's count":   {used: llm.Usage{Input: 70, Output: 9}, input: 70, output: 9},
		"no count":               {used: llm.Usage{Output: 9}, input: 100, output: 9, estimated: 109},
		"a count with a failure": {used: llm.Usage{Input: 70, Output: 9}, failure: llm.ErrLength, input: 70, output: 9},
		"it never arrived":       {failure: llm.ErrUnreachable},
		"it took too long":       {failure: llm.ErrTimeout, input: 100, estimated: 100},
		"the asker left":         {failure: context.Canceled, input: 100, estimated: 100},
	} {
		ctx, leave := context.WithCancel(t.Context())
		failure := b.Meter(name, budget.Routing, false)(ctx, "m", 100, func() (llm.Usage, error) {
			if errors.Is(c.failure, context.Canceled) {
				leave()
			}
			return c.used, c.failure
		})
		leave()
		usage, err := b.Usage(t.Context(), auth.Caller{Organization: name, Role: auth.Admin}, "2025-12")
		want := budget.Line{Model: "m", Purpose: budget.Routing, Calls: 1, Input: c.input, Output: c.output, Estimated: c.estimated}
		if err != nil || !errors.Is(failure, c.failure) || len(usage.Models) != 1 || usage.Models[0] != want {
			t.Errorf("%s: %+v, %v, %v", name, usage.Models, failure, err)
		}
	}
}

func TestTheAllowanceBindsOnlyTheServersModels(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open storetest.Opener) {
		b := server(open)
		b.Allowance = new(int64(50))
		for i, step := range []struct {
			allowance      *int64
			isOwn, refused bool
		}{{}, {refused: true}, {isOwn: true}, {allowance: new(int64(150))}, {allowance: new(int64(150)), refused: true},
			{refused: true}} {
			err := errors.Join(b.SetAllowance(t.Context(), "o", budget.Limit{Tokens: step.allowance}),
				b.SetBudget(t.Context(), admin, budget.Limit{Tokens: new(int64(1 << 40))}),
				b.Meter("o", budget.Writing, step.isOwn)(t.Context(), "m", 100, func() (llm.Usage, error) { return llm.Usage{}, nil }))
			if (err != nil) != step.refused || errors.Is(err, llm.ErrOverBudget) != step.refused {
				t.Errorf("step %d: %v", i, err)
			}
		}
	})
}
