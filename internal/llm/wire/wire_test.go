package wire

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"assay/internal/llm"
)

func TestReadFault(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		status int
		body   string
		want   llm.Failure
		detail string
	}{
		{400, `{"error":{"message":"Too long.","code":"context_length_exceeded"}}`, llm.ErrOverflow, "Too long."},
		{400, `{"type":"error","error":{"type":"invalid_request_error","message":"prompt is too long: 9 > 8"}}`, llm.ErrOverflow, "prompt is"},
		{400, `{"error":{"code":400,"message":"The input token count (9) exceeds the maximum (8)."}}`, llm.ErrOverflow, "The input"},
		{400, `{"error":{"code":400,"message":"Too long.","type":"exceed_context_size_error"}}`, llm.ErrOverflow, "Too long."},
		{400, `{"error":{"code":400,"message":"Bad.","details":[{"reason":"API_KEY_INVALID"}]}}`, llm.ErrUnauthorized, "Bad."},
		{400, `{"error":{"code":"content_filter","message":"Filtered."}}`, llm.ErrRefused, "Filtered."},
		{400, `{"object":"error","message":"No tools."}`, llm.ErrRejected, "No tools."},
		{404, `{"error":"model not found"}`, llm.ErrNoSuchModel, "model not found"},
		{429, `{"error":{"message":"Spent.","details":{"error_code":"spend_limit"}}}`, llm.ErrRateLimited, "Spent."},
		{502, `<html>nginx</html>`, llm.ErrServer, "Bad Gateway"},
		{529, `{"error":{"type":"overloaded_error","message":"Overloaded"}}`, llm.ErrServer, "Overloaded"},
	} {
		if got := ReadFault(tc.status, []byte(tc.body)); got.Failure != tc.want || !strings.HasPrefix(got.Detail, tc.detail) {
			t.Errorf("%s: got %v", tc.body, got)
		}
	}
}

func TestGeminiNamesItsWaitInTheBody(t *testing.T) {
	t.Parallel()
	fault := ReadFault(429, []byte(`{"error":{"details":[{"violations":[]},{"@type":"type.googleapis.com/google.rpc.RetryInfo","retryDelay":"34s"}]}}`))
	if got := fault.wait(1); got != 34*time.Second {
		t.Errorf("got %s", got)
	}
}

func TestAnyArgumentsReplayAsAnObject(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.SampledFrom([]string{"{", "}", "[", "]", `"a"`, ":", ",", "1", "null", " ", "\u00a0", "\xff", `"`})).Draw(t, "pieces")
		got := Replayable(json.RawMessage(strings.Join(pieces, "")))
		var fields map[string]any
		if err := json.Unmarshal(got, &fields); err != nil || fields == nil {
			t.Fatalf("got %q: %v", got, err)
		}
		if again := Replayable(got); string(again) != string(got) {
			t.Fatalf("an object changed from %s to %s", got, again)
		}
	})
}

func FuzzReadFault(f *testing.F) {
	f.Add(429, `{"error":{"message":"rate_limit","details":[{"retryDelay":"34s"}]},"detail":1}`)
	f.Fuzz(func(t *testing.T, status int, body string) {
		if fault := ReadFault(status, []byte(body)); fault.Failure.Error() == "" || fault.Status != status {
			t.Errorf("got %+v", fault)
		}
	})
}
