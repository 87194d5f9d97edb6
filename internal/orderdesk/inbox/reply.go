package inbox

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"assay/internal/answer"
	"assay/internal/conversation"
	"assay/internal/jobs"
	"assay/internal/locale"
	"assay/internal/notify"
	"assay/internal/problem"
	"assay/internal/store"
)

// maxStarts is how often a reply is begun before it is posted as a failure. A crash costs up to two.
const maxStarts = 10

// The job has more attempts than the reply has starts, so it outlives the reply.
var replyOptions = jobs.Options{Queue: jobs.Queue{Name: "replies", Workers: 8}, Attempts: 2 * maxStarts}

// replyJob may run any number of times. The note's id is the key of its turn, and only a pending reply is written.
type replyJob struct{ Organization, Note, Zone string }

func (replyJob) Kind() string { return "inbox.reply" }

func (s *Service) reply(ctx context.Context, job replyJob) error {
	notes, err := store.Rows(ctx, s.config.Store, (*noteRow).fields, selectNotes+`AND n.reply_state = $3
		AND n.item = (SELECT item FROM work_notes WHERE organization = $1 AND id = $2 AND reply_state = $3)
		ORDER BY n.sequence LIMIT 1`, job.Organization, job.Note, pending)
	if len(notes) == 0 {
		return err
	}
	note := notes[0]
	if note.ID != job.Note {
		return jobs.Later(time.Second) // this one may be a follow-up to that one
	}
	var starts int
	err = s.config.Store.Write(ctx, func(tx *sql.Tx) error {
		return tx.QueryRowContext(ctx,
			"UPDATE work_notes SET reply_starts = reply_starts + 1 WHERE organization = $1 AND id = $2 RETURNING reply_starts",
			job.Organization, note.ID).Scan(&starts)
	})
	if err != nil {
		return err
	}
	if starts > maxStarts {
		return s.post(ctx, job, note, Item{}, answer.Answer{Error: refused(problem.Failed, "The question was not answered.",
			"The work on it was cut off again and again.", "Ask again. If it goes on, ask the operator to read the server's log.")})
	}
	item, a, err := s.ask(ctx, job, note)
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case conversation.WasInterrupted(a):
		return jobs.Later(0)
	case err != nil && starts < maxStarts && mayPass(err):
		return jobs.Later(time.Duration(starts*starts) * time.Second)
	case err != nil:
		a = answer.Answer{Error: problem.From(err)}
	}
	return s.post(context.WithoutCancel(ctx), job, note, item, a)
}

func mayPass(err error) bool {
	kind := problem.From(err).Kind
	return kind == problem.Failed || kind == problem.TooFast
}

// ask asks as the note's author, with the access that they have now.
func (s *Service) ask(ctx context.Context, job replyJob, note noteRow) (item Item, a answer.Answer, err error) {
	caller, err := s.config.People.CallerOf(ctx, job.Organization, note.Author)
	if err != nil {
		return item, a, err
	}
	if zone, err := time.LoadLocation(job.Zone); err == nil {
		caller.Zone = zone
	}
	if item, err = s.Get(ctx, caller, note.item); err != nil {
		return item, a, err
	}
	question, _ := questionIn(note.Text)
	a, err = s.config.Conversations.Ask(ctx, caller, conversation.Request{Key: "mention:" + note.ID,
		Question: cmp.Or(question, caller.Language.Template("inbox.about.question")),
		Subject:  &conversation.Subject{Kind: subjectKind, ID: item.ID}})
	return item, a, err
}

// post writes the reply and tells the asker, both or neither. The item is the zero one if it is closed to them.
func (s *Service) post(ctx context.Context, job replyJob, note noteRow, item Item, a answer.Answer) error {
	state, severity, body := answered, notify.Info, a.Text
	var unstored *problem.Error
	if e := a.Error; e != nil {
		state, severity, body = failed, notify.Failure, e.ForMembers().Error()
		if a.ID == "" {
			unstored = e
		}
	}
	return s.config.Store.Write(ctx, func(tx *sql.Tx) error {
		isFirst, err := store.Changed(ctx, tx, `UPDATE work_notes SET reply_state = $4, reply_turn = $5, reply_error = $6,
			replied_at = $7 WHERE organization = $1 AND id = $2 AND reply_state = $3`,
			job.Organization, note.ID, pending, state, a.ID, store.JSON(unstored), s.now())
		if !isFirst {
			return err
		}
		return s.config.Notify.Send(ctx, tx, notify.Notice{Organization: job.Organization, ID: "reply:" + note.ID,
			Recipients: []string{note.Author}, Severity: severity, Link: Item{ID: note.item}.link(),
			Sources: append(sourcesIn(item), a.Access.Reading()...),
			Words: func(l locale.Language) notify.Text {
				title := l.Say(locale.M("inbox.reply."+state, "item", cmp.Or(item.Title, l.Template("inbox.an_item"))))
				if a.Error != nil {
					return notify.Text{Title: title, Body: l.Translate(body)}
				}
				// Figures must not travel without what qualifies them.
				return notify.Text{Title: title, Body: strings.Join(append([]string{body}, a.Warnings...), "\n")}
			}})
	})
}
