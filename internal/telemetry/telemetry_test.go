package telemetry

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"

	"assay/internal/answer"
	"assay/internal/llm"
	"assay/internal/planner"
	"assay/internal/problem"
	"assay/internal/table"
	"assay/internal/telemetry/telemetrytest"
)

// These tests set variables, so none runs in parallel.
func TestMain(m *testing.M) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "OTEL_") {
			_ = os.Unsetenv(name)
		}
	}
	m.Run()
}

const canary = "CANARY"

var noon = time.Date(2025, 1, 15, 12, 0, 0, 0, time.UTC)

type scripted struct {
	name     string
	decision planner.Decision
	err      error
}

func (s scripted) Name() string { return s.name }

func (s scripted) Decide(context.Context, planner.Request) (planner.Decision, error) {
	return s.decision, s.err
}

func collect(t *testing.T) *telemetrytest.Collector {
	collector := telemetrytest.New()
	t.Cleanup(collector.Close)
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.URL+telemetrytest.Path)
	t.Setenv("OTEL_EXPORTER_OTLP_HEADERS", telemetrytest.Headers)
	return collector
}

// traceTurn traces one turn that asks the planners and gives the answer, and returns the log.
func traceTurn(t *testing.T, result answer.Answer, planners ...planner.Planner) string {
	var log strings.Builder
	tracer, err := Start(slog.New(slog.NewTextHandler(&log, nil)), func() time.Time { return noon })
	if err != nil {
		t.Fatal(err)
	}
	got := tracer.Turn(t.Context(), func(ctx context.Context) answer.Answer {
		for _, p := range planners {
			_, _ = tracer.Planner(p).Decide(ctx, planner.Request{Question: canary})
			_, _ = tracer.Planner(p).Decide(ctx, planner.Request{Question: canary, Trial: true})
		}
		return result
	})
	if got.ID != result.ID {
		t.Errorf("the answer is %+v", got)
	}
	tracer.Close()
	return log.String()
}

func attributes(s *tracepb.Span) map[string]string {
	all := map[string]string{}
	for _, a := range s.Attributes {
		if all[a.Key] = a.Value.GetStringValue(); all[a.Key] == "" {
			all[a.Key] = fmt.Sprint(a.Value.GetIntValue())
		}
	}
	return all
}

func TestATurnIsATreeOfSpansWithNoData(t *testing.T) {
	collector := collect(t)
	quoted := []byte(`"` + canary + `"`)
	call := answer.ModelCall{Model: "gemini/tuned/small", Sent: quoted, Received: quoted, Started: noon, ElapsedMS: 40,
		Tokens: answer.Tokens{Input: 900, Cached: 800, Output: 70}}
	traceTurn(t, answer.Answer{ID: "answer", ThreadID: "thread", Status: answer.Answered, Text: canary, ReadAs: canary,
		Tables: []table.Table{{Title: canary, Rows: [][]any{{canary}}}}, Warnings: []string{canary}, Options: []string{canary},
		Trace: answer.Trace{Planner: "model", DataUsed: []string{canary},
			Steps: []answer.TraceStep{{ID: canary, SQL: canary, Parameters: []any{canary}, Started: noon}}}},
		scripted{name: "instant"},
		scripted{name: "model", decision: planner.Decision{Intent: planner.Data, Restated: canary, Calls: []answer.ModelCall{call}}})

	if got, want := collector.Tree(), "turn\n  planner instant\n  planner model\n    chat tuned/small\n  step\n"; got != want {
		t.Fatalf("got:\n%s", got)
	}
	if strings.Contains(collector.Raw(), canary) {
		t.Errorf("data left the machine: %q", collector.Raw())
	}
	for _, s := range collector.Spans() {
		if attributes(s)["session.id"] != "thread" {
			t.Errorf("%s has no session", s.Name)
		}
	}
	chat := collector.Spans()[1]
	want := map[string]string{"session.id": "thread", "langfuse.observation.type": "generation",
		"gen_ai.operation.name": "chat", "gen_ai.provider.name": "gcp.gemini", "gen_ai.request.model": "tuned/small",
		"gen_ai.usage.input_tokens": "900", "gen_ai.usage.cache_read.input_tokens": "800", "gen_ai.usage.output_tokens": "70"}
	if got := attributes(chat); !maps.Equal(got, want) || chat.EndTimeUnixNano-chat.StartTimeUnixNano != 40e6 {
		t.Errorf("got %v", chat)
	}
}

func TestAFailureGivesItsKindAndNotItsText(t *testing.T) {
	collector := collect(t)
	failure := problem.New(canary, canary, canary).Because(fmt.Errorf("%s: %w", canary, llm.ErrRateLimited))
	traceTurn(t, answer.Answer{Status: answer.Failed, Error: failure}, scripted{name: "model", err: failure,
		decision: planner.Decision{Calls: []answer.ModelCall{{Model: "openai/small", Error: canary}}}})
	spans := collector.Spans()
	if len(spans) != 3 || strings.Contains(collector.Raw(), canary) {
		t.Fatalf("got %v", spans)
	}
	for _, s := range spans {
		if s.Status.Code != tracepb.Status_STATUS_CODE_ERROR || attributes(s)["error.type"] != string(llm.ErrRateLimited) {
			t.Errorf("got %v", s)
		}
	}
}

func TestOffUnlessAnEndpointIsSet(t *testing.T) {
	collector := collect(t)
	for variable, value := range map[string]string{"OTEL_EXPORTER_OTLP_ENDPOINT": "", "OTEL_SDK_DISABLED": "true", "OTEL_TRACES_EXPORTER": "none"} {
		t.Run(variable, func(t *testing.T) {
			t.Setenv(variable, value)
			traceTurn(t, answer.Answer{ID: "answer"}, scripted{name: "instant"})
			if endpoint, _ := Endpoint(); endpoint != nil || collector.Raw() != "" {
				t.Errorf("traces go to %v", endpoint)
			}
		})
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	collect(t)
	for variable, value := range map[string]string{"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": "no address", "OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"} {
		t.Run(variable, func(t *testing.T) {
			t.Setenv(variable, value)
			if tracer, err := Start(slog.Default(), time.Now); tracer != nil || err == nil || !strings.Contains(err.Error(), variable) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestACollectorThatNeverRepliesIsLeft(t *testing.T) {
	testOver := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-testOver }))
	defer server.Close()
	defer close(testOver)
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", server.URL)
	t.Setenv("OTEL_EXPORTER_OTLP_TIMEOUT", "3600000")
	if log := traceTurn(t, answer.Answer{ID: "answer"}); !strings.Contains(log, "not sent") {
		t.Errorf("the log is %q", log)
	}
}

func TestCheck(t *testing.T) {
	collector := collect(t)
	if err := Check(t.Context()); err != nil || collector.Tree() != "doctor\n" {
		t.Errorf("got %v and %q", err, collector.Tree())
	}
	t.Setenv("OTEL_EXPORTER_OTLP_HEADERS", "Authorization=Basic "+canary)
	if err := Check(t.Context()); err == nil || !strings.Contains(err.Error(), "401") || strings.Contains(err.Error(), canary) {
		t.Errorf("got %v", err)
	}
}
