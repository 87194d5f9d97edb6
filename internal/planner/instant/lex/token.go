package lex

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"assay/internal/locale"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

type token struct {
	// word is folded, and has no apostrophes.
	word       string
	start, end int
	// quote numbers the quotation that the token stands in, from 1.
	quote int
	// typo is what was typed, when word is its correction.
	typo string
}

// A token is a date in digits, a number with its separators, a word, a two-character operator, or any other sign.
var (
	tokenPattern = regexp.MustCompile(`\d{4}-\d\d(?:-\d\d)?\b|\d\d?/\d\d?/\d{4}\b|\d+(?:[.,]\d+)+\pL*|[\pL\pN\pM]+(?:['’]\pL+)*|[<>!=]=|<>|[^\s_]`)
	quotePattern = regexp.MustCompile(`"[^"]+"|“[^”]+”|(?:^|\s)'[^']+'|‘[^’]+’`)
	initials     = regexp.MustCompile(`^[A-Z]{2,}s$`) // in the plural: MRIs
	gluedAmount  = regexp.MustCompile(`(?i)^(rp|usd|idr)(\d.*)$|^(\d[\d.,]*)(k|m|mm|mn|b|bn|rb|ribu|jt|juta|kgs?|km|cc|kwh|lbs|sqft|sqm|hrs?|mins?|pcs)$`)
)

func tokenize(question string) []token {
	quotes := quotePattern.FindAllStringIndex(question, -1)
	var tokens []token
	for _, span := range spans(question) {
		raw := question[span[0]:span[1]]
		if strings.ContainsAny(raw, "\"“”'‘’`") && len([]rune(raw)) == 1 {
			continue
		}
		t := token{word: fold(raw), start: span[0], end: span[1]}
		if initials.MatchString(raw) && words.Singular(t.word) == t.word {
			t.word = strings.TrimSuffix(t.word, "s")
		}
		for i, q := range quotes {
			if q[0] < t.start && t.end < q[1] {
				t.quote = i + 1
			}
		}
		// A hyphen inside a word only joins: "sub-category" is read as "sub category".
		if t.word == "-" && t.start > 0 && question[t.start-1] != ' ' && t.end < len(question) && question[t.end] != ' ' {
			continue
		}
		if t.word != "" {
			tokens = append(tokens, t)
		}
	}
	return tokens
}

// spans finds the tokens, and parts a currency, a scale or a unit from the digits it is written against.
func spans(question string) [][]int {
	var all [][]int
	for at := 0; ; {
		span := tokenPattern.FindStringIndex(question[at:])
		if span == nil {
			return all
		}
		start, end := at+span[0], at+span[1]
		if glued := gluedAmount.FindStringSubmatchIndex(question[start:end]); glued != nil {
			end = start + max(glued[3], glued[7])
		}
		all, at = append(all, []int{start, end}), end
	}
}

var plainSigns = strings.NewReplacer("’", "'", "–", "-", "—", "-", "&", "and")

// fold drops apostrophes, and with them a possessive: "what's" is a word of its own, and "Handel's" is Handel.
func fold(raw string) string {
	word := plainSigns.Replace(words.Fold(raw))
	joined := strings.ReplaceAll(word, "'", "")
	if owner, possessive := strings.CutSuffix(word, "'s"); possessive && !isContraction(owner, joined) {
		return strings.ReplaceAll(owner, "'", "")
	}
	return joined
}

func isContraction(owner, joined string) bool {
	v := vocabulary.Of(locale.English)
	return v.Words[joined] && !slices.ContainsFunc(v.Keywords[owner], func(e vocabulary.Entry) bool { return Class(e.Class) == Grain })
}

func (t token) isWord() bool {
	return strings.ContainsFunc(t.word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func (t token) hasDigit() bool { return strings.ContainsFunc(t.word, unicode.IsDigit) }

// languageOf counts the words that only one language knows. Without a majority it returns the fallback.
func languageOf(tokens []token, fallback locale.Language) locale.Language {
	votes := map[locale.Language]int{}
	for _, t := range tokens {
		if t.quote > 0 || isDigits(t.word[:1]) || t.hasDigit() && len(t.word) <= len("q1") {
			continue
		}
		var speakers []locale.Language
		for _, l := range locale.Languages {
			if speaks(l, t.word) {
				speakers = append(speakers, l)
			}
		}
		if len(speakers) == 1 {
			// English words are at home in other languages' business talk, and seldom the reverse.
			if votes[speakers[0]] += 2; speakers[0] != locale.English {
				votes[speakers[0]]++
			}
		}
	}
	best := fallback
	for _, l := range locale.Languages {
		if votes[l] > votes[best] {
			best = l
		}
	}
	return best
}

func speaks(l locale.Language, word string) bool {
	return vocabulary.Of(l).Words[word] || vocabulary.Of(l).Spellings[word] != "" ||
		l != locale.English && words.LanguageOf(withoutSuffix(l, word, words.IsKnown)) == string(l)
}
