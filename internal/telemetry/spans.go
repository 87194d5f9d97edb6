package telemetry

import (
	"context"
	"errors"
	"strings"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"assay/internal/answer"
	"assay/internal/llm"
)

// otherError is the conventions' type for an error of no known kind.
const otherError = "_OTHER"

// providerNames holds the providers that the GenAI conventions call by another name.
var providerNames = map[string]string{"azure": "azure.ai.openai", "gemini": "gcp.gemini"}

// span is all that leaves the machine about one piece of work.
type span struct {
	name       string
	kind       trace.SpanKind
	start, end time.Time
	// failure is one of a fixed set of phrases, since an error's own text may quote data.
	failure    string
	attributes []attribute.KeyValue
	children   []span
}

func (t *Tracer) emit(current *turn, a answer.Answer) {
	root := turnSpan(current, a)
	for _, tried := range current.attempts {
		root.children = append(root.children, plannerSpan(tried))
	}
	for i, step := range a.Trace.Steps {
		root.children = append(root.children, stepSpan(i, step))
	}
	// Langfuse groups by session only the spans that each carry it.
	t.send(context.Background(), root, attribute.String("session.id", a.ThreadID))
}

func (t *Tracer) send(ctx context.Context, s span, session attribute.KeyValue) {
	ctx, sent := t.tracer.Start(ctx, s.name, trace.WithTimestamp(s.start), trace.WithSpanKind(s.kind),
		trace.WithAttributes(append(s.attributes, session)...))
	if s.failure != "" {
		sent.SetStatus(codes.Error, s.failure)
		sent.SetAttributes(attribute.String("error.type", s.failure))
	}
	for _, child := range s.children {
		t.send(ctx, child, session)
	}
	sent.End(trace.WithTimestamp(s.end))
}

// turnSpan leaves tokens to the calls' spans, or Langfuse would count them twice.
func turnSpan(current *turn, a answer.Answer) span {
	s := span{name: "turn", start: current.start, end: current.end, attributes: []attribute.KeyValue{
		attribute.String("assay.answer.id", a.ID),
		attribute.Int("assay.model_calls", a.Trace.ModelCalls),
		attribute.String("langfuse.trace.metadata.status", string(a.Status)),
		attribute.String("langfuse.trace.metadata.planner", a.Trace.Planner),
	}}
	if a.Error != nil {
		s.failure = failureOf(a.Error)
	}
	return s
}

func plannerSpan(tried attempt) span {
	s := span{name: "planner " + tried.planner, start: tried.start, end: tried.end}
	if tried.err != nil {
		s.failure = failureOf(tried.err)
	} else {
		s.attributes = []attribute.KeyValue{attribute.Bool("assay.planner.declined", tried.declined)}
	}
	for _, call := range tried.calls {
		s.children = append(s.children, callSpan(call, failureOf(tried.err)))
	}
	return s
}

func callSpan(call answer.ModelCall, failure string) span {
	provider, model, _ := strings.Cut(call.Model, "/")
	if name, ok := providerNames[provider]; ok {
		provider = name
	}
	s := span{name: "chat " + model, kind: trace.SpanKindClient, start: call.Started, end: after(call.Started, call.ElapsedMS),
		attributes: []attribute.KeyValue{
			attribute.String("langfuse.observation.type", "generation"),
			attribute.String("gen_ai.operation.name", "chat"),
			attribute.String("gen_ai.provider.name", provider),
			attribute.String("gen_ai.request.model", model),
			attribute.Int64("gen_ai.usage.input_tokens", call.Tokens.Input),
			attribute.Int64("gen_ai.usage.cache_read.input_tokens", call.Tokens.Cached),
			attribute.Int64("gen_ai.usage.output_tokens", call.Tokens.Output),
		}}
	if call.Error != "" {
		s.failure = failure
	}
	return s
}

// stepSpan names a step by its place, because a model chooses the ids.
func stepSpan(index int, step answer.TraceStep) span {
	return span{name: "step", start: step.Started, end: after(step.Started, step.ElapsedMS),
		attributes: []attribute.KeyValue{attribute.Int("assay.step.index", index), attribute.Int64("assay.step.rows", step.Rows)}}
}

func failureOf(err error) string {
	if failure, ok := errors.AsType[llm.Failure](err); ok {
		return string(failure)
	}
	if errors.Is(err, context.Canceled) {
		return "cancelled"
	}
	return otherError
}

func after(start time.Time, milliseconds int64) time.Time {
	return start.Add(time.Duration(milliseconds) * time.Millisecond)
}
