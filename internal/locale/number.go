package locale

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

const (
	// significantDigits is what a compact or a small number keeps.
	significantDigits = 3
	// Outside these sizes a number is a run of zeros, and is written with an exponent.
	smallestPlain, largestPlain = 1e-9, 1e18
)

// scales go from the largest down. Thousands are left out: 117,483 is as easy to read as 117K.
var scales = []struct {
	size float64
	key  string
}{{1e12, "number.trillions"}, {1e9, "number.billions"}, {1e6, "number.millions"}}

// Integer writes a whole number with its digits grouped.
func (l Language) Integer(n int64) string { return l.digits(n) }

// Number writes a number in full: up to two decimals, or more where a small value needs them.
func (l Language) Number(v float64) string { return l.decimal(v, 0, 2) }

// Compact writes a number for a sentence: 1.2M, 117,483, 36.5 or 0.00412.
func (l Language) Compact(v float64) string {
	if math.Abs(v) < 1000 || math.Abs(v) >= 1000*scales[0].size {
		return l.Number(v)
	}
	if math.Abs(math.Round(v)) >= scales[len(scales)-1].size {
		// Rounding comes first, so that 999,960,000 is 1B and not 1,000M.
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', significantDigits, 64), 64)
		for _, scale := range scales {
			if math.Abs(rounded) >= scale.size {
				return l.Say(M(scale.key, "number", l.Number(rounded/scale.size)))
			}
		}
	}
	return l.decimal(v, 0, 0)
}

// Exact writes every digit of a number and groups none, as for a code or a value that a user typed.
func (l Language) Exact(v float64) string {
	return strings.Replace(strconv.FormatFloat(v, 'f', -1, 64), ".", l.Template("number.point"), 1)
}

// percent writes hundredths. It never rounds a part to the whole: 99.97 is not 100%.
func (l Language) percent(v float64, leastDecimals int) string {
	decimals := 1
	if gap := math.Abs(math.Abs(v) - 100); gap > smallestPlain && gap < 0.1 {
		decimals = int(math.Ceil(-math.Log10(gap)))
	}
	return l.decimal(v, leastDecimals, decimals) + "%"
}

// decimal rounds to the most decimals, except that a value below 1 keeps its leading digits.
func (l Language) decimal(v float64, least, most int) string {
	size := math.Abs(v)
	switch {
	case size == 0:
		v = 0 // not -0
	case math.IsNaN(v) || size < smallestPlain || size >= largestPlain:
		return strings.Replace(strconv.FormatFloat(v, 'g', significantDigits, 64), ".", l.Template("number.point"), 1)
	case size < 1:
		most += int(-math.Floor(math.Log10(size)))
	}
	return l.digits(v, number.MinFractionDigits(least), number.MaxFractionDigits(most))
}

func (l Language) digits(v any, options ...number.Option) string {
	return message.NewPrinter(language.Make(string(l))).Sprint(number.Decimal(v, options...))
}
