package infer

import (
	"context"
	"slices"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/table"
	"assay/internal/words"
)

// Bridge adds links between the sources of a joined catalog, each given as the names of its tables.
// Unrelated sources often have a customer_id that counts from 1, so it asks far more than findLinks does:
// one name on both sides, a column that tells a table's rows apart, nearly all values found, and no link at home.
func Bridge(ctx context.Context, s *engine.Session, c *catalog.Catalog, sources [][]string) error {
	in := &inference{probe: hurried(ctx, s), catalog: c, tables: draftsOf(c.Tables)}
	sourceOf := func(t *draft) int {
		return slices.IndexFunc(sources, func(tables []string) bool { return slices.Contains(tables, t.Name) })
	}
	var keys []*column
	for _, t := range in.tables {
		for _, key := range t.where((*column).namesEachRow) {
			key.filled, keys = t.Rows, append(keys, key)
		}
	}
	for _, t := range in.tables {
		for _, from := range t.columns {
			found := slices.DeleteFunc(slices.Clone(keys), func(to *column) bool {
				return !slices.Equal(from.full, to.full) || sourceOf(t) == sourceOf(to.owner) || !in.bridges(from, to)
			})
			if len(found) == 1 {
				to := found[0]
				name := firstFree(t.Name+"_"+words.Snake(from.Name), "_", func(n string) bool {
					return c.Link(n) != nil ||
						c.Table(n) != nil
				})
				c.Links = append(c.Links, catalog.Link{Name: name, From: t.Name, FromColumns: []string{from.Name},
					To: to.owner.Name, ToColumns: []string{to.Name}, Bridge: true})
			}
		}
	}
	return in.err
}

func (in *inference) bridges(from, to *column) bool {
	const fewestValues, leastTellingNumber = 3, 1000
	linked := slices.ContainsFunc(in.catalog.Links, func(l catalog.Link) bool {
		return l.From == from.owner.Name && slices.Contains(l.FromColumns, from.Name)
	})
	isNumber := from.Type == table.Integer && to.Stats.Min >= leastTellingNumber
	subject := from.readSubject()
	if linked || from.namesEachRow() || from.Type != to.Type || from.Type != table.Text && !isNumber ||
		from.Stats.Distinct < fewestValues || len(subject) == 0 || subject.is(hints().Generic) {
		return false
	}
	forward, backward := in.overlap([]*column{from}, []*column{to})
	return forward >= nearlyAllValues && backward >= mostValues && (!isNumber || backward >= nearlyAllValues) &&
		in.isUnique(to.owner.Table, []string{to.Name})
}

// namesEachRow is true of a table's key or, where it has none, of a category such as a budget's department.
func (c *column) namesEachRow() bool {
	return c.isTableKey() || len(c.owner.Key) == 0 && c.Role == catalog.Category && c.Stats.Distinct == c.owner.Rows
}
