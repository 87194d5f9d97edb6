// Package grammar combines the terms of one reading into a typed query.
//
// Rules first rewrite neighbouring terms into conditions, measures and groups. What is left is collected
// into a frame, and the frame becomes a query. A term that nothing uses fails the reading.
package grammar

import (
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/risk"
	"assay/internal/planner/instant/schema"
	"assay/internal/query"
)

// Context is what a reading is understood against.
type Context struct {
	Schema *schema.Schema
	Today  query.Date
	// Previous is the query that a follow-up edits, or nil.
	Previous *query.Query
}

// Parse is a reading that made sense, or the reason why it did not.
type Parse struct {
	Query query.Query
	// Cost grows with what had to be assumed, on the scale of lex.Reading.
	Cost float64
	// Joins is the part of Cost that is for joins to many, which assume nothing.
	Joins       float64
	Assumptions []locale.Message
	// Edits is set when the query is the previous one, changed.
	Edits bool
	// Doubtful is set when the words may as well mean something else, so that the user is asked first.
	Doubtful bool

	// LeftOut holds the statuses, such as Cancelled, that were left out unasked.
	LeftOut []any
	// Signs describes the shape of a reading that made a query. Few readings are weighed, so it is worked out on demand.
	Signs func() risk.Signs
	// Misfit is set when the reading failed.
	Misfit *Misfit
}

// Misfit says why a reading failed.
type Misfit struct {
	Reason locale.Message
	// Choices are the values that a name may mean, with Text the name as it was typed.
	Choices []string
	Text    string
	// Astray is set when the words fitted together, and made two questions or the answer to another.
	Astray bool
}

// IsAboutData reports whether the words fitted together, and asked for something that the data lacks.
func (m *Misfit) IsAboutData() bool {
	lacking := []string{"no_date", "no_fiscal", "only_years", "other_currency",
		"only_present", "no_person", "no_share", "unlinked", "which_way", "which_direction"}
	return slices.Contains(lacking, strings.TrimPrefix(m.Reason.Key, "instant."))
}

// NeedsWholeQuestion reports whether the words were a follow-up that could not be applied.
func (m *Misfit) NeedsWholeQuestion() bool { return m != nil && m.Reason.Key == "instant.ask_in_full" }

// rule rewrites the items at a position, and reports whether it did.
type rule func(r *reader, i int) bool

// stages run in order. Each applies its rules wherever they fit, until none does.
var stages = [][]rule{
	{deed, whoseThings, netOrGross, stockAtCost},
	{valueCondition, recastOpening, dropIdleWord, judgement, unitOfFigure, comingPeriod},
	{joinNameParts},
	{valueOfColumn, valueOfEntity},
	{literalCondition, missingCondition},
	{fiscalWord},
	{partOfYear, lastMonthOfName},
	{fiscalPeriod},
	{periodRange, periodBound, orMore, numberRange},
	{daysOverdue},
	{happenings, spanFigure},
	{timeCondition, timeAgainstTime},
	{valueList},
	{includingVoid},
	{valueAsNoun, betweenAsVersus},
	{nothingBut},
	{group, trendGroup},
	{flagCondition},
	{rateMeasure, amountOfNoun, compoundNoun, mostAsAggregate},
	{aggregateMeasure, trailingCount},
	{bareMeasure},
	{ratioMeasure, rankLimit},
	{moreThan},
	{threshold},
	{firstOrLast},
	{figureAsCondition},
	{negation},
	{alternatives},
}

