package typing

import (
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"assay/internal/source/file/vocabulary"
	"assay/internal/source/grid"
)

// Mark is the sign between a number's whole part and its fraction.
type Mark string

// The decimal marks.
const (
	Point Mark = "point"
	Comma Mark = "comma"
)

var marks = [...]Mark{Point, Comma}

// number is a cell that reads as a number under at least one decimal mark.
type number struct {
	// values and fits are in the order of marks.
	values   [len(marks)]decimal
	fits     [len(marks)]bool
	currency string
	percent  bool
	// plain is set for bare digits, and code when they are not a quantity: 007 or +62811234567.
	plain, code bool
	// scaled is set for a number written with an exponent.
	scaled bool
}

func (n number) isAmbiguous() bool { return n.fits[0] && n.fits[1] && n.values[0] != n.values[1] }

func numberOf(cell grid.Cell, text string) (number, bool) {
	if cell.Kind != grid.Number {
		return parseNumber(text)
	}
	digits, negative := strings.CutPrefix(text, "-")
	whole, fraction, _ := strings.Cut(digits, ".")
	value := newDecimal(negative, whole, fraction)
	return number{
		values: [...]decimal{value, value}, fits: [...]bool{true, true},
		currency: cell.Currency, percent: cell.Percent, plain: value.fraction == "",
	}, allDigits(whole) && allDigits(fraction)
}

// parseNumber reads trimmed text such as "(1.234,50 €)", "-$5", "12.5%" or "1e-05".
func parseNumber(text string) (number, bool) {
	const longest, shortestPhone = 400, 9
	if strings.HasPrefix(text, "\xef\xbc") {
		text = width.Fold.String(text) // full-width digits
	}
	first := strings.IndexAny(text, "0123456789")
	if first < 0 || len(text) > longest {
		return number{}, false
	}
	text = WithoutMark(text)
	last := strings.LastIndexAny(text, "0123456789") + 1
	if first > 0 && isMarkByte(text[first-1]) && vocabulary.Currency(strings.TrimLeft(text[:first], "-(")) == "" {
		first-- // ".5", but not "Rp.500"
	}
	before, body, after := text[:first], text[first:last], text[last:]

	var n number
	negative, ok := n.readAffixes(before, after)
	if !ok || isGluedCode(before, body, n.currency) {
		return number{}, false
	}
	n.plain = allDigits(body) && after == "" && (before == "" || before == "-")
	n.code = allDigits(body) && after == "" &&
		(before == "" && len(body) > 1 && body[0] == '0' || before == "+" && len(body) >= shortestPhone)

	body, shift, ok := cutExponent(body)
	if n.scaled = shift != 0; n.percent {
		shift -= 2
	}
	for i, mark := range marks {
		if whole, fraction, fits := splitDigits(body, mark); fits {
			n.values[i], n.fits[i] = newDecimal(negative, whole, fraction).shifted(shift), true
		}
	}
	n.settleByCurrency(body)
	return n, ok && (n.fits[0] || n.fits[1])
}

func isMarkByte(b byte) bool { return b == '.' || b == ',' }

// isGluedCode tells a code such as RM101 or USD1 from an amount such as Rp500 or RM1,200.
func isGluedCode(before, body, currency string) bool {
	if currency == "" || before != currency || !allDigits(body) || vocabulary.Currency(currency) == "IDR" {
		return false
	}
	last := before[len(before)-1]
	return last >= 'A' && last <= 'z'
}

// readAffixes reads the sign, currency and percent sign around the digits.
func (n *number) readAffixes(before, after string) (negative, ok bool) {
	if before == "" && after == "" {
		return false, true
	}
	if n := len(after); n > 1 && isMarkByte(after[0]) && strings.Trim(after[1:], "-") == "" {
		after = "" // "15.000,-" is a whole amount
	}
	signs := 0
	if strings.Contains(before, "(") && strings.Contains(after, ")") {
		before, after = strings.Replace(before, "(", "", 1), strings.Replace(after, ")", "", 1)
		signs++
	}
	for _, side := range []*string{&before, &after} {
		*side = strings.ReplaceAll(*side, "−", "-")
		signs += strings.Count(*side, "-")
		*side = strings.Trim(*side, blanks+"\u202f-")
	}
	before = strings.TrimPrefix(before, "+")
	after, n.percent = strings.CutSuffix(after, "%")
	n.currency = before + after
	if n.currency != "" && (n.percent || before != "" && after != "" || vocabulary.Currency(n.currency) == "") {
		return false, false
	}
	return signs == 1, signs <= 1
}

func (n *number) settleByCurrency(body string) {
	if n.currency == "" || !n.isAmbiguous() {
		return
	}
	lists, currency := vocabulary.Words(), vocabulary.Currency(n.currency)
	hasComma := strings.Contains(body, ",")
	if lists.Centless.Has(currency) || hasComma && lists.Pointed.Has(currency) {
		n.fits = [...]bool{hasComma, !hasComma}
	}
}

// cutExponent refuses 12E3, which is more often a code than a number.
func cutExponent(body string) (mantissa string, exponent int, ok bool) {
	const largest = 300
	at := strings.IndexAny(body, "eE")
	if at < 0 {
		return body, 0, true
	}
	exponent, err := strconv.Atoi(body[at+1:])
	if err != nil || at == 0 || max(exponent, -exponent)+at > largest {
		return body, 0, false
	}
	return body[:at], exponent, at == 1 && body[at] == 'e' || strings.ContainsAny(body, ".,+-")
}

// splitDigits returns the digits on each side of the mark, if the grouping before it is sound.
func splitDigits(body string, mark Mark) (whole, fraction string, ok bool) {
	sign, grouping := ".", ","
	if mark == Comma {
		sign, grouping = grouping, sign
	}
	whole, fraction, _ = strings.Cut(body, sign)
	if !allDigits(fraction) {
		return "", "", false
	}
	head := leadingDigits(whole)
	if head == len(whole) {
		return whole, fraction, true
	}
	for _, separator := range []string{grouping, " ", "\u00a0", "\u202f", "'", "’"} {
		if strings.HasPrefix(whole[head:], separator) {
			groups := strings.Split(whole, separator)
			whole = strings.Join(groups, "")
			return whole, fraction, allDigits(whole) && areGroups(groups)
		}
	}
	return "", "", false
}

// areGroups accepts 1,234,567 and the Indian 12,34,567.
func areGroups(groups []string) bool {
	first, middle, last := groups[0], groups[1:len(groups)-1], groups[len(groups)-1]
	if first == "" || first[0] == '0' || len(first) > 3 || len(last) != 3 {
		return false
	}
	for _, group := range middle {
		if len(group) != len(middle[0]) || len(group) != 3 && (len(group) != 2 || len(first) > 2) {
			return false
		}
	}
	return true
}
