package lineage

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"assay/internal/sqltree"
)

// Constant is a value that a plan spells out, in a filter or in SQL.
type Constant struct {
	// Value is a string, a number or a boolean.
	Value any
	// Against is what it helps to test, or nil when it is no part of a test on the data.
	Against *Origin
	// Operand is set when it is tested as it stands, or with only its letter case changed.
	Operand bool
	// Exact is set when it must equal what it is tested against.
	Exact bool
}

// located is a constant with its place in the SQL. DuckDB gives none for some, such as DATE '2024-01-31'.
type located struct {
	Constant
	start, length int
}

func (w *walker) constant(n sqltree.Node) Origin {
	literal := n.Node("literal")
	text := literal.Text("text")
	var c located
	switch literal.Text("kind") {
	case "NULL_LITERAL", "BOOLEAN":
		return Origin{}
	case "STRING":
		c.Value = text
	default:
		c.Value = json.Number(text)
	}
	if length, _ := n["query_location_length"].(float64); length > 0 {
		start, _ := n["query_location"].(float64)
		c.start, c.length = int(start), int(length)
	}
	w.constants = append(w.constants, c)
	return Origin{Literals: []Literal{{Text: text}}}
}

// comparison follows a test, and notes what its constants are tested against.
func (w *walker) comparison(exact bool, in *scope, operands ...sqltree.Node) Origin {
	origins, bounds := make([]Origin, len(operands)), []int{len(w.constants)}
	var data []Origin
	for i, operand := range operands {
		if origins[i] = w.expression(operand, in); origins[i].Data {
			data = append(data, origins[i])
		}
		bounds = append(bounds, len(w.constants))
	}
	against := merge(data...)
	if len(data) == 1 {
		against = data[0]
	}
	for i, operand := range operands {
		for j := bounds[i]; j < bounds[i+1] && against.Data && !origins[i].Data; j++ {
			c := &w.constants[j]
			c.Against, c.Operand, c.Exact = &against, isSpelledOut(operand), exact && operand.Text("class") == "CONSTANT"
		}
	}
	test := computed(origins...)
	test.Factors = nil // they only move a threshold
	return test
}

func isSpelledOut(n sqltree.Node) bool {
	switch n.Text("class") {
	case "CAST":
		return isSpelledOut(n.Node("child"))
	case "FUNCTION":
		return slices.Contains(respelling, n.Text("function_name")) &&
			!slices.ContainsFunc(arguments(n), func(arg sqltree.Node) bool { return !isSpelledOut(arg) })
	}
	return n.Text("class") == "CONSTANT"
}

// splice returns the SQL with each of its constants as change gives it.
func splice(sql string, constants []located, change func(Constant) any) string {
	var out strings.Builder
	var unplaced []string
	done := 0
	for _, c := range slices.SortedStableFunc(slices.Values(constants), func(a, b located) int { return cmp.Compare(a.start, b.start) }) {
		switch changed := change(c.Constant); {
		case changed == c.Value:
		case c.length == 0:
			unplaced = append(unplaced, sqltree.QuoteText(fmt.Sprint(c.Value)), sqltree.QuoteText(fmt.Sprint(changed)))
		case c.start >= done && c.start+c.length <= len(sql):
			out.WriteString(sql[done:c.start] + sqltree.QuoteText(fmt.Sprint(changed)))
			done = c.start + c.length
		}
	}
	return strings.NewReplacer(unplaced...).Replace(out.String() + sql[done:])
}
