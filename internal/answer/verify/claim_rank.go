package verify

import "slices"

// isRank tells "ranks second" from "the second month" and "first order".
func (s *sentence) isRank(i int) bool {
	t, before, after := s.terms[i], s.term(i-1), s.term(i+1)
	if after.is(nth) {
		after = s.term(i + 2)
	}
	if before.is(timeUnit) || after.is(timeUnit) || i == 0 && after.isMark(",") {
		return false
	}
	return t.is(rank) || before.is(rank, top, bottom) || after.is(rank, top, bottom, at, link, by, and, direct, whole) ||
		after.first.kind == markToken && len(before.concepts) == 0 || after.is(plain) && after.first.folded != "value" || after.name != nil
}

// ranksMovement reports whether a clause reads "the largest drop" or "grew the most", and not "fell to its lowest".
func (s *sentence) ranksMovement(k int) bool {
	terms := s.clause(k)
	i := slices.IndexFunc(terms, func(t *term) bool { return t.is(top, bottom) && !t.is(peak) && t.place == 0 })
	j := slices.IndexFunc(terms, func(t *term) bool { return t.is(up, down, change) })
	return i >= 0 && j >= 0 && max(i-j, j-i) <= 3 && !has(terms[min(i, j):max(i, j)], to) && figureIn(terms[min(i, j):max(i, j)]) == nil
}

// onlyIntroduces reports whether a superlative is said of nothing: "Here are the top customers."
func (s *sentence) onlyIntroduces(i int) bool {
	t := s.terms[i]
	if t.place > 0 && s.setsField(i) {
		return true
	}
	meansSubject := s.refersBack() && len(s.subject) > 0 && t.place == 0
	showsRow := slices.ContainsFunc(s.terms, func(t *term) bool { return t.hasCell() && len(t.cell.sheet.Rows) > 1 })
	return !meansSubject && !showsRow && !slices.ContainsFunc(s.names, s.picksRow)
}

// setsField reports whether a "top 5" only says which rows are meant: "Among the top 5, …".
func (s *sentence) setsField(i int) bool {
	opens := s.terms[i].clause == 0 && len(s.namesIn(0)) == 0 && has(s.terms[max(i-3, 0):i], at, among, from)
	return opens || s.term(i-1).is(shown) || s.terms[i].is(shown)
}

// picksRow is false for a name that repeats a filter of the question.
func (s *sentence) picksRow(n *name) bool {
	if isLabel(n) {
		return !n.context || !s.given.names(n)
	}
	return !n.spans && !s.given.names(n)
}

// judgeRank checks that each subject stands where the sentence puts it among its peers.
func (c claim) judgeRank() verdict {
	if c.sign == 0 {
		c.sign = c.ranking
	} else if !c.negated && !c.word.is(direct) {
		c.ranking = c.sign
	}
	sc := c.scopeAt(c.at, true)
	subject := c.rankedName(sc)
	if subject == nil {
		return c.judgeUnnamed(sc)
	}
	list := []*name{subject}
	if subject.at >= 0 {
		if list = c.listOf(subject); len(list) == 1 && subject.at > c.at {
			list = c.listFrom(subject, false)
		}
	}
	least, most := c.places(subject, len(list))
	return every(list, func(n *name) verdict {
		return c.eachStanding(n, sc, func(first, last int) verdict { return c.settle(first <= most && last >= least) })
	})
}

// places returns the first and last place that the claim gives to a list of so many names.
func (c claim) places(subject *name, count int) (least, most int) {
	terms := c.own()
	i := slices.IndexFunc(terms, func(t *term) bool { return t.is(ordinal) && c.isRank(slices.Index(c.terms, t)) })
	if i < 0 {
		most = max(count, c.word.place)
		if isAmong := has(c.terms[max(c.at-3, 0):c.at], among) && c.word.place == 0 && subject.at < c.at; isAmong {
			most = max(most, (len(c.column.sheet.Rows)+1)/2)
		}
		return 1, most
	}
	place := terms[i].place
	ordinals := filter(c.terms[c.at:], func(t *term) bool { return t.is(ordinal) })
	if len(ordinals) == count || terms[i] != c.word {
		return place, place + count - 1
	}
	return max(1, place-count+1), place // the "third" of "B and C are second and third"
}

