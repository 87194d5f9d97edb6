package semantic

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/sqltree"
)

type dbtMetric struct {
	Named  dbtNamed `yaml:",inline"`
	Type   string
	Filter dbtFilter
	Params struct {
		Measure                *dbtInput
		Numerator, Denominator dbtInput
		Metrics                []dbtInput
		Expr                   string
		// Newer manifests have no measures, and give the aggregation here.
		Aggregation *dbtAggregation `yaml:"metric_aggregation_params"`
		Fill        *int            `yaml:"fill_nulls_with"`
		IsPrivate   bool            `yaml:"is_private"`
	} `yaml:"type_params"`
}

type dbtFilter struct {
	All []dbtCondition `yaml:"where_filters"`
}

type dbtCondition struct {
	Template string `yaml:"where_sql_template"`
}

type dbtInput struct {
	Name, Alias string
	Filter      dbtFilter
	Fill        *int `yaml:"fill_nulls_with"`
	Offset      any  `yaml:"offset_window"`
	ToGrain     any  `yaml:"offset_to_grain"`
}

type dbtAggregation struct {
	Model  string `yaml:"semantic_model"`
	Agg    string
	Params struct {
		Percentile float64
		Discrete   bool `yaml:"use_discrete_percentile"`
	} `yaml:"agg_params"`
	Time        string `yaml:"agg_time_dimension"`
	NonAdditive any    `yaml:"non_additive_dimension"`
}

// dbtWriter writes one metric as one aggregate expression.
type dbtWriter struct {
	manifest dbtManifest
	home     *dbtModel
	times    []string
	// inputs counts the metrics that were written, to end one that is made of itself.
	inputs int
	fault  *locale.Message
}

const mostInputs = 100

func (w *dbtWriter) fail(key string, slots ...any) string {
	w.fault = cmp.Or(w.fault, new(locale.M("semantic."+key, slots...)))
	return "NULL"
}

func (w *dbtWriter) metric(m dbtMetric, where []dbtCondition) string {
	where = slices.Concat(where, m.Filter.All)
	switch p := m.Params; {
	case m.Type == "simple" && p.Aggregation != nil:
		return filled(w.aggregate(*p.Aggregation, cmp.Or(p.Expr, sqltree.QuoteName(m.Named.Name)), where), p.Fill)
	case m.Type == "simple" && p.Measure != nil:
		return filled(w.measure(p.Measure.Name, slices.Concat(where, p.Measure.Filter.All)), p.Measure.Fill)
	case m.Type == "ratio":
		return w.input(p.Numerator, where) + " / " + w.input(p.Denominator, where)
	case m.Type == "derived":
		return identifier.ReplaceAllStringFunc(p.Expr, func(name string) string {
			if at := slices.IndexFunc(p.Metrics, func(in dbtInput) bool { return strings.EqualFold(cmp.Or(in.Alias, in.Name), name) }); at >= 0 {
				return w.input(p.Metrics[at], where)
			}
			return name
		})
	}
	return w.fail("metric_type", "type", m.Type)
}

// identifier also matches text and the start of a call, so that neither is taken for a metric's name.
var identifier = regexp.MustCompile(`'[^']*'|[\pL_][\pL\d_]*\(?`)

func filled(sql string, with *int) string {
	if with == nil {
		return sql
	}
	return fmt.Sprintf("coalesce(%s, %d)", sql, *with)
}

func (w *dbtWriter) input(in dbtInput, where []dbtCondition) string {
	at := slices.IndexFunc(w.manifest.Metrics, func(m dbtMetric) bool { return m.Named.Name == in.Name })
	switch w.inputs++; {
	case in.Offset != nil || in.ToGrain != nil:
		return w.fail("offset")
	case at < 0 || w.inputs > mostInputs:
		return w.fail("unknown", "name", in.Name)
	}
	return "(" + w.metric(w.manifest.Metrics[at], slices.Concat(where, in.Filter.All)) + ")"
}

