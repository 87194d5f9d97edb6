package lex

import (
	"cmp"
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
	costLabel     = 0.15 // the name of a thing, where a category or a company has the same; twice for other text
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
		phrase := words.OfText(strings.Join(q.words(from, to), " "))
		found := q.index.Find(phrase)
		if typed := words.OfText(q.typed(from, to)); len(found) == 0 && !slices.Equal(typed, phrase) && first.typo == "" {
			found = q.index.Find(typed)
		}
		q.addMatches(from, to, found, 0)
		if !slices.ContainsFunc(found, func(m values.Match) bool { return m.Whole }) {
			q.addAliases(from, to, strings.Join(phrase, " "))
		}
	}
}

func (q *Question) addAliases(from, to int, phrase string) {
	// "Us" is a country only in capitals, or as "the US".
	if (q.marksOf(from, to) != 0 || len(phrase) <= 2 && (q.isGrammar(phrase) || words.IsKnown(phrase))) && !q.isShouted(from, to) {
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
			if m.Whole && column != nil && column.Has(catalog.Category, catalog.Flag) && (len(alias) > 1 || column.Column.Stats.Distinct <= 3) &&
				!slices.Contains(found, m) {
				found = append(found, m)
			}
		}
	}
	if len(found) == 0 && !q.isGrammar(phrase) && !q.schema.HasWord(phrase) {
		// "Cancellations" are the rows whose status is Cancelled.
		for _, form := range q.schema.ValueForms(phrase) {
			found = append(found, q.index.Find(words.OfText(form))...)
		}
	}
	q.addMatches(from, to, slices.DeleteFunc(found, func(m values.Match) bool { return !m.Whole }), costAlias)
}

// addMatches adds one meaning for each column that holds the phrase: its whole matches, or else its partial ones.
func (q *Question) addMatches(from, to int, found []values.Match, extra float64) {
	var terms []Term
	var cut []*schema.Thing
	for _, m := range found {
		column := q.schema.ColumnThing(m.Table, m.Column)
		if column == nil || q.repeatsKey(column) {
			continue
		}
		i := slices.IndexFunc(terms, func(t Term) bool { return t.Thing == column })
		switch {
		case i < 0:
			terms = append(terms, Term{Class: Value, Thing: column, Values: []string{m.Value}, Partial: !m.Whole})
		case terms[i].Partial == !m.Whole:
			terms[i].Values = append(terms[i].Values, m.Value)
		}
		if m.Cut && !m.Whole {
			cut = append(cut, column)
		}
	}
	for _, term := range terms {
		if cost, ok := q.valueCost(from, to, term); ok && (!term.Partial || !slices.Contains(cut, term.Thing)) {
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
		from := q.schema.ColumnThing(l.From, l.FromColumns[0])
		return l.To == column.Table.Name && slices.Equal(l.ToColumns, []string{column.Column.Name}) &&
			(q.schema.IsSparse(catalog.Path{{Link: &l}}) || !from.Has(catalog.Key))
	})
}

// valueCost says how far-fetched it is that the words mean the value, and whether they can at all.
func (q *Question) valueCost(from, to int, term Term) (float64, bool) {
	column, said := term.Thing, q.words(from, to)
	business := vocabulary.OfBusiness()
	grammar := !slices.ContainsFunc(said, func(w string) bool { return !q.isGrammar(w) })
	ordinary := !slices.ContainsFunc(said, func(w string) bool { return !q.isGrammar(w) && !business.Knows(w) && !q.schema.HasWord(w) })
	category := column.Has(catalog.Category, catalog.Flag, catalog.Label) && column.Column.Stats.Distinct <= fewCategories
	cost := costValue
	switch owner := q.schema.EntityOf(column); {
	case category && (owner != nil || !column.Has(catalog.Label)), owner != nil && owner.IsParty():
	case owner != nil:
		cost += costLabel
	default:
		cost += 2 * costLabel
	}
	switch {
	case q.tokens[from].quote > 0 && !term.Partial:
		return cost - costValue, true
	case term.Partial:
		return cost + costPartial, q.fitsCompany(from, to, term) && q.canBePart(from, to, column, category, ordinary && (grammar || !opens(said, term.Values)))
	case q.isBeside(from, to, column):
		// "Grade A", "churn is no": beside its column, a value beats the small word that it looks like.
		return map[bool]float64{true: costMark - costTerm - 0.2, false: cost}[q.marksOf(from, to) != 0], true
	case column.Has(catalog.Flag) && len(said) == 1 && (grammar || len(business.Aliases(said[0])) > 0), isDigits(strings.Join(said, "")) && len(said[0]) < 5:
		return 0, false
	case grammar && len(said) == 1 && (len(said[0]) <= 2 || q.marksOf(from, to) != 0):
		return map[bool]float64{true: costMark - costTerm - 0.1, false: cost}[q.marksOf(from, to) != 0], q.isShouted(from, to)
	case ordinary && !category && !(q.isCapitalised(from) && !grammar):
		return cost + costOrdinary - 0.5*float64(min(len(said), 3)-1), !grammar || len(said) > 2 || q.isCapitalised(from)
	}
	return cost, true
}

