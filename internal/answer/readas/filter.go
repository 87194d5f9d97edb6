package readas

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/query"
	"assay/internal/table"
)

// opposites are the operators whose negation keeps exactly the rows of another.
var opposites = map[query.Op]query.Op{
	query.Is: query.IsNot, query.IsNot: query.Is, query.IsNull: query.NotNull, query.NotNull: query.IsNull,
}

// Filter says one filter: "country is Germany or France", "freight over 500".
func (p *Phraser) Filter(f query.Filter) string {
	if opposite, ok := opposites[f.Op]; ok && f.Not {
		f.Op, f.Not = opposite, false
	}
	switch {
	case f.Has != nil:
		return p.has(*f.Has, f.Not)
	case f.Period != nil:
		return p.test(f, p.Period(*f.Period))
	case f.Op != "":
		return p.comparison(f)
	}
	var phrase string
	switch {
	case f.Open != nil:
		phrase = p.open(*f.Open)
	case len(f.Any) > 0:
		phrase = p.joined("list.or", f.Any)
	case len(f.All) > 0:
		phrase = p.all(f.All)
	default:
		phrase = p.value(f.Value)
	}
	if f.Not {
		return p.say("not", "condition", "["+phrase+"]")
	}
	return phrase
}

func (p *Phraser) all(filters []query.Filter) string { return p.joined("list.and", filters) }

// joined brackets the filters that hold others, so that "and" and "or" never mix in the open.
func (p *Phraser) joined(conjunction string, filters []query.Filter) string {
	phrases := make([]string, len(filters))
	for i, f := range filters {
		phrases[i] = p.Filter(f)
		holdsOthers := len(f.Any) > 1 || len(f.All) > 1 || f.Has != nil && len(f.Has.Filters) > 0 && i < len(filters)-1
		if holdsOthers && len(filters) > 1 {
			phrases[i] = "[" + phrases[i] + "]"
		}
	}
	return p.join(conjunction, phrases)
}

func (p *Phraser) subject(f query.Filter) string {
	if f.Measure != "" {
		return p.Result(f.Measure)
	}
	return p.Dimension(query.Dimension{Value: f.Value, Part: f.Part})
}

func (p *Phraser) test(f query.Filter, predicate string) string {
	if f.Not {
		predicate = p.say("not", "condition", predicate)
	}
	return p.subject(f) + " " + predicate
}

func (p *Phraser) comparison(f query.Filter) string {
	// A hidden difference over zero is one figure over another.
	if gap, _ := p.named(f.Measure); gap.Hidden && gap.Calc == query.Difference && fmt.Sprint(f.Values) == "[0]" {
		f.Measure = gap.Of
		return p.test(f, p.say("op."+string(f.Op), "operand", p.Result(gap.Over)))
	}
	if yes, ok := p.Flag(f); ok {
		name := p.FlagName(f)
		if yes {
			return name
		}
		return p.say("not", "condition", name)
	}
	key, operands := "op."+string(f.Op), p.operands(f)
	switch c := p.column(f.Field); {
	case f.Op == query.Between:
		return p.test(f, p.say(key, "operand", p.join("list.and", operands)))
	case f.Query != nil && len(f.Query.Dimensions) > 0 && opposites[f.Op] != "":
		key += ".set"
	case slices.Contains(orderings, f.Op) && f.Part == "" && c != nil && c.Type.IsTime():
		key += ".time"
	case slices.Contains(searches, f.Op) && f.Not:
		key, f.Not = key+".not", false
	}
	return p.test(f, p.say(key, "operand", p.join("list.or", operands)))
}

var (
	orderings = []query.Op{query.Less, query.AtMost, query.Greater, query.AtLeast}
	searches  = []query.Op{query.Contains, query.StartsWith, query.EndsWith}
)

