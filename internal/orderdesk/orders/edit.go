package orders

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"

	"assay/internal/auth"
	"assay/internal/orderdesk/check"
	"assay/internal/orderdesk/po"
	"assay/internal/orderdesk/po/intake"
	"assay/internal/problem"
)

// Edit is a clerk's changes, which apply together or not at all.
type Edit struct {
	Version    int64      `json:"version" doc:"That of the order as the clerk saw it."`
	CustomerID string     `json:"customer_id,omitempty" maxLength:"200"`
	Lines      []LineEdit `json:"lines,omitempty" maxItems:"1000"`
	PONumber   *string    `json:"po_number,omitempty" maxLength:"200"`
	Add        []po.Line  `json:"add,omitempty" maxItems:"1000" doc:"Lines that the customer ordered, and the order lacks."`
	Confirm    bool       `json:"confirm,omitempty" doc:"The clerk's word that the order now agrees with its original."`
}

// LineEdit changes one line.
type LineEdit struct {
	Line    int         `json:"line" doc:"Lines count from 1."`
	ItemID  string      `json:"item_id,omitempty" maxLength:"200"`
	Price   *float64    `json:"price,omitempty" minimum:"0" maximum:"1e12" doc:"A typed price, for one unit."`
	Choose  string      `json:"choose,omitempty" enum:"keep,take" doc:"Keep the PO's price, or take ours."`
	LeftOut *bool       `json:"left_out,omitempty" doc:"Leaves the line out of the submission."`
	Correct *Correction `json:"correct,omitempty"`
	Remove  bool        `json:"remove,omitempty" doc:"Removes a line that the customer did not order. The lines after it move up."`
}

// editing is an edit under way.
type editing struct {
	*record
	clerk   auth.Caller
	data    data
	events  []Event
	lessons []lesson
}

// Edit applies a clerk's changes, and matches again what no clerk has picked.
func (s *Service) Edit(ctx context.Context, caller auth.Caller, id string, edit Edit) (Order, error) {
	r, err := s.find(ctx, caller, auth.Member, id)
	if err != nil {
		return Order{}, err
	}
	if err := cmp.Or(r.requireOpen(edit.Version), edit.check(len(r.Lines))); err != nil {
		return Order{}, err
	}
	d, err := s.open(ctx, caller, r.Source)
	if err != nil {
		return Order{}, err
	}
	defer d.Release()
	e := &editing{record: r, clerk: caller, data: d}
	for _, step := range []func() error{
		func() error { return e.correct(edit) },
		func() error { return e.pickCustomer(ctx, edit.CustomerID) },
		func() error { return s.match(ctx, d, r) },
		func() error { return e.pickItems(ctx, edit.Lines) },
		func() error { return s.setPrices(ctx, e, edit.Lines) },
		func() error { return e.conclude(edit) },
		func() error { return s.commit(ctx, caller, e) },
	} {
		if err := step(); err != nil {
			return Order{}, err
		}
	}
	return s.view(ctx, caller, r)
}

func (s *Service) commit(ctx context.Context, caller auth.Caller, e *editing) error {
	return s.Store.Write(ctx, func(tx *sql.Tx) error {
		for _, l := range e.lessons {
			if err := l.remember(ctx, tx, e.record); err != nil {
				return err
			}
		}
		return s.save(ctx, tx, caller, e.record, e.events...)
	})
}

func (edit Edit) check(lines int) error {
	for i, l := range edit.Lines {
		switch {
		case l.Line < 1 || l.Line > lines:
			return badEdit(problem.Usage, "The order has no line %d.", l.Line)
		case l.Price != nil && l.Choose != "":
			return badEdit(problem.Usage, "Line %d has both a typed price and a choice of price.", l.Line)
		case slices.ContainsFunc(edit.Lines[:i], func(other LineEdit) bool { return other.Line == l.Line }):
			return badEdit(problem.Usage, "Line %d is named twice.", l.Line)
		}
	}
	return nil
}

func badEdit(kind problem.Kind, cause string, args ...any) error {
	return refused(kind, "The order was not changed.", fmt.Sprintf(cause, args...), "Correct the change, and make it again.")
}

func (e *editing) pickCustomer(ctx context.Context, picked string) error {
	if picked == "" {
		return nil
	}
	id, row, err := e.data.books.Customer(ctx, picked)
	if check.IsUnmatched(err) {
		return badEdit(problem.Unanswerable, "No customer has the id %q.", picked)
	}
	e.Reading.Doubts = settle(e.Reading.Doubts, intake.Sender)
	if err != nil || id == e.Customer.ID {
		return err
	}
	e.events = append(e.events, Event{Kind: "customer_picked", From: e.Customer.ID, To: id})
	e.lessons = append(e.lessons, lesson{wording: e.senderWording(), matched: id})
	isFirst := e.Customer.ID == ""
	e.setCustomer(Match{id, cmp.Or(row.Text("name"), id), ByClerk})
	for i, w := range e.Lines {
		// Items that were picked before anyone knew whose words they were.
		if isFirst && w.Item.Basis == ByClerk {
			e.learn(i)
		}
	}
	return nil
}

