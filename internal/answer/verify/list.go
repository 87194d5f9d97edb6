package verify

import "slices"

// areAlike reports whether two names pick along the same dimension, as two regions do.
func (c *checker) areAlike(a, b *name) bool {
	if a.label == "" || b.label == "" {
		return a.label == b.label && a.period.parts()&^(1<<yearPart) == b.period.parts()&^(1<<yearPart)
	}
	return slices.ContainsFunc(c.sheets, func(s *sheet) bool {
		return slices.ContainsFunc(s.columnsOf[a.label], func(i int) bool { return slices.Contains(s.columnsOf[b.label], i) })
	})
}

// listFrom returns a name and those listed after it: "A, B and C", or "A (100), B at 80 and C".
// With bare set, the list may hold no figures.
func (s *sentence) listFrom(first *name, bare bool) []*name {
	list := []*name{first}
	for _, n := range s.names {
		last := list[len(list)-1]
		if n.at <= last.at || !s.areAlike(first, n) {
			continue
		}
		between := s.terms[last.at+1 : n.at]
		if n.isSame(last) || !s.joinsList(between, bare) {
			break
		}
		// In "Compared with A, B sold more", B is the subject.
		followsOpener := last.standard && s.terms[last.at].clause == 0 && !has(between, and)
		if s.hasOwnVerb(n) && (!bare || followsOpener) {
			break
		}
		list = append(list, n)
		goesOn := slices.ContainsFunc(between, func(t *term) bool { return t.first.folded == "then" })
		if has(between, and, to, versus) && !goesOn {
			break
		}
	}
	return list
}

func (n *name) isSame(other *name) bool { return n.label == other.label && n.period == other.period }

// joinsList reports whether the terms between two names do no more than list them.
func (s *sentence) joinsList(between []*term, bare bool) bool {
	isJoint := func(t *term) bool { return t.is(and) || t.isMark(",") || bare && t.is(to, versus) }
	isOther := func(t *term) bool {
		isFiller := t.is(and, to, versus) || t.isMark(",") || t.first.folded == "the" || s.isNoun(t)
		givesFigure := t.isFigure() || t.isMark("():") || t.is(at, link, by, measure, about, plain)
		return !isFiller && (bare || !givesFigure)
	}
	return slices.ContainsFunc(between, isJoint) && !slices.ContainsFunc(between, isOther)
}

// hasOwnVerb tells the "C" of "B, and C had 50" from that of "B and C at 50".
func (s *sentence) hasOwnVerb(n *name) bool {
	next := s.term(n.at + 1)
	return next.clause == s.terms[n.at].clause && next.first.kind == wordToken && !next.isFigure() && !next.is(at, link, by) &&
		!s.isNoun(next)
}

// listOf returns the bare list that a name stands in.
func (s *sentence) listOf(n *name) []*name {
	for _, first := range s.names {
		// In "100 for A and B had 80", A belongs to its figure.
		ownsFigure := figureIn(s.terms[s.clauses[s.terms[first.at].clause]:first.at]) != nil
		if list := s.listFrom(first, true); slices.Contains(list, n) && (!ownsFigure || !s.hasOwnVerb(list[len(list)-1])) {
			return list
		}
	}
	return []*name{n}
}

// pair gives each figure of a list its name, in "A and B had 1 and 2" and "A beat B, 2 to 1".
func (s *sentence) pair() {
	for i := 0; i < len(s.terms); i++ {
		if !s.terms[i].isFigure() {
			continue
		}
		start, figures := i, []*term{s.terms[i]}
		for j := i + 1; j < len(s.terms); j++ {
			if t := s.terms[j]; t.isFigure() && j > i+1 {
				figures, i = append(figures, t), j
			} else if !t.is(and, to, versus, about, nearly) && !t.isMark(",") {
				break
			}
		}
		names := s.partners(start, i, len(figures))
		if len(names) > 1 && names[0].label == "" && s.isBase(figures[0].clause) {
			names = slices.SortedFunc(slices.Values(names), func(a, b *name) int { return a.period.compare(b.period) })
		}
		for j, n := range names {
			figures[j].partner = n
		}
	}
}

// partners finds the list of so many names that is nearest to the figures from start to end.
func (s *sentence) partners(start, end, count int) []*name {
	if count < 2 {
		return nil
	}
	before := filter(s.names, func(n *name) bool { return n.at < start && !s.hasAmount(n.at, start) })
	after := filter(s.names, func(n *name) bool { return n.at > end && !s.hasAmount(end+1, n.at) })
	slices.Reverse(before)
	for _, n := range append(before, after...) {
		list := s.listOf(n)
		if len(list) == 1 && n.at < start {
			list = s.sidesOf(n)
		}
		if len(list) == count {
			return list
		}
	}
	return nil
}

// hasAmount reports whether some terms hold a figure other than the count in "the two largest".
func (s *sentence) hasAmount(from, to int) bool {
	for i := from; i < to; i++ {
		if t := s.terms[i]; t.isFigure() && (t.cites || !s.term(i-1).is(determiner) || !s.term(i+1).is(top, bottom) && !s.isNoun(s.term(i+1))) {
			return true
		}
	}
	return false
}

// sidesOf returns the subject and then the other side, where n is the later name of "A beat B" or
// "compared with B, A won". Otherwise it returns n alone.
func (s *sentence) sidesOf(n *name) []*name {
	earlier := filter(s.names, func(o *name) bool { return o.at < n.at && s.areAlike(o, n) })
	if len(earlier) == 0 {
		return []*name{n}
	}
	switch other := earlier[len(earlier)-1]; {
	case n.standard:
		return []*name{other, n}
	case other.standard && s.terms[other.at].clause == 0:
		return []*name{n, other}
	}
	return []*name{n}
}
