package sqltree

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strings"
)

// Node is one object in a parsed statement. Its methods give the zero value for a missing field.
type Node map[string]any

// Text returns a string field.
func (n Node) Text(field string) string {
	text, _ := n[field].(string)
	return text
}

// Flag returns a boolean field.
func (n Node) Flag(field string) bool {
	flag, _ := n[field].(bool)
	return flag
}

// Node returns an object field.
func (n Node) Node(field string) Node {
	child, _ := n[field].(map[string]any)
	return child
}

// Nodes returns a field that lists objects.
func (n Node) Nodes(field string) []Node {
	items, _ := n[field].([]any)
	nodes := make([]Node, len(items))
	for i, item := range items {
		nodes[i], _ = item.(map[string]any)
	}
	return nodes
}

// Texts returns a field that lists strings.
func (n Node) Texts(field string) []string {
	items, _ := n[field].([]any)
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i], _ = item.(string)
	}
	return texts
}

// Children yields the objects right below a node, in a fixed order.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for _, field := range slices.Sorted(maps.Keys(n)) {
			if !yieldObjects(n[field], yield) {
				return
			}
		}
	}
}

func yieldObjects(value any, yield func(Node) bool) bool {
	switch v := value.(type) {
	case map[string]any:
		return yield(v)
	case []any:
		return !slices.ContainsFunc(v, func(item any) bool { return !yieldObjects(item, yield) })
	}
	return true
}

// Shape is the same for two expressions that differ only in their alias and their place in the text.
func (n Node) Shape() string {
	bare, _ := unplaced(n).(map[string]any)
	delete(bare, "alias")
	shape, _ := json.Marshal(bare) // it was read from JSON
	return string(shape)
}

// unplaced copies a JSON value without its positions in the text.
func unplaced(value any) any {
	switch v := value.(type) {
	case Node:
		return unplaced(map[string]any(v))
	case map[string]any:
		kept := map[string]any{}
		for field, child := range v {
			if !strings.HasPrefix(field, "query_location") {
				kept[field] = unplaced(child)
			}
		}
		return kept
	case []any:
		kept := make([]any, len(v))
		for i, item := range v {
			kept[i] = unplaced(item)
		}
		return kept
	}
	return value
}

// Source returns the part of the statement that a node was read from, or "" if the parser did not note it.
func (n Node) Source(statement string) string {
	start, _ := n["query_location"].(float64)
	length, _ := n["query_location_length"].(float64)
	if start+length > float64(len(statement)) {
		return ""
	}
	return statement[int(start):int(start+length)]
}

// depth counts the objects on the longest way down from a JSON value.
func depth(value any) int {
	deepest := 0
	switch v := value.(type) {
	case map[string]any:
		for _, child := range v {
			deepest = max(deepest, depth(child))
		}
		return deepest + 1
	case []any:
		for _, child := range v {
			deepest = max(deepest, depth(child))
		}
	}
	return deepest
}
