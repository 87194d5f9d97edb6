package chat

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// inline replaces each $ref of a schema with its target. Where a definition contains itself, the
// inner one becomes an object whose description points back to the outer.
func inline(schema json.RawMessage) (json.RawMessage, error) {
	var root map[string]any
	if err := json.Unmarshal(schema, &root); err != nil {
		return nil, fmt.Errorf("read a tool's schema: %w", err)
	}
	targets := map[string]map[string]any{"#": root}
	definitions, _ := root["$defs"].(map[string]any)
	for name, definition := range definitions {
		targets["#/$defs/"+name], _ = definition.(map[string]any)
	}
	delete(root, "$defs")
	return json.Marshal(expand(root, targets, []string{"#"}))
}

// expand copies node. open lists the references that it lies within.
func expand(node any, targets map[string]map[string]any, open []string) any {
	switch node := node.(type) {
	case []any:
		items := make([]any, len(node))
		for i, item := range node {
			items[i] = expand(item, targets, open)
		}
		return items
	case map[string]any:
		fields := map[string]any{}
		for key, value := range node {
			fields[key] = expand(value, targets, open)
		}
		ref, _ := node["$ref"].(string)
		if targets[ref] == nil {
			return fields
		}
		delete(fields, "$ref")
		if slices.Contains(open, ref) {
			description, _ := fields["description"].(string)
			name := strings.TrimPrefix(strings.TrimPrefix(ref, "#/$defs/"), "#")
			return map[string]any{"type": "object", "description": strings.TrimSpace(
				description + " Has the same fields as the enclosing " + strings.TrimSpace(name+" object."))}
		}
		target, _ := expand(targets[ref], targets, append(slices.Clip(open), ref)).(map[string]any)
		maps.Copy(target, fields)
		return target
	}
	return node
}
