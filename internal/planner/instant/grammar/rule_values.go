package grammar

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/query"
	"assay/internal/words"
)

// isYesNo reports whether the condition describes rows as an adjective does.
func (c *condition) isYesNo() bool { return !c.isValue() || c.column.Has(catalog.Flag) }

// figure returns the figure that the condition compares, or nil.
func (c *condition) figure() *measure {
	if c.threshold == nil {
		return nil
	}
	return c.threshold.measure
}

func conditionItem(c *condition, text string) item {
	return item{Term: lex.Term{Class: classCondition, Text: text}, cond: c}
}

func notNull(column *schema.Thing) query.Filter {
	return conditionOn(column, query.NotNull).cond.filter
}

func conditionOn(column *schema.Thing, op query.Op, values ...any) item {
	value, _ := column.Value()
	return conditionItem(&condition{column: column, filter: query.Filter{Value: value, Op: op, Values: values}}, "")
}

func valueCondition(r *reader, i int) bool {
	switch it := r.at(i); it.Class {
	case lex.Above:
		return r.replace(i, i, conditionOn(it.Thing, query.Greater, 0))
	case lex.Weekdays:
		var days []any
		for day := range strings.FieldsSeq(it.Arg) {
			days = append(days, int(day[0]-'0'))
		}
		onDays := query.Filter{Part: query.DayOfWeek, Op: query.Is, Values: days}
		return r.replace(i, i, conditionItem(&condition{filter: onDays}, ""))
	case lex.Value:
		r.notePartial(it.Term)
		if shared := sharedText(it.Term); shared != "" {
			return r.replace(i, i, conditionOn(it.Thing, query.Contains, shared))
		}
		values := make([]any, len(it.Values))
		for j, v := range it.Values {
			values[j] = v
		}
		return r.replace(i, i, conditionOn(it.Thing, query.Is, values...))
	}
	return false
}

// sharedText returns the words that many matched values all hold, when these are too long to turn up inside other words.
func sharedText(t lex.Term) string {
	const fewValues, shortest = 3, 7
	text := words.Singular(strings.ToLower(t.Text))
	lacksText := func(v string) bool { return !strings.Contains(strings.ToLower(v), text) }
	if len(t.Values) <= fewValues || len(text) < shortest || slices.ContainsFunc(t.Values, lacksText) {
		return ""
	}
	return text
}

// notePartial takes a part of a name for all the goods that have it, but asks which person or company is meant.
func (r *reader) notePartial(t lex.Term) {
	if !t.Partial || len(t.Values) == 1 {
		return
	}
	owner := r.Schema.EntityOf(t.Thing)
	if t.Thing.IsParty() || t.Thing.Is(vocabulary.Place) || owner != nil && owner.IsParty() {
		reason := locale.M("instant.which_value", "words", t.Text, "count", len(t.Values))
		r.Misfit = &Misfit{Reason: reason, Choices: t.Values, Text: t.Text}
		return
	}
	r.assume("instant.every_match", "count", len(t.Values), "words", t.Text)
}

// joinNameParts reads a first name and a last name as one person.
func joinNameParts(r *reader, i int) bool {
	a, b := r.at(i).cond, r.at(i+1).cond
	if !a.isValue() || !b.isValue() || r.at(i+1).Marks != 0 || a.column.Same(b.column) || a.filter.All != nil {
		return false
	}
	if owner := r.Schema.EntityOf(a.column); owner == nil || !owner.Same(r.Schema.EntityOf(b.column)) {
		return false
	}
	r.Cost -= bonusTogether
	a.filter = query.Filter{All: []query.Filter{a.filter, b.filter}}
	return r.replace(i, i+1, r.at(i))
}

