package infer

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/sqltree"
	"assay/internal/table"
	"assay/internal/words"
)

// draft is a table of the catalog being filled, with what inference has learnt about it.
type draft struct {
	*catalog.Table
	// noun is the table's name less prefixes, filler and numbers.
	noun name
	// fileNamed is set when the table has its file's name, which often says little about a row.
	fileNamed bool
	columns   []*column
	// entity names one row.
	entity string
	// uncounted is set when a database did not give the table's statistics, so that they are its sample's.
	uncounted bool
	// from, if set, is the SQL of the only rows to read.
	from string
}

// column is a column being filled.
type column struct {
	*catalog.Column
	owner *draft
	// says is the name less its unit and number; full has them too.
	says, full name
	// subject is what an identifier or a name belongs to: "customer" for customer_id and customer_name.
	subject name
	// namesRow is set when the subject is the table's own thing, or nothing at all.
	namesRow bool
	filled   int64
	// estimated is set while Stats.Distinct is approximate.
	estimated bool
	// surveyed is set once a database has been asked whether the values repeat.
	surveyed bool
	// whole is set when every number is an integer.
	whole bool
	// samples are the most frequent values as text; those of the first rows, if there are many.
	samples []string
	// parent is the table of the thing that this column refers to.
	parent *draft
}

func draftsOf(tables []*catalog.Table) []*draft {
	drafts, nouns := make([]*draft, len(tables)), make([]name, len(tables))
	for i, t := range tables {
		nouns[i] = readName(t.Name)
	}
	tags := sharedPrefix(nouns, func(word string) bool { return isInitials(word) || !words.IsKnown(word) })
	for i, t := range tables {
		drafts[i] = &draft{Table: t, noun: slices.DeleteFunc(nouns[i][tags:].without(hints().Filler), hasDigit)}
		drafts[i].fileNamed = slices.ContainsFunc(t.Files, func(file string) bool {
			base := filepath.Base(file)
			return strings.HasPrefix(words.Snake(strings.TrimSuffix(base, filepath.Ext(base))), t.Name)
		})
		drafts[i].readColumns()
		// In Indonesian, "sales" are also the people who sell.
		if drafts[i].noun.is(phrases{"sale"}) && drafts[i].hasNameOf(drafts[i].noun) {
			drafts[i].noun = name{"salesperson"}
		}
	}
	return drafts
}

func (t *draft) readColumns() {
	names := make([]name, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = readName(c.Name)
	}
	// In English books a "nominal" is the code of an account, and in Indonesian ones an amount.
	isNominal := func(c *catalog.Column) bool { return strings.EqualFold(c.Name, "nominal") }
	if i := slices.IndexFunc(t.Columns, isNominal); i >= 0 && len(t.Columns) > 2 &&
		!slices.ContainsFunc(t.Columns, func(c *catalog.Column) bool { return !isNominal(c) && isIndonesian(c.Name) }) {
		names[i] = name{"account", "code"}
	}
	tags := sharedPrefix(names, isInitials)
	for i, c := range t.Columns {
		full := names[i][tags:]
		says := full
		if len(full) > 1 {
			says = full.without(phrases{"rp"})
		}
		if says.ends(phrases{"ex vat", "excl vat", "ex tax", "excl tax"}) && len(says) > 2 {
			says = says[:len(says)-2]
		}
		says = says.trimmed(func(word string) bool {
			return hasDigit(word) || word == "in" || hints().Unit[word] != "" || slices.Contains(hints().Currency, word)
		})
		t.columns = append(t.columns, &column{Column: c, owner: t, says: says, full: full})
	}
	for _, c := range t.columns {
		c.subject = c.readSubject()
		c.namesRow = len(c.subject) == 0 || t.noun.endsWith(c.subject) || c.subject.endsWith(t.noun) ||
			refersTo(c.subject, t.noun) && !t.noun.ends(hints().Happening) && !c.says.has(phrases{"parent"})
	}
}

// isInitials picks tags such as the "l" of l_quantity and l_tax.
func isInitials(word string) bool { return len(word) <= 2 }

func (t *draft) column(written string) *column {
	found := t.Column(written)
	return t.first(func(c *column) bool { return c.Column == found })
}

func (t *draft) first(test func(*column) bool) *column {
	if i := slices.IndexFunc(t.columns, test); i >= 0 {
		return t.columns[i]
	}
	return nil
}

// hasNameOf reports whether a column holds the names of a thing, as "customer name" does.
func (t *draft) hasNameOf(thing name) bool {
	return len(thing) > 0 && t.first(func(c *column) bool { return c.says.head() == "name" && slices.Equal(c.subject, thing) }) != nil
}

func (t *draft) where(test func(*column) bool) []*column {
	return slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool { return !test(c) })
}

// best returns the first column with the highest score above zero, or nil.
func (t *draft) best(score func(*column) int) *column {
	var best *column
	top := 0
	for _, c := range t.columns {
		if s := score(c); s > top {
			best, top = c, s
		}
	}
	return best
}

// key returns the table's key when that is one column.
func (t *draft) key() *column {
	if len(t.Key) != 1 {
		return nil
	}
	return t.column(t.Key[0])
}

func (t *draft) quoted() string { return cmp.Or(t.from, sqltree.QuoteName(t.Name)) }

func (c *column) quoted() string { return sqltree.QuoteName(c.Name) }

// looks is the type that the column has, or would have once its doubt is settled.
func (c *column) looks() table.Type {
	if c.Doubt != nil {
		return c.Doubt.Looks
	}
	return c.Type
}

func (c *column) readSubject() name {
	h := hints()
	n := c.says
	if c.isGluedID() {
		return nil
	}
	for n.ends(h.ID) && !n.ends(h.Product) || n.ends(h.WeakID) || n.head() == "name" {
		n = n[:len(n)-1]
	}
	if len(n) > 1 && n.ends(h.ID) {
		return n[:len(n)-1]
	}
	return n
}

// isUnique reports whether no value is known to repeat. NULLs do not count.
func (c *column) isUnique() bool { return c.filled > 0 && !c.estimated && c.Stats.Distinct == c.filled }

// identifies reports whether every row has its own value.
func (c *column) identifies() bool { return c.isUnique() && c.Stats.Nulls == 0 }

// variety is the share of values that are distinct.
func (c *column) variety() float64 { return float64(c.Stats.Distinct) / float64(max(c.filled, 1)) }

// mostly reports whether at least four in five of the samples pass the test.
func (c *column) mostly(test func(string) bool) bool {
	passed := 0
	for _, sample := range c.samples {
		if test(sample) {
			passed++
		}
	}
	return passed > 0 && 5*passed >= 4*len(c.samples)
}

// refersTo reports whether a role, such as "support rep", is known to be played by the noun's things.
func refersTo(role, noun name) bool {
	for start := range role {
		if noun.ends(hints().Refers[strings.Join(role[start:], " ")]) {
			return true
		}
	}
	return false
}

func namesOf(columns []*column) []string {
	var names []string
	for _, c := range columns {
		names = append(names, c.Name)
	}
	return names
}
