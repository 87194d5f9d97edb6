// Package openai is the back end for OpenAI and Azure OpenAI. It speaks the Responses API, because
// from GPT-5.6 on Chat Completions rejects tools unless reasoning is off.
package openai

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/openai/openai-go/v3/responses"
	"github.com/openai/openai-go/v3/shared"

	"assay/internal/llm"
	"assay/internal/llm/wire"
)

// DefaultModel is used when the user names none.
const DefaultModel = shared.ChatModelGPT6_1Terra

// New returns the back end for OpenAI.
func New(at wire.Endpoint) wire.Backend {
	return connect(at, takesBreakpoints(at.Model), option.WithAPIKey(at.Key))
}

// NewAzure returns the back end for the v1 API of an Azure resource. The model is a deployment's name.
func NewAzure(at wire.Endpoint) wire.Backend {
	at, credential := onAzure(at)
	// A deployment's name does not tell whether its model takes cache breakpoints.
	return connect(at, false, credential)
}

func onAzure(at wire.Endpoint) (wire.Endpoint, option.RequestOption) {
	resource, _, _ := strings.Cut(at.URL+"/", "/openai/")
	at.URL = strings.TrimRight(resource, "/") + "/openai/v1/"
	return at, option.WithHeader("Api-Key", at.Key)
}

func connect(at wire.Endpoint, breakpoints bool, credential option.RequestOption) wire.Backend {
	// A service, unlike openai.NewClient, reads nothing from the environment.
	service := responses.NewResponseService(
		option.WithBaseURL(at.URL), credential, option.WithHTTPClient(wire.Client), option.WithMaxRetries(0))
	return func(ctx context.Context, req llm.Request) (llm.Reply, error) {
		params, err := encode(at.Model, req, breakpoints)
		if err != nil {
			return llm.Reply{}, err
		}
		stream := service.NewStreaming(ctx, params)
		defer stream.Close()
		var done []responses.ResponseOutputItemUnion
		for stream.Next() {
			switch event := stream.Current(); event.Type {
			case "response.output_text.delta":
				req.OnText(event.Delta)
			case "response.output_item.done":
				done = append(done, event.Item)
			case "response.completed", "response.incomplete":
				// Only these copies of the items are documented to hold the whole encrypted reasoning.
				if len(done) > 0 {
					event.Response.Output = done
				}
				return decode(event.Response)
			case "response.failed":
				return llm.Reply{}, wire.ReadFault(0, []byte(event.Response.Error.RawJSON()))
			case "error":
				return llm.Reply{}, wire.ReadFault(0, []byte(event.RawJSON()))
			}
		}
		if event, ok := errors.AsType[*ssestream.StreamError](stream.Err()); ok {
			return llm.Reply{}, wire.ReadFault(0, event.Event.Data)
		}
		return llm.Reply{}, errors.Join(stream.Err(), llm.ErrCut)
	}
}

// decode reads a finished response. Its items are the state.
func decode(response responses.Response) (llm.Reply, error) {
	u := response.Usage
	reply := llm.Reply{Usage: llm.Usage{Input: int(u.InputTokens), Output: int(u.OutputTokens), CachedInput: int(u.InputTokensDetails.CachedTokens)}}
	switch {
	case response.IncompleteDetails.Reason == "content_filter":
		return reply, llm.ErrRefused
	case response.IncompleteDetails.Reason == "max_output_tokens":
		return reply, llm.ErrLength
	case response.Status != responses.ResponseStatusCompleted:
		return reply, llm.ErrCut
	}
	var items []json.RawMessage
	for _, item := range response.Output {
		items = append(items, json.RawMessage(item.RawJSON()))
		if item.Type == "function_call" {
			reply.Calls = append(reply.Calls, llm.ToolCall{ID: item.CallID, Name: item.Name, Arguments: json.RawMessage(item.Arguments.OfString)})
		}
		for _, content := range item.Content {
			if content.Type == "refusal" {
				return reply, llm.ErrRefused
			}
		}
	}
	reply.Text = response.OutputText()
	var err error
	reply.State, err = json.Marshal(items)
	return reply, err
}
