package lex

import (
	"slices"
	"strings"
	"unicode"

	"assay/internal/catalog"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/values"
	"assay/internal/words"
)

const (
	longestValue  = 14
	costValue     = 0.1
	costAlias     = 0.2
	costLabel     = 0.15
	costPartial   = 0.7
	costOrdinary  = 1.6 // ordinary words, such as "money", that happen to be some title
	fewCategories = 60
)

func (q *Question) addValues(from int) {
	first := q.tokens[from]
	if !first.isWord() || first.quote > 0 && from > 0 && q.tokens[from-1].quote == first.quote {
		return
	}
	for to := from + 1; to <= min(len(q.tokens), from+longestValue) && q.tokens[to-1].quote == first.quote; to++ {
		if first.quote > 0 && to < len(q.tokens) && q.tokens[to].quote == first.quote || first.quote == 0 && !q.tokens[to-1].isWord() {
			continue
		}
		said := strings.Join(q.words(from, to), " ")
		phrase := words.OfText(said)
		found := q.index.Find(phrase)
		if typed := q.typed(from, to); len(found) == 0 && !strings.EqualFold(typed, said) && first.typo == "" {
			found = q.index.Find(words.OfText(typed))
		}
		q.addMatches(from, to, found, 0)
		if !slices.ContainsFunc(found, func(m values.Match) bool { return m.Whole }) {
			q.addAliases(from, to, strings.Join(phrase, " "))
		}
	}
}

func (q *Question) addAliases(from, to int, phrase string) {
	// "Us" is a country only in capitals, or as "the US".
	// "Current" is a status only before a noun.
	if (q.marksOf(from, to) != 0 && (len(phrase) <= 2 || !q.describes(to)) ||
		len(phrase) <= 2 && (q.isGrammar(phrase) || words.IsKnown(phrase)) || IsDenial(phrase) && len(phrase) > 2) && !q.isShouted(from, to) {
		return
	}
	aliases := vocabulary.OfBusiness().Aliases(phrase)
	if english := strings.Join(inEnglish(strings.Fields(phrase+" ")), " "); english != phrase {
		aliases = append(slices.Clip(aliases), english)
	}
	var found []values.Match
	for _, alias := range aliases {
		for _, m := range q.index.Find(strings.Fields(alias)) {
			// A one-letter alias holds only where the column has hardly any other value, as F and M.
			column := q.schema.ColumnThing(m.Table, m.Column)
			fits := column != nil && column.Has(catalog.Category, catalog.Flag) && (len(alias) > 1 || column.Column.Stats.Distinct <= 3)
			if m.Whole && fits && !slices.Contains(found, m) {
				found = append(found, m)
			}
		}
	}
	extra := costAlias
	if q.marksOf(from, to) != 0 {
		extra = 0
	}
	q.addMatches(from, to, slices.DeleteFunc(found, func(m values.Match) bool { return !m.Whole }), extra)
}

// addStatus reads a quoted word of an idiom as a whole value of a category, however that is spelled.
func (q *Question) addStatus(at int) {
	found := q.glossary().find(q.words(at, at+1))
	for _, alias := range vocabulary.OfBusiness().Aliases(q.tokens[at].word) {
		found = append(found, q.glossary().find(strings.Fields(alias))...)
	}
	q.addMatches(at, at+1, slices.DeleteFunc(found, func(m values.Match) bool { return !m.Whole }), 0)
}

// addMatches adds one meaning for each column that holds the phrase: its whole matches, or else its partial ones.
func (q *Question) addMatches(from, to int, found []values.Match, extra float64) {
	var terms []Term
	var cut []*schema.Thing
	var column *schema.Thing
	for at, m := range found {
		if at == 0 || m.Table != found[at-1].Table || m.Column != found[at-1].Column {
			if column = q.schema.ColumnThing(m.Table, m.Column); column != nil && q.repeatsKey(column) {
				column = nil
			}
		}
		if column == nil {
			continue
		}
		i := slices.IndexFunc(terms, func(t Term) bool { return t.Thing == column })
		switch {
		case i < 0:
			terms = append(terms, Term{Class: Value, Thing: column, Values: []string{m.Value}, Partial: !m.Whole})
		case terms[i].Partial == !m.Whole && !slices.Contains(terms[i].Values, m.Value):
			terms[i].Values = append(terms[i].Values, m.Value)
		}
		if m.Cut && !m.Whole {
			cut = append(cut, column)
		}
	}
	for _, term := range terms {
		if cost, ok := q.valueCost(from, to, term); ok && (!term.Partial || !slices.Contains(cut, term.Thing)) {
			term.Stretched = term.Partial && extra > 0
			q.add(from, to, costTerm+cost+extra, term)
		}
	}
}

// repeatsKey reports whether a column only points at another table's key, whose own values stand for it.
func (q *Question) repeatsKey(column *schema.Thing) bool {
	link := q.schema.LinkFrom(column.Table.Name, column.Column.Name)
	if link != nil {
		return !q.schema.IsSparse(catalog.Path{{Link: link}}) && column.Has(catalog.Key)
	}
	return slices.ContainsFunc(q.schema.Links, func(l catalog.Link) bool {
		return l.To == column.Table.Name && slices.Equal(l.ToColumns, []string{column.Column.Name}) &&
			(q.schema.IsSparse(catalog.Path{{Link: &l}}) || !q.schema.ColumnThing(l.From, l.FromColumns[0]).Has(catalog.Key))
	})
}

