package lex

import (
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/planner/instant/vocabulary"
)

type vocabularies func(locale.Language) *vocabulary.Vocabulary

func anywhere(int, int) bool { return true }

// phrases visits each unquoted phrase that starts at a token, with each vocabulary.
func (q *Question) phrases(from int, of vocabularies, visit func(phrase string, to int, v *vocabulary.Vocabulary, cost float64)) {
	for rank, l := range q.languages() {
		v := of(l)
		for to := from + 1; to <= min(len(q.tokens), from+v.Longest) && q.tokens[to-1].quote == 0; to++ {
			visit(strings.Join(q.words(from, to), " "), to, v, costForeign*float64(rank))
		}
	}
}

// keyword returns the longest grammar phrase of a class that starts at a token.
func (q *Question) keyword(from int, class string) (arg string, end int, ok bool) {
	q.phrases(from, vocabulary.Of, func(phrase string, to int, v *vocabulary.Vocabulary, _ float64) {
		for _, entry := range v.Keywords[phrase] {
			if entry.Class == class && to > end {
				arg, end, ok = entry.Arg, to, true
			}
		}
	})
	return arg, end, ok
}

// lexerOnly lists the vocabulary's classes that never reach the grammar as they are.
var lexerOnly = []string{"period", "months", "recent", "coming", "lapse", "ago", "number", "scale", "hundredths",
	"currency", "suffix", "pointer", "note", string(Greeting), string(Thanks), string(Help), string(Inventory), string(Write), string(Explain)}

func (q *Question) addSigns(from int) {
	if t := q.tokens[from]; !t.isWord() && !strings.ContainsAny(t.word, "%#<>=$£€¥+/") {
		q.add(from, from+1, 0, Term{Class: mark, Marks: signMarks(t.word)})
	}
	q.addNote(from)
}

func (q *Question) addKeywords(from int, of vocabularies, wanted func(from, to int) bool) {
	q.phrases(from, of, func(phrase string, to int, v *vocabulary.Vocabulary, extra float64) {
		if !wanted(from, to) {
			return
		}
		var marks Marks
		for _, entry := range v.Keywords[phrase] {
			switch class := Class(entry.Class); {
			case class == mark:
				marks |= marksByName[entry.Arg]
			case !slices.Contains(lexerOnly, entry.Class) && q.fitsPlace(from, entry):
				term := Term{Class: class, Arg: entry.Arg}
				if class == Amount {
					units, _, _ := q.keyword(to-1, "currency")
					term.Currency = strings.Fields(units)
				}
				if class == Verb || class == Trade {
					term.Values = q.verbForms(from, to)
				}
				q.add(from, to, keywordCost(class)+extra, term)
			}
		}
		if marks != 0 && (marks&AfterWith == 0 || !q.asks(from)) && !q.compares(from, to) {
			term := Term{Class: mark, Marks: marks}
			if marks&AfterVerb != 0 {
				term.Values = q.verbForms(from, to)
			}
			q.add(from, to, markCost(v.Keywords[phrase], to-from)+extra, term)
		}
		// "Where" asks for a place only when it opens the question.
		if !q.plain && (marks == 0 || from == 0) {
			q.addIdiom(from, to, v.Idioms[phrase], extra)
		}
	})
}

// fitsPlace reports whether a word that leans on the last turn has one, and stands where it would.
func (q *Question) fitsPlace(from int, entry vocabulary.Entry) bool {
	const opening = 2
	switch Class(entry.Class) {
	case Again:
		return q.continues && (entry.Arg != "" || from <= opening)
	case Trade:
		// What we spend is not what customers spend with us.
		return !q.followsWe(from) || !strings.HasPrefix(entry.Arg, "sales,purchases")
	case Them:
		return q.continues
	case Not:
		return q.Language == locale.English || q.tokens[from].word != "no" // elsewhere it is short for a number
	case Who, When:
		// After a noun these are "customers who" and "orders when".
		return q.marksOf(from, from+1)&AfterWith == 0 || !q.clauseHasNoun(from)
	}
	return true
}

func (q *Question) clauseHasNoun(before int) bool {
	for at := before - 1; at >= 0 && signMarks(q.tokens[at].word) != AfterBreak; at-- {
		if slices.ContainsFunc(q.edges[at], func(e edge) bool { return e.terms[0].Class == Thing && !e.terms[0].Verbal }) {
			return true
		}
	}
	return false
}

