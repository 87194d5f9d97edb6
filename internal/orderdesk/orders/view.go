package orders

import (
	"cmp"
	"context"
	"math"
	"time"

	"assay/internal/auth"
	"assay/internal/locale"
	"assay/internal/orderdesk/inbox"
	"assay/internal/orderdesk/po"
	"assay/internal/store"
	"assay/internal/table"
)

// Summary is an order's row in a list. Its counts and its total leave out the lines that a clerk left out.
type Summary struct {
	ID         string       `json:"id"`
	Source     string       `json:"source"`
	ExternalID string       `json:"external_id,omitempty"`
	Intake     inbox.Intake `json:"intake"`
	State      State        `json:"state" enum:"open,unconfirmed,submitted,quoted"`
	Version    int64        `json:"version"`
	PONumber   string       `json:"po_number"`
	ReceivedAt time.Time    `json:"received_at"`
	Sender     string       `json:"sender" doc:"The matched customer's name, or else what the order calls them."`
	Customer   *Match       `json:"customer,omitempty"`
	NeedsLook  bool         `json:"needs_look" doc:"Whether a clerk must hold it against its original before it can be submitted."`
	LineCount  int          `json:"line_count"`
	Unmatched  int          `json:"unmatched"`
	Unpriced   int          `json:"unpriced"`
	Total      float64      `json:"total" doc:"At the prices that would be submitted."`
	Currency   table.Unit   `json:"currency"`
	TotalText  string       `json:"total_text"`
}

// Order is an order under review.
type Order struct {
	Summary
	Title          string      `json:"title"`
	StatedCustomer string      `json:"stated_customer"`
	Lines          []Line      `json:"lines" nullable:"false"`
	Warnings       []string    `json:"warnings" nullable:"false"`
	Reading        *Reading    `json:"reading,omitempty" doc:"Only an order from a file or a text has one."`
	Repeats        []string    `json:"repeats" nullable:"false" doc:"Other orders on which this customer used this PO number."`
	Blockers       []string    `json:"blockers" nullable:"false" doc:"What must be done before it can be submitted."`
	CanEdit        bool        `json:"can_edit"`
	HasWebhook     bool        `json:"has_webhook" doc:"Without one, a submission is a file to download."`
	Submission     *Submission `json:"submission,omitempty"`
}

// Line is a stated line, and what was done to it. Its prices are for one unit.
type Line struct {
	Line    int      `json:"line"`
	Stated  po.Line  `json:"stated"`
	Item    *Match   `json:"item,omitempty"`
	POPrice *float64 `json:"po_price,omitempty"`
	Price   *float64 `json:"price,omitempty" doc:"What would be submitted."`
	Choice  Choice   `json:"choice,omitempty" enum:"typed,kept,taken"`
	LeftOut bool     `json:"left_out"`
	Origin  int      `json:"origin,omitempty" doc:"The number that its values have in the original."`
	Reasons []string `json:"reasons" nullable:"false" doc:"Why it needs a look."`
	Amended bool     `json:"amended" doc:"Whether a clerk corrected or added it."`

	QuantityText string `json:"quantity_text"`
	POPriceText  string `json:"po_price_text"`
	PriceText    string `json:"price_text"`
	AmountText   string `json:"amount_text"`
}

// Get returns an order.
func (s *Service) Get(ctx context.Context, caller auth.Caller, id string) (Order, error) {
	r, err := s.find(ctx, caller, auth.Viewer, id)
	if err != nil {
		return Order{}, err
	}
	return s.view(ctx, caller, r)
}

func (m Match) orNil() *Match {
	if m.ID == "" {
		return nil
	}
	return &m
}

// amount is a line's value, to the cent as an invoice has it.
func (r *record) amount(at int) float64 { return cents(r.Stated.Lines[at].Quantity * *r.price(at)) }

// cents rounds halves up, which 1.005 only is once its last bits are mended.
func cents(amount float64) float64 { return math.Round(amount*100*(1+1e-14)) / 100 }

