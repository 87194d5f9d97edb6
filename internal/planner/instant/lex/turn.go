package lex

import (
	"cmp"
	"slices"

	"assay/internal/planner/instant/vocabulary"
)

// Turn is a kind of turn that asks for no figure.
type Turn string

// The turns, as the vocabulary's sections name them.
const (
	Greeting  Turn = "greeting"
	Thanks    Turn = "thanks"
	Help      Turn = "help"
	Inventory Turn = "inventory"
	Write     Turn = "write" // an order to change data
	FollowUp  Turn = Turn(Again)
	Explain   Turn = "explain" // a request for causes, forecasts or advice
)

// Is reports whether the question is a phrase of that kind, with nothing but small words and greetings around it.
func (q *Question) Is(turn Turn) bool {
	for i := 0; i < len(q.tokens); i = q.pastPadding(i) {
		if _, end, ok := q.keyword(i, string(turn)); ok && q.isClosing(end) {
			return true
		}
	}
	return false
}

// Opens reports whether the question starts with a phrase of that kind.
func (q *Question) Opens(turn Turn) bool {
	for i := 0; i < len(q.tokens); i = q.pastPadding(i) {
		if _, _, ok := q.keyword(i, string(turn)); ok {
			return true
		}
	}
	return false
}

// pastPadding returns the end of the longest padding at a token or, when there is none, a place past every token.
func (q *Question) pastPadding(from int) int {
	var ends []int
	for _, e := range q.edges[from] {
		if e.terms[0].Class == mark {
			ends = append(ends, e.end)
		}
	}
	if _, end, ok := q.keyword(from, string(Greeting)); ok {
		ends = append(ends, end)
	}
	if len(ends) == 0 {
		return len(q.tokens) + 1
	}
	return slices.MaxFunc(ends, cmp.Compare)
}

// OpensWithName reports whether the first words name something in the data, as "Mark" may a customer.
func (q *Question) OpensWithName() bool {
	return slices.ContainsFunc(q.edges[0], func(e edge) bool {
		return e.terms[0].Thing != nil && !e.terms[0].Partial && (e.end > 1 || e.terms[0].Class == Value && !e.terms[0].Thing.IsStatus())
	})
}

// Ongoing returns the word, such as "still", that asks for only the things that have not ended, or "".
func (q *Question) Ongoing() string { return q.firstOfKind(vocabulary.Ongoing) }

func (q *Question) firstOfKind(kinds ...vocabulary.Kind) string {
	for _, t := range q.tokens {
		if t.quote == 0 && vocabulary.OfBusiness().Is(t.word, kinds...) {
			return t.word
		}
	}
	return ""
}

// Mentions reports whether any of the words may be of one of the classes.
func (q *Question) Mentions(classes ...Class) bool {
	return slices.ContainsFunc(slices.Concat(q.edges...), func(e edge) bool { return slices.Contains(classes, e.terms[0].Class) })
}

// hasPointer reports whether a word such as "that" or "her" has nothing in the question to point to: it comes before any
// noun, or at the very end.
func (q *Question) hasPointer() bool {
	afterNoun := false
	for at, edges := range q.edges {
		if _, end, points := q.keyword(at, "pointer"); points && (!afterNoun || q.isClosing(end)) && !q.isInPadding(at) {
			return q.continues
		}
		afterNoun = afterNoun || slices.ContainsFunc(edges, func(e edge) bool { return e.terms[0].Thing != nil && !e.terms[0].Thing.IsMeasure() })
	}
	return false
}

// isClosing reports whether only padding is left from a token on.
func (q *Question) isClosing(at int) bool {
	for at < len(q.tokens) {
		at = q.pastPadding(at)
	}
	return at == len(q.tokens)
}

// isInPadding reports whether a word ends a set phrase that opens the turn, as in "thanks for that".
func (q *Question) isInPadding(at int) bool { return at > 1 && q.pastPadding(0) == at+1 }
