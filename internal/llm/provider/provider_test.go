package provider_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"assay/internal/llm/llmtest"
	"assay/internal/llm/provider"
	"assay/internal/problem"
)

func TestBadSettings(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		settings provider.Settings
		says     string
	}{
		{provider.Settings{Model: "gpt-5"}, "openai, azure, anthropic, gemini, ollama, compatible"},
		{provider.Settings{Model: "openai"}, "Set OPENAI_API_KEY"},
		{provider.Settings{Model: "azure"}, "Set AZURE_OPENAI_API_KEY"},
		{provider.Settings{Model: "anthropic"}, "Set ANTHROPIC_API_KEY"},
		{provider.Settings{Model: "gemini"}, "Set GEMINI_API_KEY"},
		{provider.Settings{Model: "azure", Getenv: everyKey}, "Set AZURE_OPENAI_ENDPOINT"},
		{provider.Settings{Model: "ollama"}, "ollama/NAME"},
		{provider.Settings{Model: "compatible/x"}, "Set ASSAY_MODEL_URL"},
		{provider.Settings{Model: "compatible/x", URL: "localhost:8080"}, "http://"},
		{provider.Settings{Model: "compatible/x", URL: "http://me:secret-of-me@localhost"}, "password"},
		{provider.Settings{Model: "compatible/x", URL: "http://localhost?key=secret-of-me"}, "query"},
		{provider.Settings{Model: "openai", Getenv: func(string) string { return "secret-of\nme" }}, "Copy the key"},
	} {
		model, err := provider.New(tc.settings)
		if _, ok := errors.AsType[*problem.Error](err); !ok || model != nil {
			t.Fatalf("%+v: got %v, %v", tc.settings, model, err)
		}
		wantIn(t, err.Error(), tc.says)
		wantNotIn(t, err.Error(), "secret-of")
	}
}

func TestManualNamesDefaultsAndKeys(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../../docs/models.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range services {
		wantIn(t, string(manual), "`"+s.name+"`", s.keyVariable)
	}
	for _, name := range []string{"openai", "azure", "anthropic", "gemini"} {
		in := named(name).play(t)
		in.settings.Model = name
		_, id, _ := strings.Cut(in.model(t).Name(), "/")
		wantIn(t, string(manual), "`"+id+"`")
	}
}

func TestAzureAddresses(t *testing.T) {
	t.Parallel()
	for _, path := range []string{"", "/", "/openai", "/openai/v1", "/openai/v1/"} {
		in := named("azure").play(t, llmtest.Say("Acme."))
		env := map[string]string{"AZURE_OPENAI_API_KEY": "k", "AZURE_OPENAI_ENDPOINT": in.server.URL + path}
		in.settings = provider.Settings{Model: "azure", Getenv: func(name string) string { return env[name] }}
		in.complete(t, question())
		in.wantRequests(t, 1)
	}
}

func TestOnlyTheProvidersOwnKeyIsSent(t *testing.T) {
	eachService(t, func(t *testing.T, s service) {
		in := s.play(t, llmtest.Say("Acme."))
		in.complete(t, question())
		headers, bodies := in.received()
		wantIn(t, headers[0].Get(s.keyHeader), s.key())
		if sent := fmt.Sprint(headers, bodies); strings.Count(sent, "secret-of") != 1 {
			t.Errorf("want one key in %s", sent)
		}
	})
}

func TestSDKsIgnoreTheProcessEnvironment(t *testing.T) {
	decoy := named("compatible").play(t)
	for _, name := range []string{"OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL", "GOOGLE_VERTEX_BASE_URL", "OLLAMA_HOST"} {
		t.Setenv(name, decoy.server.URL)
	}
	t.Setenv("GCE_METADATA_HOST", decoy.server.Listener.Addr().String())
	for _, name := range []string{"OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "ANTHROPIC_API_KEY",
		"ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_PROFILE", "GOOGLE_API_KEY", "GOOGLE_CLOUD_PROJECT", "GOOGLE_GENAI_API_VERSION"} {
		t.Setenv(name, "ambient")
	}
	t.Setenv("GEMINI_API_KEY", "")
	t.Setenv("OPENAI_CUSTOM_HEADERS", "X-Extra: ambient")
	t.Setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Extra: ambient")
	t.Setenv("GOOGLE_GENAI_USE_VERTEXAI", "true")

	for _, s := range services {
		in := s.play(t, llmtest.Say("Acme."))
		keyless := s.name == "compatible" || s.name == "ollama"
		if keyless {
			in.settings.Getenv = func(name string) string { return strings.TrimPrefix(everyKey(name), s.key()) }
		}
		in.complete(t, question())
		headers, bodies := in.received()
		wantNotIn(t, fmt.Sprint(headers, bodies), "ambient")
		if keyless {
			wantNotIn(t, fmt.Sprint(headers), "Authorization", "secret-of")
		}
	}
	decoy.wantRequests(t, 0)
}
