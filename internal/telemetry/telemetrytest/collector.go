// Package telemetrytest holds an OTLP/HTTP collector on loopback, for tests.
package telemetrytest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"

	collectorpb "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"
)

// Path and Headers are the endpoint's path and the exporter's headers, in the form that Langfuse documents.
const (
	Path          = "/api/public/otel"
	Headers       = "Authorization=" + authorization + ",x-langfuse-ingestion-version=4"
	authorization = "Basic cGs6c2VjcmV0IQ=="
)

// Collector keeps all that it is sent with the right key.
type Collector struct {
	*httptest.Server

	mu    sync.Mutex
	raw   strings.Builder
	spans []*tracepb.Span
}

// New starts a collector. Close it when the test ends.
func New() *Collector {
	c := &Collector{}
	routes := http.NewServeMux()
	routes.HandleFunc("POST "+Path+"/v1/traces", c.take)
	c.Server = httptest.NewServer(routes)
	return c
}

func (c *Collector) take(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Authorization") != authorization {
		http.Error(w, "wrong key", http.StatusUnauthorized)
		return
	}
	var request collectorpb.ExportTraceServiceRequest
	body, err := io.ReadAll(r.Body)
	if err != nil || proto.Unmarshal(body, &request) != nil {
		http.Error(w, "not OTLP", http.StatusBadRequest)
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.raw.Write(body)
	for _, resource := range request.ResourceSpans {
		for _, scope := range resource.ScopeSpans {
			c.spans = append(c.spans, scope.Spans...)
		}
	}
}

// Raw returns every byte of the bodies so far, for checks of what must not be in them.
func (c *Collector) Raw() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.raw.String()
}

// Spans returns the spans so far, in the order in which they were sent.
func (c *Collector) Spans() []*tracepb.Span {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.spans)
}

// Tree draws the spans by name, a line each, with children indented under their parents.
func (c *Collector) Tree() string { return tree(c.Spans(), nil, "") }

func tree(spans []*tracepb.Span, parent []byte, indent string) string {
	var text strings.Builder
	for _, s := range spans {
		if slices.Equal(s.ParentSpanId, parent) {
			text.WriteString(indent + s.Name + "\n" + tree(spans, s.SpanId, indent+"  "))
		}
	}
	return text.String()
}
