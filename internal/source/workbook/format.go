package workbook

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/currency"
)

// format is what a number format says that a number means.
type format struct {
	date, clock bool
	// elapsed marks a duration, whose hours go past 24.
	elapsed  bool
	percent  bool
	currency string
	// digits is the width to which a code, such as a postcode, is padded with zeros.
	digits int
}

// builtinFormat classifies the formats that a file names by number alone (ECMA-376 part 1, 18.8.30).
// The ranges from 27 up, but for 45 to 47, are East Asian and Thai.
func builtinFormat(id int) format {
	within := func(low, high int) bool { return low <= id && id <= high }
	switch {
	case within(9, 10), within(67, 68):
		return format{percent: true}
	case id == 22, id == 77:
		return format{date: true, clock: true}
	case id == 46, id == 79:
		return format{clock: true, elapsed: true}
	case within(18, 21), within(32, 33), within(45, 47), within(75, 80):
		return format{clock: true}
	case within(14, 17), within(27, 36), within(50, 58), within(71, 74), id == 81:
		return format{date: true}
	}
	return format{}
}

// styleFormats resolves each cell style's format number, by the workbook's own codes first.
func styleFormats(ids []int, codes map[int]string) styles {
	parsed := make(map[int]format, len(codes))
	for id, code := range codes {
		parsed[id] = parseFormat(code)
	}
	formats := make(styles, len(ids))
	for i, id := range ids {
		own, ok := parsed[id]
		if !ok {
			own = builtinFormat(id)
		}
		formats[i] = own
	}
	return formats
}

// styles holds the format of each cell style.
type styles []format

// at gives a style that the workbook lacks the general format, as Excel does.
func (s styles) at(index int) format {
	if index < 0 || index >= len(s) {
		return format{}
	}
	return s[index]
}

var (
	// A token is quoted text, a bracket, an escape, padding, a keyword or one character.
	formatToken  = regexp.MustCompile(`(?is)"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|a/p|e[+-]|.`)
	elapsedToken = regexp.MustCompile(`(?i)^\[(h+|m+|s+)\]$`)
	// Two zeros are left out: they pad months and hours more often than codes.
	paddedCode = regexp.MustCompile(`^0{3,32}$`)
)

// parseFormat classifies a format code by its first section, the one for positive numbers.
func parseFormat(code string) format {
	if paddedCode.MatchString(code) {
		return format{digits: len(code)}
	}
	var f format
	var letters, literal string
	for _, token := range formatToken.FindAllString(code, maxFormatTokens) {
		if token == ";" {
			break
		}
		switch lower := strings.ToLower(token); {
		case strings.HasPrefix(token, "[$"):
			sign, _, _ := strings.Cut(token[2:len(token)-1], "-")
			f.currency = strings.TrimSpace(sign)
		case elapsedToken.MatchString(token):
			f.elapsed = true
		case token == "%":
			f.percent = true
		case len(lower) == 1 && strings.ContainsAny(lower, "ymdhs"):
			letters += lower
		case token[0] == '"' || token[0] == '\\':
			literal += strings.Trim(token, `"\`)
		case utf8.RuneCountInString(token) == 1 && !strings.ContainsAny(token, "0#?.,@"):
			literal += token
		}
	}
	f.clock = f.elapsed || strings.ContainsAny(letters, "hs")
	// Beside hours or seconds, m means minutes.
	f.date = strings.ContainsAny(letters, "yd") || letters != "" && !f.clock
	if sign := strings.Trim(literal, " \u00a0()+-"); f.currency == "" {
		f.currency = currencyIn(sign)
	}
	return f
}

// Excel allows a format 255 characters.
const maxFormatTokens = 255

// currencySigns are those written in letters that are not ISO codes.
//
//go:embed currency_signs.txt
var currencySigns string

// A symbol may have its country's letters before it, as R$ does. What follows it is a scale or a unit.
var currencySymbol = regexp.MustCompile(`^[A-Z]{0,3}\p{Sc}`)

// currencyIn returns the currency that a format's literal text names, if any.
func currencyIn(text string) string {
	_, err := currency.ParseISO(text)
	if err == nil && text == strings.ToUpper(text) || slices.Contains(strings.Fields(currencySigns), text) {
		return text
	}
	return currencySymbol.FindString(text)
}
