package sqltree

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync"

	"assay/internal/problem"
	"assay/internal/table"
)

// Expr is one node of an allow-listed expression. Trees are shared, so they must not be changed.
type Expr struct {
	// Op is one of the constants, an operator ("+", "<=", "is null") or a function's name.
	Op   string
	Args []*Expr
	// Name is a column's name, after its qualifiers.
	Name []string
	// Value is a literal: nil, bool, int64, float64 or string.
	Value any
	// Type is what a cast gives.
	Type table.Type
	// Unit is the unit or part of time that date_trunc, date_part, date_diff or date_add works in.
	Unit string
	// Distinct and Filter narrow an aggregate.
	Distinct bool
	Filter   *Expr
}

// The nodes that are neither operators nor functions.
const (
	OpColumn  = "column"
	OpLiteral = "literal"
	OpCase    = "case" // its arguments are pairs of condition and result, then the result otherwise
	OpCast    = "cast"
	OpTryCast = "try_cast"
	OpNegate  = "negate"
	OpToday   = "today"
)

// All yields the node and every node below it.
func (e *Expr) All() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) { e.walk(yield) }
}

func (e *Expr) walk(yield func(*Expr) bool) bool {
	if !yield(e) {
		return false
	}
	for _, arg := range e.Args {
		if !arg.walk(yield) {
			return false
		}
	}
	return e.Filter == nil || e.Filter.walk(yield)
}

// maxRemembered bounds the memory of a long-lived process, far above the metrics of any catalog.
const maxRemembered = 2048

var remembered = struct {
	sync.Mutex
	trees map[string]*Expr
}{trees: map[string]*Expr{}}

// ParseExpr reads one SQL expression, and refuses whatever is not on the allow-list.
func ParseExpr(ctx context.Context, text string) (*Expr, error) {
	remembered.Lock()
	tree, ok := remembered.trees[text]
	remembered.Unlock()
	if ok {
		return tree, nil
	}
	tree, err := parseExpr(ctx, text)
	if err != nil {
		return nil, err
	}
	remembered.Lock()
	defer remembered.Unlock()
	if len(remembered.trees) >= maxRemembered {
		clear(remembered.trees)
	}
	remembered.trees[text] = tree
	return tree, nil
}

func parseExpr(ctx context.Context, text string) (*Expr, error) {
	statement, err := Parse(ctx, "SELECT "+text)
	if known, ok := errors.AsType[*problem.Error](err); ok {
		return nil, badExpr(text, known.Cause)
	} else if err != nil {
		return nil, err
	}
	if !isBareSelect(statement) {
		return nil, badExpr(text, "It must be one expression, with no alias and no clause such as FROM.")
	}
	var r exprReader
	tree := r.read(statement.Nodes("select_list")[0])
	if r.fault != "" {
		return nil, badExpr(text, r.fault)
	}
	if tree.expandedSize() > maxExpandedSize {
		return nil, badExpr(text, "Its divisions, roots and logarithms are nested too deeply.")
	}
	return tree, nil
}

// maxExpandedSize allows about twelve divisions inside each other's divisors.
const maxExpandedSize = 20000

// expandedSize counts nodes as an engine sees them. A guard against zero or a negative value reads its
// operand twice, so nesting such guards doubles the work at each level.
func (e *Expr) expandedSize() float64 {
	size := 1.0
	for i, arg := range e.Args {
		isGuarded := i == 1 && slices.Contains([]string{"/", "//", "%"}, e.Op) ||
			i == 0 && slices.Contains([]string{"nullif", "sqrt", "ln", "log10", "between"}, e.Op)
		if isGuarded {
			size += 2 * arg.expandedSize()
		} else {
			size += arg.expandedSize()
		}
	}
	if e.Filter != nil {
		size += e.Filter.expandedSize()
	}
	return size
}

func isBareSelect(statement Node) bool {
	for field := range statement {
		switch field {
		case "type", "select_list", "from_table", "cte_map", "aggregate_handling":
		default:
			return false
		}
	}
	list := statement.Nodes("select_list")
	return len(list) == 1 && list[0].Text("alias") == "" && len(statement.Node("cte_map")) == 0 &&
		statement.Node("from_table").Text("type") == "EMPTY" && statement.Text("aggregate_handling") == "STANDARD_HANDLING"
}

func badExpr(text, cause string) error {
	const shown = 80
	if runes := []rune(text); len(runes) > shown {
		text = string(runes[:shown]) + "…"
	}
	return problem.New("The expression "+QuoteText(text)+" cannot be used.", cause,
		"Write it with the operators and functions that the manual lists.").OfKind(problem.Usage).See("docs/queries.md#expressions")
}
