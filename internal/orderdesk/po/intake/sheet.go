package intake

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"assay/internal/orderdesk/po"
	"assay/internal/source/file/layout"
	"assay/internal/source/file/typing"
)

// sheet is the rows that hold anything. Only text has a separator.
type sheet struct {
	rows      []layout.Row
	separator byte
}

// orders returns none for a sheet without order lines, and several where the PO number or the customer changes.
func (s sheet) orders() (orders []Read, _ error) {
	at := slices.IndexFunc(s.rows, func(row layout.Row) bool { _, ok := headerOf(row); return ok })
	if at < 0 {
		return nil, nil
	}
	h, _ := headerOf(s.rows[at])
	rows, warnings, err := s.lineRows(h, s.rows[at+1:])
	if err != nil {
		return nil, err
	}
	h.settleItem(rows)
	numbers, err := readNumbers(h, rows, typing.Given{CommaSeparated: s.separator == ','})
	if err != nil {
		return nil, err
	}
	if !h.has(unitPrice) {
		warnings = append(warnings, "No column is headed as a unit price, so the lines have none.")
	}
	above, places := labelled(s.rows[:at]), map[[3]string]int{}
	key := [3]string{above[poNumber], above[customerID], above[customerName]}
	for i, row := range rows {
		// Exports often name an order only on its first line.
		if number := h.text(row, poNumber); number != "" && number != key[0] {
			key = [3]string{number, above[customerID], above[customerName]}
		}
		key[1], key[2] = cmp.Or(h.text(row, customerID), key[1]), cmp.Or(h.text(row, customerName), key[2])
		if _, seen := places[key]; !seen {
			places[key] = len(orders)
			orders = append(orders, Read{Order: po.Order{PONumber: key[0], CustomerID: key[1], CustomerName: key[2]},
				Warnings: slices.Clone(warnings)})
		}
		l, err := h.line(row, numbers[i])
		if err != nil {
			return nil, err
		}
		o := &orders[places[key]]
		o.sources = append(o.sources, source{row.Number, numbers[i][amount]})
		if o.Lines = append(o.Lines, l); disagrees(l, numbers[i][amount]) && len(o.Warnings) < mostWarnings {
			o.Warnings = append(o.Warnings, fmt.Sprintf("In row %d, the quantity times the price is not the line's total.", row.Number))
		}
	}
	for i := range orders {
		s.show(&orders[i], at, len(orders) == 1)
	}
	return orders, nil
}

// show gives an order its rows: the whole sheet, or if it shares that, the top and its own lines.
func (s sheet) show(o *Read, header int, isAlone bool) {
	next := 0
	for i, row := range s.rows {
		isLine := next < len(o.sources) && o.sources[next].row == row.Number
		if isLine {
			o.sources[next].row, next = len(o.rows), next+1
		}
		if isLine || isAlone || i <= header {
			cells := make([]string, len(row.Cells))
			for at, cell := range row.Cells {
				cells[at] = typing.Text(cell)
			}
			o.rows = append(o.rows, textRow{cells: cells, isHeader: i == header, isGrid: true})
		}
	}
}

const mostWarnings = 10

var footer = regexp.MustCompile(`(?i)^((sub|grand|order|po)[ -]?)?total\b|^(sales )?tax\b|^(vat|ppn|jumlah)\b`)

// lineRows leaves out totals, repeated headings and remarks. It never drops a row that has a quantity and an item.
func (s sheet) lineRows(h header, below []layout.Row) (rows []layout.Row, warnings []string, _ error) {
	for _, row := range below {
		first := typing.Text(row.Cells[filled(row)[0]])
		names := cmp.Or(h.text(row, itemID), h.text(row, customerPart), h.text(row, code), h.text(row, item), h.text(row, description))
		ordered := h.text(row, quantity)
		// A totals row may add up every column, the prices too.
		addsUp := names == "" || strings.HasSuffix(strings.ToLower(strings.TrimSuffix(names, ":")), "total")
		isFooter := slices.ContainsFunc(row.Cells, footerCell) && (ordered == "" || h.text(row, unitPrice) == "" || addsUp)
		switch {
		case ordered != "" && ordered == h.text(h.Row, quantity):
		case isFooter && (ordered == "" || names == "" || footer.FindString(names) == strings.TrimSuffix(names, ":")):
		case ordered == "" || ordered == "0" || names == "" && h.text(row, unitPrice) == "":
			if len(warnings) < mostWarnings && (names != "" || ordered != "") {
				warnings = append(warnings, fmt.Sprintf("Row %d, %s, lacks a quantity or an item, and was left out.", row.Number,
					typing.Quote(first)))
			}
		case s.separator != 0 && slices.Max(filled(row)) >= len(h.Cells):
			return nil, nil, po.Invalid("Row %d has more cells than there are headings: a value with a %q in it needs quotes.",
				row.Number, s.separator)
		default:
			rows = append(rows, row)
		}
	}
	return rows, warnings, nil
}

// settleItem decides what a column headed "Item" holds. It and "Item no." often only number the lines.
func (h header) settleItem(rows []layout.Row) {
	countsLines := func(f field) bool {
		for i, row := range rows {
			if text := h.text(row, f); text != strconv.Itoa(i+1) && text != strconv.Itoa(10*(i+1)) {
				return false
			}
		}
		return h.has(description, itemID, customerPart) || f == item && h.has(code)
	}
	if h.has(code) && strings.HasPrefix(strings.ToLower(h.text(h.Row, code)), "item") && countsLines(code) {
		delete(h.columns, code)
	}
	at, ok := h.columns[item]
	switch {
	case !ok || countsLines(item):
	case !h.has(description) && slices.ContainsFunc(rows, func(r layout.Row) bool { return strings.Contains(h.text(r, item), " ") }):
		h.columns[description] = at
	case !h.has(code):
		h.columns[code] = at
	}
}

func (h header) line(row layout.Row, n numbers) (po.Line, error) {
	l := po.Line{ItemID: h.text(row, itemID), CustomerPart: h.text(row, customerPart), Description: h.text(row, description),
		Unit: h.text(row, unit), UnitPrice: n[unitPrice]}
	if either := h.text(row, code); either != "" {
		l.ItemID, l.CustomerPart = cmp.Or(l.ItemID, either), cmp.Or(l.CustomerPart, either)
	}
	if n[quantity] == nil || *n[quantity] <= 0 {
		return l, po.Invalid("Row %d needs a quantity above 0.", row.Number)
	}
	_, glued := splitQuantity(h.text(row, quantity))
	l.Quantity, l.Unit = *n[quantity], cmp.Or(l.Unit, glued)
	_, basis := splitPrice(h.text(row, unitPrice))
	basis = cmp.Or(h.text(row, pricePer), basis)
	per, ok := basisOf(basis)
	if !ok && po.CompareUnits(basis, l.Unit) == po.Different {
		return l, po.Invalid("In row %d, the price is per %s, which is no number of units.", row.Number, typing.Quote(basis))
	}
	if !ok && l.Unit == "" {
		l.Unit = basis
	}
	l.PricePer = cmp.Or(per, h.per)
	return l, nil
}

// disagrees allows for a unit price that was rounded to the cent.
func disagrees(l po.Line, total *float64) bool {
	return total != nil && l.Price() != nil && math.Abs(l.Quantity**l.Price()-*total) > 0.01+0.005*l.Quantity/cmp.Or(l.PricePer, 1)
}
