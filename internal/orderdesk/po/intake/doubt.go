package intake

import (
	"fmt"
	"slices"

	"assay/internal/locale"
	"assay/internal/orderdesk/po"
)

// Doubt is a reason for a clerk to hold an order against its original.
type Doubt struct {
	// Line counts from 1. It is 0 for the order as a whole.
	Line int       `json:"line,omitempty"`
	Kind DoubtKind `json:"kind"`
	Text string    `json:"text,omitempty"`
}

// DoubtKind ends the key of a message that has the slot {text}.
type DoubtKind string

// The kinds. The first six are values that were not found in the original.
const (
	Item     DoubtKind = "item"
	Quantity DoubtKind = "quantity"
	Unit     DoubtKind = "unit"
	Price    DoubtKind = "price"
	Number   DoubtKind = "number"
	Sender   DoubtKind = "sender"
	Amount   DoubtKind = "amount"
	LeftOut  DoubtKind = "left_out"
	Remark   DoubtKind = "remark"
	NoTotal  DoubtKind = "no_total"
	Tables   DoubtKind = "tables"
	Scanned  DoubtKind = "scanned"
	Cut      DoubtKind = "cut"
	NoOrder  DoubtKind = "no_order"
	Currency DoubtKind = "currency"
	// Said has sentences of Assay's own as its text.
	Said DoubtKind = "said"
)

// In words the doubt.
func (d Doubt) In(l locale.Language) string {
	if d.Kind == Said {
		return l.Translate(d.Text)
	}
	return l.Say(locale.M("orders.doubt."+string(d.Kind), "text", d.Text))
}

func (o *Read) doubt(line int, kind DoubtKind, text string) {
	if kind != Said {
		text = fmt.Sprintf("%.160s", locale.OneLine(text))
	}
	d := Doubt{line, kind, text}
	if line > 0 || len(o.Doubts) < po.MaxLines && !slices.Contains(o.Doubts, d) {
		o.Doubts = append(o.Doubts, d)
	}
}

// IsSure reports whether the order needs no look.
func (o *Read) IsSure() bool { return o.Unread == nil && len(o.Doubts) == 0 && o.Totals.Fit(o.Lines) }

// Reasons words why the order needs a look. There are none if it needs none.
func (o *Read) Reasons(l locale.Language) (all []string) {
	if reason := o.Totals.Misfit(o.Lines, l); reason != "" {
		all = append(all, reason)
	}
	for _, d := range o.Doubts {
		if d.Line > 0 {
			all = append(all, l.Say(locale.M("orders.doubt.of_line", "line", d.Line, "text", d.In(l))))
		} else {
			all = append(all, d.In(l))
		}
	}
	return all
}
