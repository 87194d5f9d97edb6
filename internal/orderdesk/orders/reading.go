package orders

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/orderdesk/po"
	"assay/internal/orderdesk/po/intake"
	"assay/internal/problem"
)

// reading is how an order was got out of its file. The doubts about a line are kept with the line.
type reading struct {
	File      string         `json:"file"`
	ByModel   bool           `json:"by_model,omitempty"`
	Totals    intake.Totals  `json:"totals,omitzero"`
	Doubts    []intake.Doubt `json:"doubts,omitempty"`
	Confirmed bool           `json:"confirmed,omitempty"`
}

// Reading says what an order was read from, and why it needs a look.
type Reading struct {
	File    string   `json:"file"`
	ByModel bool     `json:"by_model"`
	Reasons []string `json:"reasons" nullable:"false" doc:"Those about the order as a whole. Each line has its own."`
	AddsUp  bool     `json:"adds_up" doc:"Whether the original states a total, and the lines come to it."`
}

// Correction says what the original states. Unlike a typed price, it changes what the checks judge.
type Correction struct {
	Quantity  *float64 `json:"quantity,omitempty"`
	Unit      *string  `json:"unit,omitempty" maxLength:"200"`
	UnitPrice *float64 `json:"unit_price,omitempty"`
	PricePer  *float64 `json:"price_per,omitempty"`
}

func (r *record) takeReading(u *upload) {
	if u == nil {
		return
	}
	r.Warnings, r.Reading = u.Warnings, reading{File: u.name, ByModel: u.ByModel, Totals: u.Totals}
	for i := range r.Lines {
		r.Lines[i].Origin = i + 1
	}
	for _, d := range u.Doubts {
		if d.Line == 0 {
			r.Reading.Doubts = append(r.Reading.Doubts, d)
		} else {
			r.Lines[d.Line-1].Doubts = append(r.Lines[d.Line-1].Doubts, d)
		}
	}
}

// needsLook holds until a clerk confirms the order, or corrects all that is in doubt.
func (r *record) needsLook() bool {
	return !r.Reading.Confirmed && (len(r.Reading.Doubts) > 0 || !r.Reading.Totals.Fit(r.Stated.Lines) ||
		slices.ContainsFunc(r.Lines, func(w work) bool { return len(w.Doubts) > 0 && !w.LeftOut }))
}

func (r *record) reasons(doubts []intake.Doubt, l locale.Language) []string {
	all := []string{}
	for _, d := range doubts {
		if !r.Reading.Confirmed {
			all = append(all, d.In(l))
		}
	}
	return all
}

func (r *record) reading(l locale.Language) *Reading {
	if r.Reading.File == "" {
		return nil
	}
	misfit := r.Reading.Totals.Misfit(r.Stated.Lines, l)
	shown := &Reading{r.Reading.File, r.Reading.ByModel, r.reasons(r.Reading.Doubts, l), r.Reading.Totals.IsStated() && misfit == ""}
	if misfit != "" && !r.Reading.Confirmed && len(r.Lines) > 0 {
		shown.Reasons = append(shown.Reasons, misfit)
	}
	return shown
}

// settle drops the doubts of some kinds.
func settle(doubts []intake.Doubt, kinds ...intake.DoubtKind) []intake.Doubt {
	return slices.DeleteFunc(doubts, func(d intake.Doubt) bool { return slices.Contains(kinds, d.Kind) })
}

// correct changes what the order is taken to state. Added lines come last, and get their numbers before any is removed.
func (e *editing) correct(edit Edit) error {
	before := digest(e.Stated)
	if edit.PONumber != nil {
		if number := strings.TrimSpace(*edit.PONumber); number != e.Stated.PONumber {
			e.events = append(e.events, Event{Kind: "number_corrected", From: e.Stated.PONumber, To: number})
			e.Stated.PONumber = number
		}
		e.Reading.Doubts = settle(e.Reading.Doubts, intake.Number)
	}
	for _, l := range edit.Lines {
		if l.Correct != nil {
			e.correctLine(l.Line, *l.Correct)
		}
	}
	for _, l := range edit.Add {
		e.Stated.Lines, e.Lines = append(e.Stated.Lines, l), append(e.Lines, work{Amended: true})
		e.events = append(e.events, Event{Kind: "line_added", Line: len(e.Lines), To: written(l)})
	}
	if digest(e.Stated) == before {
		return nil
	}
	e.Arrived = cmp.Or(e.Arrived, before)
	if err := e.Stated.Validate(); err != nil && len(e.Lines) > 0 {
		return badEdit(problem.Usage, "%s", problem.From(err).Cause)
	}
	return nil
}

func (e *editing) correctLine(line int, c Correction) {
	l, w := &e.Stated.Lines[line-1], &e.Lines[line-1]
	before := written(*l)
	if c.Quantity != nil {
		l.Quantity, w.Doubts = *c.Quantity, settle(w.Doubts, intake.Quantity, intake.Amount)
	}
	if c.Unit != nil {
		l.Unit, w.Doubts = strings.TrimSpace(*c.Unit), settle(w.Doubts, intake.Unit)
	}
	if c.UnitPrice != nil {
		l.UnitPrice, w.Doubts = c.UnitPrice, settle(w.Doubts, intake.Price, intake.Amount)
	}
	if c.PricePer != nil {
		l.PricePer = *c.PricePer
	}
	if after := written(*l); after != before {
		// A price that was kept or taken was for the line as it stood.
		w.dropChoice()
		w.Amended, e.events = true, append(e.events, Event{Kind: "line_corrected", Line: line, From: before, To: after})
	}
}

// written is a line in an order's history.
func written(l po.Line) string {
	text := strings.Join(strings.Fields(cmp.Or(l.ItemID, l.CustomerPart, l.Description)+": "+plain(&l.Quantity)+" "+l.Unit), " ")
	if l.UnitPrice != nil {
		text += " × " + plain(l.UnitPrice)
	}
	if l.PricePer != 0 && l.PricePer != 1 {
		text += "/" + plain(&l.PricePer)
	}
	return text
}

// conclude removes lines, and takes the clerk's word for the rest.
func (e *editing) conclude(edit Edit) error {
	for at := len(e.Lines) - 1; at >= 0; at-- {
		if slices.ContainsFunc(edit.Lines, func(l LineEdit) bool { return l.Remove && l.Line == at+1 }) {
			e.Arrived = cmp.Or(e.Arrived, digest(e.Stated))
			e.events = append(e.events, Event{Kind: "line_removed", Line: at + 1, To: written(e.Stated.Lines[at])})
			e.Stated.Lines, e.Lines = slices.Delete(e.Stated.Lines, at, at+1), slices.Delete(e.Lines, at, at+1)
		}
	}
	if !edit.Confirm || !e.needsLook() {
		return nil
	}
	if len(e.Lines) == 0 {
		return badEdit(problem.Unanswerable, "It has no lines to confirm.")
	}
	e.Reading.Confirmed, e.events = true, append(e.events, Event{Kind: "confirmed"})
	return nil
}
