package catalog

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"assay/internal/sqltree"
	"assay/internal/words"
)

// Part is a source's catalog, with the name that people know the source by.
type Part struct {
	Name    string
	Catalog *Catalog
}

// Join returns several catalogs as one, with no link between them. A name that two parts use gets each
// one's source before it, and stays as a synonym of both. It also returns each part's tables' new names.
func Join(parts []Part) (*Catalog, []map[string]string) {
	// A field is written table.column or link.column, so those two share their names.
	var qualifiers, entities, metrics claims
	for _, p := range parts {
		c := p.Catalog
		qualifiers.add(namesOf(c.Tables, func(t *Table) string { return t.Name }),
			namesOf(c.Links, func(l Link) string { return l.Name }))
		entities.add(namesOf(c.Entities, func(e Entity) string { return e.Name }))
		metrics.add(namesOf(c.Metrics, func(m Metric) string { return m.Name }))
	}
	joined := &Catalog{}
	var newNames []map[string]string
	for _, p := range parts {
		c, source := p.Catalog.Clone(), cmp.Or(words.Snake(p.Name), "source")
		tables, renamed := map[string]string{}, map[string]string{}
		for _, t := range c.Tables {
			was := t.Name
			qualifiers.settle(&t.Name, &t.Synonyms, source+"_")
			tables[was], renamed[strings.ToLower(was)] = t.Name, t.Name
		}
		for i := range c.Links {
			l := &c.Links[i]
			was := l.Name
			qualifiers.settle(&l.Name, &l.Synonyms, source+"_")
			l.From, l.To, renamed[strings.ToLower(was)] = tables[l.From], tables[l.To], l.Name
		}
		for i := range c.Entities {
			e := &c.Entities[i]
			entities.settle(&e.Name, &e.Synonyms, strings.ReplaceAll(source, "_", " ")+" ")
			e.Table = tables[e.Table]
		}
		for i := range c.Metrics {
			m := &c.Metrics[i]
			metrics.settle(&m.Name, &m.Synonyms, source+"_")
			m.Table, m.Expression = tables[m.Table], requalify(m.Expression, renamed)
		}
		if len(newNames) == 0 {
			joined.FiscalYearStart, joined.FiscalYearNamedByStart = c.FiscalYearStart, c.FiscalYearNamedByStart
		} else if c.FiscalYearStart != joined.FiscalYearStart || c.FiscalYearNamedByStart != joined.FiscalYearNamedByStart {
			joined.FiscalYearStart = 0 // sources that disagree have no fiscal year in common
		}
		joined.take(p.Name, c, tables)
		newNames = append(newNames, tables)
	}
	return joined, newNames
}

// take adds a part whose things have their new names.
func (c *Catalog) take(source string, part *Catalog, tables map[string]string) {
	hasInstants := func(t *Table) bool { return slices.ContainsFunc(t.Columns, func(c *Column) bool { return c.Instant }) }
	if !slices.ContainsFunc(c.Tables, hasInstants) {
		c.TimeZone = part.TimeZone
	}
	for _, t := range part.Tables {
		t.Description = strings.TrimSpace(fmt.Sprintf("In the separate source %q. %s", source, t.Description))
		for i, rival := range t.Rivals {
			t.Rivals[i] = tables[rival]
		}
		for _, column := range t.Columns {
			column.CurrencyTable = tables[column.CurrencyTable]
		}
		if hasInstants(t) && part.TimeZone != c.TimeZone {
			t.Warnings = append(t.Warnings,
				fmt.Sprintf("Its times fall into days by the zone %s, as those of another source do.", cmp.Or(c.TimeZone, "UTC")))
		}
	}
	names := namesOf(part.Tables, func(t *Table) string { return t.Name })
	c.Notes = append(append(c.Notes, fmt.Sprintf("The source %q holds: %s.", source, strings.Join(names, ", "))), part.Notes...)
	c.Tables, c.Links = append(c.Tables, part.Tables...), append(c.Links, part.Links...)
	c.Entities, c.Metrics = append(c.Entities, part.Entities...), append(c.Metrics, part.Metrics...)
}

// claims counts the uses of each name, whatever its case.
type claims map[string]int

func (c *claims) add(lists ...[]string) {
	if *c == nil {
		*c = claims{}
	}
	for _, name := range slices.Concat(lists...) {
		(*c)[strings.ToLower(name)]++
	}
}

// settle puts a prefix before a name that is used more than once.
func (c claims) settle(name *string, synonyms *[]string, prefix string) {
	if c[strings.ToLower(*name)] < 2 {
		return
	}
	free := prefix + *name
	for n := 2; c[strings.ToLower(free)] > 0; n++ {
		free = fmt.Sprint(prefix, *name, prefix[len(prefix)-1:], n)
	}
	c[strings.ToLower(free)]++
	*name, *synonyms = free, union(*synonyms, []string{words.Plain(*name)})
}

// sqlWord matches a text, which is left alone, or a name with the dot after it, if there is one.
var sqlWord = regexp.MustCompile(`'(?:[^']|'')*'|("(?:[^"]|"")*"|[\pL\pN_]+)(\s*\.)?`)

// requalify renames the tables and links that an expression reads through.
func requalify(expression string, renamed map[string]string) string {
	return sqlWord.ReplaceAllStringFunc(expression, func(word string) string {
		match := sqlWord.FindStringSubmatch(word)
		was := strings.ToLower(strings.ReplaceAll(strings.Trim(match[1], `"`), `""`, `"`))
		if name := renamed[was]; match[2] != "" && name != "" && !strings.EqualFold(name, was) {
			return sqltree.QuoteName(name) + "."
		}
		return word
	})
}
