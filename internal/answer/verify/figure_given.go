package verify

import "slices"

// isCount accepts a number that counts the rows at hand: "the top 3", "all four regions", "both of the two".
func (s *sentence) isCount(i int) bool {
	t, before, after := s.terms[i], s.term(i-1), s.term(i+1)
	a := *t.amount
	n := int(a.value)
	if a.value != float64(n) || n < 1 || a.percent || a.scaled || a.currency != "" || a.hedge != "" {
		return false
	}
	isAtHand := slices.ContainsFunc(s.sheets, func(sh *sheet) bool { return n <= len(sh.Rows) })
	if ranking := s.rankingOf(i); ranking != nil && (s.proposes || isAtHand || len(s.given.equal(a)) > 0) {
		ranking.place, t.amount = n, nil
		return true
	}
	if s.proposes {
		return after.is(timeUnit) && before.is(determiner) || a.inWords && n <= 3 && !after.is(measure)
	}
	isMeasured := slices.ContainsFunc(s.sheets, func(sh *sheet) bool { return slices.ContainsFunc(after.concepts, sh.measuresAny) })
	countsRows := s.isNoun(after) || after.is(timeUnit) || slices.Contains([]string{"row", "result", "baris"}, after.stem()) ||
		before.is(determiner) && !before.is(at) && a.inWords && !after.is(measure)
	if isMeasured || !countsRows {
		return false
	}
	if before.is(determiner) && n == len(filter(s.names, isLabel)) ||
		slices.ContainsFunc(s.sheets, func(sh *sheet) bool { return s.counts(sh, i, n) }) {
		t.amount = nil
		return true
	}
	return false
}

// rankingOf returns the superlative that the number at i goes with: "top 3", "3 largest", "3 pelanggan teratas".
func (s *sentence) rankingOf(i int) *term {
	before, after, next := s.term(i-1), s.term(i+1), s.term(i+2)
	switch {
	case before.is(top, bottom) && (before.first.folded == "top" || before.first.folded == "bottom"):
		return before
	case after.is(top, bottom) && (before.is(determiner) || i == 0):
		return after
	case next.is(top, bottom) && next.clause == s.terms[i].clause && (s.isNoun(after) || after.is(timeUnit)):
		return next
	}
	return nil
}

// counts reports whether a table has n rows, or n of what the noun after i names.
func (s *sentence) counts(sh *sheet, i, n int) bool {
	noun := s.term(i + 1)
	if noun.is(timeUnit) {
		// "Acme took 5 days" counts no rows.
		return len(sh.Rows) > 0 && !sh.timeOf(0).isZero() && len(sh.series(0)) == n && sh.isComplete()
	}
	if place := s.term(i + 3).name; place != nil && s.term(i+2).is(at) && isLabel(place) && sh.knows(place) && len(sh.Rows) > 1 {
		points, _ := s.narrow(&column{sheet: sh}, scope{}.with(place)) // "the two stores in Leeds"
		return sh.isComplete() && len(points) == n
	}
	isAll := sh.isComplete() || s.term(i-1).is(determiner) && !s.term(i-1).is(all) && !has(s.terms[:i], pronoun) || has(s.terms, shown)
	for j, source := range sh.Columns {
		if len(noun.concepts) > 0 && slices.Contains(s.readHeader(source.Name).concepts, noun.concepts[0]) && len(sh.Rows) > 0 &&
			sh.labels[0][j] != "" {
			return isAll && sh.distinct(j) == n || sh.isKey(j) && !sh.order.Limited && int(sh.TotalRows) == n
		}
	}
	return isAll && len(sh.Rows) == n || !sh.order.Limited && int(sh.TotalRows) == n
}

