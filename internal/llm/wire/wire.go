// Package wire is what the back ends share: one HTTP client, one reading of errors, and one policy
// of retries. The SDKs' own retries are off, since they differ and some ignore Retry-After.
package wire

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"assay/internal/llm"
)

// Endpoint is all that a back end may know. It reads nothing from the environment.
type Endpoint struct {
	URL   string
	Key   string
	Model string
}

// Backend makes one streamed attempt through Client. The request's MaxTokens and OnText are set.
// It returns llm.ErrCut unless the stream reached its protocol's end.
type Backend func(ctx context.Context, req llm.Request) (llm.Reply, error)

// SystemText joins the blocks, for protocols that take one system prompt.
func SystemText(blocks []llm.Block) string {
	texts := make([]string, len(blocks))
	for i, block := range blocks {
		texts[i] = block.Text
	}
	return strings.Join(texts, "\n\n")
}

// Breakpoints returns the blocks that have text, with only the last three cache marks. OpenAI and
// Anthropic allow four, and the conversation takes one.
func Breakpoints(blocks []llm.Block) []llm.Block {
	kept := slices.DeleteFunc(slices.Clone(blocks), func(b llm.Block) bool { return strings.TrimSpace(b.Text) == "" })
	marks := 0
	for i, block := range slices.Backward(kept) {
		if block.Cache {
			marks++
			kept[i].Cache = marks <= 3
		}
	}
	return kept
}

// Replayable returns arguments that a server will take back. Most parse those of earlier calls,
// and reject the whole request unless they are a JSON object.
func Replayable(arguments json.RawMessage) json.RawMessage {
	trimmed := bytes.TrimSpace(arguments)
	if len(trimmed) == 0 {
		return json.RawMessage("{}")
	}
	if trimmed[0] == '{' && json.Valid(arguments) {
		return arguments
	}
	wrapped, _ := json.Marshal(map[string]string{"invalid_json": string(arguments)})
	return wrapped
}

// ResultText is a result for protocols that cannot flag one as an error.
func ResultText(result llm.ToolResult) string {
	if result.IsError {
		return "Error: " + result.Content
	}
	return result.Content
}
