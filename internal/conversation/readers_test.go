package conversation_test

import (
	"net/http"
	"strings"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/conversation"
)

func TestAReaderLearnsNothingOfASourceThatDidNotOpen(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		d := open(t, o)
		d.shareSource(true)
		broken := d.Member.Post("/sources", apitest.Files{"layoffs.parquet": "not Parquet"}).OK().Field("id")
		apitest.Eventually(t, "the failure", func() bool { return d.Member.Get("/sources/"+broken).Field("state") == "failed" })
		warned := d.ask("total units", "")
		thread := "/threads/" + warned.ThreadID
		d.Member.Post("/ask", body{"question": "total units", "thread_id": warned.ThreadID, "sources": []string{broken}}).Want(409)
		d.Member.Do(http.MethodPut, thread+"/sharing", body{"organization": true}).OK()

		own, read := d.turns(d.Member, warned.ThreadID), d.turns(d.Admin, warned.ThreadID)
		same(t, "the asker's warning names it", strings.Contains(own[0].Answer.Warnings[0], "layoffs"), true)
		same(t, "the asker's error names it", strings.Contains(own[1].Error.Problem, "layoffs"), true)
		same(t, "a reader's warnings", len(read[0].Answer.Warnings), 1)
		same(t, "a reader's warning names it", strings.Contains(read[0].Answer.Warnings[0], "layoffs"), false)
		same(t, "a reader's error names it", strings.Contains(read[1].Error.Error(), "layoffs"), false)

		d.Member.Do(http.MethodDelete, "/sources/"+broken, nil).OK()
		same(t, "its name is stored", strings.Contains(d.Conversations.Holds(t.Context(), warned.ID), "layoffs"), false)
		same(t, "the error outlives it", strings.Contains(d.Member.Get(thread).OK().Text, "layoffs"), false)
	})
}

func TestAQuestionThatAssayWordedGoesWithItsSource(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		d := open(t, o)
		id := d.ask("units by region", "").ThreadID
		a, err := d.Conversations.Ask(t.Context(), d.Member.Caller,
			conversation.Request{Question: "units in North", ThreadID: id, Quotes: []string{d.source}})
		same(t, "asking", err, nil)
		d.post(body{"rerun": body{"answer_id": a.ID}})
		d.Member.Do(http.MethodPut, "/threads/"+id+"/sharing", body{"organization": true}).OK()
		tells := func(as *apitest.Client) bool { return strings.Contains(as.Get("/threads/"+id).OK().Text, "North") }
		same(t, "a reader who lacks the source is told", tells(d.Admin), false)
		same(t, "their search finds it", len(items[conversation.Thread](d.Admin.Get("/threads?q=north"))), 0)
		same(t, "what the member typed", d.turns(d.Admin, id)[0].Question, "units by region")
		d.shareSource(true)
		same(t, "with the source", d.turns(d.Admin, id)[2].Question, "units in North")
		d.Member.Do(http.MethodDelete, "/sources/"+d.source, nil).OK()
		same(t, "it outlives the source", tells(d.Member), false)
	})
}
