package router

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"

	"assay/internal/answer"
	"assay/internal/llm"
	"assay/internal/llm/wire"
	"assay/internal/problem"
)

// JevProvider is the part of a model's name that selects Jev, as in typesafe/jev-latest.
const JevProvider = "typesafe"

const (
	jevURL      = "https://api.typesafe.ai"
	jevModel    = "jev-latest"
	maxJevReply = 1 << 20
)

// NewJev returns a judge that asks TypeSafe's System One API. An empty model or base URL means TypeSafe's default.
func NewJev(model, key, baseURL string) (Judge, error) {
	if key == "" {
		return nil, problem.New("The router has no key.", "ASSAY_ROUTER_MODEL names a TypeSafe model, and TYPESAFE_API_KEY is not set.",
			"Set TYPESAFE_API_KEY, or unset ASSAY_ROUTER_MODEL.").OfKind(problem.Usage).See(docsPage)
	}
	base, err := url.Parse(cmp.Or(baseURL, jevURL))
	if err != nil || base.Host == "" || base.Scheme != "https" && base.Scheme != "http" {
		return nil, problem.New("The router's address is not valid.", "It is not an http or https URL.",
			"Correct ASSAY_ROUTER_MODEL_URL, or unset it.").OfKind(problem.Usage).See(docsPage)
	}
	return jev{model: cmp.Or(model, jevModel), key: key, url: base.JoinPath("v1", "systemone").String()}, nil
}

type jev struct{ model, key, url string }

type jevQuestion struct {
	Type         string `json:"type"`
	Instructions string `json:"instructions"`
	Criteria     any    `json:"criteria,omitempty"`
}

type jevReply struct {
	Answers struct {
		Pick struct {
			Choice     string   `json:"choice"`
			Confidence *float64 `json:"confidence"`
		} `json:"pick"`
		ReadOnly struct {
			Noul *float64 `json:"noul"`
		} `json:"read_only"`
		Ambiguity struct {
			Score *float64 `json:"score"`
		} `json:"ambiguity"`
	} `json:"answers"`
	Usage struct {
		Input  int64 `json:"input_tokens"`
		Output int64 `json:"output_tokens"`
	} `json:"usage"`
}

func (j jev) judge(ctx context.Context, b ballot, call *answer.ModelCall) (_ verdict, err error) {
	q := questions()
	choices := map[string]string{none: q.None}
	maps.Copy(choices, b.Stored)
	call.Model = JevProvider + "/" + j.model
	call.Sent, err = json.Marshal(map[string]any{
		"model": j.model,
		"state": map[string]string{"question": b.Question},
		"questions": map[string]jevQuestion{
			"pick":      {"choice", q.Pick, choices},
			"read_only": {"noul", q.ReadOnly, nil},
			"ambiguity": {"score", q.Ambiguity, q.Levels},
		},
	})
	if err != nil {
		return verdict{}, err
	}
	body, fault := wire.Call(ctx, func(ctx context.Context, _ llm.Request) (llm.Reply, error) { return j.post(ctx, call.Sent) }, llm.Request{})
	if fault != nil {
		return verdict{}, explain(fault)
	}
	var reply jevReply
	if err := json.Unmarshal([]byte(body.Text), &reply); err != nil {
		return verdict{}, malformed().Because(err)
	}
	call.Received, call.Tokens = json.RawMessage(body.Text), answer.Tokens{Input: reply.Usage.Input, Output: reply.Usage.Output}
	a := reply.Answers
	return verdict{Pick: a.Pick.Choice, Confidence: a.Pick.Confidence, ReadOnly: a.ReadOnly.Noul, Ambiguity: a.Ambiguity.Score}, nil
}

// post makes one attempt, and returns the response's body as the reply's text.
func (j jev) post(ctx context.Context, body []byte) (reply llm.Reply, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, j.url, bytes.NewReader(body))
	if err != nil {
		return reply, err
	}
	request.Header.Set("Authorization", "Bearer "+j.key)
	request.Header.Set("Content-Type", "application/json")
	response, err := wire.Client.Do(request)
	if err != nil {
		return reply, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxJevReply))
	reply.Text = string(text)
	return reply, err
}

// explain leaves out the server's own words, which may quote the key.
func explain(fault *wire.Fault) error {
	cause, remedy := fmt.Sprintf("Calling TypeSafe failed: %s.", fault.Failure), "If it repeats, check ASSAY_ROUTER_MODEL and the network."
	if fault.Failure == llm.ErrUnauthorized {
		remedy = "Check TYPESAFE_API_KEY."
	}
	return failure(cause, remedy).Because(fault.Failure)
}
