package main

import (
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/textproto"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"assay/internal/api/apitest"
	"assay/internal/monitor"
	"assay/internal/paging"
)

// postbox keeps the ids under which the notice of each run has arrived. A repeat must have the same one.
type postbox struct {
	sync.Mutex
	ids map[string]map[string]bool
}

var linkedRun, noticeID = regexp.MustCompile(`run=(?:3D)?([A-Z2-7]{26})`), regexp.MustCompile(`msg_[0-9a-f]+`)

func (p *postbox) take(way, text string) {
	p.Lock()
	defer p.Unlock()
	if run := linkedRun.FindStringSubmatch(strings.ReplaceAll(text, "=\n", "")); run != nil {
		if p.ids[way+run[1]] == nil {
			p.ids[way+run[1]] = map[string]bool{}
		}
		p.ids[way+run[1]][noticeID.FindString(text)] = true
	}
}

func (p *postbox) of(way, run string) map[string]bool {
	p.Lock()
	defer p.Unlock()
	return maps.Clone(p.ids[way+run])
}

func (p *postbox) serveMail(listener net.Listener) {
	for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
		go func() {
			defer conn.Close()
			c := textproto.NewConn(conn)
			_ = c.PrintfLine("220 ready")
			for line, err := c.ReadLine(); err == nil; line, err = c.ReadLine() {
				if line == "DATA" && c.PrintfLine("354 go on") == nil {
					letter, _ := c.ReadDotBytes()
					p.take("mail", string(letter))
				}
				_ = c.PrintfLine("%s", map[bool]string{true: "221 bye", false: "250 ok"}[line == "QUIT"])
			}
		}()
	}
}

func stock(first, last int) apitest.Files {
	var rows strings.Builder
	for i := first; i <= last; i++ {
		fmt.Fprintf(&rows, "Part %d,%d\n", i, i)
	}
	return apitest.Files{"stock.csv": "part,amount\n" + rows.String()}
}

// watchers are monitors whose first runs are three days old, so that each is due once when a program starts.
type watchers struct {
	t      *testing.T
	server *apitest.Server
	member *apitest.Client
	box    *postbox
	paths  []string
	// env has a program send their notices to the box.
	env []string
}

func newWatchers(t *testing.T, o apitest.Options) *watchers {
	const monitors = 16
	w := &watchers{t: t, box: &postbox{ids: map[string]map[string]bool{}}}
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		text, _ := io.ReadAll(r.Body)
		w.box.take("hook", r.Header.Get("Webhook-Id")+" "+string(text))
	}))
	t.Cleanup(hook.Close)
	mail, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = mail.Close() })
	go w.box.serveMail(mail)
	w.env = []string{"ASSAY_ALLOW_NETWORKS=127.0.0.1/32", "ASSAY_SMTP_URL=smtp://" + mail.Addr().String(),
		"ASSAY_MAIL_FROM=assay@example.com"}

	o.Serving.AllowNetworks, o.Serving.Now = []string{"127.0.0.1/32"}, func() time.Time { return time.Now().AddDate(0, 0, -3) }
	w.server = apitest.Start(t, o)
	w.member = w.server.ByToken(w.server.Member)
	source := w.member.Post("/sources", stock(1, 1000)).OK().Field("id")
	awaitReady(t, w.member, source)
	draft := map[string]any{"answer_id": w.member.Post("/ask",
		map[string]string{"question": "total amount by part"}).OK().Field("id"),
		"condition": map[string]string{"kind": "rows"},
		"schedule":  map[string]string{"every": "day", "at": time.Now().UTC().Add(12 * time.Hour).Format("15:04"), "zone": "UTC"},
		"channels": []string{w.server.Admin.Post("/channels",
			map[string]string{"kind": "webhook", "name": "Ops", "url": hook.URL}).OK().Field("id")}}
	for range monitors {
		w.paths = append(w.paths, "/monitors/"+w.member.Post("/monitors", draft).OK().Field("id"))
	}
	apitest.Eventually(t, "the first runs", func() bool { return w.ended(w.member, time.Time{}) == monitors })
	w.member.Post("/sources/"+source+"/files", stock(401, 2000)).OK()
	awaitReady(t, w.member, source)
	return w
}

func (w *watchers) ended(c *apitest.Client, since time.Time) (count int) {
	var page paging.Page[monitor.Monitor]
	c.Get("/monitors").OK().Into(&page)
	for _, m := range page.Items {
		if m.LastRun != nil && m.LastRun.FinishedAt.After(since) {
			count++
		}
	}
	return count
}

// check wants each monitor to have run once more, and told of it once.
func (w *watchers) check(c *apitest.Client) {
	for _, path := range w.paths {
		checkRuns(w.t, c, path, w.box)
	}
	if got := c.Get("/notices/summary").Field("unread"); got != fmt.Sprint(2*len(w.paths)) {
		w.t.Errorf("there are %s notices", got)
	}
}

func TestSIGKILLLosesNoRunOrFindingAndDoublesNone(t *testing.T) {
	t.Parallel()
	const kills = 3
	w := newWatchers(t, apitest.Options{})
	began, monitors := time.Now(), len(w.paths)
	p := w.server.HandOver(w.env...)
	var seen []int
	for done := 0; len(seen) < kills && done < monitors; seen = append(seen, done) {
		before := done
		apitest.Eventually(t, "another run", func() bool { done = w.ended(p.As(w.member), began); return done > before })
		p.Kill()
		p.Start()
	}
	if t.Logf("killed after %v of %d runs", seen, monitors); seen[0] == monitors {
		t.Fatal("no kill came during the runs")
	}
	c := p.As(w.member)
	apitest.Eventually(t, "all runs", func() bool { return w.ended(c, began) == monitors })
	w.check(c)
}

func checkRuns(t *testing.T, c *apitest.Client, path string, box *postbox) {
	t.Helper()
	var runs paging.Page[monitor.Run]
	if c.Get(path + "/runs").OK().Into(&runs); len(runs.Items) != 2 || runs.Items[0].State != monitor.Done {
		t.Fatalf("the runs are %+v", runs.Items)
	}
	run := runs.Items[0].ID
	marks, labels := map[monitor.Mark]int{}, map[string]bool{}
	for after, more := "", true; more; more = after != "" {
		var page monitor.Findings
		c.Get("/monitor-runs/" + run + "/findings?limit=200&after=" + after).OK().Into(&page)
		for _, f := range page.Items {
			marks[f.Mark]++
			labels[f.Label] = true
		}
		after = page.Next
	}
	if got := fmt.Sprint(marks, len(labels)); got != "map[continuing:600 new:1000 resolved:400] 2000" {
		t.Errorf("the findings are %s", got)
	}
	apitest.Eventually(t, "the mail and the webhook",
		func() bool { return box.of("mail", run) != nil && box.of("hook", run) != nil })
	if mailed, posted := box.of("mail", run), box.of("hook", run); len(mailed) != 1 || len(posted) != 1 || mailed[""] || posted[""] {
		t.Errorf("one run was told under the ids %v and %v", mailed, posted)
	}
}
