package gemini

import (
	"encoding/json"
	"fmt"
	"slices"

	"google.golang.org/genai"

	"assay/internal/llm"
	"assay/internal/llm/wire"
)

func encodeConfig(req llm.Request) *genai.GenerateContentConfig {
	config := &genai.GenerateContentConfig{MaxOutputTokens: int32(req.MaxTokens)}
	if system := wire.SystemText(req.System); system != "" {
		config.SystemInstruction = genai.NewContentFromText(system, genai.RoleUser)
	}
	var functions []*genai.FunctionDeclaration
	for _, tool := range req.Tools {
		// Not Parameters, which is a subset of OpenAPI with no $defs.
		functions = append(functions, &genai.FunctionDeclaration{Name: tool.Name, Description: tool.Description, ParametersJsonSchema: tool.Schema})
	}
	if len(functions) > 0 {
		config.Tools = []*genai.Tool{{FunctionDeclarations: functions}}
	}
	return config
}

func encodeMessages(messages []llm.Message) ([]*genai.Content, error) {
	var contents []*genai.Content
	var said []*genai.Part
	for _, message := range messages {
		if message.Role != llm.Assistant {
			contents = append(contents, genai.NewContentFromParts(encodeUser(message, said), genai.RoleUser))
			continue
		}
		var err error
		if said, err = encodeAssistant(message); err != nil {
			return nil, err
		}
		contents = append(contents, genai.NewContentFromParts(said, genai.RoleModel))
	}
	return contents, nil
}

// encodeAssistant tells in words of calls that have no state, since Gemini rejects a call that it did not sign.
func encodeAssistant(message llm.Message) ([]*genai.Part, error) {
	var parts []*genai.Part
	if len(message.State) > 0 {
		if err := json.Unmarshal(message.State, &parts); err != nil {
			return nil, fmt.Errorf("read a message's state: %w", err)
		}
		return parts, nil
	}
	if message.Text != "" {
		parts = append(parts, genai.NewPartFromText(message.Text))
	}
	for _, call := range message.Calls {
		parts = append(parts, genai.NewPartFromText(fmt.Sprintf("I called %s with: %s", call.Name, call.Arguments)))
	}
	return parts, nil
}

// encodeUser answers the calls among the parts that the model said last.
func encodeUser(message llm.Message, said []*genai.Part) []*genai.Part {
	calls := slices.DeleteFunc(slices.Clone(said), func(p *genai.Part) bool { return p.FunctionCall == nil })
	var parts []*genai.Part
	for _, result := range message.Results {
		if len(calls) == 0 {
			parts = append(parts, genai.NewPartFromText(wire.ResultText(result)))
			continue
		}
		key := "output"
		if result.IsError {
			key = "error"
		}
		part := genai.NewPartFromFunctionResponse(result.Name, map[string]any{key: result.Content})
		// Older models give a call no id, and know nothing of the one that it got here.
		if slices.ContainsFunc(calls, func(p *genai.Part) bool { return p.FunctionCall.ID == result.CallID }) {
			part.FunctionResponse.ID = result.CallID
		}
		parts = append(parts, part)
	}
	if message.Text != "" {
		parts = append(parts, genai.NewPartFromText(message.Text))
	}
	return parts
}
