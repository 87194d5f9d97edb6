package telemetry

import (
	"context"
	"fmt"
	"time"

	sdktrace "go.opentelemetry.io/otel/sdk/trace"
)

// Check sends one span to the endpoint, and waits to hear that it was taken.
func Check(ctx context.Context) error {
	if endpoint, err := Endpoint(); endpoint == nil {
		return err
	}
	exporter, err := newExporter()
	if err != nil {
		return err
	}
	defer exporter.Shutdown(ctx) //nolint:errcheck // it holds nothing unsent
	// A span processor would keep the exporter's error from us, so the span is handed over directly.
	_, span := newTracer(sdktrace.WithSampler(sdktrace.AlwaysSample()), time.Now).tracer.Start(ctx, "doctor")
	span.End()
	if err := exporter.ExportSpans(ctx, []sdktrace.ReadOnlySpan{span.(sdktrace.ReadOnlySpan)}); err != nil {
		return misconfigured(fmt.Sprintf("The collector did not take a span: %.300s.", err),
			"Check that it is running at that address, and that OTEL_EXPORTER_OTLP_HEADERS holds its key.")
	}
	return nil
}
