package orders

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/orderdesk/books"
	"assay/internal/orderdesk/inbox"
	"assay/internal/orderdesk/po"
	"assay/internal/orderdesk/po/intake"
	"assay/internal/problem"
	"assay/internal/store"
	"assay/internal/table"
	"assay/internal/words"
)

// State says how far an order has come.
type State string

// The states.
const (
	Open State = "open"
	// Unconfirmed is an order that was sent, and that the webhook has neither accepted nor refused.
	Unconfirmed State = "unconfirmed"
	Submitted   State = "submitted"
	Quoted      State = "quoted"
)

// Basis says what a match rests on.
type Basis string

// The bases.
const (
	AsStated   Basis = "stated"
	ByPart     Basis = "part"
	Remembered Basis = "remembered"
	ByClerk    Basis = "clerk"
)

// Match is the customer or the item that some words were taken to mean.
type Match struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Basis Basis  `json:"basis" enum:"stated,part,remembered,clerk"`
}

// Choice is what a clerk did about a line's price.
type Choice string

// The choices.
const (
	Typed Choice = "typed"
	Kept  Choice = "kept"
	Taken Choice = "taken"
)

// work is all that was done to one stated line.
type work struct {
	Item Match `json:"item,omitzero"`
	// FirstItem is the item that a clerk's first change replaced.
	FirstItem string   `json:"first_item,omitempty"`
	Choice    Choice   `json:"choice,omitempty"`
	Price     *float64 `json:"price,omitempty"`
	LeftOut   bool     `json:"left_out,omitempty"`
	// Origin is the line's number when it was read from its file.
	Origin  int            `json:"origin,omitempty"`
	Doubts  []intake.Doubt `json:"doubts,omitempty"`
	Amended bool           `json:"amended,omitempty"`
}

func (w work) isCorrected() bool {
	return w.Item.Basis == ByClerk || w.Choice != "" || w.LeftOut || w.Amended
}

// record is an order as it is stored. Stated changes by a resend, or by a clerk's correction.
type record struct {
	Organization string       `json:"organization"`
	ID           string       `json:"id"`
	Source       string       `json:"source"`
	ExternalID   string       `json:"external_id,omitempty"`
	Intake       inbox.Intake `json:"intake"`
	CreatedBy    string       `json:"created_by"`
	CreatedAt    time.Time    `json:"created_at"`
	State        State        `json:"state"`
	Version      int64        `json:"version"`

	Stated po.Order `json:"stated"`
	// Arrived is the digest that Stated had before a clerk corrected it.
	Arrived string  `json:"arrived,omitempty"`
	Reading reading `json:"reading,omitzero"`
	// Warnings are those of reading its file.
	Warnings   []string    `json:"warnings,omitempty"`
	Money      table.Unit  `json:"money"`
	Customer   Match       `json:"customer,omitzero"`
	Lines      []work      `json:"lines"`
	Submission *Submission `json:"submission,omitempty"`
}

func (r *record) receivedAt() time.Time {
	if r.Stated.ReceivedAt.IsZero() {
		return r.CreatedAt
	}
	return r.Stated.ReceivedAt.UTC()
}

// price is what a line will be submitted at, for one unit.
func (r *record) price(at int) *float64 { return cmp.Or(r.Lines[at].Price, r.Stated.Lines[at].Price()) }

func (r *record) sender() string {
	return cmp.Or(r.Customer.Name, r.Stated.CustomerName, r.Stated.CustomerID)
}

// matched is the order that the checks see: with its matches, and with the prices that the customer stated.
func (r *record) matched() po.Order {
	o := po.Order{PONumber: r.Stated.PONumber, CustomerID: r.Customer.ID, ReceivedAt: r.receivedAt(),
		Lines: slices.Clone(r.Stated.Lines)}
	for i := range o.Lines {
		l := &o.Lines[i]
		l.ItemID, l.CustomerPart, l.Description = r.Lines[i].Item.ID, "", cmp.Or(l.Description, l.CustomerPart, l.ItemID)
	}
	return o
}

func readRecords(ctx context.Context, s *store.Store, where string, args ...any) (found []*record, err error) {
	documents, err := store.Rows(ctx, s, one[[]byte], "SELECT document FROM orders WHERE "+where, args...)
	for _, document := range documents {
		r := new(record)
		found, err = append(found, r), cmp.Or(err, json.Unmarshal(document, r))
	}
	return found, err
}

// find returns an order that the caller may open, if they have a role.
func (s *Service) find(ctx context.Context, caller auth.Caller, least auth.Role, id string) (*record, error) {
	if err := caller.Require(least); err != nil {
		return nil, err
	}
	found, err := readRecords(ctx, s.Store, "organization = $1 AND id = $2", caller.Organization, store.Text(id))
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, problem.Missing("order")
	}
	return found[0], s.requireSource(ctx, caller, found[0].Source, "order")
}