// asks reports whether a word is a "who", "which" or "when" that opens the question or a further one, and so is never padding.
func (q *Question) asks(at int) bool {
	from := at
	for from > 0 && q.isPadding(from-1, from) && q.marksOf(from-1, from)&AfterAnd == 0 {
		from--
	}
	return (from == 0 || q.marksOf(from-1, from) == AfterAnd && q.asks(0)) && slices.ContainsFunc([]Class{Who, Which, When}, func(class Class) bool {
		// Before a comma, "when" opens a condition.
		_, _, found := q.keyword(at, string(class))
		return found && (class != When || !strings.Contains(q.text[q.tokens[at].end:], ","))
	})
}

// compares reports whether a word such as "over" must be a comparison. It is padding only before a time.
func (q *Question) compares(from, to int) bool {
	_, end, compares := q.keyword(from, string(Compare))
	if !compares || end != to || q.marksOf(from, to)&AfterTo != 0 {
		return false
	}
	to = q.skip(to, "the")
	_, isTime := q.year(to)
	for _, class := range []string{"period", "months", "recent", string(Earlier), string(Grain)} {
		_, _, found := q.keyword(to, class)
		isTime = isTime || found
	}
	return !isTime
}

// addNote passes over the parentheses in which a reading shows its formulas and defaults, so that it can be asked again.
func (q *Question) addNote(from int) {
	if q.tokens[from].word != "(" {
		return
	}
	depth := 0
	for to := from; to < len(q.tokens); to++ {
		if depth += map[string]int{"(": 1, ")": -1}[q.tokens[to].word]; depth > 0 {
			continue
		}
		if _, _, note := q.keyword(from+1, "note"); note || strings.ContainsAny(q.typed(from, to+1), "×÷“") {
			q.add(from, to+1, 0, Term{Class: mark})
		}
		return
	}
}

func signMarks(sign string) Marks {
	if sign == "-" {
		return AfterBreak | AfterTo
	}
	if slices.Contains([]string{",", ".", ";", ":", "?", "!"}, sign) {
		return AfterBreak
	}
	return AfterGap
}

// keywordCost lets a word that may also be mere padding, such as "what" or "them", be heard when it makes sense.
func keywordCost(class Class) float64 {
	switch class {
	case Which, Who, When, List, Again, Them, Inside:
		return costMark - 0.1
	case Only:
		return costMark
	case Verb, Elapsed:
		return costTerm + costVerb
	case Details:
		return costTerm + costForeign
	case Trade, Grain, Earlier, Name:
		// These are heard before a column of the same name, or a period of the same words.
		return costTerm - 0.1
	}
	return costTerm
}

// markCost makes a word that has a meaning of its own, such as "over", padding only when that meaning fails.
func markCost(meanings []vocabulary.Entry, length int) float64 {
	if slices.ContainsFunc(meanings, func(e vocabulary.Entry) bool {
		return slices.Contains([]Class{Compare, By, Bound}, Class(e.Class))
	}) {
		return costTerm + 0.2
	}
	if length > 1 {
		return costPadding
	}
	return costMark
}

func (q *Question) addIdiom(from, to int, meanings []string, extra float64) {
	const mostReadings = 4
	rank := 0
	for _, meaning := range meanings {
		plain := &Question{Lexer: q.Lexer, Language: locale.English, text: meaning, tokens: tokenize(meaning), plain: true}
		plain.findEdges()
		readings := plain.Readings(mostReadings)
		for _, r := range readings {
			// Only what was assumed about names is passed on, not the number of words.
			assumed := max(r.Cost-costTerm*float64(len(r.Terms)), 0)
			if r.Cost < readings[0].Cost+costTerm && (len(r.Terms) < 2 || !r.Terms[len(r.Terms)-1].Vague || r.Terms[len(r.Terms)-2].Class != Thing) {
				q.add(from, to, costTerm+0.05+extra+costNext*float64(rank)+assumed, slices.Clone(r.Terms)...)
			}
		}
		rank += min(len(readings), 1)
	}
}

// marksOf returns what a phrase marks when it is read as small words.
func (q *Question) marksOf(from, to int) Marks {
	var marks Marks
	for _, l := range q.languages() {
		for _, entry := range vocabulary.Of(l).Keywords[strings.Join(q.words(from, to), " ")] {
			if Class(entry.Class) == mark {
				marks |= marksByName[entry.Arg]
			}
		}
	}
	return marks
}
