package template

import (
	"fmt"
	"slices"

	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
)

// Loose is a question whose meaning someone else will judge, and whose particulars code must place.
type Loose struct {
	Language locale.Language

	wording  *Wording
	mentions []mention
	sense    sense
}

// Loosen finds a question's particulars. It fails for one that is too long to be a rewording.
func (s *Source) Loosen(w *Wording, fallback locale.Language) (*Loose, bool) {
	if len(w.words) == 0 || w.IsTooLong() {
		return nil, false
	}
	q := &Loose{Language: lexer().Scan(w.text, fallback, false).Language, wording: w}
	q.mentions = s.mentions(w, q.Language, nil)
	q.sense = w.sense(q.Language, q.mentions, nil)
	return q, true
}

// Masked returns the question with a placeholder for each value, name, number and period.
func (q *Loose) Masked() string {
	labels := map[span]string{}
	for i, m := range q.mentions {
		labels[m.span] = q.label(i)
	}
	return q.wording.with(labels)
}

func (q *Loose) label(mention int) string {
	return fmt.Sprintf("[%s %d]", q.mentions[mention].kind, mention+1)
}

// Adapt returns the plan that would answer a loose question if it means what this template does, and the
// template's question with the same placeholders. It fails unless the two have the same negations, and
// each particular has exactly one place: in a slot, or among the template's own words.
func (t *Template) Adapt(q *Loose, today query.Date) (p plan.Plan, masked string, ok bool) {
	if !t.rewordable || len(t.slots) > len(q.mentions) {
		return p, "", false
	}
	fixed := t.source.mentions(t.wording, t.origin.Language, t.slotSpans())
	if len(fixed)+len(t.slots) != len(q.mentions) || !t.wording.sense(t.origin.Language, fixed, t.slotSpans()).agrees(q.sense) {
		return p, "", false
	}
	labels, placed := map[span]string{}, make([]bool, len(q.mentions))
	for _, m := range fixed {
		i := slices.IndexFunc(q.mentions, func(other mention) bool { return other.kind == m.kind && other.key == m.key })
		if i < 0 || placed[i] {
			return p, "", false
		}
		labels[m.span], placed[i] = q.label(i), true
	}
	fillings, taken := make([]filling, len(t.slots)), slices.Clone(placed)
	for at, slot := range t.slots {
		i, f := q.onlyFit(slot, placed)
		if i < 0 || taken[i] {
			return p, "", false
		}
		labels[slot.span], fillings[at], taken[i] = q.label(i), f, true
	}
	p, ok = t.fill(fillings, today)
	return p, t.wording.with(labels), ok
}

// onlyFit returns the one unplaced mention that fits a slot, or -1. Among several, only their order
// could tell which is meant, and a loose rewording need not keep it.
func (q *Loose) onlyFit(s slot, placed []bool) (int, filling) {
	only, said := -1, filling{}
	for i, m := range q.mentions {
		// A bare year is also a number, but the words around it are not known to ask for one.
		if placed[i] || s.kind == numberSlot && m.kind == "period" {
			continue
		}
		if f, ok := s.read(q.wording, m.span, q.Language); ok {
			if only >= 0 {
				return -1, filling{}
			}
			only, said = i, f
		}
	}
	return only, said
}

// sense holds the small words that turn a question's meaning around, by family.
type sense map[string][]string

const (
	negation = "negation"
	unit     = "unit"
)

var families = map[string]string{
	string(lex.Not): negation, "hundredths": unit, "currency": unit,
	string(lex.Compare): "comparison", string(lex.OrMore): "comparison", string(lex.Bound): "bound",
	string(lex.Best): "rank",
	string(lex.Top):  "rank", string(lex.Most): "rank", string(lex.Many): "rank", string(lex.Latest): "time",
}

func (w *Wording) sense(l locale.Language, mentions []mention, taken []span) sense {
	for _, m := range mentions {
		taken = append(taken, m.span)
	}
	found := sense{}
	for from := 0; from < len(w.words); from++ {
		entry, at := w.keywordAt(from, l, taken)
		switch family := families[entry.Class]; {
		case family == "":
			continue
		case entry.Class == "currency":
			found[family] = append(found[family], w.phrase(at))
		case family == negation || family == unit:
			found[family] = append(found[family], family)
		default:
			found[family] = append(found[family], entry.Arg)
		}
		from = at.to - 1
	}
	return found
}

// keywordAt returns the longest phrase of any family that starts at a word.
func (w *Wording) keywordAt(from int, l locale.Language, taken []span) (vocabulary.Entry, span) {
	for to := min(len(w.words), from+longestQuantity); to > from; to-- {
		at := span{from, to}
		for _, entry := range slices.Concat(vocabulary.Of(l).Keywords[w.phrase(at)], vocabulary.Of(locale.English).Keywords[w.phrase(at)]) {
			if families[entry.Class] != "" && !slices.ContainsFunc(taken, at.overlaps) {
				return entry, at
			}
		}
	}
	return vocabulary.Entry{}, span{}
}

// agrees requires the same negations, units and bounds. Other families may be said in words that the
// vocabulary lacks, so they only must not contradict each other.
func (s sense) agrees(other sense) bool {
	for _, family := range families {
		strict := family == negation || family == unit || family == "bound"
		if (strict || len(s[family]) > 0 && len(other[family]) > 0) && !slices.Equal(s[family], other[family]) {
			return false
		}
	}
	return true
}
