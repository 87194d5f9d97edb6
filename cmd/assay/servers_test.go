package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"

	"assay/internal/llm"
	"assay/internal/llm/llmtest"
	"assay/internal/telemetry/telemetrytest"
)

// servers are those that one scenario has started, all on loopback.
type servers struct {
	models    map[string]*llmtest.Model
	collector *telemetrytest.Collector

	mu    sync.Mutex
	heard []string
}

type serversKey struct{}

func serversOf(ts *testscript.TestScript) *servers { return ts.Value(serversKey{}).(*servers) }

// serveModel is the script command "model VARIABLE FILE". It sets the variable, and the one for its
// URL, to a model that plays the file. Each line is a reply that costs 100 tokens in and 10 out:
// "say TEXT" or "call TOOL ARGUMENTS". Or it is "status CODE", or "hang".
func serveModel(ts *testscript.TestScript, _ bool, args []string) {
	var script []llmtest.Turn
	for line := range strings.Lines(ts.ReadFile(args[1])) {
		verb, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		reply := llm.Reply{Usage: llm.Usage{Input: 100, Output: 10}}
		switch verb {
		case "say":
			reply.Text = rest
			script = append(script, llmtest.Send(reply))
		case "call":
			tool, arguments, _ := strings.Cut(rest, " ")
			reply.Calls = []llm.ToolCall{{Name: tool, Arguments: []byte(arguments)}}
			script = append(script, llmtest.Send(reply))
		case "status":
			code, err := strconv.Atoi(rest)
			ts.Check(err)
			script = append(script, llmtest.Fail(llmtest.Status{Code: code, Message: "scripted"}))
		case "hang":
			script = append(script, llmtest.Hang())
		default:
			ts.Fatalf("%s is no reply", line)
		}
	}
	model := llmtest.New(script...)
	server := llmtest.NewServer(model)
	ts.Defer(server.Close)
	serversOf(ts).models[args[0]] = model
	ts.Setenv(args[0], "compatible/scripted")
	ts.Setenv(args[0]+"_URL", server.URL+"/v1")
}

// sent is the script command "sent VARIABLE". It prints how often that model was called, and all that it was shown.
func sent(ts *testscript.TestScript, _ bool, args []string) {
	model := serversOf(ts).models[args[0]]
	fmt.Fprintf(ts.Stdout(), "%d requests\n%s\n", len(model.Requests()), model.Sent())
}

// serveCollector is the script command "collector", which sends traces to a new one.
func serveCollector(ts *testscript.TestScript, _ bool, _ []string) {
	collector := telemetrytest.New()
	ts.Defer(collector.Close)
	serversOf(ts).collector = collector
	ts.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.URL+telemetrytest.Path)
	ts.Setenv("OTEL_EXPORTER_OTLP_HEADERS", telemetrytest.Headers)
}

// spans is the script command "spans". It prints the collector's spans, and on standard error every byte that it got.
func spans(ts *testscript.TestScript, _ bool, _ []string) {
	fmt.Fprint(ts.Stdout(), serversOf(ts).collector.Tree())
	fmt.Fprintf(ts.Stderr(), "%q\n", serversOf(ts).collector.Raw())
}

// listener is the script command "listener [VARIABLE…]". It sets the variables to a server that rejects
// every request, and prints the path and the key of each one that such a server has heard so far.
func listener(ts *testscript.TestScript, _ bool, variables []string) {
	s := serversOf(ts)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.heard = append(s.heard, fmt.Sprintf("%s [%s]\n", r.RequestURI, r.Header.Get("Authorization")))
		w.WriteHeader(http.StatusUnauthorized)
	}))
	ts.Defer(server.Close)
	for _, variable := range variables {
		ts.Setenv(variable, server.URL)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	fmt.Fprintf(ts.Stdout(), "%d requests\n%s", len(s.heard), strings.Join(s.heard, ""))
}
