// Package chat is the back end for servers that speak Chat Completions: Ollama, llama.cpp, vLLM and gateways.
package chat

import (
	"context"
	"errors"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/ssestream"

	"assay/internal/llm"
	"assay/internal/llm/wire"
)

// New returns the back end for any such server. With no key it sends no Authorization header.
func New(at wire.Endpoint) wire.Backend {
	at = at.Versioned()
	// A service, unlike openai.NewClient, reads nothing from the environment.
	service := openai.NewChatCompletionService(
		option.WithBaseURL(at.URL), option.WithAPIKey(at.Key), option.WithHTTPClient(wire.Client), option.WithMaxRetries(0))
	return func(ctx context.Context, req llm.Request) (llm.Reply, error) {
		params, err := encode(at.Model, req)
		if err != nil {
			return llm.Reply{}, err
		}
		stream := service.NewStreaming(ctx, params)
		defer stream.Close()
		got := newAssembly(req.OnText)
		for stream.Next() {
			got.add(stream.Current())
		}
		if event, ok := errors.AsType[*ssestream.StreamError](stream.Err()); ok {
			return llm.Reply{}, wire.ReadFault(0, event.Event.Data)
		}
		if err := stream.Err(); err != nil {
			return llm.Reply{}, err
		}
		return got.reply()
	}
}

// NewOllama returns the back end for Ollama, which drops $ref from a tool's schema without a word.
func NewOllama(at wire.Endpoint) wire.Backend {
	backend := New(at)
	return func(ctx context.Context, req llm.Request) (llm.Reply, error) {
		tools := make([]llm.Tool, len(req.Tools))
		for i, tool := range req.Tools {
			schema, err := inline(tool.Schema)
			if err != nil {
				return llm.Reply{}, err
			}
			tool.Schema = schema
			tools[i] = tool
		}
		req.Tools = tools
		return backend(ctx, req)
	}
}
