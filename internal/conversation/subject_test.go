package conversation_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"assay/internal/answer"
	"assay/internal/api/apitest"
	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/exhibit"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/problem"
	"assay/internal/store"
	"assay/internal/table"
	"assay/internal/workspace"
)

var weighing = plan.Plan{Steps: []plan.Step{{ID: "main", Tool: &plan.ToolCall{Name: "weigh"}}}}

type weigher struct{}

func (weigher) Name() string { return "parcel" }

func (weigher) Decide(_ context.Context, r planner.Request) (planner.Decision, error) {
	if r.Question != "weigh it" {
		return planner.Decision{Language: locale.English}, nil
	}
	return planner.Decision{Intent: planner.Data, Language: locale.English, Plan: weighing}, nil
}

// parcels is a made-up subject. Viewers may only read, the parcel "lost" does not exist, and "broken" cannot be looked up.
func parcels(kind conversation.Kind, weight *atomic.Int64, sources ...string) conversation.Kind {
	kind.Open = func(_ context.Context, caller auth.Caller, id string) (conversation.Binding, error) {
		switch {
		case id == "lost" || caller.Organization != auth.FirstOrganization || weight.Load() < 0:
			return conversation.Binding{}, problem.Missing("parcel")
		case id == "broken":
			return conversation.Binding{}, errors.New("the scales are down")
		}
		return conversation.Binding{Title: "Parcel " + id, Sources: sources, ReadOnly: !caller.Is(auth.Member),
			Prepare: func(_ context.Context, w *workspace.Workspace) error {
				w.Planners = append([]planner.Planner{weigher{}}, w.Planners...)
				w.Runner.Tools["weigh"] = plan.Tool{Run: func(context.Context, *plan.Reader, json.RawMessage) (*exhibit.Exhibit, error) {
					return &exhibit.Exhibit{Text: exhibit.Text{Sentences: []string{"Weighed."}}, Tables: []table.Table{{Title: "Weight",
						Columns: []table.Column{{Name: "parcel", Type: table.Text}, {Name: "kg", Type: table.Integer}},
						Rows:    [][]any{{id, weight.Load()}}}}}, nil
				}}
				return nil
			}}, nil
	}
	return kind
}

func about(id, question string) body {
	return body{"question": question, "subject": body{"kind": "parcel", "id": id}}
}

func TestASubjectDecidesWhoOpensItsThreadAndWhatItSees(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		d := open(t, o)
		d.shareSource(true)
		pets := d.upload("pets.csv", "species,legs\ncat,4\nhen,2\n")
		var weight atomic.Int64
		weight.Store(7)
		d.Conversations.Register(parcels(conversation.Kind{Name: "parcel", Surface: planner.WorkItem}, &weight, d.source))

		var all sync.WaitGroup
		for _, as := range []*apitest.Client{d.Member, d.Admin, d.Member, d.Admin} {
			all.Go(func() { as.Post("/ask", about("p1", "total amount")).OK() })
		}
		all.Wait()
		same(t, "one thread", titles(d.Viewer.Get("/threads?subject_kind=parcel&subject_id=p1")), "Parcel p1")
		same(t, "chats", titles(d.Member.Get("/threads")), "")
		weighed := d.post(about("p1", "weigh it"))
		same(t, "the tool", rowsOf(weighed), "p1 7")
		same(t, "turns", len(d.turns(d.Viewer, weighed.ThreadID)), 5)
		same(t, "an unbound source", d.ask("legs by species", weighed.ThreadID).Status, answer.CannotAnswer)
		same(t, "the tool in a chat", d.ask("weigh it", "").Status, answer.CannotAnswer)
		d.Member.Post("/ask", body{"question": "total legs", "thread_id": weighed.ThreadID,
			"sources": []string{pets}}).Want(http.StatusConflict)
		d.Viewer.Post("/ask", about("p1", "weigh it")).Want(http.StatusForbidden)
		d.Member.Post("/ask", about("lost", "weigh it")).Want(http.StatusNotFound)
		d.Member.Get("/threads?subject_kind=parcel&subject_id=broken").Want(http.StatusInternalServerError)
		d.Member.Do(http.MethodDelete, "/threads/"+weighed.ThreadID, nil).Want(http.StatusForbidden)

		job := conversation.Request{Question: "Daily weight", Plan: &weighing,
			Subject: &conversation.Subject{Kind: "parcel", ID: "p2"}, Key: "day 1"}
		first, err := d.Conversations.Ask(t.Context(), d.Member.Caller, job)
		weight.Store(9)
		second, _ := d.Conversations.Ask(t.Context(), d.Member.Caller, job)
		same(t, "a repeated job", fmt.Sprint(rowsOf(second), second.ID == first.ID, err), "p2 7true <nil>")
		replayed, err := d.Conversations.Replay(t.Context(), d.Viewer.Caller, first.ID)
		same(t, "a replay", fmt.Sprint(rowsOf(replayed), err), "p2 9<nil>")
		transcript, _ := d.Conversations.Transcript(t.Context(), d.Member.Caller, first.ThreadID)
		same(t, "the stored plan", fmt.Sprint(len(transcript.Turns), transcript.Turns[0].Answer.Plan.Steps[0].Tool.Name), "1weigh")

		weight.Store(-1)
		d.Member.Get("/threads/" + weighed.ThreadID).Want(http.StatusNotFound)
		d.Member.Get("/answers/" + weighed.ID).Want(http.StatusNotFound)
	})
}

func TestAPrivateSubjectWithNoSources(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{})
	d.shareSource(true)
	var weight atomic.Int64
	d.Conversations.Register(parcels(conversation.Kind{Name: "parcel", Surface: planner.Team, Many: true, Private: true}, &weight))
	first, second := d.post(about("p1", "weigh it")), d.post(about("p1", "total amount"))
	same(t, "the tool", rowsOf(first), "p1 0")
	same(t, "no falling back on other sources", second.Status, answer.CannotAnswer)
	same(t, "own threads", titles(d.Member.Get("/threads?subject_kind=parcel&subject_id=p1")), "Parcel p1 | Parcel p1")
	same(t, "another's threads", titles(d.Admin.Get("/threads?subject_kind=parcel&subject_id=p1")), "")
	d.Admin.Get("/threads/" + first.ThreadID).Want(http.StatusNotFound)
	d.Member.Do(http.MethodPut, "/threads/"+first.ThreadID+"/sharing", body{"organization": true}).Want(http.StatusConflict)
	d.Member.Post("/insights", body{"answer_id": first.ID}).OK()
	same(t, "boards", fmt.Sprint(len(items[body](d.Member.Get("/insights"))),
		len(items[body](d.Member.Get("/insights?board=team")))), "0 1")

	shared := store.InHome(d.Home)
	defer shared.Close()
	err := shared.Write(t.Context(), func(tx *sql.Tx) error {
		return conversation.DeleteSubject(t.Context(), tx, auth.FirstOrganization, conversation.Subject{Kind: "parcel", ID: "p1"})
	})
	same(t, "deleting", err, nil)
	d.Member.Get("/answers/" + first.ID).Want(http.StatusNotFound)
}
