package provider_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"assay/internal/llm"
	"assay/internal/llm/llmtest"
)

func TestToolsOverTwoTurns(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		first := llm.Reply{
			Message: llm.Message{Role: llm.Assistant, Text: "Let me look.", State: []byte("signed+/=é"), Calls: []llm.ToolCall{
				{ID: "a", Name: "plan", Arguments: json.RawMessage(`{"tree":{"child":{"name":"Müller \"AG\""}}}`)},
				{ID: "b", Name: "plan", Arguments: json.RawMessage(`{"tree":{}}`)},
			}},
			Usage: llm.Usage{Input: 900, Output: 31, CachedInput: 700},
		}
		in, req := s.play(t, llmtest.Send(first), llmtest.Say("Acme leads.")), question()

		reply := in.complete(t, req)
		got := reply
		got.State = first.State
		if !reflect.DeepEqual(got, first) {
			t.Fatalf("got %+v, want %+v", got, first)
		}

		results := llm.Message{Role: llm.User, Text: "Go on.", Results: []llm.ToolResult{
			{CallID: "a", Name: "plan", Content: "Acme,12"},
			{CallID: "b", Name: "plan", Content: "No name.", IsError: true},
		}}
		want := transcript([]llm.Message{req.Messages[0], first.Message, results})
		req.Messages = append(req.Messages, reply.Message, results)
		if text := in.complete(t, req).Text; text != "Acme leads." {
			t.Errorf("the second reply is %q", text)
		}
		if replayed := transcript(in.script.Requests()[1].Messages); replayed != want {
			t.Errorf("the server got:\n%s\nwant:\n%s", replayed, want)
		}
	})
}

func TestRequest(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		in, req := s.play(t, llmtest.Say("Yes.")), question()
		req.Messages = append(req.Messages, llm.Message{Role: llm.Assistant, Text: "Acme."}, llm.Message{Role: llm.User, Text: "Sure?"})
		in.complete(t, req)

		got := in.script.Requests()[0]
		if transcript(got.Messages) != transcript(req.Messages) || got.MaxTokens != llm.DefaultMaxTokens {
			t.Errorf("the server got %+v", got)
		}
		wantIn(t, in.script.Sent(), "Rules.", "Today.", "plan Plans.")
		_, bodies := in.received()
		wantNotIn(t, bodies[0], "temperature", "tool_choice", "toolConfig")
		if name := in.model(t).Name(); name != s.name+"/"+modelID {
			t.Errorf("the name is %q", name)
		}

		var sent, want any
		_, _ = json.Unmarshal(got.Tools[0].Schema, &sent), json.Unmarshal([]byte(treeSchema), &want)
		if s.name == "ollama" {
			wantNotIn(t, bodies[0], "$ref")
			wantIn(t, bodies[0], `"child"`)
		} else if !reflect.DeepEqual(sent, want) {
			t.Errorf("the schema arrived as %s", got.Tools[0].Schema)
		}
	})
}

// gated holds back all events after the first piece of text, until released.
type gated struct {
	llmtest.Protocol
	release <-chan struct{}
}

func (g gated) Stream(send llmtest.Events, reply llm.Reply, ending error) {
	g.Protocol.Stream(func(name string, data any) {
		send(name, data)
		if strings.Contains(fmt.Sprint(data), llmtest.Pieces(reply.Text)[0]) {
			<-g.release
		}
	}, reply, ending)
}

func TestTextStreamsBeforeTheReplyEnds(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		const text = "Acme leads, 売上 and all."
		release := make(chan struct{})
		s.protocol = gated{s.protocol, release}
		var pieces []string
		req := question()
		req.OnText = func(piece string) {
			if pieces = append(pieces, piece); len(pieces) == 1 {
				close(release)
			}
		}
		reply := s.play(t, llmtest.Say(text)).complete(t, req)
		if reply.Text != text || !reflect.DeepEqual(pieces, llmtest.Pieces(text)) {
			t.Errorf("got %q in the pieces %q", reply.Text, pieces)
		}
	})
}

