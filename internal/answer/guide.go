package answer

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/answer/topic"
	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/table"
)

const (
	// mostNamed is how many tables, figures or groupings a sentence about the data names.
	mostNamed = 5
	// mostOffered is the same after a decline, where the reason matters more.
	mostOffered = 3
)

// Greeting answers a hello.
func (n Narrator) Greeting() Answer { return n.inviting(Answered, n.say("greeting"), n.holds()) }

// Thanks answers a thank-you.
func (n Narrator) Thanks() Answer { return n.inviting(Answered, n.say("thanks")) }

// Help says what can be asked of the data at hand.
func (n Narrator) Help() Answer {
	if len(n.Documents) > 0 && len(n.Scope.Catalog.Tables) == 0 {
		return n.inviting(Answered, n.say("help.documents"), n.holds())
	}
	return n.inviting(Answered, n.say("help"), n.holds(), n.say("help.more"))
}

func (n Narrator) inviting(status Status, sentences ...string) Answer {
	a := n.reply(status, slices.DeleteFunc(sentences, func(s string) bool { return s == "" })...)
	a.Options = n.Starters()
	return a
}

func (n Narrator) holds() string { return joined(n.holdsData(), n.holdsDocuments()) }

// holdsData says what the data is about, and which figures and groupings it has.
func (n Narrator) holdsData() string {
	n = n.shown()
	s, ok := n.mainTopic()
	if !ok {
		return ""
	}
	things := n.some(each(n.foremostTables(s.phraser.Home()), n.things), mostNamed)
	sentence := n.say("holds", "things", things)
	if s.Time != nil {
		if covered, ok := plan.Covered(n.Scope.Catalog, *s.Time); ok {
			sentence = n.say("holds.dated", "things", things, "days", days(covered))
		}
	}
	return sentence + " " + n.offer(mostNamed)
}

// offer names the first few figures and groupings that can be asked for.
func (n Narrator) offer(most int) string {
	s, ok := n.shown().mainTopic()
	if !ok {
		return ""
	}
	measures := locale.Or(each(s.Measures[:min(len(s.Measures), most)], s.phraser.Measure))
	groups := slices.Concat(s.Entities, s.Categories)
	if len(groups) == 0 {
		return n.say("holds.measures", "measures", measures)
	}
	topic.LikeliestFirst(groups)
	return n.say("holds.groups", "measures", measures, "groups", locale.Or(each(groups[:min(len(groups), most)], s.phraser.Dimension)))
}

// foremostTables puts the main table and what its rows belong to before the side tables, the nearest
// and then the largest first. The lines of an order come after those, since people speak of the order.
func (n Narrator) foremostTables(main string) []*catalog.Table {
	tables, paths := n.Scope.Catalog.Tables, n.Scope.Catalog.PathsFrom(main)
	distance, far := map[string]int{}, len(tables)
	for _, t := range tables {
		distance[t.Name] = far + 1
		if p := paths[t.Name]; len(p) > 0 && p[0].ToOne() {
			distance[t.Name] = len(p[0])
		}
	}
	if slices.ContainsFunc(tables, func(t *catalog.Table) bool {
		return distance[t.Name] == 1 && strings.HasPrefix(n.names().Thing(main), n.names().Thing(t.Name)+" ")
	}) {
		distance[main] = far
	}
	return slices.SortedStableFunc(slices.Values(tables), func(a, b *catalog.Table) int {
		return cmp.Or(cmp.Compare(distance[a.Name], distance[b.Name]), cmp.Compare(b.Rows, a.Rows))
	})
}

// things says what a table's rows are, and names the table when they are only "rows".
func (n Narrator) things(t *catalog.Table) string {
	thing := n.names().Thing(t.Name)
	if thing == catalog.PlainRow {
		return n.say("holds.rows", "table", n.names().Word(t.Name))
	}
	return n.names().Plural(thing)
}

// Inventory lists the tables with their sizes, dates and main columns. The catalog's notes are its warnings.
func (n Narrator) Inventory() Answer {
	n = n.shown()
	a := n.inviting(Answered, n.holds())
	t := table.Table{Title: n.say("title.inventory"), Columns: []table.Column{
		{Name: n.say("column.table"), Type: table.Text},
		{Name: n.say("column.rows"), Type: table.Integer},
		{Name: n.say("column.first"), Type: table.Date},
		{Name: n.say("column.last"), Type: table.Date},
		{Name: n.say("column.columns"), Type: table.Text},
	}}
	a.Warnings = appendNew(a.Warnings, n.Scope.Catalog.Notes...)
	for _, source := range n.Scope.Catalog.Tables {
		row := []any{source.Name, nil, nil, nil, n.mainColumns(source)}
		if source.Rows > 0 || topic.IsEmpty(n.Scope, source) {
			row[1] = source.Rows
		}
		if covered, ok := n.covered(source); ok {
			row[2], row[3] = days(covered).First, days(covered).Last
		}
		t.Rows = append(t.Rows, row)
		a.Warnings = appendNew(a.Warnings, source.Warnings...)
		a.Trace.DataUsed = appendNew(a.Trace.DataUsed, n.tableUsed(source, nil), n.freshness(source))
	}
	if t.TotalRows = int64(len(t.Rows)); t.TotalRows > 0 || len(n.Documents) == 0 {
		a.Tables = append(a.Tables, t)
	}
	n.listDocuments(&a)
	return a
}

// mainColumns names a table's first columns, with the keys last since few ask about them.
func (n Narrator) mainColumns(t *catalog.Table) string {
	const most = 8
	var named, keys []string
	for _, c := range t.Columns {
		if c.Role == catalog.Key {
			keys = append(keys, c.Name)
		} else {
			named = append(named, c.Name)
		}
	}
	if named = append(named, keys...); len(named) > most {
		named = append(named[:most], "…")
	}
	return strings.Join(named, ", ")
}
