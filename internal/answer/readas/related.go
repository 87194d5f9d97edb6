package readas

import (
	"slices"
	"strings"
	"unicode"

	"assay/internal/locale"
	"assay/internal/query"
)

// Period says when something lies within a period: "in 2024", "since 1 March 2024".
func (p *Phraser) Period(period query.Period) string {
	b := period.Bounds(p.scope.Today)
	named := locale.Period{From: b.From.Time, To: b.To.Time}
	switch grain, _ := b.Grain(); {
	case b.From.IsZero():
		return p.say("period.before", "day", b.To)
	case b.To.IsZero():
		return p.say("period.since", "day", b.From)
	case grain == query.Day:
		return p.say("period.on", "period", named)
	case grain == "" || grain == query.Week:
		return p.say("period.from", "period", named)
	}
	return p.say("period.in", "period", named)
}

// has says "with no orders where …", and whose they are when that is not what the query is about.
func (p *Phraser) has(r query.Related, not bool) string {
	key, things := "has", p.Plural(p.Thing(r.Table))
	if not {
		key = "has.none"
	}
	if len(r.Via) > 0 {
		things = p.say("through", "things", things, "link", p.Word(r.Via[len(r.Via)-1]))
	}
	phrase := p.where(p.say(key, "things", things), r.Filters)
	switch {
	case r.Field != nil:
		return p.say("has.owner", "owners", p.Plural(p.Column(*r.Field)), "has", phrase)
	case r.Entity != "" && !p.isAbout(r.Entity):
		return p.say("has.owner", "owners", p.Plural(r.Entity), "has", phrase)
	}
	return phrase
}

// InSentence is Filter for running text. Related rows take their period without the name of their date.
func (p *Phraser) InSentence(f query.Filter) string {
	if f.Has == nil || len(f.Has.Filters) != 1 {
		return p.Filter(f)
	}
	related, when := *f.Has, f.Has.Filters[0]
	if when.Period == nil || when.Not || !p.nested(query.Query{Table: related.Table}).IsDefaultTime(when.Field) {
		return p.Filter(f)
	}
	related.Filters = nil
	return p.has(related, f.Not) + " " + p.Period(*when.Period)
}

func (p *Phraser) isAbout(entity string) bool {
	if len(p.query.Measures) == 0 {
		return p.Subject() == entity || p.Subject() == p.Word(entity)
	}
	return !slices.ContainsFunc(p.query.Measures, func(m query.Measure) bool {
		things, _ := p.Counted(m)
		return m.Calc == "" && things != entity
	})
}

func (p *Phraser) open(o query.Open) string {
	phrase := p.say("open.each")
	if !o.At.IsZero() {
		phrase = p.say("open", "day", o.At)
	}
	return p.note(phrase, p.say("open.between", "opened", p.Column(o.Opened), "closed", p.Column(o.Closed)))
}

// SpeaksForItself reports whether a value is understood without its column's name, as "West" is and
// "M", "12" and "Yes" are not.
func SpeaksForItself(value string) bool {
	const shortestName = 3
	letters := 0
	for _, r := range value {
		if unicode.IsLetter(r) {
			letters++
		}
	}
	return letters >= shortestName && !slices.ContainsFunc(locale.Languages, func(l locale.Language) bool {
		return strings.EqualFold(value, l.Template("cell.true")) || strings.EqualFold(value, l.Template("cell.false"))
	})
}
