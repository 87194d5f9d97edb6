package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"assay/internal/analyst"
	"assay/internal/conversation"
	"assay/internal/locale"
	"assay/internal/problem"
)

// The limits of a goal.
const (
	MaxObjectiveLength = 4000
	MaxQuestions       = 30
)

// Goal is what a report sets out to answer.
type Goal struct {
	Title     string          `json:"title" required:"false" doc:"By default, the start of the objective."`
	Objective string          `json:"objective"`
	Questions []string        `json:"questions" required:"false" doc:"The business questions."`
	Language  locale.Language `json:"language" required:"false" enum:"en,id"`
}

// Tidy returns a goal that someone typed with each text on one line, and without blank or repeated questions.
func (g Goal) Tidy() (Goal, error) {
	oneLine := func(text string) string {
		return strings.Join(strings.Fields(locale.Printable(strings.ToValidUTF8(text, ""))), " ")
	}
	tidy := Goal{Objective: oneLine(g.Objective), Questions: []string{}, Language: cmp.Or(g.Language, locale.English)}
	first := opening(Passage{Text: tidy.Objective}, nil, 1).Text
	tidy.Title = cmp.Or(oneLine(g.Title), conversation.TitleOf(strings.TrimRight(first, ".")))
	var cause string
	for _, question := range g.Questions[:min(len(g.Questions), MaxQuestions)] {
		if question = oneLine(question); utf8.RuneCountInString(question) > analyst.MaxQuestionLength {
			return g, analyst.TooLong()
		} else if question != "" && tidy.question(question) == "" {
			tidy.Questions = append(tidy.Questions, question)
		}
	}
	switch {
	case tidy.Title == "" || tidy.Objective == "" || utf8.RuneCountInString(tidy.Objective) > MaxObjectiveLength:
		cause = fmt.Sprintf("An objective has 1 to %d characters.", MaxObjectiveLength)
	case utf8.RuneCountInString(tidy.Title) > conversation.MaxTitleLength:
		cause = fmt.Sprintf("A title has at most %d characters.", conversation.MaxTitleLength)
	case len(g.Questions) > MaxQuestions:
		cause = fmt.Sprintf("An analysis has at most %d business questions.", MaxQuestions)
	case !slices.Contains(locale.Languages, tidy.Language):
		cause = "The language must be en or id."
	default:
		return tidy, nil
	}
	return g, problem.New("The analysis cannot be set up.", cause, "Change that, and try again.").OfKind(problem.Usage).
		See("docs/limits.md#analyses-and-monitors")
}

// question returns the business question that a text words, or nothing.
func (g Goal) question(text string) string {
	if i := slices.IndexFunc(g.Questions, func(q string) bool { return SameWords(q, text) }); i >= 0 {
		return g.Questions[i]
	}
	return ""
}
