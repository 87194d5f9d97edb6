package readas

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/query"
)

// Dimensions says all that the query groups by.
func (p *Phraser) Dimensions() string {
	var phrases []string
	for _, d := range p.query.Dimensions {
		phrases = append(phrases, p.Dimension(d))
	}
	return p.join("list.and", phrases)
}

// Dimension says what rows are grouped by.
func (p *Phraser) Dimension(d query.Dimension) string {
	switch {
	case d.Entity != "" && len(d.Via) > 0:
		return p.owned(d.Via[len(d.Via)-1], d.Entity)
	case d.Entity != "":
		return p.Word(d.Entity)
	case d.Grain != "":
		return p.ofTime(p.say("grain."+string(d.Grain)), d.Value)
	case d.Part != "":
		return p.ofTime(p.say("part."+string(d.Part)), d.Value)
	case d.Bin > 0:
		return p.say("bins", "value", p.value(d.Value), "width", p.Language.Exact(d.Bin))
	case d.Expr != "":
		return p.computed(d.Name, d.Expr)
	}
	return p.value(d.Value)
}

// ofTime names the date that a grain is of, unless it is the default. A default that had rivals is
// still shown in parentheses.
func (p *Phraser) ofTime(grain string, v query.Value) string {
	if !p.IsDefaultTime(v.Field) {
		return p.say("of_time", "grain", grain, "time", p.value(v))
	}
	if slices.ContainsFunc(p.Catalog.Table(v.Field.Table).Columns, func(c *catalog.Column) bool {
		return c.Type.IsTime() && c != p.column(v.Field)
	}) {
		return p.note(grain, p.value(v))
	}
	return grain
}

// IsDefaultTime reports whether the field is the date that a period means in this query.
func (p *Phraser) IsDefaultTime(f *query.Field) bool {
	if f == nil || len(f.Via) > 0 {
		return false
	}
	time := TimeOf(p.Catalog, p.Home())
	return time != nil && p.column(time) == p.column(f)
}

func (p *Phraser) isTrend() bool {
	return slices.ContainsFunc(p.query.Dimensions, func(d query.Dimension) bool { return d.Grain != "" })
}

func (p *Phraser) value(v query.Value) string {
	switch {
	case v.Field == nil:
		return p.notation(v.Expr)
	case p.input != nil:
		return p.input.Result(v.Field.Column)
	}
	return p.Column(*v.Field)
}
