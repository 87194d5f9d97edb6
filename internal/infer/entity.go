package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/table"
	"assay/internal/words"
)

// findEntities adds the entity of each table's rows, then the things that repeat within wide tables.
func (in *inference) findEntities() {
	for _, t := range in.tables {
		noun := t.rowNoun()
		e := catalog.Entity{Name: noun.String(), Table: t.Name, Synonyms: t.rowSynonyms(noun)}
		label := t.rowLabel(noun)
		if len(t.Key) == 0 && len(label) == 1 {
			if in.settle(label[0]); label[0].identifies() {
				t.Key = namesOf(label)
			}
		}
		if len(in.tables) > 1 && t.repeatsItsThing() && noun.head() == "record" {
			t.Notes = append(t.Notes, fmt.Sprintf("Some %s have several rows, so no other table is linked to this one by their id.", words.Plural(t.noun.String())))
		}
		if e.Key = t.Key; label == nil {
			e.Label = namesOf(t.reference())
		}
		t.entity = in.addEntity(t, e, label)
	}
	// Where several tables mention a thing, the largest gets its plain name.
	for _, t := range slices.SortedStableFunc(slices.Values(in.tables), func(a, b *draft) int { return cmp.Compare(b.Rows, a.Rows) }) {
		paired := in.addPeople(t)
		for _, c := range t.columns {
			if noun := in.repeatingNoun(c); noun != nil && !slices.Contains(paired, c) {
				e := catalog.Entity{Name: noun.String(), Table: t.Name, Key: []string{c.Name}, Repeats: true}
				if subject := c.subject; !slices.Equal(subject, noun) && subject.head() != "stock" {
					e.Synonyms = []string{subject.String()}
				}
				in.addEntity(t, e, in.repeatingLabel(c, noun))
			}
		}
	}
	in.dropTakenSynonyms()
}

// addEntity returns the name that the entity got, which is qualified by its table if it was taken,
// or could be that of any table.
func (in *inference) addEntity(t *draft, e catalog.Entity, label []*column) string {
	taken := func(n string) bool { return in.catalog.Entity(n) != nil }
	if taken(e.Name) || e.Name == catalog.PlainRow && len(in.tables) > 1 {
		e.Synonyms = append(e.Synonyms, e.Name)
		in.shared[e.Name] = true
		e.Name = firstFree(words.Plain(t.Name)+" "+e.Name, " ", taken)
	}
	for _, c := range label {
		c.Role = catalog.Label
		c.Personal = c.Personal || name(strings.Fields(e.Name)).ends(hints().Person) && !c.says.has(phrases{"company"})
	}
	if len(label) > 0 {
		e.Label = namesOf(label)
		e.LabelRepeats = (e.Repeats || len(label) != 1 || !label[0].isUnique()) && in.labelRepeats(e)
	}
	in.catalog.Entities = append(in.catalog.Entities, e)
	return e.Name
}

// dropTakenSynonyms keeps a guessed synonym from competing with an entity that has it as its name.
func (in *inference) dropTakenSynonyms() {
	for i := range in.catalog.Entities {
		e := &in.catalog.Entities[i]
		e.Synonyms = slices.DeleteFunc(e.Synonyms, func(s string) bool {
			endsIn := func(e catalog.Entity) bool { return strings.HasSuffix(e.Name, " "+s) }
			return in.catalog.Entity(s) != nil && (!in.shared[s] || !endsIn(*e)) ||
				strings.HasPrefix(e.Name, s+" ") && slices.ContainsFunc(in.catalog.Entities, endsIn)
		})
		if len(e.Synonyms) == 0 {
			e.Synonyms = nil
		}
	}
}

// rowNoun says what one row of the table is.
func (t *draft) rowNoun() name {
	h := hints()
	telling := len(t.noun) > 0 && !t.fileNamed || t.noun.is(h.Thing) || t.noun.ends(h.Happening)
	paper := t.repeatedDocument()
	telling = telling || t.hasNameOf(t.noun) || t.isAbbreviatedInKey() || t.noun.endsWith(t.keySubject()) && !t.keySubject().is(h.Thing) && !t.keySubject().is(h.Generic)
	if key := t.key(); key != nil && isKey(key) && key.parent == nil && (!telling || t.noun.is(phrases{"sale", "stock"})) {
		if subject := key.subject; len(subject) > 0 && !subject.is(h.Generic) && (paper == nil || subject.ends(h.Thing)) {
			return thingOf(subject)
		}
	}
	if paper != nil && (!telling || t.noun.ends(h.Document)) {
		return append(slices.Clone(paper.subject), "line")
	}
	if t.repeatsItsThing() {
		return append(slices.Clone(t.noun), "record")
	}
	pairing := t.first(func(c *column) bool { return c.parent != nil && c.parent != t && t.noun.endsWith(c.parent.noun) }) != nil
	switch {
	case telling, pairing, len(t.noun) == 1 && isPlural(t.Name):
		return t.noun
	case t.noun.ends(h.Thing), len(t.noun) > 0 && isPlural(t.Name) && !hasDigit(t.Name):
		return name{t.noun.head()}
	}
	if c := t.first(func(c *column) bool { return c.Type == table.Text && c.identifies() && c.subject.is(h.Thing) }); c != nil {
		return c.subject
	}
	switch {
	case t.noun.has(phrases{"payroll"}) && t.Time != "":
		return name{"payslip"}
	case len(t.noun) == 1 && words.IsKnown(t.noun[0]) && t.key() != nil && len(words.OfName(t.Name)) > 1:
		return t.noun // m_class
	}
	return name{catalog.PlainRow}
}

