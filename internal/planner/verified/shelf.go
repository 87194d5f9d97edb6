package verified

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"assay/internal/locale"
	"assay/internal/planner/verified/template"
	"assay/internal/query"
)

// shelf holds the questions that may serve one user on one source, as of a revision.
type shelf struct {
	mu       sync.Mutex
	revision int64
	entries  []*entry
}

// entry is a stored question, which is worked out when it is first needed.
type entry struct {
	record
	words template.Pattern

	mu     sync.Mutex
	opened *opened
}

// opened is a stored question as it stands against the planner's catalog.
type opened struct {
	*template.Template
	uses      fingerprint
	plannedOn query.Date
	// changed is why the catalog no longer fits the plan, or nil.
	changed *locale.Message
}

// entries returns the user's own questions and then the approved ones, each newest first. It costs one
// small query unless some process has changed them.
func (p *Planner) entries(ctx context.Context) ([]*entry, error) {
	if err := p.requireAccess(); err != nil {
		return nil, err
	}
	p.shelf.mu.Lock()
	defer p.shelf.mu.Unlock()
	revision, err := p.library.revision(ctx)
	if err != nil || revision == p.shelf.revision {
		return p.shelf.entries, err
	}
	records, err := p.library.load(ctx, "source = $2 AND (author = $3 OR approved_by <> '')", p.data.Source, p.library.User)
	if err != nil {
		return nil, err
	}
	var own, approved []*entry
	for _, r := range records {
		e := &entry{record: r, words: strings.Fields(r.pattern)}
		if r.Author == p.library.User {
			own = append(own, e)
		} else {
			approved = append(approved, e)
		}
	}
	p.shelf.revision, p.shelf.entries = revision, slices.Concat(own, approved)
	return p.shelf.entries, nil
}

func (p *Planner) open(ctx context.Context, e *entry) (*opened, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.opened != nil {
		return e.opened, nil
	}
	o := &opened{}
	if err := cmp.Or(json.Unmarshal([]byte(e.fingerprint), &o.uses), o.plannedOn.UnmarshalText([]byte(e.plannedOn))); err != nil {
		return nil, e.damaged(err)
	}
	var err error
	o.Template, err = template.New(ctx, template.Origin{Question: e.Text, Language: e.Language, Plan: []byte(e.plan), Today: o.plannedOn}, p.source)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), e.damaged(err))
	}
	if o.changed = p.changeSince(ctx, o); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	e.opened = o
	return o, nil
}

// lapse returns why a question is not served today, or nil.
func (o *opened) lapse(today query.Date) *locale.Message {
	if o.changed != nil || o.Holds(today) {
		return o.changed
	}
	return new(locale.M("verified.dated", "days", locale.Period{From: o.Days.From.Time, To: o.Days.To.Time}))
}

// usable opens a question, and returns nil if it has lapsed or reads what the user may not see.
func (p *Planner) usable(ctx context.Context, e *entry, today query.Date) (*opened, error) {
	o, err := p.open(ctx, e)
	if err != nil || o.lapse(today) != nil || p.isClosed(o) {
		return nil, err
	}
	return o, nil
}

// ranked is an entry with its likeness to a question.
type ranked struct {
	*entry
	likeness float64
}

// mostAlike returns the entries that share the most words with a question, which bounds how many are opened.
func (p *Planner) mostAlike(ctx context.Context, w *template.Wording) ([]ranked, error) {
	const mostOpened = 100
	entries, err := p.entries(ctx)
	if err != nil {
		return nil, err
	}
	likeness, all := w.Likeness(), make([]ranked, len(entries))
	for i, e := range entries {
		all[i] = ranked{e, likeness(e.words)}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(b.likeness, a.likeness) })
	return all[:min(len(all), mostOpened)], nil
}

// wordingOf is hashed, since Postgres cannot index a long text.
func wordingOf(w *template.Wording) string {
	sum := sha256.Sum256([]byte(w.Key()))
	return hex.EncodeToString(sum[:])
}
