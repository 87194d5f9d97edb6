package layout

import (
	"math"
	"slices"
)

// chanceOfSum returns how likely a row is to come as close as it does to the sums of some rows by accident. It is 1
// when no amount agrees. Amounts may each have been rounded.
func (f *frame) chanceOfSum(amounts []float64, sum func(measure int) float64, rows int) float64 {
	const mostRounding, noise = 0.002, 1e-10
	chance, last, numbers, matches := 1.0, 0.0, 0, 0
	for m, amount := range amounts {
		size, step := math.Abs(amount), f.fields[f.measures[m]].step
		// A column that is a multiple of the one before it is no further evidence.
		if !(size > 0) || size/step == last {
			continue
		}
		numbers, last = numbers+1, size/step
		if off := math.Abs(amount - sum(m)); off <= min(step*float64(rows+1)/2, size*mostRounding)+size*noise {
			chance, matches = chance*min((2*off+step)/size, 1), matches+1
		}
	}
	if matches == 0 {
		return 1
	}
	for i := range matches {
		chance *= float64(numbers-i) / float64(i+1) // any others of the columns might have agreed instead
	}
	if matches*2 < numbers {
		chance = math.Sqrt(chance) // neighbouring columns often move together
	}
	return min(chance, almostCertain)
}

const almostCertain = 0.9

// hit is a row that equals the sum of a run of records next to it.
type hit struct {
	at, first, last, rows int
	chance                float64
}

// search says which runs of records a row is compared with.
type search struct {
	upward bool
	// A run has at least fewest rows. Up to reach of them, it may start anywhere.
	fewest, reach int
	// likeliest is the chance from which an agreement counts for nothing.
	likeliest float64
}

// hits walks down the entries, or up, and finds the candidates that add up records which it has just passed. A run
// starts after a total or a heading, or within reach. What is found counts in no later sum.
func (f *frame) hits(isCandidate func(*entry) bool, how search) []hit {
	width := len(f.measures)
	// sums holds the running sums before each of the records passed, and after the last.
	sums := make([]float64, width, (len(f.entries)+1)*width)
	var passed []int
	var found []hit
	// nonzero counts likewise. A row that equals one other and some zeros adds up nothing.
	starts, nonzero := []int{0}, []int{0}
	for i := range f.entries {
		if how.upward {
			i = len(f.entries) - 1 - i
		}
		e, n := f.entries[i], len(passed)
		best, from := hit{chance: how.likeliest}, 0
		try := func(start int) {
			if rows := n - start; rows >= how.fewest && (how.fewest == 1 || nonzero[n]-nonzero[start] >= how.fewest) {
				sum := func(m int) float64 { return sums[n*width+m] - sums[start*width+m] }
				// Some run of small numbers nearly always fits, so one that was picked among many must fit by more than luck.
				isFixed := start == 0 || start == starts[len(starts)-1]
				if chance := f.chanceOfSum(e.amounts, sum, rows); chance < best.chance && (isFixed || chance*float64(rows) < idle) {
					best, from = hit{i, min(passed[start], passed[n-1]), max(passed[start], passed[n-1]), rows, chance}, start
				}
			}
		}
		if isCandidate(e) {
			how.eachStart(starts, n, try)
		}
		if best.rows > 0 {
			found = append(found, best)
			for starts[len(starts)-1] > from {
				starts = starts[:len(starts)-1]
			}
		}
		if best.rows > 0 || e.role != record {
			if starts[len(starts)-1] != n {
				starts = append(starts, n)
			}
			continue
		}
		passed, sums, nonzero = append(passed, i), withRunning(sums, e.amounts), append(nonzero, nonzero[n])
		if !slices.Equal(sums[n*width:(n+1)*width], sums[(n+1)*width:]) {
			nonzero[n+1]++
		}
	}
	return found
}

// eachStart visits where a run that ends before the nth record may begin.
func (how search) eachStart(starts []int, n int, try func(start int)) {
	const mostStarts = 40
	for _, start := range slices.Backward(starts[max(0, len(starts)-mostStarts):]) {
		try(start)
	}
	try(0)
	for start := n - 1; start >= max(n-how.reach, starts[len(starts)-1]); start-- {
		try(start)
	}
}

// withRunning appends the last sums, each with its amount added.
func withRunning(sums, amounts []float64) []float64 {
	last := len(sums) - len(amounts)
	for m, amount := range amounts {
		if math.IsNaN(amount) {
			amount = 0
		}
		sums = append(sums, sums[last+m]+amount)
	}
	return sums
}

func (f *frame) take(hits []hit) {
	for _, h := range hits {
		e := f.entries[h.at]
		e.role, e.addsUp, e.first, e.last = total, true, h.first, h.last
	}
}

func chanceOfAll(hits []hit) float64 {
	chance := 1.0
	for _, h := range hits {
		chance *= h.chance
	}
	return chance
}

// findCrossTotals finds a value such as "Total" or "All" in a column of categories, whose rows add up those that agree
// with them in every other label, wherever they stand.
func (f *frame) findCrossTotals(column int) {
	type cell struct {
		totals, parts []*entry
	}
	isTotal := func(e *entry) bool { return labelOfText(e.text(column)) != unlabelled }
	records := f.records()
	if !slices.ContainsFunc(records, isTotal) {
		return
	}
	cells := map[string]*cell{}
	for _, e := range records {
		key := ""
		for _, other := range f.labels {
			if other != column {
				key += e.text(other) + "\x00"
			}
		}
		if cells[key] == nil {
			cells[key] = &cell{}
		}
		if c := cells[key]; isTotal(e) {
			c.totals = append(c.totals, e)
		} else {
			c.parts = append(c.parts, e)
		}
	}
	tried, agreed, above := map[string]int{}, map[string]int{}, map[string]int{}
	for _, c := range cells {
		if len(c.totals) != 1 || len(c.parts) < 2 {
			continue
		}
		e, name := c.totals[0], c.totals[0].text(column)
		tried[name]++
		if f.chanceOfSum(e.amounts, func(m int) float64 { return sumOf(c.parts, m) }, len(c.parts)) < 1 {
			agreed[name]++
		} else if slices.ContainsFunc(c.parts, func(part *entry) bool { return part.amounts[0] <= e.amounts[0] }) {
			above[name]++
		}
	}
	for _, e := range records {
		switch name := e.text(column); {
		case agreed[name] > 1 && agreed[name]*2 > tried[name]:
			e.role = total
		case tried[name] > 1 && above[name]+agreed[name] == tried[name] && labelOfText(name) == namedTotal:
			f.suspect(e)
		}
	}
}

func sumOf(entries []*entry, measure int) (sum float64) {
	for _, e := range entries {
		if amount := e.amounts[measure]; !math.IsNaN(amount) {
			sum += amount
		}
	}
	return sum
}
