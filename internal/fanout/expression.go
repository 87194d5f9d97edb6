package fanout

import (
	"fmt"
	"slices"
	"strings"

	"assay/internal/sqltree"
)

// equality is two variables that a condition makes equal.
type equality [2]variable

// equalities returns those that hold wherever a condition does.
func (r *reader) equalities(n sqltree.Node, s *scope) (pairs []equality) {
	switch n.Text("type") {
	case "CONJUNCTION_AND":
		for _, child := range n.Nodes("children") {
			pairs = append(pairs, r.equalities(child, s)...)
		}
	case "CONJUNCTION_OR":
		for i, child := range n.Nodes("children") {
			own := r.equalities(child, s)
			if i == 0 {
				pairs = own
			}
			pairs = slices.DeleteFunc(pairs, func(p equality) bool { return !slices.Contains(own, p) })
		}
	case "COMPARE_EQUAL", "COMPARE_NOT_DISTINCT_FROM":
		a, b := r.value(n.Node("left"), s), r.value(n.Node("right"), s)
		pairs = []equality{{min(a.id, b.id), max(a.id, b.id)}}
	default:
		r.value(n, s)
	}
	return pairs
}

// assume makes equal variables fix each other. An outer join keeps rows that fail its condition, so
// no constant may fix a variable up to lastKept.
func (r *reader) assume(pairs []equality, lastKept variable) {
	var constants map[variable]bool
	if lastKept > 0 {
		constants = closure(r.dependencies, nil)
	}
	for _, p := range pairs {
		for _, side := range []equality{p, {p[1], p[0]}} {
			if side[1] > lastKept || !constants[side[0]] {
				r.fix([]variable{side[0]}, side[1])
			}
		}
	}
}

// value reads an expression, and notes its aggregates in the scope.
func (r *reader) value(n sqltree.Node, s *scope) value {
	switch {
	case n == nil:
		return value{}
	case n.Text("class") == "COLUMN_REF":
		return r.column(n.Texts("column_names"), s)
	case n.Text("class") == "SUBQUERY":
		return r.subquery(n, s)
	case n.Text("class") == "WINDOW" || aggregates()[n.Text("function_name")] != "":
		return r.call(n, s)
	case n.Text("class") == "" && n.Node("expression") != nil:
		return r.value(n.Node("expression"), s)
	}
	var inputs []value
	var ids []variable
	for child := range n.Children() {
		if isExpression(child) {
			inputs = append(inputs, r.value(child, s))
			ids = append(ids, inputs[len(inputs)-1].id)
		}
	}
	key := fmt.Sprint(n["type"], n["function_name"], n["type_name"], n["literal"], n["value"], ids)
	if s.expressions[key] == 0 {
		s.expressions[key] = r.newVariable()
		r.fix(ids, s.expressions[key])
	}
	v := combine(n, inputs)
	v.id = s.expressions[key]
	if n.Text("function_name") == "unnest" {
		v.id = r.newVariable() // one row gives several
	}
	return v
}

func isExpression(n sqltree.Node) bool {
	return n.Text("class") != "" || n.Node("expression") != nil || n.Node("then_expr") != nil || len(n.Nodes("orders")) > 0
}

// maxTerms bounds the terms of a value, which CTEs could double without end.
const maxTerms = 64

// combine tells whose rows an expression's amounts belong to. A sum or a choice keeps the amounts
// apart, a condition adds none, and anything else, such as a product, belongs to all its inputs at once.
func combine(n sqltree.Node, inputs []value) value {
	var v value
	switch name := n.Text("function_name"); {
	case n.Node("then_expr") != nil:
		inputs = inputs[:1]
	case name == "if" && len(inputs) == 3:
		inputs = inputs[1:]
	}
	inputs = slices.DeleteFunc(slices.Clone(inputs), func(in value) bool { return len(in.terms) == 0 })
	v.isRate = len(inputs) > 0 && !slices.ContainsFunc(inputs, func(in value) bool { return !in.isRate })
	v.terms = termsOf(inputs)
	keepsApart := len(inputs) == 1 || n.Text("class") == "CASE" || slices.Contains([]string{"+", "-", "if"}, n.Text("function_name"))
	if len(v.terms) > 0 && (!keepsApart || len(v.terms) > maxTerms) {
		v.terms = [][]*unit{owners(v.terms)}
	}
	// In l.price - p.cost the rate goes with the row that it is joined to.
	if len(inputs) > 1 && slices.ContainsFunc(inputs, func(in value) bool { return in.isRate }) {
		v.terms = [][]*unit{owners(v.terms)}
	}
	return v
}

// column resolves a name from the innermost query out.
func (r *reader) column(path []string, s *scope) value {
	var crossed []*scope
	for in := s; in != nil; in = in.outer {
		if v, ok := r.columnIn(path, in); ok {
			for _, inner := range crossed {
				inner.borrowed = append(inner.borrowed, owners(v.terms)...)
			}
			return v
		}
		crossed = append(crossed, in)
	}
	for _, item := range s.relations {
		if item.isOpen {
			return r.addColumn(item, path[0])
		}
	}
	return value{id: r.newVariable()}
}

func (r *reader) columnIn(path []string, s *scope) (value, bool) {
	for _, item := range s.relations {
		if len(path) > 1 && strings.EqualFold(item.alias, path[0]) {
			if v, ok := find([]*relation{item}, path[1]); ok {
				return v, true
			}
			return r.addColumn(item, path[1]), true
		}
	}
	return find(append(slices.Clone(s.relations), &relation{outputs: s.aliases}), path[0])
}

// subquery reads a subquery in an expression. Its value is fixed by the outer rows that it reads.
func (r *reader) subquery(n sqltree.Node, s *scope) value {
	inner := &scope{outer: s}
	r.aside(n.Node("subquery").Node("node"), inner)
	tested := r.value(n.Node("child"), s)
	v := value{id: r.newVariable()}
	units := owners(append([][]*unit{inner.borrowed}, tested.terms...))
	if r.fix(rowsOf(units), v.id); len(units) > 0 {
		v.terms = [][]*unit{units}
	}
	return v
}
