package provider_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"assay/internal/llm"
	"assay/internal/llm/llmtest"
	"assay/internal/llm/wire"
)

func status(code int, message, retryAfter string) llmtest.Turn {
	return llmtest.Fail(llmtest.Status{Code: code, Message: message, RetryAfter: retryAfter})
}

func TestFailures(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		halfCall := llmtest.Send(llm.Reply{Message: llm.Message{Text: "Sales were 987", Calls: []llm.ToolCall{{Name: "plan", Arguments: []byte(`{"tr`)}}}})
		for name, tc := range map[string]struct {
			turn     llmtest.Turn
			want     llm.Failure
			requests int
			says     string
		}{
			"401":           {status(401, "Incorrect API key: "+s.key()[:11]+"***", ""), llm.ErrUnauthorized, 1, "Set " + s.keyVariable},
			"404":           {status(404, "The model does not exist.", ""), llm.ErrNoSuchModel, 1, modelID + " was not found"},
			"400":           {status(400, "Bad\x1b[2J\nheader "+s.key(), ""), llm.ErrRejected, 1, "(status 400): Bad [2J header [key]."},
			"429":           {status(429, "Slow down.", "0"), llm.ErrRateLimited, wire.Attempts, "Slow down."},
			"429 for long":  {status(429, "Slow down.", "3600"), llm.ErrRateLimited, 1, "Wait 1h0m0s"},
			"500":           {status(500, "Cannot parse: Sales were 987", "0"), llm.ErrServer, wire.Attempts, "(status 500)"},
			"overflow":      {status(400, "This model's maximum context length is 4096 tokens.", ""), llm.ErrOverflow, 1, "context window"},
			"refusal":       {llmtest.Fail(llm.ErrRefused), llm.ErrRefused, 1, "refused"},
			"cut stream":    {llmtest.Break(halfCall, llm.ErrCut), llm.ErrCut, 1, "cut off"},
			"length stop":   {llmtest.Break(halfCall, llm.ErrLength), llm.ErrLength, 1, "length limit"},
			"an empty turn": {llmtest.Say(""), llm.ErrEmpty, 1, "empty"},
		} {
			t.Run(name, func(t *testing.T) {
				in := s.play(t, slices.Repeat([]llmtest.Turn{tc.turn}, wire.Attempts+1)...)
				shown := in.wantFailure(t, question(), tc.want)
				wantIn(t, shown, tc.says)
				wantNotIn(t, shown, "Sales were")
				in.wantRequests(t, tc.requests)
			})
		}
	})
}

func TestPassingFailuresAreRetried(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		in := s.play(t, status(429, "Slow down.", "0"), status(503, "Busy.", "0"), llmtest.Say("Acme."))
		if text := in.complete(t, question()).Text; text != "Acme." {
			t.Errorf("got %q", text)
		}
		if _, bodies := in.received(); bodies[0] != bodies[2] {
			t.Errorf("the retry sent %s after %s", bodies[2], bodies[0])
		}
	})
}

func TestConnectionBreaksMidEvent(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		s.serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/event-stream")
			_, _ = io.WriteString(w, `data: {"id": "`)
			_ = http.NewResponseController(w).Flush()
			panic(http.ErrAbortHandler)
		}).wantFailure(t, question(), llm.ErrCut)
	})
}

func TestServerHangsUp(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		in := s.serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
		wantIn(t, in.wantFailure(t, question(), llm.ErrUnreachable), in.server.URL, "ASSAY_MODEL_URL")
		in.wantRequests(t, wire.Attempts)
	})
}

func TestTimeout(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		silent := s.play(t, llmtest.Hang())
		s.protocol = gated{s.protocol, t.Context().Done()}
		for _, in := range []*standIn{silent, s.play(t, llmtest.Say("Acme leads."))} {
			in.settings.Timeout = 50 * time.Millisecond
			wantIn(t, in.wantFailure(t, question(), llm.ErrTimeout), "50ms", "ASSAY_MODEL_TIMEOUT")
		}
	})
}

func TestCancelMidStream(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		s.protocol = gated{s.protocol, t.Context().Done()}
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		req := question()
		req.OnText = func(string) { cancel() }
		if _, err := s.play(t, llmtest.Say("Acme leads.")).model(t).Complete(ctx, req); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestEndlessReply(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		event := "data: {}" + strings.Repeat(" ", 64<<10) + "\n\n"
		s.serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/event-stream")
			for err := error(nil); err == nil; {
				_, err = io.WriteString(w, event)
			}
		}).wantFailure(t, question(), llm.ErrTooLarge)
	})
}

func TestWebPageInPlaceOfAModel(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		in := s.serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>Sign in</html>") })
		wantIn(t, in.wantFailure(t, question(), llm.ErrRejected), "text/html", "ASSAY_MODEL_URL")
	})
}

func TestRedirectIsNotFollowed(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		elsewhere := s.play(t, llmtest.Say("Acme."))
		s.serve(t, func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, elsewhere.server.URL+r.URL.String(), http.StatusTemporaryRedirect)
		}).wantFailure(t, question(), llm.ErrRejected)
		elsewhere.wantRequests(t, 0)
	})
}
