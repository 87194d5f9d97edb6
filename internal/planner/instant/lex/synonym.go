package lex

import (
	"cmp"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/values"
	"assay/internal/words"
)

// gloss is a phrase put into English words that a name might hold.
type gloss struct {
	words []schema.Word
	cost  float64
	// whole is set when a synonym took the place of the entire phrase.
	whole bool
}

// matches finds what a phrase names. A thing that has the phrase as its whole name hides the rest, and
// synonyms count only when no name comes close.
func (q *Question) matches(english []string) []schema.Match {
	matches := q.schema.Named(wordsOf(english))
	if len(matches) == 0 || matches[0].Cost > 0.1 {
		figure := len(matches) > 0 && matches[0].Thing.IsMeasure()
		for _, g := range q.paraphrases(english) {
			for _, m := range q.namedBy(g) {
				if q.isSales(m.Thing) && vocabulary.OfBusiness().Is(english[len(english)-1], vocabulary.Outlay) {
					continue // what is charged is no cost
				}
				if m.Thing.Entity != nil && !figure {
					// "Reservations" are the bookings, sooner than the reservation status.
					m.Cost -= costNextSynonym
				}
				matches = append(matches, schema.Match{Thing: m.Thing, Cost: m.Cost + g.cost, Exact: m.Exact && g.whole && len(english) > 1})
			}
		}
	}
	return q.sift(english, matches)
}

func (q *Question) isSales(t *schema.Thing) bool {
	return t.Metric == nil && t.Same(q.schema.MetricThing(schema.SalesMetric))
}

// sift puts the matches of a phrase in order, and drops those that a better one makes needless.
func (q *Question) sift(english []string, matches []schema.Match) []schema.Match {
	for i, m := range matches {
		if link := q.schema.LinkFrom(m.Thing.Table.Name, m.Thing.ColumnName()); link != nil && m.Thing.Has(catalog.Key) &&
			q.schema.RowThing(link.To) != nil && q.pointsAt(m.Thing, q.schema.RowThing(link.To)) && len(english) > 1 &&
			len(q.schema.Ways(link.From, link.To)) == 1 && link.From != link.To && !slices.ContainsFunc(english, vocabulary.IsMinor) {
			// "The subscriber's plan" is the plan, and not its id.
			matches[i].Thing = q.schema.RowThing(link.To)
		}
		// "Spend" and "budget" are amounts, though they name a table.
		mass := vocabulary.OfBusiness().Is(words.Singular(english[len(english)-1]), vocabulary.Mass)
		extra := vocabulary.OfBusiness().Is(english[len(english)-1], vocabulary.Extra) && !m.Thing.Is(vocabulary.Extra)
		if m.Thing.IsRow() &&
			(mass && m.Thing.IsCalled(vocabulary.Sum, vocabulary.Mass) || extra && m.Thing.IsCalled(vocabulary.Extra)) {
			matches[i].Thing = cmp.Or(q.schema.AmountOf(m.Thing.Table), m.Thing)
		}
		// Where a table is called after the debts, they are still its balance.
		if figure := slices.IndexFunc(matches, func(o schema.Match) bool { return o.Thing.IsMeasure() }); figure >= 0 && m.Thing.IsRow() &&
			vocabulary.OfBusiness().Is(words.Singular(english[len(english)-1]), vocabulary.Debt) {
			matches[i] = matches[figure]
		}
	}
	if last := schema.WordOf(english[len(english)-1]); !vocabulary.OfBusiness().Is(last.Text, vocabulary.Minor) &&
		slices.ContainsFunc(matches, func(m schema.Match) bool { return m.Thing.Entity != nil }) {
		// "Bookings" are the apartment bookings, and not their ids or status codes.
		matches = slices.DeleteFunc(matches, func(m schema.Match) bool {
			return m.Cost > costNextSynonym && (m.Thing.Has(catalog.Key) && m.Thing.Column.Stats.Nulls == 0 || m.Thing.IsStatus() ||
				last.Plural && m.Thing.Has(catalog.Category) && strings.HasSuffix(m.Thing.Name(), " type"))
		})
	}
	slices.SortStableFunc(matches, func(a, b schema.Match) int {
		return cmp.Or(cmp.Compare(a.Cost, b.Cost), q.rankOf(a.Thing)-q.rankOf(b.Thing))
	})
	var kept []schema.Match
	for _, m := range matches {
		if !slices.ContainsFunc(kept, func(better schema.Match) bool {
			return q.hides(better, m, vocabulary.IsParticiple(english[len(english)-1]))
		}) {
			kept = append(kept, m)
		}
	}
	return kept
}

