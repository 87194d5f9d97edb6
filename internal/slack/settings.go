package slack

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/slack-go/slack"

	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/store"
)

// Settings are what an admin sees. The secrets are never shown again.
type Settings struct {
	Workspace string    `json:"workspace" doc:"The name of the Slack workspace, or empty if none is connected."`
	EventsURL string    `json:"events_url" doc:"The request URL to give Slack."`
	Channels  []Channel `json:"channels" nullable:"false"`
}

// Channel is one where answers may be posted, for all in it to read.
type Channel struct {
	ID      string   `json:"id" pattern:"^[CG][A-Z0-9]{2,30}$" doc:"Slack's id for it."`
	Name    string   `json:"name,omitempty" maxLength:"80"`
	Sources []string `json:"sources" minItems:"1" maxItems:"200" nullable:"false" doc:"Answers there read only these, and only those that the asker may use."`
}

// Channels replaces those that are allowed.
type Channels struct {
	Channels []Channel `json:"channels" maxItems:"500" nullable:"false"`
}

// Credentials are from the app's pages at Slack.
type Credentials struct {
	Token         string `json:"token" minLength:"1" maxLength:"500" doc:"The bot's token."`
	SigningSecret string `json:"signing_secret" minLength:"16" maxLength:"500"`
}

// Settings returns the organization's.
func (s *Service) Settings(ctx context.Context, caller auth.Caller) (Settings, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return Settings{}, err
	}
	a, err := s.appOf(ctx, caller.Organization)
	if errors.Is(err, errNoApp) {
		err = nil
	}
	return Settings{a.teamName, s.URL + "/api/v1/slack/events/" + caller.Organization, append([]Channel{}, a.channels...)}, err
}

// Connect tries the token, and keeps both secrets. The channels stay only if the workspace is the same.
func (s *Service) Connect(ctx context.Context, caller auth.Caller, c Credentials) (Settings, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return Settings{}, err
	}
	who, err := s.client(c.Token).AuthTestContext(ctx)
	if refusal, ok := errors.AsType[sdk.SlackErrorResponse](err); ok {
		return Settings{}, problem.New("Slack refused the token.", fmt.Sprintf("It said: %s.", refusal.Err),
			"Copy the Bot User OAuth Token again from the app's page.").OfKind(problem.Usage).See(docsPage)
	} else if err != nil {
		return Settings{}, problem.New("Slack could not be reached.", "The server got no reply from it.",
			"Check that the server may reach slack.com.").OfKind(problem.Conflict).See(docsPage).Because(err)
	}
	token, tokenErr := s.Secrets.Seal(caller.Organization, tokenPurpose, c.Token)
	signing, err := s.Secrets.Seal(caller.Organization, secretPurpose, c.SigningSecret)
	if err = cmp.Or(tokenErr, err); err != nil {
		return Settings{}, err
	}
	err = s.Store.Write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "DELETE FROM slack_apps WHERE organization = $1 AND team_id <> $2", caller.Organization, who.TeamID)
		if err == nil {
			_, err = tx.ExecContext(ctx, `INSERT INTO slack_apps (organization, team_id, team_name, sealed_token, sealed_secret, channels)
				VALUES ($1, $2, $3, $4, $5, '[]') ON CONFLICT (organization) DO UPDATE SET team_name = $3, sealed_token = $4, sealed_secret = $5`,
				caller.Organization, who.TeamID, store.Text(cmp.Or(who.Team, who.TeamID)), token, signing)
		}
		if err != nil {
			return err
		}
		return s.record(ctx, tx, caller, cmp.Or(who.Team, who.TeamID), auditlog.Details{"to": "connected"})
	})
	return s.changed(ctx, caller, err)
}

// Disconnect forgets the app, its channels and which threads were whose.
func (s *Service) Disconnect(ctx context.Context, caller auth.Caller) (Settings, error) {
	err := caller.Require(auth.Admin)
	if err == nil {
		err = s.Store.Write(ctx, func(tx *sql.Tx) error {
			if had, err := store.Changed(ctx, tx, "DELETE FROM slack_apps WHERE organization = $1", caller.Organization); !had {
				return err
			}
			return s.record(ctx, tx, caller, "", auditlog.Details{"to": "disconnected"})
		})
	}
	return s.changed(ctx, caller, err)
}

// Allow sets the channels. An admin can add to one only the sources that they may use themselves.
func (s *Service) Allow(ctx context.Context, caller auth.Caller, c Channels) (Settings, error) {
	before, err := s.Settings(ctx, caller)
	if err != nil {
		return Settings{}, err
	}
	usable, err := s.Workspaces.Usable(ctx, caller)
	if err != nil {
		return Settings{}, err
	}
	for _, channel := range c.Channels {
		had := allowedIn(before.Channels, channel.ID)
		if slices.ContainsFunc(channel.Sources, func(id string) bool { return !slices.Contains(usable, id) && !slices.Contains(had, id) }) {
			return Settings{}, problem.Missing("source")
		}
	}
	return s.changed(ctx, caller, s.Store.Write(ctx, func(tx *sql.Tx) error {
		touched, err := store.Changed(ctx, tx, "UPDATE slack_apps SET channels = $2 WHERE organization = $1", caller.Organization,
			store.JSON(c.Channels))
		if err == nil && !touched && len(c.Channels) > 0 {
			err = problem.Missing("Slack app")
		}
		// One entry for each channel whose sources change.
		for _, channel := range slices.Concat(c.Channels, before.Channels) {
			was, is := allowedIn(before.Channels, channel.ID), allowedIn(c.Channels, channel.ID)
			if err == nil && !slices.Equal(was, is) && (is == nil || slices.Equal(is, channel.Sources)) {
				err = s.record(ctx, tx, caller, strings.TrimSpace(channel.Name+" "+channel.ID),
					auditlog.Details{"sources": cmp.Or(strings.Join(is, " "), "-")})
			}
		}
		return err
	}))
}

func (s *Service) record(ctx context.Context, tx *sql.Tx, caller auth.Caller, subject string, details auditlog.Details) error {
	return auditlog.Record(ctx, tx, s.Now(), caller.Actor(),
		auditlog.Event{Action: auditlog.SlackChanged, Subject: subject, Details: details})
}

func (s *Service) changed(ctx context.Context, caller auth.Caller, err error) (Settings, error) {
	if err != nil {
		return Settings{}, err
	}
	return s.Settings(ctx, caller)
}

func allowedIn(channels []Channel, id string) []string {
	if at := slices.IndexFunc(channels, func(c Channel) bool { return c.ID == id }); at >= 0 {
		return channels[at].Sources
	}
	return nil
}
