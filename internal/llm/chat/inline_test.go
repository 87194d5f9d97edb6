package chat

import (
	"encoding/json"
	"testing"
)

func TestInline(t *testing.T) {
	t.Parallel()
	for schema, want := range map[string]string{
		`{"properties":{"a":{"$ref":"#/$defs/n","description":"Own."},"b":{"anyOf":[{"$ref":"#/$defs/n"}]}},"$defs":{"n":{"type":"number","description":"Shared."}}}`: `{"properties":{"a":{"description":"Own.","type":"number"},"b":{"anyOf":[{"description":"Shared.","type":"number"}]}}}`,
		`{"items":{"$ref":"#/$defs/query"},"$defs":{"query":{"properties":{"from":{"$ref":"#/$defs/query","description":"The input."}}}}}`:                            `{"items":{"properties":{"from":{"description":"The input. Has the same fields as the enclosing query object.","type":"object"}}}}`,
		`{"properties":{"next":{"$ref":"#"}}}`: `{"properties":{"next":{"description":"Has the same fields as the enclosing object.","type":"object"}}}`,
		`{"items":{"$ref":"#/$defs/gone"}}`:    `{"items":{"$ref":"#/$defs/gone"}}`,
	} {
		if got, err := inline(json.RawMessage(schema)); err != nil || string(got) != want {
			t.Errorf("%s\n got %s (%v)\nwant %s", schema, got, err, want)
		}
	}
}
