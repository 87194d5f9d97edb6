package llmtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"

	"assay/internal/llm"
)

// Protocol is the server's side of one wire format.
type Protocol interface {
	// Read decodes a request, and fails where the real service would.
	Read(r *http.Request) (llm.Request, error)
	// Error is the body of a response with an error status.
	Error(status int, message string) any
	// Stream writes a reply. The ending is nil, llm.ErrCut, llm.ErrLength or llm.ErrRefused.
	Stream(send Events, reply llm.Reply, ending error)
}

// Events sends one server-sent event. The name may be empty; data is JSON-encoded unless a string.
type Events func(name string, data any)

// Status is an error that a script fails with to make the server send that HTTP status.
type Status struct {
	Code       int
	Message    string
	RetryAfter string
}

func (s Status) Error() string { return fmt.Sprintf("%d %s", s.Code, s.Message) }

// NewServer serves a model over Chat Completions on loopback, for the provider "compatible" with
// the URL server.URL + "/v1". A turn may Fail with a Status, or with one of Stream's endings. Any
// other error is a 400, which is not retried. Close the server after use.
func NewServer(model llm.Model) *httptest.Server { return httptest.NewServer(Handler(Chat{}, model)) }

// Handler serves a model over a protocol.
func Handler(protocol Protocol, model llm.Model) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var reply llm.Reply
		req, err := protocol.Read(r)
		if err == nil {
			reply, err = model.Complete(r.Context(), req)
		}
		if err == nil || errors.Is(err, llm.ErrCut) || errors.Is(err, llm.ErrLength) || errors.Is(err, llm.ErrRefused) {
			w.Header().Set("Content-Type", "text/event-stream")
			protocol.Stream(events(w), reply, err)
			return
		}
		status, ok := errors.AsType[Status](err)
		if !ok {
			status = Status{Code: http.StatusBadRequest, Message: err.Error()}
		}
		if status.RetryAfter != "" {
			w.Header().Set("Retry-After", status.RetryAfter)
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status.Code)
		_ = json.NewEncoder(w).Encode(protocol.Error(status.Code, status.Message))
	})
}

func events(w http.ResponseWriter) Events {
	return func(name string, data any) {
		if name != "" {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		if _, ok := data.(string); !ok {
			data, _ = json.Marshal(data)
		}
		fmt.Fprintf(w, "data: %s\n\n", data)
		_ = http.NewResponseController(w).Flush()
	}
}

// Pieces splits text into the few characters at a time that a model streams.
func Pieces(text string) []string {
	var pieces []string
	for rest := []rune(text); len(rest) > 0; {
		n := min(len(rest), 7)
		pieces, rest = append(pieces, string(rest[:n])), rest[n:]
	}
	return pieces
}
