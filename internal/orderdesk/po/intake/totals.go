package intake

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/orderdesk/po"
)

// Totals are the sums that an original states. No model has a say in them.
type Totals struct {
	Total     *float64   `json:"total,omitempty"`
	Subtotals []Subtotal `json:"subtotals,omitempty"`
	// Charges are tax and freight, and discounts below zero.
	Charges []float64 `json:"charges,omitempty"`
}

// Subtotal may hold the charges that stand above it.
type Subtotal struct {
	Amount  float64 `json:"amount"`
	Charges int     `json:"charges"`
}

const (
	totalWords = `(?:sub[ -]?total|(?:grand |order |po |net )?total|amount due|balance due|order value|net amount|` +
		`comes to|jumlah|dpp|totalnya)`
	taxWords  = `tax|vat|gst|hst|pst|ppn|pajak`
	feeWords  = `freight|shipping|delivery|handling|carriage|postage|surcharge|s&h|ongkos|ongkir|pengiriman|biaya`
	lessWords = `discount|rebate|diskon|potongan`
	fillers   = `(?: (?:is|of|to|be|will|should|comes|amount|value|price|cost|due|order|po|this|the|for|` +
		`charges?|fee|and|&|-|–|net|` +
		`harga|kirim|bayar|akhir|keseluruhan|pesanan|tagihan|adalah|sebesar|menjadi|payable|at|[\d.,]+ ?%))*$`
)

var (
	totalLabel = regexp.MustCompile(`(?i)^` + totalWords + `:?$`)
	// These match the words before an amount, in lower case and without currencies.
	beforeTotal = regexp.MustCompile(`\b` + totalWords +
		`(?: (?:before|after|with|incl\w*|excl?\w*|ex|inc|sebelum|setelah|termasuk)(?: \S+){1,3})?` + fillers)
	beforeCharge = regexp.MustCompile(`\b(?:` + taxWords + `|` + feeWords + `|(` + lessWords + `))(?: total)?` + fillers)
	isSubtotal   = regexp.MustCompile(`sub[ -]?total|\bdpp\b|\b(before|excl?\w*|ex|sebelum)\b`)
	isInclusive  = regexp.MustCompile(`total.* (before|after|with|incl\w*|excl?\w*|ex|inc|sebelum|setelah|termasuk) `)
	runningSum   = regexp.MustCompile(`\b(page|halaman|line) (sub ?)?total`)
)

func statesTotal(row textRow) bool {
	t, _ := totalsIn([]textRow{row}, tokensOf([]textRow{row}), nil)
	return t.IsStated() || len(t.Charges) > 0 || headsTotals(row)
}

// headsTotals reports whether a row is only labels such as "Subtotal, Tax, Total", which have their amounts below.
func headsTotals(row textRow) bool {
	return len(row.cells) > 1 && !slices.ContainsFunc(row.cells, func(cell string) bool { return !new(Totals).add(labelIn(cell), 0) })
}

func labelIn(cell string) string { return strings.ToLower(strings.TrimSuffix(cell, ":")) }

// IsStated reports whether there is a total or a subtotal.
func (t Totals) IsStated() bool { return t.Total != nil || len(t.Subtotals) > 0 }

// totalsIn reads the amounts that follow a label, and returns their tokens. Taken are those that belong to lines.
func totalsIn(rows []textRow, tokens []token, taken map[int]bool) (t Totals, found []int) {
	const longestLabel = 8
	var label []string
	for i, k := range tokens {
		row := rows[k.row]
		if taken[i] || row.isHeader {
			label = nil
			continue
		}
		if above := rows[max(k.row-1, 0)]; k.isNumber() && len(above.cells) == len(row.cells) && headsTotals(above) {
			t.add(labelIn(above.cells[k.cell]), k.value)
			found, label = append(found, i), nil
			continue
		}
		if i > 0 && tokens[i-1].row != k.row && (!k.isNumber() && !isCurrency(k.text) || len(row.filled()) > 2) {
			label = nil
		}
		isLast, isCount := standing(tokens[i:], row)
		if !k.isNumber() || !isLast && !k.isMoney() || isCount {
			if !isCurrency(k.text) && (!isCount || !k.isNumber()) {
				label = append(label[max(len(label)-longestLabel, 0):], k.folded)
			}
			continue
		}
		if t.add(strings.Join(label, " "), k.value) {
			found = append(found, i)
		}
		label = nil
	}
	return t, found
}

// standing tells whether the first token ends its row, and whether it is a sum of quantities before that of the amounts.
func standing(tokens []token, row textRow) (isLast, isCount bool) {
	if len(tokens) == 1 {
		return true, false
	}
	k, next := tokens[0], tokens[1]
	isLast = next.row != k.row || isCurrency(next.text) && next.cell == k.cell
	return isLast, !isLast && len(row.filled()) > 2 && (next.isNumber() || isCurrency(next.text))
}

func (t *Totals) add(label string, value float64) bool {
	if !(math.Abs(value) < 1e15) {
		return false
	}
	total, charge := beforeTotal.FindString(label), beforeCharge.FindStringSubmatch(label)
	switch {
	case runningSum.MatchString(label):
	case charge != nil && !isInclusive.MatchString(total):
		if charge[1] != "" {
			value = -math.Abs(value)
		}
		t.Charges = append(t.Charges, value)
	case total == "":
		return false
	case isSubtotal.MatchString(total):
		t.Subtotals = append(t.Subtotals, Subtotal{value, len(t.Charges)})
	default:
		t.Total = &value
	}
	return true
}

// Fit reports whether lines add up to what is stated. Any charge may be within the total or on top of it.
func (t Totals) Fit(lines []po.Line) bool {
	sum, _ := po.Order{Lines: lines}.Total()
	fits := func(stated Subtotal) bool {
		const mostCharges = 10
		sums := []float64{sum}
		for _, charge := range t.Charges[max(stated.Charges-mostCharges, 0):stated.Charges] {
			for _, s := range sums {
				sums = append(sums, s+charge)
			}
		}
		// Each line may be rounded to the cent, and rupiah to the whole.
		slack := 0.011 + 0.005*math.Sqrt(float64(len(lines)))
		if stated.Amount >= 1e5 && stated.Amount == math.Round(stated.Amount) {
			slack = 1
		}
		return slices.ContainsFunc(sums, func(s float64) bool { return math.Abs(s-stated.Amount) <= slack })
	}
	var sections Subtotal
	for _, subtotal := range t.Subtotals {
		sections.Amount += subtotal.Amount
	}
	return (t.Total == nil || fits(Subtotal{*t.Total, len(t.Charges)})) &&
		(len(t.Subtotals) == 0 || fits(sections) || fits(t.Subtotals[len(t.Subtotals)-1]))
}

// Misfit words how lines fail to add up, or is empty.
func (t Totals) Misfit(lines []po.Line, l locale.Language) string {
	if t.Fit(lines) {
		return ""
	}
	sum, _ := po.Order{Lines: lines}.Total()
	key, stated := "orders.doubt.total", t.Total
	if !(Totals{Subtotals: t.Subtotals, Charges: t.Charges}).Fit(lines) {
		key, stated = "orders.doubt.subtotal", &t.Subtotals[len(t.Subtotals)-1].Amount
	} else if len(t.Charges) > 0 {
		key += "_with_charges"
	}
	return l.Say(locale.M(key, "sum", l.Price("", math.Round(sum*100)/100), "total", l.Price("", *stated)))
}
