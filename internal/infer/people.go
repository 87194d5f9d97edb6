package infer

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/table"
)

// addPeople adds the people whose names repeat in a wide table beside an id that is called something else, such as a card
// number, so that two of one name stay two. It returns the columns that it used.
func (in *inference) addPeople(t *draft) (used []*column) {
	for _, names := range t.where(func(c *column) bool { return c.namesPeople() && !c.isUnique() }) {
		noun := names.subject
		if in.catalog.Entity(noun.String()) != nil || t.first(func(c *column) bool { return isKey(c) && slices.Equal(c.subject, noun) }) != nil {
			continue
		}
		id := t.first(func(c *column) bool {
			return c.couldIdentify(names) && !slices.Contains(used, c) && in.follows(c, names)
		})
		if id == nil {
			continue
		}
		e := catalog.Entity{Name: noun.String(), Table: t.Name, Key: []string{id.Name}, Repeats: true}
		if id.subject.ends(hints().Person) {
			e.Synonyms = []string{id.subject.String()}
		}
		in.addEntity(t, e, []*column{names})
		used = append(used, id, names)
	}
	return used
}

// namesPeople reports whether a column holds the names of people.
func (c *column) namesPeople() bool {
	h := hints()
	return c.Type == table.Text && c.parent == nil && c.says.head() == "name" && len(c.subject) > 0 &&
		(c.subject.ends(h.Person) || c.subject.ends(h.Actor) || c.subject.ends(h.Served))
}

// couldIdentify reports whether a column is named as an id, and has about as many values as there are names.
func (c *column) couldIdentify(names *column) bool {
	const namesakes = 1.5
	isID := isKey(c) || c.says.ends(hints().WeakID) && !c.subject.ends(hints().Text) || c.says.is(phrases{"username", "user name"})
	share := float64(c.Stats.Distinct) / float64(max(names.Stats.Distinct, 1))
	return isID && c != names && c.parent == nil && !c.isUnique() && c.filled >= names.filled && 1/namesakes <= share && share <= namesakes
}
