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
	// wantsRule is set when it asks what one may or must do, or how, and wantsRecords when it asks to list, count or add up.
	wantsRule, wantsRecords bool
	// namesData is set by any word of the data's, and leansToData by half its words or by the data's rows in the plural.
	namesData, leansToData bool
}

func (p Planner) read(text string) question {
	q := question{wording: newWording(text)}
	things, names := p.vocabulary()
	q.wantsRule = cues().Rule.MatchString(q.folded)
	q.namesDocument = slices.ContainsFunc(cues().Kind.FindAllString(q.folded, -1), func(kind string) bool {
		return strings.Contains(kind, " ") || !isAmong(names, kind)
	}) || p.Library.isNamedIn(q.folded)
	known := 0
	for _, word := range q.words {
		if isAmong(names, word.Text) || slices.ContainsFunc(p.Sources, func(s Source) bool { return s.holds(word.Text) }) {
			known++
		}
	}
	if q.namesData = known > 0; len(names) == 0 || len(q.words) == 0 || q.wantsRule {
		return q
	}
	// A thing in the singular may only describe the next word, as in "customer support". Indonesian has no plural to tell by.
	isPlural := func(w terms.Word) bool { return words.Singular(w.Text) != w.Text && cues().Units[w.Text] == "" }
	isRows := func(w terms.Word) bool {
		return isAmong(things, w.Text) && (isPlural(w) || words.LanguageOf(w.Text) == "id")
	}
	first, intent, hasRows := q.words[:min(len(q.words), 2)], terms.IntentOf(text), slices.ContainsFunc(q.words, isRows)
	opens := strings.HasPrefix(q.folded, first[0].Text) || cues().Records.MatchString(q.folded) &&
		!strings.HasPrefix(q.folded, "what is ")
	q.wantsRecords = intent == terms.Tally || cues().Past.MatchString(q.folded) || opens && slices.ContainsFunc(first, isRows) ||
		cues().Listing.MatchString(q.folded) && (isPlural(first[0]) || isAmong(things, first[0].Text)) ||
		hasRows && cues().Ours.MatchString(q.folded)
	q.leansToData = hasRows || 2*known >= len(q.words) || intent == terms.Quantity && len(q.words) == 1
	return q
}

// isAnsweredBy reports whether a search answers a question that the data did not. The more a question sounds like one
// about the data, the closer its passage must be.
func (q question) isAnsweredBy(found knowledge.Result) bool {
	switch {
	case !found.Says:
		return false
	case q.wantsRecords && q.namesData && !q.namesDocument:
		return q.isStatedBy(found, 3)
	case q.leansToData && !q.wantsRecords && len(q.words) == 1:
		// One word states nothing, unless a section is about that alone.
		return newWording(strings.TrimLeft(headingOf(found.Hits[0]), "0123456789. ")).isIn(q.folded)
	case q.wantsRecords, q.leansToData && !q.namesDocument:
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
		return hit.Confidence >= knowledge.Sure && len(q.stating(hit, together)) > 0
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

// isNamedIn reports whether a folded text has the whole name of a document. One of a single word needs its extension.
func (l *Library) isNamedIn(folded string) bool {
	for _, shelf := range l.Shelves {
		for _, d := range shelf.Documents {
			if strings.Contains(" "+folded+" ", " "+strings.Join(terms.Split(spokenName(d.Name)), " ")+" ") {
				return true
			}
		}
	}
	return false
}
