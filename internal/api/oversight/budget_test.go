package oversight_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/budget"
	"assay/internal/llm"
	"assay/internal/llm/llmtest"
	"assay/internal/store/storetest"
)

func wantText(t *testing.T, got *apitest.Response, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got.Text, part) {
			t.Errorf("%q is missing from %s", part, got.Text)
		}
	}
}

func TestPastTheBudgetOnlyWhatNeedsAModelStops(t *testing.T) {
	t.Parallel()
	var c clock
	embeddings := llmtest.NewEmbeddingServer(func(text string) []int { return []int{1, len(text)} })
	defer embeddings.Close()
	reply := llmtest.Send(llm.Reply{Message: llm.Message{Text: "Hello."}, Usage: llm.Usage{Input: 900, Output: 100}})
	model := llmtest.New(slices.Repeat([]llmtest.Turn{reply}, 20)...)
	s := apitest.Start(t, apitest.Options{Model: model, Serving: app.Serving{Now: c.now, Store: storetest.SQLite(t)()},
		Settings: app.Settings{Models: app.Models{Embedding: "compatible/small", EmbeddingURL: embeddings.URL}}})
	s.Admin.Upload(apitest.Files{"orders.csv": ordersCSV, "terms.md": "# Terms\n\nTermination needs quaint notice.\n"})
	hard := object{"question": "total flummery by zanzibar"}
	s.Admin.Post("/ask", hard)
	s.Admin.Post("/model/test", object{"provider": ""}).OK()

	var usage budget.Usage
	s.Admin.Get("/model/usage").OK().Into(&usage)
	written, calls := usage.Models[0], int64(len(model.Requests()))
	if len(usage.Models) != 2 || calls < 2 || usage.Models[1].Estimated == 0 || usage.Used != usage.Days[0].Tokens ||
		written != (budget.Line{Model: "compatible/scripted", Purpose: budget.Writing, Calls: calls, Input: 900 * calls,
			Output: 100 * calls}) {
		t.Fatalf("%d calls gave %+v", calls, usage)
	}
	wantText(t, s.Outsider.Get("/model/usage").OK(), `"used":0`)

	s.Admin.Do(http.MethodPut, "/model/budget", object{"tokens": usage.Used}).OK()
	wantText(t, s.Admin.Post("/ask", hard).Want(http.StatusTooManyRequests), "budget for models is spent", "ask an admin",
		usage.RenewsAt.Format(time.DateOnly))
	s.Admin.Post("/model/test", object{"provider": ""}).Want(http.StatusTooManyRequests)
	wantText(t, s.Admin.Post("/ask", object{"question": "total amount"}).OK(), "[[1020]]")
	s.Admin.Upload(apitest.Files{"leave.md": "# Leave\n\nHoliday leave is granted after twelve weeks.\n"})
	wantText(t, s.Admin.Post("/ask", object{"question": "When is holiday leave granted?"}).OK(), "twelve weeks", "by words alone")
	s.Admin.Post("/ask", hard).Want(http.StatusTooManyRequests) // with two sources now
	var after budget.Usage
	if s.Admin.Get("/model/usage").Into(&after); after.Used != usage.Used || int64(len(model.Requests())) != calls {
		t.Errorf("a model was called past the budget: %+v", after)
	}

	c.pass(time.Until(usage.RenewsAt) + time.Second)
	admin := s.SignIn(s.Admin.Caller)
	if admin.Post("/ask", hard); int64(len(model.Requests())) == calls {
		t.Error("the next month has no new budget")
	}
	if admin.Get("/model/usage?month=" + usage.Month).Into(&after); after.Used != usage.Used || len(after.Months) != 2 {
		t.Errorf("the month before reads %+v", after)
	}
	admin.Get("/model/usage?month=soon").Want(http.StatusBadRequest)
	admin.Do(http.MethodPut, "/model/budget", object{"tokens": -1}).Want(http.StatusBadRequest)
}
