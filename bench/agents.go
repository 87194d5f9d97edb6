package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// turnCost is what the last turn of a case cost a program.
type turnCost struct {
	id           string
	elapsed, own time.Duration
	calls        int
	isRight      bool
}

// asker puts one turn to a program. A thread starts with an empty id.
type asker func(question, thread string) (rows [][]any, nextThread string, elapsed time.Duration, err error)

var programs = []string{"assay", "vanna", "pandasai"}

// sourcesAtOnce bounds the memory, at three processes or more for each.
const sourcesAtOnce = 8

// contest lets one program work at a time, so that none slows another, and overlaps only their waits for the model.
type contest struct {
	loaded sync.WaitGroup
	// failed ends the others early once one entry has.
	failed func() error
	// floor also guards costs.
	floor sync.Mutex
	costs map[string][]turnCost
}

// measureAgents has Assay, Vanna and PandasAI answer the same questions on one scripted model.
func (b bench) measureAgents() error {
	groups, err := b.prepareCases()
	if err != nil {
		return err
	}
	if _, err := pythonWith("vanna"); err != nil {
		return err
	}
	c := &contest{costs: map[string][]turnCost{}}
	for sources := range slices.Chunk(slices.Collect(maps.Values(groups)), sourcesAtOnce) {
		if err := c.hold(b, sources); err != nil {
			return err
		}
	}
	fmt.Println("\n| program | questions | with no call | calls each | mean ms | own ms in a model turn: median, p95 | wrong |")
	fmt.Println("| --- | --: | --: | --: | --: | --: | --- |")
	for _, program := range programs {
		printCosts(program, c.costs[program])
	}
	return nil
}

func (c *contest) hold(b bench, groups []*caseGroup) error {
	var entries []func() error
	for _, g := range groups {
		for _, program := range programs {
			days := map[string][]scriptedCase{}
			for _, one := range g.cases {
				day := today // The rivals are told no date, and a server of Assay has just one.
				if program == "assay" && !one.Today.IsZero() {
					day = one.Today.String()
				}
				days[day] = append(days[day], one)
			}
			for day, cases := range days {
				entries = append(entries, func() error { return c.enter(b, program, day, caseGroup{g.data, g.tables, cases}) })
			}
		}
	}
	all, ctx := errgroup.WithContext(context.Background())
	c.failed = ctx.Err
	c.loaded.Add(len(entries))
	for _, entry := range entries {
		all.Go(entry)
	}
	return all.Wait()
}

// enter starts a program on one source, and puts the cases to it once all have warmed up.
func (c *contest) enter(b bench, program, day string, g caseGroup) error {
	isLoaded := sync.OnceFunc(c.loaded.Done)
	defer isLoaded()
	model := &scripted{}
	server := httptest.NewServer(model)
	defer server.Close()
	run := func(ask asker) error {
		model.expect(g.cases[0].sql)
		if _, _, _, err := ask("ponder the meaning of it", ""); err != nil {
			return err
		}
		isLoaded()
		c.loaded.Wait()
		c.floor.Lock()
		defer c.floor.Unlock()
		model.floor = &c.floor
		for _, one := range g.cases {
			cost, err := runCase(one, model, ask)
			if c.costs[program] = append(c.costs[program], cost); err != nil || c.failed() != nil {
				return err
			}
		}
		return nil
	}
	if program == "assay" {
		b.env = []string{"ASSAY_MODEL=compatible/scripted", "ASSAY_MODEL_URL=" + server.URL,
			"ASSAY_MODEL_TIMEOUT=1h"} // A call also waits for the floor.
		settings := []string{"--today", day, "--planner", "auto", g.data}
		return b.serving(g.tables+day, settings, func(c caller) error { return run(c.turn) })
	}
	w, err := b.startWorker(program, program, g.tables, server.URL)
	if err != nil {
		return err
	}
	threads := 0
	err = run(func(question, thread string) ([][]any, string, time.Duration, error) {
		threads++
		next := cmp.Or(thread, fmt.Sprint(threads))
		o, err := w.ask(object{"question": question, "thread_id": next, "follows": thread != ""})
		return o.Rows, next, time.Duration(o.Seconds * float64(time.Second)), err
	})
	return errors.Join(err, w.close())
}

func runCase(c scriptedCase, model *scripted, ask asker) (_ turnCost, err error) {
	var rows [][]any
	var thread string
	var elapsed time.Duration
	for i := 0; i < len(c.Ask) && err == nil; i++ {
		model.expect(c.sql)
		rows, thread, elapsed, err = ask(c.Ask[i], thread)
	}
	last := model.expect("")
	if elapsed -= last.queued; err == nil && elapsed < last.held {
		err = fmt.Errorf("%s: a call outlived its turn, so the machine is too busy to measure on", c.ID)
	}
	isRight := len(c.Readings) == 0 && len(rows) == 0 || c.isMetBy(rows)
	return turnCost{c.ID, elapsed, elapsed - last.held, last.calls, isRight}, err
}

func (c caller) turn(question, thread string) ([][]any, string, time.Duration, error) {
	body, _ := json.Marshal(object{"question": question, "thread_id": thread})
	answered, err := c.send(http.MethodPost, "/ask", body)
	var answer struct {
		Status string
		Thread string `json:"thread_id"`
	}
	if json.Unmarshal(answered.output, &answer) != nil || answer.Status == "" {
		return nil, "", 0, fmt.Errorf("%q gave no answer: %w", question, err)
	}
	rows, _ := answered.rows()
	if answer.Status != "answered" {
		rows = nil
	}
	return rows, answer.Thread, answered.elapsed, nil
}

func printCosts(program string, costs []turnCost) {
	var total time.Duration
	var calls int
	var own []sample
	var wrong []string
	for _, c := range costs {
		if total, calls = total+c.elapsed, calls+c.calls; c.calls > 0 {
			own = append(own, sample{elapsed: c.own})
		}
		if !c.isRight {
			wrong = append(wrong, c.id)
		}
	}
	slices.Sort(wrong)
	n := float64(len(costs))
	fmt.Printf("| %s | %d | %.0f%% | %.2f | %.0f | %.1f, %.1f | %s |\n", program, len(costs), 100*(1-float64(len(own))/n),
		float64(calls)/n, inMS(total)/n, inMS(percentile(own, 0.5)), inMS(percentile(own, 0.95)),
		cmp.Or(strings.Join(wrong, ", "), "none"))
}
