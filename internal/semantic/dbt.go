package semantic

import (
	"cmp"
	"slices"

	"assay/internal/locale"
	"assay/internal/sqltree"
)

type dbtManifest struct {
	Models  []*dbtModel `yaml:"semantic_models"`
	Metrics []dbtMetric
	Saved   []dbtNamed `yaml:"saved_queries"`
}

type dbtNamed struct{ Name, Description, Label, Expr string }

type dbtModel struct {
	Named    dbtNamed `yaml:",inline"`
	Relation struct {
		Alias  string
		Schema string `yaml:"schema_name"`
	} `yaml:"node_relation"`
	Defaults struct {
		Time string `yaml:"agg_time_dimension"`
	}
	PrimaryEntity string `yaml:"primary_entity"`
	Entities      []dbtEntity
	Dimensions    []dbtNamed
	Measures      []struct {
		Named       dbtNamed       `yaml:",inline"`
		Aggregation dbtAggregation `yaml:",inline"`
	}

	dataset *dataset
}

type dbtEntity struct {
	Named dbtNamed `yaml:",inline"`
	Type  string
}

func (e dbtEntity) isUnique() bool { return e.Type == "primary" || e.Type == "unique" }

func (n dbtNamed) wording() wording {
	return wording{n.Name, n.Description, slices.DeleteFunc([]string{n.Label}, func(label string) bool { return label == "" })}
}

func (n dbtNamed) sql() string { return cmp.Or(n.Expr, sqltree.QuoteName(n.Name)) }

func (f dbtManifest) model() *model {
	m := &model{}
	f.Models = slices.DeleteFunc(f.Models, func(given *dbtModel) bool { return given == nil })
	for _, given := range f.Models {
		d := &dataset{wording: given.Named.wording(), time: given.Defaults.Time,
			source: sqltree.QuoteName(cmp.Or(given.Relation.Schema, "main")) + "." + sqltree.QuoteName(given.Relation.Alias)}
		for _, dimension := range given.Dimensions {
			d.fields = append(d.fields, field{dimension.wording(), dimension.sql()})
		}
		for _, e := range given.Entities {
			d.fields = append(d.fields, field{wording{name: entityField(e.Named.Name), description: e.Named.Description}, e.Named.sql()})
			if e.Type == "primary" {
				d.key, d.synonyms = []string{entityField(e.Named.Name)}, append(d.synonyms, e.Named.Name)
			}
			m.relate(f, given, e)
		}
		m.datasets, given.dataset = append(m.datasets, d), d
	}
	for _, given := range f.Metrics {
		w := &dbtWriter{manifest: f}
		sql := w.metric(given, nil)
		if w.home == nil {
			w.fail("no_home")
		}
		if w.fault != nil {
			m.unsupported = append(m.unsupported, omission{"metric", given.Named.Name, *w.fault})
		} else if !given.Params.IsPrivate {
			m.metrics = append(m.metrics, metric{given.Named.wording(), sql, w.home.Named.Name, w.times})
		}
	}
	for _, saved := range f.Saved {
		m.unsupported = append(m.unsupported, omission{"query", saved.Name, locale.M("semantic.no_place")})
	}
	return m
}

// entityField keeps an entity's key apart from the dimensions, and out of the synonyms.
func entityField(entity string) string { return unspoken + entity }

// relate joins an entity to each other model in which it is unique, as dbt does.
func (m *model) relate(f dbtManifest, from *dbtModel, e dbtEntity) {
	if e.Type == "natural" {
		m.unsupported = append(m.unsupported, omission{"relationship", from.Named.Name + "." + e.Named.Name, locale.M("semantic.history")})
		return
	}
	for _, to := range f.Models {
		joins := func(own dbtEntity) bool { return own.Named.Name == e.Named.Name && own.isUnique() }
		if to != from && e.Type != "primary" && slices.ContainsFunc(to.Entities, joins) {
			key := []string{entityField(e.Named.Name)}
			m.relationships = append(m.relationships, relationship{wording{name: from.Named.Name + " " + e.Named.Name},
				from.Named.Name, to.Named.Name, key, key})
		}
	}
}
