// Package apitest runs a whole server for a test, on loopback and in a home of its own.
package apitest

import (
	"context"
	"errors"
	"flag"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"assay/internal/api"
	"assay/internal/api/route"
	"assay/internal/app"
	"assay/internal/auth"
	"assay/internal/engine"
	"assay/internal/llm"
	"assay/internal/llm/llmtest"
	"assay/internal/query"
	"assay/internal/store/storetest"
)

// Main is the TestMain of a package that starts servers. Guarded SQL runs in a child of the test's binary.
func Main(m *testing.M) {
	engine.ServeIfChild()
	_ = flag.Set("rapid.seed", "1") // if the package uses rapid; the command line overrides it
	m.Run()
}

// Options are all optional.
type Options struct {
	// Settings get a new home, 500 rows and 15 January 2025, unless they say otherwise. Their sources, or
	// the demo, join the first organization.
	Settings app.Settings
	Serving  app.Serving
	Site     api.Site
	// Model plans what the instant planner declines. It is reached over HTTP, as a real one would be.
	Model llm.Model
	// Postgres keeps the state on the server that storetest names, and skips the test without one.
	// ASSAY_TEST_STORE=postgres sets it for every server.
	Postgres bool
	// Empty leaves out every member, as at a first start or in a home that has them already.
	Empty bool
}

// Server is a running server, with a client for each kind of caller. Each signs in as a browser does.
type Server struct {
	*app.Server
	// Address is the host and port that it listens on, whatever its URL.
	URL, Address, Home string
	// Stranger is not signed in. Outsider is the admin of a second organization.
	Stranger, Viewer, Member, Admin, Outsider *Client
	// SetupURL is the first admin's link, if the server is Empty and has no admin.
	SetupURL string
	// Stop shuts the server down before the test ends.
	Stop func()

	t        testing.TB
	log      *lockedText
	settings app.Settings
}

const grace = 5 * time.Second

// Start runs a server until the test ends.
func Start(t testing.TB, o Options) *Server {
	t.Helper()
	s := &Server{t: t, log: &lockedText{}}
	o.complete(t)
	s.settings = o.Settings
	listener, err := api.Listen(o.Site)
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	s.URL, s.Address, s.Home = listener.URL(), listener.Addr().String(), o.Settings.Home
	o.Serving.URL, o.Serving.Log = s.URL, slog.New(slog.NewTextHandler(s.log, nil))
	s.Server, err = app.NewServer(t.Context(), o.Settings, o.Serving)
	must(t, err)
	must(t, s.Start(t.Context()))

	transport := &http.Transport{}
	s.Stranger = &Client{t: t, base: "http://" + s.Address, header: http.Header{}, http: &http.Client{Transport: transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}}
	serving, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- listener.Serve(serving, s.Server, grace) }()
	s.Stop = sync.OnceFunc(func() {
		transport.CloseIdleConnections()
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(func() {
		if s.Stop(); t.Failed() {
			t.Logf("The server's warnings and errors:\n%s", s.troubles())
		}
	})
	s.populate(o.Empty)
	return s
}

func (o *Options) complete(t testing.TB) {
	if o.Settings.Home == "" {
		o.Settings.Home = t.TempDir()
	}
	if o.Settings.MaxRows == 0 {
		o.Settings.MaxRows = 500
	}
	if o.Settings.Today.IsZero() {
		o.Settings.Today = query.DateOf(time.Date(2025, time.January, 15, 0, 0, 0, 0, time.UTC))
	}
	if o.Site.Listen == "" {
		o.Site.Listen = "127.0.0.1:0"
	}
	if o.Postgres || os.Getenv("ASSAY_TEST_STORE") == "postgres" && o.Serving.Store == nil && o.Settings.Shared.DatabaseURL == "" {
		o.Serving.Store = databaseOf(t, o.Settings.Home)()
	}
	if o.Model != nil {
		served := llmtest.NewServer(o.Model)
		t.Cleanup(served.Close)
		o.Settings.Models.Name, o.Settings.Models.URL = "compatible/scripted", served.URL
	}
}

// databases holds a schema for each home, so that a server which starts again finds its state.
var databases sync.Map

func databaseOf(t testing.TB, home string) storetest.Opener {
	if _, isKnown := databases.Load(home); !isKnown {
		databases.Store(home, storetest.PostgresURL(t))
	}
	address, _ := databases.Load(home)
	return storetest.At(t, address.(string))
}

func (s *Server) populate(empty bool) {
	ctx := s.t.Context()
	_, err := s.Accounts.CommandLine(ctx)
	must(s.t, err)
	if empty {
		path, err := s.Accounts.SetupLink(ctx, auth.FirstOrganization)
		if must(s.t, err); path != "" {
			s.SetupURL = s.URL + path
		}
		return
	}
	second, err := s.Accounts.CreateOrganization(ctx, "Second")
	must(s.t, err)
	s.Admin = s.Join(auth.FirstOrganization, "Admin", auth.Admin)
	s.Member = s.Join(auth.FirstOrganization, "Member", auth.Member)
	s.Viewer = s.Join(auth.FirstOrganization, "Viewer", auth.Viewer)
	s.Outsider = s.Join(second.ID, "Outsider", auth.Admin)
}

// Join adds a member with no password, whose e-mail address is the name in lower case at example.com.
func (s *Server) Join(organization, name string, role auth.Role) *Client {
	s.t.Helper()
	caller, err := s.Accounts.AddMember(s.t.Context(), organization,
		auth.Newcomer{Name: name, Email: strings.ToLower(name) + "@example.com", Role: role})
	must(s.t, err)
	return s.SignIn(caller)
}

// SignIn starts a new session for a member.
func (s *Server) SignIn(caller auth.Caller) *Client {
	s.t.Helper()
	session, err := s.Accounts.StartSession(s.t.Context(), caller)
	must(s.t, err)
	cookie := &http.Cookie{Name: route.CookieName(s.URL, route.SessionCookie), Value: session.Secret}
	client := s.Stranger.With("Cookie", cookie.String())
	client.Caller, client.Cookie = caller, cookie
	return client
}

// ByToken returns a client of the same member that presents a new API token.
func (s *Server) ByToken(member *Client) *Client {
	s.t.Helper()
	token, err := s.Accounts.CreateToken(s.t.Context(), member.Caller, auth.TokenRequest{Name: "test"})
	must(s.t, err)
	client := s.Stranger.With("Authorization", "Bearer "+token.Secret)
	client.Caller = member.Caller
	return client
}

// Logged is all that the server has logged.
func (s *Server) Logged() string { return s.log.String() }

func (s *Server) troubles() string {
	var kept strings.Builder
	for line := range strings.Lines(s.Logged()) {
		if !strings.Contains(line, "level=INFO") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

type lockedText struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *lockedText) Write(entry []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(entry)
}

func (l *lockedText) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v (%v)", err, errors.Unwrap(err))
	}
}
