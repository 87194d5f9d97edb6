// Package switches says which optional parts are on for an organization or a member, through OpenFeature.
package switches

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/open-feature/go-sdk/openfeature"
	"github.com/open-feature/go-sdk/openfeature/isolated"

	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/store"
)

const docsPage = "docs/server.md"

// Name is a switch, and its key in an outside service.
type Name string

// The switches. Each is on until it is turned off.
const (
	Companion    Name = "companion"
	Mentions     Name = "mentions"
	Audits       Name = "audits"
	TeamView     Name = "team_view"
	UsageReports Name = "usage_reports"
)

// Names lists the switches in the order that pages show them.
var Names = []Name{Companion, Mentions, Audits, TeamView, UsageReports}

// Config is what switches need. With a zero Service, admins set them.
type Config struct {
	Store   *store.Store
	People  *auth.Accounts
	Service Service
	Log     *slog.Logger
	Now     func() time.Time
}

// Switches is safe for concurrent use.
type Switches struct {
	config Config
	api    *openfeature.EvaluationAPI
	client *openfeature.Client
	// answers is nil unless a service drives the switches.
	answers *memory
}

// New binds a provider to an OpenFeature API of its own, so that two servers in one process share nothing.
func New(ctx context.Context, config Config) (*Switches, error) {
	s := &Switches{config: config, api: isolated.NewAPI()}
	var provider openfeature.FeatureProvider = &stored{store: config.Store}
	if config.Service != (Service{}) {
		var err error
		if provider, err = config.Service.provider(); err != nil {
			return nil, err
		}
		s.answers = &memory{now: config.Now, log: config.Log, known: map[question]remembered{}}
	}
	domain := openfeature.WithDomain("assay")
	s.client = s.api.NewClient(domain)
	return s, s.api.SetProviderAndWait(ctx, provider, domain)
}

// Close ends the provider.
func (s *Switches) Close(ctx context.Context) { _ = s.api.Shutdown(ctx) }

// question has no member when it is about a whole organization.
type question struct {
	organization, member string
	name                 Name
}

// On reports whether a switch is on for a member. An error means that it is not known, which is not "off".
func (s *Switches) On(ctx context.Context, caller auth.Caller, name Name) (bool, error) {
	return s.answer(ctx, question{caller.Organization, caller.ID, name})
}

// OnFor is On for work that no member asked for, such as a daily audit.
func (s *Switches) OnFor(ctx context.Context, organization string, name Name) (bool, error) {
	return s.answer(ctx, question{organization: organization, name: name})
}

// Require returns a Forbidden error if a switch is off for a member.
func (s *Switches) Require(ctx context.Context, caller auth.Caller, name Name) error {
	if on, err := s.On(ctx, caller, name); on || err != nil {
		return err
	}
	return problem.New("This part of Assay is switched off.",
		fmt.Sprintf("The switch %q is off for you or your organization.", name),
		"Ask an admin to turn it on.").OfKind(problem.Forbidden).See(docsPage)
}

// All returns a member's switches, less those whose state is not known.
func (s *Switches) All(ctx context.Context, caller auth.Caller) map[string]bool {
	all := map[string]bool{}
	var mu sync.Mutex
	var asking sync.WaitGroup
	for _, name := range Names {
		asking.Go(func() {
			if on, err := s.On(ctx, caller, name); err == nil {
				mu.Lock()
				defer mu.Unlock()
				all[string(name)] = on
			}
		})
	}
	asking.Wait()
	return all
}

func (s *Switches) answer(ctx context.Context, q question) (bool, error) {
	if s.answers != nil {
		return s.answers.recall(ctx, q, s.askService)
	}
	on, err := s.evaluate(ctx, q, map[string]any{})
	if known, ok := errors.AsType[*problem.Error](err); ok {
		return false, known
	}
	return on, err
}

func (s *Switches) evaluate(ctx context.Context, q question, attributes map[string]any) (bool, error) {
	key := q.organization
	if attributes[organizationKey] = q.organization; q.member != "" {
		key, attributes[memberKey] = q.member, q.member
	}
	details, err := s.client.BooleanValueDetails(ctx, string(q.name), true, openfeature.NewEvaluationContext(key, attributes))
	if details.ErrorCode == openfeature.FlagNotFoundCode {
		return true, nil
	}
	return details.Value && err == nil, err
}

// The attributes of an evaluation.
const (
	organizationKey = "organization"
	memberKey       = "member"
	emailKey        = "email"
)
