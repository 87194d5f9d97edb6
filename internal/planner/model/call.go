package model

import (
	"context"
	"encoding/json"

	"assay/internal/answer"
	"assay/internal/llm"
	"assay/internal/planner/model/prompt"
	"assay/internal/problem"
)

// call sends the conversation. The stream may be nil.
func (t *turn) call(ctx context.Context, s *stream) (llm.Message, error) {
	request := t.conversation
	if s != nil && t.OnText != nil {
		request.OnText = s.write
	}
	return t.send(ctx, request)
}

// send records all that went and came.
func (t *turn) send(ctx context.Context, request llm.Request) (llm.Message, error) {
	record := answer.ModelCall{Model: t.config.Model.Name(), Sent: sent(request), Started: t.config.Now()}
	reply, err := t.config.Model.Complete(ctx, request)
	record.ElapsedMS = t.config.Now().Sub(record.Started).Milliseconds()
	record.Tokens = answer.Tokens{Input: int64(reply.Usage.Input), Cached: int64(reply.Usage.CachedInput), Output: int64(reply.Usage.Output)}
	if err != nil {
		record.Error = problem.From(err).Problem
	} else {
		record.Received = json.RawMessage(prompt.JSON(recorded(reply.Message)))
	}
	t.calls = append(t.calls, record)
	return reply.Message, err
}

type object = map[string]any

func sent(r llm.Request) json.RawMessage {
	var system []string
	for _, block := range r.System {
		system = append(system, block.Text)
	}
	var tools, messages []object
	for _, tool := range r.Tools {
		tools = append(tools, object{"name": tool.Name, "description": tool.Description, "schema": tool.Schema})
	}
	for _, message := range r.Messages {
		messages = append(messages, recorded(message))
	}
	return json.RawMessage(prompt.JSON(object{"system": system, "tools": tools, "messages": messages}))
}

// recorded keeps a call's arguments as a string, since they may not be valid JSON.
func recorded(m llm.Message) object {
	calls, results := []object{}, []object{}
	for _, call := range m.Calls {
		calls = append(calls, object{"id": call.ID, "name": call.Name, "arguments": string(call.Arguments)})
	}
	for _, result := range m.Results {
		results = append(results, object{"call_id": result.CallID, "content": result.Content, "is_error": result.IsError})
	}
	return object{"role": m.Role, "text": m.Text, "calls": calls, "results": results}
}