// Flag tells which way a filter tests a yes/no column.
func (p *Phraser) Flag(f query.Filter) (yes, ok bool) {
	c := p.column(f.Field)
	if c == nil || c.Role != catalog.Flag && c.Type != table.Boolean || len(f.Values) != 1 || f.Op != query.Is && f.Op != query.IsNot {
		return false, false
	}
	yes, ok = f.Values[0].(bool)
	return yes == (f.Op == query.Is), ok
}

// FlagName says the yes/no column that a filter tests: "active" for is_active.
func (p *Phraser) FlagName(f query.Filter) string { return strings.TrimPrefix(p.value(f.Value), "is ") }

func (p *Phraser) operands(f query.Filter) []string {
	switch {
	case f.Other != nil:
		return []string{p.value(*f.Other)}
	case f.Query != nil:
		inner := p.nested(*f.Query)
		head, clauses := inner.head(), inner.clauses()
		if len(clauses) == 0 {
			return []string{head}
		}
		return []string{"[" + head + "; " + strings.Join(clauses, "; ") + "]"}
	}
	operands := make([]string, len(f.Values))
	for i, v := range f.Values {
		operands[i] = p.literal(f, v)
	}
	return operands
}

func (p *Phraser) literal(f query.Filter, v any) string {
	if n, ok := v.(int); ok {
		v = int64(n)
	}
	number, isNumber := table.Float(v)
	text, isText := v.(string)
	c := p.column(f.Field)
	if day, err := time.Parse(time.DateOnly, text); err == nil && c != nil && c.Type.IsTime() {
		v, isText = day, false
	}
	switch _, isInteger := v.(int64); {
	case isNumber && f.Part != "":
		return p.Language.Part(string(f.Part), int(number))
	case isNumber && p.isFraction(f):
		return p.Language.Exact(float64(float32(100*number))) + "%" // float32 drops the noise of 100 × 0.07
	case isInteger:
		return fmt.Sprint(v)
	case isNumber:
		return p.Language.Exact(number)
	case isText && (slices.Contains(searches, f.Op) || p.needsQuotes(text)):
		return `"` + locale.Printable(text) + `"`
	}
	if day, ok := v.(query.Date); ok {
		v = day.Time
	}
	return p.Language.Full(table.Column{}, v)
}

func (p *Phraser) isFraction(f query.Filter) bool {
	for _, m := range p.query.Measures {
		if f.Measure == query.Growth(m.Name) || f.Measure != "" && f.Measure == m.Name && (m.Calc == query.Share || m.Unit == table.Fraction) {
			return true
		}
	}
	c := p.column(f.Field)
	return c != nil && c.Unit == table.Fraction
}

// needsQuotes reports whether a value could be taken for the phrase's own punctuation.
func (p *Phraser) needsQuotes(value string) bool {
	return strings.TrimSpace(value) == "" || strings.ContainsAny(value, ",;()[]") ||
		strings.Contains(value, " "+p.Language.Template("list.or")+" ")
}

// Short names the rows that one filter keeps by its period or its values alone, as "2024" or "West",
// where these speak for themselves.
func (p *Phraser) Short(filters []query.Filter) (string, bool) {
	if len(filters) != 1 || filters[0].Not {
		return "", false
	}
	f := filters[0]
	if f.Period != nil {
		b := f.Period.Bounds(p.scope.Today)
		return p.Language.Period(b.From.Time, b.To.Time), !b.From.IsZero() && !b.To.IsZero()
	}
	c := p.column(f.Field)
	if f.Op != query.Is || len(f.Values) == 0 || c == nil {
		return "", false
	}
	isName := (c.Role == catalog.Label || c.Role == catalog.Category) && !slices.ContainsFunc(f.Values, func(v any) bool {
		text, _ := v.(string)
		return !SpeaksForItself(text)
	})
	return p.join("list.or", p.operands(f)), isName || f.Part == query.DayOfWeek || f.Part == query.MonthOfYear || c.DatePart == "year"
}
