package slack

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"time"

	sdk "github.com/slack-go/slack"

	"assay/internal/problem"
	"assay/internal/store"
)

// message is a question that waits for its reply.
type message struct {
	Organization, Event   string
	User, Channel, Thread string
	Text                  string
	// IsDirect is set where only the asker reads the reply, and IsShared where people of another company do.
	IsDirect, IsShared bool
}

// Kind names the job.
func (message) Kind() string { return "slack.reply" }

// Receipt is the reply to an event.
type Receipt struct {
	Challenge string `json:"challenge,omitempty"`
}

type envelope struct {
	Type, Challenge string
	Team            string `json:"team_id"`
	ID              string `json:"event_id"`
	IsShared        bool   `json:"is_ext_shared_channel"`
	Event           struct {
		Type, Subtype, User, Channel, Text, TS string
		Thread                                 string `json:"thread_ts"`
		ChannelType                            string `json:"channel_type"`
		Bot                                    string `json:"bot_id"`
	}
}

// eventsKept is longer than Slack goes on sending an event again.
const eventsKept = 48 * time.Hour

// Receive takes an event that Slack signed. Slack waits only three seconds, so the answer is a job.
func (s *Service) Receive(ctx context.Context, organization string, header http.Header, body []byte) (Receipt, error) {
	a, err := s.signedFor(ctx, organization, header, body)
	if err != nil {
		return Receipt{}, err
	}
	var e envelope
	// Events of other kinds have other shapes, and an error would make Slack turn them all off.
	_ = json.Unmarshal(body, &e)
	said := e.Event
	isDirect := said.Type == "message" && said.ChannelType == "im"
	if e.Type != "event_callback" || e.Team != a.teamID || !isDirect && said.Type != "app_mention" || said.Bot != "" || said.Subtype != "" {
		return Receipt{e.Challenge}, nil
	}
	m := message{organization, e.ID, said.User, said.Channel, cmp.Or(said.Thread, said.TS), store.Text(typed(said.Text)), isDirect, e.IsShared}
	return Receipt{}, s.Store.Write(ctx, func(tx *sql.Tx) error {
		now := s.Now()
		if _, err := tx.ExecContext(ctx, "DELETE FROM slack_events WHERE received_at < $1", now.Add(-eventsKept).UnixMicro()); err != nil {
			return err
		}
		isNew, err := store.Changed(ctx, tx, "INSERT INTO slack_events (organization, id, received_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
			organization, store.Text(e.ID), now.UnixMicro())
		if !isNew {
			return err
		}
		return s.replies.EnqueueTx(ctx, tx, m)
	})
}

// signedFor gives one error for a wrong signature and for no app, so that organizations cannot be probed.
func (s *Service) signedFor(ctx context.Context, organization string, header http.Header, body []byte) (app, error) {
	unsigned := problem.New("The request is not from Slack.", "Its signature is missing, wrong or over five minutes old.",
		"Connect the app in Assay's settings with its signing secret, and check the server's clock.").OfKind(problem.Stranger).See(docsPage)
	a, err := s.appOf(ctx, organization)
	if errors.Is(err, errNoApp) {
		return a, unsigned
	} else if err != nil {
		return a, err
	}
	signing, err := s.Secrets.Open(organization, secretPurpose, a.sealedSecret)
	if err != nil {
		return a, err
	}
	verifier, err := sdk.NewSecretsVerifier(header, signing)
	if err == nil {
		_, _ = verifier.Write(body)
		err = verifier.Ensure()
	}
	if err != nil {
		// The library's error holds the right signature.
		return a, unsigned
	}
	return a, nil
}

var (
	mention   = regexp.MustCompile(`<[@!][^>]*>[,:]?`)
	link      = regexp.MustCompile(`<(?:[^|>]*\|)?([^>]*)>`)
	unescaped = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&")
)

// typed returns a message as its writer typed it, less the mentions.
func typed(text string) string {
	return strings.TrimSpace(unescaped.Replace(link.ReplaceAllString(mention.ReplaceAllString(text, ""), "$1")))
}
