// Package telemetry sends a trace of each turn to an OpenTelemetry collector. A span holds counts,
// times and names that Assay chose, and never text that a user, a model or the data supplied.
package telemetry

import (
	"context"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"

	"assay/internal/problem"
)

const (
	service = "assay"
	// flushTimeout is the most that a collector can add to a command, after its answer is out.
	flushTimeout = 2 * time.Second
)

// Tracer sends traces. A nil Tracer is off: it wraps nothing and costs nothing.
type Tracer struct {
	provider *sdktrace.TracerProvider
	tracer   trace.Tracer
	now      func() time.Time
}

// Start returns a tracer, or nil when the standard variables name no endpoint. Spans leave in the
// background, and what goes wrong with them is only logged.
func Start(log *slog.Logger, now func() time.Time) (*Tracer, error) {
	endpoint, err := Endpoint()
	if endpoint == nil {
		return nil, err
	}
	exporter, err := newExporter()
	if err != nil {
		return nil, err
	}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { log.Warn("A trace was not sent.", "internal", err) }))
	return newTracer(sdktrace.WithBatcher(exporter), now), nil
}

// newTracer keeps its provider to itself. Were it the global one, the HTTP clients of other
// libraries would add spans whose contents nobody here has chosen.
func newTracer(export sdktrace.TracerProviderOption, now func() time.Time) *Tracer {
	// The provider lays OTEL_RESOURCE_ATTRIBUTES under the resource that it is given.
	name := service
	if own, ok := resource.Environment().Set().Value("service.name"); ok {
		name = own.AsString()
	}
	provider := sdktrace.NewTracerProvider(export, sdktrace.WithResource(resource.NewSchemaless(attribute.String("service.name", name))))
	return &Tracer{provider, provider.Tracer(service), now}
}

// Close sends the spans that are left, and gives up after flushTimeout.
func (t *Tracer) Close() {
	if t == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), flushTimeout)
	defer cancel()
	if err := t.provider.Shutdown(ctx); err != nil {
		otel.Handle(err)
	}
}

// Endpoint returns where traces go, or nil when tracing is off.
func Endpoint() (*url.URL, error) {
	if strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") || os.Getenv("OTEL_TRACES_EXPORTER") == "none" {
		return nil, nil
	}
	variable, value := setting("ENDPOINT")
	if value == "" {
		return nil, nil
	}
	// The exporter would pass over a bad value, and send to its default address.
	endpoint, err := url.Parse(value)
	if err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
		return nil, misconfigured(variable+" is not an http:// or https:// address.", "Correct it, or unset it.")
	}
	if variable, protocol := setting("PROTOCOL"); protocol == "grpc" {
		return nil, misconfigured(variable+" is grpc, and Assay sends traces over HTTP.",
			"Set OTEL_EXPORTER_OTLP_TRACES_PROTOCOL to http/protobuf, and name the collector's HTTP port.")
	}
	return endpoint, nil
}

// setting reads one of the exporter's variables, of which the one for traces wins.
func setting(name string) (variable, value string) {
	for _, variable = range []string{"OTEL_EXPORTER_OTLP_TRACES_" + name, "OTEL_EXPORTER_OTLP_" + name} {
		if value = strings.TrimSpace(os.Getenv(variable)); value != "" {
			break
		}
	}
	return variable, value
}

func newExporter() (sdktrace.SpanExporter, error) {
	// The library would print a malformed header, key and all, on standard error.
	otel.SetLogger(logr.Discard())
	// Its first retry would come after 5 s, by when a command has long ended.
	exporter, err := otlptracehttp.New(context.Background(), otlptracehttp.WithRetry(otlptracehttp.RetryConfig{}))
	if err != nil {
		return nil, misconfigured(fmt.Sprintf("The exporter said: %v.", err), "Check the OTEL_EXPORTER_OTLP variables.")
	}
	return exporter, nil
}

func misconfigured(cause, remedy string) error {
	return problem.New("Traces cannot be sent.", cause, remedy).See("docs/tracing.md#settings")
}
