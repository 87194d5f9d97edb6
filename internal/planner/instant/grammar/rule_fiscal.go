package grammar

import (
	"fmt"
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/query"
	"assay/internal/sqltree"
)

const (
	monthsInYear = 12
	// argPlaced marks a period whose days are settled.
	argPlaced = "placed"
)

// fiscalWord takes "fiscal" beside a year or a quarter, and makes all those of the question fiscal.
func fiscalWord(r *reader, i int) bool {
	before, next := r.at(i-1), r.at(i+1)
	if !r.at(i).is(lex.Fiscal) || !next.is(lex.Period, lex.Grain, lex.Trend) && !before.is(lex.Period, lex.Grain) {
		return false
	}
	if r.Schema.FiscalYearStart == 0 {
		r.fail("no_fiscal")
	}
	isMonth := func(it item) bool { return it.is(lex.Period) && it.Lacks != "" && !isQuarterly(it.Period) }
	if at := slices.IndexFunc(r.items, isMonth); at >= 0 {
		r.unplaced(r.at(at).Text)
	}
	r.fiscal = true
	if next.is(lex.Grain) && next.Arg == string(query.Year) && r.at(i+2).is(lex.Period) && r.at(i+2).Marks == 0 {
		r.drop(i+1, 0)
	}
	if last := r.at(i + 1); before.Lacks == query.Year && last.is(lex.Period) && last.Period.Relative != nil {
		// "Q1 last fiscal year" is joined by the year's name, which today's calendar year may not be.
		r.items[i+1].Period = last.Period.Bounds(r.Today.Plus(-r.fiscalShift(), query.Month))
	}
	return r.drop(i, 0)
}

// fiscalShift is how many months after the calendar year of the same name a fiscal year starts.
func (r *reader) fiscalShift() int {
	shift := r.Schema.FiscalYearStart - 1
	if shift > 0 && !r.Schema.FiscalYearNamedByStart {
		shift -= monthsInYear
	}
	return shift
}

func isQuarterly(p query.Period) bool {
	if p.Relative != nil {
		return p.Relative.Last == 0 && (p.Relative.Grain == query.Year || p.Relative.Grain == query.Quarter)
	}
	return p.From == p.From.Start(query.Quarter) && p.To == p.To.Start(query.Quarter)
}

// fiscalPeriod moves a year, a half or a quarter to its days in the fiscal calendar.
func fiscalPeriod(r *reader, i int) bool {
	it, shift := r.at(i), r.fiscalShift()
	if !r.fiscal || !it.is(lex.Period) || it.Arg == argPlaced || !isQuarterly(it.Period) {
		return false
	}
	today := r.Today.Plus(-shift, query.Month)
	p := it.Period.Bounds(today)
	if named := slices.IndexFunc(r.terms, isNamedYear); it.Lacks != "" && named >= 0 {
		p, it.Lacks = inYearOf(p, it.Lacks, r.terms[named].Period.Bounds(today).From), ""
	}
	p.From, p.To = p.From.Plus(shift, query.Month), p.To.Plus(shift, query.Month)
	if relative := it.Period.Relative; relative != nil && relative.ToDate {
		p.To = r.Today.Plus(relative.Offset, relative.Grain).Plus(1, query.Day)
	}
	it.Period, it.Arg = p, argPlaced
	return r.replace(i, i, it)
}

func isNamedYear(t lex.Term) bool { return t.Class == lex.Period && t.Lacks == "" }

// fiscalDimension labels each date with its fiscal year or quarter. Figures that step through time need the calendar's.
func (r *reader) fiscalDimension(date *schema.Thing, g *grouping) query.Dimension {
	if r.has(lex.Growth, lex.Running, lex.Earlier) || date.Table.Snapshot != "" || len(date.Via) > 0 ||
		date.Column.Instant && r.Schema.TimeZone != "" {
		r.unplaced(g.text)
	}
	moved := fmt.Sprintf("%s - INTERVAL (%d) MONTH", sqltree.QuoteName(date.Column.Name), r.fiscalShift())
	if r.fiscalShift() < 0 {
		moved = fmt.Sprintf("%s + INTERVAL (%d) MONTH", sqltree.QuoteName(date.Column.Name), -r.fiscalShift())
	}
	label := fmt.Sprintf("'FY' || CAST(year(%s) AS VARCHAR)", moved)
	if g.grain == query.Quarter {
		label += fmt.Sprintf(" || ' Q' || CAST(quarter(%s) AS VARCHAR)", moved)
	}
	return query.Dimension{Name: "fiscal " + string(g.grain), Value: query.Value{Table: date.Table.Name, Expr: label}}
}

// orderFiscal shows fiscal years in their order, unless they are ranked.
func (r *reader) orderFiscal() {
	for _, d := range r.Query.Dimensions {
		if r.fiscal && d.Expr != "" && len(r.Query.Order) == 0 {
			r.Query.Order = []query.Order{{By: d.Name}}
		}
	}
}