// namedBy returns what a paraphrase names. A synonym keeps its part of speech: "revenue" is the figure
// of a table of sales, and "transaction" is its row, but neither is the date of a sale.
func (q *Question) namedBy(g gloss) []schema.Match {
	last := g.words[len(g.words)-1]
	nouns := []vocabulary.Kind{vocabulary.Event, vocabulary.Customer, vocabulary.Staff, vocabulary.Goods}
	noun := !last.Plural && vocabulary.OfBusiness().Is(last.Text, nouns...)
	matches := q.schema.Named(g.words)
	figure := !noun && slices.ContainsFunc(matches, func(m schema.Match) bool { return m.Exact && m.Thing.IsMeasure() })
	return slices.DeleteFunc(matches, func(m schema.Match) bool {
		return m.Loose || figure && !m.Thing.IsMeasure() || noun && (m.Thing.IsMeasure() || m.Thing.Has(catalog.Time, catalog.Flag))
	})
}

// rankOf orders things of one name: figures, then entities, then columns, and last those that point at other tables.
func (q *Question) rankOf(t *schema.Thing) int {
	return slices.Index([]bool{t.IsMeasure(), t.Entity != nil, q.schema.LinkFrom(t.Table.Name, t.ColumnName()) == nil, true}, true)
}

// hides reports whether a better match makes another needless.
func (q *Question) hides(better, m schema.Match, verbal bool) bool {
	switch {
	case better.Thing.Same(m.Thing), q.schema.EntityOf(m.Thing).Same(better.Thing) && m.Cost < better.Cost+costSynonym/2:
		return true
	case better.Thing.IsMeasure() && better.Exact && m.Thing.IsRow() && q.schema.IsParent(better.Thing.Table.Name, m.Thing.Table.Name):
		// In a table of sales, "sales" is the figure.
		return true
	case q.pointsAt(m.Thing, better.Thing):
		return true
	case m.Cost == better.Cost || verbal:
		return false
	case better.Thing.Entity != nil:
		// "Customer" is the customer, and not its id, its name or its type.
		return !m.Exact && (better.Exact || !m.Thing.Has(catalog.Time))
	}
	return m.Cost > better.Cost+0.75 || better.Exact && better.Thing.Table == m.Thing.Table
}

// pointsAt reports whether a column only points at an entity that all its rows have.
func (q *Question) pointsAt(column, target *schema.Thing) bool {
	link := q.schema.LinkFrom(column.Table.Name, column.ColumnName())
	if link == nil || link.To != target.Table.Name || q.schema.IsSparse(catalog.Path{{Link: link}}) {
		return false
	}
	return target.IsRow() && (column.Has(catalog.Key) || column.Column.Type.IsNumeric()) && column.Column.Stats.Nulls == 0
}

func wordsOf(english []string) []schema.Word {
	all := make([]schema.Word, len(english))
	for i, word := range english {
		all[i] = schema.WordOf(word)
	}
	return all
}

func (q *Question) namesExactly(english []string) bool {
	return slices.ContainsFunc(q.schema.Named(wordsOf(english)), func(m schema.Match) bool {
		return m.Exact && (m.Thing.IsMeasure() || m.Thing.Entity != nil)
	})
}

// paraphrases swaps one run of the words for each of its synonyms that some name holds.
func (q *Question) paraphrases(english []string) []gloss {
	var all []gloss
	for from := range english {
		for to := from + 1; to <= len(english); to++ {
			rank, whole := 0, to-from == len(english)
			synonyms := vocabulary.OfBusiness().Synonyms(strings.Join(english[from:to], " "))
			if len(synonyms) > 0 && (!whole && q.namesExactly(english[from:to]) || to-from > 1 && q.holdsOwnWord(english[from:to])) {
				continue
			}
			for _, synonym := range synonyms {
				// "A or B" gives both the same rank, so that data with both gets a question.
				synonym, tied := strings.CutPrefix(synonym, "or ")
				if tied {
					rank = max(rank-1, 0)
				}
				parts := strings.Fields(synonym)
				if slices.Equal(parts, english[from:to]) || slices.ContainsFunc(parts, func(w string) bool { return !q.schema.HasWord(w) }) {
					continue
				}
				g := gloss{wordsOf(slices.Concat(english[:from], parts, english[to:])), costSynonym + costNextSynonym*float64(rank), whole}
				if swapped := &g.words[from+len(parts)-1]; to < len(english) {
					swapped.Plural = schema.WordOf(english[to-1]).Plural
				}
				all = append(all, g)
				rank++
			}
		}
	}
	return all
}

// holdsOwnWord reports whether a word says something in this data, so that a synonym must not swallow it: "shipping cost" is no
// freight in a ledger that has the category Shipping, nor "net revenue" the sales beside a net amount.
func (q *Question) holdsOwnWord(english []string) bool {
	return slices.ContainsFunc(english, func(word string) bool {
		if sales := q.schema.Metric(schema.SalesMetric); q.schema.HasWord(word) {
			return vocabulary.OfBusiness().Is(word, vocabulary.Net) && sales != nil && !strings.Contains(strings.ToLower(sales.Expression), word)
		}
		return slices.ContainsFunc(q.index.Find([]string{word}), func(m values.Match) bool {
			column := q.schema.ColumnThing(m.Table, m.Column)
			return m.Whole && column != nil && column.Has(catalog.Category) && !q.isGrammar(word)
		})
	})
}
