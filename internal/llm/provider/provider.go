// Package provider turns the user's settings into a language model.
package provider

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"assay/internal/llm"
	"assay/internal/llm/anthropic"
	"assay/internal/llm/chat"
	"assay/internal/llm/gemini"
	"assay/internal/llm/openai"
	"assay/internal/llm/wire"
	"assay/internal/problem"
)

// DefaultTimeout bounds one call, with its retries.
const DefaultTimeout = 2 * time.Minute

// Settings choose a model.
type Settings struct {
	// Model is "provider/model", or a cloud provider alone. The model's id may hold slashes.
	Model string
	// URL replaces the provider's address. The provider's key is sent there.
	URL string
	// Timeout bounds one call. Zero means DefaultTimeout.
	Timeout time.Duration
	// Getenv looks up the chosen provider's own variables. Nil means that none is set.
	Getenv func(string) string
	// Transport carries every request. Nil means the default, which may reach any address.
	Transport http.RoundTripper
	// Meter, if set, counts the call that Check makes.
	Meter llm.Meter
}

// provider describes one kind of server.
type provider struct {
	name  string
	model string
	url   string
	// urlVariable is the provider's usual variable for an address that differs by customer.
	urlVariable string
	// keyVariables are tried in order. The last is the one that errors suggest.
	keyVariables []string
	keyOptional  bool
	connect      func(wire.Endpoint) wire.Backend
}

var providers = []provider{
	{name: "openai", model: openai.DefaultModel, url: "https://api.openai.com/v1", keyVariables: []string{"OPENAI_API_KEY"}, connect: openai.New},
	{name: "azure", model: openai.DefaultModel, urlVariable: "AZURE_OPENAI_ENDPOINT", keyVariables: []string{"AZURE_OPENAI_API_KEY"}, connect: openai.NewAzure},
	{name: "anthropic", model: anthropic.DefaultModel, url: "https://api.anthropic.com", keyVariables: []string{"ANTHROPIC_API_KEY"}, connect: anthropic.New},
	{name: "gemini", model: gemini.DefaultModel, url: "https://generativelanguage.googleapis.com", keyVariables: []string{"GOOGLE_API_KEY", "GEMINI_API_KEY"}, connect: gemini.New},
	{name: "ollama", url: "http://localhost:11434", keyVariables: []string{"OLLAMA_API_KEY"}, keyOptional: true, connect: chat.NewOllama},
	{name: "compatible", keyVariables: []string{"ASSAY_MODEL_KEY"}, keyOptional: true, connect: chat.New},
}

// New checks the settings and returns their model. It sends nothing.
func New(settings Settings) (llm.Model, error) {
	m, err := open(settings)
	if err != nil {
		return nil, err
	}
	return m, nil
}

func open(settings Settings) (*model, error) {
	getenv := func(name string) string {
		if settings.Getenv == nil || name == "" {
			return ""
		}
		return strings.TrimSpace(settings.Getenv(name))
	}
	name, id, _ := strings.Cut(strings.TrimSpace(settings.Model), "/")
	i := slices.IndexFunc(providers, func(p provider) bool { return strings.EqualFold(p.name, name) })
	if i < 0 {
		return nil, unknownProvider(name)
	}
	p := providers[i]
	m := &model{provider: p.name, timeout: cmp.Or(settings.Timeout, DefaultTimeout), transport: settings.Transport}
	m.at.Model = cmp.Or(id, p.model)
	if m.at.Model == "" {
		return nil, misconfigured("No model is named.", fmt.Sprintf("The provider %s has no default model.", p.name),
			fmt.Sprintf("Set ASSAY_MODEL to %s/NAME, with the name that the server gives the model.", p.name))
	}
	var err error
	if m.keyVariable, m.at.Key, err = p.key(getenv); err != nil {
		return nil, err
	}
	if m.at.URL, err = p.address(cmp.Or(strings.TrimSpace(settings.URL), getenv(p.urlVariable), p.url)); err != nil {
		return nil, err
	}
	m.backend = p.connect(m.at)
	return m, nil
}

func (p provider) key(getenv func(string) string) (variable, key string, err error) {
	for _, variable = range p.keyVariables {
		if key = getenv(variable); key != "" {
			break
		}
	}
	switch {
	case key == "" && !p.keyOptional:
		err = misconfigured(fmt.Sprintf("The provider %s needs a key.", p.name), variable+" is not set.",
			fmt.Sprintf("Set %s, or unset ASSAY_MODEL to work with no model.", variable))
	case strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }):
		err = misconfigured("The model's key is not valid.", variable+" holds a space, a line break or a character that no key has.",
			fmt.Sprintf("Copy the key into %s again.", variable))
	}
	return variable, key, err
}

// address checks a URL, and never quotes a bad one, which may hold a secret.
func (p provider) address(raw string) (string, error) {
	remedy := "Set ASSAY_MODEL_URL to the server's address, such as http://localhost:8080/v1."
	if p.urlVariable != "" {
		remedy = fmt.Sprintf("Set %s or ASSAY_MODEL_URL to the resource's address, such as https://NAME.openai.azure.com.", p.urlVariable)
	}
	if raw == "" {
		return "", misconfigured("The model's server is not named.", fmt.Sprintf("The provider %s has no default address.", p.name), remedy)
	}
	u, err := url.Parse(raw)
	switch {
	case err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https":
		return "", misconfigured("The model's address is not valid.", "It is not an http:// or https:// URL.", remedy)
	case u.User != nil || u.RawQuery != "" || u.Fragment != "":
		return "", misconfigured("The model's address is not valid.", "It may not hold a user, a password, a query or a fragment.", remedy)
	}
	return strings.TrimRight(raw, "/"), nil
}

// Offer is what a provider needs to be told.
type Offer struct {
	Name     string `json:"name"`
	Model    string `json:"model" doc:"The default model, if there is one."`
	URL      string `json:"url" doc:"The default address, if there is one."`
	NeedsKey bool   `json:"needs_key"`
}

// Offers lists the providers.
func Offers() []Offer {
	offers := make([]Offer, len(providers))
	for i, p := range providers {
		offers[i] = Offer{Name: p.name, Model: p.model, URL: p.url, NeedsKey: !p.keyOptional}
	}
	return offers
}

func unknownProvider(name string) error {
	names := make([]string, len(providers))
	for i, p := range providers {
		names[i] = p.name
	}
	return misconfigured("The model's provider is unknown.", fmt.Sprintf("No provider is called %.20q.", name),
		fmt.Sprintf("Set ASSAY_MODEL to PROVIDER/MODEL, where PROVIDER is one of %s.", strings.Join(names, ", ")))
}

func misconfigured(what, cause, remedy string) error {
	return problem.New(what, cause, remedy).See("docs/models.md#settings")
}
