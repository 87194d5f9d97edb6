// Package anthropic is the back end for Anthropic's Messages API.
package anthropic

import (
	"context"
	"encoding/json"
	"errors"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"assay/internal/llm"
	"assay/internal/llm/wire"
)

// DefaultModel is used when the user names none.
const DefaultModel = sdk.ModelClaudeSonnet5_5

// New returns the back end.
func New(at wire.Endpoint) wire.Backend {
	// A service, unlike sdk.NewClient, looks for no credentials or profiles. The SDK's own spans
	// are off, since a variable of its own would put prompts in them.
	service := sdk.NewMessageService(option.WithBaseURL(at.URL), option.WithAPIKey(at.Key), option.WithHTTPClient(wire.Client),
		option.WithMaxRetries(0), option.WithoutOpenTelemetry(), option.WithOpenTelemetryPropagation(false))
	return func(ctx context.Context, req llm.Request) (llm.Reply, error) {
		params, err := encode(at.Model, req)
		if err != nil {
			return llm.Reply{}, err
		}
		stream := service.NewStreaming(ctx, params)
		defer stream.Close()
		var message sdk.Message
		// Kept apart, because Accumulate turns malformed arguments into an empty object.
		arguments := map[int64][]byte{}
		for stream.Next() {
			event := stream.Current()
			if err := message.Accumulate(event); err != nil {
				return llm.Reply{}, err
			}
			switch {
			case event.Type == "message_stop":
				return decode(message, arguments)
			case event.Delta.Type == "text_delta":
				req.OnText(event.Delta.Text)
			case event.Delta.Type == "input_json_delta":
				arguments[event.Index] = append(arguments[event.Index], event.Delta.PartialJSON...)
			}
		}
		if event, ok := errors.AsType[*sdk.Error](stream.Err()); ok {
			return llm.Reply{}, wire.ReadFault(0, []byte(event.RawJSON()))
		}
		return llm.Reply{}, errors.Join(stream.Err(), llm.ErrCut)
	}
}

// decode reads a finished message. Its blocks are the state, since signed thinking must go back in place.
func decode(message sdk.Message, arguments map[int64][]byte) (llm.Reply, error) {
	u := message.Usage
	reply := llm.Reply{Usage: llm.Usage{
		Input:       int(u.InputTokens + u.CacheCreationInputTokens + u.CacheReadInputTokens),
		Output:      int(u.OutputTokens),
		CachedInput: int(u.CacheReadInputTokens),
	}}
	if err := ending(message.StopReason); err != nil {
		return reply, err
	}
	var blocks []any
	for i, block := range message.Content {
		switch block.Type {
		case "text":
			reply.Text += block.Text
			for _, text := range encodeText(block.Text) {
				blocks = append(blocks, text)
			}
		case "tool_use":
			call := llm.ToolCall{ID: block.ID, Name: block.Name, Arguments: block.Input}
			if streamed := arguments[int64(i)]; len(streamed) > 0 {
				call.Arguments = streamed
			}
			reply.Calls = append(reply.Calls, call)
			blocks = append(blocks, encodeCall(call))
		default:
			blocks = append(blocks, json.RawMessage(block.RawJSON()))
		}
	}
	var err error
	reply.State, err = json.Marshal(blocks)
	return reply, err
}

func ending(reason sdk.StopReason) error {
	switch reason {
	case sdk.StopReasonEndTurn, sdk.StopReasonToolUse, sdk.StopReasonStopSequence:
		return nil
	case sdk.StopReasonMaxTokens:
		return llm.ErrLength
	case sdk.StopReasonModelContextWindowExceeded:
		return llm.ErrOverflow
	case sdk.StopReasonRefusal:
		return llm.ErrRefused
	}
	return llm.ErrCut
}
