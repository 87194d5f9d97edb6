// Package slack answers mentions and direct messages in Slack, under the asker's own access.
package slack

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	sdk "github.com/slack-go/slack"

	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/jobs"
	"assay/internal/problem"
	"assay/internal/secret"
	"assay/internal/store"
	"assay/internal/workspace"
)

const (
	docsPage = "docs/slack.md"
	// What the two secrets are sealed for.
	tokenPurpose, secretPurpose = "slack token", "slack signing secret"
)

// Sealed lists where the service keeps secrets.
var Sealed = []secret.Place{
	{Table: "slack_apps", Column: "sealed_token", Purpose: tokenPurpose},
	{Table: "slack_apps", Column: "sealed_secret", Purpose: secretPurpose},
}

// Config is what the service needs.
type Config struct {
	Store         *store.Store
	Jobs          *jobs.Runner
	Secrets       *secret.Keeper
	People        *auth.Accounts
	Workspaces    workspace.Opener
	Conversations *conversation.Service
	HTTP          *http.Client
	// URL is Assay's own address, and API is Slack's, if not the usual.
	URL, API string
	Now      func() time.Time
}

// Service is every organization's Slack app.
type Service struct {
	Config
	replies jobs.Kind[message]
}

// New registers the job that replies.
func New(c Config) *Service {
	s := &Service{Config: c}
	s.replies = jobs.Register(c.Jobs, jobs.Options{Queue: jobs.Queue{Name: "slack", Workers: 4}}, s.reply)
	return s
}

// app is an organization's row.
type app struct {
	organization, teamID, teamName string
	sealedToken, sealedSecret      string
	channels                       []Channel
}

func (a *app) fields() []any {
	return []any{&a.organization, &a.teamID, &a.teamName, &a.sealedToken, &a.sealedSecret, store.JSON(&a.channels)}
}

var errNoApp = errors.New("the organization has no Slack app")

func (s *Service) appOf(ctx context.Context, organization string) (app, error) {
	apps, err := store.Rows(ctx, s.Store, (*app).fields,
		"SELECT organization, team_id, team_name, sealed_token, sealed_secret, channels FROM slack_apps WHERE organization = $1",
		store.Text(organization))
	if len(apps) == 0 {
		return app{}, cmp.Or[error](err, problem.Missing("Slack app").Because(errNoApp))
	}
	return apps[0], err
}

func (s *Service) client(token string) *sdk.Client {
	return sdk.New(token, sdk.OptionHTTPClient(s.HTTP), sdk.OptionAPIURL(cmp.Or(s.API, sdk.APIURL)))
}
