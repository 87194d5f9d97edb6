package verify

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"assay/internal/locale"
)

// amount is a number as a text spells it.
type amount struct {
	value float64
	// step is what its last digit counts: 100,000 in "1.2M". roundStep leaves out closing zeros.
	step, roundStep float64
	signed          bool
	scaled          bool
	percent         bool
	fraction        bool
	inWords         bool
	currency        string
	// hedge is about, over, under or nearly.
	hedge class
}

const (
	// A rounded figure may be this far from its cell, so that 1.4M is not "1M".
	roundingError = 0.05
	// hedgeError is how far "about" reaches, and boundError how far "over" and "under" do.
	hedgeError, boundError = 0.1, 0.25
	// floatError absorbs the error of binary fractions.
	floatError = 1e-9
)

// fits reports whether the amount is a fair way to write v.
func (a amount) fits(v float64) bool {
	gap, size := math.Abs(v-a.value)*(1-floatError), math.Abs(a.value)
	beyond := math.Abs(v) - size
	switch {
	case a.hedge == over:
		return beyond >= 0 && v*a.value >= 0 && gap <= min(a.roundStep, boundError*size)
	case a.hedge == under:
		return beyond <= 0 && gap <= min(a.roundStep, boundError*size)
	case a.hedge == nearly && beyond > 0:
		return false
	case a.fraction:
		return gap <= hedgeError*size
	case a.hedge != "":
		return gap <= a.roundStep/2 && (gap <= hedgeError*size || !a.scaled && gap <= a.step/2)
	}
	return gap <= a.step/2 && (gap <= roundingError*size || !a.scaled && size > 0 || gap == 0)
}

// admits reports whether v is on the side of the amount that its hedge names.
func (a amount) admits(v float64) bool {
	return a.hedge == over && v >= a.value || a.hedge == under && v <= a.value
}

// readAmount returns the number that starts the tokens, with its sign, currency, scale and percent
// sign, and its length. Digits that spell no number give NaN, which fits nothing.
func (c *checker) readAmount(tokens []token) (amount, int) {
	var a amount
	n := c.readPrefix(tokens, &a)
	sign := a.value
	s, size := c.lexicon.match(tokens[n:])
	switch {
	case tokenAt(tokens, n).kind == digitsToken:
		a.value, a.step = parseDigits(tokens[n].text, c.Language)
		n++
	case s.is(fraction):
		a.value, a.percent, a.fraction, a.inWords = 100*s.value(fraction), true, true, true
		if a.roundStep = a.value; s.is(majority) {
			a.hedge = majority
		}
		return a, n + size
	case s.is(number):
		a.value, size = c.readNumberWords(tokens[n:])
		a.step, a.inWords, a.scaled = 1, true, a.value >= 1000
		if n += size; a.scaled {
			a.step = lastPlace(a.value, 1)
		}
	default:
		return amount{}, 0
	}
	n += c.readSuffix(tokens[n:], &a)
	a.roundStep = lastPlace(a.value, a.step)
	a.value *= sign
	return a, n
}

// readPrefix reads a sign and a currency in either order. It leaves 1 or -1 as the value.
func (c *checker) readPrefix(tokens []token, a *amount) (n int) {
	for a.value = 1; n < len(tokens); {
		s, size := c.lexicon.match(tokens[n:])
		isSign := (tokens[n].folded == "-" || tokens[n].folded == "+") && tokenAt(tokens, n+1).glued
		switch {
		case s.is(currency) && a.currency == "":
			a.currency = s[currency]
			if n += size; tokenAt(tokens, n).text == "." {
				n++
			}
		case (isSign || s.is(minus)) && !a.signed:
			if a.signed = true; tokens[n].folded != "+" {
				a.value = -1
			}
			n++
		default:
			return n
		}
	}
	return n
}

func (c *checker) readSuffix(tokens []token, a *amount) (n int) {
	for n < len(tokens) {
		s, size := c.lexicon.match(tokens[n:])
		switch {
		case s.is(scale):
			a.value, a.step, a.scaled = a.value*s.value(scale), a.step*s.value(scale), true
		case s.is(percent) && !a.percent:
			a.percent = true
		case s.is(currency) && a.currency == "" && tokenAt(tokens, n+size).kind != digitsToken:
			a.currency = s[currency]
		default:
			return n
		}
		n += size
	}
	return n
}

// readNumberWords adds up "three hundred and twelve thousand" or "dua puluh lima".
func (c *checker) readNumberWords(tokens []token) (value float64, n int) {
	var group, last float64
	for n < len(tokens) {
		s, size := c.lexicon.match(tokens[n:])
		switch v := s.value(scale); {
		case s.is(number) && (n == 0 || s.value(number) < lastPlace(value+group+last, 1)):
			group, last = group+last, s.value(number)
		case v >= 1000:
			value, group, last = value+(group+last)*v, 0, 0
		case v > 0:
			group, last = group+last*v, 0
		default:
			return value + group + last, n
		}
		n += size
	}
	return value + group + last, n
}

// lastPlace returns the place of the last digit that is not zero, from step up.
func lastPlace(v, step float64) float64 {
	for digits := math.Round(math.Abs(v) / step); digits >= 10 && math.Mod(digits, 10) == 0; digits /= 10 {
		step *= 10
	}
	return step
}

// spellings are the ways to group digits, by decimal mark.
var spellings = map[string]*regexp.Regexp{
	".": regexp.MustCompile(`^(\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?$`),
	",": regexp.MustCompile(`^(\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?$`),
}

var ungroup = strings.NewReplacer(",", "", ".", "")

// parseDigits reads digits as the language does, and in the other spelling only where that is the
// only way to read them.
func parseDigits(text string, l locale.Language) (value, step float64) {
	for _, mark := range []string{l.Template("number.point"), ".", ","} {
		if m := spellings[mark].FindStringSubmatch(text); m != nil {
			if v, err := strconv.ParseFloat(ungroup.Replace(m[1])+"."+m[2], 64); err == nil {
				return v, math.Pow10(-len(m[2]))
			}
		}
	}
	return math.NaN(), 1
}
