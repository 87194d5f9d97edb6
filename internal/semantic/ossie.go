package semantic

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"assay/internal/locale"
)

type ossieFile struct {
	Models []struct {
		Named         ossieNamed `yaml:",inline"`
		Datasets      []ossieDataset
		Relationships []struct {
			Named       ossieNamed `yaml:",inline"`
			From, To    string
			FromColumns []string `yaml:"from_columns"`
			ToColumns   []string `yaml:"to_columns"`
		}
		Metrics []ossieField
	} `yaml:"semantic_model"`
}

type ossieDataset struct {
	Named      ossieNamed `yaml:",inline"`
	Source     string
	PrimaryKey []string `yaml:"primary_key"`
	Fields     []ossieField
}

type ossieField struct {
	Named      ossieNamed `yaml:",inline"`
	Expression struct{ Dialects []ossieExpression }
}

type ossieExpression struct{ Dialect, Expression string }

type ossieNamed struct {
	Name, Description string
	Context           ossieContext `yaml:"ai_context"`
	Extensions        []struct {
		Vendor string `yaml:"vendor_name"`
	} `yaml:"custom_extensions"`
}

type ossieContext struct {
	Instructions       string
	Synonyms, Examples []string
}

// UnmarshalYAML takes plain text for instructions.
func (c *ossieContext) UnmarshalYAML(node *yaml.Node) error {
	type plain ossieContext
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&c.Instructions)
	}
	return node.Decode((*plain)(c))
}

func (f ossieFile) model() *model {
	m := &model{}
	for _, given := range f.Models {
		if m.word(given.Named); given.Named.Context.Instructions != "" {
			m.unsupported = append(m.unsupported, omission{"instructions", given.Named.Name, locale.M("semantic.no_place")})
		}
		for _, d := range given.Datasets {
			next := &dataset{wording: m.word(d.Named), source: d.Source, key: d.PrimaryKey}
			for _, f := range d.Fields {
				if sql, ok := m.sqlOf(f, "field", d.Named.Name+"."+f.Named.Name); ok {
					next.fields = append(next.fields, field{m.word(f.Named), sql})
				} else {
					// With no expression, a metric that names the field fails, and does not read a column of that name.
					next.fields = append(next.fields, field{wording: wording{name: f.Named.Name}})
				}
			}
			m.datasets = append(m.datasets, next)
		}
		for _, r := range given.Relationships {
			m.relationships = append(m.relationships, relationship{m.word(r.Named), r.From, r.To, r.FromColumns, r.ToColumns})
		}
		for _, f := range given.Metrics {
			if sql, ok := m.sqlOf(f, "metric", f.Named.Name); ok {
				m.metrics = append(m.metrics, metric{wording: m.word(f.Named), expression: sql})
			}
		}
	}
	return m
}

func (m *model) word(n ossieNamed) wording {
	for _, e := range n.Extensions {
		m.unsupported = append(m.unsupported, omission{"extension", n.Name + ": " + e.Vendor, locale.M("semantic.no_place")})
	}
	if len(n.Context.Examples) > 0 {
		m.unsupported = append(m.unsupported, omission{"examples", n.Name, locale.M("semantic.no_place")})
	}
	return wording{n.Name, strings.TrimSpace(n.Description + " " + n.Context.Instructions), n.Context.Synonyms}
}

// sqlOf prefers standard SQL. Another kind of SQL serves if Assay's allow-list reads it.
func (m *model) sqlOf(f ossieField, kind, name string) (string, bool) {
	for _, dialect := range []string{"ANSI_SQL", "SNOWFLAKE", "DATABRICKS", "BIGQUERY"} {
		if at := slices.IndexFunc(f.Expression.Dialects, func(e ossieExpression) bool { return e.Dialect == dialect }); at >= 0 {
			return f.Expression.Dialects[at].Expression, true
		}
	}
	m.unsupported = append(m.unsupported, omission{kind, name, locale.M("semantic.not_sql")})
	return "", false
}
