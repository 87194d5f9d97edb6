package sqltree

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"assay/internal/problem"
)

// Table is a table that a statement may read, or the part of one that it does read.
type Table struct {
	Name    string
	Columns []string
}

// Check admits one SELECT that holds only what is on the allow-lists, and reads only the given tables
// and its own CTEs. Of two tables with one name the first counts. It returns the tables and columns that
// the statement reads, in the order given. Whether a column exists is left to DuckDB's binder.
func Check(ctx context.Context, statement string, tables []Table) ([]Table, error) {
	root, err := Parse(ctx, statement)
	if err != nil {
		return nil, err
	}
	c := checker{tables: tables, read: make([][]bool, len(tables))}
	if err := c.node(root, &names{}); err != nil {
		return nil, err
	}
	return c.tablesRead(), nil
}

// checker visits every object of a tree, so that nothing can hide in a field that it does not know.
type checker struct {
	tables []Table
	// read marks the columns read from each table. It is nil for a table that is not read.
	read [][]bool
}

func (c *checker) value(value any, in *names) error {
	switch v := value.(type) {
	case map[string]any:
		return c.node(v, in)
	case []any:
		for _, item := range v {
			if err := c.value(item, in); err != nil {
				return err
			}
		}
	}
	return nil
}

// fields visits a node's fields, other than those that the caller has dealt with.
func (c *checker) fields(n Node, in *names, except ...string) error {
	for _, field := range slices.Sorted(maps.Keys(n)) {
		if !slices.Contains(except, field) {
			if err := c.value(n[field], in); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *checker) node(n Node, in *names) error {
	kind := cmp.Or(n.Text("class"), n.Text("type"))
	switch {
	case kind == "" && n.Text("id") != "" && !castTypes(n.Text("id")):
		return notAllowed("type", n.Text("id"))
	case kind == "":
		return c.fields(n, in)
	case !statementNodes(kind):
		return refuseKind(kind)
	case n.Text("class") != "":
		return c.expression(n, in)
	case strings.HasSuffix(kind, "_NODE"):
		return c.query(n, in)
	case kind == "ORDER_MODIFIER":
		// ORDER BY ALL parses as a star. On a level of its own it reads nothing new.
		return c.fields(n, &names{outer: in})
	}
	return c.from(n, in)
}

func (c *checker) query(n Node, outer *names) error {
	ctes := &names{outer: outer, ctes: map[string]bool{}}
	for _, cte := range n.Node("cte_map").Nodes("map") {
		// A CTE sees only earlier ones: in its own body, its name means a table or a file.
		if err := c.node(cte.Node("value"), ctes); err != nil {
			return err
		}
		ctes.ctes[foldName(cte.Text("key"))] = true
	}
	in := &names{outer: ctes}
	if n.Text("type") == "RECURSIVE_CTE_NODE" {
		if err := c.node(n.Node("left"), in); err != nil {
			return err
		}
		in.ctes = map[string]bool{foldName(n.Text("cte_name")): true}
		return c.fields(n, in, "cte_map", "left")
	}
	if err := c.node(n.Node("from_table"), in); err != nil {
		return err
	}
	return c.fields(n, in, "cte_map", "from_table")
}

func (c *checker) from(n Node, in *names) error {
	switch n.Text("type") {
	case "BASE_TABLE":
		if err := c.table(n, in); err != nil {
			return err
		}
	case "JOIN":
		return c.join(n, in)
	case "TABLE_FUNCTION":
		call := n.Node("function")
		if name := dotted(call); call.Text("class") != "FUNCTION" || !tableFunctions(name) {
			return notAllowed("table function", name)
		}
		return cmp.Or(c.fields(call, in), c.fields(n, in, "function"))
	case "PIVOT":
		source := &names{outer: in}
		if err := c.node(n.Node("source"), source); err != nil {
			return err
		}
		source.readAll("", nil)
		return c.fields(n, source, "source")
	case "SHOW_REF":
		// DESCRIBE and SUMMARIZE hold a query. The other forms list DuckDB's own catalog.
		if n.Node("query") == nil || n.Text("table_name") != "" {
			return refuse("SHOW is not available.", c.tableList())
		}
	}
	return c.fields(n, in)
}

func (c *checker) join(n Node, in *names) error {
	first := len(in.relations)
	if err := c.node(n.Node("left"), in); err != nil {
		return err
	}
	middle := len(in.relations)
	if err := c.node(n.Node("right"), in); err != nil {
		return err
	}
	shared := n.Texts("using_columns")
	if n.Text("ref_type") == "NATURAL" {
		shared = sharedColumns(in.relations[first:middle], in.relations[middle:])
	}
	for _, column := range shared {
		for _, r := range in.relations[first:] {
			r.readColumn(column)
		}
	}
	return c.fields(n, in, "left", "right")
}

func (c *checker) table(n Node, in *names) error {
	name := n.Text("table_name")
	plain := dotted(n) == name && n.Text("schema_name") == "" && n.Text("catalog_name") == ""
	if plain && in.hasCTE(name) {
		return nil
	}
	i := slices.IndexFunc(c.tables, func(t Table) bool { return foldName(t.Name) == foldName(name) })
	if !plain || i < 0 {
		return refuse(fmt.Sprintf("There is no table named %.100q.", dotted(n)), c.tableList())
	}
	if c.read[i] == nil {
		c.read[i] = make([]bool, len(c.tables[i].Columns))
	}
	columns := slices.Clone(c.tables[i].Columns)
	copy(columns, n.Texts("column_name_alias"))
	in.relations = append(in.relations, newRelation(cmp.Or(n.Text("alias"), name), columns, c.read[i]))
	return nil
}

func (c *checker) expression(n Node, in *names) error {
	switch n.Text("class") {
	case "FUNCTION", "WINDOW":
		if name := n.Text("function_name"); !statementFunctions(name) {
			return notAllowed("function", name)
		}
		// In name.lower(), what looks like a schema is the first argument.
		if path := n.Node("qualified_name").Texts("path"); len(path) > 1 {
			in.readColumn(path[:len(path)-1])
		}
	case "TYPE":
		if !castTypes(dotted(n)) {
			return notAllowed("type", dotted(n))
		}
	case "COLUMN_REF":
		in.readColumn(n.Texts("column_names"))
	case "STAR", "POSITIONAL_REFERENCE":
		in.readAll(n.Text("relation_name"), n.Texts("exclude_list"))
	}
	return c.fields(n, in)
}

// dotted is the whole name of a table, function or type, as it was written.
func dotted(n Node) string { return strings.Join(n.Node("qualified_name").Texts("path"), ".") }

func (c *checker) tableList() string {
	all := make([]string, len(c.tables))
	for i, t := range c.tables {
		all[i] = t.Name
	}
	return "Use one of these tables: " + ListNames(all) + "."
}

func notAllowed(what, name string) *problem.Error {
	return refuse(fmt.Sprintf("The %s %.100q is unknown or not allowed.", what, name),
		fmt.Sprintf("Check its spelling, or use another %s.", what))
}

func refuseKind(kind string) *problem.Error {
	switch {
	case strings.HasSuffix(kind, "_NODE"):
		return notSelect()
	case kind == "PARAMETER":
		return refuse("It holds a parameter, which has no value here.", "Write the value in its place.")
	}
	return refuse(fmt.Sprintf("It uses a part of SQL that is not allowed (%s).", kind), "Write it as a plain SELECT statement.")
}
