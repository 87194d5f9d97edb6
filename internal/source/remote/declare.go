package remote

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/source/database"
	"assay/internal/words"
)

// Declaration is the chosen part of a database's schema, in the catalog's terms.
type Declaration struct {
	// Catalog has each table's place in the database. Its Rows are the server's estimates, or zero.
	Catalog *catalog.Catalog
	// Unique lists, by table, the sets of columns whose uniqueness the database enforces.
	Unique map[string][][]string

	origins map[*catalog.Table]*database.Table
}

// Declare names the chosen tables, and carries over their keys, links and comments. With a tenant, each
// table is held to that tenant's rows, and its connection_id column is not shown.
func Declare(schema *database.Schema, c Choice) (Declaration, error) {
	tables, notes, err := c.chosen(schema)
	if err != nil {
		return Declaration{}, err
	}
	d := Declaration{Catalog: &catalog.Catalog{Notes: slices.Concat(schema.Notes, notes)},
		Unique: map[string][][]string{}, origins: map[*catalog.Table]*database.Table{}}
	uses, taken, declared := map[string]int{}, names{}, map[[2]string]*catalog.Table{}
	for _, t := range tables {
		uses[words.Snake(t.Name)]++
	}
	for _, t := range tables {
		name := words.Snake(t.Name)
		if uses[name] > 1 {
			name = words.Snake(t.Schema + " " + t.Name)
		}
		own := declareTable(t, taken.free(cmp.Or(name, "table")), c.Tenant)
		if len(own.Columns) == 0 {
			continue
		}
		for _, unique := range append([][]string{t.Key}, t.Unique...) {
			if columns := namesIn(own, unique); len(columns) > 0 && !t.Unenforced {
				d.Unique[own.Name] = append(d.Unique[own.Name], columns)
			}
		}
		d.Catalog.Tables, d.origins[own], declared[[2]string{t.Schema, t.Name}] = append(d.Catalog.Tables, own), t, own
	}
	for _, from := range d.Catalog.Tables {
		for _, key := range d.origins[from].ForeignKeys {
			to := declared[[2]string{key.ToSchema, key.ToTable}]
			if to == nil {
				continue
			}
			l := catalog.Link{From: from.Name, FromColumns: namesIn(from, key.Columns), To: to.Name, ToColumns: namesIn(to, key.ToColumns)}
			if len(l.FromColumns) > 0 && len(l.FromColumns) == len(l.ToColumns) {
				d.Catalog.Links = append(d.Catalog.Links, l)
			}
		}
	}
	return d, nil
}

func declareTable(t *database.Table, name, tenant string) *catalog.Table {
	own := &catalog.Table{Name: name, Description: t.Comment, Notes: t.Notes, Physical: &catalog.Physical{Path: t.Path}}
	if tenant == "" {
		own.Rows = max(t.Rows, 0) // with a tenant, it would tell of the others
	}
	taken := names{}
	for _, c := range t.Columns {
		if isTenants(c.Name) {
			own.Physical.Only = append(own.Physical.Only, catalog.Match{Column: c.Name, Type: c.Type, Value: tenant})
			continue
		}
		column := &catalog.Column{Name: taken.free(c.Name), Native: c.Native, Type: c.Type, Unit: c.Unit, Instant: c.Instant,
			Description: c.Comment, Nullable: c.Nullable}
		if column.Name != c.Name {
			column.Physical = c.Name
		}
		own.Columns = append(own.Columns, column)
	}
	own.Key = namesIn(own, t.Key)
	return own
}

// namesIn returns the catalog's names for some columns, less the tenant's, or nil if another is not shown.
func namesIn(t *catalog.Table, physical []string) (found []string) {
	for _, name := range physical {
		i := slices.IndexFunc(t.Columns, func(c *catalog.Column) bool { return cmp.Or(c.Physical, c.Name) == name })
		switch {
		case i >= 0:
			found = append(found, t.Columns[i].Name)
		case !isTenants(name):
			return nil
		}
	}
	return found
}

// names tells apart those that differ only in letter case, which DuckDB and questions ignore.
type names map[string]bool

func (taken names) free(name string) string {
	free := name
	for n := 2; taken[strings.ToLower(free)]; n++ {
		free = fmt.Sprintf("%s_%d", name, n)
	}
	taken[strings.ToLower(free)] = true
	return free
}
