package documents

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"assay/internal/access"
	"assay/internal/knowledge"
	"assay/internal/knowledge/terms"
	"assay/internal/plan"
	"assay/internal/words"
)

var (
	// The groups are a sign before the number, its digits, a scale and the word after. "(30)" repeats a number in words.
	amount = regexp.MustCompile(`(?i)(\bnet[ -]?|[$€£¥] ?|\b(?:rp\.?|usd|idr|eur|gbp) ?|\b)(\d+(?:[.,]\d+)*)\)?` +
		`( ?(?:(?:thousand|million|billion|trillion|lakh|crore)s?|ribu|juta|miliar|milyar|triliun|rb|jt|mn|bn)\b|[km]\b)?` +
		`( ?%|[ -](?:(?:business|working|calendar) )?\pL+(?: kerja\b)?)?`)
	endsRange  = regexp.MustCompile(`(?i)\d ?(-|–|—|to|or|sampai|hingga|atau) ?$`)
	opensRange = regexp.MustCompile(`(?i)^ ?(-|–|—|to|sampai|hingga) ?\$?\d`)
	// These find digits that are grouped by spaces or apostrophes, and a scale that is not known, as in "$2B".
	endsGroup  = regexp.MustCompile(`\b\d{1,3}[ \x{a0}\x{202f}'’]$`)
	goesOn     = regexp.MustCompile(`(?i)^(\pL|[ \x{a0}\x{202f}'’]\d{3}\b| ([kmbt]|mm|mil|mio|mln|bln)\b)`)
	commaGroup = regexp.MustCompile(`^\d{1,3}(,\d{3})+(\.\d+)?$`)
	pointGroup = regexp.MustCompile(`^[1-9]\d{0,2}(\.\d{3})+(,\d+)?$`)
)

// figuresIn returns the numbers of a sentence that have a unit.
func figuresIn(sentence string) (found []plan.Stated) {
	isIndonesian := terms.Leaning(terms.Split(sentence)) > 0
	// The word after one number may be the sign of the next, as in "2 10 net 30".
	for from := 0; ; {
		at := amount.FindStringSubmatchIndex(sentence[from:])
		if at == nil {
			return found
		}
		for i := range at {
			if at[i] >= 0 {
				at[i] += from
			}
		}
		from = at[5]
		group := func(i int) string {
			return strings.ToLower(strings.Trim(sentence[max(at[2*i], 0):max(at[2*i+1], 0)], " -."))
		}
		sign, unit, end := group(1), unitOf(group(4)), at[1]
		switch bare := max(at[5], at[7]); {
		case sign == "net" && unit != "day":
			unit, end = "day", bare
		case sign != "" && sign != "net":
			unit, end = "money", bare
		case unit == "":
			continue
		}
		isRupiah := strings.HasPrefix(sign, "rp") || sign == "idr"
		value, isClear := valueOf(group(2), isIndonesian || isRupiah)
		isPart := unit == "money" && goesOn.MatchString(sentence[end:]) ||
			sign == "" && len(group(2)) >= 3 && endsGroup.MatchString(sentence[:at[4]])
		// In rupiah, M is a million to some and a billion to others.
		isClear = isClear && !isPart && (group(3) != "m" || !isRupiah)
		if power := cues().Scales[strings.TrimSuffix(group(3), "s")]; unit == "percent" {
			value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'f', -1, 64)+"e-2", 64)
		} else if power > 0 {
			value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'f', -1, 64)+"e"+strconv.Itoa(power), 64)
		}
		found = append(found, plan.Stated{
			Figure:  plan.Figure{Text: strings.Replace(sentence[at[0]:end], ")", "", 1), Value: value, Unit: unit},
			Unclear: !isClear || endsRange.MatchString(sentence[:at[0]]) || opensRange.MatchString(sentence[end:]),
		})
	}
}

// unitOf takes any plural noun for what is counted, as in "100 cases".
func unitOf(word string) string {
	if unit, ok := cues().Units[word]; ok {
		return unit
	}
	if singular := words.Singular(word); singular != word && len(word) > 3 && words.IsKnown(singular) {
		return singular
	}
	return ""
}

// valueOf reads digits in either way of grouping them. The sentence's language settles "1.500", or else nothing does.
func valueOf(digits string, isIndonesian bool) (value float64, isClear bool) {
	isClear = true
	switch marks := strings.Count(digits, ".") + strings.Count(digits, ","); {
	case pointGroup.MatchString(digits):
		digits, isClear = strings.NewReplacer(".", "", ",", ".").Replace(digits), isIndonesian || marks > 1
	case commaGroup.MatchString(digits):
		digits, isClear = strings.ReplaceAll(digits, ",", ""), !isIndonesian || marks > 1
	}
	value, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if err != nil {
		return 0, false
	}
	return value, isClear
}

// Figures implements plan.Documents.
func (l *Library) Figures(ctx context.Context, a access.Access, phrase, document string) ([]plan.Stated, plan.Search, error) {
	search := plan.Search{Question: strings.TrimSpace(phrase + ", " + document)}
	found, err := l.find(ctx, a, search, knowledge.MaxHits)
	wanted, named := newWording(phrase), l.named(a, document)
	var all []plan.Stated
	for i, hit := range found.Hits {
		if !named[[2]string{hit.Source, hit.Document}] {
			continue
		}
		for _, s := range sentencesOf(hit) {
			isExact := wanted.isIn(s.label, s.header, s.text) || wanted.isIn(headingOf(hit))
			for _, stated := range figuresIn(s.text) {
				stated.Citation, _ = l.cite(hit, []string{s.text})
				if stated.Exact = isExact; isExact || i < mostCited {
					all = append(all, stated)
				}
			}
		}
	}
	return all, search, err
}

// named returns the documents, by source and path, whose names or titles have all of some words. A word for a kind of
// document, such as "contract", only narrows them: a file may not be called by its kind.
func (l *Library) named(a access.Access, document string) map[[2]string]bool {
	text := strings.Join(terms.Split(document), " ")
	name, kinds := newWording(cues().Kind.ReplaceAllString(text, " ")), cues().kindsIn(text)
	all, ofKind := map[[2]string]bool{}, map[[2]string]bool{}
	for _, shelf := range l.granted(a, "") {
		for _, d := range shelf.Documents {
			title := plainName(d.Name) + "\n" + d.Title
			if len(name.words) > 0 && !name.isIn(title) {
				continue
			}
			all[[2]string{shelf.Source, d.Name}] = true
			own := cues().kindsIn(strings.Join(terms.Split(title), " "))
			if slices.ContainsFunc(own, func(kind int) bool { return slices.Contains(kinds, kind) }) {
				ofKind[[2]string{shelf.Source, d.Name}] = true
			}
		}
	}
	if len(ofKind) > 0 {
		return ofKind
	}
	return all
}
