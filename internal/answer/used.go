package answer

import (
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/answer/readas"
	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/query"
)

// dataUsed says what a step read: tables and columns, joins, filters, formulas, notes and freshness.
func (n Narrator) dataUsed(r plan.Result) []string {
	var lines, after []string
	for _, t := range n.tablesOf(r.Used) {
		lines = append(lines, n.tableUsed(t, columnsOf(r.Used, t)))
		for _, note := range t.Notes {
			after = append(after, n.say("used.note", "table", t.Name, "note", n.Language.Translate(note)))
		}
		after = append(after, n.freshness(t))
	}
	for _, name := range r.Used.Links {
		if link := n.Scope.Catalog.Link(name); link != nil {
			lines = append(lines, n.say("used.join", "many", n.names().Word(n.names().Thing(link.From)),
				"one", n.names().Word(n.names().Thing(link.To)), "columns", locale.And(each(link.FromColumns, n.names().Word))))
		}
	}
	if r.Compiled != nil {
		lines = append(lines, n.filtersUsed(r.Compiled.Query)...)
	}
	for _, f := range r.Used.Formulas {
		lines = append(lines, n.say("used.formula", "name", n.names().Word(f.Name), "formula", f.Text))
	}
	if len(n.Scope.Access.RowFilters) > 0 {
		lines = append(lines, n.say("used.restricted"))
	}
	return append(lines, after...)
}

func (n Narrator) tableUsed(t *catalog.Table, columns []*catalog.Column) string {
	const mostFiles = 3
	var name any = t.Name
	if len(t.Files) > 0 {
		name = message("used.from", "table", t.Name, "files", n.some(each(t.Files, filepath.Base), mostFiles))
	}
	if len(columns) == 0 {
		return n.say("used.table", "table", name)
	}
	return n.say("used.columns", "table", name, "columns", each(columns, n.columnWord))
}

func (n Narrator) columnWord(c *catalog.Column) string { return n.names().Word(c.Name) }

func (n Narrator) filtersUsed(q query.Query) []string {
	var lines []string
	if q.From != nil {
		lines = n.filtersUsed(*q.From)
	}
	p := readas.New(q, n.Scope, n.Language)
	for _, f := range slices.Concat(q.Filters, q.Having) {
		lines = append(lines, n.say("used.filter", "filter", p.Filter(f)))
	}
	for _, m := range q.Measures {
		if len(m.Filters) > 0 {
			lines = append(lines, n.say("used.filter", "filter", p.Measure(m)))
		}
	}
	if q.Compare != nil {
		lines = append(lines, n.say("used.compared", "other", p.Against()))
	}
	return lines
}

func (n Narrator) freshness(t *catalog.Table) string {
	var facts []locale.Message
	if t.Live {
		return n.say("used.freshness", "table", t.Name, "facts", message("used.live"))
	}
	if t.Physical != nil {
		facts = append(facts, message("used.copied", "time", t.Modified))
	} else if !t.Modified.IsZero() {
		facts = append(facts, message("used.modified", "time", t.Modified))
	}
	if covered, ok := n.covered(t); ok {
		facts = append(facts, message("used.last", "column", n.names().Word(t.Time), "day", days(covered).Last))
	}
	if len(facts) == 0 {
		return ""
	}
	return n.say("used.freshness", "table", t.Name, "facts", facts)
}

// covered returns the days of a table's own main date.
func (n Narrator) covered(t *catalog.Table) (query.Period, bool) {
	return plan.Covered(n.Scope.Catalog, query.Field{Table: t.Name, Column: t.Time})
}

// tablesOf returns the catalog's tables among those read, which may include earlier steps.
func (n Narrator) tablesOf(used query.Usage) []*catalog.Table {
	return slices.DeleteFunc(each(used.Tables, n.Scope.Catalog.Table), func(t *catalog.Table) bool { return t == nil })
}

func columnsOf(used query.Usage, t *catalog.Table) []*catalog.Column {
	var columns []*catalog.Column
	for _, f := range used.Columns {
		if c := t.Column(f.Column); c != nil && strings.EqualFold(f.Table, t.Name) && !slices.Contains(columns, c) {
			columns = append(columns, c)
		}
	}
	return columns
}

func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// some lists the first few names, and says when there are more.
func (n Narrator) some(names []string, most int) locale.Phrase {
	if len(names) > most {
		names = append(names[:most:most], n.say("others"))
	}
	return locale.And(names)
}
