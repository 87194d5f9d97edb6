package report

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"assay/internal/plan"
	"assay/internal/report/adviser"
	"assay/internal/table"
)

// narrated is the summary with no model: the opening of each answer, and of the first findings.
func (w *writer) narrated() []Block {
	const mostFindings = 4
	answers, found := Block{Kind: Bullets}, Block{Kind: Bullets}
	for _, question := range w.goal.Questions {
		p := Passage{Text: w.say("summary.unanswered")}
		if entries := w.answersTo(question); len(entries) > 0 {
			// The second sentence of a correlation is for a statistician.
			e := entries[0]
			if p = w.passage(e); !e.isQuoted() {
				p = opening(p, e.Answer.Tables, map[bool]int{true: 1, false: 2}[e.Method() == plan.Correlation])
			}
		}
		p.Label = question
		answers.Items = append(answers.Items, p)
	}
	findings := slices.DeleteFunc(append(where(w.shown, w.standsIn), w.findings()...), Entry.isQuoted)
	for _, e := range findings[:min(len(findings), mostFindings)] {
		found.Items = append(found.Items, opening(w.passage(e), e.Answer.Tables, 1))
	}
	if len(answers.Items) == 0 || len(found.Items) == 0 {
		return []Block{answers, found}
	}
	return []Block{answers, block(Heading, w.say("summary.found")), found}
}

// advised is the summary in a model's words, once they have passed the check.
func (w *writer) advised(ctx context.Context, model adviser.Adviser) ([]Block, error) {
	prose, err := model.Summarize(ctx, w.goal.Objective, w.Language, Results(w.shown))
	if err != nil {
		return nil, err
	}
	counted, text := where(w.shown, Entry.isForModel), block(Paragraph, prose.Text)
	for _, f := range prose.Figures {
		e := counted[f.Table]
		f.Table = 0
		text.Figures = append(text.Figures, w.placed(e, f))
	}
	var unanswered []string
	for _, question := range Assess(w.goal, w.entries, nil, w.Language).Unanswered {
		unanswered = append(unanswered, w.say("missing.question", "question", question))
	}
	w.add("method", block(Note, w.say("method.model")))
	quoted := Block{Kind: Bullets}
	for _, e := range where(w.shown, func(e Entry) bool { return e.isQuoted() && e.For != "" }) {
		quoted.Items = append(quoted.Items, Passage{Label: e.For, Text: e.Answer.Text})
	}
	return []Block{text, quoted, list(Bullets, unanswered)}, nil
}

func (w *writer) summary(blocks []Block, c *changes) {
	const mostSteps = 3
	for _, e := range where(w.entries, Entry.hasFailed) {
		w.Failed = append(w.Failed, e.Question)
	}
	if len(w.Failed) > 0 {
		w.add("summary", block(Alert, w.say("summary.failed", "count", len(w.Failed))))
	}
	if c != nil && c.restated > 0 {
		w.add("summary", block(Alert, w.say("changes.restated", "count", c.restated, "version", c.version)))
	}
	w.add("summary", blocks...)
	if steps := list(Steps, w.nextSteps()); len(steps.Items) > 0 {
		steps.Items = steps.Items[:min(len(steps.Items), mostSteps)]
		w.add("summary", block(Heading, w.say("summary.first")), steps)
	}
}

var sentenceEnd = regexp.MustCompile(`[.!?] +[^\p{Ll}(]`)

// opening returns a passage's first sentences with their figures. A full stop within a name in the tables ends none.
func opening(p Passage, tables []table.Table, sentences int) Passage {
	plain := p.Text
	for _, t := range tables {
		for _, cell := range slices.Concat(t.Rows...) {
			if name, ok := cell.(string); ok && strings.Contains(name, ". ") {
				plain = strings.ReplaceAll(plain, name, strings.ReplaceAll(name, ". ", "_ "))
			}
		}
	}
	ends := sentenceEnd.FindAllStringIndex(plain, sentences)
	if len(ends) < sentences {
		return p
	}
	p.Text = p.Text[:ends[sentences-1][0]+1]
	rest := p.Text
	for i, f := range p.Figures {
		var found bool
		if _, rest, found = strings.Cut(rest, f.Text); !found {
			p.Figures = p.Figures[:i]
			break
		}
	}
	return p
}
