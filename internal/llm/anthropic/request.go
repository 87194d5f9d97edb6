package anthropic

import (
	"encoding/json"
	"fmt"
	"strings"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"assay/internal/llm"
	"assay/internal/llm/wire"
)

type block = sdk.ContentBlockParamUnion

func encode(model string, req llm.Request) (sdk.MessageNewParams, error) {
	params := sdk.MessageNewParams{Model: model, MaxTokens: int64(req.MaxTokens)}
	for _, tool := range req.Tools {
		params.Tools = append(params.Tools, sdk.ToolUnionParam{OfTool: &sdk.ToolParam{
			Name: tool.Name, Description: sdk.String(tool.Description), InputSchema: param.Override[sdk.ToolInputSchemaParam](tool.Schema),
		}})
	}
	for _, part := range wire.Breakpoints(req.System) {
		text := sdk.TextBlockParam{Text: part.Text}
		if part.Cache {
			text.CacheControl = sdk.NewCacheControlEphemeralParam()
		}
		params.System = append(params.System, text)
	}
	for i, message := range req.Messages {
		if message.Role != llm.Assistant {
			params.Messages = append(params.Messages, encodeUser(message, i == len(req.Messages)-1))
			continue
		}
		blocks, err := encodeAssistant(message)
		if err != nil {
			return params, err
		}
		params.Messages = append(params.Messages, sdk.NewAssistantMessage(blocks...))
	}
	return params, nil
}

// encodeUser puts results before text, as the API requires.
func encodeUser(message llm.Message, last bool) sdk.MessageParam {
	var blocks []block
	for _, result := range message.Results {
		blocks = append(blocks, sdk.NewToolResultBlock(result.CallID, result.Content, result.IsError))
	}
	// Writing to the cache costs extra, so a conversation is cached only once it has a second round.
	if last && len(blocks) > 0 {
		blocks[len(blocks)-1].OfToolResult.CacheControl = sdk.NewCacheControlEphemeralParam()
	}
	return sdk.NewUserMessage(append(blocks, encodeText(message.Text)...)...)
}

func encodeAssistant(message llm.Message) ([]block, error) {
	if len(message.State) == 0 {
		blocks := encodeText(message.Text)
		for _, call := range message.Calls {
			blocks = append(blocks, encodeCall(call))
		}
		return blocks, nil
	}
	var kept []json.RawMessage
	if err := json.Unmarshal(message.State, &kept); err != nil {
		return nil, fmt.Errorf("read a message's state: %w", err)
	}
	blocks := make([]block, len(kept))
	for i, raw := range kept {
		blocks[i] = param.Override[block](raw)
	}
	return blocks, nil
}

// encodeText returns no block for blank text, which the API rejects.
func encodeText(text string) []block {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	return []block{sdk.NewTextBlock(text)}
}

func encodeCall(call llm.ToolCall) block {
	return sdk.NewToolUseBlock(call.ID, wire.Replayable(call.Arguments), call.Name)
}
