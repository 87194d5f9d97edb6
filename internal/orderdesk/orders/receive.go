package orders

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"assay/internal/auth"
	"assay/internal/orderdesk/books"
	"assay/internal/orderdesk/inbox"
	"assay/internal/orderdesk/po"
	"assay/internal/problem"
	"assay/internal/store"
)

// retryWindow is how long an order with no number, date or id counts as a repeat of its twin. A standing order
// is the same every time.
const retryWindow = 12 * time.Hour

// Arrival is an order that a program sends.
type Arrival struct {
	po.Order
	Source     string       `json:"source,omitempty" maxLength:"200" doc:"By default, the caller's one source with a distributor's tables."`
	ExternalID string       `json:"external_id,omitempty" maxLength:"200" doc:"The sender's own id. Sending it again updates the order."`
	Intake     inbox.Intake `json:"intake,omitempty" enum:"api,email,upload,clone,voice,zendesk,sms"`
	// DiscardCorrections is the sender's word that the new lines matter more than a clerk's work on the old.
	DiscardCorrections bool `json:"discard_corrections,omitempty" doc:"Lets a resend replace lines that a clerk has corrected."`

	upload *upload
}

// Receipt is an order that was taken in.
type Receipt struct {
	Order
	Outcome string `json:"outcome" enum:"created,updated,unchanged"`
}

// Receive creates an order, or finds or updates the one that it repeats.
func (s *Service) Receive(ctx context.Context, caller auth.Caller, a Arrival) (Receipt, error) {
	if err := cmp.Or(caller.Require(auth.Member), a.Validate()); err != nil {
		return Receipt{}, err
	}
	d, err := s.destination(ctx, caller, a.Source)
	if err != nil {
		return Receipt{}, err
	}
	defer d.Release()
	receipts, err := s.receiveAll(ctx, caller, d, []Arrival{a})
	if err != nil {
		return Receipt{}, err
	}
	return receipts[0], nil
}

func (s *Service) receiveAll(ctx context.Context, caller auth.Caller, d data, arrivals []Arrival) ([]Receipt, error) {
	if len(d.Marks) > 0 && len(books.Desks(d.Marks)) == 0 {
		return nil, problem.New("You cannot keep orders for this source.",
			"Its orders hold customers, items or prices that you may not see.",
			"Ask an admin for access to them.").OfKind(problem.Forbidden).See("docs/access.md#the-order-desk")
	}
	receipts := make([]Receipt, len(arrivals))
	for i, a := range arrivals {
		r, outcome, err := s.receive(ctx, caller, d, a)
		if errors.Is(err, errOvertaken) {
			r, outcome, err = s.receive(ctx, caller, d, a)
		}
		if err != nil {
			return nil, err
		}
		receipts[i].Outcome = outcome
		if receipts[i].Order, err = s.view(ctx, caller, r); err != nil {
			return nil, err
		}
	}
	return receipts, nil
}

func (s *Service) destination(ctx context.Context, caller auth.Caller, source string) (data, error) {
	const remedy = "Add a source with the tables dim_customers and dim_products, or map your own tables onto them."
	if source == "" {
		all, isUnsure, err := s.distributors(ctx, caller)
		switch {
		case err != nil:
			return data{}, err
		case len(all) == 0:
			return data{}, refused(problem.Conflict, "There is nothing to check the order against.",
				"None of your sources has a distributor's tables.", remedy)
		case isUnsure:
			return data{}, refused(problem.Conflict, "The order names no source.",
				"One of yours cannot be read now, and may be the one.", "Give the id of one as source.")
		case len(all) > 1:
			return data{}, refused(problem.Usage, "The order names no source.", "Several of yours have a distributor's tables.",
				"Give the id of one as source.")
		}
		source = all[0].ID
	}
	d, err := s.open(ctx, caller, source)
	if err == nil && !d.isDistributor() {
		d.Release()
		return data{}, refused(problem.Conflict, "The source takes no orders.", "It has none of a distributor's tables.", remedy)
	}
	return d, err
}

// errOvertaken means that a twin of the request stored the order first.
var errOvertaken = errors.New("the order was stored meanwhile")

