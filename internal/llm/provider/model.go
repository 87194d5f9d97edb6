package provider

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"
	"unicode"

	"assay/internal/llm"
	"assay/internal/llm/wire"
	"assay/internal/problem"
)

// model is a back end with the user's time-out, and with errors in the user's terms.
type model struct {
	provider    string
	at          wire.Endpoint
	keyVariable string
	timeout     time.Duration
	transport   http.RoundTripper
	backend     wire.Backend
}

func (m *model) Name() string { return m.provider + "/" + m.at.Model }

func (m *model) Complete(ctx context.Context, req llm.Request) (reply llm.Reply, err error) {
	explain := func(fault *wire.Fault) *problem.Error { return m.explain(fault).See("docs/models.md#errors") }
	err = m.call(ctx, explain, func(ctx context.Context) (fault *wire.Fault) {
		reply, fault = wire.Call(ctx, m.backend, req)
		return fault
	})
	return reply, err
}

func (m *model) call(
	ctx context.Context, explain func(*wire.Fault) *problem.Error, send func(context.Context) *wire.Fault,
) error {
	bounded, cancel := context.WithTimeout(ctx, m.timeout)
	defer cancel()
	fault := send(wire.Through(bounded, m.transport))
	switch {
	case fault == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case bounded.Err() != nil:
		fault = &wire.Fault{Failure: llm.ErrTimeout}
	}
	fault.Detail = m.harmless(fault)
	return explain(fault).Because(fault)
}

const maxDetail = 300

// harmless returns the server's words as one short line, with no key and no terminal escape.
func (m *model) harmless(fault *wire.Fault) string {
	// Servers quote part of a wrong key, which no search for the whole would find.
	if fault.Failure == llm.ErrUnauthorized {
		return ""
	}
	detail := fault.Detail
	if m.at.Key != "" {
		detail = strings.ReplaceAll(detail, m.at.Key, "[key]")
	}
	words := strings.FieldsFunc(detail, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) })
	return strings.TrimRight(fmt.Sprintf("%.*s", maxDetail, strings.Join(words, " ")), ".")
}

// explain shows the server's words only where they are about the request. Those of a server error
// or a cut stream may quote what the model wrote, unverified, and stay in the log.
func (m *model) explain(fault *wire.Fault) *problem.Error {
	name := m.Name()
	switch fault.Failure {
	case llm.ErrUnauthorized:
		return problem.New("The model's server denied access.",
			fmt.Sprintf("%s answered with status %d: the key is missing, wrong or expired, or may not use %s.", m.at.URL, fault.Status, name),
			fmt.Sprintf("Set %s to a key that may use this model.", m.keyVariable))
	case llm.ErrNoSuchModel:
		return problem.New(fmt.Sprintf("The model %s was not found.", name), m.said(fault), m.findModel())
	case llm.ErrRateLimited:
		wait := "Wait a moment"
		if fault.RetryAfter != nil && *fault.RetryAfter >= time.Second {
			wait = "Wait " + fault.RetryAfter.Round(time.Second).String()
		}
		return problem.New("The provider's rate limit or quota was reached.", m.said(fault),
			wait+" and ask again. If it repeats, check the account's limits and billing.")
	case llm.ErrServer:
		return problem.New("The model's server failed.", fmt.Sprintf("%s reported an error of its own%s.", m.at.URL, status(fault)),
			"Ask again in a moment. If it repeats, run `assay doctor`, and see the server's log or status page.")
	case llm.ErrUnreachable:
		return problem.New("The model's server cannot be reached.", fmt.Sprintf("Connecting to %s failed: %s.", m.at.URL, fault.Detail),
			"Check that the server is running, and check ASSAY_MODEL_URL and the network.")
	case llm.ErrTimeout:
		return problem.New("The model took too long.", fmt.Sprintf("%s did not finish within %s.", name, m.timeout),
			"Raise ASSAY_MODEL_TIMEOUT, or choose a faster model.")
	case llm.ErrOverflow:
		return problem.New("The prompt is too long for the model.", fmt.Sprintf("It does not fit the context window of %s.", name),
			"Start a new thread, or choose a model with a larger window. Give a local server a context of 32,768 tokens or more.")
	case llm.ErrRefused:
		return problem.New("The model refused to answer.", fmt.Sprintf("%s or its provider's content filter declined the request.", name),
			"Reword the question, or set ASSAY_MODEL to another model.")
	case llm.ErrCut:
		return problem.New("The model's reply was cut off.", fmt.Sprintf("The stream from %s ended before the reply did.", m.at.URL),
			"Ask again. If it repeats, check the server's log and the time-outs of any proxy on the way.")
	case llm.ErrLength:
		return problem.New("The model's reply reached its length limit.", name+" ran out of tokens before it finished.",
			"Ask a narrower question, or choose another model. A local server may need a larger context.")
	case llm.ErrTooLarge:
		return problem.New("The model's reply is too large.", fmt.Sprintf("%s sent more than %d MiB.", m.at.URL, wire.MaxReplyBytes>>20),
			"Check that ASSAY_MODEL_URL names a model server, and that it obeys the token limit.")
	case llm.ErrEmpty:
		return problem.New("The model's reply is empty.", name+" sent neither text nor a tool call.",
			"Ask again. If it repeats, run `assay doctor`, or choose another model.")
	}
	return problem.New("The model's server did not accept the request.", m.said(fault),
		"Check ASSAY_MODEL and ASSAY_MODEL_URL, and that the model can call tools. `assay doctor` tries them.")
}

func (m *model) said(fault *wire.Fault) string {
	return fmt.Sprintf("The request to %s failed%s: %s.", m.at.URL, status(fault), fault.Detail)
}

func status(fault *wire.Fault) string {
	if fault.Status == 0 {
		return ""
	}
	return fmt.Sprintf(" (status %d)", fault.Status)
}

func (m *model) findModel() string {
	switch m.provider {
	case "ollama":
		return fmt.Sprintf("Run `ollama pull %s`, or set ASSAY_MODEL to a model that `ollama list` shows.", m.at.Model)
	case "azure":
		return "Set ASSAY_MODEL to azure/NAME, with the name of a deployment of this resource."
	}
	return "Set ASSAY_MODEL to a model that the server offers. If ASSAY_MODEL_URL is set, check its path."
}
