package app

import (
	"cmp"
	"os"
	"strings"
	"time"

	"assay/internal/llm/provider"
	"assay/internal/planner/verified/router"
	"assay/internal/problem"
	"assay/internal/workspace"
)

// Models are the settings of the language models. Keys come from the environment, and are read only
// for a model that is chosen here.
type Models struct {
	// Name is the "provider/model" that plans. Empty means that there is none.
	Name, URL string
	// Router is the one that matches rewordings to verified questions. Empty means that there is none.
	Router, RouterURL string
	// Embedding is the one that gives documents their vectors. Empty means that search goes by words alone.
	Embedding, EmbeddingURL string
	// Timeout bounds one call. Zero means the provider's default.
	Timeout time.Duration
	// HideValues keeps every value in the data from both.
	HideValues bool
}

func (s Settings) usesModel() bool { return s.Models.Name != "" && s.Planner != onlyInstant }

func (s Settings) usesVerified() bool {
	return !s.unverified && s.Planner != onlyInstant && s.Planner != onlyModel
}

func (s Settings) usesRouter() bool { return s.Models.Router != "" && s.usesVerified() }

// connect checks the settings of the models in use. It sends nothing.
func (s Settings) connect() (m workspace.Models, err error) {
	m = workspace.Models{RouterName: s.Models.Router, Timeout: s.Models.Timeout, HideValues: s.Models.HideValues}
	if s.usesModel() {
		if m.Planner, err = provider.New(s.Models.planner()); err != nil {
			return m, err
		}
	}
	if s.usesRouter() {
		m.Router, err = s.Models.judge()
	}
	return m, err
}

func (m Models) planner() provider.Settings {
	return provider.Settings{Model: m.Name, URL: m.URL, Timeout: m.Timeout, Getenv: os.Getenv}
}

func (m Models) router() provider.Settings { return m.beside(m.Router, m.RouterURL, routerVariables) }

// beside gives the settings of a second model. It shares the planner's address only with the same provider,
// whose key goes there already. A server's own key is shared only with that server.
func (m Models) beside(name, url string, variables *strings.Replacer) provider.Settings {
	s := provider.Settings{Model: name, URL: url, Timeout: m.Timeout}
	if s.URL == "" && providerOf(name) == providerOf(m.Name) {
		s.URL = m.URL
	}
	s.Getenv = func(variable string) string {
		own := os.Getenv(variables.Replace(variable))
		if own == "" && s.URL == m.URL {
			return os.Getenv(variable)
		}
		return own
	}
	return s
}

// routerVariables turns the planner's variables into the router's. They share a time limit.
var routerVariables = strings.NewReplacer("ASSAY_MODEL_TIMEOUT", "ASSAY_MODEL_TIMEOUT", "ASSAY_MODEL", "ASSAY_ROUTER_MODEL")

// aboutRouter makes a provider's error name the router's settings.
func aboutRouter(err error) error {
	if err == nil {
		return nil
	}
	p := problem.From(err)
	p.Cause, p.Remediation = routerVariables.Replace(p.Cause), routerVariables.Replace(p.Remediation)
	return p
}

func providerOf(model string) string {
	name, _, _ := strings.Cut(model, "/")
	return name
}

func (m Models) judge() (router.Judge, error) {
	if maker, name, _ := strings.Cut(m.Router, "/"); maker == router.JevProvider {
		return router.NewJev(name, os.Getenv("TYPESAFE_API_KEY"), cmp.Or(m.RouterURL, os.Getenv("TYPESAFE_BASE_URL")))
	}
	model, err := provider.New(m.router())
	if err != nil {
		return nil, aboutRouter(err)
	}
	return router.ModelJudge(model), nil
}
