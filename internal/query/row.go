package query

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/table"
)

// row is one use of a table in a selection. Rows form a tree, with one row for each path from the root.
type row struct {
	*schema
	table   *catalog.Table
	sel     *selection
	aliases names
	// alias is empty until something reads a to-one row, so that needless joins are never made.
	alias  string
	parent *row
	hop    catalog.Hop
	next   map[catalog.Hop]*row
	// narrowed gathers the columns read from a many side that is joined.
	narrowed *selection
}

// newRow starts a selection from a table.
func (s *schema) newRow(table string) *row { return s.rowAmong(names{}, table) }

func (s *schema) rowAmong(aliases names, table string) *row {
	r := &row{schema: s, table: s.table(table), sel: &selection{}, aliases: aliases, next: map[catalog.Hop]*row{}}
	r.sel.from = r.aliased(s.source(r.table))
	if s == s.base {
		r.sel.root = r
	}
	return r
}

func (r *row) aliased(source expr) expr {
	if r.alias == "" {
		r.alias = r.aliases.unique(r.table.Name)
	}
	return aliased(source, r.alias)
}

// follow returns the row at the end of a path. Every hop to a many side must be bound already.
func (r *row) follow(path catalog.Path) *row {
	for _, hop := range path {
		if r.next[hop] == nil {
			r.next[hop] = &row{
				schema: r.schema, table: r.schema.table(hop.End()), sel: r.sel, aliases: r.aliases,
				parent: r, hop: hop, next: map[catalog.Hop]*row{},
			}
		}
		r = r.next[hop]
	}
	return r
}

// gap is a hop to a many side for which no row is bound yet.
type gap struct {
	from *row
	hop  catalog.Hop
}

func (r *row) firstGap(path catalog.Path) (gap, bool) {
	for i, hop := range path {
		if hop.Many && r.next[hop] == nil {
			return gap{r, hop}, true
		}
		r = r.follow(path[i : i+1])
	}
	return gap{}, false
}

// join binds a many side for good. Joining only its distinct values of the columns that are read
// keeps two large tables that share a small parent from multiplying.
func (g gap) join() {
	r := g.from.follow(catalog.Path{g.hop})
	r.narrowed = &selection{distinct: true, from: aliased(r.source(r.table), r.table.Name)}
	r.leftJoin(r.narrowed.expr())
	r.sel.root = nil
}

func (r *row) leftJoin(source expr) {
	target := r.aliased(source)
	on := equalAll(r.parent.linkTo(r, r.hop)) // this joins the parent first, if need be
	r.sel.leftJoin(target, on)
	r.sel.joins[len(r.sel.joins)-1].origin = &origin{row: r}
}

func (r *row) linkTo(other *row, hop catalog.Hop) (theirs, ours []typed) {
	r.useLink(hop.Link)
	near, far := hop.Link.FromColumns, hop.Link.ToColumns
	if hop.Many {
		near, far = far, near
	}
	for i := range near {
		theirs, ours = append(theirs, other.own(columnOf(other.table, far[i]))), append(ours, r.stored(columnOf(r.table, near[i])))
	}
	return theirs, ours
}

// exists holds when a hop leads to a row that meets the conditions.
func (r *row) exists(hop catalog.Hop, conditions func(*row) []expr) expr {
	other := r.rowAmong(r.aliases, hop.End())
	theirs, ours := r.linkTo(other, hop)
	other.sel.where = conditions(other)
	return r.anyRow(other.sel, theirs, ours)
}

// stored reads a column as the table holds it. A key that the link's foreign key repeats needs no join.
func (r *row) stored(c *catalog.Column) typed {
	requireSynced(r.table, c)
	if r.parent == nil || r.hop.Many || !slices.Contains(r.hop.Link.ToColumns, c.Name) {
		return r.own(c)
	}
	foreign := columnOf(r.parent.table, r.hop.Link.FromColumns[slices.Index(r.hop.Link.ToColumns, c.Name)])
	if foreign.Type != c.Type {
		return r.own(c)
	}
	r.parent.use(foreign)
	r.useLink(r.hop.Link)
	value := r.parent.stored(foreign)
	if value.unit, value.of = c.Unit, c; foreign.Native != c.Native {
		value.bare = nil
	}
	return value
}

// own reads a column from the row's own table, and joins that table if it is the first to do so.
func (r *row) own(c *catalog.Column) typed {
	requireSynced(r.table, c)
	if r.alias == "" {
		r.restsOn(r.hop.Link.ToColumns, false)
		r.leftJoin(r.source(r.table))
	}
	value := columnAt(r.alias, c)
	if r.narrowed != nil {
		r.narrow(c)
	} else if r.input == nil {
		value = r.dialect.column(r.alias, c)
	}
	value.expr = r.sel.owning(value.expr)
	value.origin = &origin{r, c}
	return value
}

func (r *row) narrow(c *catalog.Column) {
	if slices.ContainsFunc(r.narrowed.columns, func(other selected) bool { return other.as == c.Name }) {
		return
	}
	value := r.dialect.column(r.table.Name, c)
	r.narrowed.add(value.expr, c.Name)
	if r.dialect.padded && c.Type == table.Text {
		r.narrowed.add(call("DATALENGTH", value.expr), c.Name+"\x00length")
	}
}

func (r *row) useLink(l *catalog.Link) {
	if r.schema == r.base {
		r.used.Links = appendNew(r.used.Links, l.Name)
	}
}

func (r *row) use(c *catalog.Column) {
	if r.schema == r.base {
		r.used.Columns = appendNew(r.used.Columns, Field{Table: r.table.Name, Column: c.Name})
	}
}

// shown reads a column for display, with an instant as the local wall clock.
func (r *row) shown(name string) typed {
	c := columnOf(r.table, name)
	value := r.stored(c)
	if r.alias != "" {
		r.use(c)
	}
	if zone := r.cat.TimeZone; c.Instant && zone != "" && zone != "UTC" {
		if value.bare == nil && r.dialect.isDatabase() {
			value.bare = new(value.expr)
		}
		value.expr = inZone(value.expr, zone)
	}
	if c.Type.IsNumeric() && (c.Role == catalog.Key || c.DatePart == "year") {
		value.unit = table.Code
	}
	return value
}

// read reads a column that the result depends on.
func (r *row) read(name string) typed {
	requireSure(columnOf(r.table, name))
	return r.shown(name)
}

func requireSure(c *catalog.Column) {
	if c != nil && c.Doubt != nil {
		check(c.Doubt.Refusal(c.Name).See(docsPage))
	}
}

// identity tells a root's rows apart: by its key, or else by numbering them.
func (r *row) identity() []typed {
	if len(r.table.Key) > 0 {
		r.restsOn(r.table.Key, true)
		return mapped(r.table.Key, func(name string) typed { return r.stored(columnOf(r.table, name)) })
	}
	name := namesOf(columnNames(r.whole.table(r.table.Name))).unique("row number")
	numbered := &selection{from: aliased(r.source(r.table), r.table.Name), columns: r.dialect.everyColumn(r.table.Name, r.table)}
	numbered.add(sql("ROW_NUMBER() OVER ()").as("numbered", ""), name)
	r.sel.from = r.aliased(numbered.expr())
	return []typed{{expr: qualified(r.alias, name)}}
}
