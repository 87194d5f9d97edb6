package oversight_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/api/apitest"
	"assay/internal/api/oversight"
	"assay/internal/app"
	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/store/storetest"
)

func TestMain(m *testing.M) { apitest.Main(m) }

type object = map[string]any

const (
	ordersCSV = "region,amount\nNorth,1000\nSouth,20\n"
	password  = "a long and unusual phrase"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// clock is one that a test can put forward.
type clock struct{ ahead atomic.Int64 }

func (c *clock) now() time.Time       { return time.Now().Add(time.Duration(c.ahead.Load())) }
func (c *clock) pass(d time.Duration) { c.ahead.Add(int64(d)) }

// told gives a line for each entry that a filter picks, the oldest first.
func told(admin *apitest.Client, filter string) (lines []string) {
	var page oversight.Entries
	admin.Get("/audit-log?limit=200&" + filter).OK().Into(&page)
	for _, e := range slices.Backward(page.Items) {
		lines = append(lines, fmt.Sprintf("%s|%s|%s|%s|%v", e.Action, e.Name, e.Door, e.Subject, e.Details))
	}
	return lines
}

func wantTold(t *testing.T, admin *apitest.Client, filter string, want ...string) {
	t.Helper()
	if got := told(admin, filter); !slices.Equal(got, want) {
		t.Errorf("%s gave\n%s\nand not\n%s", filter, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestSignInsAndChangesToAccessAreRecorded(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open storetest.Opener) {
		s := apitest.Start(t, apitest.Options{Serving: app.Serving{Store: open()}})
		since := "from=" + url.QueryEscape(time.Now().Format(time.RFC3339Nano))
		invited := s.Admin.Post("/invitations", object{"email": "new@example.com", "role": "viewer"}).OK()
		_, secret, _ := strings.Cut(invited.Field("url"), "#")
		s.Stranger.Post("/links/redeem", object{"secret": secret, "name": "New", "password": password}).OK()
		for _, email := range []string{"new@example.com", "outsider@example.com", "slip@example.com", password} {
			s.Stranger.Post("/sign-in", object{"email": email, "password": "a wrong guess"}).Want(http.StatusUnauthorized)
		}
		s.Stranger.Post("/sign-in", object{"email": "new@example.com", "password": password}).OK()
		s.Admin.Do(http.MethodPatch, "/members/"+s.Viewer.Caller.ID, object{"role": "member"}).OK()
		s.Admin.Do(http.MethodPatch, "/members/"+s.Admin.Caller.ID, object{"role": "viewer"}).Want(http.StatusConflict)
		token := s.Member.Post("/tokens", object{"name": "script"}).OK()
		s.Admin.Do(http.MethodDelete, "/tokens/"+token.Field("id"), nil).OK()
		source := s.Member.Upload(apitest.Files{"orders.csv": ordersCSV})
		s.Member.Do(http.MethodPut, "/sources/"+source+"/sharing", object{"members": []string{s.Viewer.Caller.ID}}).OK()
		s.Member.Do(http.MethodDelete, "/sources/"+source, nil).OK()
		s.Member.Post("/sign-out", nil).OK()

		wantTold(t, s.Admin, since,
			"access.member_invited|Admin|browser|new@example.com|map[role:viewer]",
			"access.member_joined|New|browser|new@example.com|map[role:viewer]",
			"sign_in.succeeded|New|browser||map[method:link]",
			"sign_in.failed||browser|new@example.com|map[method:password]",
			"sign_in.failed||browser||map[method:password]", // It may be a slip of another organization's member.
			"sign_in.failed||browser||map[method:password]",
			"sign_in.succeeded|New|browser||map[method:password]",
			"access.member_changed|Admin|browser|viewer@example.com|map[from:viewer to:member]",
			"access.token_made|Member|browser|script|map[]",
			"access.token_revoked|Admin|browser|script|map[]",
			"access.source_shared|Member|browser|orders|map[everyone:false members:Viewer]",
			"access.source_deleted|Member|browser|orders|map[]",
			"sign_in.ended|Member|browser||map[]")
		wantTold(t, s.Outsider, since, "sign_in.failed||browser|outsider@example.com|map[method:password]")
		all := s.Admin.Get("/audit-log/file").OK().Text
		for _, hidden := range []string{password, "wrong guess", secret, token.Field("secret")} {
			if strings.Contains(all, hidden) {
				t.Errorf("the log holds %q", hidden)
			}
		}
	})
}

func TestQuestionsByEveryDoorAndDownloadsAreRecorded(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open storetest.Opener) {
		s := apitest.Start(t, apitest.Options{Serving: app.Serving{Store: open()}})
		source, program := s.Member.Upload(apitest.Files{"orders.csv": ordersCSV}), s.ByToken(s.Member)
		id := s.Member.Post("/ask", object{"question": "total amount"}).OK().Field("id")
		for range 2 {
			program.With("Idempotency-Key", "once").Post("/ask", object{"sql": "SELECT 100% 7 AS n FROM orders"}).OK()
		}
		program.Post("/ask", object{"sql": "DROP TABLE orders"}).Want(http.StatusBadRequest)
		program.With("Accept", "application/json, text/event-stream").Post("/mcp", object{"jsonrpc": "2.0", "id": 1,
			"method": "tools/call",
			"params": object{"name": "ask", "arguments": object{"question": "=total Amount by region"}}}).OK()
		s.Member.Get("/answers/" + id + "/download?format=xlsx").OK()
		s.Viewer.Get("/answers/" + id + "/download").Want(http.StatusNotFound)

		asked := []string{
			"question.asked|Member|browser|total amount|map[form:question outcome:answered sources:orders]",
			"question.asked|Member|api|SELECT 100% 7 AS n FROM orders|map[form:sql outcome:answered sources:orders]",
			"question.asked|Member|api|DROP TABLE orders|map[form:sql outcome:failed]",
			"question.asked|Member|mcp|=total Amount by region|map[form:question outcome:cannot_answer sources:orders]"}
		for filter, want := range map[string][]string{
			"action=question": asked, "door=mcp": asked[3:], "search=%25": asked[1:2], "search=aMOUNT+BY": asked[3:],
			"source=" + source: {asked[0], asked[1], asked[3]}, "action=question&member=" + s.Viewer.Caller.ID: nil,
			"action=question&before=2001-01-01T00:00:00Z": nil, "action=quest": nil,
			"action=download.file": {"download.file|Member|browser|/answers/" + id + "/download?format=xlsx|map[format:xlsx]"},
		} {
			wantTold(t, s.Admin, filter, want...)
		}
		if got := s.Admin.Get("/audit-log?door=mcp"); got.Field("items.0.address") != "127.0.0.1" || got.Field("items.0.token") == "" {
			t.Errorf("it does not say where from: %s", got.Text)
		}
		if file := s.Admin.Get("/audit-log/file?door=mcp").OK().Text; !strings.Contains(file, ",'=total Amount") {
			t.Errorf("a spreadsheet would run %s", file)
		}
	})
}

