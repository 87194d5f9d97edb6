package notify

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"assay/internal/auth"
	"assay/internal/locale"
	"assay/internal/notify/webhook"
	"assay/internal/problem"
	"assay/internal/secret"
	"assay/internal/store"
)

const (
	maxChannels    = 50
	maxChannelName = 80
	sealedFor      = "channel"
)

// Sealed lists where channels keep secrets.
var Sealed = []secret.Place{
	{Table: "channels", Column: "sealed_url", Purpose: sealedFor},
	{Table: "channels", Column: "sealed_secret", Purpose: sealedFor},
}

// Kind is a way out of the app.
type Kind string

// The kinds. A channel is Slack or Webhook.
const (
	Mail    Kind = "mail"
	Slack   Kind = "slack"
	Webhook Kind = "webhook"
)

// Channel is an outside address that notices can be sent to.
type Channel struct {
	ID     string `json:"id"`
	Kind   Kind   `json:"kind" enum:"slack,webhook"`
	Name   string `json:"name"`
	Host   string `json:"host,omitempty" doc:"For admins. The rest of the address is never shown."`
	Secret string `json:"secret,omitempty" doc:"Signs a webhook's messages. Given once, when the channel is made."`
}

// NewChannel asks for a channel.
type NewChannel struct {
	Kind Kind   `json:"kind" enum:"slack,webhook"`
	Name string `json:"name"`
	URL  string `json:"url" maxLength:"2000"`
}

type channel struct {
	Channel
	sealedURL, sealedSecret string
}

const selectChannels = "SELECT id, kind, name, host, sealed_url, sealed_secret FROM channels WHERE organization = $1"

func (c *channel) fields() []any {
	return []any{&c.ID, &c.Kind, &c.Name, &c.Host, &c.sealedURL, &c.sealedSecret}
}

// Channels lists by name those that the caller may send to.
func (s *Service) Channels(ctx context.Context, caller auth.Caller) ([]Channel, error) {
	if err := caller.Require(auth.Member); err != nil {
		return nil, err
	}
	found, err := store.Rows(ctx, s.config.Store, (*channel).fields, selectChannels+" ORDER BY name", caller.Organization)
	channels := []Channel{}
	for _, c := range found {
		if !caller.Is(auth.Admin) {
			c.Host = ""
		}
		channels = append(channels, c.Channel)
	}
	return channels, err
}

// CheckChannels returns an error unless the caller may send to all of some channels.
func (s *Service) CheckChannels(ctx context.Context, caller auth.Caller, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	channels, err := s.Channels(ctx, caller)
	for _, id := range ids {
		if err == nil && !slices.ContainsFunc(channels, func(c Channel) bool { return c.ID == id }) {
			return problem.Missing("channel")
		}
	}
	return err
}

// AddChannel lets an admin set one up.
func (s *Service) AddChannel(ctx context.Context, caller auth.Caller, n NewChannel) (Channel, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return Channel{}, err
	}
	n.Name, n.URL = strings.TrimSpace(locale.Printable(n.Name)), strings.TrimSpace(n.URL)
	if n.Name == "" || utf8.RuneCountInString(n.Name) > maxChannelName {
		return Channel{}, refused(problem.Usage, "The channel's name does not fit.",
			fmt.Sprintf("A name has 1 to %d characters.", maxChannelName), "Give a short name that members will recognize.")
	}
	if err := s.config.Egress.CheckURL(ctx, n.URL); err != nil {
		return Channel{}, err
	}
	address, _ := url.Parse(n.URL) // CheckURL has parsed it
	c := Channel{ID: rand.Text(), Kind: n.Kind, Name: n.Name, Host: address.Host}
	if n.Kind == Webhook {
		c.Secret = webhook.NewSecret()
	}
	sealedURL, urlErr := s.config.Secrets.Seal(caller.Organization, sealedFor, n.URL)
	sealedSecret, err := s.config.Secrets.Seal(caller.Organization, sealedFor, c.Secret)
	if err = cmp.Or(urlErr, err); err != nil {
		return Channel{}, err
	}
	added, err := s.config.Store.Change(ctx, `INSERT INTO channels (organization, id, kind, name, host, sealed_url, sealed_secret)
		SELECT $1, $2, $3, $4, $5, $6, $7 WHERE (SELECT count(*) FROM channels WHERE organization = $1) < $8 ON CONFLICT DO NOTHING`,
		caller.Organization, c.ID, c.Kind, c.Name, store.Text(c.Host), sealedURL, sealedSecret, maxChannels)
	if err == nil && !added {
		err = refused(problem.Conflict, "The channel was not added.",
			fmt.Sprintf("Another has that name, or your organization has %d already.", maxChannels),
			"Choose another name, or delete a channel.")
	}
	return c, err
}

// DeleteChannel lets an admin delete one. What is still sent to it fails.
func (s *Service) DeleteChannel(ctx context.Context, caller auth.Caller, id string) error {
	if err := caller.Require(auth.Admin); err != nil {
		return err
	}
	found, err := s.config.Store.Change(ctx, "DELETE FROM channels WHERE organization = $1 AND id = $2",
		caller.Organization, store.Text(id))
	if err == nil && !found {
		return problem.Missing("channel")
	}
	return err
}

// TestChannel lets an admin send a message now, once. Its error says why the message did not arrive.
func (s *Service) TestChannel(ctx context.Context, caller auth.Caller, id string) error {
	if err := caller.Require(auth.Admin); err != nil {
		return err
	}
	c, err := s.channel(ctx, caller.Organization, id)
	if err != nil {
		return err
	}
	if err := s.post(ctx, caller.Organization, c, s.testMessage(caller)); err != nil {
		return testFailed(err, "Check the address with whoever runs the receiver. To change it, add the channel again.")
	}
	return nil
}

func (s *Service) channel(ctx context.Context, organization, id string) (channel, error) {
	found, err := store.Rows(ctx, s.config.Store, (*channel).fields, selectChannels+" AND id = $2", organization, store.Text(id))
	if len(found) == 0 {
		return channel{}, cmp.Or[error](err, problem.Missing("channel"))
	}
	return found[0], nil
}

func (s *Service) testMessage(caller auth.Caller) message {
	l := caller.Language
	return message{ID: "msg_" + rand.Text(), Severity: Info, URL: s.address("/notices"), CreatedAt: s.config.Now().UTC(),
		language: l, isTest: true,
		Text: Text{Title: l.Template("notice.test.title"), Body: l.Say(locale.M("notice.test.body", "name", caller.Name))}}
}

func testFailed(err error, remedy string) error {
	return refused(problem.Conflict, "The test message did not arrive.", failureOf(err).cause, remedy).Because(err)
}
