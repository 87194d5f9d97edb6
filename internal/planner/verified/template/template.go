// Package template finds which values, numbers and periods of a question its plan was made from, so
// that the plan can serve the same question about others. Where it is in doubt, it makes no slot.
package template

import (
	"context"
	"slices"
	"strings"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/query"
	"assay/internal/sqltree"
	"assay/internal/words"
)

// These bound the work of matching. A question with more than mostSlots gets none.
const (
	MaxWords  = 100
	mostSlots = 8
)

// Origin is a confirmed question.
type Origin struct {
	Question string
	Language locale.Language
	// Plan is the plan as JSON, and Today the day for which it was made.
	Plan  []byte
	Today query.Date
}

// Template is a confirmed question with its slots. It is safe for concurrent use.
type Template struct {
	// Days are those on which the plan's fixed dates mean what the question says. A zero bound is open.
	Days query.Period

	origin  Origin
	source  *Source
	wording *Wording
	// rewordable is set when the plan may serve more than its own wording.
	rewordable bool
	// slots are in the order of the question.
	slots []slot
	// columns holds the column that each operand of the plan is compared with, where it is known.
	columns []column
}

type column struct {
	table string
	*catalog.Column
}

// slot is a part of a question that a rewording may replace.
type slot struct {
	span
	// kind is periodSlot, numberSlot, or names a column.
	kind string
	// said is what the confirmed question had.
	said filling
	// read returns what some words would put in the slot, if they fit it.
	read func(w *Wording, at span, l locale.Language) (filling, bool)
	// write puts a filling in a copy of the plan.
	write func(s *sites, f filling, today query.Date)
	// operands are the positions of those that the slot stands for.
	operands []int
}

const (
	periodSlot = "{period}"
	numberSlot = "{number}"
)

// filling is a value, a number or a period.
type filling struct {
	text   string
	number float64
	period query.Period
}

// binder matches what one question says with the sites of its plan.
type binder struct {
	*Template
	*sites
}

// New works out a question's slots.
func New(ctx context.Context, o Origin, source *Source) (*Template, error) {
	s, err := sitesOf(o.Plan)
	if err != nil {
		return nil, err
	}
	t := &Template{origin: o, source: source, wording: Read(o.Question)}
	t.rewordable = !slices.ContainsFunc(s.plan.Steps, func(step plan.Step) bool { return step.Query == nil })
	for _, operand := range s.operands {
		t.columns = append(t.columns, source.columnOf(ctx, operand))
	}
	b := binder{t, s}
	if t.rewordable && !b.hasConstants(ctx) && !b.hasTellingNames() {
		b.bind()
	}
	if !slices.ContainsFunc(t.slots, func(s slot) bool { return s.kind == periodSlot }) {
		t.Days = b.validDays()
	}
	// A cancelled parse looks like a doubt, and must not be kept as one.
	return t, ctx.Err()
}

func (b binder) bind() {
	slots, mentioned := b.valueSlots()
	numbers, periods := b.sortQuantities(b.wording.quantities(b.origin.Language, mentioned))
	slots = slices.Concat(slots, b.numberSlots(numbers), b.periodSlots(periods, numbers))
	if len(slots) <= mostSlots {
		b.slots = slices.SortedFunc(slices.Values(slots), func(x, y slot) int { return x.from - y.from })
	}
}

func (s *Source) columnOf(ctx context.Context, o operand) column {
	if o.ofInput || o.filter.Field == nil {
		return column{}
	}
	scope := query.Scope{Catalog: s.catalog, Access: access.Full("any", s.catalog.Source)}
	list, err := query.Resolve(ctx, query.Query{Dimensions: []query.Dimension{{Value: o.filter.Value}}}, scope)
	if err != nil {
		return column{}
	}
	f := list.Dimensions[0].Field
	return column{f.Table, s.catalog.Table(f.Table).Column(f.Column)}
}

// hasConstants reports whether an expression holds a literal that may depend on what a slot would
// replace, as the 365 in a daily average does. Those of plain arithmetic do not count.
func (b binder) hasConstants(ctx context.Context) bool {
	plain := []any{nil, true, false, int64(0), int64(1), int64(100), 0.0, 1.0, 100.0}
	for _, text := range b.expressions {
		if text == "" {
			continue
		}
		tree, err := sqltree.ParseExpr(ctx, text)
		if err != nil {
			return true
		}
		for node := range tree.All() {
			if !slices.Contains(plain, node.Value) {
				return true
			}
		}
	}
	return false
}

// hasTellingNames reports whether a result column's name may spell out a slot in other words, as
// "spanish sales" and "sales 2023" do. It would mislabel the figure for any other filling.
func (b binder) hasTellingNames() bool {
	for _, name := range b.names {
		w := Read(strings.Join(words.OfName(name), " "))
		if len(w.quantities(b.origin.Language, nil)) > 0 || slices.ContainsFunc(w.words, func(word string) bool {
			return !b.source.isOrdinary(word) && !slices.Contains(b.wording.words, word)
		}) {
			return true
		}
	}
	return false
}

// Plan returns the plan for the confirmed wording, with its periods counted from today.
func (t *Template) Plan(today query.Date) plan.Plan {
	s := t.copy()
	for _, slot := range t.slots {
		slot.write(s, slot.said, today)
	}
	if !today.Equal(t.origin.Today.Time) {
		for i, step := range s.plan.Steps {
			if t.addsDate(step.Title) {
				s.plan.Steps[i].Title = ""
			}
		}
	}
	return s.plan
}

// addsDate reports whether a title names a fixed period that the question does not, as "Sales in 2024"
// may for "sales last year".
func (t *Template) addsDate(title string) bool {
	w := Read(title)
	return slices.ContainsFunc(w.quantities(t.origin.Language, nil), func(q quantity) bool {
		return q.period != nil && q.period.Period.Relative == nil && len(t.wording.spansOf(w.typed(q.span))) == 0
	})
}

// fill refuses one value in two slots: "both chairs and chairs" would count two kinds where there is one.
func (t *Template) fill(fillings []filling, today query.Date) (plan.Plan, bool) {
	s := t.copy()
	s.dropTitles()
	for i, slot := range t.slots {
		for j, earlier := range t.slots[:i] {
			if earlier.kind == slot.kind && fillings[i].text != "" && fillings[i].text == fillings[j].text {
				return plan.Plan{}, false
			}
		}
		slot.write(s, fillings[i], today)
	}
	return s.plan, true
}

func (t *Template) copy() *sites {
	s, _ := sitesOf(t.origin.Plan) // New has read it once
	return s
}
