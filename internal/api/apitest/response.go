package apitest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"assay/internal/api/route"
	"assay/internal/problem"
)

// Response is a whole response.
type Response struct {
	Status int
	Header http.Header
	Text   string

	t       testing.TB
	request string
}

// Want ends the test unless the response has the status.
func (r *Response) Want(status int) *Response {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("%s gave %d, want %d: %s", r.request, r.Status, status, r.Text)
	}
	return r
}

// OK ends the test unless the response is a success.
func (r *Response) OK() *Response {
	r.t.Helper()
	if r.Status >= http.StatusMultipleChoices {
		r.t.Fatalf("%s gave %d: %s", r.request, r.Status, r.Text)
	}
	return r
}

// Into reads the body as JSON.
func (r *Response) Into(value any) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.Text), value); err != nil {
		r.t.Fatalf("%s: %v: %s", r.request, err, r.Text)
	}
}

// Field prints the value at a dotted path in the body, such as "items.0.id", and ends the test if there is none.
func (r *Response) Field(path string) string {
	r.t.Helper()
	value := r.at(path)
	if value == nil {
		r.t.Fatalf("%s gave %d with no %s: %s", r.request, r.Status, path, r.Text)
	}
	return fmt.Sprint(value)
}

// Has reports whether a field is there with this value. It serves a wait, during which the field may still be missing.
func (r *Response) Has(path, want string) bool {
	value := r.at(path)
	return value != nil && fmt.Sprint(value) == want
}

func (r *Response) at(path string) (value any) {
	decoder := json.NewDecoder(strings.NewReader(r.Text))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // what is not JSON has no field
	for step := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		list, _ := value.([]any)
		value = object[step]
		if i, err := strconv.Atoi(step); err == nil && i < len(list) {
			value = list[i]
		}
	}
	return value
}

// Problem returns the response's error, and ends the test unless it has the one shape, filled in.
func (r *Response) Problem() problem.Error {
	r.t.Helper()
	for _, name := range []string{"problem", "cause", "remediation", "docs_url", "trace_id"} {
		if r.Field("error."+name) == "" {
			r.t.Fatalf("%s gave an error with no %s: %s", r.request, name, r.Text)
		}
	}
	var failure route.Failure
	r.Into(&failure)
	return *failure.Problem
}

// Event is a server-sent event. Its Response holds the data.
type Event struct {
	Name string
	*Response
}

// Events reads the body as server-sent events.
func (r *Response) Events() []Event {
	var events []Event
	for block := range strings.SplitSeq(r.Text, "\n\n") {
		if name, data, ok := strings.Cut(strings.TrimPrefix(block, "event: "), "\ndata: "); ok {
			events = append(events, Event{name, &Response{Status: r.Status, Text: data, t: r.t, request: r.request}})
		}
	}
	return events
}

// Eventually waits for background work to make done true. The limit is only there to end a test that is stuck.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
