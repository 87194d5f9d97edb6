package documents

import (
	"context"
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/query"
	"assay/internal/table"
	"assay/internal/words"
)

// mixed is a question for the data that compares something with a figure in a document.
type mixed struct{ before, comparison, phrase, document, after string }

func mixedOf(question string) (m mixed, ok bool) {
	groups := cues().Mixed.FindStringSubmatch(question)
	if groups == nil {
		return m, false
	}
	group := func(name string) string { return groups[cues().Mixed.SubexpIndex(name)] }
	m = mixed{group("before"), cues().plainly(group("comparison")), group("phrase"), group("document"), group("after")}
	if planner.LanguageOf(question, locale.English) == locale.Indonesian {
		m.document, m.after = m.document+m.after, "" // the name follows the kind
	}
	return m, true
}

// with puts a figure in the place of the words that named it.
func (m mixed) with(figure string) string {
	return m.before + " " + m.comparison + " " + figure + m.after
}

// withFigure plans a question that needs the data and a figure from a document, or a follow-up to one.
func (p Planner) withFigure(ctx context.Context, r planner.Request, search plan.Search) (_ planner.Decision, ok bool, _ error) {
	m, ok := mixedOf(search.Question)
	if !ok {
		return p.carryOn(ctx, r)
	}
	if p.read(m.before).ofData == 0 {
		return planner.Decision{}, false, nil
	}
	declined := planner.Decision{Language: planner.LanguageOf(r.Question, locale.English)}
	all, finding, err := p.Library.Figures(ctx, r.Runner.Scope.Access, m.phrase, m.document)
	statements, isSure := planner.Agreed(all)
	if err != nil || !isSure {
		declined.Reason = planner.WithGaps(planner.NoFigure(m.phrase, m.document, statements), r.Runner.Listed())
		return declined, true, err
	}
	figure := statements[0].Figure
	r.Previous = nil
	for _, spelling := range spellings(figure, m.before) {
		r.Question = m.with(spelling)
		d, err := p.Whole.Decide(ctx, r)
		if err != nil {
			return d, true, err
		}
		if d.Intent == planner.Data && comparesWith(d.Plan.Steps[0].Query, figure) {
			// Another reading, asked in turn, would have the figure without its citation.
			d.Plan, d.Options = d.Plan.Citing(finding.Taking(statements[:min(len(statements), mostCited)]...)), nil
			d.Assumptions = append(slices.Clip(d.Assumptions), locale.M("documents.figure.read", "phrase", m.phrase, "figure", figure.Text))
			return d, true, nil
		}
	}
	declined.Reason = locale.M("documents.figure.unplaced", "place", statements[0].Place(), "figure", figure.Text, "phrase", m.phrase)
	return declined, true, nil
}

// spellings returns the ways to put a figure to the instant planner. A bare number goes only where the
// question names its unit, since 30 days must not be compared with a quantity.
func spellings(f plan.Figure, before string) []string {
	switch f.Unit {
	case "percent":
		return []string{strings.Fields(strings.TrimSuffix(f.Text, "%"))[0] + "%"}
	case "money":
		return []string{"$" + f.Number()}
	}
	all := []string{f.Number() + " " + words.Plural(f.Unit)}
	isCount := cues().Units[f.Unit] != f.Unit || f.Unit == "unit"
	if concepts := words.Concepts(before); slices.Contains(concepts, f.Unit) || isCount && slices.Contains(concepts, "quantity") {
		all = append(all, f.Number())
	}
	return all
}

var comparisons = []query.Op{query.Less, query.AtMost, query.Greater, query.AtLeast}

// comparesWith reports whether a query tests something against a figure, and did not take it for a period or a limit.
func comparesWith(q *query.Query, f plan.Figure) bool {
	var tests func(filters []query.Filter) bool
	tests = func(filters []query.Filter) bool {
		return slices.ContainsFunc(filters, func(filter query.Filter) bool {
			if len(filter.Values) == 1 && slices.Contains(comparisons, filter.Op) {
				value, ok := table.Float(filter.Values[0])
				return ok && value == f.Value
			}
			return filter.Has != nil && tests(filter.Has.Filters) || tests(filter.Any) || tests(filter.All)
		})
	}
	return q != nil && (tests(q.Filters) || tests(q.Having) || comparesWith(q.From, f) ||
		slices.ContainsFunc(q.Measures, func(m query.Measure) bool { return tests(m.Filters) }))
}

// carryOn edits the query of an answer that took a figure from a document. The figure keeps its citation.
func (p Planner) carryOn(ctx context.Context, r planner.Request) (_ planner.Decision, ok bool, _ error) {
	last, figures := r.LastPlan().Uncited()
	if r.Previous == nil || len(figures) == 0 || len(last.Steps) != 1 || last.Steps[0].Query == nil ||
		r.Recent[len(r.Recent)-1].Decision.Freeform {
		return planner.Decision{}, false, nil
	}
	r.Previous = &planner.Decision{Intent: planner.Data, Language: r.Previous.Language, Plan: last}
	d, err := p.Whole.Decide(ctx, r)
	d.Plan = d.Plan.Citing(r.Carried()...)
	return d, d.Intent == planner.Data, err
}
