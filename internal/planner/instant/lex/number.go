package lex

import (
	"regexp"
	"strconv"
	"strings"

	"assay/internal/locale"
)

// Digits are grouped in threes by one mark, and the other is the decimal mark.
var (
	withDecimalPoint = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$`)
	withDecimalComma = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?$`)
)

// digits reads a number. Where both spellings fit, as in 2.200, the language decides.
func digits(word string, l locale.Language) (float64, bool) {
	point, comma := withDecimalPoint.MatchString(word), withDecimalComma.MatchString(word)
	switch {
	case comma && (!point || l == locale.Indonesian):
		word = strings.NewReplacer(".", "", ",", ".").Replace(word)
	case point:
		word = strings.ReplaceAll(word, ",", "")
	default:
		return 0, false
	}
	n, err := strconv.ParseFloat(word, 64)
	return n, err == nil
}

// quantity reads a number in digits or words.
func (q *Question) quantity(from int) (n float64, end int, ok bool) {
	if arg, end, ok := q.keyword(from, "number"); ok {
		n, _ = strconv.ParseFloat(arg, 64)
		return n, end, true
	}
	if from >= len(q.tokens) || q.tokens[from].quote > 0 {
		return 0, from, false
	}
	n, ok = digits(q.tokens[from].word, q.Language)
	return n, from + 1, ok
}

// addNumber reads a sign, a currency, a number, a scale and a percent sign, as far as they are there.
func (q *Question) addNumber(from int) {
	const firstLikelyYear, lastLikelyYear = 2001, 2100
	term, at, sign := Term{Class: Number}, from, 1.0
	if q.tokens[at].word == "-" && at+1 < len(q.tokens) && q.tokens[at].end == q.tokens[at+1].start {
		at, sign = at+1, -1
	}
	if units, end, ok := q.keyword(at, "currency"); ok {
		at, term.Money, term.Currency = q.skip(end, "."), true, strings.Fields(units)
	}
	n, at, ok := q.quantity(at)
	if !ok {
		return
	}
	if arg, end, ok := q.keyword(at, "scale"); ok {
		scale, _ := strconv.ParseFloat(arg, 64)
		n, at = n*scale, end
	}
	if _, end, ok := q.keyword(at, "hundredths"); ok {
		at, term.Percent = end, true
	} else if units, end, ok := q.keyword(at, "currency"); ok {
		at, term.Money, term.Currency = end, true, strings.Fields(units)
	}
	term.Number = sign * n
	// A number that could be a year is taken as a year first, and a minus sign is never a dash.
	cost := costTerm + 0.1 + min(sign, 0)/5
	if _, isYear := q.year(from); isYear && at == from+1 {
		cost, term.Yearlike = cost+0.3, n >= firstLikelyYear && n <= lastLikelyYear
	}
	q.add(from, at, cost, term)
}

// skip passes over a token when it is the given word.
func (q *Question) skip(at int, word string) int {
	if at < len(q.tokens) && q.tokens[at].word == word {
		return at + 1
	}
	return at
}
