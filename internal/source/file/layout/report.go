package layout

import (
	"fmt"
	"strconv"
	"strings"

	"assay/internal/source/file/typing"
)

// places counts rows, and remembers the first few.
type places struct {
	count int
	first []string
}

func (p *places) add(number int) {
	const shown = 5
	if p.count++; p.count <= shown {
		p.first = append(p.first, strconv.Itoa(number))
	}
}

func placesOf(lines []line) places {
	var p places
	for _, l := range lines {
		p.add(l.Number)
	}
	return p
}

func (p places) String() string {
	switch {
	case p.count == 1:
		return "row " + p.first[0]
	case p.count > len(p.first):
		return fmt.Sprintf("rows %s and %d more", strings.Join(p.first, ", "), p.count-len(p.first))
	}
	return "rows " + strings.Join(p.first, ", ")
}

// Quote shortens a row and quotes it for a message.
func (r Row) Quote() string { return typing.Quote(r.words()) }

func (r Row) words() string {
	var texts []string
	for column := range r.Cells {
		if text := r.text(column); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, ", ")
}

func (s *scanner) note(format string, args ...any) {
	s.table.Notes = append(s.table.Notes, fmt.Sprintf(format, args...))
}

func (s *scanner) warn(format string, args ...any) {
	s.table.Warnings = append(s.table.Warnings, fmt.Sprintf(format, args...))
}

// report words what was counted on the way.
func (s *scanner) report() {
	if s.blanks.count > 0 {
		s.note("Left out blank %s.", s.blanks)
	}
	if s.repeats.count > 0 {
		s.note("Left out the header, repeated in %s.", s.repeats)
	}
	if columns := s.table.Columns; len(columns) > 0 {
		// Blank cells past the last column are no column at all.
		if blank := columns[len(columns)-1].Index + 1 - len(columns); blank > 0 {
			s.note("Left out blank columns with no name (%d in all).", blank)
		}
	}
	if s.short.count > 0 {
		s.warn("The header has more fields than %s. The last columns there were read as missing.", s.short)
	}
	if s.subtotal.count > 0 {
		s.suspect(s.subtotal.first.Number, s.subtotal.first.Quote())
	}
}
