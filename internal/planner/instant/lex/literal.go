package lex

import (
	"regexp"
	"slices"
	"strings"
)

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
	case t.hasDigit(), to < len(q.tokens) && q.isShouted(from, to) && isCode(q.typed(from, to+1)) && !q.opensPeriod(from):
		for to < len(q.tokens) && q.tokens[to].isWord() && q.text[q.tokens[to-1].end:q.tokens[to].start] == "-" {
			to++
		}
		if to == from+1 && isDigits(t.word) && !q.follows(from, Text) {
			return
		}
	case !t.isWord() || !q.follows(from, Text), q.follows(from, Holding) && (q.isGrammar(t.word) || q.schema.HasWord(t.word)):
		return
	}
	// A code that the data holds is that value, and no other column's.
	stored := slices.ContainsFunc(q.edges[from], func(e edge) bool {
		return e.end == to && e.terms[0].Class == Value && !e.terms[0].Partial
	})
	if !stored || q.follows(from, Text) {
		q.add(from, to, costTerm+costLiteral, Term{Class: Literal})
	}
}

func (q *Question) opensPeriod(at int) bool {
	return slices.ContainsFunc(q.edges[at], func(e edge) bool { return e.terms[0].Class == Period })
}

func (q *Question) follows(at int, class Class) bool {
	return slices.ContainsFunc(q.edges[:at], func(edges []edge) bool {
		return slices.ContainsFunc(edges, func(e edge) bool { return e.end == at && e.terms[0].Class == class })
	})
}

// isCode reports whether a text is letters and digits joined by a hyphen, as DO-0731 is.
var isCode = regexp.MustCompile(`^\pL+-\d{2,}$`).MatchString
