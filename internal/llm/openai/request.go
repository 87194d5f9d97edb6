package openai

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"

	"assay/internal/llm"
	"assay/internal/llm/wire"
)

type item = responses.ResponseInputItemUnionParam

func encode(model string, req llm.Request, breakpoints bool) (responses.ResponseNewParams, error) {
	params := responses.ResponseNewParams{
		Model:           model,
		MaxOutputTokens: param.NewOpt(int64(req.MaxTokens)),
		// Unless told not to, the provider keeps each response for later retrieval.
		Store:          param.NewOpt(false),
		PromptCacheKey: cacheKey(req.System),
	}
	for _, tool := range req.Tools {
		// Strict mode is the default here, and would make every property required.
		function := &responses.FunctionToolParam{Name: tool.Name, Description: param.NewOpt(tool.Description), Strict: param.NewOpt(false)}
		function.SetExtraFields(map[string]any{"parameters": tool.Schema})
		params.Tools = append(params.Tools, responses.ToolUnionParam{OfFunction: function})
	}
	input := encodeSystem(req.System, breakpoints)
	for _, message := range req.Messages {
		items, err := encodeMessage(message)
		if err != nil {
			return params, err
		}
		input = append(input, items...)
	}
	params.Input.OfInputItemList = input
	return params, nil
}

func encodeSystem(blocks []llm.Block, breakpoints bool) []item {
	var content responses.ResponseInputMessageContentListParam
	for _, block := range wire.Breakpoints(blocks) {
		text := &responses.ResponseInputTextParam{Text: block.Text}
		if block.Cache && breakpoints {
			text.PromptCacheBreakpoint.Mode = "explicit"
		}
		content = append(content, responses.ResponseInputContentUnionParam{OfInputText: text})
	}
	if len(content) == 0 {
		return nil
	}
	return []item{responses.ResponseInputItemParamOfMessage(content, responses.EasyInputMessageRoleDeveloper)}
}

func encodeMessage(message llm.Message) ([]item, error) {
	var items []item
	if len(message.State) > 0 {
		var kept []json.RawMessage
		if err := json.Unmarshal(message.State, &kept); err != nil {
			return nil, fmt.Errorf("read a message's state: %w", err)
		}
		for _, raw := range kept {
			items = append(items, param.Override[item](raw))
		}
		return items, nil
	}
	for _, result := range message.Results {
		output := responses.ResponseInputItemParamOfFunctionCallOutput(wire.ResultText(result))
		output.OfFunctionCallOutput.CallID = param.NewOpt(result.CallID)
		items = append(items, output)
	}
	if message.Text != "" {
		items = append(items, responses.ResponseInputItemParamOfMessage(message.Text, responses.EasyInputMessageRole(message.Role)))
	}
	for _, call := range message.Calls {
		items = append(items, responses.ResponseInputItemParamOfFunctionCall(string(call.Arguments), call.ID, call.Name))
	}
	return items, nil
}

// cacheKey routes the requests that share their first stable prefix to the same cache.
func cacheKey(blocks []llm.Block) param.Opt[string] {
	for i, block := range blocks {
		if block.Cache {
			sum := sha256.Sum256([]byte(wire.SystemText(blocks[:i+1])))
			return param.NewOpt(fmt.Sprintf("%x", sum[:16]))
		}
	}
	return param.Opt[string]{}
}

// takesBreakpoints reports whether a model is GPT-5.6 or later. Earlier ones find a shared prefix themselves.
func takesBreakpoints(model string) bool {
	var major, minor int
	_, _ = fmt.Sscanf(model, "gpt-%1d.%d", &major, &minor)
	return major > 5 || major == 5 && minor >= 6
}
