package lex

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

const (
	longestName = 7
	costSynonym = 0.35
	// costNextSynonym is what each later synonym adds. It is more than a join, so that their order decides.
	costNextSynonym = 0.2
)

// gloss is a phrase put into English words that a name might hold.
type gloss struct {
	words []schema.Word
	cost  float64
	// whole is set when a synonym took the place of the entire phrase.
	whole bool
}

func (q *Question) addThings(from int) {
	if !q.tokens[from].isWord() || q.isJoiner(from) {
		return
	}
	for to := from + 1; to <= min(len(q.tokens), from+longestName); to++ {
		if q.tokens[to-1].quote != q.tokens[from].quote || strings.Contains(",?;", q.tokens[to-1].word) {
			return
		}
		if q.tokens[to-1].isWord() {
			q.addNamed(from, to)
		}
	}
}

func (q *Question) isJoiner(at int) bool {
	return vocabulary.OfBusiness().Is(q.tokens[at].word, vocabulary.Joiner) && q.tokens[at].word != "on" && q.tokens[at].word != "in"
}

func (q *Question) addNamed(from, to int) {
	var said []string
	for _, t := range q.tokens[from:to] {
		if t.isWord() {
			said = append(said, t.word)
		}
	}
	english := inEnglish(said)
	if len(said) == 1 && q.schema.HasWord(english[0]) != q.schema.HasWord(said[0]) && q.schema.HasWord(said[0]) {
		english = said
	}
	// A word for nothing in particular, such as "is" or "all", names a column only when it is its whole name.
	// Likewise "number of orders" is a count, and never the order number.
	_, afterCount, counts := q.keyword(from, string(Count))
	_, _, endsInCount := q.keyword(to-1, string(Count))
	counts = counts && afterCount < to || endsInCount && to-from > 1
	_, _, denies := q.keyword(from, string(Not))
	padding := denies || q.marksOf(from, to) != 0 || counts || slices.Contains([]string{"of", "the", "a", "and", "per", "for"}, q.tokens[to-1].word)
	matches := q.matches(english)
	last := english[len(english)-1]
	term := Term{Class: Thing, Plural: words.Singular(last) != last || words.Singular(said[len(said)-1]) != said[len(said)-1] && q.Language == locale.English, Verbal: isVerbal(last)}
	term.Vague = !slices.ContainsFunc(english, func(w string) bool {
		return !vocabulary.OfBusiness().Is(words.Singular(w), vocabulary.Minor, vocabulary.Joiner) && w != "full"
	})
	term.Singular = !term.Plural && q.Language == locale.English
	for _, m := range matches {
		if padding && !m.Exact && !(term.Verbal && (m.Thing.Has(catalog.Time, catalog.Flag) || m.Thing.IsAgent())) || counts && !m.Thing.IsMeasure() && !m.Exact ||
			m.Thing.Has(catalog.Category) && q.repeatsKey(m.Thing) || m.Thing.Span != nil && q.isJoiner(to-1) {
			continue
		}
		// "Ship" and "due" say which date is meant, and are no name for it.
		if m.Thing.IsMeasure() && slices.ContainsFunc(matches, func(o schema.Match) bool { return o.Thing.Entity != nil && o.Cost == m.Cost }) {
			// "Orders" are the orders, before they are some table's count of them.
			m.Cost += costSynonym
		}
		term.Thing, term.Loose = m.Thing, m.Loose || m.Thing.Has(catalog.Time) && !m.Exact && !slices.ContainsFunc(english, isDateWord)
		above := len(english) == 1 && meansAboveZero(last, m.Thing)
		if above {
			q.add(from, to, costTerm+m.Cost-0.1, Term{Class: Above, Thing: m.Thing})
		}
		if !above || !term.Verbal {
			q.add(from, to, costTerm+m.Cost, term)
		}
	}
}

func isDateWord(word string) bool {
	return slices.Contains([]string{"date", "time", "timestamp", "day"}, words.Singular(word))
}

