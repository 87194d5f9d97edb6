package infer

import (
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
)

// The search for a key of two columns tries this many pairs, in tables of up to this many rows.
const (
	maxPairs    = 4
	maxPairRows = 2_000_000
)

// chooseKey keeps a declared key that holds in the data, and otherwise looks for one.
func (t *draft) chooseKey(p *probe) {
	if len(t.Key) > 0 && t.keepDeclaredKey(p) {
		return
	}
	t.Key = nil
	for _, c := range t.where(isKey) {
		p.settle(c)
	}
	if key := t.best((*column).keyScore); key != nil {
		t.Key = []string{key.Name}
	} else if t.Rows <= maxPairRows {
		t.Key = t.findPair(p)
	}
}

func isKey(c *column) bool { return c.Role == catalog.Key }

func (t *draft) keepDeclaredKey(p *probe) bool {
	if slices.ContainsFunc(t.Key, func(n string) bool { return t.column(n) == nil }) {
		return false
	}
	if key := t.key(); (key == nil || !key.identifies()) && !p.isKey(t.Table, t.Key) {
		t.Notes = append(t.Notes, fmt.Sprintf("The declared key (%s) repeats or is empty in some rows, so it is not used.", strings.Join(t.Key, ", ")))
		return false
	}
	if key := t.key(); key != nil {
		key.Stats.Distinct, key.estimated = t.Rows, false
		if key.Type.IsNumeric() && key.DatePart == "" || key.Role == catalog.Category && key.says.ends(hints().WeakID) {
			key.Role = catalog.Key
		}
	}
	return true
}

// keyScore prefers the column that is named after the table, and puts a row number after a real id.
func (c *column) keyScore() int {
	subject := c.subject
	switch {
	case !isKey(c) || !c.identifies():
		return 0
	case len(subject) > 0 && c.namesRow:
		return 4
	case len(subject) == 0:
		return 3
	case subject.is(hints().Generic):
		return 1
	}
	// An id that is unique by chance, in a table that has an id of its own.
	if c.owner.first(func(other *column) bool {
		return isKey(other) && len(other.subject) > 0 && other.namesRow && (other.identifies() || !subject.ends(hints().Document))
	}) != nil {
		return 0
	}
	return 2
}

// findPair tries the first id with a line number, then with the snapshot date and with the other ids.
func (t *draft) findPair(p *probe) []string {
	ids := t.where(func(c *column) bool { return isKey(c) && c.Stats.Nulls == 0 })
	if len(ids) == 0 || t.Rows == 0 {
		return nil
	}
	partners := slices.Concat(
		t.where(func(c *column) bool { return isKey(c) && c.subject.ends(hints().Generic) }),
		t.where(func(c *column) bool { return c.Role == catalog.Time && c.says.has(hints().Snapshot) }),
		ids[1:])
	for _, partner := range partners[:min(maxPairs, len(partners))] {
		pair := []string{ids[0].Name, partner.Name}
		if partner != ids[0] && 2*ids[0].Stats.Distinct*partner.Stats.Distinct >= t.Rows && p.isKey(t.Table, pair) {
			return pair
		}
	}
	return nil
}
