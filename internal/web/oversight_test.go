package web_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/budget"
	"assay/internal/llm"
	"assay/internal/web/webtest"
)

func TestAnAdminOverseesAndDeletesTheOrganization(t *testing.T) {
	t.Parallel()
	slack := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"ok": true, "team": "Workshop", "team_id": "T1"}`)
	}))
	defer slack.Close()
	s := apitest.Start(t, apitest.Options{Serving: app.Serving{SlackAPI: slack.URL + "/", AllowNetworks: []string{"loopback"},
		ModelAllowance: new(int64(5_000_000))}})
	source := s.Admin.Upload(apitest.Files{"orders.csv": "region,amount\nNorth,1000\nSouth,20\n"})
	s.Admin.Do(http.MethodPut, "/sources/"+source+"/sharing", map[string]any{"members": []string{s.Member.Caller.ID}}).OK()
	s.Member.Get("/answers/" + s.Member.Post("/ask",
		map[string]string{"question": "amount by region"}).Field("id") + "/download").OK()
	s.ByToken(s.Member).Post("/ask", map[string]string{"sql": "SELECT '<b>' AS tag FROM orders"}).OK()
	s.Stranger.Post("/sign-in", map[string]string{"email": "viewer@example.com", "password": "a wrong guess"})
	for purpose, used := range map[budget.Purpose]llm.Usage{budget.Writing: {Input: 1_200_000, Output: 34_000},
		budget.Embedding: {}} {
		meter := s.Budgets.Meter(s.Admin.Caller.Organization, purpose, false)
		if err := meter(t.Context(), "compatible/"+string(purpose), 500, func() (llm.Usage, error) { return used, nil }); err != nil {
			t.Fatal(err)
		}
	}
	p := webtest.Open(t, s)
	p.SignIn(s.Admin)

	p.Visit("/settings/slack")
	p.Look("slack-unconnected")
	p.Type("css=[name=token]", "xoxb-for-the-test")
	p.Type("css=[name=secret]", "a signing secret for the test")
	p.Click("css=.form [type=submit]")
	p.See("Workshop")
	s.Admin.Do(http.MethodPut, "/slack/channels",
		map[string]any{"channels": []map[string]any{{"id": "CSALES", "name": "sales", "sources": []string{source}}}}).OK()
	p.Reload()
	p.Look("slack")

	p.Visit("/settings/usage")
	p.See("1,234,500")
	p.Type("Tokens a month", "1000000")
	p.Click("Save")
	p.See("The budget is spent")
	p.Look("usage")

	p.Visit("/audit-log")
	p.See("kept for 400 days")
	p.See("SELECT '<b>' AS tag")
	p.Look("audit-log")
	p.Type("Kind", "Failed sign-ins")
	p.Gone("amount by region")
	if _, file := p.Download("Download CSV"); strings.Count(string(file), "\n") != 2 || !strings.Contains(string(file), "viewer@") {
		t.Errorf("the file holds %s", file)
	}

	p.Visit("/settings/profile")
	p.Click("Delete the organization…")
	p.Type("Type the organization's name", "My organization")
	p.Look("delete-organization")
	p.Expect(http.StatusUnauthorized)
	p.Click("Delete for good")
	p.Wait(`location.pathname === "/sign-in"`)
	s.Member.Get("/me").Want(http.StatusUnauthorized)
}
