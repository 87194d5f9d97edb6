package slack

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	sdk "github.com/slack-go/slack"

	"assay/internal/answer"
	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/chart"
	"assay/internal/conversation"
	"assay/internal/jobs"
	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/store"
)

// replier answers one message.
type replier struct {
	*Service
	message
	app    app
	client *sdk.Client
	caller auth.Caller
}

func (s *Service) reply(ctx context.Context, m message) error {
	a, err := s.appOf(ctx, m.Organization)
	if errors.Is(err, errNoApp) {
		return nil
	} else if err != nil {
		return err
	}
	token, err := s.Secrets.Open(m.Organization, tokenPurpose, a.sealedToken)
	if err == nil {
		err = (&replier{Service: s, message: m, app: a, client: s.client(token)}).run(auditlog.Through(ctx, auditlog.Slack, ""))
	}
	if limited, ok := errors.AsType[*sdk.RateLimitedError](err); ok {
		return jobs.Later(limited.RetryAfter)
	}
	return err
}

func (r *replier) run(ctx context.Context) error {
	if err := r.identify(ctx); err != nil {
		return err
	} else if r.caller.ID == "" {
		return r.whisper(ctx, r.say("slack.stranger"))
	}
	sources, err := r.Workspaces.Usable(ctx, r.caller)
	if err != nil {
		return err
	}
	if !r.IsDirect {
		allowed := allowedIn(r.app.channels, r.Channel)
		// No sources would mean all of them.
		if sources = slices.DeleteFunc(sources, func(id string) bool { return !slices.Contains(allowed, id) }); len(sources) == 0 || r.IsShared {
			return r.whisper(ctx, r.say("slack.not_here"))
		}
	}
	a, err := r.ask(ctx, sources)
	if err == nil && a.Error != nil {
		err = a.Error
	} else if err == nil {
		err = r.remember(ctx, a)
	}
	if err != nil && ctx.Err() == nil {
		p := problem.From(err).ForMembers()
		return r.whisper(ctx, r.caller.Speaks().Translate(p.Problem+" "+p.Cause+" "+p.Remediation))
	} else if err != nil {
		return err
	}
	if err := r.post(ctx, a.Text, blocksOf(a, cmp.Or(a.Language, r.caller.Speaks()), r.URL+"/threads/"+a.ThreadID)); err != nil {
		return err
	}
	// From here on, another attempt would post the answer twice.
	if err := r.attachChart(ctx, a); err != nil {
		_ = r.whisper(ctx, r.say("slack.no_chart"))
	}
	return nil
}

// identify finds the member who has the asker's address, if Slack has confirmed it and they are of the workspace itself.
func (r *replier) identify(ctx context.Context) error {
	user, err := r.client.GetUserInfoContext(ctx, r.User)
	if err != nil || user.TeamID != r.app.teamID || !user.IsEmailConfirmed || user.IsBot || user.Profile.Email == "" {
		return err
	}
	people, err := r.People.Roster(ctx, r.Organization)
	for _, p := range people {
		if p.Active && strings.EqualFold(p.Email, user.Profile.Email) {
			r.caller, err = r.People.CallerOf(ctx, r.Organization, p.ID)
		}
	}
	return err
}

// ask goes on with the asker's own thread for this place. A second attempt gets the first one's answer.
func (r *replier) ask(ctx context.Context, sources []string) (answer.Answer, error) {
	place := r.Channel + "/" + r.Thread
	threads, err := store.Rows(ctx, r.Store, func(id *string) []any { return []any{id} },
		"SELECT thread FROM slack_threads WHERE organization = $1 AND place = $2 AND member = $3 AND begun_by <> $4",
		r.Organization, place, r.caller.ID, r.Event)
	if err != nil {
		return answer.Answer{}, err
	}
	request := conversation.Request{Question: cmp.Or(r.Text, "help"), Sources: sources, Key: "slack " + r.Event}
	var a answer.Answer
	// The member may have deleted the thread.
	for _, request.ThreadID = range append(threads, "") {
		if a, err = r.Conversations.Ask(ctx, r.caller, request); err == nil || problem.From(err).Kind != problem.NotFound {
			break
		}
	}
	return a, err
}

func (r *replier) remember(ctx context.Context, a answer.Answer) error {
	_, err := r.Store.Change(ctx, `INSERT INTO slack_threads (organization, place, member, thread, begun_by) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (organization, place, member) DO UPDATE SET thread = $4, begun_by = $5 WHERE slack_threads.thread <> $4`,
		r.Organization, r.Channel+"/"+r.Thread, r.caller.ID, a.ThreadID, r.Event)
	return err
}

func (r *replier) say(key string) string { return r.caller.Speaks().Say(locale.M(key)) }

// post has Slack read nothing in the text as a mention or a link.
func (r *replier) post(ctx context.Context, text string, blocks []sdk.Block) error {
	_, _, err := r.client.PostMessageContext(ctx, r.Channel, sdk.MsgOptionTS(r.Thread), sdk.MsgOptionText(cut(text), true),
		sdk.MsgOptionBlocks(blocks...), sdk.MsgOptionDisableMarkdown(), sdk.MsgOptionDisableLinkUnfurl(), sdk.MsgOptionDisableMediaUnfurl())
	return err
}

// whisper tells only the asker.
func (r *replier) whisper(ctx context.Context, text string) error {
	if r.IsDirect {
		return r.post(ctx, text, []sdk.Block{paragraph(text)})
	}
	_, err := r.client.PostEphemeralContext(ctx, r.Channel, r.User, sdk.MsgOptionText(cut(text), true), sdk.MsgOptionBlocks(paragraph(text)))
	return err
}

func (r *replier) attachChart(ctx context.Context, a answer.Answer) error {
	// A lone figure is in the text already.
	if len(a.Charts) == 0 || len(a.Tables[0].Rows) == 1 && len(a.Tables[0].Columns) == 1 {
		return nil
	}
	stored, err := r.Conversations.Answer(ctx, r.caller, a.ID)
	if err != nil {
		return err
	}
	drawing, err := stored.Draw(0, "", chart.Options{})
	if err != nil {
		return err
	}
	picture, err := drawing.PNG()
	if err == nil {
		_, err = r.client.UploadFileContext(ctx, sdk.UploadFileParameters{Reader: bytes.NewReader(picture), FileSize: len(picture),
			Filename: "chart.png", Channel: r.Channel, ThreadTimestamp: r.Thread})
	}
	return err
}
