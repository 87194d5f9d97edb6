package provider_test

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/llm"
	"assay/internal/problem"
)

func data(events ...string) string { return "data: " + strings.Join(events, "\n\ndata: ") + "\n\n" }

// failingStreams are the ways in which each protocol reports a failure after a status of 200.
var failingStreams = []struct {
	service, events string
	want            llm.Failure
}{
	{"compatible", data(`{"error":{"code":400,"message":"the request exceeds the available context size"}}`), llm.ErrOverflow},
	{"compatible", data(`{"choices":[{"delta":{},"finish_reason":"content_filter"}]}`, "[DONE]"), llm.ErrRefused},
	{"compatible", data(`{"choices":[{"delta":{"content":"Ac"},"finish_reason":"abort"}]}`, "[DONE]"), llm.ErrCut},
	{"compatible", data(`{"choices":[{"delta":{"content":"Ac"}}]}`, "[DONE]"), llm.ErrCut},
	{"openai", data(`{"type":"response.failed","response":{"status":"failed","error":{"code":"server_error","message":"Oops"}}}`), llm.ErrServer},
	{"openai", data(`{"type":"error","code":"rate_limit_exceeded","message":"Slow down"}`), llm.ErrRateLimited},
	{"openai", data(`{"type":"error","error":{"code":"context_length_exceeded","message":"Too long"}}`), llm.ErrOverflow},
	{"azure", data(`{"type":"response.incomplete","response":{"status":"incomplete","incomplete_details":{"reason":"content_filter"}}}`), llm.ErrRefused},
	{"anthropic", "event: error\n" + data(`{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`), llm.ErrServer},
	{"anthropic", "event: message_delta\n" + data(`{"type":"message_delta","delta":{"stop_reason":"model_context_window_exceeded"}}`) +
		"event: message_stop\n" + data(`{"type":"message_stop"}`), llm.ErrOverflow},
	{"gemini", data(`{"promptFeedback":{"blockReason":"PROHIBITED_CONTENT"}}`), llm.ErrRefused},
	{"gemini", data(`{"error":{"code":503,"message":"The model is overloaded.","status":"UNAVAILABLE"}}`), llm.ErrServer},
}

func TestFailureInsideAStream(t *testing.T) {
	t.Parallel()
	for _, tc := range failingStreams {
		t.Run(tc.service+" "+string(tc.want), func(t *testing.T) {
			t.Parallel()
			named(tc.service).stream(t, tc.events).wantFailure(t, question(), tc.want)
		})
	}
}

func TestLooseChatServers(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct{ calls, want string }{
		"whole in one chunk": {`{"index":0,"id":"a","function":{"name":"plan","arguments":"{}"}}`, "call a plan {}"},
		"no id or arguments": {`{"index":0,"function":{"name":"plan"}}`, "call call_1_0 plan {}"},
		"one index for all": {`{"index":0,"id":"a","function":{"name":"plan","arguments":"{}"}},{"index":0,"id":"b","function":{"name":"find","arguments":"[]"}}`,
			"call a plan {}\ncall b find []"},
		"interleaved": {`{"index":0,"id":"a","function":{"name":"plan","arguments":"{"}},{"index":1,"id":"b","function":{"name":"find","arguments":"["}},` +
			`{"index":0,"id":"a","function":{"name":"plan","arguments":"}"}},{"index":1,"function":{"arguments":"]"}}`, "call a plan {}\ncall b find []"},
	} {
		in := named("compatible").stream(t, data(`{"choices":[{"delta":{"content":null,"tool_calls":[`+tc.calls+`]},"finish_reason":"stop"}]}`, "[DONE]"))
		reply := in.complete(t, question())
		if got := transcript([]llm.Message{{Calls: reply.Calls}}); got != tc.want || reply.Usage != (llm.Usage{}) {
			t.Errorf("%s: got %q with %+v, want %q", name, got, reply.Usage, tc.want)
		}
	}
}

func TestOtherStateIsReplayed(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct{ service, events, want string }{
		{"compatible", data(`{"choices":[{"delta":{"tool_calls":[{"id":"a","function":{"name":"plan"},"extra_content":{"google":{"thought_signature":"c2ln"}}}]},"finish_reason":"stop"}]}`),
			`"extra_content":{"google":{"thought_signature":"c2ln"}}`},
		{"ollama", data(`{"choices":[{"delta":{"reasoning":"Hm.","tool_calls":[{"id":"a","function":{"name":"plan"}}]},"finish_reason":"stop"}]}`), `"reasoning":"Hm."`},
		{"gemini", data(`{"candidates":[{"content":{"parts":[{"functionCall":{"name":"plan"},"thoughtSignature":"/wD+gA=="}]},"finishReason":"STOP"}]}`),
			`{"functionCall":{"name":"plan"},"thoughtSignature":"/wD+gA=="}],"role":"model"},{"parts":[{"functionResponse":{"name":"plan",`},
	} {
		in, req := named(tc.service).stream(t, tc.events), question()
		reply := in.complete(t, req)
		req.Messages = append(req.Messages, reply.Message, llm.Message{Role: llm.User, Results: []llm.ToolResult{{CallID: reply.Calls[0].ID, Name: "plan", Content: "1"}}})
		in.complete(t, req)
		_, bodies := in.received()
		wantIn(t, bodies[1], tc.want)
	}
}

// FuzzStream checks that whatever a server sends, a call ends in a reply with content or in a problem.
func FuzzStream(f *testing.F) {
	for _, seed := range failingStreams {
		f.Add(seed.events)
	}
	for _, seed := range []string{
		"null", `{"candidates":7}`, `{"candidates":[7]}`, `{"candidates":[null]}`, `{"candidates":[{"content":{"parts":[null,7]}}]}`,
		`{"candidates":[{"content":{"parts":[{"functionCall":{"name":"plan","args":"{oops"}}]},"finishReason":"STOP"}]}`,
		`{"choices":[{"delta":{"tool_calls":[{"index":-9}]},"finish_reason":"stop"}]}`,
		`{"type":"content_block_delta","index":9}`, `{"type":"response.completed","response":{"status":"completed","output":[null]}}`,
	} {
		f.Add(data(seed))
		f.Add("event: message\n" + data(seed))
	}
	var events atomic.Value
	var models []llm.Model
	for _, name := range []string{"openai", "anthropic", "gemini", "compatible"} {
		in := named(name).serve(f, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/event-stream")
			_, _ = io.WriteString(w, events.Load().(string))
		})
		in.settings.Timeout = 300 * time.Millisecond // Too short for a retry's wait.
		models = append(models, in.model(f))
	}
	f.Fuzz(func(t *testing.T, stream string) {
		events.Store(stream)
		for _, model := range models {
			reply, err := model.Complete(t.Context(), question())
			if _, ok := errors.AsType[*problem.Error](err); ok == (reply.Text != "" || len(reply.Calls) > 0) {
				t.Errorf("%s: got %+v and %v", model.Name(), reply, err)
			}
		}
	})
}
