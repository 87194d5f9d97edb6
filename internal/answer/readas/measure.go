package readas

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/query"
	"assay/internal/table"
)

// Result says what the named result column holds.
func (p *Phraser) Result(name string) string {
	for _, m := range p.query.Measures {
		switch name {
		case m.Name:
			return p.Measure(m)
		case query.Before(m.Name):
			return p.say("before", "measure", p.Measure(m))
		case query.Change(m.Name):
			return p.say("change", "measure", p.Measure(m))
		case query.Growth(m.Name):
			return p.say("growth", "measure", p.Measure(m))
		}
	}
	for _, d := range p.query.Dimensions {
		if d.Name == name {
			return p.Dimension(d)
		}
	}
	return p.Word(name)
}

// Measure says a measure, with its own filters.
func (p *Phraser) Measure(m query.Measure) string {
	switch {
	case m.Calc != "":
		return p.calc(m)
	case m.Formula != "":
		return p.computed(m.Name, m.Formula)
	case m.Metric != "":
		return p.where(p.metric(m), m.Filters)
	}
	return p.where(p.aggregate(m), m.Filters)
}

func (p *Phraser) where(phrase string, filters []query.Filter) string {
	switch {
	case len(filters) == 0:
		return phrase
	case filters[0].Has != nil:
		return phrase + " " + p.all(filters)
	}
	return p.say("where", "subject", phrase, "filters", p.all(filters))
}

// computed says an expression by its name and formula, or by its formula when it has no name.
func (p *Phraser) computed(name, expr string) string {
	if name == "" || name == expr {
		return p.notation(expr)
	}
	return p.note(p.Word(name), p.notation(expr))
}

func (p *Phraser) notation(expr string) string {
	return locale.Printable(p.Language.Say(query.Notation(expr)))
}

func (p *Phraser) metric(m query.Measure) string {
	var notes []string
	if metric := p.Catalog.Metric(m.Metric); metric != nil && p.noted != nil {
		if metric.Inferred {
			notes = append(notes, p.notation(metric.Expression))
		}
		if metric.Reversals != "" {
			notes = append(notes, p.say("reversals"))
		}
	}
	return p.note(p.Word(m.Metric), append(notes, p.snapshot(m)...)...)
}

func (p *Phraser) snapshot(m query.Measure) []string {
	switch t := p.Catalog.Table(plan.Home(m, p.Catalog)); {
	case t == nil || t.Snapshot == "":
		return nil
	case p.isTrend():
		return []string{p.say("snapshot.each")}
	}
	return []string{p.say("snapshot")}
}

func (p *Phraser) aggregate(m query.Measure) string {
	if things, ok := p.Counted(m); ok {
		return p.note(p.say("count", "things", p.Plural(things)), p.snapshot(m)...)
	}
	key, value, column := string(m.Agg), p.value(m.Value), p.column(m.Field)
	with := ""
	switch {
	case m.Expr != "" && m.Name != "" && strings.HasPrefix(m.Name, p.say("avg", "value", "")):
		return p.note(m.Name, value)
	case m.Agg == query.Sum && p.saysTotal(value, m):
		return p.note(value, p.snapshot(m)...) // not "total total"
	case m.Agg == query.Avg && column != nil && column.Role == catalog.Flag:
		key = "rate"
	case m.Agg == query.Sum && column != nil && column.Role == catalog.Flag:
		key = "count.flag"
	case (m.Agg == query.Min || m.Agg == query.Max) && column != nil && column.Type.IsTime():
		key += ".time"
	case m.Agg == query.Count:
		key = "count.values"
	case m.Agg == query.CountDistinct && m.Field != nil:
		value = p.Plural(value)
	case m.Agg == query.Percentile:
		with = p.ordinal(math.Round(m.Fraction*1e8) / 1e6)
	case m.Agg == query.Avg && m.With != nil:
		key, with = "avg.weighted", p.value(*m.With)
	case m.With != nil:
		with = p.value(*m.With)
	}
	return p.note(p.say(key, "value", value, "with", with), p.snapshot(m)...)
}

// saysTotal reports whether the name of what is summed already says so, as "total pay" and "line total" do.
func (p *Phraser) saysTotal(value string, m query.Measure) bool {
	total := p.say("sum", "value", "")
	return strings.HasPrefix(value+" ", total) || m.Field != nil && strings.Contains(value+" ", " "+total)
}

