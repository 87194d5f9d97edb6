package grammar

import (
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/query"
)

// surelyIndexed is a number of values that the index holds in full, so that a word which matched none is not there.
const surelyIndexed = 1000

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
	case column.Has(catalog.Flag), noun.Verbal,
		op == query.Contains && noun.isEntity() && noun.Plural && r.at(last-1).Marks == 0 && !strings.Contains(r.at(last-1).Text, " "):
		return false
	case numeric && value.is(lex.Number):
		c.cond.filter.Values = []any{value.Number}
	case numeric && op == query.Is:
		return false
	case op == query.Is && !not && column.Column.Stats.Distinct < surelyIndexed && !column.Column.Personal &&
		(value.is(lex.Number) && (noun.isEntity() || column.Has(catalog.Category)) || value.is(lex.Literal) && !column.Has(catalog.Key)):
		r.fail("unknown", "words", "“"+value.Text+"”")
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
	if n.Money || n.Percent || next.is(lex.OrMore) || (next.isRank() || next.isEntity() && next.Plural) && next.Marks == 0 ||
		r.at(noun).Plural || next.isFigure() && next.Marks == 0 && isOneOfFew(n.Number, next.Thing) {
		return false
	}
	return r.at(noun).isColumn() && !n.After(lex.AfterWith) || n.Marks == 0 && number == noun+1
}

// missingCondition reads "email is missing" and "blank region".
func missingCondition(r *reader, i int) bool {
	column, last := r.at(i), i+1
	if next := r.at(last); column.is(lex.Missing) && next.isColumn() && (!next.isFigure() || next.Thing.Column.Stats.Nulls > 0) {
		return r.replace(i, last, conditionOn(r.at(last).Thing, query.IsNull))
	}
	op := query.IsNull
	if r.at(last).is(lex.Not) {
		op, last = query.NotNull, last+1
	}
	return column.isColumn() && r.at(last).is(lex.Missing) && r.replace(i, last, conditionOn(column.Thing, op))
}
