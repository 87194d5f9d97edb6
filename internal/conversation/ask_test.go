package conversation_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/answer"
	"assay/internal/api/apitest"
	"assay/internal/conversation"
	"assay/internal/llm/llmtest"
	"assay/internal/store"
)

func TestTurnsAreStreamedAndStored(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		d := open(t, o)
		events := d.Member.With("Accept", "text/event-stream").Post("/ask", body{"question": "amount by region"}).OK().Events()
		var names []string
		for _, e := range events {
			if names = append(names, e.Name); e.Name == "status" {
				names[len(names)-1] = e.Field("stage")
			}
		}
		same(t, "events", strings.Join(slices.Compact(names), " "), "thread opening planning running table text done")
		done, thread := events[len(events)-1], events[0].Field("thread_id")
		same(t, "id", done.Field("id"), events[0].Field("turn_id"))
		same(t, "text", done.Field("text"), events[len(events)-2].Field("text"))
		same(t, "stored answer", strings.TrimSpace(d.Member.Get("/answers/"+done.Field("id")).OK().Text), done.Text)

		same(t, "follow-up", rowsOf(d.ask("only 2024", thread)), "West 100, South 70, North 30")
		same(t, "SQL", rowsOf(d.post(body{"sql": "SELECT sum(units) FROM sales", "thread_id": thread})), "28")
		typed := json.RawMessage(`{"measures":[{"agg":"max","field":"amount"}]}`)
		same(t, "typed query", rowsOf(d.post(body{"query": typed, "thread_id": thread})), "100")
		failed := d.Member.Post("/ask", body{"sql": "DROP TABLE sales", "thread_id": thread})
		if failed.Status/100 != 4 || failed.Field("status") != "failed" || failed.Problem().TraceID != failed.Field("id") {
			t.Errorf("a failed turn gave %d: %s", failed.Status, failed.Text)
		}
		d.Member.Get("/answers/" + failed.Field("id")).Want(http.StatusNotFound)

		turns := d.turns(d.Member, thread)
		if last := turns[len(turns)-1]; len(turns) != 5 || last.Sequence != 5 || last.Question != "DROP TABLE sales" ||
			last.Answer != nil ||
			last.State != conversation.Failed || last.Error.Problem != failed.Problem().Problem {
			t.Errorf("there are %d turns, and the last is %+v", len(turns), last)
		}
		streamed := d.Member.With("Accept", "text/event-stream").Post("/ask", body{"sql": "DROP TABLE sales"}).Events()
		same(t, "last event", streamed[len(streamed)-1].Name, "error")
	})
}

func TestBadRequestsStoreNothing(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{})
	for _, c := range []struct {
		request body
		status  int
	}{
		{body{}, 400}, {body{"question": "  "}, 400}, {body{"question": "a", "sql": "SELECT 1"}, 400},
		{body{"question": strings.Repeat("a", 2001)}, 400}, {body{"query": body{"mesures": 1}}, 400},
		{body{"question": "a", "thread_id": "none"}, 404}, {body{"question": "a", "sources": []string{"none"}}, 404},
		{body{"question": "a", "subject": body{"kind": "none", "id": "1"}}, 404}, {body{"rerun": body{"answer_id": "none"}}, 404},
	} {
		d.Member.Post("/ask", c.request).Want(c.status).Problem()
	}
	same(t, "threads", len(items[conversation.Thread](d.Member.Get("/threads"))), 0)
}

func TestARepeatedRequestDoesNotDouble(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		model := llmtest.New(llmtest.Say("no plan"), plansTotal)
		o.Model = model
		d := open(t, o)
		keyed, ids := d.Member.With("Idempotency-Key", "one"), make([]string, 6)
		var all sync.WaitGroup
		for i := range ids {
			all.Go(func() { ids[i] = keyed.Post("/ask", body{"question": hard}).OK().Field("id") })
		}
		all.Wait()
		same(t, "answers", len(slices.Compact(ids)), 1)
		threads := items[conversation.Thread](d.Member.Get("/threads"))
		same(t, "threads", len(threads), 1)
		same(t, "turns", len(d.turns(d.Member, threads[0].ID)), 1)
		same(t, "calls", len(model.Requests()), 2)
		keyed.Post("/ask", body{"question": "total amount"}).Want(http.StatusConflict).Problem()
		d.shareSource(true)
		other := d.Admin.With("Idempotency-Key", "one").Post("/ask", body{"question": "total amount"}).OK()
		if other.Field("id") == ids[0] {
			t.Error("two members share a key")
		}
	})
}

// begin asks over a stream, and drops it after the first event.
func (d *desk) begin(as *apitest.Client, request body) (started conversation.Started) {
	response := as.With("Accept", "text/event-stream").Open(http.MethodPost, "/api/v1/ask", request)
	defer response.Body.Close()
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok && json.Unmarshal([]byte(data), &started) == nil {
			return started
		}
	}
	d.t.Fatalf("no event came, with status %d", response.StatusCode)
	return started
}

func (d *desk) ended(id string) (turn conversation.Turn) {
	apitest.Eventually(d.t, "the turn", func() bool {
		d.Member.Get("/turns/" + id).OK().Into(&turn)
		return turn.State != conversation.Running
	})
	return turn
}

func TestALostStreamStopsNothingAndTurnsQueue(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		g := newGate()
		o.Model = llmtest.New(g.before(plansTotal))
		d := open(t, o)
		first := d.begin(d.Member, body{"question": hard})
		<-g.reached
		second := d.begin(d.Member, body{"question": "units by region", "thread_id": first.ThreadID})
		d.ask("total units", "")
		for _, turn := range d.turns(d.Member, first.ThreadID) {
			same(t, turn.Question, turn.State, conversation.Running)
		}
		close(g.opened)
		same(t, "second", rowsOf(*d.ended(second.TurnID).Answer), "North 11, West 10, South 7")
		same(t, "first", rowsOf(*d.turns(d.Member, first.ThreadID)[0].Answer), "310")
	})
}

