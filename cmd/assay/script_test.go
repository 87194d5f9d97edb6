package main

import (
	"encoding/json"
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"assay/internal/engine"
	"assay/internal/llm/llmtest"
)

func TestMain(m *testing.M) {
	engine.ServeIfChild() // the child is not started under the name assay
	testscript.Main(m, map[string]func(){"assay": main})
}

// TestScripts runs each scenario in testdata, in a folder and with a home of its own.
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, scenarios("testdata"))
}

func scenarios(dir string) testscript.Params {
	return testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ASSAY_HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("ASSAY_TODAY", "2025-01-15")
			env.Values[serversKey{}] = &servers{models: map[string]*llmtest.Model{}}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "answers": answers, "capture": capture, "started": started, "request": request,
			"model": serveModel, "sent": sent, "collector": serveCollector, "spans": spans, "listener": listener,
		},
	}
}

// exits is the script command "exits CODE PROGRAM ARGS…".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// capture is the script command "capture VARIABLE PATTERN", which keeps the pattern's group in standard output.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("no match for %s", args[1])
	}
	ts.Setenv(args[0], match[1])
}

// answers is the script command "answers STATUS…". Standard output must hold one answer a line with
// those statuses, all in one thread and all of the documented shape.
func answers(ts *testscript.TestScript, _ bool, want []string) {
	var statuses []string
	threads, ids := map[any]bool{}, map[any]bool{}
	for line := range strings.Lines(ts.ReadFile("stdout")) {
		var answer map[string]any
		ts.Check(json.Unmarshal([]byte(line), &answer))
		checkShape(ts, answer)
		statuses = append(statuses, answer["status"].(string))
		threads[answer["thread_id"]], ids[answer["id"]] = true, true
	}
	if got := strings.Join(statuses, " "); got != strings.Join(want, " ") {
		ts.Fatalf("the statuses are: %s", got)
	}
	if len(threads) != 1 || len(ids) != len(want) {
		ts.Fatalf("%d answers have %d threads and %d ids", len(want), len(threads), len(ids))
	}
}

func checkShape(ts *testscript.TestScript, answer map[string]any) {
	filled := func(object map[string]any, keys ...string) {
		for _, key := range keys {
			if text, _ := object[key].(string); text == "" {
				ts.Fatalf("%s is empty", key)
			}
		}
	}
	lists := func(object map[string]any, keys ...string) {
		for _, key := range keys {
			if _, ok := object[key].([]any); !ok {
				ts.Fatalf("%s is not a list", key)
			}
		}
	}
	filled(answer, "id", "thread_id", "status", "text")
	lists(answer, "figures", "tables", "charts", "citations", "options", "warnings")
	trace, _ := answer["trace"].(map[string]any)
	filled(trace, "planner")
	lists(trace, "steps", "data_used")

	failure, hasError := answer["error"].(map[string]any)
	if hasError != (answer["status"] == "failed") {
		ts.Fatalf("the status is %s, and the error is %v", answer["status"], failure)
	}
	if hasError {
		filled(failure, "problem", "cause", "remediation", "docs_url", "trace_id")
	}
}
