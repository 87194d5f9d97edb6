package plan

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"assay/internal/access"
	"assay/internal/exhibit"
	"assay/internal/locale"
	"assay/internal/problem"
)

// Search is a step that quotes the documents. It fails as Unanswerable when they do not say.
type Search struct {
	Question string `json:"question"`
	// Context holds the words of an earlier question that a follow-up leans on.
	Context string `json:"context,omitempty"`
	// Source keeps it to one source.
	Source string `json:"source,omitempty"`
	// Quotes, if set, are what it must find again, word for word, and all that it cites.
	Quotes []Quote `json:"quotes,omitempty"`
	// Figure is a number in those quotes that other steps use. They need this step, so none runs on an outdated figure.
	Figure *Figure `json:"figure,omitempty"`
}

// Whole is the question with its context.
func (s Search) Whole() string {
	if s.Context == "" {
		return s.Question
	}
	return s.Question + " (" + s.Context + ")"
}

// Quote is some sentences of one passage.
type Quote struct {
	Path      string   `json:"path"`
	Sentences []string `json:"sentences"`
}

// Figure is a number with a unit, as a document states it.
type Figure struct {
	Text string `json:"text"`
	// Value is a fraction for a percentage.
	Value float64 `json:"value"`
	// Unit is "percent", "money", or an English noun in the singular, such as "day".
	Unit string `json:"unit"`
}

// Number writes the value as SQL and JSON do.
func (f Figure) Number() string { return strconv.FormatFloat(f.Value, 'f', -1, 64) }

// IsIn reports whether a text has the value as a number of its own.
func (f Figure) IsIn(text string) bool {
	return regexp.MustCompile(`(^|[^\w.-])` + regexp.QuoteMeta(f.Number()) + `($|[^\w.-]|\.(\D|$))`).MatchString(text)
}

// Stated is a figure with the sentence that states it, which is its citation's quote.
type Stated struct {
	Figure
	exhibit.Citation
	// Exact is set when that sentence, or its label, has every word that was looked for.
	Exact bool
	// Unclear marks the end of a range, or digits that can be read in two ways.
	Unclear bool
}

// Document describes a file that can be searched.
type Document struct {
	Source, Path string
	Pages        int
	// Gap says why some or all of it cannot be searched. It has no key otherwise.
	Gap locale.Message
	// Questions are some that its headings suggest.
	Questions []locale.Message
}

// Documents are those of the open sources. Every method keeps to the sources that the access grants.
type Documents interface {
	List(access.Access) []Document
	Search(context.Context, access.Access, locale.Language, Search) (*exhibit.Exhibit, error)
	// Nearest returns the closest passages whether or not they answer, with every sentence among the marks.
	Nearest(context.Context, access.Access, Search) ([]exhibit.Citation, error)
	// Figures returns those near a phrase, in the documents that some words name, with the search that finds them.
	Figures(ctx context.Context, a access.Access, phrase, document string) ([]Stated, Search, error)
}

// OfSearch returns the plan that quotes the documents.
func OfSearch(s Search) Plan { return Plan{Steps: []Step{{ID: "main", Search: &s}}} }

// Listed returns the documents that the runner may search.
func (r Runner) Listed() []Document {
	if r.Documents == nil {
		return nil
	}
	return r.Documents.List(r.Scope.Access)
}

func (r Runner) search(ctx context.Context, l locale.Language, s Search) (*exhibit.Exhibit, error) {
	if len(r.Listed()) == 0 {
		return nil, problem.New("There are no documents to search.", "None of the open sources has any.",
			"Add them to a source, and ask again.").OfKind(problem.Unanswerable).See("docs/documents.md")
	}
	return r.Documents.Search(ctx, r.Scope.Access, l, s)
}

// Taking returns the search that cites some statements of one figure.
func (s Search) Taking(statements ...Stated) Search {
	s.Figure, s.Quotes = &statements[0].Figure, nil
	for _, stated := range statements {
		s.Quotes = append(s.Quotes, Quote{stated.Path, stated.Marks})
	}
	return s
}

// Uses reports whether a step's query or SQL holds a figure.
func (s Step) Uses(f Figure) bool {
	encoded, _ := json.Marshal(s.Queries())
	return f.IsIn(s.SQL + " " + string(encoded))
}

// Citing returns the plan with a step for each search whose figure it uses. The steps that use one need it.
func (p Plan) Citing(searches ...Search) Plan {
	own := len(p.Steps)
	p.Steps = slices.Clone(p.Steps)
	for _, search := range searches {
		id, isUsed := fmt.Sprintf("document figure %d", len(p.Steps)-own+1), false
		for i, step := range p.Steps[:own] {
			if step.Uses(*search.Figure) {
				p.Steps[i].Needs, isUsed = append(slices.Clip(step.Needs), id), true
			}
		}
		if isUsed {
			p.Steps = append(p.Steps, Step{ID: id, Search: &search})
		}
	}
	return p
}

// Uncited undoes Citing, and drops any other search too.
func (p Plan) Uncited() (rest Plan, figures []Search) {
	for _, step := range p.Steps {
		switch {
		case step.Search == nil:
			step.Needs = slices.DeleteFunc(slices.Clone(step.Needs), func(id string) bool {
				return p.index(id) >= 0 && p.Steps[p.index(id)].Search != nil
			})
			rest.Steps = append(rest.Steps, step)
		case step.Search.Figure != nil:
			figures = append(figures, *step.Search)
		}
	}
	return rest, figures
}
