package infer

import (
	"slices"
	"strings"

	"assay/internal/catalog"
)

// chooseTime picks the date that a period means, and finds out whether the table holds snapshots.
func (t *draft) chooseTime() {
	if t.Snapshot == "" {
		if c := t.first(func(c *column) bool { return c.Role == catalog.Time && c.says.has(hints().Snapshot) }); c != nil {
			t.Snapshot = c.Name
		}
	}
	if t.Time == "" {
		t.Time = t.Snapshot
	}
	if c := t.best((*column).eventScore); c != nil && t.Time == "" {
		t.Time = c.Name
	}
	if t.Snapshot == "" {
		t.findBalances()
	}
}

// deferToHeader leaves lines without a time when theirs is only a later date, such as that of shipping,
// so that a period means their order's date.
func (t *draft) deferToHeader(declared *catalog.Table) {
	paper, date := t.document(), t.column(t.Time)
	if paper != nil && paper.parent != nil && paper.parent.Time != "" && date != nil && declared.Time == "" &&
		date.eventScore() >= pendingDate && date.eventScore() <= laterDate && t.about().ends(hints().Line) {
		t.Time = ""
	}
}

// The kinds of date, from the least likely to be what a period means.
const (
	neverMeant = iota
	yearAlone
	pendingDate
	plannedDate
	laterDate
	otherDate
	startDate
	plainDate
	eventDate
	ownDate
	occasionDate
)

// eventScore ranks the dates of a row by how likely each is the day that the row happened.
func (c *column) eventScore() int {
	h := hints()
	switch {
	case c.Role != catalog.Time && c.DatePart != "year", c.says.has(h.Birth), c.says.has(h.Audit), c.filled == 0 && c.owner.Rows > 0:
		return neverMeant
	case c.DatePart == "year":
		return yearAlone
	}
	about := c.says.without(h.Moment)
	own := slices.Concat(c.owner.noun, c.owner.keySubject())
	switch {
	case about.has(h.Occasion) && c.Stats.Nulls == 0 && c.owner.first(isBookedDate) != nil && !isBookedDate(c):
		// What is booked ahead is earned, and counted, on its own day.
		return occasionDate
		// A prefix also joins "ship date" to a table of shipments.
	case len(about) == 1 && slices.ContainsFunc(own, func(word string) bool { return strings.HasPrefix(word, about[0]) }):
		return ownDate
	case about.has(h.Planned):
		return plannedDate
	case about.has(h.Later) && c.Stats.Nulls > 0:
		return pendingDate
	case about.has(h.Later):
		return laterDate
	case about.has(h.Event):
		return eventDate
	case len(about) == 0:
		return plainDate
	case about.has(h.Start):
		return startDate
	case c.Stats.Nulls > 0:
		// What some rows have not come to yet is no day that each of them happened.
		return pendingDate
	}
	return otherDate
}

func (t *draft) keySubject() name {
	if key := t.key(); key != nil {
		return key.subject
	}
	return nil
}

// findBalances looks for balances or stock levels that are stated again on each date. A table of nothing
// else is a snapshot. Beside amounts that do add up over time, they are averaged instead.
func (t *draft) findBalances() {
	h := hints()
	date := t.column(t.Time)
	if date == nil || date.Role != catalog.Time {
		return
	}
	isLevel := func(c *column) bool {
		return isMeasure(c) && !c.Averaged && !c.says.has(h.Movement) && (c.says.has(h.Level) || t.noun.has(h.Level) && !t.noun.has(h.Movement) && c.Stats.Min >= 0)
	}
	levels := t.where(isLevel)
	if !t.noun.has(h.Snapshot) && (len(levels) == 0 || !t.restates(date)) {
		return
	}
	flows := t.where(func(c *column) bool {
		return isMeasure(c) && !isLevel(c) && !c.Averaged && (c.says.has(h.Movement) || c == t.measure(h.Sales) || c.says.is(phrases{"amount", "quantity"}))
	})
	if len(flows) == 0 || t.noun.has(h.Snapshot) {
		t.Snapshot = date.Name
		return
	}
	for _, c := range levels {
		c.Averaged = true
	}
}

// restates reports whether most of the table's things appear on most of its dates.
func (t *draft) restates(date *column) bool {
	things := int64(1)
	for _, c := range t.columns {
		switch subject := c.subject; {
		case c.Role == catalog.Key && subject.ends(hints().Document):
			return false
		case c.Role == catalog.Key && (len(subject) == 0 || subject.is(hints().Generic)):
		case c.Role == catalog.Key, c.Role == catalog.Category && c.DatePart == "", c.Role == catalog.Label && c.says.ends(hints().Name):
			things = max(things, c.Stats.Distinct)
		}
	}
	return date.Stats.Distinct > 1 && 2*t.Rows >= 3*things && 2*t.Rows > things*date.Stats.Distinct
}

func isBookedDate(c *column) bool {
	return c.Role == catalog.Time && c.says.has(phrases{"booked", "booking", "reserved"})
}
