package query

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"assay/internal/problem"
)

// MaxBytes is the size of the largest query file.
const MaxBytes = 1 << 20

// Parse reads a query in JSON or YAML. It refuses fields that it does not know.
func Parse(data []byte) (_ Query, err error) {
	defer catch(&err)
	if len(data) > MaxBytes {
		panic(unreadable(fmt.Errorf("it is larger than %d MB", MaxBytes>>20)))
	}
	if !json.Valid(data) {
		data = yamlToJSON(data)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	decoder.UseNumber() // a float64 would change the last digits of a long id
	var q Query
	if err := decoder.Decode(&q); err != nil {
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%s cannot be of type %s", strings.TrimSuffix("query."+mismatch.Field, "."), mismatch.Value)
		}
		panic(unreadable(err))
	}
	checkSize(&q)
	return q, nil
}

func unreadable(err error) refusal {
	reason := strings.TrimPrefix(strings.TrimPrefix(err.Error(), "json: "), "yaml: ")
	return refused(problem.Usage, "The query could not be read.", "The reason: "+reason+".",
		"Write one query in JSON or YAML, with the fields that the manual lists.")
}

func yamlToJSON(data []byte) []byte {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	var document yaml.Node
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		panic(unreadable(errors.New("it is empty")))
	} else if err != nil {
		panic(unreadable(err))
	}
	if !errors.Is(decoder.Decode(new(yaml.Node)), io.EOF) {
		panic(unreadable(errors.New("it holds more than one document")))
	}
	converted, err := json.Marshal(plainYAML(document.Content[0]))
	if err != nil {
		panic(unreadable(err))
	}
	return converted
}

// plainYAML keeps dates and codes such as 00123 as the text that was typed.
func plainYAML(n *yaml.Node) any {
	switch n.Kind {
	case yaml.AliasNode:
		panic(unreadable(fmt.Errorf("line %d uses an alias", n.Line)))
	case yaml.SequenceNode:
		return mapped(n.Content, plainYAML)
	case yaml.MappingNode:
		fields := map[string]any{}
		for i := 0; i+1 < len(n.Content); i += 2 {
			key := n.Content[i]
			if _, repeated := fields[key.Value]; repeated {
				panic(unreadable(fmt.Errorf("line %d repeats the field %q", key.Line, key.Value)))
			}
			fields[key.Value] = plainYAML(n.Content[i+1])
		}
		return fields
	}
	switch tag := n.ShortTag(); {
	case tag == "!!null":
		return nil
	case tag == "!!bool":
		return strings.EqualFold(n.Value, "true")
	case (tag == "!!int" || tag == "!!float") && json.Valid([]byte(n.Value)):
		return json.Number(n.Value)
	}
	return n.Value
}