// customerKey and numberKey are equal for two orders that repeat a PO number.
func (r *record) customerKey() string {
	return store.Text(books.Fold(cmp.Or(r.Customer.ID, r.sender())))
}
func (r *record) numberKey() string {
	return store.Text(strings.Join(words.OfText(r.Stated.PONumber), ""))
}

// columns are $1 to $10 of the statements that write an order.
func (r *record) columns() ([]any, error) {
	document, err := json.Marshal(r)
	row := r.summary()
	summary, summaryErr := json.Marshal(row)
	search := words.Fold(strings.Join([]string{r.Stated.PONumber, r.Customer.ID, r.sender(), r.ExternalID}, "\n"))
	return []any{r.Organization, r.ID, r.State, r.Version, string(document), string(summary), r.customerKey(), r.numberKey(),
		store.Text(search), row.place()}, cmp.Or(err, summaryErr)
}

// save stores the next version with its events, unless someone else has stored one since r was read.
func (s *Service) save(ctx context.Context, tx *sql.Tx, caller auth.Caller, r *record, events ...Event) error {
	r.Version++
	columns, err := r.columns()
	if err != nil {
		return err
	}
	saved, err := store.Changed(ctx, tx, `UPDATE orders SET state = $3, version = $4, document = $5, summary = $6, customer = $7,
		po_number = $8, search = $9, place = $10 WHERE organization = $1 AND id = $2 AND version = $11`, append(columns, r.Version-1)...)
	if err != nil || !saved {
		return cmp.Or(err, stale())
	}
	return s.follow(ctx, tx, caller, r, events)
}

// follow brings the order's history and its work item up to date.
func (s *Service) follow(ctx context.Context, tx *sql.Tx, caller auth.Caller, r *record, events []Event) error {
	if err := s.record(ctx, tx, caller, r, events); err != nil {
		return err
	}
	if r.State == Submitted || r.State == Quoted {
		return s.Inbox.CloseOrder(ctx, tx, r.Organization, r.ID)
	}
	return s.Inbox.OpenOrder(ctx, tx, inbox.Order{Organization: r.Organization, ID: r.ID, SourceID: r.Source,
		Title: r.title(caller.Speaks()), Customer: r.sender(), Intake: r.Intake, CreatedBy: r.CreatedBy, ReceivedAt: r.receivedAt(),
		NeedsLook: r.needsLook()})
}

func stale() error {
	return refused(problem.Conflict, "The order has changed.", "Someone else changed it after you opened it.",
		"Look at it as it is now, and make your change again.")
}

// requireOpen checks that the order takes changes, and is as the caller last saw it.
func (r *record) requireOpen(version int64) error {
	switch {
	case r.State == Unconfirmed:
		return refused(problem.Conflict, "The order cannot be changed now.", "It was sent, and the webhook has not confirmed it.",
			"Send it again. Or, once you know that the ERP does not have it, reopen it.")
	case r.State != Open:
		return refused(problem.Conflict, "The order cannot be changed.", "It has been "+string(r.State)+".",
			"Change it in the ERP, or send it in as a new order.")
	case r.Version != version:
		return stale()
	}
	return nil
}

// Delete removes an order that has not been submitted, with its original, its work item and its thread.
func (s *Service) Delete(ctx context.Context, caller auth.Caller, id string) error {
	r, err := s.find(ctx, caller, auth.Member, id)
	if err != nil {
		return err
	}
	if err := r.requireOpen(r.Version); err != nil {
		return err
	}
	if r.Reading.File != "" {
		key, err := s.kept(ctx, r, "file")
		if err != nil {
			return err
		}
		defer s.dropUnused(ctx, r.Organization, key)
	}
	return s.Store.Write(ctx, func(tx *sql.Tx) error {
		deleted, err := store.Changed(ctx, tx, "DELETE FROM orders WHERE organization = $1 AND id = $2 AND version = $3",
			r.Organization, r.ID, r.Version)
		if err != nil || !deleted {
			return cmp.Or(err, stale())
		}
		return s.forget(ctx, tx, r.Organization, r.ID)
	})
}

func (s *Service) forget(ctx context.Context, tx *sql.Tx, organization, id string) error {
	if err := s.Inbox.DeleteOrder(ctx, tx, organization, id); err != nil {
		return err
	}
	return conversation.DeleteSubject(ctx, tx, organization, conversation.Subject{Kind: SubjectKind, ID: id})
}
