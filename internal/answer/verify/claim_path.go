package verify

import "slices"

// timeline lists the cells of a series in order of time: along the row if the measure has a column
// for each period, and otherwise down the rows.
func timeline(p point, alongRow bool) []point {
	var line []point
	if alongRow {
		for _, m := range p.timeline() {
			line = append(line, point{m, p.row})
		}
		return line
	}
	for _, row := range p.sheet.series(p.row) {
		line = append(line, point{p.column, row})
	}
	return line
}

// moves judges the movement of the series that a cell is in.
func (c claim) moves(first point, ends []end) verdict {
	if levels := first.kin(func(o *column) bool { return o.role == "" }); first.role != "" && first.role != share && len(levels) > 0 {
		first.column = levels[len(levels)-1]
	}
	line := timeline(first, len(first.sheet.series(first.row)) == 1 && first.isLevel())
	stops, line, ok := c.place(ends, line)
	if !ok || len(line) == 0 {
		return unproved
	}
	if changes := first.changes(); len(changes) > 0 && len(first.timeline()) < 2 && (len(line) == 1 || len(stops) == 1) &&
		c.ratio() == nil && c.run() == 0 {
		return c.relatesChange(point{changes[0], append(stops, stop{point: line[0]})[0].row})
	}
	path := c.path(stops, line)
	if c.run() > 0 {
		path = c.lastSteps(path, len(stops) > 1)
	}
	return c.movesThrough(path, line)
}

// runIn returns the 3 of "rose for three months in a row", or zero.
func runIn(terms []*term) int {
	if i := slices.IndexFunc(terms, func(t *term) bool { return t.steps > 0 }); i >= 0 {
		return terms[i].steps
	}
	return 0
}

func (c claim) run() int { return runIn(c.own()) }

// lastSteps returns the run that ends where a path does. If the path's start was stated, the run must start there.
func (c claim) lastSteps(path []point, hasStart bool) []point {
	if len(path) == 0 {
		return nil
	}
	run := []point{path[len(path)-1]}
	for range c.run() {
		earlier, ok := run[0].step(-1)
		if !ok {
			return nil
		}
		run = slices.Insert(run, 0, earlier)
	}
	// "From April to May" may name the first month that rose, or the one before it.
	if hasStart && !slices.Contains(run[:2], path[0]) {
		return nil
	}
	return run
}

// stop is an end that has been found in a series.
type stop struct {
	point
	base bool
}

// place finds the ends in a series, in order of time. A period that holds several of its cells
// narrows the series instead.
func (c claim) place(ends []end, line []point) (stops []stop, narrowed []point, ok bool) {
	for _, e := range ends {
		var found []point
		switch s := c.column.sheet; {
		case e.cell.column != nil && e.cell.sharesLabels(line[0]):
			found = []point{e.cell}
		case e.cell.column != nil:
			found = filter(line, func(p point) bool { return p.compareTime(e.cell) == 0 })
		case !s.knows(&name{period: e.period}):
			if !c.isFilter(s, &name{period: e.period}) {
				return nil, nil, false
			}
			continue
		default:
			found = filter(line, func(p point) bool { return p.isIn(e.period) })
		}
		switch {
		case len(found) == 0 || len(found) > 1 && e.base && len(found) < len(line):
			return nil, nil, false
		case len(found) > 1:
			line = found
		case !slices.ContainsFunc(stops, func(s stop) bool { return s.point == found[0] }):
			stops = append(stops, stop{found[0], e.base})
		}
	}
	slices.SortStableFunc(stops, func(a, b stop) int { return a.compareTime(b.point) })
	return stops, line, true
}

// path lists the cells between which the movement must hold. It is nil where it cannot be told.
func (c claim) path(stops []stop, line []point) []point {
	first, last := line[0], line[len(line)-1]
	isWhole := first.sheet.isComplete() || first.row == last.row
	switch {
	case len(stops) == 0 && isWhole:
		if earlier, ok := last.step(-1); ok && has(c.terms, previous) {
			return []point{earlier, last}
		}
		return []point{first, last}
	case len(stops) == 1 && stops[0].base && isWhole:
		return []point{stops[0].point, last}
	case len(stops) == 0 || len(stops) == 1 && stops[0].base:
		return nil
	case len(stops) > 1 && stops[len(stops)-1].base && !stops[0].base:
		return nil // it would run backwards in time
	}
	var path []point
	if len(stops) == 1 || !stops[0].base && c.namesSteps() {
		earlier, ok := c.origin(stops[0].point)
		if !ok {
			return nil
		}
		path = append(path, earlier)
	}
	for _, s := range stops {
		path = append(path, s.point)
	}
	return path
}

// namesSteps reports whether the periods are listed, as in "fell in March and June", and not a span.
func (c claim) namesSteps() bool {
	return !slices.ContainsFunc(c.terms[c.at:], func(t *term) bool {
		return t.is(from, than, versus, direct) || t.name != nil && t.name.spans
	})
}

// origin returns where a movement to a cell starts: at the figure that the sentence gave last, as in
// "peaked at 150 in March, then fell to 90 in June", or else one period earlier.
func (c claim) origin(p point) (point, bool) {
	for _, t := range slices.Backward(c.terms[:c.at]) {
		if t.cell.column == p.column && t.cell.compareTime(p) < 0 && p.sharesLabels(t.cell) && has(c.clause(c.word.clause+1), to) {
			return t.cell, true
		}
	}
	return p.step(-1)
}

func (c claim) movesThrough(path, line []point) verdict {
	if len(path) < 2 || path[0] == path[len(path)-1] {
		return unproved
	}
	if c.isSteady() || c.word.is(flat) {
		first, last := path[0], path[len(path)-1]
		if inner := filter(line, func(p point) bool {
			return p.compareTime(first) >= 0 && p.compareTime(last) <= 0
		}); len(inner) > len(path) {
			path = inner
		}
	}
	steps := make([]int, len(path)-1)
	for i := range steps {
		steps[i] = i
	}
	if c.negated && c.isSteady() && !slices.ContainsFunc(c.terms, func(t *term) bool { return t.is(steady) && t.is(not) }) {
		c.negated = false // "did not rise every month" needs one step that does not
		return verdictOf(c.movesThrough(path, line) == fails)
	}
	return every(steps, func(i int) verdict { return c.relates(path[i+1].value(), path[i].value(), c.ratio()) })
}

func (c claim) isSteady() bool {
	return has(c.own(), steady)
}

// ratio returns the multiple of "doubled" or "rose three times".
func (c claim) ratio() *amount {
	for _, t := range c.terms[c.at:min(c.at+5, len(c.terms))] {
		if t.ratio != nil {
			return t.ratio
		}
	}
	return nil
}

func (c claim) relatesChange(p point) verdict {
	if c.sign == 0 && p.isPercent() {
		return c.relates(100+p.value()*p.toPercent[0], 100, nil)
	}
	return c.relates(p.value(), 0, nil)
}
