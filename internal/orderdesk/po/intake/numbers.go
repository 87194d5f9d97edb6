package intake

import (
	"regexp"
	"strings"
	"time"

	"assay/internal/orderdesk/po"
	"assay/internal/source/file/layout"
	"assay/internal/source/file/typing"
	"assay/internal/source/grid"
	"assay/internal/table"
)

// numbers are one row's. A blank is nil.
type numbers map[field]*float64

// readNumbers reads the columns together, since one may show which decimal mark another uses. A number that
// could be read in two ways is refused.
func readNumbers(h header, rows []layout.Row, given typing.Given) ([]numbers, error) {
	fields := []field{quantity, unitPrice, amount}
	profiles := map[field]*typing.Profile{}
	for _, f := range fields {
		profiles[f] = typing.NewProfile(h.text(h.Row, f), time.Time{}).Wanting(table.Number)
		for _, row := range rows {
			cell := h.number(row, f)
			switch kind := typing.KindOf(cell); {
			case kind == typing.Number:
				profiles[f].Add(cell, row.Number)
			case f != amount && (kind > typing.Missing || cell.Kind == grid.Failure):
				return nil, notANumber(h, row, f)
			}
		}
		given.Evidence = given.Evidence.With(profiles[f].Evidence())
	}
	all := make([]numbers, len(rows))
	for i := range all {
		all[i] = numbers{}
	}
	for _, f := range fields {
		if profiles[f].Lacks() {
			continue
		}
		reading := profiles[f].Decide(given)
		if f != amount && (reading.NeedsMark || reading.HasCurrencies || !reading.Type.IsNumeric()) {
			return nil, po.Invalid("The numbers under %s have an unclear decimal mark, or several currencies.",
				typing.Quote(h.text(h.Row, f)))
		}
		for i, row := range rows {
			if cell := h.number(row, f); typing.KindOf(cell) == typing.Number && reading.Type.IsNumeric() {
				value, ok := reading.Float(cell)
				if !ok {
					return nil, notANumber(h, row, f)
				}
				all[i][f] = &value
			}
		}
	}
	return all, nil
}

func notANumber(h header, row layout.Row, f field) error {
	return po.Invalid("In row %d, %s under %s is not a number.", row.Number, typing.Quote(h.text(row, f)),
		typing.Quote(h.text(h.Row, f)))
}

func (h header) number(row layout.Row, f field) grid.Cell {
	cell := h.cell(row, f)
	if f == quantity && cell.Kind == grid.Text {
		cell.Text, _ = splitQuantity(typing.Text(cell))
	}
	if f == unitPrice && cell.Kind == grid.Text {
		cell.Text, _ = splitPrice(typing.Text(cell))
	}
	return cell
}

var withUnit = regexp.MustCompile(`^([\d.,]+) ?(\pL{2,8})\.?$`)

// splitQuantity takes the unit off "10 EA".
func splitQuantity(text string) (number, unit string) {
	if parts := withUnit.FindStringSubmatch(text); parts != nil {
		return parts[1], parts[2]
	}
	return text, ""
}

var withBasis = regexp.MustCompile(`(?i)^(.*\d.*?) ?(?:/|\bper\b) ?(\pL{1,8}|10+|1[.,]000)$`)

// splitPrice takes the basis off "12.50/100" and "$4 per box".
func splitPrice(text string) (number, basis string) {
	if parts := withBasis.FindStringSubmatch(text); parts != nil {
		return parts[1], parts[2]
	}
	return text, ""
}

func footerCell(c grid.Cell) bool { return footer.MatchString(strings.TrimSpace(c.Text)) }
