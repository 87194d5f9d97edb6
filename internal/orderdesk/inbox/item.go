package inbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/store"
	"assay/internal/words"
)

// The most characters of each text, and the most labels of an item.
const (
	maxTitle, maxSender, maxExternalID = 300, 300, 200
	maxBody                            = 100_000
	maxLabel, maxLabels                = 40, 20
)

// Intake is how an item arrived.
type Intake string

// Intakes lists them all.
var Intakes = []Intake{"email", "upload", "clone", "voice", "zendesk", "sms", byAPI}

const byAPI Intake = "api"

// State is the queue that an item is in.
type State string

// The states. Only its order moves an item into Submitted, or out of it.
const (
	Open      State = "open"
	SetAside  State = "set_aside"
	Archived  State = "archived"
	Submitted State = "submitted"
)

// Item is one piece of work.
type Item struct {
	ID           string    `json:"id"`
	ExternalID   string    `json:"external_id,omitempty"`
	OrderID      string    `json:"order_id,omitempty"`
	SourceID     string    `json:"source_id,omitempty" doc:"Only those who may use this source can open the item."`
	Title        string    `json:"title"`
	Sender       string    `json:"sender"`
	Body         string    `json:"body,omitempty" doc:"Left out of lists."`
	Intake       Intake    `json:"intake" enum:"email,upload,clone,voice,zendesk,sms,api"`
	State        State     `json:"state" enum:"open,set_aside,archived,submitted"`
	Assignee     string    `json:"assignee,omitempty"`
	AssigneeName string    `json:"assignee_name,omitempty"`
	Labels       []string  `json:"labels" nullable:"false"`
	NeedsLook    bool      `json:"needs_look,omitempty" doc:"Whether its order must be held against its original."`
	Notes        int       `json:"notes"`
	ReceivedAt   time.Time `json:"received_at"`
}

// NewItem asks for an item.
type NewItem struct {
	ExternalID string    `json:"external_id,omitempty" doc:"A repeat changes nothing, and gets the first item."`
	Title      string    `json:"title"`
	Sender     string    `json:"sender,omitempty"`
	Body       string    `json:"body,omitempty" doc:"Plain text."`
	Intake     Intake    `json:"intake,omitempty" enum:"email,upload,clone,voice,zendesk,sms,api" doc:"By default, api."`
	SourceID   string    `json:"source_id,omitempty" doc:"Keeps the item to those who may use this source, and its replies to it."`
	Assignee   string    `json:"assignee,omitempty" doc:"A member's id."`
	Labels     []string  `json:"labels,omitempty"`
	ReceivedAt time.Time `json:"received_at,omitzero" required:"false" doc:"When the waiting began. By default, now."`
}

// Add makes an item, unless one has the same external id.
func (s *Service) Add(ctx context.Context, caller auth.Caller, n NewItem) (Item, error) {
	sources, err := s.sourcesOf(ctx, caller)
	if err = cmp.Or(err, n.tidy(s.config.Now())); err != nil {
		return Item{}, err
	}
	if !slices.Contains(sources, n.SourceID) {
		return Item{}, problem.Missing("source")
	}
	item := Item{ID: rand.Text(), Title: n.Title, SourceID: n.SourceID}
	var to assignee
	if n.Assignee != "" {
		if to, err = s.assignable(ctx, caller.Organization, n.Assignee, []Item{item}); err != nil {
			return Item{}, err
		}
	}
	err = s.config.Store.Write(ctx, func(tx *sql.Tx) error {
		isNew, err := store.Changed(ctx, tx, `INSERT INTO work_items (id, organization, external_id, source, title, sender, body,
			folded, intake, state, assignee, received_at) VALUES ($1, $2, nullif($3, ''), $4, $5, $6, $7, $8, $9, $10, $11, $12)
			ON CONFLICT DO NOTHING`, item.ID, caller.Organization, n.ExternalID, n.SourceID, n.Title, n.Sender, n.Body,
			searchable(n.Title, n.Sender), n.Intake, Open, n.Assignee, n.ReceivedAt.UnixMicro())
		if err == nil && !isNew {
			return tx.QueryRowContext(ctx, "SELECT id FROM work_items WHERE organization = $1 AND external_id = $2",
				caller.Organization, n.ExternalID).Scan(&item.ID)
		}
		for _, label := range n.Labels {
			if err == nil {
				_, err = addLabel(ctx, tx, caller.Organization, item.ID, label)
			}
		}
		if err != nil {
			return err
		}
		return s.tellAssignee(ctx, tx, caller, to, []Item{item})
	})
	if err != nil {
		return Item{}, err
	}
	return s.Get(ctx, caller, item.ID)
}

