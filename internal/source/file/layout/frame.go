package layout

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"assay/internal/source/file/typing"
	"assay/internal/source/file/vocabulary"
	"assay/internal/source/grid"
	"assay/internal/words"
)

// frame is one table in memory, while it is rearranged.
type frame struct {
	sheet Sheet
	// titles are the texts above the header, the nearest first, and then the sheet's name.
	titles []string
	fields []field
	// measures and labels are the positions of the fields that hold amounts, and of the others.
	measures, labels []int
	entries          []*entry

	changed, knowsTotals, hasSubtotals, isPivot bool
	notes, warnings                             []string
	doubt                                       *Fault
}

// field is one column of a frame.
type field struct {
	name     string
	synonyms []string
	// parts holds what each row of the header says of it.
	parts []string
	kind  typing.Kind
	// step is the least that two of a measure's amounts can differ by.
	step float64
}

// role is what a row of a report is.
type role uint8

const (
	record role = iota
	total
	section // the heading of the rows below it
	aside   // a remark, or a title on a later page
)

// entry is one row of a frame. Its cells match the fields.
type entry struct {
	line
	role role
	// amounts match the measures, with NaN for a cell that holds no number.
	amounts []float64
	label   label
	// labelAt is the field with the words that label it as a total.
	labelAt int
	// first and last are the positions of the rows that a total adds up, if it was seen to.
	first, last int
	addsUp      bool
	inFooter    bool
	// groups name the sections that a record is in, from the outermost.
	groups []string
}

func (e *entry) hasAmounts() bool {
	return slices.ContainsFunc(e.amounts, func(amount float64) bool { return !math.IsNaN(amount) })
}

// rearrange returns the scanned table as it is when it is a plain one.
func (s *scanner) rearrange(ctx context.Context, lines []line) ([]*Table, error) {
	if s.table.Count == 0 {
		return []*Table{&s.table}, nil
	}
	f := s.frame(lines)
	if len(f.entries) == 0 {
		return []*Table{&s.table}, nil
	}
	f.dropMarks(s.table.Footer)
	var shaped []*frame
	if !s.sheet.KeepFooter && len(f.measures) > 0 {
		f.findSections()
		// Revenue is also the sum of costs and profit, so a statement is looked for first.
		if shaped = f.asStatement(); shaped == nil {
			f.findTotals()
			f.knowsTotals = true
			shaped = f.asStatement()
		}
	}
	if shaped == nil {
		f.nameGroups()
		f.fillDown()
		f.unifySpellings()
		f.noteDropped()
		for _, part := range f.parted() {
			shaped = append(shaped, part.unpivoted()...)
		}
	}
	if !f.changed && len(shaped) == 1 && !shaped[0].changed {
		s.table.Doubt = f.doubt
		s.warnOfPeriods()
		return []*Table{&s.table}, nil
	}
	var tables []*Table
	for _, part := range shaped {
		table, err := part.table(ctx, s)
		if err != nil {
			return nil, err
		}
		tables = append(tables, table)
	}
	return tables, nil
}

func (s *scanner) frame(lines []line) *frame {
	f := &frame{sheet: s.sheet}
	for _, l := range slices.Backward(s.titles) {
		f.titles = append(f.titles, l.words())
	}
	f.titles = append(f.titles, s.sheet.Name)
	for _, column := range s.table.Columns {
		f.fields = append(f.fields, field{name: column.Name, synonyms: column.Synonyms})
		if column.Index < len(s.heading) {
			f.fields[len(f.fields)-1].parts = s.heading[column.Index]
		}
	}
	for i, l := range lines {
		if l.Number < s.first || s.isRepeat(l.Row) {
			continue
		}
		// A heading that comes before a repeated header has its like above the first header.
		isTitle := l.filled == 1 && i+1 < len(lines) && s.isRepeat(lines[i+1].Row)
		if isTitle && len(s.titles) > 0 && len(f.entries) > 0 && f.entries[0].Number >= s.first && s.titles[len(s.titles)-1].filled == 1 {
			f.entries = slices.Insert(f.entries, 0, s.entry(s.titles[len(s.titles)-1]))
			f.entries[0].afterGap, f.titles = true, f.titles[1:]
		}
		f.entries = append(f.entries, s.entry(l))
	}
	f.entries = slices.DeleteFunc(f.entries, func(e *entry) bool { return e.filled == 0 })
	f.measure()
	for _, e := range f.entries {
		isTitle := func(title line) bool { return title.text(title.lead()) == e.text(e.lead()) && e.Number > title.Number }
		if e.inFooter || !e.hasAmounts() && s.repeats.count > 0 && slices.ContainsFunc(s.titles, isTitle) {
			e.role, f.changed = aside, f.changed || !e.inFooter
		}
	}
	return f
}

