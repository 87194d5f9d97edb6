package sqltree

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
