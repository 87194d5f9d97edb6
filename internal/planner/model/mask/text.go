package mask

import (
	"regexp"
	"slices"
	"strings"

	"assay/internal/values"
)

var wordOrReference = regexp.MustCompile(reference.String() + `|[\pL\pN][\pL\pN\pM]*(?:['’]\pL+)*`)

// email finds addresses wherever they stand, since those in a note or a question need not be in any column.
var email = regexp.MustCompile(`[\pL\pN][\pL\pN._%+-]*@[\pL\pN-]+(?:\.[\pL\pN-]+)+`)

// phone finds a number with a country or trunk prefix, after the space or mark that sets it apart.
var phone = regexp.MustCompile(`([\s(:]|^)((?:\+[1-9]\d|0[1-9]\d)(?:[ -]?\d){6,12})\b`)

// Mention is a phrase that names stored values.
type Mention struct {
	// Phrase is as it was typed, or else its reference.
	Phrase  string
	Matches []values.Match
}

// Text masks the private values in a text: those that were filled in, and those that the index recognises.
func (v *Vault) Text(text string) string {
	masked, _ := v.Mentions(text)
	return masked
}

// Mentions is Text, and also returns the phrases that name stored values, the longest at each place.
func (v *Vault) Mentions(text string) (string, []Mention) { return v.scan(text, v.settle) }

// Stored masks the whole private values within a value of a public column, as a note may name a person or give their number.
func (v *Vault) Stored(value string) string {
	for _, match := range phone.FindAllStringSubmatch(value, -1) {
		if number := match[2]; number != value || number[0] == '+' { // digits alone are as likely a product's code
			value = strings.Replace(value, number, v.Reference(number), 1)
		}
	}
	masked, _ := v.scan(value, func(p phrase) phrase {
		p.matches, p.private = slices.DeleteFunc(p.matches, func(m values.Match) bool { return !m.Whole || !v.isPrivate(m) }), true
		return p
	})
	return masked
}

// scan finds the phrases of a text that name values. Settle picks among their matches.
func (v *Vault) scan(text string, settle func(phrase) phrase) (string, []Mention) {
	if text = v.maskFilled(text); strings.Contains(text, "@") {
		text = email.ReplaceAllStringFunc(text, v.Reference)
	}
	spans := wordOrReference.FindAllStringIndex(text, -1)
	var masked strings.Builder
	var mentions []Mention
	done := 0
	for i := 0; i < len(spans); i++ {
		if word := text[spans[i][0]:spans[i][1]]; HasReference(word) {
			if matches := v.index.Find([]string{v.values[word]}); len(matches) > 0 {
				mentions = append(mentions, Mention{word, matches})
			}
			continue
		}
		p, ok := v.longest(text, spans[i:], settle)
		if !ok {
			continue
		}
		start := spans[i][0]
		i += len(p.words) - 1
		if p.private {
			if p.matches[0].Whole {
				p.text = p.matches[0].Value
			}
			p.text = v.Reference(p.text)
			masked.WriteString(text[done:start] + p.text)
			done = spans[i][1]
		}
		mentions = append(mentions, Mention{p.text, p.matches})
	}
	return masked.String() + text[done:], mentions
}

// Match returns the value of a match as a model may see it, and whether that is a reference.
func (v *Vault) Match(m values.Match) (string, bool) { return v.Cell(m.Value, v.isPrivate(m)) }

// Cell returns a stored value as a model may see it, and whether that is a reference. A value that poses
// as a reference gets one too.
func (v *Vault) Cell(value string, private bool) (string, bool) {
	if private || HasReference(value) || slices.Contains(v.filled, value) {
		return v.Reference(value), true
	}
	const longestScanned = 400 // more than a model is shown of any cell
	return v.Stored(strings.ToValidUTF8(value[:min(len(value), longestScanned)], "")), false
}
