package chat

import (
	"encoding/json"
	"fmt"

	"github.com/openai/openai-go/v3"

	"assay/internal/llm"
	"assay/internal/llm/wire"
)

// state holds the additions to the protocol that servers want back with an assistant's message.
type state struct {
	// Reasoning is the model's thinking, under the field name that the server used.
	Reasoning map[string]any `json:"reasoning,omitempty"`
	// Extras holds each call's extra_content by position. Gateways to Gemini put its signature there.
	Extras map[int]json.RawMessage `json:"extras,omitempty"`
}

func encode(model string, req llm.Request) (openai.ChatCompletionNewParams, error) {
	params := openai.ChatCompletionNewParams{
		Model: model,
		// Ollama ignores the newer max_completion_tokens.
		MaxTokens:     openai.Int(int64(req.MaxTokens)),
		StreamOptions: openai.ChatCompletionStreamOptionsParam{IncludeUsage: openai.Bool(true)},
	}
	for _, tool := range req.Tools {
		function := openai.FunctionDefinitionParam{Name: tool.Name, Description: openai.String(tool.Description)}
		// Raw, since llama.cpp makes the model write properties in the schema's order.
		function.SetExtraFields(map[string]any{"parameters": tool.Schema})
		params.Tools = append(params.Tools, openai.ChatCompletionFunctionTool(function))
	}
	// Many chat templates allow one system message only.
	if system := wire.SystemText(req.System); system != "" {
		params.Messages = append(params.Messages, openai.SystemMessage(system))
	}
	for _, message := range req.Messages {
		if message.Role == llm.Assistant {
			assistant, err := encodeAssistant(message)
			if err != nil {
				return params, err
			}
			params.Messages = append(params.Messages, openai.ChatCompletionMessageParamUnion{OfAssistant: assistant})
			continue
		}
		for _, result := range message.Results {
			params.Messages = append(params.Messages, openai.ToolMessage(wire.ResultText(result), result.CallID))
		}
		if message.Text != "" {
			params.Messages = append(params.Messages, openai.UserMessage(message.Text))
		}
	}
	return params, nil
}

func encodeAssistant(message llm.Message) (*openai.ChatCompletionAssistantMessageParam, error) {
	var kept state
	if len(message.State) > 0 {
		if err := json.Unmarshal(message.State, &kept); err != nil {
			return nil, fmt.Errorf("read a message's state: %w", err)
		}
	}
	assistant := openai.AssistantMessage(message.Text).OfAssistant
	assistant.SetExtraFields(kept.Reasoning)
	for i, call := range message.Calls {
		encoded := &openai.ChatCompletionMessageFunctionToolCallParam{ID: call.ID}
		encoded.Function.Name, encoded.Function.Arguments = call.Name, string(wire.Replayable(call.Arguments))
		if extra, ok := kept.Extras[i]; ok {
			encoded.SetExtraFields(map[string]any{"extra_content": extra})
		}
		assistant.ToolCalls = append(assistant.ToolCalls, openai.ChatCompletionMessageToolCallUnionParam{OfFunction: encoded})
	}
	return assistant, nil
}
