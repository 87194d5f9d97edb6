package infer

import (
	"slices"
	"strings"
	"unicode"

	"assay/internal/table"
)

// evidence is why a column may refer to another, weakest first.
type evidence int

const (
	noEvidence evidence = iota
	// alikeCodes: both hold codes of one shape, such as "C-0042".
	alikeCodes
	// sameName: the other is the key of a side table, as Order ID is in a sheet of returns.
	sameName
	// playsRole: the column names a role of the other table's things, as "support rep" does of employees.
	playsRole
	// namesTable: the column names the other table's things.
	namesTable
)

// evidenceFor weighs the names of two columns. Their values are compared later.
func (c *column) evidenceFor(to *column) evidence {
	from, target := c.owner, to.owner
	switch {
	case c == to, !canJoin(c.Type, to.Type), slices.Contains(from.Rivals, target.Name), slices.Contains(target.Rivals, from.Name):
		return noEvidence
	case c.isTableKey() && c.namesRow && (!slices.Equal(c.subject, target.noun) || slices.Equal(c.subject, from.noun)):
		// A table's own key refers to nothing, unless it only looks like one, as in customer_addresses.address_id.
		return noEvidence
	case from == target:
		if to.isTableKey() && isKey(c) && (refersTo(c.subject, name{"self"}) || c.subject.has(phrases{"parent"})) {
			return playsRole
		}
		return noEvidence
	case c.Type.IsNumeric() && !isKey(c) && !c.says.ends(hints().WeakID):
		// A number that is not named as an id must be named just as the table or its key is.
		if to.isTableKey() && (slices.Equal(c.says, target.noun) || slices.Equal(c.says, to.says)) {
			return namesTable
		}
		return noEvidence
	}
	if e := c.evidenceOfThing(to); e != noEvidence {
		return e
	}
	switch {
	case slices.Equal(c.says, to.says) && isKey(c) && !c.isUnique() && to.isTableKey() && target.rowLabel(target.noun) != nil:
		// The key of a list of named things is theirs, whatever it is called.
		return playsRole
	case slices.Equal(c.says, to.says) && !c.says.ends(hints().Text) && !c.says.is(hints().Name) && target.Rows > 1 &&
		(!c.isUnique() || from.isLesserThan(target)):
		return sameName
	case to.isTableKey() && to.standsForRow() && !c.isTableKey() && c.hasCodesLike(to):
		return alikeCodes
	}
	return noEvidence
}

func (c *column) evidenceOfThing(to *column) evidence {
	noun := to.owner.noun
	// Numbers match by chance, so a number must lead to the key or to a column of the same name.
	fits := to.isTableKey() || slices.Equal(c.says, to.says) || c.Type == table.Text && to.Type == table.Text
	switch {
	case !fits:
	case c.subject.endsWith(noun), c.subject.endsWith(to.subject), noun.endsWith(c.subject) && !noun.ends(hints().Happening):
		if to.standsForRow() {
			return namesTable
		}
	case refersTo(c.subject, noun) && to.standsForRow():
		return playsRole
	}
	return noEvidence
}

func (c *column) isTableKey() bool { return len(c.owner.Key) == 1 && c.owner.Key[0] == c.Name }

// standsForRow reports whether the column identifies its table's own thing, and not that of another table.
func (c *column) standsForRow() bool {
	t := c.owner
	return c.namesRow || c.isTableKey() && isKey(c) && t.fileNamed && !t.noun.ends(hints().Thing) && !t.noun.ends(hints().Happening)
}

// isLesserThan says which way a one-to-one link points: to the table with more rows, or else with names.
func (t *draft) isLesserThan(other *draft) bool {
	return t.Rows < other.Rows || t.Rows == other.Rows && (t.rowLabel(t.noun) == nil || other.rowLabel(other.noun) != nil)
}

func (c *column) hasCodesLike(to *column) bool {
	const fewestCodes = 3
	isLettered := func(s string) bool { return isCode(s) && strings.ContainsFunc(s, unicode.IsLetter) }
	if c.Type != table.Text || c.Stats.Distinct < fewestCodes || !c.mostly(isLettered) || !to.mostly(isLettered) {
		return false
	}
	return c.mostly(func(s string) bool {
		return slices.ContainsFunc(to.samples, func(other string) bool { return len(other) == len(s) || other[0] == s[0] })
	})
}
