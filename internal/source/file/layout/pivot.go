package layout

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"assay/internal/source/file/typing"
	"assay/internal/source/file/vocabulary"
	"assay/internal/source/grid"
	"assay/internal/words"
)

// pivot is the columns of a frame that hold one measure, or a few, for different periods or categories.
type pivot struct {
	// keys are the new columns that tell the periods or categories, and cuts their values.
	keys []field
	cuts []cut
	// measures names the new columns of amounts. One that the header does not name is "".
	measures []string
	// sums are the fields that only add up others, and others those that hold other amounts.
	sums, others []int
}

// cut is one period or category, with the field that holds each measure for it.
type cut struct {
	keys   []grid.Cell
	fields map[string]int
}

// add reports false when another field holds the same.
func (p *pivot) add(keys []grid.Cell, measure string, column int) bool {
	if !slices.Contains(p.measures, measure) {
		p.measures = append(p.measures, measure)
	}
	at := slices.IndexFunc(p.cuts, func(c cut) bool { return slices.Equal(c.keys, keys) })
	if at < 0 {
		at, p.cuts = len(p.cuts), append(p.cuts, cut{keys, map[string]int{}})
	}
	_, taken := p.cuts[at].fields[measure]
	p.cuts[at].fields[measure] = column
	return !taken
}

// spread is one field as its header places it in time.
type spread struct {
	period
	column  int
	measure string
	isSum   bool
}

func (f *frame) spreads() (all []spread, finest grain) {
	for column, field := range f.fields {
		s := spread{column: column}
		var rest []string
		for _, part := range said(field.parts) {
			if p, ok := periodOf(part); ok {
				s.period = s.with(p)
			} else if !vocabulary.Words().Calendar.Has(strings.ToLower(part)) {
				rest = append(rest, part)
				s.isSum = s.isSum || labelOfText(part) != unlabelled
			}
		}
		// The months to come are empty.
		if s.measure = strings.Join(rest, " "); slices.Contains(f.measures, column) || field.kind == typing.Blank && s.grain() > timeless {
			all, finest = append(all, s), max(finest, s.grain())
		}
	}
	isMidMonth := func(s spread) bool { return s.day > 1 && s.firstDay().AddDate(0, 0, 1).Day() != 1 }
	if finest == byDay && !slices.ContainsFunc(all, isMidMonth) {
		for i := range all {
			all[i].day, finest = 0, byMonth
		}
	}
	return all, finest
}

// periodPivot returns nil unless periods run across the columns, with little beside them.
func (f *frame) periodPivot() *pivot {
	const mostOthers = 2
	all, finest := f.spreads()
	fine := slices.DeleteFunc(slices.Clone(all), func(s spread) bool { return s.grain() != finest })
	if finest == timeless {
		return nil
	}
	// Without a year of their own, months take the title's, unless they run into the next year.
	inOrder := slices.IsSortedFunc(fine, func(a, b spread) int { return cmp.Or(a.month-b.month, a.quarter-b.quarter) })
	year := 0
	if inOrder && !slices.ContainsFunc(f.labels, func(c int) bool { return vocabulary.Words().Years.Has(words.Concepts(f.fields[c].name)...) }) {
		year = yearIn(f.titles)
	}
	p, hasYears := &pivot{}, cmp.Or(fine[0].year, year) != 0
	for _, s := range all {
		s.year = cmp.Or(s.year, year)
		switch {
		case s.grain() == finest && slices.ContainsFunc(fine, func(other spread) bool { return other.column == s.column }):
			var keys []grid.Cell
			if p.keys, keys = s.keys(); hasYears != (s.year != 0) || !p.add(keys, s.measure, s.column) {
				return nil
			}
		case s.isSum || f.addsAcross(s.column, fine):
			p.sums = append(p.sums, s.column)
		default:
			p.others = append(p.others, s.column)
		}
	}
	if len(p.cuts) < 2 || len(p.others) > mostOthers || len(p.cuts) == 2 && len(p.others) > 0 && len(p.measures) == 1 {
		return nil
	}
	return p
}

// keys gives a month its date only where the year is known.
func (p period) keys() (fields []field, cells []grid.Cell) {
	add := func(name string, cell grid.Cell) {
		fields, cells = append(fields, field{name: name}), append(cells, cell)
	}
	if p.season != "" {
		add("period", grid.TextCell(p.season))
	}
	switch {
	case p.day > 0:
		add("date", grid.Cell{Kind: grid.Date, Time: p.firstDay()})
	case p.month > 0 && p.year > 0:
		add("month", grid.Cell{Kind: grid.Date, Time: p.firstDay()})
	case p.month > 0:
		add("month", grid.TextCell(p.written))
	default:
		if p.year > 0 {
			add("year", grid.FloatCell(float64(p.year)))
		}
		if p.quarter > 0 {
			add("quarter", grid.TextCell("Q"+strconv.Itoa(p.quarter)))
		}
	}
	return fields, cells
}

