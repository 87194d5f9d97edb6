package auditlog

import (
	"cmp"
	"context"
	"strings"
	"time"

	"assay/internal/paging"
	"assay/internal/store"
)

// DefaultDays covers a yearly audit and the month that it takes.
const DefaultDays = 400

// Log reads the entries, and ends the old ones. Whoever calls it decides who may read.
type Log struct {
	Store *store.Store
	Now   func() time.Time
	// Days is how long an entry is kept.
	Days int
}

// Entry is one thing that someone did.
type Entry struct {
	ID        string    `json:"id"`
	At        time.Time `json:"at"`
	Action    Action    `json:"action" doc:"Such as sign_in.failed. The part before the dot is its kind."`
	Member    string    `json:"member" doc:"The id of who did it, or empty for a stranger or the operator."`
	Name      string    `json:"name" doc:"Their name at the time."`
	Token     string    `json:"token,omitempty" doc:"The id of the API token that they used."`
	ViewingAs string    `json:"viewing_as,omitempty" doc:"The member whom an admin was viewing Assay as."`
	Door      Door      `json:"door" enum:"browser,api,mcp,slack,server"`
	Address   string    `json:"address,omitempty" doc:"The network address that the request came from."`
	Target    string    `json:"target,omitempty" doc:"The id of what it was done to."`
	Subject   string    `json:"subject,omitempty" doc:"That thing's name, or the question."`
	Details   Details   `json:"details" nullable:"false"`

	outcome, sources string
}

// Filter picks entries. What it leaves empty matches all.
type Filter struct {
	Action string    `query:"action" maxLength:"100" doc:"An action, or a kind: sign_in, question, download, access or settings."`
	Member string    `query:"member" maxLength:"200" doc:"The id of who acted, or of whom it was done to."`
	Source string    `query:"source" maxLength:"200" doc:"The id of a source that was read, shared or deleted."`
	Door   Door      `query:"door" enum:"browser,api,mcp,slack,server"`
	Search string    `query:"search" maxLength:"200" doc:"Part of a name, a question, an address, an id or a detail."`
	From   time.Time `query:"from" doc:"The first instant."`
	Before time.Time `query:"before" doc:"The instant after the last."`
}

// List returns a page of an organization's entries, the newest first.
func (l Log) List(ctx context.Context, organization string, f Filter, page paging.Request) (paging.Page[Entry], error) {
	const afterAll = "g" // Ids start with hexadecimal digits.
	end := afterAll
	if !f.Before.IsZero() {
		end = idAt(f.Before)
	}
	found, err := store.Rows(ctx, l.Store, (*Entry).fields, `SELECT id, at, action, actor, actor_name, token, viewed_as, door,
		address, target, subject, details, outcome, sources FROM audit_entries
		WHERE organization = $1 AND id >= $2 AND id < $3 AND ($4 IN ('', action) OR substr(action, 1, length($4) + 1) = $4 || '.')
		AND $5 IN ('', actor, target) AND $6 IN ('', door) AND ($7 IN ('', target) OR sources || details LIKE $8 ESCAPE '\')
		AND ($9 = '%%' OR lower(actor_name || ' ' || address || ' ' || subject || ' ' || target || ' ' || details)
			LIKE lower($9) ESCAPE '\')
		ORDER BY id DESC LIMIT $10`,
		organization, max(idAt(f.From), l.oldest()), min(cmp.Or(store.Text(page.After), afterAll), end), store.Text(f.Action),
		store.Text(f.Member), f.Door, store.Text(f.Source), store.Containing(store.Text(f.Source)),
		store.Containing(store.Text(f.Search)), page.Size()+1)
	if err != nil {
		return paging.Page[Entry]{}, err
	}
	return paging.Of(page, found, func(e Entry) string { return e.ID }), l.name(ctx, organization, found)
}

func (e *Entry) fields() []any {
	return []any{&e.ID, store.Micros(&e.At), &e.Action, &e.Member, &e.Name, &e.Token, &e.ViewingAs, &e.Door, &e.Address, &e.Target,
		&e.Subject, store.JSON(&e.Details), &e.outcome, &e.sources}
}

// name completes the details, with names for the ids of members and of sources that still exist.
func (l Log) name(ctx context.Context, organization string, entries []Entry) error {
	rows, err := store.Rows(ctx, l.Store, func(r *[2]string) []any { return []any{&r[0], &r[1]} },
		"SELECT id, name FROM members WHERE organization = $1 UNION ALL SELECT id, name FROM sources WHERE organization = $1",
		organization)
	names := map[string]string{}
	for _, row := range rows {
		names[row[0]] = row[1]
	}
	for i, e := range entries {
		entries[i].ViewingAs = cmp.Or(names[e.ViewingAs], e.ViewingAs)
		if e.outcome != "" {
			e.Details["outcome"] = e.outcome
		}
		for key, ids := range map[string]string{"members": e.Details["members"], "sources": cmp.Or(e.sources, e.Details["sources"])} {
			var named []string
			for id := range strings.FieldsSeq(ids) {
				named = append(named, cmp.Or(names[id], id))
			}
			if named != nil {
				e.Details[key] = strings.Join(named, ", ")
			}
		}
	}
	return err
}

func (l Log) oldest() string { return idAt(l.Now().AddDate(0, 0, -l.Days)) }

// Expire deletes the entries that have had their time.
func (l Log) Expire(ctx context.Context) error {
	_, err := l.Store.Change(ctx, "DELETE FROM audit_entries WHERE organization IN (SELECT id FROM organizations) AND id < $1",
		l.oldest())
	return err
}
