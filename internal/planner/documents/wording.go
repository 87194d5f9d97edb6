package documents

import (
	"slices"
	"strings"

	"assay/internal/knowledge"
	"assay/internal/knowledge/passage"
	"assay/internal/knowledge/terms"
)

// wording is the words of a text that say something. It is for one goroutine.
type wording struct {
	// folded is the whole text, as the cues match it.
	folded  string
	words   []terms.Word
	stemmer *terms.Stemmer
}

func newWording(text string) wording {
	w := wording{folded: strings.Join(terms.Split(text), " "), stemmer: terms.NewStemmer()}
	w.words = slices.DeleteFunc(w.stemmer.Question(text), func(word terms.Word) bool { return word.Framing })
	return w
}

func (w wording) termsOf(text string) []string {
	split := terms.Split(text)
	return w.stemmer.Terms(split, terms.LanguageOf(terms.Leaning(split), terms.English))
}

func has(held []string, word terms.Word) bool {
	return slices.ContainsFunc(word.Terms, func(term string) bool { return slices.Contains(held, term) })
}

// isIn reports whether some texts have every word between them.
func (w wording) isIn(texts ...string) bool {
	held := w.termsOf(strings.Join(texts, "\n"))
	return len(w.words) > 0 && !slices.ContainsFunc(w.words, func(word terms.Word) bool { return !has(held, word) })
}

// run is the most words that stand together in a text as they do here.
func (w wording) run(text string) (longest int) {
	held := w.termsOf(text)
	for start := range held {
		for first := range w.words {
			n := 0
			for start+n < len(held) && first+n < len(w.words) && slices.Contains(w.words[first+n].Terms, held[start+n]) {
				n++
			}
			longest = max(longest, n)
		}
	}
	return longest
}

// stating returns the sentences or rows of a hit that have every word, with their label, headings and document, and so
// many of them together as here. Words that merely meet in a passage do not state anything.
func (w wording) stating(hit knowledge.Hit, together int) (spans []passage.Span) {
	above := strings.Join(append([]string{plainName(hit.Document), hit.Title}, hit.Headings...), "\n")
	for _, s := range sentencesOf(hit) {
		parts := []string{above, s.label, s.header, s.text}
		if w.isIn(parts...) && slices.ContainsFunc(parts, func(part string) bool { return w.run(part) >= together }) {
			spans = append(spans, s.Span)
		}
	}
	return spans
}

// closest narrows a hit's answering sentences. Where a label or a row's name has a phrase of these words, they are
// those that it leads to, less any that give no figure while another repeats the phrase.
func (w wording) closest(hit knowledge.Hit) (spans []passage.Span) {
	answering := slices.DeleteFunc(sentencesOf(hit), func(s sentence) bool { return !slices.Contains(hit.Answering, s.Span) })
	repeats := func(s sentence) bool { return w.run(s.text) > 1 }
	isLed := func(s sentence) bool {
		name, _, isRow := strings.Cut(s.text, " | ")
		return w.run(s.label) > 1 || isRow && w.run(name) > 1
	}
	if !slices.ContainsFunc(answering, isLed) {
		return hit.Answering
	}
	for _, s := range answering {
		if repeats(s) || isLed(s) && (strings.ContainsAny(s.text, "0123456789") || !slices.ContainsFunc(answering, repeats)) {
			spans = append(spans, s.Span)
		}
	}
	return spans
}

// sentence is one that says something, with the label or question that leads to it, and the header over a row.
type sentence struct {
	passage.Span
	text, label, header string
}

func sentencesOf(hit knowledge.Hit) (all []sentence) {
	text, label := hit.Text(), ""
	for _, s := range hit.Sentences() {
		if s.Leads {
			label = text[s.Start:s.End]
		} else {
			all, label = append(all, sentence{s.Span, text[s.Start:s.End], label, s.Header}), ""
		}
	}
	return all
}

func headingOf(hit knowledge.Hit) string {
	if n := len(hit.Headings); n > 0 {
		return hit.Headings[n-1]
	}
	return ""
}