func TestMalformedArgumentsCanBeRepaired(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		const broken = `{"tree": {"name": 'Acme`
		in, req := s.play(t, llmtest.Call("plan", broken), llmtest.Call("plan", `{"tree":{}}`)), question()
		reply := in.complete(t, req)
		if len(reply.Calls) != 1 {
			t.Fatalf("got %+v", reply)
		}
		call := reply.Calls[0]
		// Gemini keeps a malformed call's text to itself.
		if call.ID == "" || call.Name != "plan" || json.Valid(call.Arguments) || s.name != "gemini" && string(call.Arguments) != broken {
			t.Fatalf("got the call %s", transcript([]llm.Message{reply.Message}))
		}

		req.Messages = append(req.Messages, reply.Message, llm.Message{Role: llm.User,
			Results: []llm.ToolResult{{CallID: call.ID, Name: call.Name, Content: "Not JSON.", IsError: true}}})
		if repaired := in.complete(t, req).Calls[0].Arguments; string(repaired) != `{"tree":{}}` {
			t.Errorf("the repair is %s", repaired)
		}
		wantIn(t, transcript(in.script.Requests()[1].Messages), "Error: Not JSON.")
	})
}

func TestCallsWithoutStateAreReplayed(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		in, req := s.play(t, llmtest.Say("Done.")), question()
		req.Messages = append(req.Messages,
			llm.Message{Role: llm.Assistant, Calls: []llm.ToolCall{{ID: "a", Name: "plan", Arguments: json.RawMessage(`{"tree":{}}`)}}},
			llm.Message{Role: llm.User, Results: []llm.ToolResult{{CallID: "a", Name: "plan", Content: "Acme,12"}}})
		in.complete(t, req)
		wantIn(t, transcript(in.script.Requests()[0].Messages), `{"tree":{}}`, "Acme,12")
	})
}

func TestConcurrentCalls(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		model := s.serve(t, func(w http.ResponseWriter, r *http.Request) {
			llmtest.Handler(s.protocol, llmtest.New(llmtest.Say("Acme leads by far."))).ServeHTTP(w, r)
		}).model(t)
		var group errgroup.Group
		for range 8 {
			group.Go(func() error {
				if reply, err := model.Complete(t.Context(), question()); reply.Text != "Acme leads by far." {
					return fmt.Errorf("got %q: %w", reply.Text, err)
				}
				return nil
			})
		}
		if err := group.Wait(); err != nil {
			t.Error(err)
		}
	})
}

func TestPromptCaching(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		model, mark string
		want        int
	}{
		{"anthropic", `"cache_control":{"type":"ephemeral"}`, 4},
		{"openai", `"prompt_cache_breakpoint":{"mode":"explicit"}`, 3},
		{"openai/gpt-5.6-luna", "prompt_cache_breakpoint", 3},
		{"openai/gpt-5.5", "prompt_cache_breakpoint", 0},
		{"openai/gpt-5.5", "prompt_cache_key", 1},
		{"azure", "prompt_cache_breakpoint", 0},
		{"azure", "prompt_cache_key", 1},
		{"openai", `"store":false`, 1},
	} {
		name, _, _ := strings.Cut(tc.model, "/")
		in, req := named(name).play(t, llmtest.Call("plan", "{}"), llmtest.Say("Done.")), question()
		in.settings.Model = tc.model
		for i := range 4 {
			req.System = append(req.System, llm.Block{Text: fmt.Sprint("Part ", i), Cache: true})
		}
		reply := in.complete(t, req)
		req.Messages = append(req.Messages, reply.Message, llm.Message{Role: llm.User, Results: []llm.ToolResult{{CallID: reply.Calls[0].ID, Content: "1"}}})
		in.complete(t, req)
		if _, bodies := in.received(); strings.Count(bodies[1], tc.mark) != tc.want {
			t.Errorf("%s: want %s %d times in %s", tc.model, tc.mark, tc.want, bodies[1])
		}
	}
}
