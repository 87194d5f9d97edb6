package reading

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"assay/internal/answer/verify"
	"assay/internal/knowledge/terms"
	"assay/internal/locale"
	"assay/internal/plan"
)

const (
	longestAnswer = 4000
	// leastSupport is the share of a claim's words that its sentences or the question must have.
	leastSupport = 0.5
)

var (
	markers  = regexp.MustCompile(`(\s*\[\d{1,3}(\s*[,–-]\s*\d{1,3})*\],?)+`)
	span     = regexp.MustCompile(`(\d+)(?:\s*[–-]\s*(\d+))?`)
	quoted   = regexp.MustCompile(`["“]([^"”]*)["”]`)
	negation = regexp.MustCompile(`(?i)\b(not|no|never|cannot|neither|tidak|bukan|tak|jangan)\b|n['’]t\b`)
	// markup is whatever a viewer could turn into a link or a picture, or load.
	markup = regexp.MustCompile(`(?i)[\[\]<>{}` + "`" + `]|//|\bwww\.|\b(data|javascript|mailto|tel):\S`)
	// address is a host or a mailbox. One may be repeated from the cited sentences, and none made up.
	address = regexp.MustCompile(`[\pL\pN][\pL\pN._%+@-]*\.\pL{2,}(?:[/?#:]\S*[\pL\pN])?`)
)

// Written is an answer that passed. Its markers count Quotes from 1.
type Written struct {
	Text   string
	Quotes []plan.Quote
}

// cited is a sentence, by its passage and its place there.
type cited struct{ passage, sentence int }

// Check returns a reply if each of its claims holds against the sentences that it cites.
func (r Reading) Check(reply string, language locale.Language) (Written, error) {
	if len(reply) > longestAnswer {
		return Written{}, errors.New("it is too long")
	}
	reply = strings.Join(strings.Fields(locale.Printable(strings.ReplaceAll(reply, "\n", " "))), " ")
	var text strings.Builder
	var order []int
	marked, done := map[cited]bool{}, 0
	for _, at := range markers.FindAllStringIndex(reply, -1) {
		claim, err := r.Vault.Fill(reply[done:at[0]])
		sentences, unknown := r.sentencesOf(reply[at[0]:at[1]])
		if err = cmp.Or(err, unknown); err == nil {
			err = r.holds(strings.TrimLeft(claim, ".,; "), sentences, language)
		}
		if err != nil {
			return Written{}, err
		}
		text.WriteString(claim + " ")
		for i, c := range sentences {
			if marked[c] = true; !slices.Contains(order, c.passage) {
				order = append(order, c.passage)
			}
			if !slices.ContainsFunc(sentences[:i], func(earlier cited) bool { return earlier.passage == c.passage }) {
				fmt.Fprintf(&text, "[%d]", slices.Index(order, c.passage)+1)
			}
		}
		done = len(strings.TrimSuffix(reply[:at[1]], ","))
	}
	if len(order) == 0 || strings.Trim(reply[done:], ". ") != "" {
		return Written{}, errors.New("a sentence cites nothing")
	}
	w := Written{Text: text.String() + reply[done:]}
	for _, passage := range order {
		quote := plan.Quote{Path: r.Passages[passage].Path}
		for i, sentence := range r.Passages[passage].Marks {
			if marked[cited{passage, i}] {
				quote.Sentences = append(quote.Sentences, sentence)
			}
		}
		w.Quotes = append(w.Quotes, quote)
	}
	return w, nil
}

func (r Reading) sentencesOf(markers string) (found []cited, _ error) {
	var all []cited
	for i, p := range r.Passages {
		for j := range p.Marks {
			all = append(all, cited{i, j})
		}
	}
	for _, m := range span.FindAllStringSubmatch(markers, -1) {
		first, _ := strconv.Atoi(m[1])
		last, _ := strconv.Atoi(cmp.Or(m[2], m[1]))
		if first < 1 || last < first || last > len(all) {
			return nil, fmt.Errorf("there is no sentence %s", m[0])
		}
		found = append(found, all[first-1:last]...)
	}
	return found, nil
}

// holds checks one claim: its quotations, addresses and figures must be those of its sentences, and most of its words too.
func (r Reading) holds(claim string, sentences []cited, language locale.Language) error {
	var said []string
	around := map[string]bool{}
	for _, c := range sentences {
		p := r.Passages[c.passage]
		// A section's number is no figure that a claim may give.
		around[p.Document], around[strings.TrimLeft(p.Heading, "0123456789. ")] = true, true
		said = append(said, p.Marks[c.sentence])
	}
	context := slices.Sorted(maps.Keys(around))
	whole := strings.ToLower(strings.Join(slices.Concat(said, context), " "))
	if markup.MatchString(claim) || !strings.ContainsFunc(claim, unicode.IsLetter) {
		return errors.New("a claim holds markup, or no words")
	}
	for _, m := range quoted.FindAllStringSubmatch(claim, -1) {
		if !strings.Contains(whole, strings.ToLower(strings.Trim(m[1], " .,"))) {
			return errors.New("a quotation is not in its sentences")
		}
	}
	for _, found := range address.FindAllString(claim, -1) {
		if !slices.Contains(address.FindAllString(whole, -1), strings.ToLower(found)) && !slices.ContainsFunc(context,
			func(name string) bool { return strings.HasSuffix(name, found) }) {
			return errors.New("an address is not in its sentences")
		}
	}
	if _, err := verify.Prose(claim, verify.Evidence{Language: language, Passages: slices.Concat(said, context)}); err != nil {
		return err
	}
	// Among several sentences, one that denies something may not be the one that is repeated.
	if denies := negation.MatchString(claim); denies != negation.MatchString(strings.Join(said, " ")) && (denies || len(said) == 1) {
		return errors.New("a claim and its sentences differ by a negation")
	}
	if support(claim, whole, r.Question) < leastSupport {
		return errors.New("a claim says what its sentences do not")
	}
	return nil
}

// support is the share of a claim's words that its source or the question has. A translation cannot be judged so.
func support(claim, source, question string) float64 {
	languageOf := func(text string) terms.Language {
		return terms.LanguageOf(terms.Leaning(terms.Split(text)), terms.English)
	}
	if languageOf(claim) != languageOf(source) && languageOf(claim) == languageOf(question) {
		return 1
	}
	stemmer := terms.NewStemmer()
	held := stemmer.Terms(terms.Split(source+" "+question), languageOf(claim))
	var found, all float64
	for _, word := range stemmer.Question(claim) {
		if slices.ContainsFunc(word.Terms, func(term string) bool { return slices.Contains(held, term) }) {
			found++
		} else if word.Framing {
			continue
		}
		all++
	}
	return found / max(all, 1)
}
