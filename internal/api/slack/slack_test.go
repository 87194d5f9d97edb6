package slack_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/api/apitest"
	"assay/internal/app"
)

func TestMain(m *testing.M) { apitest.Main(m) }

const token, signing = "xoxb-for-the-test", "a signing secret for the test"

type object = map[string]any

// standIn keeps to Slack's documented Web API. A user's id is their address, and what it is sent goes to posts.
func standIn(t *testing.T, posts chan<- string) string {
	var limited atomic.Bool
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	mux.HandleFunc("/upload", func(_ http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); !strings.Contains(string(body), "\x89PNG") {
			t.Error("the chart is no PNG")
		}
	})
	mux.HandleFunc("/{method}", func(w http.ResponseWriter, r *http.Request) {
		reply := object{"ok": true}
		switch method := r.PathValue("method"); {
		case r.FormValue("token") != token && r.Header.Get("Authorization") != "Bearer "+token:
			reply = object{"ok": false, "error": "invalid_auth"}
		case method == "auth.test":
			reply["team"], reply["team_id"] = "Workshop", "T1"
		case method == "users.info":
			team, email, _ := strings.Cut(r.FormValue("user"), " ")
			reply["user"] = object{"team_id": team, "is_email_confirmed": true, "profile": object{"email": email}}
		case method == "files.getUploadURLExternal":
			reply["upload_url"], reply["file_id"] = server.URL+"/upload", "F1"
		case method == "chat.postMessage" && !limited.Swap(true):
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
			return
		default:
			reply["files"] = []object{{"id": "F1"}}
			posts <- fmt.Sprint(method, " ", r.FormValue("channel"), r.FormValue("channel_id"), " ", r.FormValue("thread_ts"), " ",
				r.FormValue("text"), "\n", r.FormValue("blocks"))
		}
		_ = json.NewEncoder(w).Encode(reply)
	})
	return server.URL + "/"
}

func signed(c *apitest.Client, secret string, at time.Time, path string, event object) *apitest.Response {
	body, _ := json.Marshal(event)
	mac := hmac.New(sha256.New, []byte(secret))
	fmt.Fprintf(mac, "v0:%d:%s", at.Unix(), body)
	return c.With("X-Slack-Request-Timestamp", fmt.Sprint(at.Unix())).With("X-Slack-Signature", fmt.Sprintf("v0=%x", mac.Sum(nil))).
		Post(path, string(body))
}

func TestQuestionsFromSlack(t *testing.T) {
	t.Parallel()
	posts := make(chan string, 100)
	s := apitest.Start(t, apitest.Options{Serving: app.Serving{SlackAPI: standIn(t, posts), AllowNetworks: []string{"loopback"}}})
	upload := func(name, text string, everyone bool) string {
		id := s.Admin.Post("/sources", apitest.Files{name: text}).OK().Field("id")
		apitest.Eventually(t, "the import", func() bool { return s.Admin.Get("/sources/"+id).Field("state") == "ready" })
		s.Admin.Do(http.MethodPut, "/sources/"+id+"/sharing", object{"everyone": everyone}).OK()
		return id
	}
	orders := upload("orders.csv", "region,sales\n<!channel>,700\nSouth,23\nEast,5\nSouth,10\n", true)
	payroll := upload("payroll.csv", "department,salary\nOffice,4321\nOffice,1000\n", false)
	s.Admin.Do(http.MethodPut, "/slack", object{"token": "wrong", "signing_secret": signing}).Want(http.StatusBadRequest)
	path := strings.TrimPrefix(s.Admin.Do(http.MethodPut, "/slack", object{"token": token, "signing_secret": signing}).OK().Field("events_url"),
		s.URL+"/api/v1")
	s.Admin.Do(http.MethodPut, "/slack/channels", object{"channels": []object{{"id": "CSALES", "sources": []string{orders}},
		{"id": "CPAY", "sources": []string{payroll}}}}).OK()

	challenge := object{"type": "url_verification", "challenge": "echo"}
	signed(s.Stranger, "another secret", time.Now(), path, challenge).Want(http.StatusUnauthorized)
	signed(s.Stranger, signing, time.Now().Add(-time.Hour), path, challenge).Want(http.StatusUnauthorized)
	if got := signed(s.Stranger, signing, time.Now(), path, challenge).OK().Field("challenge"); got != "echo" {
		t.Errorf("the challenge came back as %q", got)
	}

	admin, member := "T1 "+s.Admin.Get("/me").Field("email"), "T1 "+s.Member.Get("/me").Field("email")
	for i, c := range []struct {
		user, channel, thread, text string
		isShared                    bool
		// want holds, for each call to Slack, its start and then what else it must hold.
		want [][]string
	}{
		{member, "CSALES", "1", "<@UBOT> total sales", false, [][]string{{"chat.postMessage CSALES 1", "738"}}},
		{member, "CSALES", "1", "<@UBOT> and by region?", false,
			[][]string{{"chat.postMessage CSALES 1 &lt;!channel&gt;", "33"}, {"files.completeUploadExternal CSALES 1"}}},
		{admin, "DME", "2", "total salary", false, [][]string{{"chat.postMessage DME 2", "5,321"}}},
		{member, "DME", "3", "total salary", false, [][]string{{"chat.postMessage DME 3", "can't tell"}}},
		{admin, "CSALES", "4", "total salary", false, [][]string{{"chat.postMessage CSALES 4", "can't tell"}}},
		{member, "CPAY", "5", "total salary", false, [][]string{{"chat.postEphemeral CPAY", "direct message"}}},
		{admin, "COTHER", "6", "total sales", false, [][]string{{"chat.postEphemeral COTHER", "direct message"}}},
		{admin, "CSALES", "7", "total sales", true, [][]string{{"chat.postEphemeral CSALES", "direct message"}}},
		{"T1 nobody@example.com", "CSALES", "8", "total sales", false, [][]string{{"chat.postEphemeral CSALES", "no member"}}},
		{"T2" + admin[2:], "DME", "9", "total salary", false, [][]string{{"chat.postMessage DME 9", "no member"}}},
	} {
		said := object{"type": "app_mention", "user": c.user, "channel": c.channel, "ts": "9.9", "thread_ts": c.thread, "text": c.text}
		if c.channel[0] == 'D' {
			said["type"], said["channel_type"] = "message", "im"
		}
		event := object{"type": "event_callback", "team_id": "T1", "event_id": fmt.Sprint("E", i), "event": said, "is_ext_shared_channel": c.isShared}
		for range 2 { // Slack may send it again.
			signed(s.Stranger, signing, time.Now(), path, event).OK()
		}
		said["bot_id"], event["event_id"] = "B1", fmt.Sprint("B", i)
		signed(s.Stranger, signing, time.Now(), path, event).OK()
		for _, want := range c.want {
			apitest.Eventually(t, "a reply", func() bool { return len(posts) > 0 })
			if got := <-posts; !strings.HasPrefix(got, want[0]) || !strings.Contains(got, want[len(want)-1]) {
				t.Errorf("%q in %s gave %s", c.text, c.channel, got)
			}
		}
	}
	if asked := s.Admin.Get("/audit-log?door=slack").OK().Text; strings.Count(asked, "question.asked") != 5 ||
		strings.Count(s.Admin.Get("/audit-log?action=access.slack_changed").Text, "slack_changed") != 3 {
		t.Errorf("the audit log holds %s", asked)
	}
	if shown := s.Admin.Get("/slack").Text + s.Logged(); len(posts) > 0 || strings.Contains(shown, token) || strings.Contains(shown, signing) {
		t.Errorf("%d posts were not asked for, or a secret was shown", len(posts))
	}
}
