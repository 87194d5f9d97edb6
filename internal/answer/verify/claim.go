package verify

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// verdict is what a table says of a claim.
type verdict int

const (
	unproved verdict = iota
	holds
	fails
)

func verdictOf(ok bool) verdict {
	if ok {
		return holds
	}
	return fails
}

// every joins the verdicts on several items. With no items nothing is proved.
func every[T any](items []T, judge func(T) verdict) verdict {
	result := unproved
	for i, item := range items {
		switch v := judge(item); {
		case v == fails:
			return fails
		case i == 0 || v == unproved:
			result = v
		}
	}
	return result
}

// claim is a word of direction, comparison or rank, read against one column.
type claim struct {
	*sentence
	at     int
	word   *term
	column *column
	// sign is 1 for up, more and top, -1 for their opposites, and 0 for flat and same.
	sign    float64
	negated bool
}

// own returns the terms of the claim's clause.
func (c claim) own() []*term { return c.clause(c.word.clause) }

func (t *term) isClaim() bool {
	return t.is(up, down, flat, more, less, same, top, bottom, ordinal, follows, negative, positive)
}

func (s *sentence) checkClaims() error {
	if s.proposes {
		return nil
	}
	for i, t := range s.terms {
		if s.isUnknownComparison(i) {
			return fmt.Errorf("%q makes a comparison that cannot be checked; say higher, lower, highest or lowest", t.text)
		}
		judge := s.judgeOf(i)
		if judge == nil {
			continue
		}
		switch s.decide(i, judge) {
		case fails:
			return fmt.Errorf("the table contradicts %q", t.text)
		case unproved:
			if !s.isQuotedClaim(t) {
				return fmt.Errorf("the rows at hand cannot prove %q; name the rows and the measure, or leave it out", t.text)
			}
		}
	}
	return nil
}

func (s *sentence) isUnknownComparison(i int) bool {
	t := s.terms[i]
	if t.is(than) {
		return !has(s.terms[:i], more, less) && !s.isQuotedClaim(t)
	}
	return t.sense == nil && t.name == nil && !t.isFigure() && strings.HasSuffix(t.text, "est") && s.term(i-1).first.folded == "the" &&
		!s.isEvidenceWord(t)
}

// isQuotedClaim lets a passage's own words through where the sentence rests on no table.
func (s *sentence) isQuotedClaim(t *term) bool {
	return !slices.ContainsFunc(s.terms, func(t *term) bool { return t.address != nil || t.name != nil && isLabel(t.name) }) &&
		slices.ContainsFunc(s.quoted, func(g given) bool { return g.words[t.first.folded] })
}

// judgeOf returns the check for the term at i, or nil if it claims nothing by itself.
func (s *sentence) judgeOf(i int) func(claim) verdict {
	t := s.terms[i]
	terms := s.clause(t.clause)
	switch {
	case t.is(factor) && !t.is(up, down) && has(s.terms[max(i-4, 0):i], up, down):
		return nil // "rose three times" is the movement's
	case t.is(more, less, same):
		return s.judgeOfComparative(i)
	case t.is(top, bottom):
		return claim.judgeRank
	case t.is(follows):
		return claim.judgeNext
	case t.is(ordinal):
		if s.isRank(i) && !has(terms, top, bottom) {
			return claim.judgeRank
		}
	case t.is(up, down, flat):
		// "The largest drop" is a rank, and "growth was 5%" only names a column.
		isName := t.is(change) && (figureIn(s.terms) != nil || !s.hasLabel(t.clause) || has(terms, negative, more, less))
		if runIn(terms) > 0 || !isName && !s.ranksMovement(t.clause) && !has(terms, speed) {
			return claim.judgeMovement
		}
	case t.is(negative, positive) && figureIn(terms) == nil && !has(terms, top, bottom, more, less):
		return claim.judgeSign
	}
	return nil
}

