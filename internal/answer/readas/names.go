package readas

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/query"
	"assay/internal/words"
)

// Names says a catalog's names as people do, in lower case.
type Names struct {
	Catalog  *catalog.Catalog
	Language locale.Language
}

func (n Names) say(key string, slots ...any) string {
	return n.Language.Say(locale.M("readas."+key, slots...))
}

// Word says the name of a metric, an entity or a column: "UnitPrice" is "unit price".
func (n Names) Word(name string) string {
	return locale.Printable(words.Translate(words.Plain(name), string(n.Language)))
}

// Plural says several of what a name stands for.
func (n Names) Plural(name string) string {
	if n.Language != locale.English {
		return n.Word(name)
	}
	return words.Plural(n.Word(name))
}

// Thing returns the catalog's name for what one row of the table is.
func (n Names) Thing(table string) string {
	if e := n.Catalog.RowEntity(table); e != nil {
		return e.Name
	}
	return words.Singular(words.Plain(table))
}

// Column says a column's name, with its link or its entity where the bare name would not tell it apart.
func (n Names) Column(f query.Field) string {
	owner := ""
	if len(f.Via) > 0 {
		owner = f.Via[len(f.Via)-1]
	} else if n.isShared(f) && !n.isMainTime(f) {
		owner = strings.TrimSuffix(n.Thing(f.Table), " "+catalog.PlainRow)
	}
	return n.owned(owner, f.Column)
}

func (n Names) owned(owner, name string) string {
	if owner == "" || strings.HasPrefix(words.Plain(name)+" ", words.Plain(owner)+" ") {
		return n.Word(name)
	}
	if strings.HasSuffix(" "+words.Plain(owner), " "+words.Plain(name)) {
		return n.Word(owner)
	}
	return n.say("owned", "owner", n.Word(owner), "name", n.Word(name))
}

// isMainTime reports whether a column is its table's own date, and has a name that says which: "order date".
func (n Names) isMainTime(f query.Field) bool {
	t := n.Catalog.Table(f.Table)
	return t != nil && t.Time == f.Column && len(words.OfName(f.Column)) > 1 && !strings.HasSuffix(words.Plain(f.Column), " at")
}

// isShared reports whether another table has a column of this name that is not the same key.
func (n Names) isShared(f query.Field) bool {
	for _, link := range n.Catalog.Links {
		if link.From == f.Table && slices.Contains(link.FromColumns, f.Column) {
			return false
		}
	}
	return slices.ContainsFunc(n.Catalog.Tables, func(t *catalog.Table) bool {
		return !strings.EqualFold(t.Name, f.Table) && t.Column(f.Column) != nil
	})
}

// TimeOf returns the date that a period means for a table's rows: its own, or else that of the
// nearest table on the one side of its links. It returns nil when there is none.
func TimeOf(c *catalog.Catalog, table string) *query.Field {
	if t := c.Table(table); t != nil && t.Name == table && t.Time != "" {
		return &query.Field{Table: t.Name, Column: t.Time}
	}
	var nearest *query.Field
	hops := 0
	paths := c.PathsFrom(table)
	for _, t := range c.Tables {
		p := paths[t.Name]
		if t.Time != "" && len(p) > 0 && p[0].ToOne() && (nearest == nil || len(p[0]) < hops) {
			nearest, hops = &query.Field{Table: t.Name, Column: t.Time}, len(p[0])
		}
	}
	return nearest
}