// isGiven accepts a number from the question or the facts, where it is used as they use it and is
// not passed off as a result.
func (s *sentence) isGiven(i int) bool {
	t, used := s.terms[i], s.mention(i)
	mentions := s.given.equal(used.amount)
	for _, sh := range s.sheets {
		mentions = append(mentions, sh.title.equal(used.amount)...)
	}
	if len(mentions) == 0 || s.proposes || len(s.sheets) == 0 || s.term(i-1).is(not) {
		return len(mentions) > 0
	}
	if used.hedge == over || used.hedge == under {
		return s.meetsBound(i)
	}
	isEcho := slices.ContainsFunc(mentions, func(m mention) bool {
		return m.after == used.after && s.term(i+1).first.kind == wordToken && !s.term(i+1).is(at, and, link) ||
			m.before == used.before && (t.first.glued || s.term(i-1).sense == nil && !s.isResult(i))
	})
	return isEcho && (s.term(i+1).is(timeUnit) || t.first.glued || !s.isResult(i)) || s.isStandard(t.clause) &&
		len(s.namesIn(t.clause)) == 0
}

// isResult reports whether a column holds what the sentence says that the figure is.
func (s *sentence) isResult(i int) bool {
	said := s.saidOf(i)
	return slices.ContainsFunc(s.measures, func(m *column) bool {
		points, used := s.narrow(m, s.scopeAt(i, true))
		return len(points) == 1 && (m.hits(said) > 0 || len(said) == 0 && (len(used) > 0 || len(m.sheet.Rows) == 1 && s.term(i+1).sense != nil))
	})
}

// meetsBound checks "A and B are over 1,000" against the cells, where the rows named have any.
func (s *sentence) meetsBound(i int) bool {
	at := slices.IndexFunc(s.measures, func(m *column) bool { return s.mayBound(i, m) })
	if at < 0 {
		return true
	}
	a, sc := *s.terms[i].amount, s.scopeAt(i, true)
	negated := has(s.clause(s.terms[i].clause), not)
	scopes := []scope{sc}
	if len(sc.names) > 0 && sc.names[0].at >= 0 {
		scopes = nil
		for _, n := range s.listOf(sc.names[0]) {
			scopes = append(scopes, sc.with(n))
		}
	}
	return !slices.ContainsFunc(scopes, func(sc scope) bool {
		points, used := s.narrow(s.measures[at], sc)
		isFilter := len(used) == 0 && len(points) == 1 && figureIn(s.terms) != s.terms[i] // "12 orders were over 1,000"
		isClaim := (len(points) == 1 || has(s.terms, all)) && !isFilter
		return isClaim && slices.ContainsFunc(points, func(p point) bool { return a.admits(p.inUnitOf(a)) == negated })
	})
}

// mayBound reports whether the bound at i can be said of a column, by its unit, its role and its measure.
func (s *sentence) mayBound(i int, m *column) bool {
	said := s.saidOf(i)
	hasUnit := m.isPercent() == s.terms[i].amount.percent && (m.Unit.IsDuration() || !s.term(i+1).is(timeUnit))
	hasRole := m.role != previous && (m.isLevel() || s.isAmountOfChange(i))
	return hasUnit && hasRole && (len(said) == 0 || m.hits(said) > 0)
}

// inUnitOf returns the cell in hundredths, if the amount is.
func (p point) inUnitOf(a amount) float64 {
	if a.percent && p.isPercent() {
		return p.value() * p.toPercent[0]
	}
	return p.value()
}

// isQuoted accepts a number that one sentence of a passage gives, along with the names in its clause.
func (s *sentence) isQuoted(i int) bool {
	terms, used := s.clause(s.terms[i].clause), s.mention(i)
	return slices.ContainsFunc(s.quoted, func(g given) bool {
		isSameUnit := func(m mention) bool {
			return !s.term(i+1).is(timeUnit) || m.after == used.after || !s.lexicon[m.after].is(timeUnit)
		}
		return slices.ContainsFunc(g.equal(used.amount), isSameUnit) && !slices.ContainsFunc(terms, func(t *term) bool {
			if t.name != nil {
				return !g.names(t.name)
			}
			// A capitalised word that another sentence of the passages has is a name that this one lacks.
			return t.sense == nil && t.first.isCapital() && !t.isFigure() && !g.words[t.first.folded] &&
				slices.ContainsFunc(s.quoted, func(o given) bool { return o.words[t.first.folded] })
		})
	})
}
