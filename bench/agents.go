package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// turnCost is what the last turn of a case cost a program.
type turnCost struct {
	elapsed, own time.Duration
	calls        int
	isRight      bool
}

// asker puts one turn to a program. A thread starts with an empty id.
type asker func(question, thread string) (rows [][]any, nextThread string, elapsed time.Duration, err error)

// measureAgents has Assay, Vanna and PandasAI answer the same questions, one program at a time, on one scripted model.
func (b bench) measureAgents() error {
	groups, dropped, err := b.prepareCases()
	if err != nil {
		return err
	}
	fmt.Printf("\n%d questions were left out, since their gold SQL does not translate to DuckDB's.\n", dropped)
	fmt.Print("\n| program | questions | right | with no call | calls a question | mean ms | own ms in a model turn, median |\n")
	fmt.Println("| --- | --: | --: | --: | --: | --: | --: |")
	for _, program := range []string{"assay", "vanna", "pandasai"} {
		var mu sync.Mutex
		var costs []turnCost
		var all errgroup.Group
		// A program mostly waits for the model, so sources can overlap once each has loaded.
		var loaded sync.WaitGroup
		loaded.Add(len(groups))
		for _, g := range groups {
			all.Go(func() error {
				ready := sync.OnceFunc(func() { loaded.Done(); loaded.Wait() })
				defer ready()
				some, err := b.runGroup(program, g, ready)
				mu.Lock()
				defer mu.Unlock()
				costs = append(costs, some...)
				return err
			})
		}
		if err := all.Wait(); err != nil {
			return err
		}
		printCosts(program, costs)
	}
	return nil
}

func (b bench) runGroup(program string, g *caseGroup, ready func()) (costs []turnCost, err error) {
	model := &scripted{}
	server := httptest.NewServer(model)
	defer server.Close()
	run := func(ask asker) error {
		if _, _, _, err := ask("how many rows are there?", ""); err != nil {
			return err
		}
		ready()
		for _, c := range g.cases {
			cost, err := runCase(c, model, ask)
			if costs = append(costs, cost); err != nil {
				return err
			}
		}
		return nil
	}
	if program == "assay" {
		b.env = append(b.env, "ASSAY_MODEL=compatible/scripted", "ASSAY_MODEL_URL="+server.URL)
		err = b.serving(g.tables+".home", []string{"--today", g.today, "--planner", "auto", g.data}, func(c caller) error { return run(c.turn) })
		return costs, err
	}
	w, err := b.startWorker(program, program, g.tables, server.URL)
	if err != nil {
		return nil, err
	}
	threads := 0
	err = run(func(question, thread string) ([][]any, string, time.Duration, error) {
		threads++
		next := cmp.Or(thread, fmt.Sprint(threads))
		o, err := w.ask(object{"question": question, "thread_id": next, "follows": thread != ""})
		return o.Rows, next, time.Duration(o.Seconds * float64(time.Second)), err
	})
	return costs, errors.Join(err, w.close())
}

func runCase(c scriptedCase, model *scripted, ask asker) (cost turnCost, err error) {
	var rows [][]any
	var thread string
	for i := 0; i < len(c.Ask) && err == nil; i++ {
		model.expect(c.sql)
		rows, thread, cost.elapsed, err = ask(c.Ask[i], thread)
	}
	calls, held := model.expect("")
	cost.calls, cost.own = calls, cost.elapsed-held
	cost.isRight = len(c.Readings) == 0 && len(rows) == 0 || c.isMetBy(rows)
	return cost, err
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
	var calls, right int
	own := []sample{}
	for _, c := range costs {
		if total, calls = total+c.elapsed, calls+c.calls; c.calls > 0 {
			own = append(own, sample{elapsed: c.own})
		}
		if c.isRight {
			right++
		}
	}
	n := float64(len(costs))
	fmt.Printf("| %s | %d | %d | %.0f%% | %.2f | %.0f | %.1f |\n", program, len(costs), right, 100*(1-float64(len(own))/n),
		float64(calls)/n, 1000*total.Seconds()/n, 1000*percentile(own, 0.5).Seconds())
}
