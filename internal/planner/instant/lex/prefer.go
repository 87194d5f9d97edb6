package lex

import (
	"cmp"
	"slices"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

// preferVerbs keeps the verb of "we" from naming a document: "did we invoice".
func (q *Question) preferVerbs() {
	for from, edges := range q.edges {
		if q.followsWe(from) && slices.ContainsFunc(edges, func(e edge) bool { return e.end == from+1 && e.terms[0].Class == Trade }) {
			q.edges[from] = slices.DeleteFunc(edges, func(e edge) bool {
				return e.end == from+1 && e.terms[0].Class == Thing && e.terms[0].Thing.Entity != nil
			})
		}
	}
}

// preferNouns makes a word that the data has as a name, such as "order" or "period", that name before it is a verb or padding.
func (q *Question) preferNouns() {
	for from, edges := range q.edges {
		for i, verb := range edges {
			nouns := edges
			if q.tokens[from].word == "the" && verb.end == from+2 {
				nouns = q.edges[from+1]
			}
			named := slices.IndexFunc(nouns, func(e edge) bool { return q.goesBefore(e, verb, from) })
			if named < 0 {
				continue
			}
			followsWho := from > 0 && q.tokens[from-1].word == "who" && nouns[named].terms[0].Thing.Entity != nil
			if verb.terms[0].Class != Trade || !q.followsWe(from) && !followsWho {
				edges[i].cost = max(verb.cost+costVerb, nouns[named].cost+costForeign) + costMark*float64(verb.end-from-1)
			}
		}
	}
}

// goesBefore reports whether a name or a value is heard before a grammar word in its place.
func (q *Question) goesBefore(e, word edge, from int) bool {
	t, class := e.terms[0], word.terms[0].Class
	if t.Class == Value {
		// "Rent" is an account before it is a verb, "unpaid" a status before it is an idiom, and "billed annually" no trend.
		describes := e.end == len(q.tokens) && from > 0 && q.isVerb(from-1, from) || q.describes(e.end) && !q.namesFigure(e.end)
		return !t.Partial && e.end == word.end && hasFewValues(t.Thing) &&
			(class == Trade || class == Growth || class == Trend && describes || class == Not && len(word.terms) > 1)
	}
	return t.Class == Thing && len(e.terms) == 1 && e.cost < costTerm+costVerb &&
		((class == Trade || class == Growth && t.Thing.IsRow() || class == Rate && t.Thing.Has(catalog.Category) ||
			class == Grain && t.Plural && t.Thing.IsMeasure() && e.cost <= costTerm) &&
			e.end == word.end && !t.Verbal ||
			class == mark && e.end >= word.end && (e.end == word.end || q.isJoiner(e.end-1)) && len(word.terms[0].Text) > 2 && !t.Agent)
}

// preferLastTurn keeps a word that points back, as "them" does and an opening or closing "only", from being passed over.
func (q *Question) preferLastTurn() {
	for from, edges := range q.edges {
		pointsBack := func(e edge) bool {
			t := e.terms[0]
			return e.end == from+1 && (t.Class == Them && (e.end == len(q.tokens) || !vocabulary.IsParticiple(q.tokens[e.end].word)) ||
				t.Class == Again && t.Arg == "narrow" && (from == 0 || e.end == len(q.tokens)))
		}
		if slices.ContainsFunc(edges, pointsBack) {
			q.edges[from] = slices.DeleteFunc(edges, func(e edge) bool {
				return e.end == from+1 && (e.terms[0].Class == mark || e.terms[0].Class == Only)
			})
		}
	}
}

// preferStoredParts reads "Q2" and "March" as the values that a table keeps beside a bare year.
func (q *Question) preferStoredParts() {
	isPart := func(e edge) bool {
		t := e.terms[0]
		return t.Class == Value && !t.Partial && t.Thing.Table.Time != "" && t.Thing.Table.Column(t.Thing.Table.Time).DatePart != ""
	}
	for i, edges := range q.edges {
		if _, _, _, named := q.months(i); named && slices.ContainsFunc(edges, isPart) {
			q.edges[i] = slices.DeleteFunc(edges, func(e edge) bool { return e.terms[0].Class == Period })
		}
	}
}

// preferWholePhrases keeps a reading from breaking up a phrase that plainly belongs together.
func (q *Question) preferWholePhrases() {
	for from := range q.edges {
		for _, whole := range slices.Clone(q.edges[from]) {
			for at := from; at < whole.end && whole.end > from+1; at++ {
				q.edges[at] = slices.DeleteFunc(q.edges[at], func(e edge) bool { return q.breaks(e.terms[0], at, whole, from) })
			}
		}
	}
}

// preferSetPhrases keeps a figure from being heard in words that mean something else together, as "ongkos" in "ongkos kirim".
// Nor is the "no" of "with no harvest" a number.
func (q *Question) preferSetPhrases() {
	for from := range q.tokens {
		english, used := words.English(q.words(from, min(from+2, len(q.tokens))))
		if used > 1 && vocabulary.OfBusiness().Is(english, vocabulary.Extra) {
			q.edges[from] = slices.DeleteFunc(q.edges[from], func(e edge) bool { return e.end == from+1 && e.terms[0].Class == Thing })
		}
		if _, _, denies := q.keyword(from, string(Not)); denies && from > 0 && q.marksOf(from-1, from)&(AfterWith|AfterVerb) != 0 {
			q.edges[from] = slices.DeleteFunc(q.edges[from], func(e edge) bool {
				return q.Language == locale.English && e.terms[0].Class == Thing && e.terms[0].Thing.Has(catalog.Key, catalog.Label)
			})
		}
	}
}

// breaks reports whether a term must not be heard inside a longer phrase: "first" in "first name", "number of" in
// "phone number of Ana", or the padding "report" in "report to".
func (q *Question) breaks(part Term, at int, whole edge, from int) bool {
	switch t := whole.terms[0]; {
	case (t.Class == Value || t.Class == Literal) && !t.Partial && isCode(t.Text):
		return part.Class == Number && (t.Class == Value || len(part.Text) > 2) // of a code such as DO-0731
	case t.Class == Value && !t.Partial && hasFewValues(t.Thing) && len(whole.terms) == 1:
		return part.Class == mark && at == from // "supply only" is no padding where it is stored
	case t.Class != Thing || t.Loose:
		return false
	case part.Class == Distinct, len(whole.terms) > 1:
		return part.Class == Distinct || part.Class == mark && at == from && part.Marks == AfterGap
	case whole.cost >= costTerm+costSynonym && (t.Thing.Column == nil || !t.Thing.Column.Personal):
		return false
	case t.Thing.Column == nil:
		return len(t.Thing.Via) > 0 && at == from && part.Class == mark
	}
	return part.Class == Latest || at > from && part.Class == Count && q.tokens[at].word != "count"
}

// preferNamedTables takes a column that several tables have from one whose things the question names. A word such as
// "id" or "description" is never guessed to be part of a longer name elsewhere. A place stays the customer's.
func (q *Question) preferNamedTables() {
	named, touched := map[*catalog.Table]bool{}, map[*catalog.Table]bool{}
	for _, e := range slices.Concat(q.edges...) {
		if t := e.terms[len(e.terms)-1]; t.Thing != nil && !t.Vague && !t.Partial {
			touched[t.Thing.Table], named[t.Thing.Table] = true, named[t.Thing.Table] || t.Thing.Entity != nil
		}
	}
	isDetail := func(e edge) bool {
		t := e.terms[0]
		return t.Class == Thing && t.Thing.Has(catalog.Key, catalog.Label, catalog.Category) && !t.Thing.Is(vocabulary.Place)
	}
	for i, edges := range q.edges {
		q.edges[i] = slices.DeleteFunc(slices.Clone(edges), func(e edge) bool {
			t := e.terms[0]
			if t.Vague && t.Thing.Column != nil && !t.Thing.IsMeasure() && len(touched) > 0 && !touched[t.Thing.Table] &&
				e.cost > costTerm+costVerb {
				return true
			}
			return isDetail(e) && !named[t.Thing.Table] && slices.ContainsFunc(edges, func(rival edge) bool {
				return rival.end == e.end && isDetail(rival) && named[rival.terms[0].Thing.Table] && rival.cost <= e.cost
			})
		})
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

// doubtFillers marks a word that is mostly passed over, such as "company" or "data", where it is part of a name in the data.
func (q *Question) doubtFillers() {
	for from, edges := range q.edges {
		english := inEnglish(q.words(from, from+1))
		isName := len(english) == 1 && q.schema.HasWord(english[0]) && !vocabulary.OfBusiness().Is(words.Singular(english[0]), vocabulary.Minor, vocabulary.Joiner)
		for _, e := range edges {
			if t := &e.terms[0]; isName && e.end == from+1 && t.Class == mark && t.Marks == AfterGap {
				t.Stretched = true
			}
		}
	}
}
