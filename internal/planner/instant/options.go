package instant

import (
	"fmt"
	"slices"
	"strings"

	"assay/internal/answer/readas"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/planner/instant/grammar"
	"assay/internal/planner/instant/lex"
	"assay/internal/query"
)

const mostOptions = 6

// choose answers with the best reading and offers the others, or asks when two are as good.
func (t turn) choose(candidates []candidate) planner.Decision {
	const mostOthers = 2
	best := candidates[0]
	tied, others := []query.Query{best.Query}, []query.Query{}
	for _, c := range candidates[1:] {
		switch {
		case c.Cost < best.Cost+tooClose:
			tied = append(tied, c.Query)
		case namesOthers(best.terms, c.terms):
			others = append(others, c.Query)
		}
	}
	if options := t.rivals(tied); len(options) > 1 {
		reason := locale.M("instant.which_reading", "readings", locale.Or(quote(options)))
		return planner.Decision{Intent: planner.Clarify, Language: t.language, Reason: reason, Options: t.askable(options, query.Query{})}
	}
	signs := signsOf(candidates)
	if t.doubts(best, signs) {
		return t.guess(best.Query, others[:min(len(others), mostOthers)])
	}
	if f, statuses := t.voided(best); len(statuses) > 0 {
		others = slices.Insert(others, 0, narrowed(best.Query, f))
		best.Assumptions = append(best.Assumptions, locale.M("instant.left_in", "statuses", locale.And(quote(statuses))))
	}
	d := planner.Decision{Intent: planner.Data, Language: t.language, Plan: plan.OfQuery(best.Query), Assumptions: best.Assumptions}
	if !best.Doubtful {
		d.Signs = signs
	}
	// Nobody sees a trial's options, and each costs a reading of its own.
	if !t.Trial {
		if t.context.Previous == nil {
			said := cutBlanks(t.Question, best.Query, t.scope(), t.language).blanks
			t.understood.trust(said)
			t.readsBack.trust(said)
		}
		others = slices.Concat(others, t.onOtherDate(best), t.withoutReversals(best.Query))
		d.Options = t.askable(t.phrase(others[:min(len(others), mostOthers)]), best.Query)
		if len(best.LeftOut) > 0 {
			d.Options = append(d.Options, t.language.Say(locale.M("instant.including", "question", strings.TrimRight(t.Question, "?.! "),
				"status", fmt.Sprint(best.LeftOut[0]))))
		}
	}
	return d
}

// rivals words the readings that are as good as each other, if there are several.
func (t turn) rivals(tied []query.Query) []string {
	if len(tied) == 1 {
		return nil
	}
	return t.phrase(tied)
}

func (t turn) word(q query.Query) string {
	return readas.Question(q, query.Scope{Catalog: t.schema.Catalog, Today: t.Today}, t.language)
}

// phrase words queries as questions, each once.
func (t turn) phrase(queries []query.Query) []string {
	var options []string
	for _, q := range queries[:min(len(queries), mostOptions)] {
		if option := t.word(q); !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	return options
}

// askable keeps the options that, asked in turn, are read as what they say. They have the values of a query.
func (t turn) askable(options []string, from query.Query) []string {
	t.context.Previous = nil
	return slices.DeleteFunc(options, func(option string) bool {
		o := cutBlanks(option, from, t.scope(), t.language)
		ok, isKnown := t.readsBack.recall(o)
		if !isKnown {
			t.words = t.lexer.Scan(option, t.language, false)
			c, _ := t.parse()
			ok = len(c) > 0 && t.word(c[0].Query) == option &&
				(len(c) == 1 || c[1].Cost >= c[0].Cost+tooClose || t.word(c[1].Query) == option)
			t.readsBack.learn(o, ok)
		}
		return !ok
	})
}

// namesOthers reports whether two readings cut the question alike and differ only in what its words name.
func namesOthers(a, b []lex.Term) bool {
	return slices.EqualFunc(a, b, func(x, y lex.Term) bool { return x.Class == y.Class && x.Text == y.Text })
}

func (t turn) askWhichValue(misfit *grammar.Misfit) planner.Decision {
	d := planner.Decision{Intent: planner.Clarify, Language: t.language, Reason: misfit.Reason}
	for _, value := range misfit.Choices[:min(len(misfit.Choices), mostOptions)] {
		d.Options = append(d.Options, strings.Replace(t.Question, misfit.Text, value, 1))
	}
	return d
}

func (t turn) decline(key string, slots ...any) planner.Decision {
	return planner.Decision{Intent: planner.Declined, Language: t.language, Reason: locale.M("instant."+key, slots...)}
}

func (t turn) declineUnknown() planner.Decision {
	if unknown := t.words.Unknown(); len(unknown) > 0 {
		d := t.decline("unknown", "words", locale.Or(quote(unknown)))
		d.Unknown = unknown
		return d
	}
	return t.decline("nothing_asked")
}

func quote(phrases []string) []string {
	quoted := make([]string, len(phrases))
	for i, phrase := range phrases {
		quoted[i] = "“" + phrase + "”"
	}
	return quoted
}
