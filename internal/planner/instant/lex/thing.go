package lex

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/values"
	"assay/internal/words"
)

const (
	longestName = 7
	costSynonym = 0.35
	costOwned   = 0.25 // what a column gains from being said to be its own entity's
	// costNextSynonym is what each later synonym adds. It is more than a join, so that their order decides.
	costNextSynonym = 0.2
)

func (q *Question) addThings(from int) {
	if !q.tokens[from].isWord() || q.isJoiner(from) || q.plain && q.tokens[from].quote > 0 {
		return
	}
	for to := from + 1; to <= min(len(q.tokens), from+longestName); to++ {
		if q.tokens[to-1].quote != q.tokens[from].quote || signMarks(q.tokens[to-1].word) == AfterBreak && q.tokens[to-1].word != "." {
			return
		}
		if q.tokens[to-1].isWord() {
			q.addNamed(from, to)
		}
	}
}

// addSpelled finds a column that is typed as it is written, where its words alone do not: "% Allocated", "RevPAR".
func (q *Question) addSpelled(from int) {
	for to := from + 1; to <= min(len(q.tokens), from+2*longestName); to++ {
		named := slices.ContainsFunc(q.edges[from], func(e edge) bool { return e.end == to })
		for _, column := range q.schema.Spelled(q.typed(from, to)) {
			if !named {
				q.add(from, to, costTerm, Term{Class: Thing, Thing: column})
			}
		}
	}
}

func (q *Question) isJoiner(at int) bool {
	return vocabulary.OfBusiness().Is(q.tokens[at].word, vocabulary.Joiner) && q.tokens[at].word != "on" && q.tokens[at].word != "in"
}

// phrase is some of a question's words, put into English.
type phrase struct {
	from, to int
	english  []string
}

func (p phrase) last() string { return p.english[len(p.english)-1] }

func (q *Question) addNamed(from, to int) {
	var said []string
	for _, t := range q.tokens[from:to] {
		if t.isWord() {
			said = append(said, t.word)
		}
	}
	found := q.namingOf(said)
	p, matches := phrase{from, to, found.english}, found.matches
	if len(p.english) == 1 && !slices.ContainsFunc(matches, func(m schema.Match) bool { return m.Exact }) {
		q.addAgents(p)
	}
	q.addMatched(p, said, matches)
}

// spoken is some words of a language.
type spoken struct {
	language locale.Language
	words    string
}

// naming is a phrase in English, with what it names. Questions share it, so it is never changed.
type naming struct {
	english []string
	matches []schema.Match
}

func (q *Question) namingOf(said []string) naming {
	key := spoken{q.Language, strings.Join(said, "\x00")}
	found, isKnown := q.known.Get(key)
	if !isKnown {
		found.english = inEnglish(said)
		if len(said) == 1 && q.schema.HasWord(said[0]) && !q.schema.HasWord(found.english[0]) {
			found.english = said
		}
		found.matches = q.matches(found.english)
		q.known.Add(key, found)
	}
	return found
}

func (q *Question) addMatched(p phrase, said []string, matches []schema.Match) {
	if len(matches) == 0 {
		return
	}
	from, to, term := p.from, p.to, q.termFor(p, said[len(said)-1])
	verbal := term.Verbal
	for _, m := range matches {
		if !q.canName(p, m) {
			continue
		}
		equalEntity := func(o schema.Match) bool { return o.Thing.Entity != nil && o.Cost == m.Cost }
		if m.Thing.IsMeasure() && slices.ContainsFunc(matches, equalEntity) {
			// "Orders" are the orders, before they are some table's count of them.
			m.Cost += costSynonym
		}
		// "Ship" and "due" say which date is meant, and are no name for it.
		term.Thing, term.Loose = m.Thing, m.Loose || m.Thing.Has(catalog.Time) && !m.Exact && !slices.ContainsFunc(p.english, vocabulary.IsDateWord)
		term.Stretched = m.Cost >= costBroader
		term.Verbal = verbal || m.Thing.Has(catalog.Time) && vocabulary.IsParticiple(p.english[0]) && !slices.ContainsFunc(p.english, vocabulary.IsDateWord)
		if owner, small := q.ownerAfterOf(p); owner.Thing != nil && !m.Exact && m.Thing.Column != nil {
			// "The city of the customer" costs what its parts do, and keeps both.
			if owner.Thing.Table == m.Thing.Table && small == 1 && !owner.Plural && m.Thing.Has(catalog.Category) {
				q.add(from, to, costTerm+m.Cost, term) // "type of policy"
			} else if owner.Thing.Table == m.Thing.Table {
				column := q.termFor(phrase{english: inEnglish(said[:slices.Index(said, "of")])}, said[slices.Index(said, "of")-1])
				column.Thing, column.Vague, column.Verbal = m.Thing, false, false
				q.add(from, to, 2*costTerm+costMark*float64(small)+m.Cost-costOwned, column, owner)
			}
			if owner.Thing.Table == m.Thing.Table || !m.Thing.Has(catalog.Measure, catalog.Time) {
				continue
			}
		}
		above := len(p.english) == 1 && meansAboveZero(p.last(), m.Thing)
		if above {
			q.add(from, to, costTerm+m.Cost-0.1, Term{Class: Above, Thing: m.Thing})
		}
		if !above || !term.Verbal {
			q.add(from, to, costTerm+m.Cost, term)
		}
	}
}

