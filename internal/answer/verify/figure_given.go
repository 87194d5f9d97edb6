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
	for _, ranking := range []*term{before, after, s.term(i + 2)} {
		// "top 3", "3 largest", "3 pelanggan teratas"
		isBeside := ranking == before && (before.first.folded == "top" || before.first.folded == "bottom") ||
			ranking == after && (before.is(determiner) || i == 0) || ranking == s.term(i+2) && (s.isNoun(after) || after.is(timeUnit)) &&
			ranking.clause == t.clause
		if ranking.is(top, bottom) && isBeside && (s.proposes || len(s.given.equal(a)) > 0 || slices.ContainsFunc(s.sheets, func(sh *sheet) bool {
			return n <= len(sh.Rows)
		})) {
			ranking.place, t.amount = n, nil
			return true
		}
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

// counts reports whether a table has n rows, or n of what the noun after i names.
func (s *sentence) counts(sh *sheet, i, n int) bool {
	noun := s.term(i + 1)
	if noun.is(timeUnit) {
		// "Acme took 5 days" counts no rows.
		return len(sh.Rows) > 0 && !sh.timeOf(0).isZero() && len(sh.series(0)) == n && sh.isComplete()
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
	a, sc := *s.terms[i].amount, s.scopeAt(i, true)
	negated := has(s.clause(s.terms[i].clause), not)
	lists := []*name{nil}
	if len(sc.names) > 0 && sc.names[0].at >= 0 {
		lists = s.listOf(sc.names[0])
	}
	for _, m := range s.measures {
		if m.isPercent() != a.percent || !m.isLevel() && !s.isAmountOfChange(i) || m.role == previous || s.term(i+1).is(timeUnit) &&
			!m.Unit.IsDuration() ||
			len(s.saidOf(i)) > 0 && m.hits(s.saidOf(i)) == 0 {
			continue
		}
		for _, n := range lists {
			if n != nil {
				sc = sc.with(n)
			}
			points, used := s.narrow(m, sc)
			if len(points) != 1 && !has(s.terms, all) || len(used) == 0 && len(points) == 1 && figureIn(s.terms) != s.terms[i] {
				continue
			}
			if slices.ContainsFunc(points, func(p point) bool { return a.admits(p.inUnitOf(a)) == negated }) {
				return false
			}
		}
		break
	}
	return true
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
