package provider_test

import (
	"fmt"
	"slices"
	"testing"

	"assay/internal/llm"
	"assay/internal/llm/llmtest"
	"assay/internal/llm/provider"
	"assay/internal/llm/wire"
)

func TestCheck(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		for _, tc := range []struct {
			turn llmtest.Turn
			last string
			ok   bool
			says string
		}{
			{llmtest.Call("report", `{"status":"ready"}`), "tools", true, "correctly"},
			{llmtest.Call("report", `{"state":"ready"}`), "tools", false, "larger model"},
			{llmtest.Say("I am ready."), "tools", false, "--jinja"},
			{llmtest.Break(llmtest.Say("Ready, ready,"), llm.ErrLength), "tools", false, "did not call"},
			{status(401, "Bad key "+s.key(), ""), "connection", false, "Set " + s.keyVariable},
			{status(500, "Out of memory.", "0"), "connection", false, "It said: Out of memory."},
		} {
			in := s.play(t, slices.Repeat([]llmtest.Turn{tc.turn}, wire.Attempts)...)
			findings := provider.Check(t.Context(), in.settings)
			last := findings[len(findings)-1]
			if last.Name != tc.last || last.OK != tc.ok || !findings[0].OK {
				t.Errorf("got %+v, want %s to be %v", findings, tc.last, tc.ok)
			}
			wantIn(t, last.Detail+last.Remedy, tc.says)
			wantNotIn(t, fmt.Sprint(findings), "secret-of", "unencrypted")
		}
	})
}

func TestCheckWithoutAServer(t *testing.T) {
	t.Parallel()
	for model, ok := range map[string]bool{"": true, "anthropic": false, "nobody/x": false} {
		findings := provider.Check(t.Context(), provider.Settings{Model: model})
		if len(findings) != 1 || findings[0].OK != ok || findings[0].Remedy == "" {
			t.Errorf("%q: got %+v", model, findings)
		}
	}
}