// ownerAfterOf returns the entity that ends a phrase such as "name of the customer", and the number of small words before it.
func (q *Question) ownerAfterOf(p phrase) (owner Term, small int) {
	of := slices.Index(p.english, "of")
	if of < 1 || !slices.Contains(q.words(p.from+1, p.to), "of") {
		return owner, 0
	}
	tail := slices.DeleteFunc(slices.Clone(p.english[of:]), func(w string) bool { return w == "of" || w == "the" })
	if len(tail) == 0 {
		return owner, 0
	}
	if matches := q.matches(tail); len(matches) > 0 && matches[0].Thing.Entity != nil {
		owner = q.termFor(phrase{english: tail}, q.tokens[p.to-1].word)
		owner.Thing, owner.Marks = matches[0].Thing, AfterOf
	}
	return owner, len(p.english) - of - len(tail)
}

// termFor records how a phrase was said.
func (q *Question) termFor(p phrase, lastSaid string) Term {
	english := q.Language == locale.English
	plural := words.Singular(p.last()) != p.last() || english && words.Singular(lastSaid) != lastSaid
	telling := slices.ContainsFunc(p.english, func(w string) bool {
		return !vocabulary.OfBusiness().Is(words.Singular(w), vocabulary.Minor, vocabulary.Joiner) && w != "full"
	})
	verbal := vocabulary.IsParticiple(p.last()) && !slices.ContainsFunc(p.english, vocabulary.IsDateWord)
	return Term{Class: Thing, Plural: plural, Singular: english && !plural, Verbal: verbal, Vague: !telling,
		Priced: slices.Equal(p.english, []string{"price"})}
}

// canName reports whether a phrase can stand for a thing whose name it matches.
func (q *Question) canName(p phrase, m schema.Match) bool {
	t := m.Thing
	switch {
	case t.Has(catalog.Category) && q.repeatsKey(t), t.Span != nil && q.isJoiner(p.to-1), t.Entity != nil && q.narrows(p, t),
		q.countsDocuments(p, t),
		t.Entity != nil && slices.Contains(p.english[1:], "by"): // a file called "sales by month" is named after a question
		return false
	case m.Exact, t.Column != nil && t.Column.Personal && len(p.english) > 1 && words.Singular(p.last()) == "number":
		return true
	case t.Has(catalog.Key) && vocabulary.IsParticiple(p.last()), t.Has(catalog.Category) && q.meansSums(p.last()),
		t.Has(catalog.Category) && q.isVerb(p.from, p.to) && m.Loose && !t.IsAgent() && t.Column.DatePart == "":
		// "Worked" is no work order, and "payments" are not the payment methods.
		return false
	case q.holdsGrammar(p):
		return false
	}
	// A small word such as "placed" names nothing, unless it is the verb of a date, a flag or a "placed by".
	return q.marksOf(p.from, p.to) == 0 || vocabulary.IsParticiple(p.last()) && (t.Has(catalog.Time, catalog.Flag) || t.IsAgent())
}

