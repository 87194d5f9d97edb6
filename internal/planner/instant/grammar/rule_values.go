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

func valueCondition(r *reader, i int) bool {
	switch it := r.at(i); it.Class {
	case lex.Above:
		return r.replace(i, i, conditionOn(it.Thing, query.Greater, 0))
	case lex.Weekdays:
		var days []any
		for day := range strings.FieldsSeq(it.Arg) {
			days = append(days, int(day[0]-'0'))
		}
		for next := r.at(i + 1); next.is(lex.Weekdays) && next.After(lex.AfterAnd|lex.AfterOr|lex.AfterBreak) && !r.mentions(lex.Versus, lex.Between); next = r.at(i + 1) {
			for day := range strings.FieldsSeq(next.Arg) {
				days = append(days, int(day[0]-'0'))
			}
			r.items = slices.Delete(r.items, i+1, i+2)
		}
		onDays := query.Filter{Part: query.DayOfWeek, Op: query.Is, Values: days}
		return r.replace(i, i, conditionItem(&condition{filter: onDays}, ""))
	case lex.Value:
		if date := r.dateCalled([]string{words.Fold(it.Values[0])}, it.Thing.Table); date != nil && date.Column.Stats.Nulls == 0 && it.Thing.IsStatus() &&
			!strings.EqualFold(it.Text, it.Values[0]) {
			r.Cost += costMixedList // every claim was submitted, whatever its status is now
		}
		r.notePartial(it.Term)
		if shared := sharedText(it.Term); shared != "" {
			return r.replace(i, i, conditionOn(it.Thing, query.Contains, shared))
		}
		var values []any
		for _, v := range slices.Concat(it.Values, alsoOwing(it.Term)) {
			values = append(values, v)
		}
		c, said := conditionOn(it.Thing, query.Is, values...), strings.ToLower(it.Text)
		c.cond.counted = said == words.Plural(strings.ToLower(it.Values[0])) && said != strings.ToLower(it.Values[0]) &&
			strings.HasSuffix(it.Thing.Name(), " type") && !r.picksGoods(c.cond) && r.rowOf(it.Thing) != nil &&
			r.rowOf(it.Thing).Is(vocabulary.Event) &&
			!r.rowOf(it.Thing).Is(vocabulary.Sum) && !says(said, vocabulary.Sum)
		return r.replace(i, i, c)
	}
	return false
}

