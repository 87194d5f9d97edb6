package query

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/table"
)

// origin is the row from which a column is read, or which a join brings in.
type origin struct {
	row    *row
	column *catalog.Column
}

// terms writes the values of one scan as SQL that does not depend on the query: each table's alias is a digest
// of how it is reached.
type terms struct {
	scan    *selection
	root    *row
	reached map[*row]reach
	// These spare writing the same values again for each rollup that is tried.
	keys     map[keyUse]Key
	partials map[partialUse]Term
}

type keyUse struct {
	origin
	resolution
	// op tells an instant's local time from the column itself.
	op string
}

type partialUse struct {
	// of is the operand of an aggregate in the scan.
	of       *expr
	function string
}

// reach is a table's alias, the clause that brings it in, and the joins up to and including that one.
type reach struct {
	alias, clause string
	joins         []string
}

func newTerms(s *selection) *terms {
	return &terms{scan: s, root: s.root, reached: map[*row]reach{}, keys: map[keyUse]Key{}, partials: map[partialUse]Term{}}
}

func (t *terms) from() string { return t.reach(t.root).clause }

// owns reports whether an expression is a column of the scan's own rows.
func (t *terms) owns(e expr) bool {
	return e.origin != nil && e.origin.column != nil && e.origin.row.sel == t.root.sel
}

// joinOf returns the join that brings in a row. Its arguments are the table and the condition.
func (t *terms) joinOf(r *row) expr {
	return t.scan.joins[slices.IndexFunc(t.scan.joins, func(join expr) bool { return join.origin.row == r })]
}

func (t *terms) reach(r *row) reach {
	if found, ok := t.reached[r]; ok {
		return found
	}
	source := inlined(r.sources[r.table.Name], DuckDB.storedNames(r.scope.Catalog))
	found := reach{alias: digest(source)}
	if r == t.root {
		found.clause = source + " AS " + found.alias
	} else {
		// The condition names the alias, and the alias rests on the condition.
		t.reached[r] = reach{alias: "it"}
		on, _ := t.term(t.joinOf(r).args[1])
		found.alias = digest(source, on.SQL)
		t.reached[r] = found
		on, _ = t.term(t.joinOf(r).args[1])
		found.clause = "LEFT JOIN " + source + " AS " + found.alias + " ON " + on.SQL
		found.joins = slices.Concat(on.Joins, []string{found.clause})
	}
	t.reached[r] = found
	return found
}

// term fails for a value that reads anything but the scan's own rows.
func (t *terms) term(e expr) (term Term, ok bool) {
	ok = true
	var plain func(e expr) expr
	plain = func(e expr) expr {
		if t.owns(e) {
			found := t.reach(e.origin.row)
			for _, join := range found.joins {
				term.Joins = appendNew(term.Joins, join)
			}
			return qualified(found.alias, e.origin.column.Name)
		}
		if e.query != nil || e.cte != nil || e.name != (name{}) {
			ok = false
			return null
		}
		e.args = mapped(e.args, plain)
		return e
	}
	term.SQL = inlined(plain(e), nil)
	term.Name = digest(term.SQL)
	return term, ok
}

// resolution is how coarsely a time may be kept without changing what is computed from it.
type resolution int

const (
	exactly resolution = iota
	byDay
	byMonth
	byYear
)

var (
	resolutionUnits = map[resolution]string{byDay: "day", byMonth: "month", byYear: "year"}
	// unitResolutions leaves out the units that need the exact time.
	unitResolutions = map[string]resolution{
		"year": byYear, "quarter": byMonth, "month": byMonth,
		"week": byDay, "day": byDay, "isodow": byDay, "dow": byDay, "doy": byDay,
	}
)

// resolutionOf returns what an operation needs of its first operand, given what is needed of its own value.
func resolutionOf(e expr, own resolution) resolution {
	switch {
	case e.op == "truncate" || e.op == "part":
		return unitResolutions[e.kind]
	case e.op == "add":
		return min(own, unitResolutions[e.kind])
	case e.op == "to" && e.kind == string(table.Date):
		return max(own, byDay)
	case e.op == "to" && e.kind == string(table.Timestamp), e.text == "{}", e.text == bracketed:
		return own
	case e.text == "{} IS NULL" || e.text == "{} IS NOT NULL":
		return byYear
	case e.text == "{} >= {}" || e.text == "{} < {}":
		return boundResolution(e.args[1])
	}
	return exactly
}

// boundResolution is the largest unit that starts at a half-open bound.
func boundResolution(bound expr) resolution {
	if bound.op != "to" {
		return exactly
	}
	text, _ := bound.args[0].value.(moment)
	switch day, typ, _ := parseTime(string(text)); {
	case typ != table.Date:
		return exactly
	case day.YearDay() == 1:
		return byYear
	case day.Day() == 1:
		return byMonth
	}
	return byDay
}

// keyOf describes a column, or a time as it is kept at a resolution.
func (t *terms) keyOf(e expr, at *origin, r resolution) Key {
	c, use := at.column, keyUse{*at, r, e.op}
	if key, ok := t.keys[use]; ok {
		return key
	}
	key := Key{Values: c.Stats.Distinct, IsTime: c.Type.IsTime()}
	if r != exactly {
		e = cast(truncate(resolutionUnits[r], e), table.Date)
		days := (c.Stats.Last.Unix() - c.Stats.First.Unix()) / (24 * 60 * 60)
		key.Values = min(key.Values, days/map[resolution]int64{byDay: 1, byMonth: 28, byYear: 365}[r]+2)
	}
	key.Term, _ = t.term(e)
	t.keys[use] = key
	return key
}