// isAbbreviatedInKey reports whether the key has only some letters for what the table's name says in words: fac_id in facility.
func (t *draft) isAbbreviatedInKey() bool {
	const longest = 4
	short := t.keySubject().String()
	if short == "" || len(short) > longest || words.IsKnown(short) || len(t.noun) == 0 || isIndonesian(t.Name) {
		return false
	}
	initials := ""
	for _, word := range t.noun {
		initials += word[:1]
	}
	return initials == short || len(t.noun) == 1 && (words.IsKnown(t.noun[0]) && initials == short[:1] || strings.HasPrefix(t.noun[0], short))
}

// repeatsItsThing reports whether the id of what the table is named after repeats in it.
func (t *draft) repeatsItsThing() bool {
	return !t.noun.ends(hints().Happening) && t.first(func(c *column) bool {
		return isKey(c) && c.parent == nil && !c.isUnique() && c.filled > 0 && len(t.noun) > 0 && slices.Equal(c.subject, t.noun)
	}) != nil
}

// thingOf gives the many names of a product, such as SKU and stock code, their everyday word.
func thingOf(subject name) name {
	if subject.is(hints().Product) && !subject.is(phrases{"part", "material"}) {
		return name{"product"}
	}
	return subject
}

// repeatedDocument returns the id of the order or invoice whose lines the table holds, or nil.
func (t *draft) repeatedDocument() *column {
	if c := t.document(); c != nil && c.filled > 0 && !c.isUnique() {
		return c
	}
	return nil
}

// document returns the id of the order or invoice that each row belongs to, or nil.
func (t *draft) document() *column {
	papers := hints().Document
	return t.best(func(c *column) int {
		i := slices.Index(papers, c.subject.head())
		switch {
		case i < 0 || !isKey(c):
			return 0
		case t.noun.has(papers[i : i+1]):
			return len(papers) + 1
		}
		return len(papers) - i
	})
}

func (t *draft) rowSynonyms(noun name) (synonyms []string) {
	h := hints()
	if len(noun) > 1 && noun.ends(h.Line) && noun.has(h.Document) {
		paper := noun.trimmed(func(word string) bool { return slices.Contains(h.Line, word) })
		synonyms = append(synonyms, paper.head()+" line", "line item")
	}
	if key := t.key(); key != nil && isKey(key) && key.parent == nil && key.subject.ends(h.Thing) &&
		(key.namesRow && !noun.ends(h.Happening) || noun.head() == "log") ||
		key != nil && len(noun) > 1 && !noun.ends(h.Line) && noun.endsWith(key.subject) &&
			t.first(func(c *column) bool { return c.parent != nil && slices.Equal(c.parent.noun, noun[:1]) }) == nil {
		synonyms = append(synonyms, key.subject.String())
	}
	if logged := noun[:len(noun)-1].String(); noun.ends(phrases{"log", "register"}) && logged != "" && !slices.Contains(synonyms, logged) {
		synonyms = append(synonyms, logged)
	}
	return synonyms
}

// repeatingNoun returns the thing that a column identifies, when that has no table of its own.
func (in *inference) repeatingNoun(c *column) name {
	h := hints()
	subject := c.subject
	noun := thingOf(subject)
	if len(subject) == 0 || c.parent != nil || c.isTableKey() || c.filled == 0 || subject.ends(h.Generic) || subject.ends(h.Line) && len(subject) > 1 || noun.String() == c.owner.entity {
		return nil
	}
	// In Indonesian, "nama sales" names those who sell.
	if slices.Equal(c.says, name{"sale", "name"}) && isIndonesian(c.Name) && in.catalog.Entity("salesperson") == nil &&
		c.owner.first(func(other *column) bool { return isKey(other) && slices.Equal(other.subject, subject) }) == nil {
		return name{"salesperson"}
	}
	twin := slices.ContainsFunc(in.catalog.Entities, func(e catalog.Entity) bool { return e.Table == c.owner.Name && e.Name == noun.String() })
	// The waybills that have a claim are not all that there are.
	listedElsewhere := c.isUnique() && slices.ContainsFunc(in.catalog.Links, func(l catalog.Link) bool {
		return l.From == c.owner.Name && slices.Equal(l.FromColumns, []string{c.Name}) && in.table(l.To).Rows > c.owner.Rows
	})
	switch {
	case twin, listedElsewhere:
		return nil
	case isKey(c) && (subject.ends(h.Thing) || subject.ends(h.Product) || subject.ends(h.Document) || len(in.repeatingLabel(c, noun)) > 0):
		return noun
	case c.Type == table.Text && c.Role != catalog.Flag && (subject.is(h.NamedThing) || c.namesPeople() && !c.isUnique()) && in.catalog.Entity(noun.String()) == nil &&
		c.owner.first(func(other *column) bool { return isKey(other) && slices.Equal(thingOf(other.subject), noun) }) == nil:
		return noun
	}
	return nil
}