// valueOfColumn drops a column's name beside its own value: "the West region", "segment is not Consumer".
func valueOfColumn(r *reader, i int) bool {
	it, next := r.at(i), r.at(i+1)
	if it.cond.isValue() && next.isColumn() && next.Marks == 0 && next.Thing.Same(it.cond.column) {
		r.Cost -= bonusTogether
		return r.replace(i, i+1, it)
	}
	if !it.isColumn() {
		return false
	}
	last := i + 1
	if next.is(lex.Not) || next.is(lex.Compare) && next.Arg == string(query.Is) {
		last++
	}
	value := r.at(last)
	if !value.cond.isValue() || !value.cond.column.Same(it.Thing) || next.After(lex.AfterBreak|lex.AfterAnd) {
		return false
	}
	if r.isAskedFor(i) && (next.Marks != 0 || last > i+1) {
		return false
	}
	r.Cost -= bonusTogether
	value.cond.filter.Not, value.cond.named = next.is(lex.Not), true
	return r.replace(i, last, value)
}

// isAskedFor reports whether the noun at a position is what the question counts, lists or groups by.
func (r *reader) isAskedFor(i int) bool {
	before := r.at(i - 1)
	return before.is(lex.By, lex.Per, lex.Which, lex.Count, lex.Distinct, lex.Top, lex.Number) && r.at(i).onlyAfter(lex.AfterOf)
}

// valueOfEntity drops an entity's noun beside one of its names: "the artist Queen", "reports to Ana".
func valueOfEntity(r *reader, i int) bool {
	noun, value := r.at(i), r.at(i+1)
	at := i
	if value.isEntity() && value.Marks == 0 {
		noun, value, at = value, noun, i+1
	} else if value.After(lex.AfterBreak | lex.AfterAnd | lex.AfterOf | lex.AfterFrom) {
		return false
	}
	if !noun.isEntity() || !value.cond.isValue() || noun.Plural && len(noun.Thing.Via) == 0 || r.isAskedFor(at) {
		return false
	}
	owner := r.Schema.EntityOf(value.cond.column)
	if owner == nil || owner.Entity != noun.Thing.Entity {
		return false
	}
	r.Cost -= bonusTogether
	value.cond.column = value.cond.column.Through(noun.Thing.Via)
	eachField(&value.cond.filter, func(f *query.Field) { f.Via = noun.Thing.Via })
	return r.replace(i, i+1, value)
}

func eachField(f *query.Filter, visit func(*query.Field)) {
	if f.Field != nil {
		visit(f.Field)
	}
	for i := range f.All {
		eachField(&f.All[i], visit)
	}
}

// literalCondition reads a value that is typed out after its column or entity: "invoice 1042", "name containing 'co'".
func literalCondition(r *reader, i int) bool {
	noun, last, op := r.at(i), i+1, query.Is
	if !noun.isNoun() || noun.Thing.Has(catalog.Time) || noun.Loose {
		return false
	}
	not := r.at(last).is(lex.Not)
	if not {
		last++
	}
	if next := r.at(last); next.is(lex.Text) || next.is(lex.Compare) && next.Arg == string(query.Is) {
		op, last = query.Op(next.Arg), last+1
	}
	value := r.at(last)
	column := r.identifier(noun, value, op)
	if column == nil || value.After(lex.AfterBreak|lex.AfterAnd) || value.is(lex.Number) && !r.isCodeOf(i, last) {
		return false
	}
	c := conditionOn(column, op, value.Text)
	switch numeric := column.Column.Type.IsNumeric(); {
	case column.Has(catalog.Flag):
		return false
	case numeric && value.is(lex.Number):
		c.cond.filter.Values = []any{value.Number}
	case numeric && op == query.Is:
		return false
	}
	c.cond.filter.Not = not
	if noun.isEntity() && (noun.Plural || r.isAskedFor(i)) {
		return r.replace(i+1, last, c)
	}
	return r.replace(i, last, c)
}