func (n *NewItem) tidy(now time.Time) (err error) {
	n.Title, n.Sender, n.Body = locale.OneLine(n.Title), locale.OneLine(n.Sender), strings.TrimSpace(store.Text(n.Body))
	n.Intake, n.ExternalID = cmp.Or(n.Intake, byAPI), store.Text(n.ExternalID)
	if n.ReceivedAt.IsZero() {
		n.ReceivedAt = now
	}
	// A host's clock may run a little ahead.
	if n.ReceivedAt.After(now.Add(5*time.Minute)) || n.ReceivedAt.Year() < 2000 {
		return refused(problem.Usage, "The item's time does not fit.", "Its received_at is in the future, or before 2000.",
			"Give the time at which it arrived, with its zone, or leave it out.")
	}
	if len(n.Labels) > maxLabels {
		return tooManyLabels()
	}
	for i := range n.Labels {
		if n.Labels[i], err = tidyLabel(n.Labels[i]); err != nil {
			return err
		}
	}
	return cmp.Or(requireLength("title", n.Title, 1, maxTitle), requireLength("sender", n.Sender, 0, maxSender),
		requireLength("body", n.Body, 0, maxBody), requireLength("external id", n.ExternalID, 0, maxExternalID))
}

// Get returns an item with its body.
func (s *Service) Get(ctx context.Context, caller auth.Caller, id string) (Item, error) {
	items, err := s.named(ctx, caller, []string{id}, "i.body")
	if err != nil {
		return Item{}, err
	}
	return items[0], nil
}

// Delete lets an admin delete an item with its discussion. An order's item goes only with its order.
func (s *Service) Delete(ctx context.Context, caller auth.Caller, id string) error {
	item, err := s.Get(ctx, caller, id)
	if err = cmp.Or(caller.Require(auth.Admin), err); err != nil {
		return err
	}
	if item.OrderID != "" {
		return refused(problem.Conflict, "The item was not deleted.", "It belongs to an order.", "Archive it, or delete the order.")
	}
	return s.config.Store.Write(ctx, func(tx *sql.Tx) error { return deleteItems(ctx, tx, caller.Organization, "id", item.ID) })
}

// ForgetSource deletes the items that only a source's users could open, in the transaction that deletes it.
func ForgetSource(ctx context.Context, tx *sql.Tx, organization, source string) error {
	return deleteItems(ctx, tx, organization, "source", source)
}

// deleteItems deletes the items that have a value in a column, with their threads.
func deleteItems(ctx context.Context, tx *sql.Tx, organization, column, value string) error {
	ids, err := store.Collect(ctx, tx, oneColumn, "DELETE FROM work_items WHERE organization = $1 AND "+column+" = $2 RETURNING id",
		organization, value)
	for _, id := range ids {
		if err == nil {
			err = conversation.DeleteSubject(ctx, tx, organization, conversation.Subject{Kind: subjectKind, ID: id})
		}
	}
	return err
}

func (i Item) link() string { return "/inbox/" + i.ID }

func sourcesIn(items ...Item) (ids []string) {
	for _, item := range items {
		if item.SourceID != "" && !slices.Contains(ids, item.SourceID) {
			ids = append(ids, item.SourceID)
		}
	}
	return ids
}

func searchable(title, sender string) string { return words.Fold(title + " " + sender) }

func requireLength(name, text string, least, most int) error {
	if length := utf8.RuneCountInString(text); length < least || length > most {
		return refused(problem.Usage, "The "+name+" does not fit.",
			fmt.Sprintf("It has %d characters, and may have %d to %d.", length, least, most), "Change it, and try again.")
	}
	return nil
}
