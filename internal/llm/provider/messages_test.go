package provider_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"assay/internal/llm"
	"assay/internal/llm/llmtest"
)

// messagesAPI is Anthropic's Messages protocol. A message's State travels as the signature of its thinking.
type messagesAPI struct{}

type messagesBlock struct {
	Type, Text, ID, Name, Signature string
	Thinking                        *string
	Input                           json.RawMessage
	CallID                          string `json:"tool_use_id"`
	IsError                         bool   `json:"is_error"`
	Content                         []struct{ Text string }
}

func (messagesAPI) Read(r *http.Request) (llm.Request, error) {
	var body struct {
		Model     string
		Stream    bool
		MaxTokens int `json:"max_tokens"`
		System    []llm.Block
		Messages  []struct {
			Role    llm.Role
			Content []messagesBlock
		}
		Tools []struct {
			Name, Description string
			Schema            json.RawMessage `json:"input_schema"`
		}
	}
	if err := decode(r, "/v1/messages", &body); err != nil {
		return llm.Request{}, err
	}
	if body.Model == "" || !body.Stream || body.MaxTokens == 0 || r.Header.Get("Anthropic-Version") == "" {
		return llm.Request{}, errors.New("model, stream, max_tokens and anthropic-version are required")
	}
	req := llm.Request{MaxTokens: body.MaxTokens, System: body.System}
	for _, tool := range body.Tools {
		req.Tools = append(req.Tools, llm.Tool(tool))
	}
	for _, m := range body.Messages {
		message := llm.Message{Role: m.Role}
		for i, block := range m.Content {
			switch {
			case block.Type == "thinking" && i == 0 && block.Thinking != nil:
				message.State = []byte(block.Signature)
			case block.Type == "text" && block.Text != "":
				message.Text += block.Text
			case block.Type == "tool_use" && bytes.HasPrefix(block.Input, []byte("{")):
				message.Calls = append(message.Calls, llm.ToolCall{ID: block.ID, Name: block.Name, Arguments: block.Input})
			case block.Type == "tool_result" && message.Text == "":
				message.Results = append(message.Results, llm.ToolResult{CallID: block.CallID, Content: block.Content[0].Text, IsError: block.IsError})
			default:
				return req, fmt.Errorf("invalid block %+v", block)
			}
		}
		req.Messages = append(req.Messages, message)
	}
	return req, nil
}

func (messagesAPI) Error(status int, message string) any {
	kinds := map[int]string{400: "invalid_request_error", 401: "authentication_error", 404: "not_found_error", 429: "rate_limit_error"}
	return object{"type": "error", "error": object{"type": cmp.Or(kinds[status], "api_error"), "message": message}}
}

func (messagesAPI) Stream(send llmtest.Events, reply llm.Reply, ending error) {
	event := func(kind string, fields object) {
		fields["type"] = kind
		send(kind, fields)
	}
	index := 0
	block := func(start object, kind, field string, pieces ...string) {
		event("content_block_start", object{"index": index, "content_block": start})
		for _, piece := range pieces {
			event("content_block_delta", object{"index": index, "delta": object{"type": kind, field: piece}})
		}
		event("content_block_stop", object{"index": index})
		index++
	}
	uncached := reply.Usage.Input - reply.Usage.CachedInput
	event("message_start", object{"message": object{"id": "msg_1", "type": "message", "role": "assistant", "content": []object{}, "stop_reason": nil,
		"usage": object{"input_tokens": uncached - uncached/2, "cache_creation_input_tokens": uncached / 2,
			"cache_read_input_tokens": reply.Usage.CachedInput, "output_tokens": 1}}})
	event("ping", object{})
	if len(reply.State) > 0 {
		block(object{"type": "thinking", "thinking": "", "signature": ""}, "signature_delta", "signature", string(reply.State))
	}
	if reply.Text != "" {
		block(object{"type": "text", "text": ""}, "text_delta", "text", llmtest.Pieces(reply.Text)...)
	}
	reason := "end_turn"
	for _, call := range reply.Calls {
		reason = "tool_use"
		block(object{"type": "tool_use", "id": call.ID, "name": call.Name, "input": object{}},
			"input_json_delta", "partial_json", llmtest.Pieces(string(call.Arguments))...)
	}
	switch {
	case errors.Is(ending, llm.ErrCut):
		return
	case errors.Is(ending, llm.ErrLength):
		reason = "max_tokens"
	case errors.Is(ending, llm.ErrRefused):
		reason = "refusal"
	}
	event("message_delta", object{"delta": object{"stop_reason": reason, "stop_sequence": nil}, "usage": object{"output_tokens": reply.Usage.Output}})
	event("message_stop", object{})
}