// countsDocuments reports whether a phrase that translates as a figure's name asks how many documents there are: "jumlah
// pesanan" is not the quantity ordered.
func (q *Question) countsDocuments(p phrase, figure *schema.Thing) bool {
	_, end, counts := q.keyword(p.from, string(Count))
	if q.Language == locale.English || !counts || end != p.to-1 || !figure.Has(catalog.Measure) || figure.Unit().IsMoney() ||
		slices.Contains(words.OfText(words.Plain(figure.Column.Name)), q.tokens[p.to-1].word) {
		return false
	}
	return slices.ContainsFunc(q.schema.Called(p.last()), func(m schema.Match) bool { return m.Thing.Entity != nil && m.Thing.Is(vocabulary.Event) })
}

// narrows reports whether a phrase that reads as an entity's name holds a condition on its rows. In a file
// called open_tickets that has closed ones too, "open tickets" are only some of them.
func (q *Question) narrows(p phrase, entity *schema.Thing) bool {
	varies := func(column *schema.Thing) bool {
		return column != nil && column.Table == entity.Table && column.Column.Stats.Distinct > 1
	}
	isCondition := func(word string) bool {
		isValue := slices.ContainsFunc(q.index.Find([]string{word}), func(m values.Match) bool {
			column := q.schema.ColumnThing(m.Table, m.Column)
			return m.Whole && varies(column) && column.Has(catalog.Category)
		})
		return isValue || slices.ContainsFunc(q.schema.Called(word), func(m schema.Match) bool {
			return m.Thing.Has(catalog.Flag) && varies(m.Thing)
		})
	}
	return len(p.english) > 1 && slices.ContainsFunc(p.english[:len(p.english)-1], isCondition)
}

// holdsGrammar reports whether a phrase has a word that a mere part of a name must not swallow:
// "number of orders" is a count and never the order number, and "no sales" is no receipt number.
func (q *Question) holdsGrammar(p phrase) bool {
	_, afterCount, counts := q.keyword(p.from, string(Count))
	_, _, endsInCount := q.keyword(p.to-1, string(Count))
	_, _, denies := q.keyword(p.from, string(Not))
	dangles := slices.Contains([]string{"of", "the", "a", "and", "per", "for"}, q.tokens[p.to-1].word)
	return counts && afterCount < p.to || endsInCount && p.to-p.from > 1 || denies || dangles
}

func (q *Question) meansSums(word string) bool {
	return (words.Singular(word) != word || q.Language != locale.English) &&
		vocabulary.OfBusiness().Is(words.Singular(word), vocabulary.Sum)
}

// meansAboveZero reports whether a word describes rows by a measure that is zero for the others.
func meansAboveZero(word string, t *schema.Thing) bool {
	return t.Has(catalog.Measure) && t.Column.Stats.Min <= 0 && t.Metric == nil &&
		(strings.HasSuffix(word, "ed") || vocabulary.OfBusiness().Is(word, vocabulary.State))
}

// inEnglish translates words and spells out abbreviations, and keeps English plurals.
func inEnglish(said []string) []string {
	var english []string
	for len(said) > 0 {
		phrase, used := words.English(said)
		if used == 1 && !words.IsKnown(phrase) && !vocabulary.OfBusiness().Knows(phrase) {
			// A column's name, typed as it is spelled: "unitprice".
			if parts := words.Concepts(phrase); len(parts) > 1 {
				phrase = strings.Join(parts, " ")
			}
		}
		english, said = append(english, strings.Fields(phrase)...), said[used:]
	}
	return english
}

// addAgents lets a verb name the one who does it: "founded by" the founder, and "who teaches" the teacher.
func (q *Question) addAgents(p phrase) {
	agents := vocabulary.OfBusiness().Agents(p.last())
	for _, ending := range []string{"ed", "es", "s"} {
		if root, ok := strings.CutSuffix(p.last(), ending); ok {
			agents = append(slices.Clip(agents), root+"er", root+"or", root+"ee")
		}
	}
	for rank, agent := range slices.DeleteFunc(slices.Clone(agents), func(a string) bool { return !q.schema.HasWord(a) }) {
		for _, m := range q.schema.Called(agent) {
			if m.Thing.IsA(agent) && (m.Thing.Entity != nil || q.schema.EntityOf(m.Thing) == nil && !q.repeatsKey(m.Thing)) {
				q.add(p.from, p.to, costMark+m.Cost+costNextSynonym*float64(rank), Term{Class: Thing, Thing: m.Thing, Verbal: true, Agent: true})
			}
		}
	}
}
