package infer

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/table"
)

// rowLabel returns the columns that name a row. Orders, payments and the like have no name.
func (t *draft) rowLabel(noun name) []*column {
	h := hints()
	if noun.ends(h.Document) || noun.ends(h.Happening) || noun.head() == "record" {
		return nil
	}
	const title, fullName = 5, 7
	best := t.best(func(c *column) int { return c.labelScore(noun) })
	if person := t.personName(); person != nil && (best == nil || best.labelScore(noun) < fullName) {
		return person
	}
	if best == nil || noun.head() == catalog.PlainRow && best.labelScore(noun) < title {
		return nil
	}
	return []*column{best}
}

// reference returns the number by which people know a row, such as invoice_number, when its key is an
// id that only the database uses.
func (t *draft) reference() []*column {
	h := hints()
	key := t.key()
	if key == nil || !key.says.ends(h.ID) {
		return nil
	}
	number := t.first(func(c *column) bool {
		return (isKey(c) || c.Type == table.Text && c.mostly(isCode)) && c.says.ends(h.WeakID) && c.identifies() && c.parent == nil &&
			!c.subject.ends(h.Generic) &&
			(c.namesRow || key.Type.IsNumeric() && c.Type == table.Text && !c.subject.ends(h.Thing)) &&
			(len(c.subject) > 0 || c.Type == table.Text)
	})
	if number == nil {
		return nil
	}
	return []*column{number}
}

// personName returns a first and a last name that most rows have, or nil.
func (t *draft) personName() []*column {
	part := func(list phrases) *column {
		return t.first(func(c *column) bool {
			return c.canLabel() && (c.says.is(list) || len(c.says) > 1 && c.says.ends(list) && !c.says.has(phrases{"contact"}))
		})
	}
	if first, last := part(hints().FirstName), part(hints().LastName); first != nil && last != nil {
		return []*column{first, last}
	}
	return nil
}

func (c *column) canLabel() bool {
	return c.Type == table.Text && c.Doubt == nil && c.Role != catalog.Flag && c.parent == nil && 4*c.Stats.Nulls <= c.filled
}

// labelScore ranks the columns that could name a thing of the given noun.
func (c *column) labelScore(noun name) int {
	const varied = 0.5
	if !c.canLabel() || isKey(c) || len(c.says) == 0 {
		return 0
	}
	about := c.says[:len(c.says)-1]
	own := len(about) == 0 || noun.has(phrases{about.String()}) || about.endsWith(noun) || refersTo(about, noun)
	switch head := c.says.head(); {
	case head == "name" && (own || about.ends(phrases{"full", "display"})) && (c.variety() > varied || len(c.owner.Key) > 0):
		return 7
	case c.variety() <= varied && c.filled > 0:
		return 0
	case c.says.is(phrases{"company name", "business name", "organization name", "company"}):
		return 6
	case noun.endsWith(c.says), head == "title" && own:
		return 5
	case c.says.ends(hints().Name) && own:
		return 4
	case head == "name" && !c.subject.ends(hints().Category), noun.ends(hints().Person) && c.says.ends(hints().Person):
		return 3
	case len(about) == 0 && strings.HasSuffix(head, "name") && c.hasStrangeName(): // bname, Kundenname
		return 3
	case (head == "description" || head == "detail" && own) && len(c.owner.columns) == 2:
		return 2
	}
	return 0
}

// repeatingLabel returns the columns that name the thing which an id stands for in a wide table.
func (in *inference) repeatingLabel(id *column, noun name) []*column {
	h := hints()
	if !isKey(id) || noun.ends(h.Document) {
		return nil
	}
	t, subject := id.owner, id.subject
	named := t.best(func(c *column) int {
		if !c.canLabel() || isKey(c) || len(c.says) == 0 {
			return 0
		}
		about := c.says[:len(c.says)-1]
		switch {
		case slices.Equal(thingOf(c.subject), noun):
			return 3
		case (c.says.ends(h.Name) || c.says.ends(h.Detail)) && (slices.Equal(about, subject) || slices.Equal(thingOf(about), noun)):
			return 2
		case c.says.is(h.Name) && (noun.ends(h.Product) || c.says.head() == "name"), c.subject.endsWith(noun): // "lead guest"
			return 1
		}
		return 0
	})
	if named != nil && in.follows(id, named) {
		return []*column{named}
	}
	if person := t.personName(); person != nil && noun.ends(h.Person) && in.follows(id, person[1]) {
		return person
	}
	return nil
}

// follows reports whether a label goes with an id: nearly every id has one label, and labels are not
// shared by whole groups of ids. Real files rename a few products.
func (in *inference) follows(id, label *column) bool {
	const labelsPerID, idsPerLabel = 1.25, 4
	rows := firstRows(id.owner.Table)
	_, pairs := in.tally(rows, []string{id.Name, label.Name})
	_, ids := in.tally(rows, []string{id.Name})
	return float64(pairs) <= labelsPerID*float64(ids) && (label.says.head() == "name" || id.Stats.Distinct <= idsPerLabel*label.Stats.Distinct)
}
