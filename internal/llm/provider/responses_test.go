package provider_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"assay/internal/llm"
	"assay/internal/llm/llmtest"
)

// responsesAPI is OpenAI's Responses protocol. A message's State travels as encrypted reasoning.
type responsesAPI struct{ path string }

type responsesItem struct {
	Type, Role, Name, Arguments, Output string
	CallID                              string `json:"call_id"`
	Encrypted                           string `json:"encrypted_content"`
	Content                             json.RawMessage
}

func (item responsesItem) texts() []string {
	var text string
	if json.Unmarshal(item.Content, &text) == nil {
		return []string{text}
	}
	var parts []struct{ Text string }
	_ = json.Unmarshal(item.Content, &parts)
	var texts []string
	for _, part := range parts {
		texts = append(texts, part.Text)
	}
	return texts
}

func (p responsesAPI) Read(r *http.Request) (llm.Request, error) {
	var body struct {
		Model     string
		Stream    bool
		MaxTokens int `json:"max_output_tokens"`
		Input     []responsesItem
		Tools     []struct {
			Type, Name, Description string
			Parameters              json.RawMessage
			Strict                  *bool
		}
	}
	if err := decode(r, p.path, &body); err != nil {
		return llm.Request{}, err
	}
	if body.Model == "" || !body.Stream {
		return llm.Request{}, errors.New("model and stream are required")
	}
	req := llm.Request{MaxTokens: body.MaxTokens}
	for _, tool := range body.Tools {
		if tool.Type != "function" || tool.Strict == nil || *tool.Strict {
			return req, errors.New("invalid schema for a strict function")
		}
		req.Tools = append(req.Tools, llm.Tool{Name: tool.Name, Description: tool.Description, Schema: tool.Parameters})
	}
	for _, item := range body.Input {
		message := llm.Message{Role: llm.Assistant}
		switch {
		case item.Role == "developer":
			for _, text := range item.texts() {
				req.System = append(req.System, llm.Block{Text: text})
			}
			continue
		case item.Role == "user" || item.Role == "assistant":
			message = llm.Message{Role: llm.Role(item.Role), Text: item.texts()[0]}
		case item.Type == "reasoning":
			message.State = []byte(item.Encrypted)
		case item.Type == "function_call":
			message.Calls = []llm.ToolCall{{ID: item.CallID, Name: item.Name, Arguments: json.RawMessage(item.Arguments)}}
		case item.Type == "function_call_output":
			message = llm.Message{Role: llm.User, Results: []llm.ToolResult{{CallID: item.CallID, Content: item.Output}}}
		default:
			return req, fmt.Errorf("invalid input item %+v", item)
		}
		req.Messages = append(req.Messages, message)
	}
	return req, nil
}

func (responsesAPI) Error(status int, message string) any {
	return llmtest.Chat{}.Error(status, message)
}

func (responsesAPI) Stream(send llmtest.Events, reply llm.Reply, ending error) {
	sequence, output := 0, []object{}
	event := func(kind string, fields object) {
		sequence++
		fields["type"], fields["sequence_number"] = kind, sequence
		send(kind, fields)
	}
	item := func(whole object, deltaKind, text string) {
		whole["id"] = fmt.Sprint("item_", len(output))
		event("response.output_item.added", object{"output_index": len(output), "item": object{"id": whole["id"], "type": whole["type"]}})
		for _, piece := range llmtest.Pieces(text) {
			event(deltaKind, object{"item_id": whole["id"], "output_index": len(output), "delta": piece})
		}
		event("response.output_item.done", object{"output_index": len(output), "item": whole})
		output = append(output, whole)
	}
	message := func(content object) object {
		return object{"type": "message", "role": "assistant", "status": "completed", "content": []object{content}}
	}
	event("response.created", object{"response": object{"id": "resp_1", "status": "in_progress", "output": output}})
	if len(reply.State) > 0 {
		item(object{"type": "reasoning", "summary": []object{}, "encrypted_content": string(reply.State)}, "", "")
	}
	if reply.Text != "" {
		item(message(object{"type": "output_text", "text": reply.Text, "annotations": []object{}}), "response.output_text.delta", reply.Text)
	}
	for _, call := range reply.Calls {
		item(object{"type": "function_call", "call_id": call.ID, "name": call.Name, "arguments": string(call.Arguments)},
			"response.function_call_arguments.delta", string(call.Arguments))
	}
	status, details := "completed", any(nil)
	switch {
	case errors.Is(ending, llm.ErrCut):
		return
	case errors.Is(ending, llm.ErrLength):
		status, details = "incomplete", object{"reason": "max_output_tokens"}
	case errors.Is(ending, llm.ErrRefused):
		item(message(object{"type": "refusal", "refusal": "I can't help."}), "response.refusal.delta", "I can't help.")
	}
	event("response."+status, object{"response": object{"id": "resp_1", "status": status, "error": nil, "incomplete_details": details, "output": output,
		"usage": object{"input_tokens": reply.Usage.Input, "output_tokens": reply.Usage.Output,
			"input_tokens_details": object{"cached_tokens": reply.Usage.CachedInput}}}})
}
