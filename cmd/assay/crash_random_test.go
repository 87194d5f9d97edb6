package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/monitor"
	"assay/internal/paging"
)

var (
	kills    = flag.Int("kills", 4, "how often the tests of random kills send SIGKILL, a quarter of it during migrations")
	killSeed = flag.Uint64("kill-seed", 1, "the seed of their moments")
)

// promises are what a server acknowledged, and what it was sent, before it was killed.
type promises struct {
	t                 *testing.T
	source            string
	analysis, monitor string

	mu sync.Mutex
	// shown gives, for each path, a text that it must go on showing.
	shown map[string]string
	// uploads and runs are true for an id that is yet to be checked.
	uploads, runs map[string]bool
}

type receipt struct {
	ID, State string
	Version   int
}

func TestRandomKillsLoseNothingThatWasAcknowledged(t *testing.T) {
	t.Parallel()
	// By this clock the scheduled report is due as the program first starts.
	s := apitest.Start(t, apitest.Options{Serving: app.Serving{Now: func() time.Time { return time.Now().AddDate(0, 0, -3) }}})
	member := s.ByToken(s.Member)
	p, all := newPromises(t, member), map[string]string{}
	server, random := s.HandOver(), rand.New(rand.NewPCG(*killSeed, 0))
	var imports int
	for left := *kills - *kills/4; left > 0; left-- {
		var callers sync.WaitGroup
		c, rows := server.As(member), 500+random.IntN(2500)
		for _, work := range []func(*apitest.Client) bool{p.ask, p.refresh, p.runMonitor,
			func(c *apitest.Client) bool { rows++; return p.upload(c, rows) }} {
			callers.Go(func() {
				for work(c) {
					time.Sleep(20 * time.Millisecond)
				}
			})
		}
		if left%2 == 1 { // However slow the machine, there is something to lose.
			apitest.Eventually(t, "a turn and an upload", p.hasBoth)
		}
		time.Sleep(time.Duration(random.IntN(600)) * time.Millisecond)
		server.Kill()
		callers.Wait()
		server.Start()
		// Every other kill comes during the recovery from the last. A job that is cut off three times fails, by design.
		if left%2 == 1 {
			imports += p.checkUploads(server.As(member))
			p.checkRuns(server.As(member))
			p.checkShown(server.As(member), p.shown)
			maps.Copy(all, p.shown)
			clear(p.shown)
		}
	}
	p.checkShown(server.As(member), all)
	t.Logf("%d turns and reports, %d uploads and %d scheduled reports were kept; %d jobs were cut off",
		len(all), imports, len(p.runs), strings.Count(server.Logged(), "A job was cut off"))
}

func newPromises(t *testing.T, c *apitest.Client) *promises {
	p := &promises{t: t, shown: map[string]string{}, uploads: map[string]bool{}, runs: map[string]bool{}}
	p.source = c.Post("/sources", stock(1, 1000)).OK().Field("id")
	awaitReady(t, c, p.source)
	reported := func() string {
		id := c.Post("/analyses", map[string]any{"objective": "Follow the stock.", "sources": []string{p.source}}).OK().Field("id")
		c.Post("/ask", map[string]any{"question": "total amount", "subject": map[string]string{"kind": "analysis", "id": id}}).OK()
		c.Post("/analyses/"+id+"/reports", nil).OK()
		return id
	}
	p.analysis = "/analyses/" + reported()
	p.monitor = "/monitors/" + c.Post("/monitors", map[string]any{"analysis_id": reported(), "stale_after_hours": 0,
		"schedule": map[string]string{"every": "day", "at": time.Now().UTC().Add(12 * time.Hour).Format("15:04"), "zone": "UTC"}}).
		OK().Field("id")
	return p
}

func (p *promises) hasBoth() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.t.Failed() || len(p.shown) > 0 && isAnyOwed(p.uploads)
}

func isAnyOwed(things map[string]bool) bool {
	return slices.Contains(slices.Collect(maps.Values(things)), true)
}

// try reports whether the server lives. If so, it has keep note what was acknowledged.
func (p *promises) try(c *apitest.Client, method, path string, body any, keep func(receipt)) bool {
	reply, err := c.Try(method, path, body)
	p.mu.Lock()
	defer p.mu.Unlock()
	var got receipt
	switch {
	case err != nil:
	case reply.Status >= http.StatusBadRequest || json.Unmarshal([]byte(reply.Text), &got) != nil:
		p.t.Errorf("%s gave %d %s", path, reply.Status, reply.Text)
	default:
		keep(got)
		return true
	}
	return false
}

