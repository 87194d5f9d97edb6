package layout

import (
	"slices"
	"strings"

	"assay/internal/source/file/typing"
	"assay/internal/source/file/vocabulary"
	"assay/internal/source/grid"
	"assay/internal/words"
)

// parted returns the frame with a column for each level of its groups, or one frame for each section when sections
// hold figures that must not be added to each other, as a budget and the actuals do.
func (f *frame) parted() []*frame {
	records := f.records()
	var names []string
	members := map[string][]*entry{}
	for _, e := range records {
		name := ""
		if len(e.groups) > 0 {
			name = e.groups[0]
		}
		if members[name] = append(members[name], e); len(members[name]) == 1 {
			names = append(names, name)
		}
	}
	hasGrandTotal := slices.ContainsFunc(f.entries, func(e *entry) bool {
		return e.addsUp && f.entries[e.first] == records[0] && f.entries[e.last] == records[len(records)-1]
	})
	if len(names) < 2 || hasGrandTotal || !f.areUnlike(names, members) {
		f.addGroups(0)
		return []*frame{f}
	}
	f.note("Each section is a table of its own, since nothing shows that they add up.")
	var parts []*frame
	for _, name := range names {
		part := *f
		part.entries, part.sheet.Name, part.titles = members[name], name, slices.Insert(slices.Clone(f.titles), 0, name)
		part.addGroups(1)
		parts = append(parts, &part)
	}
	return parts
}

// areUnlike reports whether sections are named for different measures, or repeat the same rows under a header that
// names no measure.
func (f *frame) areUnlike(names []string, members map[string][]*entry) bool {
	lists, kinds := vocabulary.Words(), map[string]bool{}
	for _, name := range names {
		concepts := words.Concepts(name)
		if at := slices.IndexFunc(concepts, func(word string) bool { return lists.Sides.Has(word) }); at >= 0 {
			kinds[concepts[at]] = true
		}
	}
	_, isPeriod := periodOf(names[0])
	_, isPivot := periodOf(f.fields[f.measures[0]].name)
	sameRows := slices.EqualFunc(members[names[0]], members[names[1]], func(a, b *entry) bool {
		return !slices.ContainsFunc(f.labels, func(column int) bool { return a.text(column) != b.text(column) })
	})
	isSnapshot := lists.Balances.Has(words.Concepts(f.fields[f.measures[0]].name)...)
	hasWhole := slices.ContainsFunc(names, func(name string) bool { return labelOfText(name) != unlabelled })
	return len(kinds) > 1 || sameRows && (hasWhole || isPeriod && isSnapshot || isPivot && !isPeriod && !strings.Contains(names[0], ":"))
}

// addGroups puts a column in front for each level of groups from the one given.
func (f *frame) addGroups(from int) {
	records, depth := f.records(), 0
	for _, e := range records {
		depth = max(depth, len(e.groups))
	}
	for level := depth - 1; level >= from; level-- {
		// Headings such as "Warehouse: Leeds" name their column.
		prefixes := map[string]bool{}
		for _, e := range records {
			if level < len(e.groups) {
				prefix, _, _ := strings.Cut(e.groups[level], ":")
				prefixes[prefix] = true
			}
		}
		name := strings.Repeat("sub", min(level-from, 1)) + "section"
		for _, e := range records {
			text := ""
			if level < len(e.groups) {
				text = e.groups[level]
			}
			if prefix, value, ok := strings.Cut(text, ":"); ok && len(prefixes) == 1 {
				name, text = strings.TrimSpace(prefix), value
			}
			e.Cells = slices.Insert(e.Cells, 0, grid.TextCell(text))
		}
		f.fields = slices.Insert(slices.Clone(f.fields), 0, field{name: name, kind: typing.Word})
		f.measures, f.labels = shifted(f.measures), slices.Insert(shifted(f.labels), 0, 0)
	}
}

func shifted(columns []int) []int {
	moved := make([]int, len(columns))
	for i, column := range columns {
		moved[i] = column + 1
	}
	return moved
}
