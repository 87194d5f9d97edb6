package documents

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/knowledge"
	"assay/internal/knowledge/terms"
	"assay/internal/values"
	"assay/internal/words"
)

// question is what the words of a question say about where its answer lies.
type question struct {
	wording
	// namesDocument is set by a file's name, or a word such as "agreement" that is no name in the data.
	namesDocument bool
	// wantsRecords is set when it asks to list, count or add up.
	wantsRecords bool
	// ofData is the share of its words that name something in the data.
	ofData float64
}

func (p Planner) read(text string) question {
	q := question{wording: newWording(text)}
	things, names := p.vocabulary()
	known := 0
	for _, word := range q.words {
		if isAmong(names, word.Text) || slices.ContainsFunc(p.Sources, func(s Source) bool { return s.holds(word.Text) }) {
			known++
		}
	}
	q.ofData = float64(known) / float64(max(len(q.words), 1))
	q.namesDocument = slices.ContainsFunc(cues().Kind.FindAllString(q.folded, -1), func(kind string) bool {
		return strings.Contains(kind, " ") || !isAmong(names, kind)
	}) || p.Library.isNamedIn(q.folded)
	if len(names) == 0 || len(q.words) == 0 || cues().Rule.MatchString(q.folded) {
		q.ofData = 0
		return q
	}
	opens := cues().Records.MatchString(q.folded) && !strings.HasPrefix(q.folded, "what is ") ||
		strings.HasPrefix(q.folded, q.words[0].Text)
	isThing := func(word terms.Word) bool { return isAmong(things, word.Text) }
	// A thing in the singular may only describe the next word, as in "customer support".
	isCounted := func(word terms.Word) bool {
		return isThing(word) && (words.Singular(word.Text) != word.Text || words.LanguageOf(word.Text) == "id")
	}
	q.wantsRecords = terms.IntentOf(text) == terms.Tally || strings.HasPrefix(q.folded, "which ") && isThing(q.words[0]) ||
		opens && slices.ContainsFunc(q.words[:min(len(q.words), 2)], isCounted)
	return q
}

// isAnsweredBy reports whether a search answers a question that the data did not. The more a question sounds like one
// about the data, the closer its passage must be.
func (q question) isAnsweredBy(found knowledge.Result) bool {
	switch {
	case !found.Says:
		return false
	case q.wantsRecords && !q.namesDocument:
		return q.isStatedBy(found, 3) || q.ofData == 0 && q.isStatedBy(found, 2)
	case q.wantsRecords, q.ofData >= 0.5 && !q.namesDocument:
		return q.isStatedBy(found, 2)
	}
	return true
}

// isAlsoAnsweredBy reports whether the documents have the very phrase of a question that the data can answer too.
func (q question) isAlsoAnsweredBy(found knowledge.Result) bool {
	return found.Says && q.isStatedBy(found, len(q.words))
}

func (q question) isStatedBy(found knowledge.Result, together int) bool {
	return slices.ContainsFunc(found.Hits, func(hit knowledge.Hit) bool {
		return hit.Confidence >= knowledge.Sure && q.isStated(hit, together)
	})
}

// vocabulary returns what the data's rows are, and every word of its names.
func (p Planner) vocabulary() (things, names map[string]bool) {
	things, names = map[string]bool{}, map[string]bool{}
	add := func(to map[string]bool, name string, synonyms []string) {
		for _, concept := range words.Concepts(name + " " + strings.Join(synonyms, " ")) {
			to[concept], names[concept] = true, true
		}
	}
	for _, s := range p.Sources {
		for _, t := range s.Catalog.Tables {
			add(things, t.Name, t.Synonyms)
			for _, c := range t.Columns {
				add(names, c.Name, c.Synonyms)
			}
		}
		for _, e := range s.Catalog.Entities {
			add(things, e.Name, e.Synonyms)
		}
		for _, m := range s.Catalog.Metrics {
			add(names, m.Name, m.Synonyms)
		}
	}
	return things, names
}

func isAmong(concepts map[string]bool, word string) bool {
	return slices.ContainsFunc(words.Concepts(word), func(concept string) bool { return concepts[concept] })
}

// Source is one of the open sources, with or without tables.
type Source struct {
	ID, Name string
	// Catalog and Values hold only what the caller may see.
	Catalog *catalog.Catalog
	Values  *values.Index
}

func (s Source) holds(word string) bool {
	return slices.ContainsFunc(s.Values.Find([]string{word}), func(m values.Match) bool { return m.Whole })
}

// isNamedIn reports whether a folded text has the whole name of a document, or says that one says something.
func (l *Library) isNamedIn(folded string) bool {
	for _, shelf := range l.Shelves {
		for _, d := range shelf.Documents {
			name := strings.Join(terms.Split(plainName(d.Name)), " ")
			// One word, such as "sales", is a document's name only where it is used as one.
			if strings.Contains(name, " ") && strings.Contains(" "+folded+" ", " "+name+" ") ||
				strings.Contains(folded, " does "+name+" say") || strings.Contains(folded, "apa kata "+name+" ") {
				return true
			}
		}
	}
	return false
}
