package report

import (
	"slices"

	"assay/internal/locale"
	"assay/internal/problem"
)

const docsPage = "docs/analyses.md"

// Readiness says whether a report can be made, what it would lack, and what it would add.
type Readiness struct {
	Ready       bool     `json:"ready"`
	Substantive int      `json:"substantive" doc:"How many answers from the data would go in."`
	Answered    []string `json:"answered" nullable:"false"`
	Unanswered  []string `json:"unanswered" nullable:"false"`
	New         []Title  `json:"new" nullable:"false" doc:"Answers that would go in, and that the latest version lacks."`
	Missing     []string `json:"missing" nullable:"false"`
}

// Title names an answer.
type Title struct {
	AnswerID string `json:"answer_id"`
	Question string `json:"question"`
}

// Assess is the one rule of readiness. Reported lists the answers that the latest version holds.
func Assess(g Goal, entries []Entry, reported []string, l locale.Language) Readiness {
	r := Readiness{Answered: []string{}, Unanswered: []string{}, New: []Title{}, Missing: []string{}}
	going := where(entries, Entry.counts)
	for _, e := range going {
		if !slices.Contains(reported, e.ID) {
			r.New = append(r.New, Title{e.ID, e.Question})
		}
	}
	if r.Substantive, r.Ready = len(going), len(going) > 0; !r.Ready {
		r.Missing = append(r.Missing, l.Template("report.missing.answers"))
	}
	for _, question := range g.Questions {
		if slices.ContainsFunc(going, func(e Entry) bool { return e.For == question }) {
			r.Answered = append(r.Answered, question)
			continue
		}
		r.Unanswered = append(r.Unanswered, question)
		r.Missing = append(r.Missing, l.Say(locale.M("report.missing.question", "question", question)))
	}
	return r
}

func (e Entry) counts() bool { return e.Included && e.IsSubstantive() }

func requireReady(g Goal, entries []Entry, cause, remedy string) error {
	if Assess(g, entries, nil, locale.English).Ready {
		return nil
	}
	return problem.New("There is nothing to report.", cause, remedy).OfKind(problem.Conflict).See(docsPage)
}
