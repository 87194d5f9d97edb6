package conversation_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"assay/internal/access"
	"assay/internal/api/apitest"
	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/paging"
	"assay/internal/store"
	"assay/internal/workspace"
)

func titles(r *apitest.Response) string {
	var all []string
	for _, t := range items[conversation.Thread](r) {
		all = append(all, t.Title)
	}
	return strings.Join(all, " | ")
}

func TestThreadsAreListedSearchedRenamedAndDeleted(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		d := open(t, o)
		first, second := d.ask("total amount", ""), d.ask("total units", "")
		d.ask("amount by product", "")
		d.ask("units by REGION\x00", first.ThreadID)
		d.Member.Do(http.MethodPatch, "/threads/"+second.ThreadID, body{"title": " Café\n100% <b> "}).OK()
		d.Member.Do(http.MethodPatch, "/threads/"+second.ThreadID, body{"title": " "}).Want(http.StatusBadRequest)
		for text, want := range map[string]string{
			"": "total amount | amount by product | Café 100% <b>", "region": "total amount", "CAFE": "Café 100% <b>",
			"%": "Café 100% <b>", "_": "",
		} {
			same(t, "search "+text, titles(d.Member.Get("/threads?q="+url.QueryEscape(text))), want)
		}
		page := d.Member.Get("/threads?limit=2")
		same(t, "next page", titles(d.Member.Get("/threads?limit=2&after="+page.Field("next"))), "Café 100% <b>")
		d.Member.Do(http.MethodDelete, "/threads/"+first.ThreadID, nil).OK()
		d.Member.Get("/answers/" + first.ID).Want(http.StatusNotFound)
		same(t, "after deleting", titles(d.Member.Get("/threads")), "amount by product | Café 100% <b>")
	})
}

func TestAChatIsPrivateUntilSharedAndItsAnswersFollowTheirSources(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		d := open(t, o)
		d.upload("pets.csv", "species,legs\ncat,4\nhen,2\n")
		a := d.ask("amount by region", "")
		thread, stored := "/threads/"+a.ThreadID, "/answers/"+a.ID
		reads := []string{stored, stored + "/tables/0", stored + "/download", stored + "/parts"}
		expect := func(as *apitest.Client, status int, paths ...string) {
			t.Helper()
			for _, path := range paths {
				as.Get(path).Want(status)
			}
		}
		expect(d.Admin, 404, append(reads, thread, "/turns/"+a.ID)...)
		same(t, "an admin's list", titles(d.Admin.Get("/threads")), "")

		var sharing conversation.Sharing
		viewer := d.Viewer.Caller.ID
		d.Member.Do(http.MethodPut, thread+"/sharing", body{"members": []string{d.Outsider.Caller.ID}}).Want(404)
		d.Member.Do(http.MethodPut, thread+"/sharing", body{"members": []string{viewer}}).OK().Into(&sharing)
		same(t, "lacking", fmt.Sprint(sharing.Lacking), fmt.Sprintf("[{%s Viewer [%s]}]", viewer, d.source))
		if turn := d.turns(d.Viewer, a.ThreadID)[0]; !turn.Locked || turn.Answer != nil || turn.AskedByName != "Member" {
			t.Errorf("without its source the turn is %+v", turn)
		}
		expect(d.Viewer, 403, reads...)

		d.Member.Do(http.MethodPut, thread+"/sharing", body{"members": []string{viewer}, "share_sources": true}).OK().Into(&sharing)
		same(t, "lacking", len(sharing.Lacking), 0)
		same(t, "sources shared", len(items[body](d.Viewer.Get("/sources"))), 1)
		same(t, "shared list", titles(d.Viewer.Get("/threads?whose=shared"))+titles(d.Viewer.Get("/threads?whose=mine")),
			"amount by region")
		expect(d.Viewer, 200, reads...)
		expect(d.Admin, 404, thread)
		d.Viewer.Post("/ask", body{"question": "total amount", "thread_id": a.ThreadID}).Want(403)
		d.Viewer.Post("/ask", body{"rerun": body{"answer_id": a.ID}}).Want(403)
		d.Viewer.Do(http.MethodPut, stored+"/complaint", body{"what_was_wrong": "x"}).Want(403)
		d.Viewer.Do(http.MethodDelete, thread, nil).Want(403)
		own := d.Viewer.Post("/ask", body{"question": "total amount"}).OK().Field("thread_id")
		d.Viewer.Do(http.MethodPut, "/threads/"+own+"/sharing", body{"organization": true}).Want(403)

		d.Member.Do(http.MethodPut, thread+"/sharing", body{"organization": true}).OK()
		expect(d.Admin, 200, thread)
		expect(d.Outsider, 404, thread)
		d.Member.Do(http.MethodPut, thread+"/sharing", body{}).OK()
		expect(d.Viewer, 404, thread, stored)
		d.Member.Do(http.MethodDelete, "/sources/"+d.source, nil).OK()
		expect(d.Member, 403, reads...)
		same(t, "what is kept of a deleted source", d.Conversations.Holds(t.Context(), a.ID), "")
	})
}

type brokenLookUp struct{ workspace.Opener }

var errLookUp = errors.New("the look-up failed")

func (brokenLookUp) Usable(context.Context, auth.Caller) ([]string, error) { return nil, errLookUp }

func (brokenLookUp) Grants(context.Context, auth.Caller) (access.Grants, error) {
	return nil, errLookUp
}

func TestAFailedLookUpIsAnError(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{})
	a, shared := d.ask("total amount", ""), store.InHome(d.Home)
	defer shared.Close()
	s := conversation.New(conversation.Config{Store: shared, Workspaces: brokenLookUp{}, Now: d.Now})
	_, transcript := s.Transcript(t.Context(), d.Member.Caller, a.ThreadID)
	_, stored := s.Answer(t.Context(), d.Member.Caller, a.ID)
	_, reviews := s.Reviews(t.Context(), d.Admin.Caller, false, paging.Request{})
	_, starters := s.Starters(t.Context(), d.Member.Caller, nil)
	for i, err := range []error{transcript, stored, reviews, starters} {
		if !errors.Is(err, errLookUp) {
			t.Errorf("call %d gave %v", i, err)
		}
	}
}
