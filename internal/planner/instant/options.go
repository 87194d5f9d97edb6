package instant

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"assay/internal/answer/readas"
	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/planner/instant/grammar"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
)

const mostOptions = 6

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

// askable keeps the options that, asked in turn, are read as what they say.
func (t turn) askable(options []string) []string {
	t.context.Previous = nil
	return slices.DeleteFunc(options, func(option string) bool {
		t.words = t.lexer.Scan(option, t.language, false)
		candidates, _ := t.parse()
		return len(candidates) == 0 || t.word(candidates[0].Query) != option ||
			len(candidates) > 1 && candidates[1].Cost < candidates[0].Cost+tooClose && t.word(candidates[1].Query) != option
	})
}

// namesOthers reports whether two readings cut the question alike and differ only in what its words name.
func namesOthers(a, b []lex.Term) bool {
	return slices.EqualFunc(a, b, func(x, y lex.Term) bool { return x.Class == y.Class && x.Text == y.Text })
}

// otherDefaults returns the readings that a default passed over: another date, or returns left out.
func (t turn) otherDefaults(c candidate) []query.Query {
	var others []query.Query
	saidDate := slices.ContainsFunc(c.terms, func(term lex.Term) bool { return term.Class == lex.Thing && term.Thing.Has(catalog.Time) })
	if i := slices.IndexFunc(c.Query.Filters, func(f query.Filter) bool { return f.Period != nil }); i >= 0 && !saidDate && c.Query.Compare == nil {
		field := c.Query.Filters[i].Field
		for _, column := range t.schema.Table(field.Table).Columns {
			if column.Role == catalog.Time && column.Name != field.Column && column.DatePart == "" && !column.Personal && len(others) == 0 {
				other := c.Query
				other.Filters = slices.Clone(other.Filters)
				other.Filters[i].Value = query.Column(field.Table, column.Name, field.Via...)
				others = append(others, other)
			}
		}
	}
	for _, m := range c.Query.Measures {
		if metric := t.schema.Metric(m.Metric); metric != nil && metric.Reversals != "" && c.Query.From == nil {
			other := c.Query
			other.Filters = append(slices.Clip(other.Filters), query.Filter{Value: query.Column(metric.Table, metric.Reversals), Op: query.Greater, Values: []any{0}})
			return append(others, other)
		}
	}
	return others
}

// voided returns the filter that would leave out cancelled rows and their like, when a total takes them
// in and the question did not speak of their status.
func (t turn) voided(q query.Query) (query.Filter, bool) {
	if len(q.Measures) == 0 || q.From != nil || q.Measures[0].Metric == "" && q.Measures[0].Agg != query.Sum {
		return query.Filter{}, false
	}
	home := plan.Home(q.Measures[0], t.schema.Catalog)
	said, _ := json.Marshal(q)
	for _, status := range t.schema.Things {
		if !status.IsStatus() || !t.schema.IsParent(home, status.Table.Name) {
			continue
		}
		f := query.Filter{Value: query.Column(status.Table.Name, status.Column.Name), Op: query.IsNot}
		for _, value := range status.Column.Stats.Common {
			if vocabulary.OfBusiness().Is(words.Fold(value), vocabulary.Void) {
				f.Values = append(f.Values, value)
			}
		}
		if field, _ := json.Marshal(f.Field); len(f.Values) > 0 && !bytes.Contains(said, field) {
			return f, true
		}
	}
	return query.Filter{}, false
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
		return t.decline("unknown", "words", locale.Or(quote(unknown)))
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
