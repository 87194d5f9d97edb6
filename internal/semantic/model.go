// Package semantic carries a team's own semantic model, from Apache Ossie or dbt, over into a catalog.
package semantic

import (
	"fmt"

	"go.yaml.in/yaml/v3"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/problem"
)

// model is what either format says, in the format's own names.
type model struct {
	datasets      []*dataset
	relationships []relationship
	metrics       []metric
	// unsupported lists what a catalog has no place for.
	unsupported []omission
}

// wording is what people call a thing, and what they are told about it.
type wording struct {
	name, description string
	synonyms          []string
}

type dataset struct {
	wording
	// source is a table's dotted name, or a query.
	source string
	// key and time name fields or columns.
	key    []string
	time   string
	fields []field
	// table is set once the source has been found.
	table *catalog.Table
}

// field is an expression over its dataset's columns.
type field struct {
	wording
	expression string
}

type relationship struct {
	wording
	from, to               string
	fromColumns, toColumns []string
}

// metric is an aggregate over dataset.field names.
type metric struct {
	wording
	expression string
	// home is the dataset whose rows it folds, where the model says.
	home string
	// times holds the dates, as dataset.field, by which its parts are cut into periods, where the model says.
	times []string
}

type omission struct {
	kind, name string
	reason     locale.Message
}

// parse tells the two formats apart by their lists. JSON is YAML.
func parse(file []byte) (*model, error) {
	if len(file) > catalog.MaxFileBytes {
		return nil, unreadable(fmt.Sprintf("It is larger than %d MB.", catalog.MaxFileBytes>>20))
	}
	var either struct {
		Ossie ossieFile   `yaml:",inline"`
		DBT   dbtManifest `yaml:",inline"`
	}
	switch err := yaml.Unmarshal(file, &either); {
	case err != nil:
		return nil, unreadable(fmt.Sprintf("The parser said: %.200s.", locale.OneLine(err.Error())))
	case len(either.Ossie.Models) > 0:
		return either.Ossie.model(), nil
	case len(either.DBT.Models) > 0:
		return either.DBT.model(), nil
	}
	return nil, unreadable("It lists no semantic model.")
}

func unreadable(cause string) error {
	return problem.New("The semantic model cannot be read.", cause,
		"Give an Apache Ossie file, or the target/semantic_manifest.json that dbt parse writes.").
		OfKind(problem.Usage).See("docs/catalog.md#semantic-models")
}
