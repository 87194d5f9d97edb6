package lex

import (
	"slices"
	"strings"

	"assay/internal/planner/instant/vocabulary"
)

// route is a way from some token to the end of the question.
type route struct {
	edge *edge
	rest *route
	cost float64
}

// Readings returns at most limit ways to read every word, cheapest first.
func (q *Question) Readings(limit int) []Reading {
	routes := make([][]*route, len(q.tokens)+1)
	routes[len(q.tokens)] = []*route{{}}
	for i := len(q.tokens) - 1; i >= 0; i-- {
		routes[i] = cheapest(q.edges[i], routes, limit)
	}
	present, refersBack := q.firstOfKind(vocabulary.Ongoing, vocabulary.Now), q.refersBack || q.hasPointer()
	readings := make([]Reading, 0, len(routes[0]))
	for _, r := range routes[0] {
		reading := r.reading()
		reading.RefersBack, reading.Present = refersBack, present
		readings = append(readings, reading)
	}
	return readings
}

// cheapest merges the sorted routes that follow each edge.
func cheapest(edges []edge, routes [][]*route, limit int) []*route {
	// No reading this much dearer than the best is ever accepted.
	const hopeless = 4
	var merged []*route
	next := make([]int, len(edges))
	for len(merged) < limit {
		best, cost := -1, 0.0
		for j, e := range edges {
			if rest := routes[e.end]; next[j] < len(rest) && (best < 0 || e.cost+rest[next[j]].cost < cost) {
				best, cost = j, e.cost+rest[next[j]].cost
			}
		}
		if best < 0 || len(merged) > 0 && cost > merged[0].cost+hopeless {
			break
		}
		merged = append(merged, &route{edge: &edges[best], rest: routes[edges[best].end][next[best]], cost: cost})
		next[best]++
	}
	return merged
}

// reading turns small words into marks on the term after them.
func (r *route) reading() Reading {
	reading := Reading{Cost: r.cost}
	var marks Marks
	for ; r.edge != nil; r = r.rest {
		isNew := func(t Term) bool {
			return t.Thing != nil && !slices.ContainsFunc(reading.Terms, func(said Term) bool { return said.Thing == t.Thing })
		}
		if t := r.edge.terms[0]; t.Class == mark {
			if reading.Passed++; t.Stretched {
				reading.Stretch += costTerm + costMark
			}
		}
		if slices.ContainsFunc(r.edge.terms, isNew) {
			reading.Stretch += max(r.edge.cost-costTerm, 0)
		}
		for _, term := range r.edge.terms {
			term.Stretch = max(r.edge.cost-costTerm, 0)
			if term.Class == mark || term.Class == Verb || term.Class == Trade {
				reading.Verbs = append(reading.Verbs, term.Values...)
			}
			if marks |= term.Marks; term.Class != mark {
				term.Marks, marks = marks, 0
				reading.Terms = append(reading.Terms, term)
			}
		}
	}
	reading.Trailing = marks
	return reading
}

// Unknown returns the phrases, as typed, that no reading can account for.
func (q *Question) Unknown() []string {
	var phrases []string
	gaps := q.gaps()
	for i := 0; i < len(gaps); i++ {
		from := gaps[i]
		for i+1 < len(gaps) && gaps[i+1] == gaps[i]+1 {
			i++
		}
		phrases = append(phrases, q.typed(from, gaps[i]+1))
	}
	return phrases
}

// gaps returns the fewest tokens that must be skipped to read the rest.
func (q *Question) gaps() []int {
	skipped := make([][]int, len(q.tokens)+1)
	for i := len(q.tokens) - 1; i >= 0; i-- {
		skipped[i] = append([]int{i}, skipped[i+1]...)
		for _, e := range q.edges[i] {
			if len(skipped[e.end]) < len(skipped[i]) {
				skipped[i] = skipped[e.end]
			}
		}
	}
	return skipped[0]
}

// Length returns the number of words and signs in a question.
func Length(question string) int { return len(spans(question)) }

// isGrammar reports whether a word is part of any grammar phrase in the question's languages.
func (q *Question) isGrammar(word string) bool {
	for _, l := range q.languages() {
		if vocabulary.Of(l).Words[word] {
			return true
		}
	}
	return strings.Trim(word, "0123456789.,") == ""
}
