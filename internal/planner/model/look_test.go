package model

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"assay/internal/answer"
	"assay/internal/llm"
	"assay/internal/llm/llmtest"
	"assay/internal/planner"
)

var lookAtBoth = planned(look + `"steps":[{"id":"total","query":` + totalSales + `},{"id":"buyers","query":` + salesByCustomer + `}]`)

func TestProseCitesWhatTheModelSaw(t *testing.T) {
	t.Parallel()
	d := shop(t).desk(lookAtBoth, llmtest.Say("{t1.r0.customer} bought {t1.r0.sales} in sales. Total sales were {t0.r0.sales}."))
	var pieces []string
	a := d.analyst().Stream(t.Context(), d.thread, "who matters?", func(piece string) { pieces = append(pieces, piece) })
	want(t, a, answer.Answered, 2, "Acme 1500")
	contains(t, d.told(1), `Step "buyers" is table t1`, `r0 ["Acme",1500]`)
	if a.Text != "Acme bought $1,500 in sales. Total sales were $2,650." || strings.TrimSpace(strings.Join(pieces, "")) != a.Text {
		t.Errorf("the text is %q, streamed as %q", a.Text, pieces)
	}
	if want := []answer.Figure{{Text: "$1,500", Column: 1}, {Text: "$2,650", Table: 1}}; !slices.Equal(a.Figures, want) || len(a.Tables) != 2 {
		t.Errorf("the figures are %v, in %d tables", a.Figures, len(a.Tables))
	}
}

func TestProseThatFailsIsNeverShown(t *testing.T) {
	t.Parallel()
	w := shop(t)
	for _, text := range []string{"{t1.r0.customer} bought 98765.", "{t1.r0.customer} beat [[v7]], 98765 times.", "{t1.r99.sales} or 98765"} {
		d := w.desk(lookAtBoth, llmtest.Say(text))
		streamed := ""
		a := d.analyst().Stream(t.Context(), d.thread, "who matters?", func(piece string) { streamed += piece })
		contains(t, a.Text, "Acme leads with")
		contains(t, streamed, a.Text)
		lacks(t, streamed+shown(a), "98765", "[[v7]]")
	}
}

func TestALaterStepReadsAnEarlierRound(t *testing.T) {
	t.Parallel()
	w, best := shop(t), `"steps":[{"id":"total","sql":"SELECT max(sales) AS most FROM buyers"}]`
	for _, d := range []*desk{w.desk(lookAtBoth, planned(best)), w.desk(lookAtBoth, planned(look+best), llmtest.Say("The most is {t2.r0.most}."))} {
		a := d.ask(t, "the most?")
		want(t, a, answer.Answered, len(d.Requests()), "1500")
		if again := w.runner.Run(t.Context(), a.Plan); again.Err != nil || again.Results[0].Table.Rows[0][0] != 1500.0 {
			t.Errorf("the answer's plan does not stand alone: %+v", again)
		}
	}
}

func TestASpentBudgetGivesWhatWasFound(t *testing.T) {
	t.Parallel()
	w := shop(t)
	for surface, rounds := range map[planner.Surface]int{planner.OrderReview: 6, planner.WorkItem: 10, planner.Team: 10, planner.Chat: 25} {
		d := w.desk(slices.Repeat([]llmtest.Turn{planned(look + typed(totalSales))}, 30)...)
		d.thread.Surface = surface
		a := d.ask(t, "dig")
		want(t, a, answer.Answered, rounds, "2650")
		contains(t, d.told(rounds-1), "last turn")
		if !a.Partial || !strings.Contains(a.Warnings[0], "partial") {
			t.Errorf("%q: the warnings are %q", surface, a.Warnings)
		}
	}
}

func TestSpentTimeGivesWhatWasFound(t *testing.T) {
	t.Parallel()
	var spend context.CancelFunc
	d := shop(t).desk(planned(look+typed(totalSales)), func(ctx context.Context, r llm.Request) (llm.Reply, error) {
		spend()
		return llmtest.Hang()(ctx, r)
	})
	d.planner.withTimeout = func(ctx context.Context, _ time.Duration) (context.Context, context.CancelFunc) {
		ctx, spend = context.WithCancel(ctx)
		return ctx, spend
	}
	a := d.ask(t, "dig")
	want(t, a, answer.Answered, 2, "2650")
	if !a.Partial || !strings.Contains(a.Warnings[0], "partial") {
		t.Errorf("the warnings are %q", a.Warnings)
	}
}

func TestTimeRunsOut(t *testing.T) {
	t.Parallel()
	w := shop(t)
	d := w.desk(llmtest.Hang())
	d.planner.budgets = map[planner.Surface]budget{planner.Chat: {25, time.Millisecond}}
	if a := d.ask(t, "dig"); a.Status != answer.Failed || !strings.Contains(a.Text, "no answer in time") {
		t.Errorf("got %s: %s", a.Status, a.Text)
	}

	// Cancelling is no spent budget, whatever was found.
	ctx, cancel := context.WithCancel(t.Context())
	d = w.desk(lookAtBoth, func(ctx context.Context, r llm.Request) (llm.Reply, error) {
		cancel()
		return llmtest.Hang()(ctx, r)
	})
	want(t, d.analyst().Ask(ctx, d.thread, "dig"), answer.Failed, 2, "")
}

func TestTheTimeBudgetFitsASlowModel(t *testing.T) {
	t.Parallel()
	for timeout, want := range map[time.Duration]time.Duration{0: 30 * time.Second, 10 * time.Second: 30 * time.Second, 2 * time.Minute: 8 * time.Minute} {
		if got := New(Config{CallTimeout: timeout}).budget(planner.OrderReview).time; got != want {
			t.Errorf("calls of %s get %s, want %s", timeout, got, want)
		}
	}
}
