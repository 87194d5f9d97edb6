package layout

import (
	"slices"
	"strings"

	"assay/internal/source/file/typing"
	"assay/internal/source/file/vocabulary"
	"assay/internal/source/grid"
)

// asStatement returns nil unless some row is worked out from others with a minus, as a profit is. The lines of such a
// statement are measures and not records, so each becomes a column, and none is ever added to another.
func (f *frame) asStatement() []*frame {
	const mostLines = 300
	result := -1
	column := slices.IndexFunc(f.fields, func(c field) bool { return c.kind == typing.Word })
	isDated := slices.ContainsFunc(f.fields, func(c field) bool { return c.kind == typing.Time })
	if len(f.entries) <= mostLines && column >= 0 && !isDated && !f.sheet.KeepColumns {
		result = f.findResult()
	}
	if result < 0 {
		return nil
	}
	p := f.periodPivot()
	if p == nil || len(p.others) > 0 {
		p = &pivot{}
		for _, m := range f.measures {
			p.add(nil, f.fields[m].name, m)
		}
	}
	turned := f.with(slices.Clone(p.keys))
	turned.hasSubtotals, turned.doubt, turned.warnings = true, nil, nil
	for _, c := range p.cuts {
		turned.addRow(f.entries[result].Number, slices.Clone(c.keys))
	}
	heading := ""
	for _, e := range f.entries {
		name := f.nameOf(e)
		if e.role == section {
			heading = name
		}
		if !e.hasAmounts() || name == "" && heading == "" {
			continue
		}
		if e.label == namedTotal || name == "" {
			name = strings.TrimSpace("Total " + heading)
		}
		for _, measure := range p.measures {
			turned.fields = append(turned.fields, lineField(name, groupOf(e), measure, len(p.measures) > 1))
		}
		for i, c := range p.cuts {
			turned.entries[i].Cells = append(turned.entries[i].Cells, c.amounts(p, e)...)
		}
	}
	turned.note("Row %d (%s) is worked out from other rows, so each line of the statement is a column.",
		f.entries[result].Number, f.entries[result].Quote())
	return []*frame{turned}
}

func lineField(name, group, measure string, isOfSeveral bool) field {
	if !isOfSeveral {
		measure = ""
	}
	c := field{name: strings.TrimSpace(name + " " + measure)}
	if group != "" {
		c.synonyms = []string{strings.TrimSpace(group + " " + measure)}
	}
	return c
}

// nameOf returns a row's longest label, which passes over its number or code.
func (f *frame) nameOf(e *entry) (name string) {
	for _, cell := range pick(e.Cells, f.labels) {
		if text := typing.Text(cell); cell.Kind == grid.Text && typing.KindOf(cell) == typing.Word && len(text) > len(name) {
			name = text
		}
	}
	return name
}

// findResult returns the position of a row that is named as a result, and equals the lines before it with some signs.
func (f *frame) findResult() int {
	const mostTerms = 7
	// terms holds the lines so far, with a total in the place of what it adds up.
	var terms []int
	for i, e := range f.entries {
		if !e.hasAmounts() || len(terms) > 0 && f.entries[terms[len(terms)-1]].addsUp && i <= f.entries[terms[len(terms)-1]].last {
			continue
		}
		isNamed := vocabulary.Words().Results.Has(phraseOf(f.nameOf(e))...)
		for n := 2; (isNamed || f.knowsTotals && e.label != unlabelled && !e.addsUp) && n <= min(len(terms), mostTerms); n++ {
			if f.isSignedSum(e, pick(f.entries, terms[len(terms)-n:]), isNamed) {
				return i
			}
		}
		if e.addsUp && e.last < i {
			terms = slices.DeleteFunc(terms, func(term int) bool { return term >= e.first })
		}
		terms = append(terms, i)
	}
	return -1
}

func (f *frame) isSignedSum(e *entry, terms []*entry, isNamed bool) bool {
	ways := 1 << (len(terms) - 1)
	for minuses := range ways {
		sum := func(m int) (sum float64) {
			for i := range terms {
				sum += sumOf(terms[i:i+1], m) * float64(1-2*(minuses<<1>>i&1))
			}
			return sum
		}
		chance := f.chanceOfSum(e.amounts, sum, len(terms))
		if chance *= float64(ways); isNamed && chance < 10*idle || minuses > 0 && chance < sure*sure {
			return true
		}
	}
	return false
}