// addsAcross reports whether a column is, in most rows, the sum of some columns of one measure that end beside it.
func (f *frame) addsAcross(column int, fine []spread) bool {
	records := f.records()
	records = records[:min(len(records), window)]
	target := slices.Index(f.measures, column)
	if target < 0 {
		return true // it is empty
	}
	for _, step := range []int{-1, 1} {
		sums := map[string][]float64{}
		for i := range fine {
			s := fine[i]
			if step < 0 {
				s = fine[len(fine)-1-i]
			}
			m := slices.Index(f.measures, s.column)
			if m < 0 || (s.column-column)*step < 0 {
				continue
			}
			if sums[s.measure] == nil {
				sums[s.measure] = make([]float64, len(records))
			}
			agreed := 0
			for row, e := range records {
				sums[s.measure][row] += sumOf([]*entry{e}, m)
				if math.Abs(sums[s.measure][row]-sumOf([]*entry{e}, target)) <= f.fields[column].step*2 {
					agreed++
				}
			}
			if agreed*4 > len(records)*3 {
				return true
			}
		}
	}
	return false
}

// crossPivot returns nil unless the header names what each of its rows lists, in the column before the amounts.
func (f *frame) crossPivot() *pivot {
	if len(f.measures) < 2 || f.measures[0] == 0 {
		return nil
	}
	corner, p := f.fields[f.measures[0]-1], &pivot{}
	levels := len(said(f.fields[f.measures[0]].parts))
	isBeyondHeader := func(column int) bool { return len(f.fields[column].parts) <= levels }
	if slices.ContainsFunc(f.measures, isBeyondHeader) {
		return nil
	}
	if levels == 0 || len(corner.parts) != levels+1 || slices.Contains(corner.parts[:levels], "") ||
		len(said(corner.parts[:levels])) < levels || f.fields[f.measures[0]].parts[levels] != "" {
		return nil
	}
	for _, name := range corner.parts[:levels] {
		p.keys = append(p.keys, field{name: name})
	}
	for _, column := range f.measures {
		var keys []grid.Cell
		for _, part := range f.fields[column].parts[:levels] {
			keys = append(keys, grid.TextCell(part))
		}
		if slices.ContainsFunc(keys, func(key grid.Cell) bool { return labelOfText(key.Text) != unlabelled }) {
			p.sums = append(p.sums, column)
		} else if !p.add(keys, "", column) {
			return nil
		}
	}
	f.fields = slices.Clone(f.fields)
	f.fields[f.measures[0]-1] = field{name: corner.parts[levels], kind: corner.kind}
	return p
}

// unpivoted returns the frame with a row for each period or category. Other amounts, which would then be counted once
// for each, get a frame of their own.
func (f *frame) unpivoted() []*frame {
	if f.sheet.KeepColumns {
		return []*frame{f}
	}
	p := f.crossPivot()
	if p == nil {
		p = f.periodPivot()
	}
	if p == nil {
		return []*frame{f}
	}
	labels := slices.DeleteFunc(slices.Clone(f.labels), func(column int) bool { return f.fields[column].kind == typing.Blank })
	long := f.with(slices.Concat(pick(f.fields, labels), p.keys))
	for _, measure := range p.measures {
		long.fields = append(long.fields, f.measureField(measure))
	}
	for _, e := range f.records() {
		before := len(long.entries)
		for i, c := range p.cuts {
			amounts := c.amounts(p, e)
			if (Row{Cells: amounts}).fill() > 0 || i == len(p.cuts)-1 && len(long.entries) == before {
				long.addRow(e.Number, slices.Concat(pick(e.Cells, labels), c.keys, amounts))
			}
		}
	}
	long.isPivot = true
	long.noteTurned(f, p)
	if len(p.others) == 0 {
		return []*frame{long}
	}
	rest := f.with(pick(f.fields, slices.Concat(labels, p.others)))
	rest.sheet.Name = f.fields[p.others[0]].name
	for _, e := range f.records() {
		rest.addRow(e.Number, pick(e.Cells, slices.Concat(labels, p.others)))
	}
	return []*frame{long, rest}
}

func (f *frame) noteTurned(from *frame, p *pivot) {
	f.note("The columns from %s on were turned into rows, told apart by %s.",
		typing.Quote(from.fields[p.cuts[0].fields[p.measures[0]]].name), typing.Quote(p.keys[len(p.keys)-1].name))
	if len(p.sums) > 0 {
		f.note("Left out the columns that sum up others (%d in all), starting with %s.", len(p.sums), typing.Quote(from.fields[p.sums[0]].name))
	}
}

func (c cut) amounts(p *pivot, e *entry) []grid.Cell {
	cells := make([]grid.Cell, len(p.measures))
	for i, measure := range p.measures {
		if column, ok := c.fields[measure]; ok {
			cells[i] = e.Cells[column]
		}
	}
	return cells
}

// with returns a frame with other fields and no rows yet.
func (f *frame) with(fields []field) *frame {
	other := *f
	other.fields, other.entries, other.changed = fields, nil, true
	return &other
}

func (f *frame) addRow(number int, cells []grid.Cell) {
	f.entries = append(f.entries, &entry{line: line{Row: Row{Number: number, Cells: cells}}})
}

func pick[T any](all []T, positions []int) []T {
	picked := make([]T, len(positions))
	for i, at := range positions {
		picked[i] = all[at]
	}
	return picked
}
