package terminal

import (
	"testing"

	"assay/internal/answer"
	"assay/internal/locale"
)

func TestExplainShowsAllThatWasSent(t *testing.T) {
	t.Parallel()
	a := answer.Answer{Language: locale.English}
	a.Trace.Record(answer.ModelCall{Model: "ollama/small", ElapsedMS: 40, Tokens: answer.Tokens{Input: 1200, Cached: 1000, Output: 30},
		Sent:     []byte(`{"system": ["One.\nTwo.\u001b[2J"], "messages": [{"role": "user", "text": "Why?"}]}`),
		Received: []byte(`{"text": "Because."}`)})
	want := `Model call 1 of 1 (ollama/small, 40 ms): 1,200 tokens in, 1,000 of them cached, and 30 out
  Sent
    system:
      - One.
        Two. [2J
    messages:
      -
        role: user
        text: Why?
  Received
    text: Because.
`
	if got := (Screen{}).Notes(a, true); got != want {
		t.Errorf("got:\n%s", got)
	}
	if got := (Screen{}).Notes(a, false); got != "" {
		t.Errorf("without --explain, got:\n%s", got)
	}
}
