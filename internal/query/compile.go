package query

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/sqltree"
)

// Compile checks a query against a scope and writes its SQL.
func Compile(ctx context.Context, q Query, s Scope, d Dialect) (_ *Compiled, err error) {
	defer blameStandIns(ctx, q, s, &err)
	defer catch(&err)
	c := newCompiler(ctx, s, d)
	r := c.top(q)
	if c.needsFence {
		c.fence()
	}
	var shown *Statement
	if len(c.filtered) > 0 {
		shown = new(c.printShown(r.result))
	}
	return &Compiled{
		Statement: c.print(r.result), Query: r.trimmed, Outputs: r.outputs, Used: c.used, Warnings: c.warnings,
		Unique: c.unique, shown: shown, result: r.result, dialect: d, tables: d.storedNames(c.scope.Catalog),
	}, nil
}

// Resolve refuses whatever Compile would, and returns the query with everything spelled out. Unlike
// Compiled.Query, it keeps a compared period whole. It leaves q as it is, and is idempotent.
func Resolve(ctx context.Context, q Query, s Scope) (_ Query, err error) {
	defer blameStandIns(ctx, q, s, &err)
	defer catch(&err)
	return newCompiler(ctx, s, DuckDB).top(q).resolved, nil
}

// blameStandIns says "not synced" in place of "no such name", when the query would read a stand-in.
func blameStandIns(ctx context.Context, q Query, s Scope, err *error) {
	if *err == nil || s.Catalog == nil || s.Catalog.StandIns == nil {
		return
	}
	s.Catalog = s.Catalog.WithStandIns()
	if _, other := Resolve(ctx, q, s); errors.As(other, new(catalog.NotSynced)) {
		*err = other
	}
}

func requireSynced(t *catalog.Table, c *catalog.Column) {
	switch {
	case t.Unsynced:
		check(catalog.NotSynced(t.Name).Refusal())
	case c != nil && c.Unsynced:
		check(catalog.NotSynced(t.Name + "." + c.Name).Refusal())
	}
}

// compiler holds what all the queries within one statement share.
type compiler struct {
	ctx     context.Context
	scope   Scope
	dialect Dialect
	// base is the catalog less what is hidden. Only row filters read the whole one.
	base, whole *schema
	sources     map[string]expr
	subqueries  map[*Query]*relation
	tablesRead  int
	used        Usage
	unique      []Unique
	warnings    []locale.Message
	// filtered holds the selections that apply row filters.
	filtered   []*selection
	needsFence bool
}

func newCompiler(ctx context.Context, s Scope, d Dialect) *compiler {
	if s.Catalog == nil {
		s.Catalog = &catalog.Catalog{} // no access grants a source that has no id
	}
	check(s.Access.Require(s.Catalog.Source))
	c := &compiler{ctx: ctx, scope: s, dialect: d, sources: map[string]expr{}, subqueries: map[*Query]*relation{}}
	c.whole = c.newSchema(s.Catalog)
	c.base = c.newSchema(c.visibleCatalog())
	c.checkRowFilters()
	return c
}

// relation is a compiled query, which another may read.
type relation struct {
	resolved, trimmed Query
	result            *selection
	outputs           []Output
	// operand is the same rows as result, with only what a filter compares with. It is nil if nothing is.
	operand     *cte
	operandType typed
	// currencies names, for each output that is an amount, the output with its currency.
	currencies map[string]string
}

func (c *compiler) top(q Query) *relation {
	checkSize(&q)
	return c.base.compile(q, true)
}

// compile runs the stages on one query: resolve its names, then build its select tree.
func (s *schema) compile(q Query, isTop bool) *relation {
	check(s.ctx.Err())
	s.needsFence = s.needsFence || len(s.scope.Access.RowFilters) > 0 && s.mayFail(q)
	var from *relation
	if q.From != nil {
		from = s.base.compile(*q.From, false)
		s, q.From = s.inputSchema(from), &from.resolved
	}
	r := s.build(s.resolve(q, isTop))
	if from != nil {
		r.trimmed.From = &from.trimmed
	}
	return r
}

// subquery compiles a filter's query once, however many legs read it.
func (s *schema) subquery(q *Query) *relation {
	r, ok := s.subqueries[q]
	if !ok {
		r = s.compile(*q, false)
		s.subqueries[q], s.subqueries[&r.resolved] = r, r
	}
	return r
}

func (c *compiler) print(s *selection) Statement {
	room := 0
	if c.dialect.isDatabase() {
		room = maxStatement
	}
	return printStatement(s, c.dialect, c.dialect.storedNames(c.scope.Catalog), room)
}

func (c *compiler) parse(text string) *sqltree.Expr {
	tree, err := sqltree.ParseExpr(c.ctx, text)
	check(err)
	return tree
}

func (c *compiler) warn(key string, slots ...any) {
	c.warnings = appendNew(c.warnings, locale.M(key, slots...))
}

func same[T any](a, b T) bool { return reflect.DeepEqual(a, b) }

func appendNew[T any](items []T, item T) []T {
	if slices.ContainsFunc(items, func(other T) bool { return same(other, item) }) {
		return items
	}
	return append(items, item)
}

// split returns the items that pass a test, and the rest.
func split[T any](items []T, passes func(T) bool) (passed, rest []T) {
	for _, item := range items {
		if passes(item) {
			passed = append(passed, item)
		} else {
			rest = append(rest, item)
		}
	}
	return passed, rest
}
