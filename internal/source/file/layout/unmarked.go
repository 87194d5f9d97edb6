package layout

import (
	"slices"

	"assay/internal/source/file/typing"
)

// findUnmarked finds totals that look like any other row, as provinces do among their districts. Only arithmetic tells
// them, so together they must account for nearly every row.
func (f *frame) findUnmarked() bool {
	const mostLabels, fewestAlone, smallTable = 3, 3, 2000
	records, reach := len(f.records()), 0
	if records <= smallTable {
		reach = 60
	}
	// In a journal, one line of an entry is the sum of the others.
	isJournal := len(f.labels) > mostLabels || slices.ContainsFunc(f.fields, func(c field) bool { return c.kind == typing.Time })
	for _, upward := range []bool{true, false} {
		hits := f.unmarkedHits(upward, reach)
		count := f.recordsUnder(hits)
		chance := chanceOfAll(hits)
		if len(hits) > 1 || count < records {
			for _, h := range hits {
				chance *= float64(min(h.rows, reach+1)+1) * 2 // any row of the run might have been the one
			}
		}
		switch isAlone := len(hits) == 1; {
		case len(hits) == 0 || isJournal && !isAlone || isAlone && count < records:
		case isAlone && hits[0].rows < fewestAlone && chance > sure*sure:
		case count+1 >= records && chance < sure, count*4 >= records*3 && chance < sure*sure:
			f.take(hits)
			f.doubt = nil
			return true
		case count == records && chance < idle/4, count*3 >= records && chance < sure*sure:
			f.suspect(f.entries[hits[0].at])
		}
	}
	return false
}

// unmarkedHits takes the strictest search that accounts for the most rows. The last also takes a row that repeats the only
// one under it, once others show that the table has such parents.
func (f *frame) unmarkedHits(upward bool, reach int) (best []hit) {
	isRecord := func(e *entry) bool { return e.role == record }
	loose := f.hits(isRecord, search{upward, 2, reach, 2 * idle})
	if len(loose) == 0 {
		return nil
	}
	for _, hits := range [][]hit{f.hits(isRecord, search{upward, 2, reach, sure}), loose, f.hits(isRecord, search{upward, 1, 0, idle})} {
		if f.recordsUnder(hits) > f.recordsUnder(best) {
			best = hits
		}
	}
	return best
}

// recordsUnder counts the records that some hit is, or adds up.
func (f *frame) recordsUnder(hits []hit) int {
	covered := make([]bool, len(f.entries))
	for _, h := range hits {
		for i := min(h.first, h.at); i <= max(h.last, h.at); i++ {
			covered[i] = f.entries[i].role == record
		}
	}
	return len(slices.DeleteFunc(covered, func(is bool) bool { return !is }))
}
