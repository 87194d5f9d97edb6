package intake

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"assay/internal/source/file/layout"
	"assay/internal/source/file/typing"
	"assay/internal/table"
)

// longestFact is what an order takes for its number or its customer.
const longestFact = 200

var (
	numbered = regexp.MustCompile(`(?i)(?:\b(?:purchase order|p\.?o\b\.?)(?: ?(?:no\b\.?|nr\b\.?|number|ref\b\.?|#))?|` +
		`^order (?:no\b\.?|number|#)|\b(?:no\.?|nomor) (?:po|pesanan))(?: is)?` +
		`[ :#]+([\pL/_-]*\d[\pL\d/._-]*)|\b(PO[-/]?\d[\pL\d/._-]*)`)
	numberSign = regexp.MustCompile(`(?i)^((no|nr|number)\.? |# ?)`)
	bareNumber = regexp.MustCompile(`(?i)^(?:no|nomor|number)\.? ?: ?(\S*\d\S*)`)
	dayText    = regexp.MustCompile(`\b(\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}|\d{1,2}[ -]\pL{3,9}\.?[ -]\d{4}|` +
		`\pL{3,9}\.? \d{1,2},? \d{4})\b`)
	// address is where a name ends, when the lines of a cell have run together.
	address = regexp.MustCompile(`(?i),? (\d|jl\b|jalan\b|p\.?o\.? box|attn\b|purchase order\b|accounts payable).*`)
	title   = regexp.MustCompile(`(?i)\b(purchase|order|pesanan|invoice|quotation|quote|page|dear|hi|hello)\b`)
	another = regexp.MustCompile(`(?i)^((tax |pro ?forma )?invoice|quotation|quote|request for quot\w+|rfq|` +
		`credit note|packing (list|slip)|delivery note|faktur|(surat )?penawaran( harga)?|surat jalan|` +
		`(order )?cancell?ation|cancell?ed|void|draft)( ?(no\b|#|:|\d).*)?$`)
)

// numberIn finds a PO number in running text.
func numberIn(text string) string {
	for _, found := range numbered.FindAllStringSubmatch(text, -1) {
		number := strings.TrimRight(found[1]+found[2], "._-/")
		if dayText.FindString(number) != number {
			return number
		}
	}
	return ""
}

// factsOf reads labels as in a sheet, once "PO: 7 Date: 2 May" is two cells.
func factsOf(rows []textRow) map[field]string {
	labels := make([]layout.Row, len(rows))
	for i, row := range rows {
		var cells []string
		for _, cell := range row.cells {
			// Forms line their colons up, apart from the labels.
			cells = append(cells, splitFacts(strings.TrimPrefix(strings.Replace(cell, " :", ":", 1), ":"))...)
		}
		labels[i] = rowOf(i+1, cells)
	}
	facts := labelled(labels)
	number := strings.Fields(numberSign.ReplaceAllString(facts[poNumber], ""))
	if at := slices.IndexFunc(number, func(w string) bool { return strings.ContainsAny(w, "0123456789") }); at > 1 {
		facts[poNumber] = ""
	} else {
		facts[poNumber] = strings.TrimRight(strings.Join(number[:at+1], " "), ".,")
	}
	return facts
}

func splitFacts(cell string) (cells []string) {
	const longestLabel = 3
	all, from := strings.Fields(cell), 0
	for i, w := range all {
		for start := max(i+1-longestLabel, from); strings.HasSuffix(w, ":") && start <= i; start++ {
			if namesFact(strings.Join(all[start:i+1], " ")) {
				if start > from && (from > 0 || strings.Contains(strings.Join(all[:start], " "), ":") || start > 1) {
					cells, from = append(cells, strings.Join(all[from:start], " ")), start
				}
				break
			}
		}
	}
	cells = append(cells, strings.Join(all[from:], " "))
	// A label and the lines below it may have become one cell.
	for n := 2; len(cells) == 1 && !strings.Contains(cell, ":") && n < min(len(all), longestLabel) && !namesFact(cell); n++ {
		if label := strings.Join(all[:n], " "); namesFact(label) {
			cells[0] = label + ": " + strings.Join(all[n:], " ")
		}
	}
	return cells
}

// readFacts finds the PO number, the customer and the date around the lines. A letterhead names the customer too.
func (o *Read) readFacts(hasLetterhead bool) {
	around := slices.Clone(o.rows)
	for _, s := range o.sources {
		if s.row >= 0 {
			around[s.row] = textRow{}
		}
	}
	around = slices.DeleteFunc(around, func(row textRow) bool { return row.isHeader || row.cells == nil })
	facts := factsOf(around)
	for _, row := range around {
		facts[poNumber] = cmp.Or(facts[poNumber], numberIn(row.text()))
	}
	const top = 12
	letterhead := ""
	for i, row := range around[:min(len(around), top)] {
		for _, cell := range row.filled() {
			if found := bareNumber.FindStringSubmatch(cell + strings.TrimPrefix(row.text(), cell)); found != nil {
				facts[poNumber] = cmp.Or(facts[poNumber], found[1])
			}
			if name := address.ReplaceAllString(cell, ""); i < 2 && hasLetterhead && len(name) < 60 &&
				!title.MatchString(name) &&
				!isLabel(name) && !strings.ContainsAny(name, ":0123456789") {
				letterhead = cmp.Or(letterhead, name)
			}
			if i < 4 && another.MatchString(cell) {
				o.doubt(0, NoOrder, cell)
			}
		}
	}
	name := address.ReplaceAllString(facts[customerName], "")
	// A buyer is mostly the person who signs.
	if letterhead != "" && slices.ContainsFunc(around, func(row textRow) bool { return strings.Contains(row.text(), "Buyer: "+name) }) {
		name = ""
	}
	id, _, _ := strings.Cut(facts[customerID], " ")
	o.PONumber, o.CustomerID, o.CustomerName = cmp.Or(o.PONumber, facts[poNumber]), cmp.Or(o.CustomerID, id),
		cmp.Or(o.CustomerName, name, letterhead)
	o.readDate(dayText.FindString(facts[orderDate]))
}

// readDate lets the original's other dates say whether the day or the month comes first.
func (o *Read) readDate(text string) {
	if text == "" {
		return
	}
	profile := typing.NewProfile("", time.Time{}).Wanting(table.Date)
	for _, row := range o.rows {
		for _, other := range dayText.FindAllString(row.text(), -1) {
			profile.Add(cellOf(other), 0)
		}
	}
	day, ok := typing.Day(text)
	if reading := profile.Decide(typing.Given{}); !ok && reading.Type.IsTime() {
		value, _, _ := reading.Convert(cellOf(text))
		day, ok = value.(time.Time)
	}
	if ok {
		// Noon is the same day in nearly every zone.
		o.ReceivedAt, o.dated = day.Add(12*time.Hour), text
	}
}
