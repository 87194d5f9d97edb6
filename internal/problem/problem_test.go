package problem

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestAnUnknownErrorIsKeptButNotShown(t *testing.T) {
	t.Parallel()
	internal := errors.New("password=secret")
	if shown := From(internal); strings.Contains(shown.Error(), "secret") || !errors.Is(shown, internal) {
		t.Errorf("got %q, wrapping %v", shown, errors.Unwrap(shown))
	}
}

func TestAWrappedProblemIsFoundAndCopied(t *testing.T) {
	t.Parallel()
	original := New("No.", "Because.", "Do this.").OfKind(Usage)
	shown := From(fmt.Errorf("while reading: %w", original))
	if shown.TraceID = "1"; shown.Kind != Usage || shown.Cause != "Because." || original.TraceID != "" {
		t.Errorf("got %+v from %+v", shown, original)
	}
}
