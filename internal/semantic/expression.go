package semantic

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/sqltree"
)

// unspoken starts the name of a field that people never say.
const unspoken = "#"

func qualified(dataset, field string) string {
	return sqltree.QuoteName(dataset) + "." + sqltree.QuoteName(field)
}

// renamed returns an expression with each column's name replaced, and the rest as it was typed.
func renamed(ctx context.Context, expression string, rename func(name []string) (string, error)) (string, error) {
	const start = "SELECT "
	statement := start + expression
	tree, err := sqltree.Parse(ctx, statement)
	if err != nil {
		return "", err
	}
	var columns []sqltree.Node
	var collect func(sqltree.Node)
	collect = func(n sqltree.Node) {
		if n.Text("type") == "COLUMN_REF" && n.Source(statement) != "" {
			columns = append(columns, n)
		}
		for child := range n.Children() {
			collect(child)
		}
	}
	collect(tree)
	offset := func(n sqltree.Node) int { at, _ := n["query_location"].(float64); return int(at) }
	slices.SortFunc(columns, func(a, b sqltree.Node) int { return offset(a) - offset(b) })
	var written strings.Builder
	done := len(start)
	for _, column := range columns {
		if offset(column) < done {
			continue
		}
		name, err := rename(column.Texts("column_names"))
		if err != nil {
			return "", err
		}
		written.WriteString(statement[done:offset(column)] + name)
		done = offset(column) + len(column.Source(statement))
	}
	return strings.TrimSpace(written.String() + statement[done:]), nil
}

// misfit is why one thing is left out, while the rest goes on.
type misfit struct{ locale.Message }

func (m misfit) Error() string { return locale.English.Say(m.Message) }

func because(key string, slots ...any) error { return misfit{locale.M("semantic."+key, slots...)} }

func (d *dataset) field(name string) *field {
	if at := slices.IndexFunc(d.fields, func(f field) bool { return strings.EqualFold(f.name, name) }); at >= 0 {
		return &d.fields[at]
	}
	return nil
}

// read writes a field, or else a column, over the catalog's own names.
func (d *dataset) read(ctx context.Context, name string) (string, error) {
	column := func(name []string) (string, error) {
		if c := d.table.Column(name[len(name)-1]); c != nil {
			return qualified(d.table.Name, c.Name), nil
		}
		return "", because("no_column", "table", d.table.Name, "column", name[len(name)-1])
	}
	f := d.field(name)
	switch {
	case f == nil:
		return column([]string{name})
	case f.expression == "":
		return "", because("not_sql")
	}
	sql, err := renamed(ctx, f.expression, column)
	if !bareName.MatchString(f.expression) {
		sql = "(" + sql + ")"
	}
	return sql, err
}

var (
	bareName = regexp.MustCompile(`^\s*(?:(?:[\pL_][\pL\d_]*|"[^"]+")\.)?([\pL_][\pL\d_]*|"[^"]+")\s*$`)
	// asDay matches a time that is only cut to its day.
	asDay = regexp.MustCompile(`(?i)^\s*(?:cast\s*\((.+) as date\s*\)|(.+)::date|date\((.+)\)|date_trunc\('day',(.+)\))\s*$`)
)

// column returns the column that a field only names, or nil.
func (d *dataset) column(name string) *catalog.Column {
	if f := d.field(name); f != nil {
		match := bareName.FindStringSubmatch(asDay.ReplaceAllString(f.expression, "$1$2$3$4"))
		if match == nil {
			return nil
		}
		name = strings.Trim(match[1], `"`)
	}
	return d.table.Column(name)
}

func (d *dataset) columns(names []string) (columns []string, _ error) {
	for _, name := range names {
		c := d.column(name)
		if c == nil {
			return nil, because("no_column", "table", d.table.Name, "column", strings.TrimPrefix(name, unspoken))
		}
		columns = append(columns, c.Name)
	}
	return columns, nil
}