func (s *Service) receive(ctx context.Context, caller auth.Caller, d data, a Arrival) (*record, string, error) {
	key := "id:" + store.Text(a.ExternalID)
	if a.ExternalID == "" {
		key = "digest:" + digest(a.Order)
	}
	if u := a.upload; u != nil && !u.IsSure() {
		// What is in doubt may be all that tells it from an order that is here already.
		key += u.identity
	}
	const byKey = "organization = $1 AND source = $2 AND intake_key = $3"
	if a.ExternalID == "" && a.PONumber == "" && a.ReceivedAt.IsZero() {
		if _, err := s.Store.Change(ctx, "UPDATE orders SET intake_key = id WHERE "+byKey+" AND created_us < $4",
			caller.Organization, d.Sources[0], key, s.now().Add(-retryWindow).UnixMicro()); err != nil {
			return nil, "", err
		}
	}
	found, err := readRecords(ctx, s.Store, byKey, caller.Organization, d.Sources[0], key)
	switch {
	case err != nil:
		return nil, "", err
	case len(found) == 0:
		r, err := s.create(ctx, caller, d, a, key)
		return r, "created", err
	case cmp.Or(found[0].Arrived, digest(found[0].Stated)) == digest(a.Order):
		return found[0], "unchanged", nil
	}
	return found[0], "updated", s.update(ctx, caller, d, found[0], a)
}

func (s *Service) create(ctx context.Context, caller auth.Caller, d data, a Arrival, key string) (*record, error) {
	r := &record{Organization: caller.Organization, ID: rand.Text(), Source: d.Sources[0], ExternalID: a.ExternalID,
		Intake: cmp.Or(a.Intake, "api"), CreatedBy: caller.ID, CreatedAt: s.now(), State: Open, Version: 1,
		Stated: a.Order, Lines: make([]work, len(a.Lines))}
	r.takeReading(a.upload)
	if err := s.match(ctx, d, r); err != nil {
		return nil, err
	}
	columns, err := r.columns()
	if err != nil {
		return nil, err
	}
	return r, s.Store.Write(ctx, func(tx *sql.Tx) error {
		added, err := store.Changed(ctx, tx, `INSERT INTO orders (organization, id, state, version, document, summary, customer,
			po_number, search, place, source, intake_key, intake, created_us)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14) ON CONFLICT DO NOTHING`,
			append(columns, r.Source, key, r.Intake, r.CreatedAt.UnixMicro())...)
		if err != nil || !added {
			return cmp.Or(err, errOvertaken)
		}
		if err := a.upload.keep(ctx, tx, r); err != nil {
			return err
		}
		return s.follow(ctx, tx, caller, r, []Event{{Kind: "received"}})
	})
}

// update keeps a clerk's work on each line that comes again as it was, wherever it now stands.
func (s *Service) update(ctx context.Context, caller auth.Caller, d data, r *record, a Arrival) error {
	if err := r.requireOpen(r.Version); err != nil {
		return err
	}
	earlier, lost := map[string][]work{}, 0
	for i, l := range r.Stated.Lines {
		earlier[digest(l)] = append(earlier[digest(l)], r.Lines[i])
	}
	lines := make([]work, len(a.Lines))
	if a.CustomerID == r.Stated.CustomerID && a.CustomerName == r.Stated.CustomerName {
		for i, l := range a.Lines {
			if same := earlier[digest(l)]; len(same) > 0 {
				lines[i], earlier[digest(l)] = same[0], same[1:]
			}
		}
	} else {
		if r.Customer.Basis == ByClerk {
			lost++
		}
		r.Customer = Match{}
	}
	for _, gone := range earlier {
		lost += len(slices.DeleteFunc(gone, func(w work) bool { return !w.isCorrected() }))
	}
	if r.Arrived != "" {
		lost = max(lost, 1)
	}
	if lost > 0 && !a.DiscardCorrections {
		return refused(problem.Conflict, "The order was not updated.", fmt.Sprintf("It would undo %d of a clerk's corrections.", lost),
			"Send it with discard_corrections set to true, or leave the change to the clerk.")
	}
	r.Stated, r.Lines, r.Arrived = a.Order, lines, ""
	if err := s.match(ctx, d, r); err != nil {
		return err
	}
	event := Event{Kind: "resent"}
	if lost > 0 {
		event.Kind = "corrections_discarded"
	}
	return s.Store.Write(ctx, func(tx *sql.Tx) error { return s.save(ctx, tx, caller, r, event) })
}

// digest is equal for values with the same JSON.
func digest(value any) string {
	var encoded bytes.Buffer
	_ = json.NewEncoder(&encoded).Encode(value) // orders hold only finite numbers
	return fmt.Sprintf("%.12x", sha256.Sum256(encoded.Bytes()))
}
