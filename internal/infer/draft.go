package infer

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/table"
)

// draft is a table of the catalog being filled, with what inference has learnt about it.
type draft struct {
	*catalog.Table
	// noun is the table's name less prefixes, filler and numbers.
	noun    name
	columns []*column
	// entity names one row.
	entity string
}

// column is a column being filled.
type column struct {
	*catalog.Column
	owner *draft
	// says is the name less its unit and number; full has them too.
	says, full name
	filled     int64
	// estimated is set while Stats.Distinct is approximate.
	estimated bool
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
	tags := sharedPrefix(nouns)
	for i, t := range tables {
		drafts[i] = &draft{Table: t, noun: slices.DeleteFunc(nouns[i][tags:].without(hints().Filler), hasDigit)}
		drafts[i].readColumns()
	}
	return drafts
}

func (t *draft) readColumns() {
	names := make([]name, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = readName(c.Name)
	}
	tags := sharedPrefix(names)
	for i, c := range t.Columns {
		full := names[i][tags:]
		says := full.trimmed(func(word string) bool {
			return hasDigit(word) || word == "in" || word == "rp" || hints().Unit[word] != "" || slices.Contains(hints().Currency, word)
		})
		t.columns = append(t.columns, &column{Column: c, owner: t, says: says, full: full})
	}
}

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

// looks is the type that the column has, or would have once its doubt is settled.
func (c *column) looks() table.Type {
	if c.Doubt != nil {
		return c.Doubt.Looks
	}
	return c.Type
}

// subject is what an identifier or a name belongs to: "customer" for customer_id and for customer_name.
func (c *column) subject() name {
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

// namesRow reports whether the column is named after its own table's thing, or after nothing at all.
func (c *column) namesRow() bool {
	subject := c.subject()
	return len(subject) == 0 || c.owner.noun.endsWith(subject) || subject.endsWith(c.owner.noun) ||
		refersTo(subject, c.owner.noun) && !c.owner.noun.ends(hints().Happening) && !c.says.has(phrases{"parent"})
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