// Read turns terms into a query.
func Read(c Context, reading lex.Reading) Parse {
	r := &reader{Context: c, terms: reading.Terms, verbs: reading.Verbs, trailing: reading.Trailing, refersBack: reading.RefersBack,
		present: reading.Present, passed: reading.Passed, items: make([]item, len(reading.Terms))}
	for i, t := range r.terms {
		r.items[i].Term = t
		if t.Corrected[0] != "" {
			r.assume("instant.corrected", "typed", t.Corrected[0], "word", t.Corrected[1])
		}
	}
	for _, rules := range stages {
		for i := 0; i < len(r.items) && r.Misfit == nil; i++ {
			if slices.ContainsFunc(rules, func(apply rule) bool { return apply(r, i) }) {
				i = max(i-2, -1)
			}
		}
	}
	if r.Misfit == nil {
		r.collect()
	}
	if r.Misfit == nil {
		r.build()
	}
	r.Signs = r.signs
	return r.Parse
}

// The classes that rules make.
const (
	classCondition lex.Class = "condition"
	classMeasure   lex.Class = "measure"
	classGroup     lex.Class = "group"
)

// item is a term, or what rules have made of several.
type item struct {
	lex.Term
	cond    *condition
	measure *measure
	group   *grouping
	// limit is the N of "top N".
	limit int
	// numbers are what a lex.Compare compares with.
	numbers []lex.Term
}

func (it item) is(classes ...lex.Class) bool { return slices.Contains(classes, it.Class) }

// isNoun reports whether the item names something that rows can be grouped by or counted as.
func (it item) isNoun() bool { return it.is(lex.Thing) && !it.Thing.IsMeasure() }

func (it item) isEntity() bool { return it.is(lex.Thing) && it.Thing.Entity != nil }

func (it item) isColumn() bool { return it.is(lex.Thing) && it.Thing.Column != nil }

func (it item) isRank() bool { return it.is(lex.Top, lex.Most, lex.Many, lex.Latest) }

func (it item) isFigure() bool { return it.is(lex.Thing) && it.Thing.IsMeasure() }

// onlyAfter reports whether no marks but the given ones stood before the item.
func (it item) onlyAfter(marks lex.Marks) bool { return it.Marks&^marks == 0 }

// continuesList reports whether the item is joined to the one before as a further member of a list.
func (it item) continuesList() bool {
	return it.After(lex.AfterAnd|lex.AfterBreak) && !it.After(lex.AfterVerb|lex.AfterWith)
}

// reader holds one reading while it is worked on.
type reader struct {
	Context
	Parse
	frame
	draft
	// terms are the reading as it came, and items what the rules have made of it so far.
	terms []lex.Term
	items []item
	// These are the lex.Reading's.
	passed     int
	present    string
	trailing   lex.Marks
	verbs      []string
	refersBack bool
	// included is the status whose every value is to be kept.
	included *schema.Thing
	basis    *basis
	// fiscal is set when years and quarters are those of the fiscal calendar.
	fiscal bool
}

// at returns the item at a position, or one of no class past either end.
func (r *reader) at(i int) item {
	if i < 0 || i >= len(r.items) {
		return item{}
	}
	return r.items[i]
}

// replace puts one item in place of those from first to last. It keeps the first one's marks.
func (r *reader) replace(first, last int, with item) bool {
	with.Marks = r.items[first].Marks
	if with.Text == "" {
		with.Text = r.items[last].Text
	}
	r.items = slices.Replace(r.items, first, last+1, with)
	return true
}

// drop removes an item. Its marks, and the given ones, pass to the next.
func (r *reader) drop(i int, marks lex.Marks) bool {
	if i+1 < len(r.items) {
		r.items[i+1].Marks |= r.items[i].Marks | marks
	}
	r.items = slices.Delete(r.items, i, i+1)
	return true
}

// fail ends the reading. The first reason stands.
func (r *reader) fail(key string, slots ...any) {
	if r.Misfit == nil {
		r.Misfit = &Misfit{Reason: locale.M("instant."+key, slots...), Astray: key == "two_questions"}
	}
}

// unplaced fails the reading over words that it has no use for.
func (r *reader) unplaced(text string) { r.fail("unplaced", "words", text) }

func (r *reader) assume(key string, slots ...any) {
	r.Assumptions = append(r.Assumptions, locale.M(key, slots...))
}
