package chat

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/openai/openai-go/v3"

	"assay/internal/llm"
)

// assembly puts a reply together from its chunks. The SDK's accumulator drops the model's
// reasoning, and merges calls that a server sends whole under one index.
type assembly struct {
	onText    func(string)
	text      strings.Builder
	reasoning map[string][]byte
	calls     []llm.ToolCall
	positions map[int64]int
	extras    map[int]json.RawMessage
	finish    string
	refused   bool
	usage     llm.Usage
}

func newAssembly(onText func(string)) *assembly {
	return &assembly{onText: onText, reasoning: map[string][]byte{}, positions: map[int64]int{}, extras: map[int]json.RawMessage{}}
}

func (a *assembly) add(chunk openai.ChatCompletionChunk) {
	if u := chunk.Usage; u.PromptTokens > 0 {
		a.usage = llm.Usage{Input: int(u.PromptTokens), Output: int(u.CompletionTokens), CachedInput: int(u.PromptTokensDetails.CachedTokens)}
	}
	if len(chunk.Choices) == 0 {
		return
	}
	choice := chunk.Choices[0]
	a.finish = cmp.Or(choice.FinishReason, a.finish)
	a.refused = a.refused || choice.Delta.Refusal != ""
	a.text.WriteString(choice.Delta.Content)
	a.onText(choice.Delta.Content)
	for _, field := range []string{"reasoning_content", "reasoning"} {
		var piece string
		if json.Unmarshal([]byte(choice.Delta.JSON.ExtraFields[field].Raw()), &piece) == nil && piece != "" {
			a.reasoning[field] = append(a.reasoning[field], piece...)
		}
	}
	for _, delta := range choice.Delta.ToolCalls {
		a.addCall(delta)
	}
}

func (a *assembly) addCall(delta openai.ChatCompletionChunkChoiceDeltaToolCall) {
	i, open := a.positions[delta.Index]
	if !open || delta.Function.Name != "" && delta.ID != "" && delta.ID != a.calls[i].ID {
		i = len(a.calls)
		a.positions[delta.Index] = i
		a.calls = append(a.calls, llm.ToolCall{ID: delta.ID})
	}
	call := &a.calls[i]
	call.Name = cmp.Or(call.Name, delta.Function.Name)
	call.Arguments = append(call.Arguments, delta.Function.Arguments...)
	if extra := []byte(delta.JSON.ExtraFields["extra_content"].Raw()); json.Valid(extra) {
		a.extras[i] = extra
	}
}

func (a *assembly) reply() (llm.Reply, error) {
	reply := llm.Reply{Message: llm.Message{Text: a.text.String(), Calls: a.calls}, Usage: a.usage}
	switch {
	case a.refused || a.finish == "content_filter":
		return reply, llm.ErrRefused
	case a.finish == "length":
		return reply, llm.ErrLength
	case a.finish != "stop" && a.finish != "tool_calls" && a.finish != "eos":
		return reply, llm.ErrCut
	}
	kept := state{Reasoning: map[string]any{}, Extras: a.extras}
	for field, text := range a.reasoning {
		kept.Reasoning[field] = string(text)
	}
	var err error
	reply.State, err = json.Marshal(kept)
	return reply, err
}
