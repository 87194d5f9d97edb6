package intake

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"assay/internal/orderdesk/po"
	"assay/internal/source/file/layout"
	"assay/internal/source/file/typing"
	"assay/internal/table"
)

// scan finds the lines of a document's tables among its other rows.
type scan struct {
	*Read
	tokens [][]token
	// given is what the amounts around a table show about its decimal mark.
	given typing.Given
	heads heads
	lines []layout.Row
	// last is the latest row that belongs to the table.
	last int
	// pending are the rows since then.
	pending []int
	effort  int
}

var pageLine = regexp.MustCompile(`(?i)\b(page|halaman|hal\.?) \d|continued|bersambung|(carried|brought) (forward|over)|pindahan`)

// readTables gives an order the lines of its plain tables, and a doubt for each row of them that is no line.
func (o *Read) readTables() error {
	s := &scan{Read: o, tokens: byRow(tokensOf(o.rows), len(o.rows))}
	profile := typing.NewProfile("", time.Time{}).Wanting(table.Number)
	for _, t := range slices.Concat(s.tokens...) {
		if t.isMoney() {
			profile.Add(cellOf(t.text), 0)
		}
	}
	s.given.Evidence = profile.Evidence()
	for at, row := range o.rows {
		if h, ok := headsOf(row); ok {
			if err := s.finish(); err != nil {
				return err
			}
			h.effort = &s.effort
			s.heads, s.last, o.rows[at].isHeader = h, at, true
			continue
		}
		if s.heads.fields == nil || headsTotals(o.rows[at-1]) {
			continue
		}
		if cells := s.lineIn(at); cells != nil {
			s.settle(true)
			s.lines, s.last = append(s.lines, rowOf(at+1, cells)), at
		} else {
			s.pending = append(s.pending, at)
		}
	}
	return s.finish()
}

func (s *scan) lineIn(at int) []string {
	h, row, isNext := s.heads, s.rows[at], len(s.pending) == 0
	placed := h.placed(row)
	isPlaced := placed != nil && h.isLine(placed)
	if isPlaced && (h.multiplies(placed) || !h.has(amount) && (isNext || row.isGrid)) {
		return placed
	}
	// Away from its table, or without a price, a sentence that ends in a number would fit too.
	fitted := h.fitted(row)
	isNear := isNext && !row.isApart || slices.ContainsFunc(s.tokens[at], token.isMoney) && len(s.pending) < 4
	switch {
	case fitted != nil && h.multiplies(fitted):
		return fitted
	case isPlaced && (isNear || row.isGrid || len(row.cells) == len(h.cells) && len(h.cells) > 2):
		return placed
	case fitted != nil && isNear && (len(row.filled()) > 1 || h.isRagged) && !statesTotal(row):
		return fitted
	}
	return nil
}

// settle takes the rows after a line for the rest of its description, or doubts them. Those after a table's end are prose.
func (s *scan) settle(isInside bool) {
	isAttached := len(s.lines) > 0
	for _, at := range s.pending {
		row := s.rows[at]
		if pageLine.MatchString(row.text()) || statesTotal(row) {
			isAttached = false
			continue
		}
		isAttached = isAttached && !row.isApart && row.page == s.rows[s.last].page
		cells, hasMoney := s.heads.placed(row), slices.ContainsFunc(s.tokens[at], token.isMoney)
		column, isNamed := s.heads.columns[description]
		if !isNamed {
			column, isNamed = s.heads.columns[item]
		}
		isAlone := len(row.filled()) == 1 && !hasMoney
		switch {
		case isAttached && isNamed && isAlone && (cells != nil && cells[column] != "" || isInside && !counts(s.tokens[at])):
			cell := &s.lines[len(s.lines)-1].Cells[column]
			cell.Text = strings.TrimSpace(cell.Text + " " + row.text())
		case s.couldBeLine(at), (isInside || isAttached) && (hasMoney || counts(s.tokens[at])),
			(isAttached || isInside && cells != nil) && len(row.filled()) > 1 && !isLabel(row.filled()[0]):
			s.doubt(0, LeftOut, row.text())
		default:
			isAttached = false
		}
	}
	s.pending = nil
}

// couldBeLine finds a line that has strayed from its table, as one alone on a page does. With no price, no total shows its loss.
func (s *scan) couldBeLine(at int) bool {
	h, row := s.heads, s.rows[at]
	if cells := h.placed(row); cells != nil && h.isLine(cells) {
		return true
	}
	cells := h.fitted(row)
	if cells == nil || h.has(itemID, customerPart, code) {
		hasCode := func(f field) bool { return h.header.text(rowOf(0, cells), f) != "" }
		return slices.ContainsFunc([]field{itemID, customerPart, code}, hasCode)
	}
	const top = 3
	return at == s.last+1 && !row.isApart || row.page > s.rows[max(at-top, 0)].page
}

// finish reads the lines under the current header as those of a sheet are read.
func (s *scan) finish() error {
	if s.heads.fields == nil {
		return nil
	}
	if s.settle(false); s.effort > mostEffort {
		return po.Invalid("It holds too much text for an order.")
	}
	h, rows := s.heads.header, s.lines
	if s.lines = nil; len(rows) == 0 {
		return nil
	}
	h.settleItem(rows)
	numbers, err := readNumbers(h, rows, s.given)
	if err != nil {
		return err
	}
	for i, row := range rows {
		l, err := h.line(row, numbers[i])
		if err != nil {
			return err
		}
		s.Lines, s.sources = append(s.Lines, l), append(s.sources, source{row.Number - 1, numbers[i][amount]})
	}
	return nil
}

// introduces returns the PO number that a row states as a fact, if any.
func introduces(row textRow) string {
	const longest = 120
	if len(row.text()) > longest && len(row.cells) == 1 {
		return ""
	}
	return numberIn(row.text())
}

// splitOrders starts a new order where another PO number stands above another header.
func splitOrders(rows []textRow) (orders [][]textRow) {
	start, current, cut, next, lastHeader := 0, "", -1, "", -1
	for at, row := range rows {
		if _, isHeader := headsOf(row); !isHeader {
			number := introduces(row)
			if number == "" && at > 0 && len(row.cells) > 1 && len(rows[at-1].cells) == len(row.cells) {
				number = factsOf(rows[at-1 : at+1])[poNumber]
			}
			switch {
			case number == "":
			case lastHeader < 0:
				current = cmp.Or(current, number)
			case number != current && current != "":
				cut, next = at, number
			}
			continue
		}
		if cut > 0 {
			for cut > lastHeader+2 && rows[cut].page == rows[cut-1].page && rows[cut].page > rows[lastHeader].page {
				cut--
			}
			orders, start, current, cut = append(orders, rows[start:cut]), cut, next, -1
		}
		lastHeader = at
	}
	return append(orders, rows[start:])
}