// valueCost says how far-fetched it is that the words mean the value, and whether they can at all.
func (q *Question) valueCost(from, to int, term Term) (float64, bool) {
	column, said := term.Thing, q.words(from, to)
	grammar, ordinary := every(said, q.isGrammar), every(said, q.isOrdinary)
	padding := q.marksOf(from, to) != 0
	cost := q.columnCost(column)
	switch {
	case q.tokens[from].quote > 0 && !term.Partial:
		return cost - costValue, true
	case !term.Partial && isCode(q.typed(from, to)):
		return cost, true
	case term.Partial:
		ordinary = ordinary && (grammar || !opens(said, term.Values))
		return cost + costPartial, q.fitsCompany(from, to, term) && q.canBePart(from, to, term, ordinary)
	case q.isBeside(from, to, column):
		return costOverPadding(cost, padding), true
	case needsColumn(column, said, grammar):
		return 0, false
	case grammar && hasFewValues(column) && (len(said) > 1 && q.isPadding(from, to) || column.IsStatus() && q.standsAsState(from, to)):
		// "On hold" is made of small words, and "placed" is a status in "placed orders".
		return costOverPadding(cost, true), true
	case grammar && len(said) == 1 && (len(said[0]) <= 2 || padding):
		// "IN" and "OR" are states only in capitals.
		return costOverPadding(cost, padding), q.isShouted(from, to)
	case ordinary && !hasFewValues(column) && (grammar || !q.isCapitalised(from)):
		// The more words, the less likely that they are a title by chance.
		const longest, perWord = 3, 0.5
		return cost + costOrdinary - perWord*float64(min(len(said), longest)-1), !grammar || len(said) >= longest || q.isCapitalised(from)
	}
	return cost, true
}

// isPadding reports whether each word is a small one.
func (q *Question) isPadding(from, to int) bool {
	for at := from; at < to; at++ {
		if q.marksOf(at, at+1) == 0 {
			return false
		}
	}
	return true
}

// describes reports whether a word that ends at a token stands as an adjective, before an entity.
func (q *Question) describes(end int) bool {
	return end < len(q.tokens) && slices.ContainsFunc(q.edges[end], func(e edge) bool {
		return e.terms[0].Class == Thing && e.terms[0].Thing.Entity != nil
	})
}

// columnCost prefers a category or a company to a thing of the same name, and that to other text.
func (q *Question) columnCost(column *schema.Thing) float64 {
	switch owner := q.schema.EntityOf(column); {
	case hasFewValues(column) && (owner != nil || !column.Has(catalog.Label)), owner != nil && owner.IsParty():
		return costValue
	case owner != nil:
		return costValue + costLabel
	}
	return costValue + 2*costLabel
}

// costOverPadding lets a value beat the small word that it looks like, as in "grade A".
func costOverPadding(cost float64, padding bool) float64 {
	if padding {
		return costMark - costTerm - costAlias
	}
	return cost
}

// needsColumn reports whether a value, such as "yes" or 12, says nothing unless its column is named.
func needsColumn(column *schema.Thing, said []string, grammar bool) bool {
	const shortestCode = 5
	yesOrNo := column.Has(catalog.Flag) && len(said) == 1 && (grammar || len(vocabulary.OfBusiness().Aliases(said[0])) > 0)
	return yesOrNo || isDigits(strings.Join(said, "")) && len(said[0]) < shortestCode
}

func hasFewValues(column *schema.Thing) bool {
	return column.Has(catalog.Category, catalog.Flag, catalog.Label) && column.Column.Stats.Distinct <= fewCategories
}

// isOrdinary reports whether a word has a meaning other than as part of a value.
func (q *Question) isOrdinary(word string) bool {
	return q.isGrammar(word) || vocabulary.OfBusiness().Knows(word) || q.schema.HasWord(word)
}

func every(all []string, test func(string) bool) bool {
	return !slices.ContainsFunc(all, func(word string) bool { return !test(word) })
}

// isBeside reports whether the column, or its entity, is named next to the phrase, give or take an "is".
func (q *Question) isBeside(from, to int, column *schema.Thing) bool {
	owner := q.schema.EntityOf(column)
	for start, edges := range q.edges {
		for _, e := range edges {
			t := e.terms[0]
			if t.Class != Thing || !t.Thing.Same(column) && (!t.Thing.Same(owner) || t.Plural) {
				continue
			}
			joined := e.end == from-1 && (q.marksOf(e.end, from)&AfterVerb != 0 || q.tokens[e.end].word == "=")
			// An article before its noun is no value, though some grade is "A".
			if q.marksOf(from, to) != 0 && !q.isCapitalised(from) {
				return false
			}
			if e.end == from || joined || start == to && q.marksOf(from, to) == 0 && !q.isGrammar(q.tokens[from].word) {
				return true
			}
		}
	}
	return false
}

func (q *Question) isCapitalised(at int) bool {
	return at > 0 && unicode.IsUpper([]rune(q.typed(at, at+1))[0]) && q.text != strings.ToUpper(q.text)
}

func (q *Question) isShouted(from, to int) bool {
	typed := q.typed(from, to)
	return len(typed) > 1 && typed == strings.ToUpper(typed) && q.text != strings.ToUpper(q.text)
}

// standsAsState reports whether a small word stands where only a state can: before a noun, or after "on" or "in".
func (q *Question) standsAsState(from, to int) bool {
	goesOn := from > 0 && to >= len(q.tokens)-1 && vocabulary.OfBusiness().Is(q.tokens[from-1].word, vocabulary.Ongoing)
	return q.describes(to) || goesOn || from > 0 && q.marksOf(from, to) == AfterVerb && slices.Contains([]string{"on", "in"}, q.tokens[from-1].word)
}
