package intake

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"assay/internal/source/file/layout"
	"assay/internal/source/file/typing"
	"assay/internal/source/grid"
	"assay/internal/words"
)

// field is a key of headings.yaml.
type field string

const (
	poNumber     field = "po_number"
	customerID   field = "customer_id"
	customerName field = "customer_name"
	itemID       field = "item_id"
	customerPart field = "customer_part"
	code         field = "code"
	description  field = "description"
	item         field = "item"
	quantity     field = "quantity"
	unit         field = "unit"
	unitPrice    field = "unit_price"
	pricePer     field = "price_per"
	amount       field = "amount"
	position     field = "position"
	orderDate    field = "order_date"
	otherColumn  field = "other_column"
	otherLabel   field = "other_label"
)

// ofOrder are the fields that may also stand above the table.
var ofOrder = []field{poNumber, customerID, customerName, orderDate}

//go:embed headings.yaml
var headingsFile []byte

type meaning struct {
	field field
	rank  int
}

var meanings = sync.OnceValue(func() map[string]meaning {
	var listed map[field][]string
	if err := yaml.Unmarshal(headingsFile, &listed); err != nil {
		panic("headings.yaml: " + err.Error())
	}
	all := map[string]meaning{}
	for f, headings := range listed {
		for rank, heading := range headings {
			all[heading] = meaning{f, rank}
		}
	}
	return all
})

var (
	aside      = regexp.MustCompile(`\(.*?\)|\b(USD|EUR|GBP|CAD|AUD|IDR|Rp)\b`)
	numberWord = regexp.MustCompile(`\b(no|nr|num|nomor)\b`)
	// priceBasis finds the 100 of "Price per 100" and "Price (/100)".
	priceBasis = regexp.MustCompile(`(?i)(?:\bper\s*|/\s*)(\d[\d,.]*|[CM])\b`)
)

func meaningOf(heading string) meaning {
	const longest = 80
	if len(heading) > longest {
		return meaning{}
	}
	parts := words.OfName(strings.ReplaceAll(aside.ReplaceAllString(heading, ""), "#", " number "))
	return meanings()[numberWord.ReplaceAllString(words.Fold(strings.Join(parts, " ")), "number")]
}

// basisOf reads how many units a price is for. The trade writes C for a hundred, M for a thousand and E for each.
func basisOf(text string) (float64, bool) {
	text = strings.ToUpper(strings.Trim(text, " /"))
	if per, ok := map[string]float64{"": 0, "E": 0, "EA": 0, "EACH": 0, "C": 100, "M": 1000}[text]; ok {
		return per, true
	}
	per, err := strconv.ParseUint(strings.NewReplacer(",000", "000", ".000", "000").Replace(text), 10, 32)
	return float64(per), err == nil && per > 0
}

// header says which column holds each field.
type header struct {
	layout.Row
	columns map[field]int
	// per is the number of units that the price's heading says it is for.
	per float64
}

func headerOf(row layout.Row) (header, bool) {
	h, ranks := header{Row: row, columns: map[field]int{}}, map[field]int{}
	for at, cell := range row.Cells {
		text, per := typing.Text(cell), 0.0
		if basis := priceBasis.FindStringSubmatch(text); basis != nil &&
			meaningOf(strings.Replace(text, basis[0], "", 1)).field == unitPrice {
			per, _ = basisOf(basis[1])
			text = strings.Replace(text, basis[0], "", 1)
		}
		m := meaningOf(text)
		if rank, seen := ranks[m.field]; m.field != "" && (!seen || m.rank < rank) {
			if h.columns[m.field], ranks[m.field] = at, m.rank; m.field == unitPrice {
				h.per = per
			}
		}
	}
	return h, h.has(quantity) && h.has(itemID, customerPart, code, description, item)
}

func (h header) has(anyOf ...field) bool {
	return slices.ContainsFunc(anyOf, func(f field) bool { _, ok := h.columns[f]; return ok })
}

func (h header) cell(row layout.Row, f field) grid.Cell {
	if at, ok := h.columns[f]; ok {
		return row.At(at)
	}
	return grid.Cell{}
}

func (h header) text(row layout.Row, f field) string { return typing.Text(h.cell(row, f)) }

// labelled finds the order's own fields above the table: as "PO: 7" in one cell, or as a label with its value
// to the right or below.
func labelled(rows []layout.Row) map[field]string {
	found, ranks := map[field]string{}, map[field]int{}
	for r, row := range rows {
		cells := filled(row)
		for i, at := range cells {
			label, value := splitLabel(typing.Text(row.Cells[at]))
			m := meaningOf(label)
			if rank, seen := ranks[m.field]; !slices.Contains(ofOrder, m.field) || seen && rank <= m.rank {
				continue
			}
			if value == "" && i+1 < len(cells) && !isLabel(typing.Text(row.Cells[cells[i+1]])) && !isHeadings(row, rows[r+1:]) {
				value = typing.Text(row.Cells[cells[i+1]])
			} else if value == "" && r+1 < len(rows) && rows[r+1].Number == row.Number+1 && !isLabel(typing.Text(rows[r+1].At(at))) {
				value = typing.Text(rows[r+1].At(at))
			}
			// A form's title is followed by its sender, and a PO number always has a digit.
			if value != "" && (m.field != poNumber || strings.ContainsAny(value, "0123456789")) {
				found[m.field], ranks[m.field] = value, m.rank
			}
		}
	}
	return found
}

var inlineNumber = regexp.MustCompile(`(?i)^(.+?(?:#|\bno\.))\s*(\S+)$`)

func splitLabel(text string) (label, value string) {
	label, value, cut := strings.Cut(text, ":")
	if parts := inlineNumber.FindStringSubmatch(text); !cut && parts != nil {
		label, value = parts[1], parts[2]
	}
	return label, strings.TrimSpace(value)
}

func isLabel(text string) bool {
	label, _ := splitLabel(text)
	return strings.HasSuffix(text, ":") || namesFact(label)
}

func namesFact(label string) bool {
	f := meaningOf(label).field
	return f == otherLabel || slices.Contains(ofOrder, f)
}

// isHeadings tells a row of labels over a row of values, as in "PO number, Date, Ship via".
func isHeadings(row layout.Row, below []layout.Row) bool {
	return len(below) > 0 && len(filled(row)) > 2 && !isLabel(typing.Text(below[0].At(filled(row)[0]))) &&
		!slices.ContainsFunc(row.Cells, func(c grid.Cell) bool { return strings.ContainsAny(typing.Text(c), ":0123456789") })
}

// filled lists the columns in which a row has something.
func filled(row layout.Row) (columns []int) {
	for at, cell := range row.Cells {
		if !typing.IsBlank(cell) {
			columns = append(columns, at)
		}
	}
	return columns
}