// Counted returns the name of the things that a measure counts, when it counts entities or rows.
func (p *Phraser) Counted(m query.Measure) (string, bool) {
	switch {
	case m.Agg != query.Count && m.Agg != query.CountDistinct || m.Field != nil || m.Expr != "":
		return "", false
	case m.Entity != "":
		return m.Entity, true
	}
	return p.Thing(m.Table), true
}

func (p *Phraser) ordinal(n float64) string {
	key := "ordinal"
	if digit := math.Mod(n, 10); (digit == 1 || digit == 2 || digit == 3) && (n < 10 || n > 20) {
		key += "." + p.Language.Exact(digit)
	}
	return p.say(key, "number", p.Language.Exact(n))
}

func (p *Phraser) calc(m query.Measure) string {
	var phrase string
	over, _ := p.named(m.Over)
	things, overCount := p.Counted(over)
	switch of, _ := p.named(m.Of); {
	case p.IsPart(m) && overCount && len(of.Filters) == 1 && p.isYes(of.Filters[0]) && m.Name == p.Filter(of.Filters[0])+" rate":
		phrase = p.say("rate", "value", p.Filter(of.Filters[0]))
	case m.Calc == query.Share || p.IsPart(m):
		phrase = p.say("share", "of", p.quantity(m.Of))
	case m.Calc == query.Ratio && overCount && len(over.Filters) == 0 && m.Unit != table.Fraction:
		phrase = p.say("each", "measure", p.Result(m.Of), "group", p.Word(things))
	case m.Calc == query.Mean && len(m.Per) > 0:
		return p.say("mean.own", "groups", p.results(m.Per))
	case m.Over != "":
		phrase = p.say(string(m.Calc), "of", p.Result(m.Of), "over", p.Result(m.Over))
	default:
		phrase = p.say(string(m.Calc), "of", p.Result(m.Of))
	}
	if len(m.Per) > 0 {
		return p.say("within", "measure", phrase, "groups", p.results(m.Per))
	}
	return phrase
}

func (p *Phraser) isYes(f query.Filter) bool {
	yes, isFlag := p.Flag(f)
	return yes && isFlag && !f.Not
}

// quantity says a measure as what a share is taken of: "orders", not "number of orders".
func (p *Phraser) quantity(name string) string {
	m, _ := p.named(name)
	if things, ok := p.Counted(m); ok {
		return p.where(p.Plural(things), m.Filters)
	}
	return p.Result(name)
}

// IsPart reports whether a ratio divides a filtered measure by the same measure unfiltered.
func (p *Phraser) IsPart(m query.Measure) bool {
	of, _ := p.named(m.Of)
	over, ok := p.named(m.Over)
	return ok && m.Calc == query.Ratio && len(of.Filters) > 0 && len(over.Filters) == 0 && Alike(of, over)
}

// Alike reports whether two measures differ at most in their names and filters.
func Alike(a, b query.Measure) bool {
	a.Name, a.Filters, a.Hidden = b.Name, b.Filters, b.Hidden
	return reflect.DeepEqual(a, b)
}

// isWeightedTwin reports whether m is the weighted average that the compiler adds after a plain one.
func isWeightedTwin(m, plain query.Measure) bool {
	weight := m.With
	m.Name, m.With = plain.Name, nil
	return m.Agg == query.Avg && weight != nil && reflect.DeepEqual(m, plain)
}

// isOperand reports whether a visible calculation already says the measure.
func (p *Phraser) isOperand(m query.Measure) bool {
	return m.Name != "" && slices.ContainsFunc(p.query.Measures, func(c query.Measure) bool {
		return !c.Hidden && c.Calc != "" && (c.Of == m.Name || c.Over == m.Name)
	})
}

func (p *Phraser) named(name string) (query.Measure, bool) {
	i := slices.IndexFunc(p.query.Measures, func(m query.Measure) bool { return m.Name == name })
	if i < 0 || name == "" {
		return query.Measure{}, false
	}
	return p.query.Measures[i], true
}

func (p *Phraser) results(names []string) string {
	var phrases []string
	for _, name := range names {
		phrases = append(phrases, p.Result(name))
	}
	return p.join("list.and", phrases)
}