// identifier returns the column that a typed value belongs to: the noun's own, or its entity's key or label.
func (r *reader) identifier(noun, value item, op query.Op) *schema.Thing {
	if !value.is(lex.Literal, lex.Number) {
		return nil
	}
	e, hasDigit := noun.Thing.Entity, strings.ContainsAny(value.Text, "0123456789")
	switch {
	case e == nil:
		return noun.Thing
	case len(e.Label) == 1 && value.is(lex.Literal) && (op != query.Is || !hasDigit):
		return r.Schema.ColumnThing(e.Table, e.Label[0]).Through(noun.Thing.Via)
	case len(e.Key) == 1 && (op != query.Contains || hasDigit):
		return r.Schema.ColumnThing(e.Table, e.Key[0]).Through(noun.Thing.Via)
	}
	return nil
}

// isCodeOf reports whether the number after a noun names one such thing, and is no amount or count.
func (r *reader) isCodeOf(noun, number int) bool {
	n, next := r.at(number), r.at(number+1)
	if n.Money || n.Percent || next.is(lex.OrMore) || next.isRank() && next.Marks == 0 || r.at(noun).Plural {
		return false
	}
	return r.at(noun).isColumn() && !n.After(lex.AfterWith) || n.Marks == 0 && number == noun+1
}

// missingCondition reads "email is missing" and "blank region".
func missingCondition(r *reader, i int) bool {
	column, last := r.at(i), i+1
	if column.is(lex.Missing) && r.at(last).isColumn() {
		return r.replace(i, last, conditionOn(r.at(last).Thing, query.IsNull))
	}
	op := query.IsNull
	if r.at(last).is(lex.Not) {
		op, last = query.NotNull, last+1
	}
	return column.isColumn() && r.at(last).is(lex.Missing) && r.replace(i, last, conditionOn(column.Thing, op))
}

// valueList joins values of one column: "Germany, France or Spain", "DSL vs fiber".
func valueList(r *reader, i int) bool {
	a, last := r.at(i).cond, i+1
	versus := r.at(last).is(lex.Versus)
	if versus {
		last++
	}
	next := r.at(last)
	b := next.cond
	if !a.isValue() || !b.isValue() || b.filter.Not || !r.sameKind(a.column, b.column) {
		return false
	}
	if a.column.Has(catalog.Flag) && !versus || !a.column.Same(b.column) && (a.named || b.named) {
		return false
	}
	joined := next.After(lex.AfterAnd|lex.AfterOr) || next.Marks == lex.AfterBreak
	if !versus && !joined && !slices.ContainsFunc(r.items[:i], func(it item) bool { return it.is(lex.Versus) }) {
		return false
	}
	r.Cost -= bonusTogether
	if a.members == nil {
		first := *a
		a.members = []*condition{&first}
	}
	a.members, a.versus, a.marks = append(a.members, b), a.versus || versus, next.Marks
	not := a.filter.Not
	if a.filter.Not = false; a.filter.Op == query.Is && b.filter.Op == query.Is && a.column.Same(b.column) {
		a.filter.Values = slices.Concat(a.filter.Values, b.filter.Values)
	} else {
		a.filter = query.Filter{Any: []query.Filter{a.filter, b.filter}}
	}
	a.filter.Not = not
	return r.replace(i, last, r.at(i))
}

// flagCondition reads a yes/no column as an adjective: "disputed invoices".
func flagCondition(r *reader, i int) bool {
	it := r.at(i)
	asked := r.at(i-1).is(lex.Which) && strings.HasSuffix(words.Fold(it.Text), "status")
	if !it.is(lex.Thing) || !it.Thing.Has(catalog.Flag) || asked {
		return false
	}
	return r.replace(i, i, conditionOn(it.Thing, query.Is, true))
}

// alternatives joins conditions on different columns that "or" stands between.
func alternatives(r *reader, i int) bool {
	a, next := r.at(i), r.at(i+1)
	if a.cond == nil || next.cond == nil || !next.After(lex.AfterOr) || a.cond.period != nil && next.cond.period != nil {
		return false
	}
	if a.cond.isValue() && next.cond.isValue() && !a.cond.isYesNo() {
		r.Cost += costMixedList
	}
	return r.replace(i, i+1, conditionItem(&condition{any: []*condition{a.cond, next.cond}}, ""))
}
