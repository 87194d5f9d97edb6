// Package losses finds the groups in which a measure such as profit is below zero.
package losses

import (
	"cmp"
	"context"
	"slices"

	"assay/internal/analyze/grouping"
	"assay/internal/analyze/subject"
	"assay/internal/chart"
	"assay/internal/exhibit"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/query"
	"assay/internal/table"
)

// roundingError is how far a sum of doubles may miss zero and be no loss.
const roundingError = 5e-9

// The columns of the main table.
const (
	nameAt = iota
	valueAt
	rowsAt
)

const mostDimensions = 12

// split is the measure by one dimension. Levels of a number are in their own order, and other groups the lowest first.
type split struct {
	by query.Dimension
	table.Table
	// losing lists the rows below zero, the lowest first.
	losing                  []int
	losses, gains, affected float64
}

// Run is the plan.Analyzer of plan.Losses.
func Run(ctx context.Context, r *plan.Reader, q query.Query, _ plan.Analysis) (*exhibit.Exhibit, error) {
	s, err := subject.Open(ctx, r, q)
	if err != nil {
		return nil, err
	}
	choices := s.Query.Dimensions
	if len(choices) == 0 {
		choices = s.Topic.Categories
	}
	if len(choices) == 0 {
		return nil, s.Refuse("grouping.no_things")
	}
	var splits []split
	for _, by := range choices[:min(len(choices), mostDimensions)] {
		if !s.Measure.Additive {
			return nil, s.Refuse("contribution.no_parts", "measure", s.Measure.Label, "dimension", s.Words.Dimension(by))
		}
		next, err := read(ctx, s, by)
		if err != nil {
			return nil, err
		}
		splits = append(splits, next)
	}
	worst := slices.MinFunc(splits, func(a, b split) int { return cmp.Compare(a.losses, b.losses) })
	worst.tell(s)
	s.ReadAs = s.Say("losses.read_as", "query", s.Describe(s.Ask(s.Measure.Alone(), worst.by)))
	var searched []string
	for _, p := range splits {
		searched = append(searched, s.Words.Dimension(p.by))
	}
	s.Explain("losses.method", "measure", s.Measure.Label, "columns", locale.And(searched))
	s.Explain("losses.method.limits")
	return s.Exhibit, nil
}

func read(ctx context.Context, s *subject.Subject, by query.Dimension) (p split, err error) {
	count := s.Count()
	count.Name = "rows counted"
	if p.Table, err = grouping.Read(ctx, s, append(s.Measure.Alone(), count), by); err != nil {
		return p, err
	}
	p.by, p.Rows = by, slices.DeleteFunc(p.Rows, func(row []any) bool { return row[valueAt] == nil })
	sortBy := valueAt
	if p.isOrdered() {
		sortBy = nameAt
	}
	slices.SortStableFunc(p.Rows, func(a, b []any) int { return cmp.Compare(subject.Number(a[sortBy]), subject.Number(b[sortBy])) })
	for row := range p.Rows {
		if v := p.value(row); v < -roundingError {
			p.losing, p.losses, p.affected = append(p.losing, row), p.losses+v, p.affected+subject.Number(p.Rows[row][rowsAt])
		} else {
			p.gains += v
		}
	}
	slices.SortStableFunc(p.losing, func(a, b int) int { return cmp.Compare(p.value(a), p.value(b)) })
	return p, nil
}

func (p split) value(row int) float64 { return subject.Number(p.Rows[row][valueAt]) }

func (p split) isOrdered() bool {
	return p.Columns[nameAt].Type.IsNumeric() && p.Columns[nameAt].Unit != table.Code
}

// threshold returns the level from which all higher ones lose, if no lower one does.
func (p split) threshold() (row int, ok bool) {
	row = len(p.Rows) - len(p.losing)
	return row, p.isOrdered() && len(p.losing) > 1 && row > 0 && slices.Min(p.losing) == row
}

func (p split) tell(s *subject.Subject) {
	things, groups := s.Words.Plural(s.Words.Thing(s.Topic.Table)), grouping.Plural(s, p.by)
	slots := []any{"measure", s.Measure.Label, "scope", s.Scope(), "dimension", s.Words.Dimension(p.by), "groups", groups,
		"things", things}
	p.Title = s.Say("losses.title", slots...)
	p.Columns = []table.Column{s.Heading(p.by, p.Columns[nameAt]), s.Measure.Column(), grouping.Count(things)}
	p.Columns[valueAt].Type = s.Measure.Type
	s.Add(p.Table)
	if len(p.losing) == 0 {
		s.Tell("losses.none", slots...)
		return
	}
	p.draw(s)
	at := grouping.AddFigures(s, []table.Column{
		grouping.Count(groups), s.Column("contribution.negative", table.Integer, ""), grouping.Count(things),
		s.Measure.Named(s.Say("contribution.losses")), s.Measure.Named(s.Say("contribution.gains")),
	}, len(p.Rows), len(p.losing), int(p.affected), p.losses, p.gains)
	const mostNamed = 3
	var names, worst []any
	for _, row := range p.losing[:min(len(p.losing), mostNamed)] {
		names = append(names, s.Group(p.by, 0, row, nameAt))
		worst = append(worst, locale.M("losses.group", "name", s.Group(p.by, 0, row, nameAt), "value", s.Brief(0, row, valueAt)))
	}
	slots = append(slots, "all", s.Full(at, 0, 0), "count", s.Full(at, 0, 1), "rows", s.Full(at, 0, 2),
		"losses", grouping.Unsigned(s, at, 0, 3), "gains", s.Brief(at, 0, 4), "names", locale.And(names), "worst", locale.And(worst))
	switch row, ok := p.threshold(); {
	case ok:
		slots = append(slots, "level", s.Full(0, row, nameAt))
		s.Tell("losses.threshold", slots...)
		s.Tell("losses.threshold.rest", slots...)
		s.Advise("losses.threshold", slots...)
		return
	case len(p.losing) == 1:
		s.Tell("losses.one", slots...)
	default:
		s.Tell("losses.several", slots...)
	}
	if p.gains > 0 {
		s.Tell("losses.rest", slots...)
	}
	s.Advise("losses", slots...)
}

// draw shows the levels as names, since their steps are uneven.
func (p split) draw(s *subject.Subject) {
	const mostBars = 20
	bars := table.Table{Title: p.Title, Supporting: true, Columns: []table.Column{
		{Name: p.Columns[nameAt].Name, Type: table.Text}, p.Columns[valueAt],
	}}
	rows := p.Rows
	if !p.isOrdered() && len(rows) > mostBars {
		rows, bars.Title = rows[:min(len(p.losing), mostBars)], s.Say("losses.title.lowest", "title", p.Title)
	}
	for _, row := range rows {
		bars.Rows = append(bars.Rows, []any{s.Language.Full(p.Columns[nameAt], row[nameAt]), row[valueAt]})
	}
	if len(rows) > 1 && len(rows) <= 2*mostBars {
		grouping.Draw(s, chart.Bar, s.Add(bars), nameAt, valueAt)
	}
}
