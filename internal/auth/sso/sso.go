// Package sso asks an OpenID Connect provider who someone is.
package sso

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/secret"
)

const (
	docsPage = "docs/members.md#single-sign-on"
	purpose  = "sign-in attempt"
	timeout  = 15 * time.Second
	// AttemptLife is how long a person may spend at the provider.
	AttemptLife = 15 * time.Minute
)

// Settings name the provider. Only the operator can give them, so its address may be a private one.
type Settings struct {
	Issuer, ClientID, ClientSecret string
	// Label is its name on the sign-in page. Empty means the issuer's host.
	Label string
}

// Provider is safe for concurrent use.
type Provider struct {
	Settings
	secrets *secret.Keeper
	now     func() time.Time
	// discovered is filled at first use, so that a provider which is down does not stop the server.
	discovered atomic.Pointer[oidc.Provider]
}

// New checks the settings, and sends nothing. It returns nil if there are none.
func New(s Settings, secrets *secret.Keeper, now func() time.Time) (*Provider, error) {
	if s == (Settings{}) {
		return nil, nil
	}
	issuer, err := url.Parse(s.Issuer)
	if err != nil || s.ClientID == "" || !isProtected(issuer) {
		return nil, problem.New("Single sign-on cannot be set up.", "It needs an issuer with an https:// address, and a client id.",
			"Set ASSAY_OIDC_ISSUER and ASSAY_OIDC_CLIENT_ID.").OfKind(problem.Usage).See(docsPage)
	}
	s.Label = cmp.Or(s.Label, issuer.Hostname())
	return &Provider{Settings: s, secrets: secrets, now: now}, nil
}

func isProtected(issuer *url.URL) bool {
	ip, _ := netip.ParseAddr(issuer.Hostname())
	isLocal := ip.IsLoopback() || issuer.Hostname() == "localhost"
	return issuer.Scheme == "https" && issuer.Host != "" || issuer.Scheme == "http" && isLocal
}

// Errand is what a person set out to do.
type Errand struct {
	auth.Arrival
	// Next is a path on this server. Browsers take a second slash or a backslash for the start of another host.
	Next string `json:"next,omitempty" maxLength:"500" pattern:"^/([^/\\\\\\x00-\\x20][^\\\\\\x00-\\x20]*)?$" doc:"The next page."`
}

// attempt ties the provider's reply to the browser that set out. That browser keeps it, sealed.
type attempt struct {
	Errand
	State, Nonce, Verifier, Callback string
	Expires                          time.Time
}

// Begin returns the provider's page to send a browser to, and a ticket for that browser to bring to Finish.
func (p *Provider) Begin(ctx context.Context, callback string, errand Errand) (page, ticket string, err error) {
	provider, err := p.discover(bounded(ctx))
	if err != nil {
		return "", "", err
	}
	a := attempt{errand, rand.Text(), rand.Text(), oauth2.GenerateVerifier(), callback, p.now().Add(AttemptLife)}
	plain, err := json.Marshal(a)
	if err != nil {
		return "", "", err
	}
	ticket, err = p.secrets.Seal("", purpose, string(plain))
	return p.client(provider, a).AuthCodeURL(a.State, oidc.Nonce(a.Nonce), oauth2.S256ChallengeOption(a.Verifier)), ticket, err
}

// Finish checks the provider's reply, and returns who it vouches for.
func (p *Provider) Finish(ctx context.Context, ticket, state, code string) (auth.Identity, Errand, error) {
	a, err := p.resume(ticket, state)
	if err == nil && code == "" {
		err = errors.New("the provider sent no code")
	}
	var who auth.Identity
	if err == nil {
		who, err = p.identify(bounded(ctx), a, code)
	}
	if err != nil {
		return auth.Identity{}, Errand{}, problem.New("You could not be signed in.",
			"The identity provider refused, its reply was not valid, or it took too long.",
			"Try again. If it repeats, the server's log has the reason.").OfKind(problem.Stranger).See(docsPage).Because(err)
	}
	return who, a.Errand, nil
}

func (p *Provider) resume(ticket, state string) (a attempt, err error) {
	plain, err := p.secrets.Open("", purpose, ticket)
	if err != nil || json.Unmarshal([]byte(plain), &a) != nil || p.now().After(a.Expires) {
		return a, errors.New("this browser has begun no sign-in, or began it too long ago")
	}
	if subtle.ConstantTimeCompare([]byte(state), []byte(a.State)) != 1 {
		return a, errors.New("the reply is for another sign-in than this browser began")
	}
	return a, nil
}

func bounded(ctx context.Context) context.Context {
	return oidc.ClientContext(ctx, &http.Client{Timeout: timeout})
}

func (p *Provider) discover(ctx context.Context) (*oidc.Provider, error) {
	if known := p.discovered.Load(); known != nil {
		return known, nil
	}
	found, err := oidc.NewProvider(ctx, p.Issuer)
	if err != nil {
		return nil, problem.New("The identity provider cannot be used.", "It does not answer, or calls itself by another address.",
			"Try again. If it repeats, whoever runs Assay should check ASSAY_OIDC_ISSUER and the log.").See(docsPage).Because(err)
	}
	p.discovered.Store(found)
	return found, nil
}

func (p *Provider) client(provider *oidc.Provider, a attempt) *oauth2.Config {
	return &oauth2.Config{ClientID: p.ClientID, ClientSecret: p.ClientSecret, Endpoint: provider.Endpoint(), RedirectURL: a.Callback,
		Scopes: scopesOf(provider)}
}
