package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"assay/internal/store"
)

var smallTenants = flag.Int("small-tenants", 1000, "organizations that take turns on one server")

// smallTenant has uploaded a file whose sales no other's add up to.
type smallTenant struct {
	caller
	sum totals
}

// measureTurns has many organizations on one server each upload a small file, and then ask in turn, twice over.
// Every fifth also runs SQL, which starts a child process.
func (b bench) measureTurns() error {
	return b.serving(b.home(), nil, func(c caller) error {
		state := store.InHome(b.home())
		defer state.Close()
		all := make([]smallTenant, *smallTenants)
		fmt.Printf("\n| %d tenants of 200 rows or more | median ms | p95 ms | peak MB in all | most children |\n", len(all))
		fmt.Println("| --- | --: | --: | --: | --: |")
		err := takeTurns("upload a file", 8, func(i int) (err error) {
			t, path := &all[i], filepath.Join(b.dir, strconv.Itoa(i))
			var tokenErr, writeErr error
			t.caller = c
			t.token, tokenErr = addOrganization(state)
			t.sum, writeErr = writeOrders(path, int64(200+i)*bytesPerOrderLine)
			content, err := os.ReadFile(path)
			return errors.Join(tokenErr, writeErr, err, t.uploadAndAwait(content))
		})
		for _, round := range []string{"ask", "ask again, after all the others"} {
			if err == nil {
				err = takeTurns(round, 2, func(i int) error { return all[i].askForTotal(i%5 == 0) })
			}
		}
		return err
	})
}

func (t smallTenant) askForTotal(alsoInSQL bool) error {
	q, want := drawn{Ask: questions[0]}, [][]any{{float64(t.sum.salesCents) / 100}}
	answered, err := t.post("question", q.Ask)
	if err = errors.Join(err, checkAnswer(q, answered, want)); err != nil || !alsoInSQL {
		return err
	}
	answered, err = t.post("sql", "SELECT sum(sales) FROM orders")
	return errors.Join(err, checkAnswer(q, answered, want))
}

// takeTurns lets some tenants work at once, and looks at the memory between turns.
func takeTurns(name string, atOnce int, turn func(tenant int) error) error {
	samples, mostChildren := make([]sample, *smallTenants), 0
	var all errgroup.Group
	all.SetLimit(atOnce)
	for i := range samples {
		all.Go(func() error {
			start := time.Now()
			defer func() { samples[i].elapsed = time.Since(start) }()
			return turn(i)
		})
		if i%(1+len(samples)/25) == 0 {
			held, processes := heldBelow(strconv.Itoa(os.Getpid()))
			samples[i].peakBytes, mostChildren = held, max(mostChildren, processes-1)
		}
	}
	err := all.Wait()
	fmt.Printf("| %s | %.0f | %.0f | %d | %d |\n", name, inMS(percentile(samples, 0.5)), inMS(percentile(samples, 0.95)),
		peakMB(samples), mostChildren)
	return err
}

var proportionalSize = regexp.MustCompile(`(?m)^Pss: +(\d+) kB`)

// heldBelow adds up the memory of a process's descendants, with shared pages counted once. Only Linux tells.
func heldBelow(process string) (bytes int64, processes int) {
	lists, _ := filepath.Glob("/proc/" + process + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list) // a process may end at any time
		for child := range strings.FieldsSeq(string(children)) {
			held, count := heldBelow(child)
			text, _ := os.ReadFile("/proc/" + child + "/smaps_rollup")
			if found := proportionalSize.FindSubmatch(text); found != nil {
				kibibytes, _ := strconv.ParseInt(string(found[1]), 10, 64)
				bytes, processes = bytes+held+kibibytes<<10, processes+count+1
			}
		}
	}
	return bytes, processes
}
