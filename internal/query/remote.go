package query

import (
	"cmp"
	"slices"

	"assay/internal/catalog"
	"assay/internal/table"
)

// Rows selects columns of a table as queries read them, with instants in UTC. It heeds the table's fixed
// filter and its sample, but no caller's access. With a limit of 0 it selects all rows.
func Rows(d Dialect, t *catalog.Table, columns []*catalog.Column, limit int) (_ Statement, err error) {
	defer catch(&err)
	s := d.scan(t)
	if d.isDatabase() && t.Physical != nil && t.Physical.Sample != "" {
		s.from = sql("{} {}", s.from, sql(t.Physical.Sample))
	}
	s.limit = limit
	for _, c := range columns {
		s.add(d.column(t.Name, c).expr, c.Name)
	}
	return printStatement(s, d, nil, 0), nil
}

// Capped returns the statement with at most so many rows, in the same order.
func (c *Compiled) Capped(rows int) Statement {
	capped := *c.result
	capped.limit = min(rows, cmp.Or(capped.limit, rows))
	return printStatement(&capped, c.dialect, c.tables, 0)
}

// Counted returns a statement whose one cell is the number of the result's rows.
func (c *Compiled) Counted() Statement {
	return printStatement(selectFrom(c.result.unsorted().as("counted"), call("COUNT", star)), c.dialect, c.tables, 0)
}

// scan starts a selection from the rows of a table that pass its fixed filter.
func (d *dialect) scan(t *catalog.Table) *selection {
	s := selectFrom(aliased(d.tableName(t), t.Name))
	if !d.isDatabase() || t.Physical == nil {
		return s
	}
	for _, m := range t.Physical.Only {
		s.where = append(s.where, isAnyOf(d.column(t.Name, &catalog.Column{Name: m.Column, Type: m.Type}), []any{m.Value}))
	}
	return s
}

// stored is a table as a FROM or JOIN reads it, so that none can miss its fixed filter.
func (d *dialect) stored(t *catalog.Table) expr {
	if s := d.scan(t); len(s.where) > 0 {
		s.columns = d.everyColumn(t.Name, t)
		return s.expr()
	}
	return d.tableName(t)
}

// everyColumn passes a stored table's columns on as they are. A database may have others that the user may not read.
func (d *dialect) everyColumn(tableAlias string, t *catalog.Table) []selected {
	if !d.isDatabase() {
		return []selected{{expr: sql("{}.*", alias(tableAlias))}}
	}
	return mapped(t.Columns, func(c *catalog.Column) selected { return selected{expr: d.bare(tableAlias, c)} })
}

func (d *dialect) bare(tableAlias string, c *catalog.Column) expr {
	return sql("{}.{}", alias(tableAlias), sql(d.quote(cmp.Or(c.Physical, c.Name))))
}

func (d *dialect) tableName(t *catalog.Table) expr {
	switch {
	case !d.isDatabase():
		return alias(t.Name)
	case t.Physical == nil:
		return sql(d.quote(t.Name))
	}
	return sql(QuoteName(d, t.Physical.Path...))
}

// column reads a column of a stored table.
func (d *dialect) column(tableAlias string, c *catalog.Column) typed {
	if !d.isDatabase() {
		return columnAt(tableAlias, c)
	}
	return d.read(d.bare(tableAlias, c), c)
}

// columnAt reads a column that has its name in the catalog, and needs no cast.
func columnAt(tableAlias string, c *catalog.Column) typed {
	return typed{expr: qualified(tableAlias, c.Name), typ: c.Type, unit: c.Unit, of: c}
}

// storedNames lists the names that would hide a table, if a step took them.
func (d *dialect) storedNames(cat *catalog.Catalog) []string {
	return mapped(cat.Tables, func(t *catalog.Table) string {
		if d.isDatabase() && t.Physical != nil {
			return t.Physical.Path[len(t.Physical.Path)-1]
		}
		return t.Name
	})
}

// anyRow holds when another selection has a row that passes its conditions, and whose keys equal ours.
func (r *row) anyRow(other *selection, theirs, ours []typed) expr {
	if !r.dialect.joinsForExists || other.isCorrelated() {
		other.add(one, "")
		other.where = append(equalAll(theirs, ours), other.where...)
		return exists(other)
	}
	// Such an engine may reject an EXISTS under OR, in a CASE or within another. A join works anywhere.
	name := r.aliases.unique("matched")
	keys, taken := slices.Clone(theirs), names{}
	for i, key := range theirs {
		if key.typ != ours[i].typ && ours[i].typ == table.Text {
			key = typed{expr: key.asText(), typ: table.Text}
		}
		column := taken.unique("key")
		other.add(key.expr, column)
		keys[i] = typed{expr: r.sel.owning(qualified(name, column)), typ: key.typ}
	}
	other.distinct = true
	r.sel.leftJoin(other.as(name), equalAll(keys, ours))
	return notNull(keys[0].expr)
}

func equalAll(theirs, ours []typed) []expr {
	on := make([]expr, len(ours))
	for i := range ours {
		on[i] = equalKeys(theirs[i], ours[i])
	}
	return on
}

// isCorrelated reports whether a selection's conditions read a row of a selection around it.
func (s *selection) isCorrelated(inner ...*selection) bool {
	inner = append(slices.Clone(inner), s)
	return joined("", slices.Concat(s.joins, s.where)).has(func(e expr) bool {
		return e.owner != nil && !slices.Contains(inner, e.owner) || e.query != nil && e.query.isCorrelated(inner...)
	})
}