// alsoOwing returns the other statuses of bills that are not settled, unless the one for unpaid was typed as it is stored.
func alsoOwing(t lex.Term) []string {
	status := words.Fold(t.Values[0])
	if len(t.Values) > 1 || !isOfKind(status, vocabulary.Owing) || status == words.Fold(t.Text) {
		return nil
	}
	return without(t.Thing.Column.Stats.Common, func(v string) bool {
		return words.Fold(v) != "overdue" && !isOfKind(v, vocabulary.PartPaid)
	})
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
		it.cond.counted = next.Plural && namesKindOf(next)
		return r.replace(i, i+1, it)
	}
	if !it.isColumn() {
		return false
	}
	last := i + 1
	if next.is(lex.Both) && r.at(i+2).cond.isValue() {
		r.items[i], r.items[last] = next, it
		r.items[i].Marks, r.items[last].Marks = it.Marks, 0
		return true
	} else if next.is(lex.Not) || next.is(lex.Compare) && next.Arg == string(query.Is) {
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

// valueOfEntity drops an entity's noun beside one of its names: "the artist Queen", "reports to Ana".
func valueOfEntity(r *reader, i int) bool {
	noun, value := r.at(i), r.at(i+1)
	at := i
	// "Ana's manager" is not Ana.
	if value.isEntity() && value.Marks == 0 && len(value.Thing.Via) == 0 {
		noun, value, at = value, noun, i+1
	} else if value.After(lex.AfterBreak | lex.AfterAnd | lex.AfterOf | lex.AfterFrom) {
		return false
	}
	if !noun.isEntity() || !value.cond.isValue() || len(value.cond.column.Via) > 0 || noun.Plural && len(noun.Thing.Via) == 0 ||
		r.isAskedFor(at) && (!r.at(at-1).is(lex.By) || r.at(i+1).Marks != 0) {
		return false
	}
	owner := r.Schema.EntityOf(value.cond.column)
	if owner == nil || owner.Entity != noun.Thing.Entity {
		return false
	}
	r.Cost -= bonusTogether
	value.cond.column, value.cond.named = value.cond.column.Through(noun.Thing.Via), true
	query.EachFilter([]query.Filter{value.cond.filter}, func(f *query.Filter) {
		if f.Field != nil {
			f.Field.Via = noun.Thing.Via
		}
	})
	return r.replace(i, i+1, value)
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
	if !it.is(lex.Thing) || !it.Thing.Has(catalog.Flag) {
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
	return r.replace(i, i+1, conditionItem(&condition{any: []*condition{a.cond, next.cond}}, ""))
}

// valueAsNoun lets a kind stand for the things of that kind, where a noun is due: "top 5 beverages", "per mechanic".
func valueAsNoun(r *reader, i int) bool {
	before, it, next := r.at(i-1), r.at(i), r.at(i+1)
	if !it.cond.isValue() || it.cond.named || it.cond.versus ||
		next.Marks == 0 && (next.is(lex.Thing, lex.Rows, lex.Count) || next.cond != nil) {
		return false
	}
	column := it.cond.column
	if !column.Has(catalog.Category) || column.Is(vocabulary.Place) || column.IsStatus() || r.Schema.EntityOf(column) != nil {
		return false
	}
	picked := it.Marks == 0 && (before.is(lex.Top, lex.Per, lex.Which) || isLimit(before) && (i == 1 || r.at(i-2).is(lex.Top)))
	best := it.Marks == 0 && before.isFigure() && r.at(i-2).is(lex.Most) && r.at(i-2).Text == before.Text // "heaviest dog"
	listed := before.is(lex.List) && r.Previous == nil && (!r.hasMeasureWord() || next.After(lex.AfterWith)) &&
		!r.mentions(lex.By, lex.Per, lex.Trend, lex.Period, lex.Versus)
	noun := r.onlyThing(func(t *schema.Thing) bool {
		return t.Entity != nil && t.Table == column.Table && len(t.Via) == 0 && !t.Is(vocabulary.Event) &&
			(t.IsRow() && len(t.Entity.Label) > 0 || t.Is(vocabulary.Goods) && column.Is(vocabulary.Grouping) ||
				t.Is(vocabulary.Staff) && says(column.Name(), vocabulary.Post))
	})
	if !picked && !listed && !best || noun == nil || r.anyItem(func(o item) bool { return noun.Same(o.Thing) }) {
		return false
	}
	r.Cost += costDefault
	term := lex.Term{Class: lex.Thing, Thing: noun, Text: it.Text, Plural: !best && !before.is(lex.Which)}
	r.items = slices.Insert(r.items, i+1, item{Term: term})
	return true
}

// betweenAsVersus reads "the split between cash and card" as the two side by side, and "the difference between budget and
// cost" as one less the other.
func betweenAsVersus(r *reader, i int) bool {
	before, a, b := r.at(i-1), r.at(i+1), r.at(i+2)
	switch {
	case !r.at(i).is(lex.Between):
	case before.is(lex.Versus) && a.isFigure() && b.isFigure() && b.After(lex.AfterAnd):
		r.items = slices.Replace(r.items, i-1, i+2, a, item{Term: lex.Term{Class: lex.Minus, Text: before.Text}})
		return true
	case a.cond.isValue() && len(a.cond.members) > 1 && (r.mentions(lex.Versus, lex.Share) || r.at(i).After(lex.AfterGap)):
		r.items[i].Class = lex.Versus
		return true
	}
	return false
}
