package fanout

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"assay/internal/sqltree"
)

// repeatsQuery writes the suspect's own SELECT with the rows of a reading numbered, so that it gives a
// row if one of them is counted twice in a group. That settles joins on ranges and filtered joins. It
// reports false where a unit is not itself an item of the FROM clause, or the SELECT cannot run alone.
func (s suspect) repeatsQuery(ctx context.Context, reading []*unit) (string, bool) {
	if !s.folds() || s.scope.node == nil || len(s.scope.borrowed) > 0 {
		return "", false
	}
	var numbers []string
	for i, u := range reading {
		j := slices.IndexFunc(s.scope.relations, func(item *relation) bool { return len(item.units) == 1 && item.units[0] == u })
		if j < 0 {
			return "", false
		}
		item := s.scope.relations[j]
		numbers = append(numbers, fmt.Sprintf("assay_row_%d", i))
		wrapper, err := sqltree.Parse(ctx, fmt.Sprintf("FROM (SELECT *, row_number() OVER () AS %s FROM item)", numbers[i]))
		if err != nil {
			return "", false
		}
		numbered, original := wrapper.Node("from_table"), maps.Clone(item.node)
		numbered["alias"], numbered.Node("subquery").Node("node")["from_table"] = item.alias, original
		overwrite(item.node, numbered)
		defer overwrite(item.node, original)
	}
	root, err := s.wrap(ctx, "row("+strings.Join(numbers, ", ")+")", numbers[0])
	if err != nil {
		return "", false
	}
	statement, err := sqltree.Print(ctx, root)
	return statement, err == nil
}

// wrap adds the test for repeats to the SELECT, and puts around it the CTEs that it can see.
func (s suspect) wrap(ctx context.Context, row, number string) (sqltree.Node, error) {
	// A row that adds nothing to the aggregate may repeat.
	counts := "argument IS NOT NULL"
	if s.kind() == "sum" || s.kind() == "count_if" {
		counts += " AND try_cast(argument AS DOUBLE) IS DISTINCT FROM 0"
	}
	if len(s.arguments) > 0 && s.kind() != "count_if" && len(s.readings) == 1 {
		counts += " AND " + number + " IS NOT NULL"
	}
	template := "FROM (SELECT count(*) FILTER (%[2]s AND kept) > count(DISTINCT %[1]s) FILTER (%[2]s AND kept) AS assay_repeats) WHERE assay_repeats LIMIT 1"
	root, err := sqltree.Parse(ctx, fmt.Sprintf(template, row, counts))
	if err != nil {
		return nil, err
	}
	always, err := sqltree.Parse(ctx, "SELECT true")
	if err != nil {
		return nil, err
	}
	parts := map[string]sqltree.Node{"argument": always.Nodes("select_list")[0], "kept": always.Nodes("select_list")[0]}
	if arguments := s.node.Nodes("arguments"); len(arguments) > 0 && arguments[0].Node("expression").Text("class") != "STAR" {
		parts["argument"] = arguments[0].Node("expression")
	}
	if kept := s.node.Node("filter"); kept != nil {
		parts["kept"] = kept
	}
	inner := root.Node("from_table").Node("subquery")
	test := inner.Node("node").Nodes("select_list")[0]
	substitute(test, parts)

	block := maps.Clone(s.scope.node)
	for _, field := range []string{"having", "qualify", "modifiers", "cte_map"} {
		delete(block, field)
	}
	list, _ := block["select_list"].([]any)
	block["select_list"], block["cte_map"], inner["node"] = append(slices.Clone(list), test), sqltree.Node{}, block
	var ctes []any
	for in := s.scope; in != nil; in = in.outer {
		if in.cte != nil {
			ctes = slices.Insert(ctes, 0, any(in.cte))
		}
	}
	if len(ctes) > 0 {
		root["cte_map"] = sqltree.Node{"map": ctes}
	}
	return root, nil
}

// substitute replaces the columns of the given names with expressions.
func substitute(n sqltree.Node, parts map[string]sqltree.Node) {
	if path := n.Texts("column_names"); len(path) == 1 && parts[path[0]] != nil {
		overwrite(n, parts[path[0]])
		return
	}
	for child := range n.Children() {
		substitute(child, parts)
	}
}

func overwrite(n, with sqltree.Node) {
	clear(n)
	maps.Copy(n, with)
}