func (w *dbtWriter) measure(name string, where []dbtCondition) string {
	for _, home := range w.manifest.Models {
		for _, m := range home.Measures {
			if m.Named.Name == name {
				m.Aggregation.Model = home.Named.Name
				return w.aggregate(m.Aggregation, m.Named.sql(), where)
			}
		}
	}
	return w.fail("unknown", "name", name)
}

var dbtAggregates = map[string]string{"sum": "sum(%s)", "min": "min(%s)", "max": "max(%s)", "average": "avg(%s)", "median": "median(%s)",
	"count": "count(%s)", "count_distinct": "count(DISTINCT %s)", "sum_boolean": "count_if(%s)"}

func (w *dbtWriter) aggregate(a dbtAggregation, value string, where []dbtCondition) string {
	at := slices.IndexFunc(w.manifest.Models, func(m *dbtModel) bool { return m.Named.Name == a.Model })
	form := dbtAggregates[strings.ToLower(a.Agg)]
	if a.Agg == "percentile" && !a.Params.Discrete {
		form = fmt.Sprintf("quantile_cont(%%s, %v)", a.Params.Percentile)
	}
	switch {
	case at < 0:
		return w.fail("unknown", "name", a.Model)
	case a.NonAdditive != nil:
		return w.fail("non_additive")
	case form == "":
		return w.fail("metric_type", "type", a.Agg)
	case w.home != nil && w.home != w.manifest.Models[at]:
		return w.fail("two_tables", "tables", locale.And([]string{w.home.Named.Name, a.Model}))
	}
	w.home = w.manifest.Models[at]
	if time := cmp.Or(a.Time, w.home.Defaults.Time); time != "" {
		w.times = append(w.times, qualified(a.Model, time))
	}
	var conditions []string
	for _, c := range where {
		conditions = append(conditions, "("+w.condition(c.Template)+")")
	}
	// A value is over columns, which a dimension of the same name must not stand in for.
	d := w.home.dataset
	name := fmt.Sprint(unspoken, len(d.fields))
	d.fields = append(d.fields, field{wording{name: name}, value})
	sql := fmt.Sprintf(form, qualified(a.Model, name))
	if len(conditions) > 0 {
		sql += " FILTER (WHERE " + strings.Join(conditions, " AND ") + ")"
	}
	return sql
}

var jinja = regexp.MustCompile(`\{\{\s*(Dimension|TimeDimension|Entity)\(\s*['"](\w+)['"]\s*(?:,\s*['"](\w+)['"]\s*)?\)` +
	`(?:\.grain\(['"](\w+)['"]\))?\s*\}\}`)

// condition writes a filter's references to dimensions and entities as names.
func (w *dbtWriter) condition(template string) string {
	sql := jinja.ReplaceAllStringFunc(template, func(call string) string {
		parts := jinja.FindStringSubmatch(call)
		path, grain := strings.Split(parts[2], "__"), cmp.Or(parts[3], parts[4])
		name := w.dimension(path)
		if parts[1] == "Entity" && len(path) == 1 {
			name = qualified(w.home.Named.Name, entityField(path[0]))
		}
		if name == "" {
			return w.fail("unknown", "name", parts[2])
		} else if grain != "" {
			return fmt.Sprintf("date_trunc('%s', %s)", strings.ToLower(grain), name)
		}
		return name
	})
	if strings.Contains(sql, "{{") {
		return w.fail("template", "filter", template)
	}
	return sql
}

// dimension finds entity__name in the model whose own entity that is, the home first. It returns "" for none.
func (w *dbtWriter) dimension(path []string) string {
	if len(path) == 1 && path[0] == "metric_time" && len(w.times) > 0 {
		return w.times[len(w.times)-1]
	}
	for _, m := range slices.Concat([]*dbtModel{w.home}, w.manifest.Models) {
		if len(path) == 2 && slices.ContainsFunc(m.Dimensions, func(d dbtNamed) bool { return d.Name == path[1] }) &&
			(m.PrimaryEntity == path[0] || slices.ContainsFunc(m.Entities, func(e dbtEntity) bool { return e.Named.Name == path[0] && e.isUnique() })) {
			return qualified(m.Named.Name, path[1])
		}
	}
	return ""
}
