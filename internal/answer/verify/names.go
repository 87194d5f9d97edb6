package verify

import (
	"fmt"
	"slices"
	"strings"

	"assay/internal/words"
)

// checkNames refuses a date that the evidence lacks, and names that a clause joins but no row does.
func (s *sentence) checkNames() error {
	for _, n := range s.names {
		t := s.terms[n.at]
		if isPeriod(n) && !t.cites && !s.isKnown(n) {
			return fmt.Errorf("%q is in no table, nor in the question", t.text)
		}
		for _, other := range s.names {
			isNext := other.at > n.at && !slices.ContainsFunc(s.terms[n.at+1:other.at], func(t *term) bool {
				return !t.is(and) && !t.isMark(",") && t.name == nil
			})
			if isNext && isLabel(n) && other.label == n.label && !s.hasOwnVerb(other) && (!t.cites || s.isUniqueLabel(n)) {
				return fmt.Errorf("%s is listed twice", t.text)
			}
		}
		for _, other := range s.namesIn(t.clause) {
			if other.at > n.at && !s.areAlike(n, other) && !n.spans && !other.spans && !s.canMeet(n, other) {
				return fmt.Errorf("no row has both %s and %s", t.text, s.terms[other.at].text)
			}
		}
	}
	return nil
}

// isUniqueLabel is false where two rows share a name, and so may both be cited.
func (s *sentence) isUniqueLabel(n *name) bool {
	return !slices.ContainsFunc(s.sheets, func(sh *sheet) bool {
		return len(filter(sh.labels, func(row []string) bool { return slices.Contains(row, n.label) })) > 1
	})
}

func (s *sentence) isKnown(n *name) bool {
	if s.given.names(n) || slices.ContainsFunc(s.quoted, func(g given) bool { return g.names(n) }) {
		return true
	}
	if s.proposes && (n.period[yearPart] == 0 || s.isInGivenYears(n.period[yearPart])) {
		return true
	}
	if !s.Today.IsZero() && figureIn(s.terms) == nil && periodOf(s.Today, "").within(n.period) {
		return true
	}
	return slices.ContainsFunc(s.sheets, func(sh *sheet) bool {
		p := n.period
		if sh.stated&(1<<yearPart) == 0 && s.given.names(&name{period: period{p[yearPart]}}) {
			p[yearPart] = 0
		}
		isIn := func(d period) bool { return d.within(p) }
		return sh.title.names(n) || slices.ContainsFunc(sh.measures, func(m *column) bool { return isIn(m.period) }) ||
			slices.ContainsFunc(sh.periods, func(dates []period) bool { return slices.ContainsFunc(dates, isIn) })
	})
}

// isInGivenYears allows this year, last year, and the years from the first to the last that are given.
func (s *sentence) isInGivenYears(year int) bool {
	dated := filter(s.given.periods, func(p period) bool { return p[yearPart] != 0 })
	return !s.Today.IsZero() && (year == s.Today.Year() || year == s.Today.Year()-1) ||
		slices.ContainsFunc(dated, func(p period) bool { return p[yearPart] <= year }) &&
			slices.ContainsFunc(dated, func(p period) bool { return p[yearPart] >= year })
}

// canMeet reports whether two names share a row, or no table holds both.
func (s *sentence) canMeet(a, b *name) bool {
	both := filter(s.sheets, func(sh *sheet) bool { return sh.knows(a) && sh.knows(b) })
	return len(both) == 0 || has(s.clause(s.terms[a.at].clause), not) || slices.ContainsFunc(both, func(sh *sheet) bool {
		points, _ := s.narrow(&column{sheet: sh}, scope{}.with(a, b))
		return len(points) > 0
	})
}

// checkStrangers refuses a figure or a claim beside a name that the evidence lacks, since it could
// be said of that name. A first word counts as a name only where the sentence names no row.
func (s *sentence) checkStrangers() error {
	if s.proposes || figureIn(s.terms) == nil && !slices.ContainsFunc(s.terms, (*term).isClaim) {
		return nil
	}
	namesRow := slices.ContainsFunc(s.names, func(n *name) bool { return isLabel(n) || !n.context })
	for i, t := range s.terms {
		if t.sense != nil || t.name != nil || t.isFigure() || !t.first.isCapital() || s.isEvidenceWord(t) {
			continue
		}
		word := t.first.folded
		opens := i == 0 || s.term(i-1).isMark(":")
		isCommon := namesRow || words.IsKnown(word) || words.IsKnown(strings.TrimSuffix(word, ownerSuffix)) ||
			strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ly") && len(word) > len("Italy")
		if !opens || !isCommon || s.term(i+1).is(possessive) || s.term(i+1).isClaim() && !s.hasLabel(0) && !words.IsKnown(word) {
			return fmt.Errorf("%q is in no table, nor in the question", t.text)
		}
	}
	return nil
}

func (s *sentence) isEvidenceWord(t *term) bool {
	knows := func(g given) bool { return g.words[t.first.folded] }
	return knows(s.given) || slices.ContainsFunc(s.quoted, knows) || s.isNoun(t) ||
		slices.ContainsFunc(s.sheets, func(sh *sheet) bool { return knows(sh.title) || slices.ContainsFunc(t.concepts, sh.measuresAny) })
}
