package layout

import (
	"fmt"
	"math"
	"slices"

	"assay/internal/source/file/typing"
	"assay/internal/source/grid"
)

// The header is looked for in this many rows, and a footer is at most as long.
const window = 200

// scanner takes a sheet's rows in order.
type scanner struct {
	sheet Sheet
	table Table
	shape shape

	// head gathers the first rows, until the header is found.
	head    []line
	started bool
	// top holds the header and the titles, which a printed report repeats on each page.
	top, titles  []line
	heading      heading
	oneHeaderRow bool
	// held are the last plain row and the rows after it, any of which may turn out to be the footer.
	held []line
	// first and end bound the numbers of the rows of data.
	first, end int

	names    []string
	profiles []*typing.Profile
	used     []bool
	inGap    bool
	gaps     int
	blanks   places
	repeats  places
	short    places
	subtotal subtotals

	// suspicion words the first sign of totals among the data, and isReport is set by any other sign of a report.
	suspicion string
	isReport  bool
	// unevenTotal is the warning about a last row that does not add up, which subtotals would explain.
	unevenTotal string
}

func (s *scanner) take(row Row) error {
	l := line{Row: row, filled: row.fill(), afterGap: s.inGap}
	if s.inGap = l.filled == 0; s.inGap {
		s.blanks.add(row.Number)
		return nil
	}
	if len(row.Cells) > MaxColumns {
		return tooWide()
	}
	l.Cells = slices.Clone(l.Cells)
	if s.started {
		return s.hold(l)
	}
	if s.head = append(s.head, l); len(s.head) == window {
		return s.start()
	}
	return nil
}

// start finds the header, and passes on the rows below it.
func (s *scanner) start() error {
	top, end, err := s.locateHeader()
	if err != nil {
		return err
	}
	data := end
	if s.shape = shapeOf(s.head[end:]); top < end && end+1 < len(s.head) && s.leavesOut(s.head[end]) {
		data++
		s.shape = shapeOf(s.head[data:])
	}
	body := s.head[data:]
	s.started, s.top, s.titles, s.end = true, s.head[:data], s.head[:top], math.MaxInt
	if top < end {
		s.table.Header, s.first = s.head[top].Row, s.top[data-1].Number+1
		s.heading = headingOf(s.head[top:end], widthOf(s.head[top:end]))
		s.names = s.heading.names()
	} else if s.first = body[0].Number; s.sheet.HeaderRow != NoHeader {
		s.warn("No row names the columns, so they are numbered, and row %d is read as data.", s.first)
	}
	if len(s.titles) > 0 {
		s.table.TitleNotes = []string{fmt.Sprintf("Left out %s above the table, starting with %s.", placesOf(s.titles), s.titles[0].Quote())}
		if last := s.titles[len(s.titles)-1]; last.filled == 1 && !isFootnote(last) {
			s.table.Title = last.words()
		}
	}
	if end-top > 1 {
		s.table.TitleNotes = append(s.table.TitleNotes, fmt.Sprintf("The columns are named by %s together.", placesOf(s.head[top:end])))
	}
	s.oneHeaderRow = data-top == 1
	s.subtotal.column = s.shape.lastNumberColumn()
	for _, l := range body {
		if err := s.hold(l); err != nil {
			return err
		}
	}
	s.watchTop(body)
	return nil
}

// leavesOut reports whether the row below the header is no data, and notes why.
func (s *scanner) leavesOut(l line) bool {
	isValue := func(cell grid.Cell) bool { return !typing.IsBlank(cell) && typing.KindOf(cell) != typing.Missing }
	switch {
	case s.shape.numbersColumns(l):
		s.note("Left out row %d, which numbers the columns.", l.Number)
	case l.filled > 1 && !slices.ContainsFunc(l.Cells, isValue):
		s.note("Left out row %d, which holds only placeholders.", l.Number)
	default:
		return false
	}
	return true
}

func (s *scanner) isRepeat(row Row) bool {
	return slices.ContainsFunc(s.top, func(top line) bool { return top.equals(row) })
}

// isHeading reports whether a short line is one word after a gap, as the heading of a section is.
func (s *scanner) isHeading(l line) bool {
	return len(l.Cells) == 1 && !l.Unended && (l.afterGap || s.table.Count == 0) && typing.KindOf(l.Cells[0]) == typing.Word
}

