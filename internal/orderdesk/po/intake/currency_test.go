package intake_test

import (
	"slices"
	"testing"

	"assay/internal/orderdesk/po/intake"
	"assay/internal/table"
)

func TestAnOrderInAnotherCurrencyNeedsALook(t *testing.T) {
	t.Parallel()
	const head = "Item,Description,Quantity,Unit price\n"
	for _, c := range []struct {
		name, text string
		ours       table.Unit
		isDoubted  bool
	}{
		{"order.csv", head + "A1,Bolt,2,€4.50\n", "USD", true},
		{"order.csv", head + "A1,Bolt,2,4.50 EUR\n", "$", true},
		{"order.txt", "PO 7\nCurrency: CAD\n\nItem | Qty | Price\nA1 | 2 | $4.50\n\nTotal $9.00\n", "USD", true},
		{"order.csv", head + "A1,Bolt,2,€4.50\n", "EUR", false},
		{"order.csv", head + "A1,Bolt,2,€4.50\n", table.Money, false},
		{"order.csv", head + "A1,Bolt,2,$4.50\n", "CAD", false},
		{"order.csv", head + "A1,Printed CAD,2,4.50\n", "USD", false},
	} {
		orders, err := intake.Reader{}.Orders(t.Context(), intake.File{Name: c.name, Content: []byte(c.text)})
		if err != nil {
			t.Fatalf("%q: %v", c.text, err)
		}
		o := &orders[0]
		o.CheckCurrency(c.ours)
		if slices.ContainsFunc(o.Doubts, func(d intake.Doubt) bool { return d.Kind == intake.Currency }) != c.isDoubted {
			t.Errorf("%q against %s has the doubts %v", c.text, c.ours, o.Doubts)
		}
	}
}
