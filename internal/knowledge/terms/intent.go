package terms

import (
	"regexp"
	"strings"
)

// Intent is what the shape of a question says about its answer.
type Intent int

// The intents.
const (
	// Open takes any answer.
	Open Intent = iota
	// Quantity wants a number.
	Quantity
	// Tally wants a figure that is worked out from records. A document gives it only by stating it.
	Tally
)

const period = `(day|week|month|quarter|year)`

var (
	quantity = regexp.MustCompile(`\b(how (many|much|long)|berapa|berapakah)\b`)
	tally    = regexp.MustCompile(`\b(` + strings.Join([]string{
		`total|sum of|count of|average|median|trend|breakdown|distribution|ranking|(top|bottom) \d+|ytd|year to date`,
		`(which|who) .*\b(most|fewest|highest|lowest|biggest|largest|best selling)`,
		`(last|this) ` + period + `|yesterday|by ` + period + `|` + period + ` over ` + period,
		`how (many|much) .*\b(were|did|was)`,
		`rata rata|tren|teratas|terlaris|terbanyak|tertinggi|terendah|(hari|minggu|bulan|tahun) (ini|lalu)|kemarin`,
	}, "|") + `)\b`)
	// "Sales by region" and "stores that closed" are phrases, where "what is covered by the plan" is a sentence.
	breakdown = regexp.MustCompile(`^(\S+ ){1,3}(by|per|menurut|berdasarkan)( \S+){1,2}$|^\S+s (who|that|whose) `)
)

// IntentOf reads English and Indonesian.
func IntentOf(question string) Intent {
	split := Split(question)
	text := strings.Join(split, " ")
	opensSentence := len(split) > 0 && (grammar()[English][split[0]] || grammar()[Indonesian][split[0]])
	switch {
	case tally.MatchString(text), breakdown.MatchString(text) && !opensSentence:
		return Tally
	case quantity.MatchString(text):
		return Quantity
	}
	return Open
}
