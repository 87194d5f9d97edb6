package infer

import (
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/table"
)

// Shares of distinct values that must be found on the other side. Real exports have orphans, so a name
// that leaves no doubt needs only half.
const (
	mostValues      = 0.5
	nearlyAllValues = 0.9
)

// keepDeclaredLinks returns the declared links whose one side is unique in the data.
func (in *inference) keepDeclaredLinks() (kept []catalog.Link) {
	for _, l := range in.catalog.Links {
		if checkLinkShape(in.catalog, l) != "" || slices.ContainsFunc(kept, func(k catalog.Link) bool { return sameJoin(k, l) }) {
			continue
		}
		from, to := in.table(l.From), in.table(l.To)
		if !slices.Equal(to.Key, l.ToColumns) && !in.isUnique(to.Table, l.ToColumns) {
			in.catalog.Notes = append(in.catalog.Notes, fmt.Sprintf("The declared link from %s to %s is not used, because (%s) repeats in %[2]s.",
				l.From, l.To, strings.Join(l.ToColumns, ", ")))
			continue
		}
		for _, n := range l.FromColumns {
			from.column(n).referTo(to)
		}
		kept = append(kept, l)
	}
	return kept
}

// checkLinkShape returns what is wrong with a link's tables, columns or types, or "".
func checkLinkShape(c *catalog.Catalog, l catalog.Link) string {
	if len(l.FromColumns) == 0 || len(l.FromColumns) != len(l.ToColumns) {
		return "It needs as many from_columns as to_columns, and at least one."
	}
	for i := range l.FromColumns {
		from, to := c.Table(l.From).Column(l.FromColumns[i]), c.Table(l.To).Column(l.ToColumns[i])
		if from == nil || to == nil {
			return "One of its columns does not exist."
		}
		if !canJoin(from.Type, to.Type) {
			return fmt.Sprintf("%s is of type %s and %s of type %s, which cannot be matched.", from.Name, from.Type, to.Name, to.Type)
		}
	}
	return ""
}

// canJoin allows an integer to meet text, since every integer has one spelling.
func canJoin(a, b table.Type) bool {
	return a == b || a.IsNumeric() && b.IsNumeric() || a == table.Integer && b == table.Text || a == table.Text && b == table.Integer
}

func sameJoin(a, b catalog.Link) bool {
	return a.From == b.From && a.To == b.To && slices.Equal(a.FromColumns, b.FromColumns) && slices.Equal(a.ToColumns, b.ToColumns)
}

func (c *column) referTo(parent *draft) {
	c.parent = parent
	if c.Type.IsNumeric() && c.DatePart == "" || c.says.ends(hints().WeakID) && c.mostly(isCode) {
		c.Role, c.Yes = catalog.Key, nil
	}
}

// findLinks adds links for the columns that declare none.
func (in *inference) findLinks() {
	var targets []*column
	for _, t := range in.tables {
		targets = append(targets, t.where(in.canBeOneSide)...)
	}
	for _, t := range in.tables {
		for _, from := range t.where((*column).canRefer) {
			for _, to := range in.oneSidesOf(from, targets) {
				in.catalog.Links = append(in.catalog.Links, catalog.Link{From: t.Name, FromColumns: []string{from.Name}, To: to.owner.Name, ToColumns: []string{to.Name}})
				if len(to.owner.Key) == 0 && to.identifies() {
					to.owner.Key = []string{to.Name}
				}
			}
		}
	}
}

func (c *column) canRefer() bool {
	joinable := isKey(c) || c.Role == catalog.Label || c.Role == catalog.Category && c.DatePart == "" ||
		isMeasure(c) && c.whole && c.Unit == "" && !isPlural(c.Name)
		// An id such as NIK or VIN says by itself what it belongs to.
	telling := len(c.subject) > 0 && !c.subject.is(hints().Generic) || c.says.is(hints().TellingID)
	return joinable && c.parent == nil && c.filled > 0 && telling
}

// canBeOneSide admits a table's key and the other ids and names of its rows. A column that is unique
// only by chance, such as the city of a few suppliers, is admitted only where the table has no id.
func (in *inference) canBeOneSide(c *column) bool {
	if isMeasure(c) || c.Role == catalog.Flag || c.Role == catalog.Time || c.parent != nil {
		return false
	}
	isOtherID := func(other *column) bool { return other != c && isKey(other) && !other.subject.is(hints().Generic) }
	if !c.namesRow && !c.isTableKey() && (c.Stats.Nulls > 0 || c.owner.first(isOtherID) != nil) {
		return false
	}
	in.settle(c)
	return c.isUnique()
}

// oneSidesOf returns the table of the thing that a column refers to or, without one, its side tables.
func (in *inference) oneSidesOf(from *column, targets []*column) []*column {
	byEvidence := map[evidence][]*column{}
	for _, to := range targets {
		e := from.evidenceFor(to)
		byEvidence[e] = append(byEvidence[e], to)
	}
	for e := namesTable; e > noEvidence; e-- {
		var found []*column
		best := -1.0
		for _, to := range byEvidence[e] {
			forward, backward := in.overlap([]*column{from}, []*column{to})
			switch {
			case !isContained(e, from, to, forward, backward):
			case e == sameName:
				if !in.areLinked(from.owner, to.owner) && !slices.ContainsFunc(found, func(c *column) bool { return c.owner == to.owner }) {
					found = append(found, to)
				}
			case forward+from.likeness(to) > best:
				found, best = []*column{to}, forward+from.likeness(to)
			}
		}
		if len(found) > 0 {
			if e != sameName || len(found) == 1 && found[0].isTableKey() && !from.isUnique() && from.Stats.Distinct <= found[0].Stats.Distinct {
				from.referTo(found[0].owner)
			}
			return found
		}
	}
	return nil
}

// likeness breaks ties between tables that both hold a column's values, as small integers often are.
func (c *column) likeness(to *column) (score float64) {
	if slices.Equal(c.subject, to.owner.noun) {
		score++
	}
	if slices.Equal(c.says, to.says) {
		score += 0.5
	}
	return score
}

func isContained(e evidence, from, to *column, forward, backward float64) bool {
	switch {
	case e == alikeCodes:
		return forward >= nearlyAllValues
	case slices.Equal(from.says, to.says) && backward >= nearlyAllValues:
		return true
	case e == namesTable:
		return forward >= mostValues
	}
	return forward >= nearlyAllValues
}

func (in *inference) areLinked(a, b *draft) bool {
	return slices.ContainsFunc(in.catalog.Links, func(l catalog.Link) bool {
		return l.From == a.Name && l.To == b.Name || l.From == b.Name && l.To == a.Name
	})
}