func TestALongLogIsDownloadedWholeAndExpires(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open storetest.Opener) {
		var c clock
		s := apitest.Start(t, apitest.Options{Serving: app.Serving{Store: open(), Now: c.now, AuditDays: 7}})
		const entries = 205
		for i := range entries {
			must(t, s.Record(t.Context(), auditlog.Actor{Organization: auth.FirstOrganization},
				auditlog.Event{Action: auditlog.Asked, Subject: fmt.Sprint("line\n", i)}))
		}
		rows, err := csv.NewReader(strings.NewReader(s.Admin.Get("/audit-log/file?action=question").OK().Text)).ReadAll()
		if err != nil || len(rows) != 1+entries || rows[1][8] != "line\n204" || rows[entries][8] != "line\n0" {
			t.Fatalf("%d rows: %v", len(rows), err)
		}
		c.pass(6 * 24 * time.Hour)
		s.Admin.Post("/tokens", object{"name": "later"}).OK()
		c.pass(2 * 24 * time.Hour)
		must(t, s.AuditLog.Expire(t.Context()))
		c.pass(-8 * 24 * time.Hour) // What is only hidden would show again.
		wantTold(t, s.Admin, "", "access.token_made|Admin|browser|later|map[]")
	})
}

func TestWhatCannotBeRecordedIsNotDone(t *testing.T) {
	t.Parallel()
	db := storetest.SQLite(t)()
	s := apitest.Start(t, apitest.Options{Serving: app.Serving{Store: db}})
	source := s.Member.Upload(apitest.Files{"orders.csv": ordersCSV})
	id := s.Member.Post("/ask", object{"question": "total amount"}).OK().Field("id")
	_, err := db.Change(t.Context(), "CREATE TRIGGER broken BEFORE INSERT ON audit_entries BEGIN SELECT raise(ABORT, 'full'); END")
	must(t, err)
	s.Member.Post("/ask", object{"question": "total amount"}).Want(http.StatusInternalServerError)
	s.Member.Get("/answers/" + id + "/download").Want(http.StatusInternalServerError)
	s.Member.Do(http.MethodPut, "/sources/"+source+"/sharing", object{"everyone": true}).Want(http.StatusInternalServerError)
	s.Viewer.Get("/sources/" + source).Want(http.StatusNotFound)
}

func TestATokenMadeByATokenEndsWithItAndNamesIt(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t, apitest.Options{})
	as := func(token *apitest.Response) *apitest.Client {
		return s.Stranger.With("Authorization", "Bearer "+token.Field("secret"))
	}
	maker := s.Admin.Post("/tokens", object{"name": "maker", "days": 1}).OK()
	made := as(maker).Post("/tokens", object{"name": "made"}).OK()
	if made.Field("expires_at") != maker.Field("expires_at") ||
		s.Admin.Get("/audit-log").Field("items.0.token") != maker.Field("id") {
		t.Errorf("%s made %s", maker.Field("expires_at"), made.Field("expires_at"))
	}
	s.Admin.Do(http.MethodDelete, "/tokens/"+maker.Field("id"), nil).OK()
	as(made).Get("/me").Want(http.StatusUnauthorized)
}