// rankedName picks the name that is ranked. The others say among what: "In West, Toys leads".
func (c claim) rankedName(sc scope) *name {
	names := filter(sc.names, func(n *name) bool {
		if !c.column.sheet.knows(n) || n.standard && n.at > c.at {
			return false
		}
		points, _ := c.narrow(c.column, scope{names: []*name{n}})
		return len(points) < len(c.column.sheet.Rows) || len(points) == 1 && c.column.period.isZero()
	})
	isOwn := func(n *name) bool { return n.at >= 0 && c.terms[n.at].clause == c.word.clause }
	terms := c.own()
	ranksTime := c.word.is(peak) || slices.ContainsFunc(terms, func(t *term) bool {
		return t.is(timeUnit) && c.term(slices.Index(c.terms, t)+1).name == nil
	})
	for _, test := range []func(*name) bool{
		func(n *name) bool { return ranksTime && isPeriod(n) && n.period.parts()&^(1<<yearPart) != 0 },
		func(n *name) bool { return isOwn(n) && !n.context && isLabel(n) },
		func(n *name) bool { return isOwn(n) && !n.context },
		func(n *name) bool {
			return !n.context && isLabel(n) && n.at >= 0 && n.at < c.at &&
				!slices.ContainsFunc(names, func(o *name) bool { return isOwn(o) && c.areAlike(o, n) }) && !c.hasOwnMeasure()
		},
		func(n *name) bool { return isOwn(n) && n.at > c.at },
		func(*name) bool { return true },
	} {
		if i := slices.IndexFunc(names, test); i >= 0 {
			return names[i]
		}
	}
	return nil
}

// hasOwnMeasure reports whether the clause's subject is a measure, as in "sales were highest in West".
func (c claim) hasOwnMeasure() bool {
	return len(c.measureWords(c.terms[c.clauses[c.word.clause]:c.at])) > 0
}

// judgeUnnamed checks "the highest was 120", and a measure that is ranked across its own columns.
func (c claim) judgeUnnamed(sc scope) verdict {
	if i := slices.IndexFunc(sc.names, isPeriod); i >= 0 && !c.column.period.isZero() && len(c.column.sheet.Rows) == 1 {
		line := timeline(point{c.column, 0}, true)
		return every(filter(line, func(p point) bool { return p.isIn(sc.names[i].period) }), func(p point) verdict {
			return c.standing(p, line, func(first, _ int) verdict { return c.settle(first == 1) })
		})
	}
	f := figureIn(c.terms[c.clauses[c.word.clause]:])
	if !f.hasCell() || f.cell.sheet != c.column.sheet {
		return unproved
	}
	peers, _ := c.narrow(f.cell.column, sc)
	if !slices.Contains(peers, f.cell) {
		return unproved
	}
	return c.standing(f.cell, peers, func(first, _ int) verdict { return c.settle(first == 1) })
}

// judgeNext checks that the names after "followed by", or before "comes next", take the next places.
func (c claim) judgeNext() verdict {
	own := c.namesIn(c.word.clause)
	if len(own) == 0 {
		own = filter(c.names, func(n *name) bool { return n.at > c.at })
	}
	if len(own) == 0 {
		return unproved
	}
	list := c.listOf(own[0])
	if own[0].at > c.at {
		list = c.listFrom(own[0], false)
	}
	said := slices.Concat(c.subject, filter(c.names, func(n *name) bool { return n.at < list[0].at }))
	said = filter(said, func(n *name) bool { return c.areAlike(n, list[0]) })
	if len(said) == 0 {
		return unproved
	}
	// The ranking goes on as it began, by the same measure and from the same end.
	lead, sc := c, c.scopeAt(list[0].at, true)
	for i, t := range c.terms[:c.at] {
		if t.is(top, bottom) {
			lead.at, lead.word = i, t
		}
	}
	lead.sign = c.ranking
	reached := 0
	return every(slices.Insert(list, 0, said[len(said)-1]), func(n *name) verdict {
		return lead.eachStanding(n, sc, func(first, last int) verdict {
			ok := reached == 0 || first <= reached+1 && last >= reached+1
			reached = max(first, reached+1)
			return verdictOf(ok)
		})
	})
}
