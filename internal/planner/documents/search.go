package documents

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"assay/internal/access"
	"assay/internal/exhibit"
	"assay/internal/knowledge"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/problem"
)

const (
	docsPage = "docs/documents.md"
	// The text quotes up to mostQuoted documents, each within asSure of the first's confidence.
	mostQuoted, asSure = 3, 0.03
	// A passage under this confidence shares only a word or two with the question.
	leastCited = 0.1
	// mostListed is how many items of a list follow the sentence that opens it.
	mostListed = 6
)

// Search implements plan.Documents.
func (l *Library) Search(ctx context.Context, a access.Access, language locale.Language, s plan.Search) (*exhibit.Exhibit,
	error) {
	e := &exhibit.Exhibit{Text: exhibit.Text{Language: language},
		ReadAs: language.Say(locale.M("documents.read_as", "question", s.Whole()))}
	found, err := l.find(ctx, a, s, knowledge.MaxHits)
	switch {
	case err != nil:
	case len(s.Quotes) > 0:
		err = l.findAgain(e, found, s)
	case found.Says:
		l.quoteBest(e, found, newWording(s.Whole()))
	default:
		err = problem.New("The documents do not say.", "No passage in them speaks of that.", "Ask in the words that they use.").
			OfKind(problem.Unanswerable).See(docsPage)
	}
	if err != nil {
		return nil, err
	}
	var sources []string
	unread, gaps := planner.Gaps(l.list(a, s.Source))
	for _, gap := range gaps {
		e.Warnings = append(e.Warnings, language.Say(gap))
	}
	for _, d := range unread {
		sources = append(sources, d.Source)
	}
	if found.Reindexing {
		e.Warnings = append(e.Warnings, language.Template("documents.reindexing"))
	}
	if found.OverBudget {
		e.Warnings = append(e.Warnings, language.Template("documents.over_budget"))
	}
	if s.Figure == nil {
		// A model that words the answer has read these, whichever it cites.
		for _, hit := range found.Hits[:min(len(found.Hits), mostCited)] {
			sources = append(sources, hit.Source)
		}
	}
	for _, c := range e.Citations {
		used := locale.M("documents.used", "place", c.Place())
		if s.Figure != nil {
			used = locale.M("documents.used.figure", "figure", s.Figure.Text, "place", c.Place(), "quote", c.Quote)
		}
		e.Sources, sources = append(e.Sources, language.Say(used)), append(sources, c.Source)
	}
	e.Opened = slices.Compact(slices.Sorted(slices.Values(sources)))
	return e, nil
}

// quoteBest lists the best passages. Documents that answer as well as the first are quoted too, since they may differ.
func (l *Library) quoteBest(e *exhibit.Exhibit, found knowledge.Result, asked wording) {
	var quoted, said []string
	for _, hit := range found.Hits[:min(len(found.Hits), mostCited)] {
		hit.Answering = asked.closest(hit)
		marks, header := answering(hit)
		c, ok := l.cite(hit, marks)
		if !ok || hit.Confidence < leastCited {
			continue
		}
		e.Citations = append(e.Citations, c)
		quote := strings.Join(slices.Concat(header, marks), " … ")
		if hit.Confidence >= max(knowledge.Sure, found.Hits[0].Confidence-asSure) && len(quoted) < mostQuoted &&
			!slices.Contains(quoted, c.Source+c.Path) && !slices.Contains(said, quote) {
			quoted, said = append(quoted, c.Source+c.Path), append(said, quote)
			e.Write(locale.M("documents.says", "place", c.Place(), "quote", quote, "number", len(e.Citations)))
		}
	}
	for _, question := range questionsOn(l.documentOf(found.Hits[0])) {
		e.Options = append(e.Options, e.Language.Say(question))
	}
}

// answering returns a hit's answering sentences with any list that the last one opens, and the header over a row.
func answering(hit knowledge.Hit) (marks, header []string) {
	text, listed := hit.Text(), 0
	for _, sentence := range hit.Sentences() {
		said := text[sentence.Start:sentence.End]
		switch {
		case slices.Contains(hit.Answering, sentence.Span):
			if sentence.Header != "" && sentence.Header != said {
				header = []string{sentence.Header}
			}
			if strings.HasSuffix(said, ":") {
				listed = mostListed
			}
		case listed > 0:
			listed--
		default:
			continue
		}
		marks = append(marks, said)
	}
	return marks, header
}

// findAgain cites the quotes of a search, which must all still be there.
func (l *Library) findAgain(e *exhibit.Exhibit, found knowledge.Result, s plan.Search) error {
	for _, quote := range s.Quotes {
		var c exhibit.Citation
		isThere := slices.ContainsFunc(found.Hits, func(hit knowledge.Hit) (ok bool) {
			c, ok = l.cite(hit, quote.Sentences)
			return ok && hit.Document == quote.Path
		})
		if isThere && s.Figure != nil {
			isThere = slices.ContainsFunc(figuresIn(c.Quote), func(f plan.Stated) bool {
				return f.Value == s.Figure.Value && f.Unit == s.Figure.Unit
			})
		}
		if !isThere {
			return problem.New("A document has changed.",
				fmt.Sprintf("%q no longer has the passage that was quoted.", quote.Path),
				"Ask the question again.").OfKind(problem.Unanswerable).See(docsPage + "#with-data")
		}
		e.Citations = append(e.Citations, c)
		if s.Figure == nil {
			e.Write(locale.M("documents.says", "place", c.Place(), "quote", strings.Join(c.Marks, " … "), "number",
				len(e.Citations)))
		}
	}
	if s.Figure != nil {
		e.Write(locale.M("documents.figure.taken", "figure", s.Figure.Text, "place", e.Citations[0].Place()))
	}
	return nil
}
