package fanout

import (
	"slices"
	"strconv"
	"strings"

	"assay/internal/engine"
	"assay/internal/sqltree"
)

// maxBlocks bounds the work, since a CTE is read again at each use.
const maxBlocks = 2000

// reader turns a statement into dependencies, and notes the aggregates that they do not show to be sound.
type reader struct {
	guarded      engine.Guarded
	variables    variable
	dependencies []dependency
	blocks       int
	suspects     []suspect
}

// scope is what one query can refer to.
type scope struct {
	outer *scope
	// cte is set on a scope that only adds that one CTE, as an entry of the parser's map.
	cte sqltree.Node

	node      sqltree.Node
	relations []*relation
	aliases   []output
	// borrowed are the units of outer queries that this one reads.
	borrowed []*unit
	// expressions gives equal expressions one variable.
	expressions map[string]variable
	calls       []call
}

func (r *reader) newVariable() variable {
	r.variables++
	return r.variables
}

func (r *reader) fix(from []variable, to ...variable) {
	r.dependencies = append(r.dependencies, dependency{from, to})
}

// newRelation returns a relation that is one new unit.
func (r *reader) newRelation(name string, columns []string) *relation {
	u := &unit{name: name, row: r.newVariable()}
	for _, column := range columns {
		u.columns = append(u.columns, output{column, value{id: r.newVariable(), terms: [][]*unit{{u}}}})
	}
	r.fix([]variable{u.row}, idsOf(u.columns)...)
	return &relation{outputs: slices.Clone(u.columns), units: []*unit{u}}
}

// opaque returns a relation of which nothing is known.
func (r *reader) opaque(name string) *relation {
	result := r.newRelation(name, nil)
	result.isOpen = true
	return result
}

// aside reads a query whose conditions say nothing of the rows around it.
func (r *reader) aside(n sqltree.Node, outer *scope) *relation {
	defer func(known int) { r.dependencies = r.dependencies[:known] }(len(r.dependencies))
	return r.query(n, outer)
}

func (r *reader) query(n sqltree.Node, outer *scope) *relation {
	if r.blocks++; r.blocks > maxBlocks {
		return r.opaque("")
	}
	for _, cte := range n.Node("cte_map").Nodes("map") {
		outer = &scope{outer: outer, cte: cte}
	}
	if n.Text("type") == "SELECT_NODE" {
		return r.block(&scope{outer: outer, node: n, expressions: map[string]variable{}})
	}
	return r.stack(n, outer)
}

// block reads one SELECT.
func (r *reader) block(s *scope) *relation {
	n := s.node
	r.from(n.Node("from_table"), s)
	result := &relation{units: unitsOf(s.relations)}
	var plain []output
	for _, item := range n.Nodes("select_list") {
		calls := len(s.calls)
		outputs := r.selected(item, s, result)
		if result.outputs = append(result.outputs, outputs...); !slices.ContainsFunc(s.calls[calls:], call.folds) {
			plain = append(plain, outputs...)
		}
		s.aliases = result.outputs
	}
	r.assume(r.equalities(n.Node("where_clause"), s), 0)
	groups, shared := r.groups(s, plain)
	r.value(n.Node("having"), s)
	qualifies := r.equalities(n.Node("qualify"), s)
	for _, modifier := range n.Nodes("modifiers") {
		r.value(modifier, s)
	}
	isGrouped := len(groups) > 0 || slices.ContainsFunc(s.calls, call.folds)
	r.suspect(s, shared, isGrouped)
	if isGrouped {
		r.regroup(result, s, groups, len(n.Nodes("group_sets")) <= 1)
	}
	r.assume(qualifies, 0)
	r.modify(result, s)
	return result
}

// selected returns the columns that one item of a select list gives.
func (r *reader) selected(item sqltree.Node, s *scope, result *relation) (outputs []output) {
	if item.Text("class") != "STAR" {
		name := item.Text("alias")
		if path := item.Texts("column_names"); name == "" && len(path) > 0 {
			name = path[len(path)-1]
		}
		return []output{{name, r.value(item, s)}}
	}
	for _, from := range s.relations {
		if only := item.Text("relation_name"); only == "" || strings.EqualFold(only, from.alias) {
			result.isOpen = result.isOpen || from.isOpen
			outputs = append(outputs, slices.DeleteFunc(slices.Clone(from.outputs), func(o output) bool {
				return slices.ContainsFunc(item.Texts("exclude_list"), func(name string) bool { return strings.EqualFold(name, o.name) })
			})...)
		}
	}
	return outputs
}

// groups returns what a SELECT groups by, and the part of that which every grouping set shares.
func (r *reader) groups(s *scope, plain []output) (groups, shared []variable) {
	if s.node.Text("aggregate_handling") == "FORCE_AGGREGATES" {
		return idsOf(plain), idsOf(plain)
	}
	sets, _ := s.node["group_sets"].([]any)
	for i, key := range s.node.Nodes("group_expressions") {
		groups = append(groups, r.key(key, s))
		if !slices.ContainsFunc(sets, func(set any) bool {
			members, _ := set.([]any)
			return !slices.Contains(members, any(float64(i)))
		}) {
			shared = append(shared, groups[i])
		}
	}
	return groups, shared
}

// key reads an expression that may be a position in the select list.
func (r *reader) key(n sqltree.Node, s *scope) variable {
	if position, _ := strconv.Atoi(n.Node("literal").Text("text")); position >= 1 && position <= len(s.aliases) {
		return s.aliases[position-1].id
	}
	return r.value(n, s).id
}

// regroup makes each group a row of a new unit. What is computed for the group belongs to that unit,
// while a column that is only carried along still belongs to its table.
func (r *reader) regroup(result *relation, s *scope, keys []variable, isUnique bool) {
	u := &unit{row: r.newVariable()}
	if isUnique {
		r.fix(slices.Concat(keys, rowsOf(s.borrowed)), u.row)
	}
	r.fix([]variable{u.row}, slices.Concat(idsOf(result.outputs), keys, rowsOf(s.borrowed))...)
	result.outputs, result.units = slices.Clone(result.outputs), []*unit{u}
	for i, o := range result.outputs {
		if !slices.Contains(keys, o.id) || len(owners(o.terms)) == 0 || !isUnique {
			result.outputs[i].terms, result.outputs[i].isRate = [][]*unit{{u}}, false
		}
	}
}

// modify applies DISTINCT and LIMIT 1.
func (r *reader) modify(result *relation, s *scope) {
	for _, modifier := range s.node.Nodes("modifiers") {
		var keys []variable
		for _, target := range modifier.Nodes("distinct_on_targets") {
			keys = append(keys, r.key(target, s))
		}
		switch {
		case len(keys) > 0, modifier.Node("limit").Node("literal").Text("text") == "1":
			r.fix(slices.Concat(keys, rowsOf(s.borrowed)), rowsOf(result.units)...)
		case modifier.Text("type") == "DISTINCT_MODIFIER":
			r.regroup(result, s, idsOf(result.outputs), true)
		}
	}
}
