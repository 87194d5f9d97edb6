package infer

import (
	"slices"

	"assay/internal/catalog"
)

// findLineLinks links the tables that name one line of a document, as a return does with an order's id and
// a line number. Other pairs of ids are too often unique by chance.
func (in *inference) findLineLinks() {
	for _, lines := range in.tables {
		paper, number := lines.document(), lines.first((*column).isLineNumber)
		if paper == nil || number == nil || !lines.noun.ends(hints().Line) || !lines.noun.has(phrases{paper.subject.String()}) && !lines.noun.is(hints().Generic) {
			continue
		}
		to := []*column{paper, number}
		for _, t := range in.tables {
			if from := t.lineReference(paper); from != nil && t != lines && !in.areLinked(t, lines) && !slices.Contains(t.Rivals, lines.Name) && in.isLineOf(from, to) {
				in.catalog.Links = append(in.catalog.Links, catalog.Link{From: t.Name, FromColumns: namesOf(from), To: lines.Name, ToColumns: namesOf(to)})
			}
		}
	}
}

func (c *column) isLineNumber() bool {
	return !isMeasure(c) && c.parent == nil && c.subject.head() == "line" && c.filled > 0
}

// lineReference returns the columns that name a document and one of its lines, or nil. In a table of
// other lines, such as a shipment's, a bare line number is the row's own.
func (t *draft) lineReference(paper *column) []*column {
	id := t.first(func(c *column) bool { return isKey(c) && slices.Equal(c.subject, paper.subject) })
	number := t.first(func(c *column) bool {
		bare := len(c.subject) == 1 && !t.noun.ends(hints().Line)
		return c.isLineNumber() && (bare || c.subject[:len(c.subject)-1].endsWith(paper.subject))
	})
	if id == nil || number == nil {
		return nil
	}
	return []*column{id, number}
}

// isLineOf reports whether one pair of columns is unique, and holds nearly all the values of the other.
func (in *inference) isLineOf(from, to []*column) bool {
	if !canJoin(from[0].Type, to[0].Type) || !canJoin(from[1].Type, to[1].Type) || !in.isUnique(to[0].owner.Table, namesOf(to)) {
		return false
	}
	forward, _ := in.overlap(from, to)
	return forward >= nearlyAllValues
}
