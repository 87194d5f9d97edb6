package documents

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"assay/internal/access"
	"assay/internal/answer"
	"assay/internal/exhibit"
	"assay/internal/knowledge"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/source/document"
)

const mostCited = answer.MostCitations

// Shelf is the documents of one source.
type Shelf struct {
	// Source is the id that an access value grants, and IndexedAs the one that the index knows.
	Source, IndexedAs string
	Documents         []knowledge.Document
}

// Library is the documents of the open sources. It implements plan.Documents.
type Library struct {
	Index   *knowledge.Index
	Shelves []Shelf
}

// granted returns the shelves that the caller may use, or the one of a source.
func (l *Library) granted(a access.Access, source string) []Shelf {
	return slices.DeleteFunc(slices.Clone(l.Shelves), func(s Shelf) bool {
		return a.Require(s.Source) != nil || source != "" && s.Source != source
	})
}

var extension = regexp.MustCompile(`(?i)\b\.(pdf|docx|md|markdown|html?|txt)\b`)

// find returns hits whose sources are named as access values name them.
func (l *Library) find(ctx context.Context, a access.Access, s plan.Search, most int) (knowledge.Result, error) {
	indexed, sources := access.Full(a.Organization), map[string]string{}
	for _, shelf := range l.granted(a, s.Source) {
		indexed.Sources, sources[shelf.IndexedAs] = append(indexed.Sources, shelf.IndexedAs), shelf.Source
	}
	if len(sources) == 0 {
		return knowledge.Result{}, nil
	}
	// No passage holds the extension of a file that the question names.
	found, err := l.Index.Search(ctx, indexed, extension.ReplaceAllString(s.Whole(), ""), most)
	for i, hit := range found.Hits {
		found.Hits[i].Source = sources[hit.Source]
	}
	if s.Context != "" && found.Says {
		found = narrowed(found, newWording(s.Question))
	}
	return found, err
}

// Page returns a document, and the text of one of its pages.
func (l *Library) Page(ctx context.Context, a access.Access, source, name string, page int) (knowledge.Document,
	[]knowledge.Passage, error) {
	for _, shelf := range l.granted(a, source) {
		return l.Index.Page(ctx, access.Full(a.Organization, shelf.IndexedAs), shelf.IndexedAs, name, page)
	}
	return knowledge.Document{}, nil, problem.Missing("document")
}

// List implements plan.Documents.
func (l *Library) List(a access.Access) []plan.Document { return l.list(a, "") }

func (l *Library) list(a access.Access, source string) (all []plan.Document) {
	for _, shelf := range l.granted(a, source) {
		all = append(all, shelf.List()...)
	}
	return all
}

// List describes the shelf's documents.
func (s Shelf) List() []plan.Document {
	all := make([]plan.Document, len(s.Documents))
	for i, d := range s.Documents {
		all[i] = plan.Document{Source: s.Source, Path: d.Name, Pages: d.Pages, Gap: gapOf(d), Questions: questionsOn(d)}
	}
	return all
}

// translated is a sentence of an error, in the reader's language.
type translated string

func (t translated) In(l locale.Language) string { return l.Translate(string(t)) }

func gapOf(d knowledge.Document) locale.Message {
	switch {
	case d.Problem != nil:
		return locale.M("documents.unreadable", "document", d.Name, "cause", translated(d.Problem.Cause))
	case len(d.Scanned) > 0:
		return locale.M("documents.scanned", "document", d.Name, "count", len(d.Scanned), "pages", d.Pages)
	}
	return locale.Message{}
}

// subject is a heading of a few words, after any number.
var subject = regexp.MustCompile(`^(?:[\d.]+\)? +)?(\pL[\pL&'’ -]{3,40}\pL):?$`)

func questionsOn(d knowledge.Document) (questions []locale.Message) {
	const most, mostLookedAt = 3, 12
	for _, h := range d.Headings[:min(len(d.Headings), mostLookedAt)] {
		m := subject.FindStringSubmatch(h.Text)
		if m == nil || len(questions) == most || h.Text == d.Title || cues().Idle.MatchString(strings.ToLower(m[1])) ||
			strings.Contains(strings.ToLower(plainName(d.Name)), strings.ToLower(m[1])) {
			continue
		}
		questions = append(questions, locale.M("documents.ask", "document", spokenName(d.Name), "subject", strings.ToLower(m[1])))
	}
	return questions
}

// spokenName keeps the extension of a name such as "terms", which alone reads as no name.
func spokenName(file string) string {
	if name := plainName(file); strings.Contains(name, " ") {
		return name
	}
	return path.Base(file)
}

func plainName(file string) string {
	return strings.NewReplacer("_", " ", "-", " ").Replace(strings.TrimSuffix(path.Base(file), path.Ext(file)))
}

// Nearest implements plan.Documents.
func (l *Library) Nearest(ctx context.Context, a access.Access, s plan.Search) ([]exhibit.Citation, error) {
	found, err := l.find(ctx, a, s, mostCited)
	var nearest []exhibit.Citation
	for _, hit := range found.Hits {
		var sentences []string
		for _, sentence := range hit.Sentences() {
			sentences = append(sentences, hit.Text()[sentence.Start:sentence.End])
		}
		if c, ok := l.cite(hit, sentences); ok {
			nearest = append(nearest, c)
		}
	}
	return nearest, err
}

func (l *Library) documentOf(hit knowledge.Hit) knowledge.Document {
	for _, shelf := range l.Shelves {
		at := slices.IndexFunc(shelf.Documents, func(d knowledge.Document) bool { return d.Name == hit.Document })
		if at >= 0 && shelf.Source == hit.Source {
			return shelf.Documents[at]
		}
	}
	return knowledge.Document{}
}

// cite marks some sentences of a hit. It fails unless the hit has them all, in this order.
func (l *Library) cite(hit knowledge.Hit, marks []string) (exhibit.Citation, bool) {
	c := exhibit.Citation{Document: path.Base(hit.Document), Page: hit.Page, Source: hit.Source, Path: hit.Document,
		Pages: l.documentOf(hit).Pages, Heading: headingOf(hit), Passage: hit.Text(), Marks: marks}
	var start, end, found int
	// Whole sentences are compared, so that "Net 30" is not found in "Net 300".
	for _, sentence := range hit.Sentences() {
		if found < len(marks) && c.Passage[sentence.Start:sentence.End] == marks[found] {
			if found++; found == 1 {
				start = sentence.Start
			}
			end = sentence.End
		}
	}
	c.Quote = c.Passage[start:end]
	for _, block := range hit.Blocks {
		if block.Kind != document.Heading || start <= len(block.Text) {
			break
		}
		c.Passage, start = c.Passage[len(block.Text)+1:], start-len(block.Text)-1 // Heading has it
	}
	return c, found > 0 && found == len(marks)
}
