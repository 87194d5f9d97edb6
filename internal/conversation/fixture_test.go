package conversation_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"assay/internal/answer"
	"assay/internal/api/apitest"
	"assay/internal/conversation"
	"assay/internal/llm"
	"assay/internal/llm/llmtest"
)

func TestMain(m *testing.M) { apitest.Main(m) }

// The amounts add up to 310: North 140, South 70 and West 100. Today is 15 January 2025.
const sales = `region,product,email,amount,units,order_date
North,Chair,ann@example.com,10,1,2023-01-02
South,Desk,bob@example.com,20,2,2024-02-15
North,Desk,cy@example.com,30,3,2024-03-15
West,Lamp,dee@example.com,40,4,2024-11-20
South,Chair,eve@example.com,50,5,2024-12-05
West,Chair,fay@example.com,60,6,2024-12-20
North,Lamp,gus@example.com,100,7,2025-01-10
`

type body = map[string]any

// desk is a server whose member has uploaded the sales.
type desk struct {
	*apitest.Server
	t      *testing.T
	source string
}

func open(t *testing.T, o apitest.Options) *desk {
	t.Helper()
	d := &desk{Server: apitest.Start(t, o), t: t}
	d.source = d.upload("sales.csv", sales)
	return d
}

func (d *desk) upload(name, content string) string {
	d.t.Helper()
	id := d.Member.Post("/sources", apitest.Files{name: content}).OK().Field("id")
	apitest.Eventually(d.t, "the import", func() bool { return d.Member.Get("/sources/"+id).Field("answering") == "true" })
	return id
}

// replace gives the sales other rows, and waits until they add up to total.
func (d *desk) replace(content, total string) {
	d.t.Helper()
	d.Member.Post("/sources/"+d.source+"/files", apitest.Files{"sales.csv": content}).OK()
	apitest.Eventually(d.t, "the new rows", func() bool {
		a, err := d.Conversations.Ask(d.t.Context(), d.Member.Caller,
			conversation.Request{Question: "total amount", Sources: []string{d.source}})
		return err == nil && rowsOf(a) == total
	})
}

func (d *desk) shareSource(everyone bool) {
	d.Member.Do(http.MethodPut, "/sources/"+d.source+"/sharing", body{"everyone": everyone}).OK()
}

func (d *desk) ask(question, thread string) answer.Answer {
	d.t.Helper()
	return d.post(body{"question": question, "thread_id": thread})
}

func (d *desk) post(request body) (a answer.Answer) {
	d.t.Helper()
	d.Member.Post("/ask", request).Want(http.StatusOK).Into(&a)
	return a
}

func (d *desk) turns(as *apitest.Client, thread string) []conversation.Turn {
	d.t.Helper()
	var transcript conversation.Transcript
	as.Get("/threads/" + thread).OK().Into(&transcript)
	return transcript.Turns
}

// restart returns a server on the same home.
func (d *desk) restart(o apitest.Options) *desk {
	d.Stop()
	o.Settings.Home, o.Empty = d.Home, true
	next := &desk{Server: apitest.Start(d.t, o), t: d.t, source: d.source}
	next.Member = next.SignIn(d.Member.Caller)
	return next
}

// rowsOf prints the main table as "North 140, West 100".
func rowsOf(a answer.Answer) string {
	if len(a.Tables) == 0 {
		return string(a.Status) + ": " + a.Text
	}
	var rows []string
	for _, row := range a.Tables[0].Encode().Rows {
		rows = append(rows, strings.TrimSpace(fmt.Sprintln(row...)))
	}
	return strings.Join(rows, ", ")
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func items[T any](r *apitest.Response) []T {
	var page struct{ Items []T }
	r.OK().Into(&page)
	return page.Items
}

// hard is a question that only a model takes.
const hard = "ponder the meaning of it"

func plans(step string) llmtest.Turn {
	return llmtest.Call("plan", `{"intent":"data","question":"The meaning of it","language":"en","steps":[`+step+`]}`)
}

var plansTotal = plans(`{"query":{"measures":[{"agg":"sum","field":"amount"}]}}`)

// gate holds a model's reply back. Reached is closed once the model has been asked.
type gate struct{ reached, opened chan struct{} }

func newGate() gate { return gate{make(chan struct{}), make(chan struct{})} }

func (g gate) before(turn llmtest.Turn) llmtest.Turn {
	return func(ctx context.Context, r llm.Request) (llm.Reply, error) {
		close(g.reached)
		select {
		case <-g.opened:
			return turn(ctx, r)
		case <-ctx.Done():
			return llm.Reply{}, ctx.Err()
		}
	}
}