func (r *record) summary() Summary {
	s := Summary{ID: r.ID, Source: r.Source, ExternalID: r.ExternalID, Intake: r.Intake, State: r.State, Version: r.Version,
		PONumber: r.Stated.PONumber, ReceivedAt: r.receivedAt(), Sender: r.sender(), Customer: r.Customer.orNil(), Currency: r.Money,
		NeedsLook: r.needsLook()}
	for i, w := range r.Lines {
		if w.LeftOut {
			continue
		}
		if s.LineCount++; w.Item.ID == "" {
			s.Unmatched++
		}
		if r.price(i) == nil {
			s.Unpriced++
		} else {
			s.Total = cents(s.Total + r.amount(i))
		}
	}
	return s
}

func (s Summary) in(l locale.Language) Summary {
	s.TotalText = l.Cell(table.Column{Unit: s.Currency}, s.Total)
	return s
}

func (s Summary) blockers(l locale.Language) []string {
	all := []string{}
	for _, b := range []struct {
		key     string
		applies bool
		count   int
	}{{"look", s.NeedsLook, 0}, {"customer", s.Customer == nil, 0}, {"unmatched", s.Unmatched > 0, s.Unmatched},
		{"unpriced", s.Unpriced > 0, s.Unpriced}, {"empty", s.LineCount == 0, 0}} {
		if b.applies {
			all = append(all, l.Say(locale.M("orders.blocker."+b.key, "n", b.count)))
		}
	}
	return all
}

func (r *record) title(l locale.Language) string {
	return cmp.Or(r.Stated.PONumber, l.Say(locale.M("orders.untitled", "day", l.Date(r.receivedAt()))))
}

func (s *Service) view(ctx context.Context, caller auth.Caller, r *record) (Order, error) {
	l := caller.Speaks()
	o := Order{Summary: r.summary().in(l), Title: r.title(l), StatedCustomer: cmp.Or(r.Stated.CustomerName, r.Stated.CustomerID),
		Warnings: []string{}, CanEdit: r.State == Open && caller.Is(auth.Member), Submission: r.Submission}
	o.Blockers, o.Reading, o.Lines = o.blockers(l), r.reading(l), []Line{}
	for _, warning := range r.Warnings {
		o.Warnings = append(o.Warnings, l.Translate(warning))
	}
	for i, w := range r.Lines {
		stated := r.Stated.Lines[i]
		line := Line{Line: i + 1, Stated: stated, Item: w.Item.orNil(), POPrice: stated.Price(), Price: r.price(i), Choice: w.Choice,
			LeftOut: w.LeftOut, Origin: w.Origin, Reasons: r.reasons(w.Doubts, l), Amended: w.Amended,
			QuantityText: l.Exact(stated.Quantity)}
		if line.POPrice != nil {
			line.POPriceText = l.Price(r.Money, *line.POPrice)
		}
		if line.Price != nil {
			line.PriceText, line.AmountText = l.Price(r.Money, *line.Price), l.Cell(table.Column{Unit: r.Money}, r.amount(i))
		}
		o.Lines = append(o.Lines, line)
	}
	settings, _, err := s.settings(ctx, r.Organization)
	if err != nil {
		return o, err
	}
	o.HasWebhook = settings.WebhookURL != ""
	if o.Repeats, err = s.repeats(ctx, r); len(o.Repeats) > 0 {
		o.Warnings = append(o.Warnings, l.Say(locale.M("check.repeated", "number", r.Stated.PONumber)))
	}
	return o, err
}

// repeats lists the orders with this one's customer and PO number that came before it, or were sent on already.
func (s *Service) repeats(ctx context.Context, r *record) ([]string, error) {
	ids, err := store.Rows(ctx, s.Store, one[string], `SELECT id FROM orders WHERE organization = $1 AND source = $2
		AND po_number = $3 AND po_number <> '' AND customer = $4 AND id <> $5 AND (created_us <= $6 OR state <> 'open')
		ORDER BY created_us DESC LIMIT 10`, r.Organization, r.Source, r.numberKey(), r.customerKey(), r.ID, r.CreatedAt.UnixMicro())
	return append([]string{}, ids...), err
}

// Locate returns the title and the source of an order that the caller may open.
func (s *Service) Locate(ctx context.Context, caller auth.Caller, id string) (title, source string, _ error) {
	r, err := s.find(ctx, caller, auth.Viewer, id)
	if err != nil {
		return "", "", err
	}
	return r.title(caller.Speaks()), r.Source, nil
}