// fitsCompany reports whether one word can stand for a company: "Summit" can for Summit Bikes, and "bike" cannot.
func (q *Question) fitsCompany(from, to int, term Term) bool {
	owner := cmp.Or(q.schema.EntityOf(term.Thing), term.Thing)
	if to-from > 1 || !owner.IsParty() || term.Thing.Column.Personal || owner.Is(vocabulary.Staff) || q.isCapitalised(from) {
		return true
	}
	word := q.tokens[from].word
	return slices.ContainsFunc(term.Values, func(v string) bool {
		parts := words.OfText(v)
		return slices.Contains(parts[:len(parts)-1], word)
	}) || len(term.Values) > 1 && slices.Contains(words.OfText(term.Values[0]), word)
}

// opens reports whether several words are how every one of the values starts.
func opens(said, values []string) bool {
	return len(said) > 1 && !slices.ContainsFunc(values, func(v string) bool {
		return !strings.HasPrefix(strings.Join(words.OfText(v), " "), strings.Join(said, " "))
	})
}

// canBePart reports whether words can stand for the longer values that hold them, as "cakestand" can and "stock" cannot.
func (q *Question) canBePart(from, to int, column *schema.Thing, category, ordinary bool) bool {
	first, last := q.tokens[from], q.tokens[to-1]
	if column.Has(catalog.Key, catalog.Flag) || len(q.typed(from, to)) < 3 {
		return false
	}
	if first.quote > 0 {
		return true
	}
	single := to-from == 1
	if q.marksOf(from, from+1) != 0 || q.marksOf(to-1, to) != 0 || single && (q.isGrammar(first.word) || q.schema.HasWord(first.word)) {
		return false
	}
	if category && !column.Has(catalog.Label) {
		// "Won" can stand for the stage Closed Won.
		return !single || column.IsStatus() || !vocabulary.OfBusiness().Is(words.Singular(first.word), vocabulary.Everyday) && len(vocabulary.OfBusiness().Synonyms(first.word)) == 0
	}
	// Of free text, only the names of things are searched by their parts.
	named := q.schema.EntityOf(column) != nil || column.IsParty() || q.schema.IsGoods(column)
	verb := single && (strings.HasSuffix(last.word, "ed") || strings.HasSuffix(last.word, "ing")) && !q.isCapitalised(from)
	return named && !ordinary && !verb || category && !ordinary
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

func isDigits(word string) bool { return strings.Trim(word, "0123456789.,") == "" }

// addLiteral takes text as typed: in quotes, after "containing", or as a code that the index may not hold.
func (q *Question) addLiteral(from int) {
	const costLiteral = 0.6
	t, to := q.tokens[from], from+1
	switch {
	case t.quote > 0:
		if from > 0 && q.tokens[from-1].quote == t.quote {
			return
		}
		for to < len(q.tokens) && q.tokens[to].quote == t.quote {
			to++
		}
	case t.hasDigit():
		for to < len(q.tokens) && q.tokens[to].isWord() && q.text[q.tokens[to-1].end:q.tokens[to].start] == "-" {
			to++
		}
		if to == from+1 && isDigits(t.word) && !q.follows(from, Text) {
			return
		}
	case !t.isWord() || !q.follows(from, Text):
		return
	}
	// A code that the data holds is that value, and no other column's.
	stored := slices.ContainsFunc(q.edges[from], func(e edge) bool { return e.end == to && e.terms[0].Class == Value && !e.terms[0].Partial })
	if !stored || q.follows(from, Text) {
		q.add(from, to, costTerm+costLiteral, Term{Class: Literal})
	}
}

func (q *Question) follows(at int, class Class) bool {
	return slices.ContainsFunc(q.edges[:at], func(edges []edge) bool {
		return slices.ContainsFunc(edges, func(e edge) bool { return e.end == at && e.terms[0].Class == class })
	})
}