func (s *scanner) entry(l line) *entry {
	cells := make([]grid.Cell, len(s.table.Columns))
	for i, column := range s.table.Columns {
		cells[i] = l.At(column.Index)
	}
	if l.filled == 1 && l.lead() < s.table.Columns[0].Index {
		cells[0] = l.At(l.lead())
	}
	l.Cells = cells
	l.filled = l.fill()
	e := &entry{line: l, inFooter: l.Number >= s.end}
	e.label, e.labelAt = labelOf(l)
	return e
}

// measure tells amounts from labels, and reads the amounts.
func (f *frame) measure() {
	cells := make([]grid.Cell, len(f.entries))
	lines := make([]line, 0, window)
	for _, e := range f.entries[:min(len(f.entries), window)] {
		if !e.inFooter {
			lines = append(lines, e.line)
		}
	}
	for i := range f.fields {
		field := &f.fields[i]
		for row, e := range f.entries {
			cells[row] = e.Cells[i]
		}
		if field.kind, _ = commonestKind(lines, i); field.kind != typing.Number {
			f.labels = append(f.labels, i)
			continue
		}
		amounts := typing.Amounts(cells)
		if field.identifies(amounts) {
			f.labels = append(f.labels, i)
			continue
		}
		f.measures, field.step = append(f.measures, i), stepOf(amounts)
		for row, e := range f.entries {
			e.amounts = append(e.amounts, amounts[row])
		}
	}
}

// identifies reports whether a column of numbers holds ids, codes or years.
func (f field) identifies(numbers []float64) bool {
	const firstYear, lastYear = 1900, 2100
	lists, concepts := vocabulary.Words(), words.Concepts(f.name)
	plain := words.OfName(f.name)
	if len(concepts) > 0 && len(said(f.parts)) < 2 && (lists.Codes.Has(concepts[len(concepts)-1]) || len(concepts) == 1 && lists.Papers.Has(plain...)) {
		return len(concepts) > 1 || !strings.EqualFold(f.name, "number")
	}
	return lists.Years.Has(concepts...) && !slices.ContainsFunc(numbers, func(n float64) bool { return n < firstYear || n > lastYear })
}

// stepOf returns the greatest common divisor of amounts, down to a ten-thousandth.
func stepOf(amounts []float64) float64 {
	const finest, largest = 1e4, 1e14
	var divisor int64
	for _, amount := range amounts {
		if math.Abs(amount) < largest {
			for n := int64(math.Round(math.Abs(amount) * finest)); n != 0; {
				divisor, n = n, divisor%n
			}
		}
	}
	return float64(max(divisor, 1)) / finest
}

func (f *frame) records() []*entry {
	return slices.DeleteFunc(slices.Clone(f.entries), func(e *entry) bool { return e.role != record })
}

func (f *frame) note(format string, args ...any) {
	f.changed, f.notes = true, append(slices.Clip(f.notes), fmt.Sprintf(format, args...))
}

// table profiles the records, and takes over what the scanner said of the rows around them.
func (f *frame) table(ctx context.Context, s *scanner) (*Table, error) {
	sheet := Sheet{Header: []string{}, Epoch: f.sheet.Epoch}
	for _, field := range f.fields {
		sheet.Header = append(sheet.Header, field.name)
	}
	var rows []Row
	for _, e := range f.records() {
		rows = append(rows, e.Row)
	}
	sheet.Rows = Listed(rows)
	t, err := readDeclared(ctx, sheet)
	if err != nil {
		return nil, err
	}
	for i, field := range f.fields {
		t.Columns[i].Synonyms = field.synonyms
	}
	t.Header, t.Doubt, t.Title, t.TitleNotes = s.table.Header, f.doubt, s.table.Title, s.table.TitleNotes
	if f.sheet.Name != s.sheet.Name {
		t.Title, t.isSection = f.sheet.Name, true
	}
	t.IsPivot = f.isPivot
	t.Notes = slices.Concat(f.notes, s.table.Notes)
	t.Warnings = slices.Concat(f.warnings, s.table.Warnings)
	// The scanner compared the last total with sums that held the subtotals.
	if f.hasSubtotals {
		t.Warnings = slices.DeleteFunc(t.Warnings, func(warning string) bool { return warning == s.unevenTotal })
	}
	return t, nil
}
