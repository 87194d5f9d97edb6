package template

import (
	"slices"
	"strings"
	"sync"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
)

// longestQuantity is the most words in a period or a number.
const longestQuantity = 8

// lexer knows no catalog, so that what it makes of a period or a number does not depend on the data.
var lexer = sync.OnceValue(func() *lex.Lexer { return lex.New(schema.New(&catalog.Catalog{}), nil) })

// quantityWords holds the words that periods and numbers are made of, to spare the lexer all other spans.
var quantityWords = sync.OnceValue(func() map[string]bool {
	classes := []string{"period", "months", "recent", "ago", "number", "scale", "hundredths", "currency", string(lex.Grain), string(lex.Earlier)}
	all := map[string]bool{"-": true, "of": true}
	for _, l := range locale.Languages {
		for phrase, entries := range vocabulary.Of(l).Keywords {
			if slices.ContainsFunc(entries, func(e vocabulary.Entry) bool { return slices.Contains(classes, e.Class) || e.Arg == "to" }) {
				for word := range strings.FieldsSeq(phrase) {
					all[word] = true
				}
			}
		}
	}
	return all
})

func mayBeInQuantity(word string) bool { return hasDigit(word) || quantityWords()[word] }

// terms returns the meanings of a span as one term of the instant planner's lexer.
func (w *Wording) terms(at span, l locale.Language) []lex.Term {
	const mostReadings = 16
	if at.to-at.from > longestQuantity ||
		slices.ContainsFunc(w.words[at.from:at.to], func(word string) bool { return !mayBeInQuantity(word) }) {
		return nil
	}
	typed := w.typed(at)
	key := [2]string{string(l), typed}
	if known, ok := w.lexed.Load(key); ok {
		return known.([]lex.Term)
	}
	var terms []lex.Term
	for _, r := range lexer().Scan(typed, l, false).Readings(mostReadings) {
		if len(r.Terms) == 1 && r.Terms[0].Text == typed && r.Terms[0].Corrected[0] == "" {
			terms = append(terms, r.Terms[0])
		}
	}
	w.lexed.Store(key, terms)
	return terms
}

// quantity is a span that reads as a period or a number. A bare year is both.
type quantity struct {
	span
	period, number *lex.Term
	// earlier is set for words such as "the year before", which may count from another period.
	earlier bool
}

// quantityAt leaves a currency or a percent sign out of a number, so that a rewording must keep it.
func (w *Wording) quantityAt(at span, l locale.Language) quantity {
	q := quantity{span: at}
	for _, term := range slices.Backward(w.terms(at, l)) {
		switch {
		case term.Class == lex.Period:
			q.period = &term
		case term.Class == lex.Number && !term.Money && !term.Percent:
			q.number = &term
		case term.Class == lex.Earlier:
			q.earlier = true
		}
	}
	return q
}

// quantities finds the periods and numbers outside the taken spans, each as long as it can be.
func (w *Wording) quantities(l locale.Language, taken []span) []quantity {
	var found []quantity
	for from := 0; from < len(w.words); from++ {
		for to := min(len(w.words), from+longestQuantity); to > from && !w.idle[from]; to-- {
			at := span{from, to}
			if slices.ContainsFunc(taken, at.overlaps) {
				continue
			}
			if q := w.quantityAt(at, l); q.period != nil || q.number != nil || q.earlier {
				found, from = append(found, q), to-1
				break
			}
		}
	}
	return found
}

// isPercent reports whether a percent sign, or the word, follows a number.
func (w *Wording) isPercent(number span, l locale.Language) bool {
	return number.to < len(w.words) &&
		slices.ContainsFunc(w.terms(span{number.from, number.to + 1}, l), func(t lex.Term) bool { return t.Percent })
}