func (p *promises) ask(c *apitest.Client) bool {
	return p.try(c, http.MethodPost, "/ask", map[string]any{"question": "total amount", "sources": []string{p.source}},
		func(got receipt) { p.shown["/answers/"+got.ID] = "[[500500]]" })
}

func (p *promises) refresh(c *apitest.Client) bool {
	return p.try(c, http.MethodPost, p.analysis+"/reports/1/refresh", struct{}{},
		func(got receipt) { p.shown[fmt.Sprint(p.analysis, "/reports/", got.Version)] = "500,500" })
}

func (p *promises) runMonitor(c *apitest.Client) bool {
	return p.try(c, http.MethodPost, p.monitor+"/runs", nil, func(got receipt) { p.runs[got.ID] = true })
}

// slowly gives a kill time to come in the middle of an upload.
type slowly struct{ io.Reader }

func (s slowly) Read(into []byte) (int, error) {
	time.Sleep(10 * time.Millisecond)
	return s.Reader.Read(into[:min(len(into), 4096)])
}

// upload names a source after its total, and waits for its import.
func (p *promises) upload(c *apitest.Client, rows int) bool {
	const heading = "--part\r\nContent-Disposition: form-data; name=file; filename=stock.csv\r\n\r\n"
	form := heading + stock(1, rows)["stock.csv"] + "\r\n--part--"
	var last receipt
	keep := func(got receipt) { last, p.uploads[got.ID] = got, true }
	lives := p.try(c.With("Content-Type", "multipart/form-data; boundary=part"), http.MethodPost,
		fmt.Sprint("/sources?name=", rows*(rows+1)/2), slowly{strings.NewReader(form)}, keep)
	for lives && last.State == "importing" {
		time.Sleep(20 * time.Millisecond)
		lives = p.try(c, http.MethodGet, "/sources/"+last.ID, nil, keep)
	}
	return lives
}

// checkUploads wants every source whole, acknowledged or not. It deletes them, and the next check wants them to stay away.
func (p *promises) checkUploads(c *apitest.Client) (kept int) {
	var sources paging.Page[struct{ ID, Name string }]
	c.Get("/sources").OK().Into(&sources)
	for _, s := range sources.Items {
		if s.ID == p.source {
			continue
		}
		apitest.Eventually(p.t, "the import", func() bool { return c.Get("/sources/"+s.ID).Field("state") != "importing" })
		isOwed, isKnown := p.uploads[s.ID]
		if got := totalOf(c, s.ID).OK().Field("tables.0.rows.0.0"); got != s.Name || isKnown && !isOwed {
			p.t.Errorf("the source %s adds up to %s, or was deleted", s.Name, got)
		}
		c.Do(http.MethodDelete, "/sources/"+s.ID, nil).OK()
		p.uploads[s.ID], kept = false, kept+1
	}
	if isAnyOwed(p.uploads) {
		p.t.Fatalf("an upload is lost: %v", p.uploads)
	}
	return kept
}

// checkRuns wants each run of the scheduled report to end well, with one version.
func (p *promises) checkRuns(c *apitest.Client) {
	var runs paging.Page[monitor.Run]
	apitest.Eventually(p.t, "the scheduled reports", func() bool {
		c.Get(p.monitor + "/runs?limit=200").OK().Into(&runs)
		return len(runs.Items) > 0 && runs.Items[0].State != monitor.Waiting
	})
	for _, run := range runs.Items {
		if p.runs[run.ID] = false; run.State != monitor.Done {
			p.t.Fatalf("a run is %+v: %v", run, run.Error)
		}
	}
	if latest := runs.Items[0].ReportPath; isAnyOwed(p.runs) || !strings.HasSuffix(latest, fmt.Sprint("/", len(p.runs)+1)) {
		p.t.Fatalf("the runs %v came to %s", p.runs, latest)
	}
}

func (p *promises) checkShown(c *apitest.Client, shown map[string]string) {
	for path, text := range shown {
		if got := c.Get(path); got.Status != http.StatusOK || !strings.Contains(got.Text, text) {
			p.t.Errorf("%s was acknowledged, and now gives %d %s", path, got.Status, got.Text)
		}
	}
}