func isVerbal(word string) bool {
	return strings.HasSuffix(word, "ed") || slices.Contains([]string{"paid", "sent", "born", "due", "left", "made"}, word)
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

// matches finds what a phrase names. A thing that has the phrase as its whole name hides the rest, and
// synonyms count only when no name comes close.
func (q *Question) matches(english []string) []schema.Match {
	matches := q.schema.Named(wordsOf(english))
	if len(matches) == 0 || matches[0].Cost > 0.1 {
		figure := len(matches) > 0 && matches[0].Thing.IsMeasure()
		for _, g := range q.paraphrases(english) {
			for _, m := range q.schema.Named(g.words) {
				// A "sale" stands for a transaction, and the figure "sales" does not.
				if !m.Loose && !(m.Thing.IsMeasure() && len(g.words) == 1 && !g.words[0].Plural && vocabulary.OfBusiness().Is(g.words[0].Text, vocabulary.Event)) {
					if m.Thing.Entity != nil && !figure {
						// "Reservations" are the bookings, sooner than the reservation status.
						m.Cost -= costNextSynonym
					}
					matches = append(matches, schema.Match{Thing: m.Thing, Cost: m.Cost + g.cost, Exact: m.Exact && g.whole && len(english) > 1})
				}
			}
		}
	}
	for i, m := range matches {
		// "Spend" and "budget" are amounts, though they name a table.
		mass := vocabulary.OfBusiness().Is(words.Singular(english[len(english)-1]), vocabulary.Mass)
		if mass && m.Thing.IsRow() && m.Thing.IsCalled(vocabulary.Sum, vocabulary.Mass) {
			matches[i].Thing = cmp.Or(q.schema.AmountOf(m.Thing.Table), m.Thing)
		}
	}
	slices.SortStableFunc(matches, func(a, b schema.Match) int {
		return cmp.Or(cmp.Compare(a.Cost, b.Cost), rankOf(a.Thing)-rankOf(b.Thing))
	})
	var kept []schema.Match
	for _, m := range matches {
		if !slices.ContainsFunc(kept, func(better schema.Match) bool { return q.hides(better, m, isVerbal(english[len(english)-1])) }) {
			kept = append(kept, m)
		}
	}
	return kept
}

// rankOf orders things of one name: figures, then entities, then columns.
func rankOf(t *schema.Thing) int {
	return slices.Index([]bool{t.IsMeasure(), t.Entity != nil, true}, true)
}

func (q *Question) hides(better, m schema.Match, verbal bool) bool {
	switch {
	case better.Thing.Same(m.Thing), m.Thing.Column != nil && q.schema.EntityOf(m.Thing).Same(better.Thing) && m.Cost < better.Cost+costSynonym/2:
		return true
	case better.Thing.IsMeasure() && better.Exact && m.Thing.IsRow() && m.Thing.Table == better.Thing.Table:
		// In a table of sales, "sales" is the figure.
		return true
	case m.Cost == better.Cost || verbal:
		return false
	case better.Thing.Entity != nil:
		// "Customer" is the customer, and not its id, its name or its type.
		return !m.Exact
	}
	return m.Cost > better.Cost+0.75 || better.Exact && better.Thing.Table == m.Thing.Table
}

func wordsOf(english []string) []schema.Word {
	all := make([]schema.Word, len(english))
	for i, word := range english {
		all[i] = schema.WordOf(word)
	}
	return all
}

func (q *Question) namesExactly(english []string) bool {
	return slices.ContainsFunc(q.schema.Named(wordsOf(english)), func(m schema.Match) bool { return m.Exact && m.Thing.IsMeasure() })
}

// paraphrases swaps one run of the words for each of its synonyms that some name holds.
func (q *Question) paraphrases(english []string) []gloss {
	var all []gloss
	for from := range english {
		for to := from + 1; to <= len(english); to++ {
			rank, whole := 0, to-from == len(english)
			synonyms := vocabulary.OfBusiness().Synonyms(strings.Join(english[from:to], " "))
			if len(synonyms) > 0 && !whole && q.namesExactly(english[from:to]) {
				continue
			}
			for _, synonym := range synonyms {
				parts := strings.Fields(synonym)
				if slices.Equal(parts, english[from:to]) || slices.ContainsFunc(parts, func(w string) bool { return !q.schema.HasWord(w) }) {
					continue
				}
				all = append(all, gloss{wordsOf(slices.Concat(english[:from], parts, english[to:])), costSynonym + costNextSynonym*float64(rank), whole})
				rank++
			}
		}
	}
	return all
}
