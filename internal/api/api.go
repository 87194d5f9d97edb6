// Package api is the HTTP door. It translates requests into calls, and decides nothing.
package api

import (
	"encoding/json"
	"net/http"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"assay/internal/api/accounts"
	"assay/internal/api/agents"
	"assay/internal/api/analyses"
	"assay/internal/api/conversations"
	"assay/internal/api/inbox"
	"assay/internal/api/mappings"
	"assay/internal/api/monitors"
	"assay/internal/api/orders"
	"assay/internal/api/oversight"
	"assay/internal/api/policies"
	"assay/internal/api/route"
	"assay/internal/api/slack"
	"assay/internal/api/sources"
	"assay/internal/api/team"
	"assay/internal/app"
	"assay/internal/problem"
	"assay/internal/web"
)

// parts lists what adds routes.
var parts = []func(*route.Router, *app.Server){accounts.Mount, sources.Mount, policies.Mount, conversations.Mount,
	analyses.Mount, mappings.Mount, orders.Mount, monitors.Mount, inbox.Mount, team.Mount, agents.Mount, slack.Mount,
	oversight.Mount}

const (
	healthPath  = "/healthz"
	metricsPath = "/metrics"
)

// handler serves the API, the pages, and the three paths for machines.
func (l *Listener) handler(s *app.Server) http.Handler {
	mux, measures := http.NewServeMux(), newMetrics()
	mount(mux, s, l.site.AsksPerMinute)
	document := sync.OnceValues(func() ([]byte, error) { return json.Marshal(Describe(s)) })
	mux.HandleFunc("GET /openapi.json", func(w http.ResponseWriter, r *http.Request) {
		text, err := document()
		respond(w, r, text, err)
	})
	mux.HandleFunc("GET "+healthPath, func(w http.ResponseWriter, r *http.Request) {
		respond(w, r, []byte(`{"status":"ok"}`+"\n"), s.Check(r.Context()))
	})
	mux.Handle("GET "+metricsPath, l.forOperator(measures.handler()))
	mux.Handle("/api/", unknown(mux))
	mux.Handle("/", pages(unknown(mux)))
	return l.observed(s, measures, l.guarded(mux))
}

func mount(mux *http.ServeMux, s *app.Server, asksPerMinute int) *route.Router {
	router := route.New(mux, s.Identify, asksPerMinute, s.Now)
	router.Record = s.Record
	for _, add := range parts {
		add(router, s)
	}
	return router
}

// Describe returns the OpenAPI document that a server gives at /openapi.json.
func Describe(s *app.Server) *huma.OpenAPI { return mount(http.NewServeMux(), s, 0).Document() }

func respond(w http.ResponseWriter, r *http.Request, text []byte, err error) {
	if err != nil {
		route.Of(r.Context()).FailWith(http.StatusServiceUnavailable, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(text)
}

func isRead(r *http.Request) bool { return r.Method == http.MethodGet || r.Method == http.MethodHead }

func pages(otherwise http.Handler) http.Handler {
	site := web.Handler()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isRead(r) {
			site.ServeHTTP(w, r)
		} else {
			otherwise.ServeHTTP(w, r)
		}
	})
}

// unknown refuses what no route takes, and names the methods that the path does take.
func unknown(mux *http.ServeMux) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var allowed []string
		for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
			if _, pattern := mux.Handler(&http.Request{Method: method, URL: r.URL}); strings.HasPrefix(pattern, method) {
				allowed = append(allowed, method)
			}
		}
		x := route.Of(r.Context())
		if len(allowed) == 0 {
			x.Fail(problem.New("There is no such route.", "The API has nothing at this path.", "See /openapi.json for its routes.").
				OfKind(problem.NotFound).See("docs/api.md"))
			return
		}
		methods := strings.Join(allowed, ", ")
		w.Header().Set("Allow", methods)
		x.FailWith(http.StatusMethodNotAllowed, problem.New("The route does not take this method.", "It takes "+methods+".",
			"See /openapi.json for what each does.").See("docs/api.md"))
	})
}
