package template

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/query"
	"assay/internal/values"
	"assay/internal/words"
)

// valueSlots makes a slot of each value that the question spells out once, and that the plan only tests
// for equality with one column. It also returns every span that spells out a value.
func (b binder) valueSlots() (slots []slot, mentioned []span) {
	groups := map[span][]int{}
	var unsure []int
	for i, o := range b.operands {
		text, ok := o.text()
		if !ok {
			continue
		}
		spans := b.wording.spansOf(text)
		mentioned = append(mentioned, spans...)
		if len(spans) == 1 {
			groups[spans[0]] = append(groups[spans[0]], i)
		} else {
			unsure = append(unsure, i)
		}
	}
	for at, group := range groups {
		overlapped := slices.ContainsFunc(mentioned, func(other span) bool { return other != at && other.overlaps(at) })
		if !overlapped && b.isOneValue(group) && !b.isInNames(at) && !b.mayImply(b.columns[group[0]], unsure) {
			slots = append(slots, b.valueSlot(at, group))
		}
	}
	return slots, mentioned
}

func (w *Wording) spansOf(value string) (spans []span) {
	key := valueKey(Read(value).words)
	for from := range w.words {
		for to := from + 1; to <= min(len(w.words), from+longestValue); to++ {
			if valueKey(w.words[from:to]) == key {
				spans = append(spans, span{from, to})
			}
		}
	}
	return spans
}

func (b binder) isOneValue(group []int) bool {
	return !slices.ContainsFunc(group, func(i int) bool {
		op := b.operands[i].filter.Op
		return op != query.Is && op != query.IsNot || b.columns[i].Column == nil || b.columns[i] != b.columns[group[0]] ||
			*b.operands[i].value != *b.operands[group[0]].value
	})
}

func (b binder) isInNames(at span) bool {
	return slices.ContainsFunc(b.names, func(name string) bool {
		return slices.ContainsFunc(words.OfName(name), func(word string) bool {
			return slices.ContainsFunc(b.wording.words[at.from:at.to], func(said string) bool {
				return words.Singular(said) == words.Singular(words.Fold(word))
			})
		})
	})
}

// mayImply reports whether a value that the question does not say may follow from one in this column, as
// the country follows from "Paris", or a second spelling from the first.
func (b binder) mayImply(c column, unsaid []int) bool {
	return slices.ContainsFunc(unsaid, func(i int) bool {
		other, f := b.columns[i], b.operands[i].filter
		excludes := (f.Op == query.IsNot) != f.Not
		return other.Column == nil || other == c || other.table == c.table && other.Role != catalog.Flag && !excludes
	})
}

func (b binder) valueSlot(at span, group []int) slot {
	c, source := b.columns[group[0]], b.source
	text, _ := b.operands[group[0]].text()
	return slot{
		span: at, kind: "{" + words.Snake(c.table) + "." + words.Snake(c.Name) + "}", said: filling{text: text}, operands: group,
		read: func(w *Wording, at span, _ locale.Language) (filling, bool) {
			found := slices.DeleteFunc(source.wholeValues(w, at), func(m values.Match) bool { return m.Table != c.table || m.Column != c.Name })
			if len(found) != 1 || source.isShared(found[0]) {
				return filling{}, false
			}
			return filling{text: found[0].Value}, true
		},
		write: func(s *sites, f filling, _ query.Date) {
			for _, i := range group {
				*s.operands[i].value = f.text
			}
		},
	}
}
