package monitor

import (
	"context"
	"slices"
	"strings"

	"assay/internal/conversation"
	"assay/internal/locale"
	"assay/internal/notify"
)

// mostNamed is how many new findings a notice names.
const mostNamed = 5

// addressees returns a notice that has no words yet.
func (s *Service) addressees(ctx context.Context, m record, read []string) (n notify.Notice, err error) {
	n = notify.Notice{Organization: m.organization, Sources: slices.Concat(m.sources, read)}
	if owner, err := s.config.People.CallerOf(ctx, m.organization, m.owner); err == nil {
		n.Language = owner.Language
	}
	var hasAdmin bool
	// Only admins choose an audit's channels, so those end with the admins' use of its source.
	if n.Recipients, hasAdmin, err = s.recipients(ctx, m, read); hasAdmin || m.kind != OfAudit {
		n.Channels = m.Channels
	}
	return n, err
}

// announce sends the one notice of a run, if it has anything new.
func (s *Service) announce(ctx context.Context, l ledger, n notify.Notice) error {
	n.ID, n.Link = "monitor-run:"+l.run, l.path()+"?run="+l.run
	key, body := "monitor.notice.new", l.newsIn
	switch {
	case l.Error != nil:
		if isRepeat, err := l.repeatsFailure(ctx); isRepeat || err != nil {
			return err
		}
		if n.Severity, key = notify.Failure, "monitor.notice.failed"; conversation.IsDenied(l.Error) {
			n.Sources = nil // it tells of nothing but their loss, which the owner must hear of
		}
		body = func(language locale.Language) string {
			return language.Translate(l.Error.ForMembers().Error()) + "\n" + language.Template("monitor.notice.unknown")
		}
	case l.kind == OfReport:
		n.Link, key, body = l.reportPath(l.Report), "monitor.notice.report", l.summary
	case len(l.news) == 0:
		return nil
	default:
		n.Severity = notify.Warning
	}
	n.Words = func(language locale.Language) notify.Text {
		return notify.Text{Title: language.Say(locale.M(key, "title", l.title(language), "count", len(l.news))), Body: body(language)}
	}
	return s.config.Notify.Send(ctx, l.tx, n)
}

// repeatsFailure leaves out the cause, whose dates and counts move from day to day.
func (l ledger) repeatsFailure(ctx context.Context) (bool, error) {
	if l.lastRun == "" {
		return false, nil
	}
	last, err := readRun(ctx, l.tx, l.organization, l.lastRun)
	return last.Error != nil && last.Error.Problem == l.Error.Problem && last.Error.Remediation == l.Error.Remediation, err
}

func (l ledger) newsIn(language locale.Language) string {
	lines := []string{l.watching(language)}
	for _, row := range l.news[:min(len(l.news), mostNamed)] {
		lines = append(lines, "• "+l.line(language, row))
	}
	if more := len(l.news) - mostNamed; more > 0 {
		lines = append(lines, language.Say(locale.M("monitor.notice.more", "count", more)))
	}
	lines = append(lines, l.summary(language))
	if money := l.money(language); money != "" {
		lines = append(lines, language.Say(locale.M("monitor.notice.money", "money", money)))
	}
	return strings.Join(lines, "\n")
}
