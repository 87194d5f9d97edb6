package fanout

import (
	"slices"

	"assay/internal/sqltree"
)

// branch is one SELECT of a UNION ALL. Rows that its joins repeat stay repeated in the stack.
type branch struct {
	*relation
	dependencies []dependency
	// columns pairs each column of the stack with the branch's own.
	columns []equality
	shadows map[*unit]*unit
}

// stack reads a set operation or a recursive CTE.
func (r *reader) stack(n sqltree.Node, outer *scope) *relation {
	nodes := n.Nodes("children")
	if n.Text("type") == "RECURSIVE_CTE_NODE" {
		nodes = []sqltree.Node{n.Node("left")}
	}
	byName := n.Text("setop_type") == "UNION_BY_NAME"
	var branches []*branch
	var names []string
	for i, node := range nodes {
		known := len(r.dependencies)
		b := &branch{relation: r.query(node, outer), shadows: map[*unit]*unit{}}
		b.dependencies, r.dependencies = slices.Clone(r.dependencies), r.dependencies[:known]
		branches = append(branches, b)
		for _, o := range b.outputs {
			if i == 0 || byName && !slices.Contains(names, o.name) {
				names = append(names, o.name)
			}
		}
	}
	result := r.newRelation("", names)
	switch {
	case n.Text("type") != "SET_OPERATION_NODE":
	case !n.Flag("setop_all"):
		r.fix(idsOf(result.outputs), result.units[0].row)
	case byName || n.Text("setop_type") == "UNION":
		result.units[0].branches = branches
		for i := range result.outputs {
			carry(&result.outputs[i], i, byName, result.units[0])
		}
	}
	return result
}

// carry gives a column of a stack the amounts of its branches.
func carry(column *output, place int, byName bool, stack *unit) {
	var terms [][]*unit
	isRate := true
	for _, b := range stack.branches {
		own, found := find([]*relation{b.relation}, column.name)
		if !byName {
			if found = place < len(b.outputs); found {
				own = b.outputs[place].value
			}
		}
		if !found {
			continue
		}
		b.columns, isRate = append(b.columns, equality{column.id, own.id}), isRate && own.isRate
		for _, term := range own.terms {
			terms = append(terms, append(b.shadow(term), stack))
		}
	}
	if len(terms) > maxTerms {
		terms = [][]*unit{owners(terms)}
	}
	if len(terms) > 0 {
		column.terms, column.isRate = terms, isRate
	}
}

func (b *branch) shadow(term []*unit) (shadows []*unit) {
	for _, u := range term {
		if b.shadows[u] == nil {
			b.shadows[u] = &unit{shadowOf: u}
		}
		shadows = append(shadows, b.shadows[u])
	}
	return shadows
}

func withoutShadows(reading []*unit) []*unit {
	return slices.DeleteFunc(slices.Clone(reading), func(u *unit) bool { return u.shadowOf != nil })
}

// intoBranches follows an amount into each stack that it comes from, where the same doubt arises.
func (r *reader) intoBranches(outer suspect, reading []*unit) {
	for _, stack := range unitsOf(outer.scope.relations) {
		// A row may count once for each group, and for each row of another table that the amount is made from.
		fixed := outer.fixed(slices.DeleteFunc(withoutShadows(reading), func(u *unit) bool { return u == stack }))
		for _, b := range stack.branches {
			inner := suspect{call: outer.call, text: outer.text, scope: &scope{relations: []*relation{b.relation}}, dependencies: b.dependencies}
			for _, pair := range b.columns {
				if fixed[pair[0]] {
					inner.given = append(inner.given, pair[1])
				}
			}
			var own []*unit
			for _, u := range reading {
				if b.shadows[u.shadowOf] == u {
					own = append(own, u.shadowOf)
				}
			}
			if len(own) > 0 {
				r.doubt(inner, [][]*unit{own})
			}
		}
	}
}
