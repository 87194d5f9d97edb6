package typing

import (
	"fmt"
	"regexp"
	"strings"

	"assay/internal/sqltree"
	"assay/internal/table"
)

// castDressed reads numbers with grouped digits or a currency, if each is dressed as the first was.
func (r *Reading) castDressed() (parse, check, result string) {
	if r.Unit == table.Fraction {
		return r.castPercent()
	}
	if r.width == wideDigits || r.SQLType() == "DOUBLE" {
		return "", "", ""
	}
	example := r.profile.numbers.text
	first, last := strings.IndexAny(example, "0123456789"), strings.LastIndexAny(example, "0123456789")+1
	unsigned := strings.NewReplacer("-", "", "(", "", ")", "")
	before, after := unsigned.Replace(example[:first]), unsigned.Replace(example[last:])
	if strings.TrimSpace(before+after) != string(r.Unit) || isGluedCode(before, "1", string(r.Unit)) {
		return "", "", ""
	}
	mark, grouping := ".", ","
	if marks[r.mark] == Comma {
		mark, grouping = grouping, mark
	}
	digits := `(0|[1-9]\d*|[1-9]\d{0,2}(` + regexp.QuoteMeta(grouping) + `\d{3})+)`
	// A currency can settle three decimals as thousands, so those are left to Convert.
	if places := min(r.scale, 2); places > 0 {
		digits += fmt.Sprintf(`(%s\d{1,%d})?`, regexp.QuoteMeta(mark), places)
	} else {
		digits += `(` + regexp.QuoteMeta(mark) + `00?)?`
	}
	pattern := fmt.Sprintf(`-?%[1]s%[2]s%[3]s|%[1]s-%[2]s%[3]s|\(%[1]s%[2]s%[3]s\)`, regexp.QuoteMeta(before), digits, regexp.QuoteMeta(after))

	text := "{raw}"
	for _, swap := range [][2]string{{before, ""}, {after, ""}, {grouping, ""}, {mark, "."}} {
		if swap[0] != swap[1] {
			text = fmt.Sprintf("replace(%s, %s, '%s')", text, sqltree.QuoteText(swap[0]), swap[1])
		}
	}
	text = fmt.Sprintf("CASE WHEN prefix({raw}, '(') THEN '-' || trim(%[1]s, '()') ELSE %[1]s END", text)
	return "TRY_CAST(" + text + " AS " + r.SQLType() + ")", "{parsed} IS NOT NULL AND regexp_full_match({raw}, " + sqltree.QuoteText(pattern) + ")", "{parsed}"
}

// castPercent moves the decimal point by an exponent, since dividing by 100 would round.
func (r *Reading) castPercent() (parse, check, result string) {
	const mostPlaces = 9
	mark, places := ".", r.scale-2
	if marks[r.mark] == Comma {
		mark = ","
	}
	if r.SQLType() == "DOUBLE" {
		places = mostPlaces
	}
	pattern := `-?\d{1,6}`
	if places < 0 {
		return "", "", ""
	} else if places > 0 {
		pattern += fmt.Sprintf(`(%s\d{1,%d})?`, regexp.QuoteMeta(mark), places)
	}
	return fmt.Sprintf("TRY_CAST(replace(rtrim({raw}, ' %%'), '%s', '.') || 'e-2' AS DOUBLE)", mark),
		"regexp_full_match({raw}, " + sqltree.QuoteText(pattern+" ?%") + ")", ""
}
