package documents

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/planner/instant/grammar"
	"assay/internal/query"
	"assay/internal/table"
	"assay/internal/words"
)

// mixed is a question for the data that compares something with a figure in a document.
type mixed struct {
	before, comparison, after string
	// naming runs from the figure's name, which is phrase, to the end of the document's.
	naming, phrase, document string
}

func mixedOf(question string) (m mixed, ok bool) {
	groups := cues().Mixed.FindStringSubmatch(question)
	if groups == nil {
		return m, false
	}
	group := func(name string) string { return groups[cues().Mixed.SubexpIndex(name)] }
	m = mixed{group("before"), cues().plainly(group("comparison")), group("after"), group("naming"), group("phrase"),
		group("document")}
	if planner.LanguageOf(question, locale.English) == locale.Indonesian {
		m.naming, m.document, m.after = m.naming+m.after, m.document+m.after, "" // the name follows the kind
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
	if q := p.read(m.before); !q.namesData || q.wantsRule {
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
	if d, ok, err := p.comparing(ctx, r, m, figure); ok || err != nil {
		// Another reading, asked in turn, would have the figure without its citation.
		d.Plan, d.Options = d.Plan.Citing(finding.Taking(statements[:min(len(statements), mostCited)]...)), nil
		d.Assumptions = append(slices.Clip(d.Assumptions),
			locale.M("documents.figure.read", "phrase", m.phrase, "figure", figure.Text))
		return d, true, err
	} else if grammar.IsOtherCurrency(d.Reason) {
		declined.Reason = d.Reason
		return declined, true, nil
	}
	slots := []any{"place", statements[0].Place(), "figure", figure.Text, "phrase", m.phrase}
	declined.Reason = locale.M("documents.figure.unplaced", slots...)
	for _, column := range p.columnsIn(figure.Unit) {
		named := m
		named.before = declined.Language.Say(locale.M("documents.with", "things", cues().Copula.ReplaceAllString(m.before, ""),
			"column", column))
		if _, ok, _ := p.comparing(ctx, r, named, figure); ok {
			declined.Options = append(declined.Options, named.with(m.naming))
		}
	}
	if len(declined.Options) > 0 && !p.HasModel {
		declined.Intent, declined.Reason = planner.Clarify, locale.M("documents.figure.which", slots...)
	}
	return declined, true, nil
}

// comparing puts the question to the data with a figure in it. The question must name what is compared, unless that is
// money: of "days late" and "days to pay", only one is past a payment term at 30.
func (p Planner) comparing(ctx context.Context, r planner.Request, m mixed, f plan.Figure) (_ planner.Decision, ok bool,
	_ error) {
	asked := slices.DeleteFunc(words.Concepts(m.before+" "+m.after),
		func(word string) bool { return word == f.Unit || len(word) < 3 })
	if f.Unit == "percent" {
		asked = append(asked, words.Concepts(m.phrase)...)
	}
	for _, spelling := range spellings(f, m.before) {
		r.Question = m.with(spelling)
		d, err := p.Whole.Decide(ctx, r)
		if err != nil || grammar.IsOtherCurrency(d.Reason) {
			return d, false, err
		}
		if d.Intent == planner.Data && slices.ContainsFunc(compared(d.Plan.Steps[0].Query, f), func(name string) bool {
			return f.Unit == "money" || slices.ContainsFunc(words.Concepts(name),
				func(word string) bool { return slices.Contains(asked, word) })
		}) {
			return d, true, nil
		}
	}
	return planner.Decision{}, false, nil
}

// columnsIn returns the first few figures of the data that are named for a unit, as people say them.
func (p Planner) columnsIn(unit string) (names []string) {
	const most = 4
	for _, s := range p.Sources {
		for _, t := range s.Catalog.Tables {
			for _, c := range t.Columns {
				fits := slices.Contains(words.Concepts(c.Name), unit) || unit == "percent" && c.Unit == table.Fraction
				if name := words.Plain(c.Name); fits && c.Type.IsNumeric() && len(names) < most && !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

// spellings returns the ways to put a figure to the instant planner. A bare number goes only where the
// question names its unit, since 30 days must not be compared with a quantity.
func spellings(f plan.Figure, before string) []string {
	switch f.Unit {
	case "percent":
		return []string{strconv.FormatFloat(100*f.Value, 'g', 12, 64) + "%"}
	case "money":
		// It keeps its own currency, as if the user had typed it.
		if sign := f.Text[:strings.IndexAny(f.Text, "0123456789")]; sign != "" {
			return []string{sign + f.Number()}
		}
		return []string{f.Number() + " " + f.Text[strings.LastIndexAny(f.Text, " -")+1:]}
	}
	all := []string{f.Number() + " " + words.Plural(f.Unit)}
	isCount := cues().Units[f.Unit] != f.Unit || f.Unit == "unit"
	if concepts := words.Concepts(before); slices.Contains(concepts, f.Unit) || isCount && slices.Contains(concepts, "quantity") {
		all = append(all, f.Number())
	}
	return all
}

var comparisons = []query.Op{query.Less, query.AtMost, query.Greater, query.AtLeast}

// compared names what a query tests against a figure. It names nothing if the figure was taken for a period or a limit.
func compared(q *query.Query, f plan.Figure) (names []string) {
	if q == nil {
		return nil
	}
	filters := slices.Concat(q.Filters, q.Having)
	for _, m := range q.Measures {
		filters = append(filters, m.Filters...)
	}
	for i := 0; i < len(filters); i++ {
		test := filters[i]
		if filters = slices.Concat(filters, test.Any, test.All); test.Has != nil {
			filters = append(filters, test.Has.Filters...)
		}
		if len(test.Values) != 1 || !slices.Contains(comparisons, test.Op) {
			continue
		}
		if value, ok := table.Float(test.Values[0]); ok && value == f.Value {
			if names = append(names, test.Measure+" "+test.Expr); test.Field != nil {
				names = append(names, test.Field.Column)
			}
		}
	}
	return append(names, compared(q.From, f)...)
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
