// Package llmtest holds scripted stand-ins for a language model: one in memory, and one behind a
// loopback Chat Completions server.
package llmtest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"assay/internal/llm"
)

// Turn makes one reply of a script.
type Turn func(ctx context.Context, req llm.Request) (llm.Reply, error)

// Say replies with text.
func Say(text string) Turn { return Send(llm.Reply{Message: llm.Message{Text: text}}) }

// Call replies with one tool call. The arguments need not be valid JSON.
func Call(tool, arguments string) Turn {
	call := llm.ToolCall{Name: tool, Arguments: json.RawMessage(arguments)}
	return Send(llm.Reply{Message: llm.Message{Calls: []llm.ToolCall{call}}})
}

// Send replies with reply. The role and missing call ids are filled in.
func Send(reply llm.Reply) Turn {
	return func(context.Context, llm.Request) (llm.Reply, error) { return reply, nil }
}

// Fail fails with err.
func Fail(err error) Turn {
	return func(context.Context, llm.Request) (llm.Reply, error) { return llm.Reply{}, err }
}

// Break streams what turn replies, and then fails with err.
func Break(turn Turn, err error) Turn {
	return func(ctx context.Context, req llm.Request) (llm.Reply, error) {
		reply, _ := turn(ctx, req)
		return reply, err
	}
}

// Hang waits until the call is cancelled.
func Hang() Turn {
	return func(ctx context.Context, _ llm.Request) (llm.Reply, error) {
		<-ctx.Done()
		return llm.Reply{}, ctx.Err()
	}
}

// Model plays a script, one turn a call, and records what it was asked.
type Model struct {
	script []Turn

	mu       sync.Mutex
	requests []llm.Request
}

// New returns a model that plays script. A call past its end fails.
func New(script ...Turn) *Model { return &Model{script: script} }

// Name implements llm.Model.
func (m *Model) Name() string { return "test/scripted" }

// Complete implements llm.Model. It streams text word by word.
func (m *Model) Complete(ctx context.Context, req llm.Request) (llm.Reply, error) {
	if err := ctx.Err(); err != nil {
		return llm.Reply{}, err
	}
	n := m.record(req)
	if n > len(m.script) {
		return llm.Reply{}, fmt.Errorf("llmtest: call %d is past the script's %d turns", n, len(m.script))
	}
	reply, err := m.script[n-1](ctx, req)
	reply.Role = llm.Assistant
	reply.Calls = slices.Clone(reply.Calls)
	for i := range reply.Calls {
		if reply.Calls[i].ID == "" {
			reply.Calls[i].ID = fmt.Sprintf("call_%d_%d", n, i+1)
		}
	}
	if req.OnText != nil && reply.Text != "" {
		for word := range strings.SplitAfterSeq(reply.Text, " ") {
			req.OnText(word)
		}
	}
	return reply, err
}

func (m *Model) record(req llm.Request) int {
	req.System, req.Messages = slices.Clone(req.System), slices.Clone(req.Messages)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests = append(m.requests, req)
	return len(m.requests)
}

// Requests returns the requests so far, in order.
func (m *Model) Requests() []llm.Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// Sent returns all the text that the model has been shown, for checks of what must not reach it.
func (m *Model) Sent() string {
	var b strings.Builder
	for _, req := range m.Requests() {
		for _, block := range req.System {
			fmt.Fprintln(&b, block.Text)
		}
		for _, tool := range req.Tools {
			fmt.Fprintln(&b, tool.Name, tool.Description, string(tool.Schema))
		}
		for _, message := range req.Messages {
			fmt.Fprintln(&b, message.Text)
			for _, call := range message.Calls {
				fmt.Fprintln(&b, call.Name, string(call.Arguments))
			}
			for _, result := range message.Results {
				fmt.Fprintln(&b, result.Content)
			}
		}
	}
	return b.String()
}
