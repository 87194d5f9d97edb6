package report

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/answer"
	"assay/internal/answer/topic"
	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/query"
)

// body writes every section but the summary.
func (w *writer) body(c *changes) {
	if c != nil {
		w.changes(c)
	}
	w.add("objective", block(Paragraph, w.goal.Objective), list(Steps, w.goal.Questions))
	w.data()
	for _, question := range w.goal.Questions {
		w.answer(question)
	}
	for _, e := range w.findings() {
		w.add("findings", block(Heading, titleOf(e)))
		w.add("findings", w.result(e, 1, findingRows)...)
	}
	w.caveats()
	w.leftOver()
	w.add("next", list(Steps, w.nextSteps()))
	w.method()
}

func (w *writer) answersTo(question string) []Entry {
	return where(w.shown, func(e Entry) bool { return e.For == question })
}

// standsIn reports whether an entry is shown under a business question that nothing answers.
func (w *writer) standsIn(e Entry) bool {
	return e.For == "" && e.Near != "" && len(w.answersTo(e.Near)) == 0
}

func (w *writer) findings() []Entry {
	return where(w.shown, func(e Entry) bool { return e.For == "" && e.Role != Profile && !w.standsIn(e) })
}

func (w *writer) data() {
	const mostTables = 8
	var lines []string
	for _, source := range w.sources {
		tables := slices.SortedStableFunc(slices.Values(source.Catalog.Tables), func(a, b *catalog.Table) int {
			return cmp.Compare(b.Rows, a.Rows)
		})
		for _, t := range tables[:min(len(tables), mostTables)] {
			line := w.say("data.table", "table", t.Name, "rows", w.Language.Integer(t.Rows), "columns", len(t.Columns))
			if days, ok := plan.Covered(source.Catalog, query.Field{Table: t.Name, Column: t.Time}); ok {
				line += " " + w.say("data.days", "days", locale.Days{First: days.From.Time, Last: days.To.Plus(-1, query.Day).Time})
			}
			if w.Language == locale.English { // Notes are worded in English alone.
				line = strings.Join(append([]string{line}, t.Notes...), " ")
			}
			lines = append(lines, line)
		}
		if len(tables) > mostTables {
			lines = append(lines, w.say("data.more", "count", len(tables)-mostTables))
		}
		lines = append(lines, w.documentsOf(source)...)
	}
	w.add("data", list(Bullets, lines))
	for _, e := range where(w.shown, func(e Entry) bool { return e.Role == Profile && e.For == "" }) {
		blocks := w.result(e, 0, findingRows)
		if len(e.Answer.Advice) == 0 {
			blocks = blocks[:1] // Minor points need no table.
		}
		w.add("data", blocks...)
	}
}

func (w *writer) answer(question string) {
	id, answers := sectionOf(question), w.answersTo(question)
	for _, e := range where(w.entries, func(e Entry) bool { return e.For == question && e.hasFailed() }) {
		w.add(id, block(Alert, w.say("failed", "reason", w.reason(e))))
	}
	if len(answers) == 0 {
		answers = where(w.shown, func(e Entry) bool { return w.standsIn(e) && e.Near == question })
		w.add(id, block(Alert, w.say(map[bool]string{true: "unanswered.near", false: "unanswered"}[len(answers) > 0])))
	}
	for _, e := range answers {
		if len(answers) > 1 || e.For == "" {
			w.add(id, block(Heading, titleOf(e)))
		}
		w.add(id, w.result(e, 2, answerRows)...)
	}
}

// hasFailed reports whether a plan that once gave a result gave none when it ran again.
func (e Entry) hasFailed() bool { return e.Included && e.Rerun && !e.HasResult() }

func (w *writer) caveats() {
	var warnings []string
	for _, e := range w.shown {
		// A profile reads every table, and the warnings of those that matter come with the answers that read them.
		if e.Role != Profile {
			warnings = append(warnings, e.Answer.Warnings...)
		}
	}
	for _, source := range w.sources {
		main, _ := topic.Main(query.Scope{Catalog: source.Catalog})
		if main.Time == nil {
			continue
		}
		if days, ok := plan.Covered(source.Catalog, *main.Time); ok && days.To.Plus(1, query.Quarter).Before(w.shown[0].Today.Time) {
			warnings = append(warnings, w.say("caveat.old", "table", main.Table, "day", w.Language.Date(days.To.Plus(-1, query.Day).Time)))
		}
	}
	if slices.ContainsFunc(w.shown, func(e Entry) bool { return e.Method() != "" && e.Role != Profile }) {
		warnings = append(warnings, w.say("caveat.cause"))
	}
	w.add("caveats", list(Bullets, warnings))
}

// reason says why an entry has no result. Errors are worded in English alone.
func (w *writer) reason(e Entry) string {
	a := e.Answer
	if a.Status == answer.Failed && w.Language != locale.English || a.Status != answer.Failed && e.Language != w.Language {
		return w.say("reason." + string(a.Status))
	}
	if a.Status == answer.Failed {
		return a.Text
	}
	// The rest of a refusal speaks to whoever is asking.
	return opening(Passage{Text: a.Text}, nil, 1).Text
}

func (w *writer) leftOver() {
	unresolved, quiet, excluded := Block{Kind: Bullets}, []string{}, []string{}
	for _, e := range w.entries {
		switch {
		case e.Closed:
			excluded = append(excluded, w.say("left_out.closed", "question", e.Question))
		case e.Included && !e.HasResult():
			unresolved.Items = append(unresolved.Items, Passage{Label: e.Question, Text: w.reason(e)})
		case !e.Included && e.Quiet && e.HasResult():
			quiet = append(quiet, e.Question)
		case !e.Included && !e.Quiet:
			excluded = append(excluded, w.say("left_out.chosen", "question", e.Question))
		}
	}
	w.add("unresolved", unresolved)
	if w.add("left_out", list(Bullets, excluded)); len(quiet) > 0 {
		w.add("left_out", block(Paragraph, w.say("left_out.quiet")), list(Bullets, quiet))
	}
}

func (w *writer) method() {
	const mostFiles = 5
	var lines []string
	for _, source := range w.sources {
		names := []string{source.Name}
		for _, t := range source.Catalog.Tables {
			for _, file := range t.Files {
				if name := filepath.Base(file); !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
		names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
		if len(names) > mostFiles {
			names = append(names[:mostFiles], "…")
		}
		lines = append(lines, w.say("source", "names", cmp.Or(strings.Join(names, ", "), source.ID)))
	}
	w.add("method", list(Bullets, lines), block(Paragraph, w.say("method")))
	said := map[string]bool{}
	for _, e := range w.shown {
		sentences := []string{strings.TrimSuffix(cmp.Or(e.Answer.ReadAs, titleOf(e)), ".") + "."}
		for _, sentence := range e.Answer.Method {
			if !said[sentence] {
				said[sentence], sentences = true, append(sentences, sentence)
			}
		}
		label := cmp.Or(e.For, titleOf(e))
		if e.Role == Profile && e.For == "" {
			label = w.say("section.data")
		}
		w.add("method", Block{Kind: Note, Passage: Passage{Label: label, Text: strings.Join(sentences, " ")}})
	}
}