func (e *editing) pickItems(ctx context.Context, edits []LineEdit) error {
	edits = slices.DeleteFunc(slices.Clone(edits), func(l LineEdit) bool { return l.ItemID == "" })
	if len(edits) == 0 {
		return nil
	}
	picks := make([]po.Line, len(edits))
	for i, l := range edits {
		picks[i].ItemID = l.ItemID
	}
	items, err := e.data.books.Match(ctx, e.Customer.ID, picks)
	if err != nil {
		return err
	}
	for i, l := range edits {
		w, picked := &e.Lines[l.Line-1], items[i]
		if !isListed(picked) {
			return badEdit(problem.Unanswerable, "No item has the id %q.", l.ItemID)
		}
		if w.Doubts = settle(w.Doubts, intake.Item); picked.ID == w.Item.ID {
			continue
		}
		w.FirstItem = cmp.Or(w.FirstItem, w.Item.ID)
		// Matching an empty line overrides nothing, and going back undoes an override.
		e.events = append(e.events, Event{Kind: "item_picked", Line: l.Line, From: w.Item.ID, To: picked.ID,
			Override: w.Item.ID != "" && picked.ID != w.FirstItem})
		w.setItem(matchOf(picked, ByClerk))
		e.learn(l.Line - 1)
	}
	return nil
}

func (e *editing) learn(at int) {
	if e.Customer.ID != "" {
		e.lessons = append(e.lessons, lesson{e.Customer.ID, wordingOf(e.Stated.Lines[at]), e.Lines[at].Item.ID})
	}
}

func (s *Service) setPrices(ctx context.Context, e *editing, edits []LineEdit) error {
	ours, err := s.ourPrices(ctx, e, edits)
	if err != nil {
		return err
	}
	for _, l := range edits {
		switch stated := e.Stated.Lines[l.Line-1].Price(); {
		case l.Price != nil:
			e.setPrice(l.Line, Typed, l.Price)
		case l.Choose == "take":
			e.setPrice(l.Line, Taken, ours[l.Line])
		case l.Choose == "keep" && stated == nil:
			return badEdit(problem.Unanswerable, "Line %d has no price on the PO to keep.", l.Line)
		case l.Choose == "keep":
			e.setPrice(l.Line, Kept, stated)
		}
		if w := &e.Lines[l.Line-1]; l.LeftOut != nil && *l.LeftOut != w.LeftOut {
			w.LeftOut = *l.LeftOut
			e.events = append(e.events, Event{Kind: map[bool]string{true: "left_out", false: "put_back"}[w.LeftOut], Line: l.Line})
		}
	}
	return nil
}

// setPrice records nothing for the same choice again, or for typing the price that stands.
func (e *editing) setPrice(line int, choice Choice, price *float64) {
	w, before := &e.Lines[line-1], e.price(line-1)
	if before != nil && *before == *price && (choice == w.Choice || choice == Typed) {
		return
	}
	w.Choice, w.Price = choice, price
	e.events = append(e.events, Event{Kind: "price_" + string(choice), Line: line, From: plain(before), To: plain(price),
		Override: true})
}

// ourPrices looks up, by line, the prices that are to be taken. The request never says what ours is.
func (s *Service) ourPrices(ctx context.Context, e *editing, edits []LineEdit) (map[int]*float64, error) {
	edits = slices.DeleteFunc(slices.Clone(edits), func(l LineEdit) bool { return l.Choose != "take" })
	if len(edits) == 0 {
		return nil, nil
	}
	review, err := s.review(ctx, e.clerk, e.record)
	if err != nil {
		return nil, err
	}
	all := review.Order.Lines
	review.Order.Lines = nil
	for _, l := range edits {
		review.Order.Lines = append(review.Order.Lines, all[l.Line-1])
	}
	found, err := review.Tools()[check.OurPricing].Run(ctx, e.data.books.Reader, nil)
	if err != nil {
		return nil, err
	}
	prices := map[int]*float64{}
	for i, l := range edits {
		if prices[l.Line] = (row{found.Tables[0], i}).ourPrice(); prices[l.Line] == nil {
			return nil, badEdit(problem.Unanswerable, "Line %d has no price of ours in the unit that was ordered.", l.Line)
		}
	}
	return prices, nil
}
