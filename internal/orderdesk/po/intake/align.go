package intake

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"assay/internal/source/file/typing"
	"assay/internal/source/grid"
)

// heads is a table's header in a document, where a row may have lost its blank cells or all of its gaps.
type heads struct {
	header
	textRow
	fields []field
	// isRagged means that the headings were not parted as their columns are.
	isRagged bool
	// effort counts the steps that fitting has taken in the whole document.
	effort *int
}

func headsOf(row textRow) (h heads, ok bool) {
	const longest = 400
	if text := row.text(); len(text) > longest {
		return h, false
	}
	h.textRow = row
	isWhole := func(cell string) bool { return meaningOf(cell).field != "" || len(splitHeadings([]string{cell})) < 2 }
	h.header, ok = headerOf(rowOf(0, row.cells))
	if !ok || slices.ContainsFunc(row.cells, func(cell string) bool { return !isWhole(cell) }) {
		cells := splitHeadings(row.filled())
		if split, isSplit := headerOf(rowOf(0, cells)); isSplit && len(split.columns) > len(h.columns) {
			h.header, h.cells, h.isRagged, ok = split, cells, true, true
		}
	}
	if !ok {
		return h, false
	}
	// "Jumlah" is the amount once another column is the quantity.
	if last := len(h.cells) - 1; !h.has(amount) && h.columns[quantity] != last && meaningOf(h.cells[last]).field == quantity {
		h.columns[amount] = last
	}
	h.fields = make([]field, len(h.cells))
	for f, at := range h.columns {
		h.fields[at] = f
	}
	return h, true
}

var basisAhead = regexp.MustCompile(`(?i)^(\(.*?\)|(per ?|/ ?)(\d[\d.,]*|[CM])\b)`)

// splitHeadings parts "Part No Qty Unit Price" into its headings. A cell that is not all headings stays whole.
func splitHeadings(cells []string) (all []string) {
	for _, cell := range cells {
		var found []string
		for rest := strings.Fields(cell); len(rest) > 0; {
			n := min(len(rest), 4)
			for n > 0 && (meaningOf(strings.Join(rest[:n], " ")).field == "" || n > 1 && rest[n-1] == "Unit" && len(rest) > n) {
				n--
			}
			if n == 0 {
				found = []string{cell}
				break
			}
			n += len(strings.Fields(basisAhead.FindString(strings.Join(rest[n:], " "))))
			found, rest = append(found, strings.Join(rest[:n], " ")), rest[n:]
		}
		all = append(all, found...)
	}
	return all
}

// placed puts a row's cells under the headings by where they stand, if that can be told.
func (h heads) placed(row textRow) []string {
	switch {
	case h.isRagged:
		return nil
	case len(row.cells) == len(h.cells):
		return row.cells
	case row.starts == nil || h.starts == nil:
		return nil
	}
	cells := make([]string, len(h.cells))
	for i, text := range row.cells {
		best, most := 0, math.MinInt
		for at, heading := range h.cells {
			shared := min(row.starts[i]+utf8.RuneCountInString(text), h.starts[at]+utf8.RuneCountInString(heading)) -
				max(row.starts[i], h.starts[at])
			if shared > most {
				best, most = at, shared
			}
		}
		if cells[best] != "" {
			return nil
		}
		cells[best] = text
	}
	return cells
}

// isLine reports whether cells have an item, a quantity, and numbers or nothing for their money.
func (h heads) isLine(cells []string) bool {
	row := rowOf(0, cells)
	isFigure := func(f field) bool { return typing.KindOf(h.number(row, f)) == typing.Number }
	name := strings.TrimSpace(strings.Join([]string{h.header.text(row, itemID), h.header.text(row, customerPart),
		h.header.text(row, code), h.header.text(row, item), h.header.text(row, description)}, " "))
	ordered, _ := typing.Float(h.number(row, quantity))
	return name != "" && !totalLabel.MatchString(name) && !strings.HasSuffix(name, ":") && isFigure(quantity) && ordered > 0 &&
		(isFigure(unitPrice) || typing.KindOf(h.cell(row, unitPrice)) <= typing.Missing)
}

