package sqltree

import (
	_ "embed"
	"strings"
	"sync"
)

var (
	//go:embed allowed/nodes.txt
	nodeList string
	//go:embed allowed/functions.txt
	functionList string
	//go:embed allowed/table_functions.txt
	tableFunctionList string
	//go:embed allowed/types.txt
	typeList string

	statementNodes     = allowList(nodeList)
	statementFunctions = allowList(functionList)
	tableFunctions     = allowList(tableFunctionList)
	castTypes          = allowList(typeList)
)

// allowList returns a test for the words of a list, which is read on first use. A line that starts
// with # is a comment, and an underscore stands for a space.
func allowList(list string) func(name string) bool {
	words := sync.OnceValue(func() map[string]bool {
		words := map[string]bool{}
		for line := range strings.Lines(list) {
			if !strings.HasPrefix(line, "#") {
				for word := range strings.FieldsSeq(line) {
					words[foldName(word)] = true
				}
			}
		}
		return words
	})
	return func(name string) bool { return words()[strings.ReplaceAll(foldName(name), " ", "_")] }
}

// foldName lowers ASCII letters only, as DuckDB does. With Unicode folding, a name that passed for a
// CTE's here could be a file's there.
func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, name)
}
