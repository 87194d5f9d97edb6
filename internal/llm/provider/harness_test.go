package provider_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"assay/internal/llm"
	"assay/internal/llm/llmtest"
	"assay/internal/llm/provider"
	"assay/internal/problem"
)

type object = map[string]any

const modelID = "maker/model-1"

// service is a provider, with the protocol that it speaks and where its key belongs.
type service struct {
	name, keyVariable, keyHeader string
	protocol                     llmtest.Protocol
}

var services = []service{
	{"openai", "OPENAI_API_KEY", "Authorization", responsesAPI{"/v1/responses"}},
	{"azure", "AZURE_OPENAI_API_KEY", "Api-Key", responsesAPI{"/openai/v1/responses"}},
	{"anthropic", "ANTHROPIC_API_KEY", "Authorization", messagesAPI{}},
	{"gemini", "GEMINI_API_KEY", "X-Goog-Api-Key", generateAPI{}},
	{"ollama", "OLLAMA_API_KEY", "Authorization", llmtest.Chat{}},
	{"compatible", "ASSAY_MODEL_KEY", "Authorization", llmtest.Chat{}},
}

func named(name string) service {
	return services[slices.IndexFunc(services, func(s service) bool { return s.name == name })]
}

func eachService(t *testing.T, test func(*testing.T, service)) {
	t.Parallel()
	for _, s := range services {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			test(t, s)
		})
	}
}

func (s service) key() string { return "secret-of-" + s.name }

// everyKey is an environment that holds the keys of all providers.
func everyKey(variable string) string {
	for _, s := range services {
		if s.keyVariable == variable {
			return s.key()
		}
	}
	return ""
}

// standIn is a loopback server, and the settings that lead to it.
type standIn struct {
	settings provider.Settings
	script   *llmtest.Model
	server   *httptest.Server

	mu      sync.Mutex
	headers []http.Header
	bodies  []string
}

// play serves a script over the service's protocol.
func (s service) play(t testing.TB, turns ...llmtest.Turn) *standIn {
	script := llmtest.New(turns...)
	in := s.serve(t, llmtest.Handler(s.protocol, script).ServeHTTP)
	in.script = script
	return in
}

// stream serves one fixed stream of events.
func (s service) stream(t testing.TB, events string) *standIn {
	return s.serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, events)
	})
}

func (s service) serve(t testing.TB, handler http.HandlerFunc) *standIn {
	in := &standIn{}
	in.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		in.mu.Lock()
		in.headers, in.bodies = append(in.headers, r.Header), append(in.bodies, string(body))
		in.mu.Unlock()
		handler(w, r)
	}))
	t.Cleanup(in.server.Close)
	in.settings = provider.Settings{Model: s.name + "/" + modelID, URL: in.server.URL, Getenv: everyKey}
	if s.name == "openai" {
		in.settings.URL += "/v1"
	}
	return in
}

func (in *standIn) received() ([]http.Header, []string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.Clone(in.headers), slices.Clone(in.bodies)
}

func (in *standIn) wantRequests(t testing.TB, want int) {
	t.Helper()
	if _, bodies := in.received(); len(bodies) != want {
		t.Fatalf("the server got %d requests, want %d", len(bodies), want)
	}
}

func (in *standIn) model(t testing.TB) llm.Model {
	t.Helper()
	model, err := provider.New(in.settings)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func (in *standIn) complete(t testing.TB, req llm.Request) llm.Reply {
	t.Helper()
	reply, err := in.model(t).Complete(t.Context(), req)
	if err != nil {
		t.Fatalf("%v: %v", err, errors.Unwrap(err))
	}
	return reply
}

// wantFailure checks the kind and shape of a call's error, and returns what the user reads.
func (in *standIn) wantFailure(t testing.TB, req llm.Request, want llm.Failure) string {
	t.Helper()
	reply, err := in.model(t).Complete(t.Context(), req)
	p, ok := errors.AsType[*problem.Error](err)
	if !ok || !errors.Is(err, want) {
		t.Fatalf("got %v (%v), want a problem that wraps %q", err, errors.Unwrap(err), want)
	}
	if p.Kind != problem.Failed || p.Problem == "" || p.Cause == "" || p.Remediation == "" || p.DocsURL == "" {
		t.Errorf("incomplete error %#v", p)
	}
	if reply.Text != "" || reply.Calls != nil {
		t.Errorf("a failed call returned %+v", reply)
	}
	for cause := err; cause != nil; cause = errors.Unwrap(cause) {
		if strings.Contains(cause.Error(), "secret-of") {
			t.Errorf("a key is in %q", cause)
		}
	}
	return err.Error()
}

const treeSchema = `{"type":"object","properties":{"tree":{"$ref":"#/$defs/node"}},"required":["tree"],` +
	`"$defs":{"node":{"type":"object","properties":{"name":{"type":"string"},"child":{"$ref":"#/$defs/node"}}}}}`

func question() llm.Request {
	return llm.Request{
		System:   []llm.Block{{Text: "Rules.", Cache: true}, {Text: "Today."}},
		Messages: []llm.Message{{Role: llm.User, Text: "Who leads?"}},
		Tools:    []llm.Tool{{Name: "plan", Description: "Plans.", Schema: json.RawMessage(treeSchema)}},
	}
}

// transcript prints a conversation without the grouping into messages, which protocols differ in.
func transcript(messages []llm.Message) string {
	var lines []string
	for _, m := range messages {
		if len(m.State) > 0 {
			lines = append(lines, fmt.Sprintf("state %s", m.State))
		}
		for _, result := range m.Results {
			if result.IsError {
				result.Content = "Error: " + result.Content
			}
			lines = append(lines, fmt.Sprintf("result %s %s", result.CallID, result.Content))
		}
		if m.Text != "" {
			lines = append(lines, fmt.Sprintf("%s %s", m.Role, m.Text))
		}
		for _, call := range m.Calls {
			lines = append(lines, fmt.Sprintf("call %s %s %s", call.ID, call.Name, call.Arguments))
		}
	}
	return strings.Join(lines, "\n")
}

func decode(r *http.Request, path string, body any) error {
	if r.Method != http.MethodPost || r.URL.Path != path {
		return llmtest.Status{Code: http.StatusNotFound, Message: "no such path " + r.URL.Path}
	}
	return json.NewDecoder(r.Body).Decode(body)
}

func wantIn(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func wantNotIn(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}