// multiplies reports whether the cells' amount is their quantity times a price for 1, 100 or 1,000.
func (h heads) multiplies(cells []string) bool {
	row := rowOf(0, cells)
	n := typing.Amounts([]grid.Cell{h.number(row, quantity), h.number(row, unitPrice), h.number(row, amount)})
	return slices.ContainsFunc([]float64{1, 100, 1000}, func(per float64) bool { return math.Abs(n[0]*n[1]/per-n[2]) < 0.011 })
}

// mostEffort bounds the time that a long text full of figures can take.
const mostEffort = 10_000_000

// fitted deals a row's words out to the headings. It gives nothing unless one way fits, or one way multiplies out.
func (h heads) fitted(row textRow) []string {
	const mostWords, mostSteps = 80, 20_000
	all := strings.Fields(row.text())
	if len(all) > mostWords || *h.effort > mostEffort {
		return nil
	}
	var ways [][]string
	cells, steps := make([]string, len(h.cells)), 0
	var deal func(column int, rest []string)
	deal = func(column int, rest []string) {
		if column == len(cells) {
			if len(rest) == 0 && h.isLine(cells) {
				ways = append(ways, slices.Clone(cells))
			}
			return
		}
		for n := len(rest); n >= 0 && steps < mostSteps; n-- {
			if steps, *h.effort = steps+1, *h.effort+1; h.takes(h.fields[column], rest[:n]) {
				cells[column] = strings.Join(rest[:n], " ")
				deal(column+1, rest[n:])
			}
		}
	}
	if deal(0, all); slices.ContainsFunc(ways, h.multiplies) {
		ways = slices.DeleteFunc(ways, func(way []string) bool { return !h.multiplies(way) })
	}
	differs := func(way []string) bool {
		return slices.ContainsFunc([]field{quantity, unitPrice}, func(f field) bool {
			return h.number(rowOf(0, way), f).Text != h.number(rowOf(0, ways[0]), f).Text
		})
	}
	if len(ways) == 0 || steps >= mostSteps || slices.ContainsFunc(ways, differs) {
		return nil
	}
	// A word that can be a unit or a code is one, and not a part of the description.
	return slices.MaxFunc(ways, func(a, b []string) int { return len(textRow{cells: a}.filled()) - len(textRow{cells: b}.filled()) })
}

// takes reports whether some words can be a column's cell.
func (h heads) takes(f field, some []string) bool {
	const mostOfAFigure = 4
	if f == description || f == item && !h.has(description) {
		return len(some) > 0
	}
	if len(some) > mostOfAFigure {
		return false
	}
	text := strings.Join(some, " ")
	switch f {
	case quantity:
		number, glued := splitQuantity(text)
		return isNumber(number) && strings.Trim(number, "0123456789.,") == "" &&
			(glued == "" || !h.has(unit) && unitWord.MatchString(glued))
	case unitPrice, amount:
		number, _ := splitPrice(text)
		return isNumber(number) && !spacedUnit.MatchString(number) && !strings.Contains(number, "%") &&
			(len(some) == 1 || !isCurrency(some[len(some)-1]) || some[len(some)-1] == "€")
	case unit:
		return text == "" || len(some) == 1 && len(text) <= 8 && !strings.ContainsAny(text, "0123456789") && !isCurrency(text)
	case pricePer:
		_, ok := basisOf(text)
		return ok
	case position:
		return len(some) == 1 && isNumber(strings.TrimRight(text, ".)"))
	case itemID, customerPart, code, item:
		return text == "" || len(some) == 1 && (strings.ContainsAny(text, "0123456789-") || text == strings.ToUpper(text))
	default:
		return text == "" || typing.KindOf(cellOf(text)) == typing.Time || len(some) == 1 && strings.ContainsAny(text, "0123456789")
	}
}
