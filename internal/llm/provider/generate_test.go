package provider_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"

	"assay/internal/llm"
	"assay/internal/llm/llmtest"
)

// generateAPI is Gemini's generateContent protocol. A message's State travels as a thought signature.
type generateAPI struct{}

type generatePart struct {
	Text             string
	ThoughtSignature []byte
	FunctionCall     *struct {
		ID, Name string
		Args     json.RawMessage
	}
	FunctionResponse *struct {
		ID, Name string
		Response struct{ Output, Error string }
	}
}

type generateContent struct {
	Role  string
	Parts []generatePart
}

func (generateAPI) Read(r *http.Request) (llm.Request, error) {
	var body struct {
		SystemInstruction generateContent
		Contents          []generateContent
		GenerationConfig  struct{ MaxOutputTokens int }
		Tools             []struct {
			FunctionDeclarations []struct {
				Name, Description string
				Schema            json.RawMessage `json:"parametersJsonSchema"`
			}
		}
	}
	if err := decode(r, "/v1beta/models/"+modelID+":streamGenerateContent", &body); err != nil {
		return llm.Request{}, err
	}
	if r.URL.RawQuery != "alt=sse" {
		return llm.Request{}, errors.New("alt=sse is required")
	}
	req := llm.Request{MaxTokens: body.GenerationConfig.MaxOutputTokens}
	for _, part := range body.SystemInstruction.Parts {
		req.System = append(req.System, llm.Block{Text: part.Text})
	}
	for _, tool := range body.Tools {
		for _, function := range tool.FunctionDeclarations {
			req.Tools = append(req.Tools, llm.Tool(function))
		}
	}
	for _, content := range body.Contents {
		message, err := content.decode()
		if err != nil {
			return req, err
		}
		req.Messages = append(req.Messages, message)
	}
	return req, nil
}

func (c generateContent) decode() (llm.Message, error) {
	message := llm.Message{Role: map[string]llm.Role{"user": llm.User, "model": llm.Assistant}[c.Role]}
	if message.Role == "" || len(c.Parts) == 0 {
		return message, errors.New("a content needs a role and parts")
	}
	for _, part := range c.Parts {
		message.Text += part.Text
		message.State = append(message.State, part.ThoughtSignature...)
		if call := part.FunctionCall; call != nil {
			if len(message.Calls) == 0 && part.ThoughtSignature == nil {
				return message, errors.New("function call is missing a thought_signature")
			}
			message.Calls = append(message.Calls, llm.ToolCall{ID: call.ID, Name: call.Name, Arguments: call.Args})
		}
		if result := part.FunctionResponse; result != nil {
			if result.Name == "" {
				return message, errors.New("function_response.name cannot be empty")
			}
			message.Results = append(message.Results, llm.ToolResult{
				CallID: result.ID, Content: result.Response.Output + result.Response.Error, IsError: result.Response.Error != ""})
		}
	}
	return message, nil
}

func (generateAPI) Error(status int, message string) any {
	kinds := map[int]string{400: "INVALID_ARGUMENT", 401: "UNAUTHENTICATED", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED"}
	return object{"error": object{"code": status, "message": message, "status": cmp.Or(kinds[status], "INTERNAL")}}
}

func (generateAPI) Stream(send llmtest.Events, reply llm.Reply, ending error) {
	part := func(p object) {
		send("", object{"candidates": []object{{"content": object{"role": "model", "parts": []object{p}}}}})
	}
	for _, piece := range llmtest.Pieces(reply.Text) {
		part(object{"text": piece})
	}
	reason, signature := "STOP", reply.State
	for _, call := range reply.Calls {
		if !json.Valid(call.Arguments) {
			reason = "MALFORMED_FUNCTION_CALL"
			break
		}
		part(object{"functionCall": object{"id": call.ID, "name": call.Name, "args": call.Arguments}, "thoughtSignature": signature})
		signature = nil
	}
	switch {
	case errors.Is(ending, llm.ErrCut):
		return
	case errors.Is(ending, llm.ErrLength):
		reason = "MAX_TOKENS"
	case errors.Is(ending, llm.ErrRefused):
		reason = "SAFETY"
	}
	u := reply.Usage
	send("", object{
		"candidates": []object{{"finishReason": reason, "content": object{"role": "model", "parts": []object{{"text": "", "thoughtSignature": signature}}}}},
		"usageMetadata": object{"promptTokenCount": u.Input, "cachedContentTokenCount": u.CachedInput,
			"candidatesTokenCount": u.Output - u.Output/2, "thoughtsTokenCount": u.Output / 2},
	})
}
