package layout

import (
	"slices"
	"strings"

	"assay/internal/source/file/typing"
	"assay/internal/source/file/vocabulary"
	"assay/internal/words"
)

// findSections marks the rows that only head the rows below them. A record may lack its amounts too, so the first row
// must be such a heading, and something more must set them apart.
func (f *frame) findSections() {
	const mostCells = 2 // as in "A, Payroll"
	var headings, records []*entry
	for _, e := range f.records() {
		isEmpty := !slices.ContainsFunc(f.measures, func(column int) bool { return !typing.IsBlank(e.Cells[column]) })
		if isEmpty && e.filled <= mostCells && (e.label == unlabelled || e.label == hinted) && !isFootnote(e.line) {
			headings = append(headings, e)
		} else {
			records = append(records, e)
		}
	}
	if len(headings) == 0 || len(records) < len(headings) {
		return
	}
	var lines []line
	for _, e := range records[:min(len(records), window)] {
		lines = append(lines, e.line)
	}
	usual := shapeOf(lines)
	marked := 0
	for i, e := range f.entries[1:] {
		if before := f.entries[i]; !e.hasAmounts() && before.hasAmounts() && headings[0] == f.entries[0] &&
			(before.label != unlabelled || slices.Contains(f.measures, before.lead())) {
			marked += 2 // it follows a total
		}
	}
	for _, e := range headings {
		name := e.text(e.end())
		isClosed := slices.ContainsFunc(f.entries[:min(len(f.entries), 5*window)], func(other *entry) bool {
			return other.label == hinted && other != e && strings.EqualFold(groupOf(other), name)
		})
		if e.afterGap || isClosed || usual.kind(e.lead()) != typing.Word || strings.Contains(name, ":") ||
			usual.typical-e.filled > 1 && headings[0] == f.entries[0] || indentOf(records[0]) > indentOf(e) {
			marked++
		}
		if isClosed {
			marked++
		}
	}
	if marked < 2 || marked*2 < len(headings) {
		return
	}
	for _, e := range headings {
		e.role = section
	}
}

func isFootnote(l line) bool { return isRemark(l) && !strings.HasSuffix(l.text(l.lead()), ":") }

func indentOf(e *entry) int {
	const column = 100
	text := e.Cells[e.lead()].Text
	return e.lead()*column + len(text) - len(strings.TrimLeft(text, " \u00a0\t"))
}

// groupOf returns what a total's label names: "East" for "Total for East".
func groupOf(e *entry) string {
	if e.label != hinted {
		return ""
	}
	lists, parts := vocabulary.Words(), strings.Fields(e.text(e.labelAt))
	isFiller := func(word string) bool {
		word = strings.Join(phraseOf(word), " ")
		return word == "" || lists.Totals.Has(word) || lists.Summaries.Has(word) || lists.Fillers.Has(word)
	}
	for len(parts) > 0 && isFiller(parts[0]) {
		parts = parts[1:]
	}
	for len(parts) > 0 && isFiller(parts[len(parts)-1]) {
		parts = parts[:len(parts)-1]
	}
	return strings.Join(parts, " ")
}

// namesGroup reports whether a row's label names a heading or a label of the rows above it.
func (f *frame) namesGroup(at int) bool {
	name := groupOf(f.entries[at])
	return name != "" && slices.ContainsFunc(f.entries[max(0, at-window):at], func(e *entry) bool {
		return (e.role == section || len(f.labels) > 1) && f.says(e, name)
	})
}

func (f *frame) says(e *entry, name string) bool {
	return slices.ContainsFunc(f.labels, func(column int) bool { return strings.EqualFold(e.text(column), name) })
}

// nameGroups gives each record the names of the headings and totals that it stands under.
func (f *frame) nameGroups() {
	f.followSections()
	var totals []*entry
	for _, e := range f.entries {
		if e.addsUp {
			totals = append(totals, e)
		}
	}
	slices.SortStableFunc(totals, func(a, b *entry) int { return (b.last - b.first) - (a.last - a.first) })
	records := len(f.records())
	for _, t := range totals {
		under := slices.DeleteFunc(slices.Clone(f.entries[t.first:t.last+1]), func(e *entry) bool { return e.role != record })
		if len(under) > 0 && len(under) < records {
			f.passDown(t, under)
		}
	}
}

// followSections tells levels by their indents, or else by how many headings come in a row.
func (f *frame) followSections() {
	indents := map[int]bool{}
	for _, e := range f.entries {
		if e.role == section {
			indents[indentOf(e)] = true
		}
	}
	var open []*entry
	closed := 0
	for i, e := range f.entries {
		switch {
		case e.role == record:
			for _, heading := range open {
				f.inherit(e, heading, heading.end())
			}
			closed = 0
		case e.role == total && len(open) > 0 && e.Number > f.entries[e.first].Number:
			isIt := func(heading *entry) bool { return f.says(heading, groupOf(e)) && groupOf(e) != "" }
			if at := slices.IndexFunc(open, isIt); at >= 0 {
				open, closed = open[:at], closed+len(open)-at
			}
		case e.role == section && len(indents) > 1:
			open = append(slices.DeleteFunc(open, func(outer *entry) bool { return indentOf(outer) >= indentOf(e) }), e)
		case e.role == section:
			if i == 0 || f.entries[i-1].role != section {
				run := slices.IndexFunc(f.entries[i:], func(next *entry) bool { return next.role != section })
				open = open[:max(0, len(open)-max(0, run-closed))]
			}
			open = append(open, e)
		}
	}
}

// inherit puts a parent's label in a record's own cell if that is empty, and else among its groups.
func (f *frame) inherit(e, parent *entry, column int) {
	name := strings.TrimSuffix(parent.text(column), ":")
	switch {
	case typing.IsBlank(e.Cells[column]) && len(said(f.fields[column].parts)) > 0:
		e.Cells[column] = parent.Cells[column]
	case !strings.EqualFold(e.text(column), name) || parent.role == section || len(f.labels) == 1:
		e.groups = append(e.groups, name)
	}
}

// passDown hands a total's labels to the records that it adds up.
func (f *frame) passDown(t *entry, under []*entry) {
	if t.label != unlabelled {
		name := groupOf(t)
		_, isPeriod := periodOf(name)
		hasDates := slices.ContainsFunc(f.fields, func(c field) bool { return c.kind == typing.Time })
		isKnown := f.says(under[0], name) || slices.ContainsFunc(f.entries, func(e *entry) bool { return e.role == section })
		if name == "" || isKnown || isPeriod && hasDates || vocabulary.Words().Periods.Has(strings.ToLower(name)) {
			return
		}
		for _, e := range under {
			e.groups = append(e.groups, name)
		}
		return
	}
	hasName := false
	for _, column := range f.labels {
		if typing.IsBlank(t.Cells[column]) {
			continue
		}
		isFree := !slices.ContainsFunc(under, func(e *entry) bool { return !typing.IsBlank(e.Cells[column]) })
		isName := f.fields[column].kind == typing.Word && typing.KindOf(t.Cells[column]) == typing.Word &&
			!vocabulary.Words().Codes.Has(words.Concepts(f.fields[column].name)...) && len(t.text(column)) > 1
		if isFree || isName && !hasName {
			for _, e := range under {
				f.inherit(e, t, column)
			}
			hasName = hasName || isName
		}
	}
}
