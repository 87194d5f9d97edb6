package layout

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"assay/internal/source/file/typing"
)

// An accident less likely than sure is taken for none, and one likelier than idle for no sign of anything.
const sure, idle = 1e-3, 2e-2

const mayBeTotal = "Row %d (%s) may be a total of other rows, and Assay cannot tell for sure."

// look is how a row's labels set it apart: what its words say, and which of them it fills.
type look struct {
	label  label
	filled string
}

func (f *frame) lookOf(e *entry) look {
	filled := make([]byte, len(f.labels))
	for i, column := range f.labels {
		if !typing.IsBlank(e.Cells[column]) {
			filled[i] = 1
		}
	}
	return look{e.label, string(filled)}
}

// findTotals marks the rows that add up others. Rows that look alike are judged together, the commonest first, so that
// subtotals are out of the way before the totals of them are tried.
func (f *frame) findTotals() {
	const mostLooks, rounds = 12, 6
	alike := map[look][]*entry{}
	var looks []look
	for _, e := range f.entries {
		if l := f.lookOf(e); e.hasAmounts() && (e.role == record || e.inFooter) {
			if alike[l] = append(alike[l], e); len(alike[l]) == 1 {
				looks = append(looks, l)
			}
		}
	}
	slices.SortStableFunc(looks, func(a, b look) int {
		return cmp.Or(cmp.Compare(min(b.label, hinted), min(a.label, hinted)), len(alike[b])-len(alike[a]))
	})
	looks = looks[:min(len(looks), mostLooks)]
	crossed := false
	for range rounds {
		found := false
		for _, l := range looks {
			found = f.findAlike(l, alike[l]) || found
		}
		if !found && !crossed && len(f.labels) > 1 {
			for _, column := range f.labels {
				f.findCrossTotals(column)
			}
			crossed = true
		}
		if !found && !f.findUnmarked() {
			break
		}
	}
	for _, l := range looks {
		f.judgeUneven(l, alike[l])
	}
	// What is added under a total, as tax is on an invoice, has its label where records have numbers.
	for i, e := range f.entries[1:] {
		if lead := e.lead(); e.role == record && f.entries[i].role == total && e.hasAmounts() && slices.Contains(f.measures, lead) &&
			typing.KindOf(e.Cells[lead]) == typing.Word {
			e.role = total
		}
	}
}

// findAlike takes the rows of one look that add up, if most of them do or their words say so.
func (f *frame) findAlike(l look, rows []*entry) bool {
	const reach = 200
	candidates := map[*entry]bool{}
	for _, e := range rows {
		if e.role != total {
			candidates[e] = true
		}
	}
	// Most rows are not totals.
	if len(candidates) == 0 || l.label == unlabelled && len(rows)*2 > len(f.entries) {
		return false
	}
	isCandidate := func(e *entry) bool { return candidates[e] }
	hits := f.hits(isCandidate, search{false, 1, reach, 1})
	if above := f.hits(isCandidate, search{true, 1, reach, 1}); weightOf(above) > weightOf(hits) {
		hits = above
	}
	isMost := (len(hits)+len(rows)-len(candidates))*2 > len(rows)
	ofSeveral := slices.DeleteFunc(slices.Clone(hits), func(h hit) bool { return h.rows == 1 })
	// Among many rows, a few add up by accident.
	isBeyondLuck := chanceOfAll(ofSeveral)*math.Pow(float64(len(rows)), float64(len(ofSeveral))) < sure
	switch isBare := !slices.Contains([]byte(l.filled), 1); {
	case l.label == namedTotal && (isMost || isBeyondLuck):
	case l.label == hinted && (isMost && len(ofSeveral) > 0 || isBeyondLuck):
	case l.label == unlabelled && isMost && len(ofSeveral) > 0 && (chanceOfAll(hits) < sure || isBare && (len(hits) > 1 || f.isOverAll(hits[0]))):
		if len(hits) == 1 && !isBare && !f.isOverAll(hits[0]) && hits[0].chance > sure*sure {
			return false
		}
	default:
		return false
	}
	f.take(hits)
	return len(hits) > 0
}

// weightOf prefers the direction in which more rows add up, and then the one in which they add up more.
func weightOf(hits []hit) (weight int) {
	for _, h := range hits {
		weight += min(h.rows, 2)
	}
	return weight
}

func (f *frame) isOverAll(h hit) bool { return h.rows+1 >= len(f.records()) }

// judgeUneven decides on the rows that look like totals but add up nothing.
func (f *frame) judgeUneven(l look, rows []*entry) {
	proven := len(slices.DeleteFunc(slices.Clone(rows), func(e *entry) bool { return e.role != total }))
	if l.label == unlabelled && proven*2 <= len(rows) {
		return
	}
	var lines []line
	for _, e := range f.records() {
		if e.label == unlabelled && len(lines) < window {
			lines = append(lines, e.line)
		}
	}
	usual := shapeOf(lines)
	for i, e := range f.entries {
		if e.role != record || !e.hasAmounts() || f.lookOf(e) != l {
			continue
		}
		filled, blank := usual.anchors(e.line, e.labelAt)
		endsGroup := i+1 == len(f.entries) || f.entries[i+1].role != record || f.entries[i+1].afterGap
		switch {
		case l.label == unlabelled && blank > 0, l.label == hinted && f.namesGroup(i),
			l.label == namedTotal && (blank > 0 || proven > 0 || filled == 0 && (i == 0 || len(rows) > 1 || endsGroup)),
			l.label == hinted && (usual.kind(e.labelAt).IsValue() || blank > 0 && filled == 0 && (proven > 0 || blank > 1 && len(rows) == 1)):
			f.dropUneven(e)
		case l.label == namedTotal && filled == 0 && f.tops(i), l.label == hinted && proven > 0 && (endsGroup || f.tops(i)):
			f.suspect(e)
		}
	}
}

func (f *frame) dropUneven(e *entry) {
	e.role = total
	if !isSummary(e.text(max(e.labelAt, 0))) && len(f.warnings) == 0 {
		f.warnings = append(f.warnings, fmt.Sprintf(unevenTotal, e.Number, e.Quote()))
	}
}

// tops reports whether a row's amounts are above those of the two records before it, as a sum's would be.
func (f *frame) tops(at int) bool {
	const fewest = 2
	return at >= fewest && !slices.ContainsFunc(f.entries[at-fewest:at], func(e *entry) bool {
		return e.role != record || e.amounts[0] >= f.entries[at].amounts[0]
	})
}

func (f *frame) suspect(e *entry) {
	if f.doubt == nil {
		f.doubt = &Fault{fmt.Sprintf(mayBeTotal, e.Number, e.Quote()), giveRange}
	}
}

func (f *frame) noteDropped() {
	var totals, sections []line
	for _, e := range f.entries {
		if e.role == total && !e.inFooter {
			totals = append(totals, e.line)
		} else if e.role == section {
			sections = append(sections, e.line)
		}
	}
	if f.hasSubtotals = len(totals) > 0; f.hasSubtotals {
		f.note("Left out the totals in %s, starting with %s.", placesOf(totals), totals[0].Quote())
	}
	if len(sections) > 0 {
		f.note("The headings in %s, such as %s, name the rows below them.", placesOf(sections), sections[0].Quote())
	}
}
