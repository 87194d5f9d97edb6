package llmtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"assay/internal/llm"
)

// Chat is the Chat Completions protocol, as Ollama, vLLM and llama.cpp serve it.
// A message's State travels as its reasoning_content.
type Chat struct{}

type object = map[string]any

type chatMessage struct {
	Role, Content string
	Reasoning     string `json:"reasoning_content"`
	CallID        string `json:"tool_call_id"`
	Calls         []struct {
		ID       string
		Function struct{ Name, Arguments string }
	} `json:"tool_calls"`
}

// Read implements Protocol.
func (Chat) Read(r *http.Request) (llm.Request, error) {
	if r.URL.Path != "/v1/chat/completions" {
		return llm.Request{}, Status{Code: http.StatusNotFound, Message: "no such path"}
	}
	var body struct {
		Model     string
		Stream    bool
		MaxTokens int `json:"max_tokens"`
		Messages  []chatMessage
		Tools     []struct {
			Function struct {
				Name, Description string
				Parameters        json.RawMessage
			}
		}
	}
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		return llm.Request{}, err
	}
	if body.Model == "" || !body.Stream {
		return llm.Request{}, errors.New("model and stream are required")
	}
	req := llm.Request{MaxTokens: body.MaxTokens}
	for _, tool := range body.Tools {
		f := tool.Function
		req.Tools = append(req.Tools, llm.Tool{Name: f.Name, Description: f.Description, Schema: f.Parameters})
	}
	for i, m := range body.Messages {
		if m.Role == "system" && i == 0 {
			req.System = []llm.Block{{Text: m.Content}}
			continue
		}
		message, err := m.decode()
		if err != nil {
			return llm.Request{}, err
		}
		req.Messages = append(req.Messages, message)
	}
	return req, nil
}

func (m chatMessage) decode() (llm.Message, error) {
	switch m.Role {
	case "user":
		return llm.Message{Role: llm.User, Text: m.Content}, nil
	case "tool":
		return llm.Message{Role: llm.User, Results: []llm.ToolResult{{CallID: m.CallID, Content: m.Content}}}, nil
	case "assistant":
		message := llm.Message{Role: llm.Assistant, Text: m.Content, State: []byte(m.Reasoning)}
		for _, call := range m.Calls {
			arguments := json.RawMessage(call.Function.Arguments)
			if !json.Valid(arguments) {
				return message, errors.New("invalid tool call arguments")
			}
			message.Calls = append(message.Calls, llm.ToolCall{ID: call.ID, Name: call.Function.Name, Arguments: arguments})
		}
		return message, nil
	}
	return llm.Message{}, fmt.Errorf("unexpected role %q", m.Role)
}

// Error implements Protocol.
func (Chat) Error(_ int, message string) any {
	return object{"error": object{"message": message, "type": "api_error", "param": nil, "code": nil}}
}

// Stream implements Protocol.
func (Chat) Stream(send Events, reply llm.Reply, ending error) {
	chunk := func(usage any, choices ...object) {
		send("", object{"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": "scripted",
			"choices": append([]object{}, choices...), "usage": usage})
	}
	delta := func(d object) { chunk(nil, object{"index": 0, "delta": d, "finish_reason": nil}) }
	delta(object{"role": "assistant", "content": nil})
	for _, piece := range Pieces(string(reply.State)) {
		delta(object{"reasoning_content": piece})
	}
	for _, piece := range Pieces(reply.Text) {
		delta(object{"content": piece})
	}
	reason := "stop"
	for i, call := range reply.Calls {
		reason = "tool_calls"
		delta(object{"tool_calls": []object{{"index": i, "id": call.ID, "type": "function", "function": object{"name": call.Name}}}})
		for _, piece := range Pieces(string(call.Arguments)) {
			delta(object{"tool_calls": []object{{"index": i, "function": object{"arguments": piece}}}})
		}
	}
	switch {
	case errors.Is(ending, llm.ErrCut):
		return
	case errors.Is(ending, llm.ErrLength):
		reason = "length"
	case errors.Is(ending, llm.ErrRefused):
		delta(object{"refusal": "I can't help with that."})
	}
	chunk(nil, object{"index": 0, "delta": object{}, "finish_reason": reason})
	chunk(object{"prompt_tokens": reply.Usage.Input, "completion_tokens": reply.Usage.Output,
		"prompt_tokens_details": object{"cached_tokens": reply.Usage.CachedInput}})
	send("", "[DONE]")
}
