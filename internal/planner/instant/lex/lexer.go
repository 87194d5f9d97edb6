package lex

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"assay/internal/locale"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/values"
)

// Every term costs 1, so that the longest match wins. These are added to it, or stand in its place.
const (
	costTerm    = 1.0
	costMark    = 0.5  // a small word, in place of costTerm
	costPadding = 0.9  // a longer phrase of small words, so that it loses to a term of the same length only narrowly
	costForeign = 0.2  // an English grammar word in another language's question
	costNext    = 0.7  // each later meaning of an idiom
	costVerb    = 0.55 // a verb that names nothing in the data
)

// Lexer reads questions about one source. It is safe for concurrent use.
type Lexer struct {
	schema    *schema.Schema
	index     *values.Index
	spellings func() []string
}

// New returns a lexer over a schema and the values that its caller may see.
func New(s *schema.Schema, index *values.Index) *Lexer {
	return &Lexer{schema: s, index: index, spellings: sync.OnceValue(func() []string { return spellings(s) })}
}

// Question is a question with every meaning of its words found.
type Question struct {
	Language locale.Language

	*Lexer
	text   string
	tokens []token
	// edges holds, for each token, the meanings of the phrases that start at it.
	edges [][]edge
	// plain is set for an idiom's meaning, which holds only grammar words and names.
	plain bool
	// continues is set when there is an earlier turn to lean on.
	continues bool
}

// edge is one meaning of the tokens up to end.
type edge struct {
	end   int
	cost  float64
	terms []Term
}

// Scan finds the meanings of a question's words. Fallback is its language when the words do not tell, and
// continues tells that there is an earlier turn.
func (l *Lexer) Scan(text string, fallback locale.Language, continues bool) *Question {
	q := &Question{Lexer: l, text: text, tokens: tokenize(text), continues: continues}
	q.Language = languageOf(q.tokens, fallback)
	for i, t := range q.tokens {
		q.tokens[i].word = withoutSuffix(q.Language, t.word)
	}
	q.findEdges()
	if q.correctTypos() {
		q.findEdges()
	}
	return q
}

func (q *Question) findEdges() {
	q.edges = make([][]edge, len(q.tokens))
	for i := range q.tokens {
		q.addKeywords(i)
		q.addNumber(i)
		q.addPeriods(i)
		q.addThings(i)
		q.preferNouns(i)
	}
	if !q.plain {
		// Values and literals come last, since some count only beside a column or a grammar word.
		for i := range q.tokens {
			q.addValues(i)
			q.addLiteral(i)
		}
	}
	q.preferNearTables()
}

func (q *Question) add(from, to int, cost float64, terms ...Term) {
	for i := range terms {
		terms[i].Text = q.typed(from, to)
	}
	for _, t := range q.tokens[from:to] {
		if t.typo != "" {
			terms[0].Corrected = [2]string{t.typo, t.word}
		}
	}
	q.edges[from] = append(q.edges[from], edge{end: to, cost: cost, terms: terms})
}

func (q *Question) typed(from, to int) string { return q.text[q.tokens[from].start:q.tokens[to-1].end] }

func (q *Question) words(from, to int) []string {
	all := make([]string, 0, to-from)
	for _, t := range q.tokens[from:to] {
		all = append(all, t.word)
	}
	return all
}

// languages lists the vocabularies that apply, the question's own first.
func (q *Question) languages() []locale.Language {
	return slices.Compact([]locale.Language{q.Language, locale.English})
}

// phrases visits each unquoted phrase that starts at a token, with each vocabulary.
func (q *Question) phrases(from int, visit func(phrase string, to int, v *vocabulary.Vocabulary, cost float64)) {
	for rank, l := range q.languages() {
		v := vocabulary.Of(l)
		for to := from + 1; to <= min(len(q.tokens), from+v.Longest) && q.tokens[to-1].quote == 0; to++ {
			visit(strings.Join(q.words(from, to), " "), to, v, costForeign*float64(rank))
		}
	}
}

// keyword returns the longest grammar phrase of a class that starts at a token.
func (q *Question) keyword(from int, class string) (arg string, end int, ok bool) {
	q.phrases(from, func(phrase string, to int, v *vocabulary.Vocabulary, _ float64) {
		for _, entry := range v.Keywords[phrase] {
			if entry.Class == class && to > end {
				arg, end, ok = entry.Arg, to, true
			}
		}
	})
	return arg, end, ok
}

