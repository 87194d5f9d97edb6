package semantic

import (
	"slices"
	"strings"

	"assay/internal/catalog"
)

// link adds a relationship, or words the link that already joins its columns.
func (im *importer) link(r relationship) error {
	from, fromColumns, err := im.side(r.from, r.fromColumns)
	if err != nil {
		return err
	}
	to, toColumns, err := im.side(r.to, r.toColumns)
	if err != nil {
		return err
	}
	name, synonyms := spoken(r.name), []string{}
	var edits []catalog.Fields
	for _, l := range im.scope.Catalog.Links {
		switch {
		case l.From != from || !slices.Equal(l.FromColumns, fromColumns):
		case l.To == to && slices.Equal(l.ToColumns, toColumns):
			name, synonyms = l.Name, l.Synonyms
		case !im.isDeclared(l):
			// The team's word on what a column refers to replaces a guess.
			edits = append(edits, catalog.Fields{"name": l.Name, "remove": true})
		}
	}
	if other := im.scope.Catalog.Link(name); other != nil && (other.From != from || !slices.Equal(other.FromColumns, fromColumns)) {
		name = from + " " + strings.Join(fromColumns, " ")
	}
	wording{synonyms: r.synonyms}.describe(name, nil, &synonyms)
	return im.apply(catalog.Fields{"links": append(edits, catalog.Fields{"name": name, "from": from, "from_columns": fromColumns,
		"to": to, "to_columns": toColumns, "synonyms": synonyms})})
}

func (im *importer) isDeclared(l catalog.Link) bool {
	return slices.ContainsFunc(im.relationships, func(r relationship) bool {
		from, columns, _ := im.side(r.from, r.fromColumns)
		to, toColumns, _ := im.side(r.to, r.toColumns)
		return from == l.From && to == l.To && slices.Equal(columns, l.FromColumns) && slices.Equal(toColumns, l.ToColumns)
	})
}

func (im *importer) side(dataset string, fields []string) (table string, columns []string, err error) {
	d, err := im.dataset(dataset)
	if err != nil {
		return "", nil, err
	}
	columns, err = d.columns(fields)
	return d.table.Name, columns, err
}

// fields words a dataset's columns. Words for a reference go to its link: "by buyer" wants names, not ids.
func (im *importer) fields(d *dataset) {
	for _, f := range d.fields {
		if d.table == nil || f.expression == "" || strings.HasPrefix(f.name, unspoken) {
			continue
		}
		im.try("field", d.name+"."+f.name, &im.Columns, func() error {
			named := d.column(f.name)
			if named == nil && bareName.MatchString(f.expression) {
				return because("no_column", "table", d.table.Name, "column", f.expression)
			} else if named == nil {
				return because("computed")
			}
			c := im.scope.Catalog
			column := c.Table(d.table.Name).Column(named.Name)
			synonyms := &column.Synonyms
			for i, l := range c.Links {
				if l.From == d.table.Name && slices.Equal(l.FromColumns, []string{column.Name}) && column.Role == catalog.Key {
					synonyms = &c.Links[i].Synonyms
				}
			}
			f.describe(column.Name, &column.Description, synonyms)
			return nil
		})
	}
}
