package query

import "slices"

// roller copies a select tree, and gives each scan the rollup that serves it best.
type roller struct {
	rollups   []*Rollup
	leastRows int64
	rolled    *Rolled
	steps     map[*cte]*cte
}

func (r roller) expr(e expr) expr {
	switch {
	// A row filter reads rows that the caller may not see, and no rollup may hold those.
	case e.cte != nil && !e.cte.isView:
		if r.steps[e.cte] == nil {
			step := *e.cte
			step.body = r.selection(step.body, false)
			r.steps[e.cte] = &step
		}
		e.cte = r.steps[e.cte]
	case e.text == existsText:
		e.args = []expr{r.selection(e.args[0].query, true).expr()}
	case e.query != nil:
		e.query = r.selection(e.query, false)
	default:
		e.args = mapped(e.args, r.expr)
	}
	return e
}

// selection may fold the rows of a scan if it groups them, or only asks whether there are any.
func (r roller) selection(s *selection, onlyExists bool) *selection {
	folds := func(e expr) bool { return e.folds }
	groups := slices.ContainsFunc(s.columns, func(c selected) bool { return c.key != nil || c.has(folds) })
	if s.root != nil && (groups || onlyExists) && s.root.table.Rows >= r.leastRows && !s.root.table.Live &&
		!slices.ContainsFunc(s.joins, func(join expr) bool { return join.origin == nil || join.origin.row.table.Live }) {
		s = r.scan(s)
	}
	s = s.mapped(r.expr)
	s.union = mapped(s.union, func(part *selection) *selection { return r.selection(part, false) })
	return s
}

// mapped returns a copy in which each expression is replaced.
func (s *selection) mapped(replace func(expr) expr) *selection {
	c := *s
	c.columns = mapped(s.columns, func(one selected) selected { one.expr = replace(one.expr); return one })
	c.groupBy = mapped(s.groupBy, func(key typed) typed { key.expr = replace(key.expr); return key })
	c.from, c.joins = replace(s.from), mapped(s.joins, replace)
	c.where, c.orderBy = mapped(s.where, replace), mapped(s.orderBy, replace)
	return &c
}

// joinCost is what planning a join takes, as the rows that could be read in that time.
const joinCost = 20_000

func (r roller) scan(s *selection) *selection {
	names, best, reads := newTerms(s), s, s.root.table.Rows
	source := digest(names.from())
	var chosen *Rollup
	var least int64
	for _, rollup := range r.rollups {
		isBeaten := chosen != nil && rollup.Rows/rollup.Lead.skips() >= least
		if isBeaten || rollup.Table != s.root.table.Name || rollup.Source != source {
			continue
		}
		f := &fitting{terms: names, rollup: rollup}
		rewritten, fits := f.rewrite()
		rows := rollup.Rows
		if f.filtered[rollup.Lead.Name] {
			rows /= rollup.Lead.skips()
		}
		for _, join := range rewritten.joins {
			rows += join.origin.row.table.Rows / 4
		}
		if cost := rows + joinCost*int64(len(rewritten.joins)); fits && (chosen == nil || cost < least) {
			best, chosen, reads, least = rewritten, rollup, rows, cost
		}
	}
	if chosen != nil && !slices.Contains(r.rolled.Used, chosen) {
		r.rolled.Used = append(r.rolled.Used, chosen)
	}
	if reads*servedShare >= r.leastRows {
		r.need(names, reads, chosen != nil)
	}
	return best
}

// servedShare is how much smaller a rollup may be than a table, and still be worth a smaller one.
const servedShare = 4

// need lists the shapes that would serve a scan. One that reads its table gets months for years, which
// serve the same question about other periods too.
func (r roller) need(names *terms, reads int64, isServed bool) {
	need := Need{Reads: reads}
	for _, coarsest := range []resolution{byMonth, byYear} {
		for _, byKey := range []bool{false, true} {
			f := &fitting{terms: names, coarsest: coarsest, distinctByKey: byKey}
			f.shape = Shape{Table: names.root.table.Name, From: names.from()}
			if _, fits := f.rewrite(); !fits || isServed && coarsest == byMonth {
				continue
			}
			sortKeysFor(f.shape.Keys, f.filtered)
			f.shape.isFiltered = f.filtered[f.shape.Lead().Name]
			isListed := slices.ContainsFunc(need.Shapes, func(s Shape) bool { return s.Name() == f.shape.Name() })
			if len(f.shape.Terms()) > 0 && !isListed {
				need.Shapes = append(need.Shapes, f.shape)
			}
		}
	}
	if len(need.Shapes) > 0 {
		r.rolled.Needs = append(r.rolled.Needs, need)
	}
}
