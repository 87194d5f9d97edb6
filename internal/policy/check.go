package policy

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/sqltree"
)

func invalid(cause, remedy string) error {
	return refused(problem.Usage, "The policy is not valid.", cause, remedy)
}

// tidy checks all that needs no source.
func (t *Terms) tidy(ctx context.Context) error {
	switch t.Name = locale.OneLine(t.Name); {
	case t.Name == "":
		return invalid("It has no name.", "Give it one.")
	case len(t.Roles)+len(t.Groups)+len(t.Members) == 0:
		return invalid("It names nobody.", "Give it a role, a group or a member.")
	case !areValues(t.Groups):
		return invalid(badValues(), "Correct the values.")
	case slices.ContainsFunc(t.Masked, func(m access.Mask) bool { return m.Name == "" }):
		return invalid("A mask names no column.", "Name one, or hide the whole table.")
	}
	for _, f := range t.Filters {
		if err := f.check(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (f Filter) check(ctx context.Context) error {
	ways := slices.DeleteFunc([]bool{len(f.Values) > 0, f.Attribute != "", f.Condition != ""}, func(is bool) bool { return !is })
	switch {
	case len(ways) != 1 || (f.Column == "") == (f.Condition == ""):
		return invalid(fmt.Sprintf("The filter on %s does not say which rows to keep.", f.Table),
			"Give a column with either values or an attribute, or else a condition alone.")
	case f.Attribute != "" && !attributeName.MatchString(f.Attribute):
		return invalid(badName(f.Attribute), "Choose another.")
	case !areValues(f.Values):
		return invalid(badValues(), "Correct the values.")
	case f.Condition == "":
		return nil
	}
	tree, err := sqltree.ParseExpr(ctx, f.Condition)
	if err != nil {
		return unfit(f.Table, err)
	}
	for node := range tree.All() {
		// A table may have another name when several sources are read together.
		if node.Op == sqltree.OpColumn && len(node.Name) > 1 {
			return invalid(fmt.Sprintf("The condition on %s names a table.", f.Table),
				"Use bare names of that table's own columns. A filter also reaches the rows that link to its table.")
		}
	}
	return nil
}

// unfit shows an admin the cause that is kept from members.
func unfit(table string, err error) error {
	if inner, ok := errors.AsType[*problem.Error](errors.Unwrap(err)); ok {
		err = inner
	}
	known, ok := errors.AsType[*problem.Error](err)
	if !ok {
		return err
	}
	return refused(problem.Usage, fmt.Sprintf("The policy does not fit the table %s.", table), known.Problem+" "+known.Cause,
		known.Remediation)
}

func basisOf(t Terms, c *catalog.Catalog) (b basis) {
	b.Columns = map[string][]string{}
	a := access.Access{Hidden: t.Hidden, Masked: t.Masked}
	for _, table := range c.Tables {
		b.Tables = append(b.Tables, table.Name)
		isConcealed := func(column *catalog.Column) bool { return a.Conceals(table.Name, column.Name) }
		if key := strings.ToLower(table.Name); !a.Hides(key, "") && slices.ContainsFunc(table.Columns, isConcealed) {
			for _, column := range table.Columns {
				b.Columns[key] = append(b.Columns[key], strings.ToLower(column.Name))
			}
		}
		if slices.ContainsFunc(t.Filters, func(f Filter) bool { return c.Table(f.Table) == table }) {
			for _, l := range c.LinksInto(table.Name) {
				b.Links = append(b.Links, l.Way())
			}
		}
	}
	return b
}

// try compiles each filter and mask for the engine that will run it. It returns the access of a made-up holder.
func (r record) try(ctx context.Context, runner plan.Runner) (access.Access, error) {
	scope := query.Scope{Catalog: runner.Scope.Catalog, Access: runner.Scope.Access}
	l := r.limits(func(string) []string { return []string{"any"} })
	if !l.Limited {
		return scope.Access, nil
	}
	a, err := scope.Catalog.Limit(scope.Access.Organization, l)
	compile := func(table string, filters []access.RowFilter, masks []access.Mask) {
		if scope.Access.RowFilters, scope.Access.Masked = filters, masks; err != nil {
			return
		}
		q := query.Query{Measures: []query.Measure{{Agg: query.Count, Value: query.Value{Table: table}}}}
		if _, err = runner.Session.Prepare(ctx, q, scope); err != nil {
			err = unfit(table, err)
		}
	}
	for i, f := range l.RowFilters {
		compile(f.Table, l.RowFilters[i:i+1], nil)
	}
	for _, m := range l.Masked {
		if m.LastFour {
			compile(m.Table, nil, []access.Mask{m})
		}
	}
	return a, err
}
