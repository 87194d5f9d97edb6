package fanout

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/sqltree"
)

// from adds the items of a FROM clause to the scope.
func (r *reader) from(n sqltree.Node, s *scope) {
	var item *relation
	name := cmp.Or(n.Text("table_name"), n.Node("function").Text("function_name"))
	switch n.Text("type") {
	case "", "EMPTY":
		return
	case "JOIN":
		r.join(n, s)
		return
	case "BASE_TABLE":
		item = r.named(name, s)
	case "SUBQUERY":
		item = r.query(n.Node("subquery").Node("node"), s)
	default:
		item = r.opaque(name)
	}
	item.alias, item.node, item.outputs = cmp.Or(n.Text("alias"), name), n, slices.Clone(item.outputs)
	r.rename(item, n.Texts("column_name_alias"))
	if len(item.units) == 1 && (item.units[0].name == "" || item.units[0].name == name) {
		item.units[0].name = cmp.Or(name, item.alias, "a subquery")
		if name != "" && item.alias != name {
			item.units[0].name += " " + item.alias
		}
	}
	s.relations = append(s.relations, item)
}

func (r *reader) rename(item *relation, names []string) {
	for i, name := range names {
		if i < len(item.outputs) {
			item.outputs[i].name = name
		} else {
			r.addColumn(item, name)
		}
	}
}

// addColumn gives an open relation a column that the statement turns out to read.
func (r *reader) addColumn(item *relation, name string) value {
	v := value{id: r.newVariable(), terms: [][]*unit{item.units}}
	r.fix(rowsOf(item.units), v.id)
	item.outputs = append(item.outputs, output{name, v})
	return v
}

// named reads a CTE, an earlier step's result or a table, in that order.
func (r *reader) named(name string, s *scope) *relation {
	for ; s != nil; s = s.outer {
		if s.cte != nil && strings.EqualFold(s.cte.Text("key"), name) {
			item := r.query(s.cte.Node("value").Node("query_node"), s.outer)
			item.outputs = slices.Clone(item.outputs)
			r.rename(item, s.cte.Node("value").Texts("aliases"))
			return item
		}
	}
	for id, input := range r.guarded.Inputs {
		if strings.EqualFold(id, name) {
			var columns []string
			for _, c := range input.Columns {
				columns = append(columns, c.Name)
			}
			item := r.newRelation(name, columns)
			item.units[0].table = id
			return item
		}
	}
	tables := r.guarded.Catalog.Tables
	if i := slices.IndexFunc(tables, func(t *catalog.Table) bool { return strings.EqualFold(t.Name, name) }); i >= 0 {
		return r.stored(name, tables[i])
	}
	return r.opaque(name)
}

// stored reads a table of the catalog, with its key and the unique columns that links point to.
func (r *reader) stored(name string, t *catalog.Table) *relation {
	var columns []string
	for _, c := range t.Columns {
		columns = append(columns, c.Name)
	}
	item := r.newRelation(name, columns)
	item.units[0].table = t.Name
	for i, c := range t.Columns {
		item.outputs[i].isRate = c.Averaged
	}
	keys := [][]string{t.Key}
	for _, link := range r.guarded.Catalog.Links {
		if link.To == t.Name {
			keys = append(keys, link.ToColumns)
		}
	}
	for _, key := range keys {
		found := slices.DeleteFunc(slices.Clone(item.outputs), func(o output) bool { return !slices.Contains(key, o.name) })
		if len(key) > 0 && len(found) == len(key) {
			r.fix(idsOf(found), item.units[0].row)
		}
	}
	return item
}

func (r *reader) join(n sqltree.Node, s *scope) {
	first := len(s.relations)
	r.from(n.Node("left"), s)
	middle, lastOfLeft, known := len(s.relations), r.variables, len(r.dependencies)
	r.from(n.Node("right"), s)
	left, right := s.relations[first:middle], s.relations[middle:]
	pairs := r.equalities(n.Node("condition"), s)
	shared := n.Texts("using_columns")
	if n.Text("ref_type") == "NATURAL" {
		for _, item := range right {
			for _, o := range item.outputs {
				shared = append(shared, o.name)
			}
		}
	}
	for _, name := range shared {
		a, inLeft := find(left, name)
		b, inRight := find(right, name)
		if inLeft && inRight {
			pairs = append(pairs, equality{a.id, b.id})
		}
	}
	switch n.Text("join_type") {
	case "SEMI", "ANTI":
		// The right side only filters.
		s.relations, r.dependencies = s.relations[:middle], r.dependencies[:known]
		clear(s.expressions)
		return
	case "LEFT":
		r.assume(pairs, lastOfLeft)
	case "INNER":
		r.assume(pairs, 0)
	default:
		r.assume(pairs, r.variables)
	}
	if kind := n.Text("ref_type"); kind == "ASOF" || kind == "POSITIONAL" {
		r.fix(rowsOf(unitsOf(left)), rowsOf(unitsOf(right))...)
	}
}

func find(relations []*relation, name string) (value, bool) {
	for _, item := range relations {
		if i := slices.IndexFunc(item.outputs, func(o output) bool { return strings.EqualFold(o.name, name) }); i >= 0 {
			return item.outputs[i].value, true
		}
	}
	return value{}, false
}