// lexerOnly lists the vocabulary's classes that never reach the grammar as they are.
var lexerOnly = []string{"period", "months", "recent", "ago", "number", "scale", "hundredths", "currency", "suffix", "note",
	string(Greeting), string(Thanks), string(Help), string(Inventory), string(Write), string(Explain)}

func (q *Question) addKeywords(from int) {
	if t := q.tokens[from]; !t.isWord() && !strings.ContainsAny(t.word, "%#<>=$£€¥+/") {
		q.add(from, from+1, 0, Term{Class: mark, Marks: signMarks(t.word)})
	}
	q.addNote(from)
	q.phrases(from, func(phrase string, to int, v *vocabulary.Vocabulary, extra float64) {
		var marks Marks
		for _, entry := range v.Keywords[phrase] {
			switch class := Class(entry.Class); {
			case class == mark:
				marks |= marksByName[entry.Arg]
			case !slices.Contains(lexerOnly, entry.Class) && q.fitsPlace(from, entry):
				q.add(from, to, keywordCost(class)+extra, Term{Class: class, Arg: entry.Arg})
			}
		}
		if marks != 0 && (from > 0 || marks&AfterWith == 0 || !q.asks(from)) && !q.compares(from, to) {
			q.add(from, to, markCost(v.Keywords[phrase], to-from)+extra, Term{Class: mark, Marks: marks})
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
	case Them:
		return q.continues
	}
	return true
}

// asks reports whether a word is a "who" or a "which", which is never padding at the start of a question.
func (q *Question) asks(at int) bool {
	_, _, who := q.keyword(at, string(Who))
	_, _, which := q.keyword(at, string(Which))
	return who || which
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

// preferNouns makes a word that the data has as a name, such as "order" or "period", that name before it is a verb or padding.
func (q *Question) preferNouns(from int) {
	for i, verb := range q.edges[from] {
		class := verb.terms[0].Class
		named := slices.IndexFunc(q.edges[from], func(e edge) bool {
			t := e.terms[0]
			return t.Class == Thing && len(e.terms) == 1 && e.cost < costTerm+costVerb && (class == Trade && e.end == verb.end && !t.Verbal ||
				class == mark && e.end >= verb.end && (e.end == verb.end || q.isJoiner(e.end-1)) && len(verb.terms[0].Text) > 2)
		})
		if named >= 0 {
			q.edges[from][i].cost = max(verb.cost+costVerb, q.edges[from][named].cost+costForeign)
		}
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
	case Verb:
		return costTerm + costVerb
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
	for rank, meaning := range meanings {
		plain := &Question{Lexer: q.Lexer, Language: locale.English, text: meaning, tokens: tokenize(meaning), plain: true}
		plain.findEdges()
		readings := plain.Readings(mostReadings)
		for _, r := range readings {
			// Only what was assumed about names is passed on, not the number of words.
			assumed := max(r.Cost-costTerm*float64(len(r.Terms)), 0)
			if r.Cost < readings[0].Cost+costTerm {
				q.add(from, to, costTerm+0.05+extra+costNext*float64(rank)+assumed, slices.Clone(r.Terms)...)
			}
		}
	}
}

// preferNearTables keeps, of a phrase's many meanings, those in tables close to what the other words name.
func (q *Question) preferNearTables() {
	const mostMeanings, costPerHop, farthest = 10, 0.001, 6
	tables := make([][]string, len(q.edges))
	for i, edges := range q.edges {
		for _, e := range edges {
			if t := e.terms[len(e.terms)-1].Thing; t != nil && !slices.Contains(tables[i], t.Table.Name) {
				tables[i] = append(tables[i], t.Table.Name)
			}
		}
	}
	for i, edges := range q.edges {
		for j, e := range edges {
			thing := e.terms[len(e.terms)-1].Thing
			for at, others := range tables {
				if thing == nil || len(others) == 0 || len(others) > mostMeanings || at >= i && at < e.end {
					continue
				}
				nearest := farthest
				for _, other := range others {
					if path, ok := q.schema.Path(other, thing.Table.Name); ok {
						nearest = min(nearest, len(path))
					}
				}
				edges[j].cost += costPerHop * float64(nearest)
			}
		}
		slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Or(a.end-b.end, cmp.Compare(a.cost, b.cost)) })
		kept := map[int]int{}
		q.edges[i] = slices.DeleteFunc(edges, func(e edge) bool { kept[e.end]++; return kept[e.end] > mostMeanings })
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