func TestAStopEndsTheTurnForGood(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		g := newGate()
		o.Model = llmtest.New(g.before(plansTotal), plansTotal)
		d := open(t, o)
		keyed := d.Member.With("Idempotency-Key", "one")
		started := d.begin(keyed, body{"question": hard})
		<-g.reached
		d.Admin.Post("/turns/"+started.TurnID+"/stop", nil).Want(http.StatusNotFound)
		d.Member.Post("/turns/"+started.TurnID+"/stop", nil).OK()
		if turn := d.ended(started.TurnID); turn.State != conversation.Failed || turn.Answer != nil {
			t.Errorf("the stopped turn is %+v", turn)
		}
		same(t, "retry", keyed.Post("/ask", body{"question": hard}).Want(http.StatusConflict).Problem().Problem,
			"The question was stopped.")
		same(t, "next turn", rowsOf(d.ask("total units", started.ThreadID)), "28")
	})
}

// A second service on the same store is another process, whose clock says that the first has long been silent.
func TestATurnLeftByACrashFailsAndCanBeRetried(t *testing.T) {
	t.Parallel()
	g := newGate()
	d := open(t, apitest.Options{Model: llmtest.New(g.before(plansTotal), plansTotal)})
	request, caller := conversation.Request{Question: hard, Key: "job"}, d.Member.Caller
	follow, err := d.Conversations.Start(t.Context(), caller, request)
	if err != nil {
		t.Fatal(err)
	}
	<-g.reached
	shared := store.InHome(d.Home)
	defer shared.Close()
	var ahead atomic.Int64
	other := conversation.New(conversation.Config{Store: shared, Workspaces: d.Workspaces, Log: d.Log,
		Trace: func(ctx context.Context, work func(context.Context) answer.Answer) answer.Answer { return work(ctx) },
		Now:   func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) }})
	defer other.Close(t.Context())
	thread := items[conversation.Thread](d.Member.Get("/threads"))[0].ID
	states := func() (all string) {
		transcript, err := other.Transcript(t.Context(), caller, thread)
		for _, turn := range transcript.Turns {
			all += fmt.Sprint(turn.State, " ")
		}
		return fmt.Sprint(all, err)
	}
	same(t, "while it lives", states(), "running <nil>")
	ahead.Store(int64(time.Hour))
	same(t, "after its lease", states(), "failed <nil>")
	again, err := other.Ask(t.Context(), caller, request)
	same(t, "the retry", fmt.Sprint(rowsOf(again), err), "310<nil>")
	close(g.opened)
	late, _ := follow(t.Context(), nil)
	same(t, "the first attempt", late.Status, answer.Failed)
	same(t, "at the end", states(), "done <nil>")
}

func TestShutdownFailsWhatCannotFinish(t *testing.T) {
	t.Parallel()
	g := newGate()
	d := open(t, apitest.Options{Model: llmtest.New(g.before(plansTotal))})
	started := d.begin(d.Member, body{"question": hard})
	<-g.reached
	over, cancel := context.WithCancel(t.Context())
	cancel()
	d.Conversations.Close(over)
	same(t, "cause", d.ended(started.TurnID).Error.Cause, "The server stopped while it was working on it.")
}

func TestFollowUpsOutlastARestart(t *testing.T) {
	t.Parallel()
	list := plans(`{"query":{"dimensions":[{"field":"email"}],"measures":[{"agg":"sum","field":"amount"}],` +
		`"filters":[{"field":"email","op":"is","values":["[[v1]]"]}]}}`)
	d := open(t, apitest.Options{Model: llmtest.New(list)})
	instant, private := d.ask("amount by region last month", ""), d.ask("ponder gus@example.com", "")
	d.ask("thanks", instant.ThreadID)
	same(t, "the model's answer", rowsOf(private), "gus@example.com 100")

	model := llmtest.New(plansTotal)
	d = d.restart(apitest.Options{Model: model})
	same(t, "follow-up", rowsOf(d.ask("by product instead", instant.ThreadID)), "Chair 110")
	d.ask(hard, private.ThreadID)
	if sent := model.Sent(); !strings.Contains(sent, "ponder [[v1]]") || !strings.Contains(sent, `["[[v1]]",100]`) ||
		strings.Contains(sent, "gus@") {
		t.Errorf("the model must see the last turn less its private value, and saw:\n%s", model.Requests()[0].Messages[0].Text)
	}
	stored, err := d.Conversations.Answer(t.Context(), d.Member.Caller, private.ID)
	same(t, "withheld", fmt.Sprint(conversation.Withheld(stored.Turn), err), "[gus@example.com] <nil>")
}

func TestAQuestionThatCannotBeStoredReachesNoModel(t *testing.T) {
	t.Parallel()
	model := llmtest.New(plansTotal)
	d := open(t, apitest.Options{Model: model})
	shared := store.InHome(d.Home)
	defer shared.Close()
	_, err := shared.Change(t.Context(), "CREATE TRIGGER refuse BEFORE INSERT ON turns BEGIN SELECT raise(ABORT, 'full'); END")
	same(t, "the trigger", err, nil)
	for _, question := range []string{hard, "total amount"} {
		if _, err := d.Conversations.Start(t.Context(), d.Member.Caller, conversation.Request{Question: question}); err == nil {
			t.Errorf("%q was started", question)
		}
	}
	d.Conversations.Close(t.Context())
	same(t, "calls", len(model.Requests()), 0)
	same(t, "threads", len(items[conversation.Thread](d.Member.Get("/threads"))), 0)
}