func (s *scanner) hold(l line) error {
	if s.isRepeat(l.Row) {
		s.repeats.add(l.Number)
		return nil
	}
	release := 0
	if !s.mayBeFooter(l) {
		release = len(s.held)
	} else if len(s.held) == window {
		release = 1
	}
	if err := s.accept(s.held[:release]...); err != nil {
		return err
	}
	s.held = append(slices.Delete(s.held, 0, release), l)
	return nil
}

// accept takes rows as data.
func (s *scanner) accept(lines ...line) error {
	for _, l := range lines {
		if err := s.checkLength(l); err != nil {
			return err
		}
		if l.afterGap && s.table.Count > 0 {
			s.gaps++
			s.isReport = s.isReport || l.filled == 1 || isHeading(l)
		}
		s.table.Count++
		s.widen(len(l.Cells))
		for column, cell := range l.Cells {
			s.used[column] = s.used[column] || !typing.IsBlank(cell)
			s.profiles[column].Add(cell, l.Number)
		}
		s.subtotal.watch(l, s.shape)
	}
	return nil
}

func (s *scanner) widen(width int) {
	for column := len(s.profiles); column < width; column++ {
		if column == len(s.names) {
			s.names = append(s.names, "")
		}
		name := s.names[column]
		if name == "" {
			name = fmt.Sprintf("column_%d", column+1)
		}
		s.profiles, s.used = append(s.profiles, typing.NewProfile(name, s.sheet.Epoch)), append(s.used, false)
	}
}

func (s *scanner) checkLength(l line) error {
	if !s.sheet.Delimited {
		return nil
	}
	want := len(s.heading)
	if want == 0 {
		want = len(s.head[len(s.top)].Cells)
	}
	if len(l.Cells) > want {
		if extra := slices.IndexFunc(l.Cells[want:], func(cell grid.Cell) bool { return !typing.IsBlank(cell) }); extra >= 0 {
			return &Fault{
				fmt.Sprintf("Line %d has %d fields where the table has %d columns; the first extra one is %s.",
					l.Number, len(l.Cells), want, typing.Quote(l.text(want+extra))),
				"Put quotes around values that hold the separator, or name the missing column in the header.",
			}
		}
	}
	if len(l.Cells) < want && (s.table.Header.Number == 0 || len(said(s.names[len(l.Cells):want])) > 0) && !s.isHeading(l) {
		if l.Unended && s.short.count == 0 {
			return &Fault{
				fmt.Sprintf("It seems to be cut off: its last line, %d, stops after %d of %d fields, at %s.",
					l.Number, len(l.Cells), want, typing.Quote(l.text(len(l.Cells)-1))),
				"Download or export the file again, or remove that line.",
			}
		}
		s.short.add(l.Number)
	}
	return nil
}

func (s *scanner) finish() error {
	if len(s.head) == 0 {
		return nil
	}
	if !s.started {
		if err := s.start(); err != nil {
			return err
		}
	}
	if err := s.cutFooter(); err != nil {
		return err
	}
	if len(s.head) > len(s.top) {
		s.watchFirstRow(s.head[len(s.top)])
	}
	s.nameColumns()
	s.report()
	last := s.held[:len(s.held)-len(s.table.Footer)]
	s.table.Regular = len(last) > 0 && !slices.ContainsFunc(last, s.needsSums) && s.repeats.count == 0 && len(s.table.Warnings) == 0 &&
		s.isPlain() && s.oneHeaderRow
	s.table.Rows = func(yield func(Row, error) bool) {
		for row, err := range s.sheet.Rows {
			isData := row.Number >= s.first && row.Number < s.end && row.lead() >= 0 && !s.isRepeat(row)
			if (isData || err != nil) && !yield(row, err) {
				return
			}
		}
	}
	return nil
}

func (s *scanner) nameColumns() {
	s.widen(len(s.names))
	synonyms := append(s.heading.synonyms(), make([][]string, len(s.names))...)
	for column, name := range UniqueNames(s.names) {
		if s.used[column] || s.names[column] != "" {
			s.table.Columns = append(s.table.Columns, Column{name, column, s.profiles[column], s.shape.isAnchor(column), synonyms[column]})
		}
	}
}
