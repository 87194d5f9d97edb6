package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/api/apitest"
)

// load is what some callers were told had been stored.
type load struct {
	sync.Mutex
	// turns gives each answer's thread, and totals what each uploaded source adds up to.
	turns  map[string]string
	totals map[string]int
	cutOff int
	isOver atomic.Bool
}

// call asks in one thread and uploads, from each server in turn. Only the first may fail to answer.
func (l *load) call(t *testing.T, servers []*apitest.Client, source string) {
	var thread string
	for i := 0; !l.isOver.Load(); i++ {
		server, isUpload := servers[i%2], i%9 == 8
		path, body := "/ask", any(map[string]any{"question": "total amount", "sources": []string{source}, "thread_id": thread})
		if isUpload {
			path, body = "/sources", stock(1, i)
		}
		reply, err := server.Try(http.MethodPost, path, body)
		var stored struct {
			ID     string
			Thread string `json:"thread_id"`
		}
		l.Lock()
		switch {
		case err != nil && i%2 == 0:
			l.cutOff++
			thread = "" // A turn that was cut off holds up its thread for 15 seconds.
		case err != nil || reply.Status >= http.StatusBadRequest || json.Unmarshal([]byte(reply.Text), &stored) != nil:
			t.Errorf("%s gave %+v, %v", path, reply, err)
			l.isOver.Store(true)
		case isUpload:
			l.totals[stored.ID] = i * (i + 1) / 2
		default:
			thread, l.turns[stored.ID] = stored.Thread, stored.Thread
		}
		l.Unlock()
	}
}

func (l *load) await(t *testing.T, turns, uploads int) {
	l.Lock()
	turns, uploads = turns+len(l.turns), uploads+len(l.totals)
	l.Unlock()
	apitest.Eventually(t, "more load", func() bool {
		l.Lock()
		defer l.Unlock()
		return l.isOver.Load() || len(l.turns) >= turns && len(l.totals) >= uploads
	})
}

func TestKillingOneOfTwoServersLosesNothingAndDoublesNoRun(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	w := newWatchers(t, c.options())
	source := w.member.Post("/sources", stock(1, 10)).OK().Field("id")
	awaitReady(t, w.member, source)

	began := time.Now()
	doomed := w.server.HandOver(c.env(w.env...)...)
	steady := w.server.HandOver(c.env(w.env...)...)
	l := &load{turns: map[string]string{}, totals: map[string]int{}}
	var callers sync.WaitGroup
	defer callers.Wait()
	defer l.isOver.Store(true)
	for range 4 {
		servers := []*apitest.Client{doomed.As(w.member), steady.As(w.member)}
		callers.Go(func() { l.call(t, servers, source) })
	}
	survivor := steady.As(w.member)
	l.await(t, 20, 2)
	apitest.Eventually(t, "a run", func() bool { return w.ended(survivor, began) > 0 })
	doomed.Kill()
	endedAtKill := w.ended(survivor, began)
	l.await(t, 20, 2)
	l.isOver.Store(true)
	callers.Wait()
	t.Logf("killed after %d of %d runs; %d turns and %d uploads were acknowledged, and %d requests cut off",
		endedAtKill, len(w.paths), len(l.turns), len(l.totals), l.cutOff)

	apitest.Eventually(t, "all runs", func() bool { return w.ended(survivor, began) == len(w.paths) })
	w.check(survivor)
	for turn, thread := range l.turns {
		got := survivor.Get("/answers/" + turn).OK()
		if fmt.Sprint(got.Field("tables.0.rows.0.0"), got.Field("thread_id")) != "55"+thread {
			t.Errorf("an acknowledged turn is now %s", got.Text)
		}
	}
	for id, total := range l.totals {
		awaitReady(t, survivor, id)
		wantTotal(t, survivor, id, total)
	}
	c.wantNoCredentials(doomed.Logged() + steady.Logged())
}
