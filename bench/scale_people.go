package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"time"

	"assay/internal/auth"
	"assay/internal/store"
)

// growThreads makes as many threads as the size, and one more with as many turns.
func (b bench) growThreads(t *timesheet) error {
	return b.onSmallServer(t, func(source string) {
		var long string
		ask := func(thread string) string {
			return t.answer(source, object{"question": questions[t.requests%len(questions)], "thread_id": thread}).Thread
		}
		for range t.size {
			ask("")
		}
		for range t.size - *runs {
			long = ask(long)
		}
		t.request("ask in a new thread", *runs, func() { ask("") })
		t.request("ask in a thread of as many turns", *runs, func() { ask(long) })
		t.request("fetch that thread", 3, func() { t.do("GET", "/threads/"+long, nil) })
		t.read("list threads", "/threads")
		t.read("search them in vain", "/threads?q=nowhere")
		t.visit(map[string]string{"the home page": "/", "the threads' page": "/threads",
			"the long thread's page": "/threads/" + long})
	})
}

// growMembers shares one source with a fifth of an organization, by name.
func (b bench) growMembers(t *timesheet) error {
	return b.onSmallServer(t, func(source string) {
		state := store.InHome(b.home())
		accounts := auth.NewAccounts(state, time.Now, slog.Default())
		var ids []string
		for i := 0; i < t.size && t.err == nil; i++ {
			var member auth.Caller
			member, t.err = accounts.AddMember(context.Background(), auth.FirstOrganization,
				auth.Newcomer{Name: fmt.Sprint("Member ", i), Email: fmt.Sprintf("m%d@example.com", i), Role: auth.Member})
			ids = append(ids, member.ID)
		}
		t.err = errors.Join(t.err, state.Close())
		audience := object{"members": ids[:len(ids)/5]}
		t.request("share a source with a fifth of them", 3, func() { t.do("PUT", "/sources/"+source+"/sharing", audience) })
		var thread string
		t.request("an answer", *runs, func() { thread = t.answer(source, object{"question": questions[1]}).Thread })
		t.request("share its thread", 3, func() { t.do("PUT", "/threads/"+thread+"/sharing", audience) })
		t.read("list members", "/members")
		t.read("list sources", "/sources")
		t.visit(map[string]string{"the members' page": "/settings/members"})
	})
}

func (b bench) onSmallServer(t *timesheet, use func(source string)) error {
	csv := filepath.Join(b.dir, "orders.csv")
	if _, err := writeOrders(csv, 1e5); err != nil {
		return err
	}
	return b.onServer(t, csv, use)
}
