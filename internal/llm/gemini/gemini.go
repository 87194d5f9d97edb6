// Package gemini is the back end for the Gemini Developer API.
package gemini

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"google.golang.org/genai"
	"google.golang.org/genai/interactions/models/interactions"

	"assay/internal/llm"
	"assay/internal/llm/wire"
)

// DefaultModel is used when the user names none.
const DefaultModel = string(interactions.ModelGemini38Flash)

// New returns the back end. Gemini caches a repeated prefix unasked.
func New(at wire.Endpoint) wire.Backend {
	return func(ctx context.Context, req llm.Request) (_ llm.Reply, err error) {
		defer recoverAssertion(&err)
		client, err := connect(ctx, at)
		if err != nil {
			return llm.Reply{}, err
		}
		contents, err := encodeMessages(req.Messages)
		if err != nil {
			return llm.Reply{}, err
		}
		got := assembly{req: req}
		for chunk, err := range client.Models.GenerateContentStream(ctx, at.Model, contents, encodeConfig(req)) {
			if event, ok := errors.AsType[genai.APIError](err); ok {
				body, _ := json.Marshal(map[string]any{"error": event})
				return llm.Reply{}, wire.ReadFault(event.Code, body)
			}
			if err != nil {
				return llm.Reply{}, err
			}
			got.add(chunk)
		}
		return got.reply()
	}
}

// recoverAssertion is needed because the SDK asserts the types of a reply's fields unchecked, so a
// server could crash the process.
func recoverAssertion(err *error) {
	if r := recover(); r != nil {
		assertion, ok := r.(*runtime.TypeAssertionError)
		if !ok {
			panic(r)
		}
		*err = assertion
	}
}

func connect(ctx context.Context, at wire.Endpoint) (*genai.Client, error) {
	// Any of these left unset would come from the environment, and could turn to Vertex AI and
	// its search for credentials. Previews and "-latest" aliases exist only in v1beta.
	return genai.NewClient(ctx, &genai.ClientConfig{
		Backend: genai.BackendGeminiAPI, APIKey: at.Key, HTTPClient: wire.Client,
		HTTPOptions: genai.HTTPOptions{BaseURL: at.URL, APIVersion: "v1beta"},
	})
}

// assembly puts a reply together from its chunks.
type assembly struct {
	req     llm.Request
	parts   []*genai.Part
	text    strings.Builder
	finish  genai.FinishReason
	blocked bool
	usage   llm.Usage
}

func (a *assembly) add(chunk *genai.GenerateContentResponse) {
	if u := chunk.UsageMetadata; u != nil {
		a.usage = llm.Usage{
			Input:       int(u.PromptTokenCount),
			Output:      int(u.CandidatesTokenCount) + int(u.ThoughtsTokenCount),
			CachedInput: int(u.CachedContentTokenCount),
		}
	}
	a.blocked = a.blocked || chunk.PromptFeedback != nil && chunk.PromptFeedback.BlockReason != ""
	if len(chunk.Candidates) == 0 || chunk.Candidates[0] == nil {
		return
	}
	candidate := chunk.Candidates[0]
	a.finish = cmp.Or(candidate.FinishReason, a.finish)
	if candidate.Content == nil {
		return
	}
	for _, part := range candidate.Content.Parts {
		if part == nil || part.Text == "" && part.FunctionCall == nil && len(part.ThoughtSignature) == 0 {
			continue
		}
		a.parts = append(a.parts, part)
		if !part.Thought {
			a.text.WriteString(part.Text)
			a.req.OnText(part.Text)
		}
	}
}

// reply keeps the parts as the state, since each thought signature must go back on its own part.
func (a *assembly) reply() (llm.Reply, error) {
	reply := llm.Reply{Message: llm.Message{Text: a.text.String()}, Usage: a.usage}
	if a.finish == genai.FinishReasonMalformedFunctionCall && len(a.req.Tools) > 0 {
		// Gemini withholds such a call, even its name. This stands in, so that the caller asks for a repair.
		reply.Calls = []llm.ToolCall{{Name: a.req.Tools[0].Name, Arguments: json.RawMessage("(malformed function call)")}}
		return reply, nil
	}
	if err := a.ending(); err != nil {
		return reply, err
	}
	for _, part := range a.parts {
		if call := part.FunctionCall; call != nil {
			var arguments json.RawMessage
			if call.Args != nil {
				arguments, _ = json.Marshal(call.Args)
			}
			reply.Calls = append(reply.Calls, llm.ToolCall{ID: call.ID, Name: call.Name, Arguments: arguments})
		}
	}
	var err error
	reply.State, err = json.Marshal(a.parts)
	return reply, err
}

func (a *assembly) ending() error {
	if a.blocked {
		return llm.ErrRefused
	}
	switch a.finish {
	case genai.FinishReasonStop:
		return nil
	case genai.FinishReasonMaxTokens:
		return llm.ErrLength
	case genai.FinishReasonSafety, genai.FinishReasonRecitation, genai.FinishReasonLanguage, genai.FinishReasonBlocklist,
		genai.FinishReasonProhibitedContent, genai.FinishReasonSPII, genai.FinishReasonEscalation, genai.FinishReasonModelArmor:
		return llm.ErrRefused
	}
	return fmt.Errorf("%w: finish reason %q", llm.ErrCut, a.finish)
}
