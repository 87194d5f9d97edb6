package answer

import (
	"slices"

	"assay/internal/answer/readas"
	"assay/internal/locale"
	"assay/internal/query"
)

// scope says which rows a sentence is about, with a leading space: " for Germany in 2024".
func (w *writer) scope() string {
	var scope string
	for q := &w.query; q != nil; q = q.From {
		values, period, rest := w.qualifiers(readas.New(*q, w.Scope, w.Language), slices.Concat(q.Filters, q.Having))
		scope = values + period + rest + scope
	}
	return scope
}

// qualifiers says filters for a sentence: the named values, the main period, and the rest. Each is
// empty or starts with a space.
func (n Narrator) qualifiers(p *readas.Phraser, filters []query.Filter) (values, period, rest string) {
	var named, flags, thresholds, conditions []string
	for _, f := range filters {
		short, isShort := p.Short([]query.Filter{f})
		switch yes, isFlag := p.Flag(f); {
		case isFlag && yes != f.Not:
			flags = append(flags, n.say("scope.marked", "flag", p.FlagName(f)))
		case isFlag:
			flags = append(flags, n.say("scope.unmarked", "flag", p.FlagName(f)))
		case f.Period != nil && !f.Not && p.IsDefaultTime(f.Field):
			period += " " + p.Period(*f.Period)
		case f.Op == query.Is && !f.Not && f.Field != nil && f.Part == "" && len(f.Values) > mostLabels:
			named = append(named, n.say("scope.chosen", "values", p.Plural(p.Dimension(query.Dimension{Value: f.Value}))))
		case f.Period == nil && isShort:
			named = append(named, short)
		case f.Has != nil || f.Open != nil:
			rest += " " + p.InSentence(f)
		case f.Period != nil || slices.Contains(thresholdOps, f.Op):
			thresholds = append(thresholds, p.Filter(f))
		default:
			conditions = append(conditions, p.Filter(f))
		}
	}
	return n.qualifier("for", named), period, n.qualifier("flags", flags) + n.qualifier("with", thresholds) + n.qualifier("where", conditions) + rest
}

var thresholdOps = []query.Op{query.Less, query.AtMost, query.Greater, query.AtLeast, query.Between}

func (n Narrator) qualifier(key string, phrases []string) string {
	if len(phrases) == 0 {
		return ""
	}
	return " " + n.say("scope."+key, "filters", locale.And(phrases))
}
