package resident

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"assay/internal/sqltree"
)

// statement is a SELECT that has only parts which this package knows.
type statement struct {
	*selection
	// reads lists the columns of each table, by the SQL that names it.
	reads map[string][]string
}

// selection is one SELECT, or the UNION ALL of several.
type selection struct {
	steps   []step
	union   []*selection
	columns []*expr
	from    source
	joins   []join
	where   []*expr
	// keys are the positions of the columns that it groups by.
	keys    []int
	isFold  bool
	orderBy []sortKey
	limit   *expr
}

type step struct {
	name string
	*selection
}

// source is a table, a step or a subquery.
type source struct {
	alias, table, step string
	query              *selection
}

// join is a LEFT JOIN on one column of a table.
type join struct {
	source
	column string
	to     *expr
}

type sortKey struct {
	name         string
	isDescending bool
}

// parser reads DuckDB's tree. It refuses any field that it does not know, so that no clause can go unheeded.
type parser struct {
	steps []string
	// tables holds those of the selections being read, by alias.
	tables map[string]string
	reads  map[string][]string
	// isFold is set once the selection being read has an aggregate.
	isFold bool
}

// parse returns nil for a statement that DuckDB must run.
func parse(ctx context.Context, sql string) (s *statement) {
	root, err := sqltree.Parse(ctx, sql)
	p := &parser{tables: map[string]string{}, reads: map[string][]string{}}
	attempt(func() {
		require(err == nil)
		s = &statement{p.selection(root, true), p.reads}
	})
	return s
}

func onlyFields(n sqltree.Node, known string) {
	fields := strings.Fields("class type alias query_location query_location_length qualified_name " + known)
	for field, value := range n {
		object, isObject := value.(map[string]any)
		require(slices.Contains(fields, field) || value == false || isObject && len(object) == 0)
	}
}

func (p *parser) selection(n sqltree.Node, isTop bool) *selection {
	s, outerTables, outerFold := &selection{}, p.tables, p.isFold
	defer func() { p.tables, p.isFold = outerTables, outerFold }()
	for _, entry := range n.Node("cte_map").Nodes("map") {
		require(isTop)
		onlyFields(entry.Node("value"), "materialized query_node")
		s.steps = append(s.steps, step{entry.Text("key"), p.selection(entry.Node("value").Node("query_node"), false)})
		p.steps = append(p.steps, entry.Text("key"))
	}
	if n.Text("setop_type") == "UNION" && n.Flag("setop_all") {
		onlyFields(n, "setop_type setop_all children")
		for _, part := range n.Nodes("children") {
			s.union = append(s.union, p.selection(part, false))
		}
		return s
	}
	onlyFields(n, "cte_map select_list from_table where_clause group_expressions group_sets aggregate_handling modifiers")
	require(n.Text("aggregate_handling") == "STANDARD_HANDLING" && len(n.Nodes("group_sets")) <= 1)
	p.tables, p.isFold = maps.Clone(p.tables), false
	p.from(s, n.Node("from_table"))
	if where := n.Node("where_clause"); where != nil {
		s.where = p.expr(where).conjuncts()
	}
	for _, column := range n.Nodes("select_list") {
		s.columns = append(s.columns, p.expr(column))
	}
	for _, key := range n.Nodes("group_expressions") {
		position, err := strconv.Atoi(key.Node("literal").Text("text"))
		require(err == nil)
		s.keys = append(s.keys, position-1)
	}
	s.isFold = p.isFold || len(s.keys) > 0
	for _, modifier := range n.Nodes("modifiers") {
		p.modify(s, modifier)
	}
	return s
}

func (p *parser) from(s *selection, n sqltree.Node) {
	if n.Text("type") != "JOIN" {
		s.from = p.source(n)
		return
	}
	require(n.Text("join_type") == "LEFT" && n.Text("ref_type") == "REGULAR")
	p.from(s, n.Node("left"))
	right, on := p.source(n.Node("right")), p.expr(n.Node("condition"))
	require(right.table != "" && on.op == equal && on.args[0].op == columnRef && on.args[0].table == right.alias)
	s.joins = append(s.joins, join{right, on.args[0].name, on.args[1]})
}

func (p *parser) source(n sqltree.Node) source {
	s, path := source{alias: n.Text("alias")}, n.Node("qualified_name").Texts("path")
	if n.Text("type") == "SUBQUERY" {
		onlyFields(n, "subquery")
		delete(p.tables, s.alias)
		s.query = p.selection(n.Node("subquery").Node("node"), false)
		return s
	}
	onlyFields(n, "catalog_name schema_name table_name")
	require(n.Text("type") == "BASE_TABLE")
	if s.alias == "" {
		s.alias = n.Text("table_name")
	}
	if len(path) == 1 && slices.Contains(p.steps, path[0]) {
		delete(p.tables, s.alias)
		s.step = path[0]
		return s
	}
	for i, name := range path {
		path[i] = sqltree.QuoteName(name)
	}
	s.table = strings.Join(path, ".")
	if p.tables[s.alias] = s.table; p.reads[s.table] == nil {
		p.reads[s.table] = []string{}
	}
	return s
}

func (p *parser) modify(s *selection, n sqltree.Node) {
	if n.Text("type") == "LIMIT_MODIFIER" {
		onlyFields(n, "limit limit_type")
		require(n.Text("limit_type") == "ROW_COUNT")
		s.limit = p.expr(n.Node("limit"))
		return
	}
	require(n.Text("type") == "ORDER_MODIFIER")
	for _, order := range n.Nodes("orders") {
		by := p.expr(order.Node("expression"))
		require(by.op == columnRef && by.table == "" && order.Text("null_order") == "NULLS LAST")
		s.orderBy = append(s.orderBy, sortKey{by.name, order.Text("type") == "DESCENDING"})
	}
}
