// Package llm is the one interface to language models. It imports no SDK: each back end has a
// package of its own, and package provider picks among them.
package llm

import (
	"context"
	"encoding/json"
)

// Model is a language model. It is safe for concurrent use.
type Model interface {
	// Name is "provider/model".
	Name() string
	// Complete returns one whole reply. A refusal, a cut stream, an empty reply and a stop at the
	// token limit are errors, so a Reply is never partial. An error is a *problem.Error that wraps
	// a Failure, unless ctx ended: then it is ctx's error. Usage may be set beside an error.
	Complete(ctx context.Context, req Request) (Reply, error)
}

// Request is everything that the model sees.
type Request struct {
	System   []Block
	Messages []Message
	Tools    []Tool
	// MaxTokens bounds the reply, with the model's hidden reasoning. Zero means DefaultMaxTokens.
	MaxTokens int
	// OnText, if set, gets each piece of the reply's text as it arrives, on the caller's goroutine.
	// The call may still fail afterwards.
	OnText func(string)
}

// DefaultMaxTokens leaves room for reasoning, which providers count against the limit.
const DefaultMaxTokens = 8192

// Block is a part of the system prompt.
type Block struct {
	Text string
	// Cache marks the end of a prefix that later requests repeat, for the provider to cache.
	Cache bool
}

// Tool is a function that the model may call. It is never forced to.
type Tool struct {
	Name        string
	Description string
	// Schema is the JSON Schema of the arguments: an object, which may use $defs and recurse.
	// Gemini takes a cycle only through an optional property, and beside $ref only a description.
	Schema json.RawMessage
}

// Role says who wrote a message.
type Role string

// The roles. Tool results travel in a User message.
const (
	User      Role = "user"
	Assistant Role = "assistant"
)

// Message is one turn. To go on after tool calls, append the reply's Message unchanged, then a
// User message with one result for each call.
type Message struct {
	Role    Role
	Text    string
	Calls   []ToolCall
	Results []ToolResult
	// State is what the provider needs back with this message, such as signed reasoning. Only the
	// back end that wrote it can read it.
	State []byte
}

// ToolCall is the model's request to run a tool.
type ToolCall struct {
	ID   string
	Name string
	// Arguments are as the model wrote them, and may not be valid JSON: store them as a string.
	// Such a call can be replayed all the same, with an error result that asks for a repair.
	Arguments json.RawMessage
}

// ToolResult answers a ToolCall.
type ToolResult struct {
	CallID  string
	Name    string
	Content string
	IsError bool
}

// Reply is the model's message and what it cost.
type Reply struct {
	Message
	Usage Usage
}

// Usage counts tokens. It is zero when the server reports none.
type Usage struct {
	// Input is the whole prompt, cached or not.
	Input int
	// Output includes hidden reasoning.
	Output int
	// CachedInput is the part of Input that was read from the provider's cache.
	CachedInput int
}