func (s *sentence) judgeOfComparative(i int) func(claim) verdict {
	t, after := s.terms[i], s.term(i+1)
	terms := s.clause(t.clause)
	switch {
	case t.is(same) && (has(s.terms[s.clauses[t.clause]:i], factor) || has(s.clause(t.clause-1), factor)):
		return nil // "twice as much as" is the factor's
	case t.is(direct) && !t.is(factor) && has(s.clause(t.clause+1), same):
		return nil // the next clause makes the claim
	case t.is(weak) && len(s.namesIn(t.clause)) == 0 && !has(s.terms[i:], than):
		return nil // "for more detail"
	case t.is(over, under) && len(terms) <= 2 && after.first.kind == markToken && after.name == nil:
		return nil // "see the table below"
	case !t.is(direct) && has(terms, factor):
		return nil // "three times higher"
	}
	return claim.judgeComparison
}

// decide tries the columns that a claim may be about, the likeliest first, until one settles it.
func (s *sentence) decide(i int, judge func(claim) verdict) verdict {
	t := s.terms[i]
	if t.is(top, bottom) && s.onlyIntroduces(i) {
		return holds
	}
	if has(s.clause(t.clause), future) {
		return unproved
	}
	tried := map[*sheet]bool{}
	for _, m := range s.columnsFor(i) {
		if tried[m.sheet] {
			continue
		}
		tried[m.sheet] = true
		c := claim{sentence: s, at: i, word: t, column: m, sign: s.signOf(t, m), negated: s.isNegated(i)}
		if v := judge(c); v != unproved {
			return v
		}
	}
	return unproved
}

// signOf returns the way that a word points in a column. The best cost and the fastest time are the lowest.
func (s *sentence) signOf(t *term, m *column) (sign float64) {
	switch {
	case t.is(up, more, top, positive):
		sign = 1
	case t.is(down, less, bottom, negative):
		sign = -1
	}
	isTime := m.Unit.IsDuration() || s.readHeader(m.Name).classes.is(timeUnit)
	isPace := t.is(speed) && !has(s.terms, up, down)
	if t.is(judged) && m.costly || isPace && (m.costly || isTime) {
		return -sign
	}
	return sign
}

// isNegated looks for a "not" before the claim in its clause, or in the verb that a comparative completes.
func (s *sentence) isNegated(i int) bool {
	k := s.terms[i].clause
	if k > 0 && (s.terms[i].is(direct) && s.clauses[k] == i || s.terms[s.clauses[k]].first.folded == "or") {
		k--
	}
	return len(filter(s.terms[s.clauses[k]:i], func(t *term) bool { return t.is(not) }))%2 == 1
}

// subjects returns a scope for each thing that the claim is said of: two for "A and B grew".
func (c claim) subjects(sc scope) []scope {
	i := slices.IndexFunc(sc.names, isLabel)
	if i < 0 || sc.names[i].at < 0 {
		return []scope{sc}
	}
	list := c.listOf(sc.names[i])
	if list[0].standard {
		return []scope{sc}
	}
	var scopes []scope
	for _, n := range list {
		scopes = append(scopes, sc.with(n))
	}
	return scopes
}

// settle applies the claim's negation.
func (c claim) settle(ok bool) verdict { return verdictOf(ok != c.negated) }

// flatness is how far a figure may move and still be called flat or level.
const flatness = 0.02

// relates judges "a is higher than b", or lower, level, or a multiple.
func (c claim) relates(a, b float64, ratio *amount) verdict {
	switch {
	case math.IsNaN(a - b):
		return unproved
	case ratio != nil && ratio.hedge == over:
		return c.settle(b > 0 && (a/b-ratio.value)*(ratio.value-1) > 0 || b > 0 && c.word.is(less) && a/b > ratio.value)
	case ratio != nil && ratio.hedge == under:
		return c.settle(b > 0 && a/b < ratio.value)
	case ratio != nil:
		return c.settle(b > 0 && ratio.fits(a/b))
	case c.sign == 0:
		return c.settle(math.Abs(a-b) <= flatness*math.Abs(b))
	}
	return c.settle((a-b)*c.sign > 0)
}

func (c claim) judgeSign() verdict {
	m := c.column
	if changes := m.changes(); has(c.own(), change) && len(changes) > 0 {
		m = changes[0]
	}
	return every(c.subjects(c.scopeAt(c.at, true)), func(sc scope) verdict {
		points, used := c.narrow(m, sc)
		if len(used) == 0 && !m.sheet.isComplete() {
			return unproved
		}
		return every(points, func(p point) verdict { return c.relates(p.value(), 0, nil) })
	})
}
