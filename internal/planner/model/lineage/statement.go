package lineage

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"assay/internal/sqltree"
)

// walker follows one statement.
type walker struct {
	*Tracer
	// inputs are the results of earlier steps, by their folded ids.
	inputs map[string]relation

	constants []located
	// tables names what the statement reads, other than its own CTEs.
	tables []string
	// nearPrivate is set when one of those has a private column.
	nearPrivate bool
}

func (t *Tracer) statement(ctx context.Context, sql string, inputs map[string]relation) (relation, *walker, error) {
	w := &walker{Tracer: t, inputs: inputs}
	root, err := sqltree.Parse(ctx, sql)
	if err != nil {
		return opaque(unknown), w, err
	}
	return w.query(root, nil), w, nil
}

// Tables returns the names of the tables and steps that a statement reads.
func (t *Tracer) Tables(ctx context.Context, sql string) ([]string, error) {
	_, w, err := t.statement(ctx, sql, nil)
	return w.tables, err
}

func (w *walker) query(n sqltree.Node, outer *scope) relation {
	with := &scope{outer: outer, ctes: map[string]relation{}}
	for _, cte := range n.Node("cte_map").Nodes("map") {
		body := cte.Node("value")
		with.ctes[fold(cte.Text("key"))] = w.query(body.Node("query_node"), with).named("", body.Texts("aliases"))
	}
	switch n.Text("type") {
	case "SELECT_NODE":
		return w.selection(n, &scope{outer: with})
	case "SET_OPERATION_NODE":
		return w.stacked(n, with)
	case "RECURSIVE_CTE_NODE":
		// Each round may move a value to another column.
		first := computed(w.query(n.Node("left"), with).all())
		with.ctes[fold(n.Text("cte_name"))] = opaque(Origin{Private: first.Private, Data: true})
		return opaque(computed(first, w.query(n.Node("right"), with).all()))
	}
	return opaque(unknown)
}

func (w *walker) stacked(n sqltree.Node, in *scope) relation {
	var stack relation
	for i, child := range n.Nodes("children") {
		r := w.query(child, in)
		switch {
		case i == 0:
			stack = r
		case stack.opaque || r.opaque || len(r.columns) != len(stack.columns) || n.Text("setop_type") == "UNION_BY_NAME":
			stack = opaque(merge(stack.all(), r.all()))
		default:
			for j, c := range r.columns {
				stack.columns[j].Origin = merge(stack.columns[j].Origin, c.Origin)
			}
		}
	}
	if len(stack.columns) == 0 {
		return opaque(unknown)
	}
	return stack
}

func (w *walker) selection(n sqltree.Node, in *scope) relation {
	w.from(n.Node("from_table"), in)
	var result relation
	for _, item := range n.Nodes("select_list") {
		if item.Text("class") == "STAR" {
			star := w.star(item, in)
			result.columns, result.opaque = append(result.columns, star.columns...), result.opaque || star.opaque
			continue
		}
		c := column{fold(item.Text("alias")), w.expression(item, in)}
		if c.name != "" {
			in.selected = append(in.selected, c)
		} else if path := item.Texts("column_names"); len(path) > 0 {
			c.name = fold(path[len(path)-1])
		}
		result.columns, result.opaque = append(result.columns, c), result.opaque || spreads(map[string]any(item))
	}
	w.within(n, in, "cte_map", "from_table", "select_list")
	return result
}

// spreads reports whether an expression may give several columns.
func spreads(value any) bool {
	switch v := value.(type) {
	case []any:
		return slices.ContainsFunc(v, spreads)
	case map[string]any:
		if v["class"] == "STAR" || v["function_name"] == "unnest" {
			return true
		}
		for field, child := range v {
			if field != "subquery" && spreads(child) {
				return true
			}
		}
	}
	return false
}

var plainStarFields = []string{"class", "type", "columns", "relation_name", "exclude_list", "query_location", "query_location_length"}

func (w *walker) star(n sqltree.Node, in *scope) relation {
	alias := fold(n.Text("relation_name"))
	all := relation{opaque: n.Flag("columns") || in.merged && alias == ""}
	for _, r := range in.relations {
		if alias == "" || r.alias == alias {
			all.columns, all.opaque = append(all.columns, r.columns...), all.opaque || r.opaque
		}
	}
	if len(all.columns) == 0 {
		return opaque(unknown)
	}
	for field := range n {
		if !slices.Contains(plainStarFields, field) {
			return opaque(merge(append(w.within(n, in), all.all())...))
		}
	}
	if !all.opaque {
		all.columns = slices.DeleteFunc(all.columns, func(c column) bool {
			return slices.ContainsFunc(n.Texts("exclude_list"), func(name string) bool { return fold(name) == c.name })
		})
	}
	return all
}

// from adds the relations of a FROM clause to the scope.
func (w *walker) from(n sqltree.Node, in *scope) {
	var r relation
	switch n.Text("type") {
	case "EMPTY":
		return
	case "JOIN":
		w.from(n.Node("left"), in)
		w.from(n.Node("right"), in)
		w.within(n, in, "left", "right")
		in.merged = in.merged || len(n.Texts("using_columns")) > 0 ||
			n.Text("ref_type") == "NATURAL" || n.Text("join_type") == "SEMI" || n.Text("join_type") == "ANTI"
		return
	case "BASE_TABLE":
		r = w.table(n.Text("table_name"), in)
	case "SUBQUERY":
		r = w.query(n.Node("subquery").Node("node"), in)
	case "EXPRESSION_LIST":
		r = w.rows(n, in)
	case "TABLE_FUNCTION":
		r = opaque(merge(w.within(n.Node("function"), in)...))
		if n.Node("function").Text("function_name") != "unnest" {
			r.columns[0].Literals = nil // a series only numbers rows
		}
	case "PIVOT":
		source := &scope{outer: in}
		w.from(n.Node("source"), source)
		r = opaque(computed(append(w.within(n, source, "source"), w.star(nil, source).all())...))
	default:
		r, w.nearPrivate = opaque(unknown), true
	}
	in.relations = append(in.relations, r.named(cmp.Or(n.Text("alias"), n.Text("table_name")), n.Texts("column_name_alias")))
}

func (w *walker) table(name string, in *scope) relation {
	r, found := in.cte(name)
	if found {
		return r
	}
	w.tables = append(w.tables, name)
	if r, found = w.inputs[fold(name)]; !found {
		if r = opaque(unknown); w.catalog.Table(name) != nil {
			t := w.catalog.Table(name)
			r = relation{}
			for _, c := range t.Columns {
				r.columns = append(r.columns, column{fold(c.Name), w.column(t, c)})
			}
		}
	}
	w.nearPrivate = w.nearPrivate || r.all().Private
	return r
}

// rows follows a VALUES list.
func (w *walker) rows(n sqltree.Node, in *scope) relation {
	var r relation
	rows, _ := n["values"].([]any)
	for _, row := range rows {
		for i, cell := range (sqltree.Node{"cells": row}).Nodes("cells") {
			if i == len(r.columns) {
				r.columns = append(r.columns, column{name: "col" + strconv.Itoa(i)})
			}
			r.columns[i].Origin = merge(r.columns[i].Origin, w.expression(cell, in))
		}
	}
	return r
}
