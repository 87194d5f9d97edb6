package planner

import (
	"cmp"
	"slices"

	"assay/internal/answer"
	"assay/internal/knowledge/terms"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/source/file/vocabulary"
)

// LastPlan returns the plan of the thread's last answer from data or documents. It has no steps if there is none.
func (r Request) LastPlan() plan.Plan {
	for _, t := range slices.Backward(r.Recent) {
		if t.Decision.Intent == Data && t.Answer.Status == answer.Answered {
			return t.Decision.Plan
		}
	}
	return plan.Plan{}
}

// Carried returns the figures that the last answer took from documents, less any that the question itself gives.
func (r Request) Carried() []plan.Search {
	_, figures := r.LastPlan().Uncited()
	return slices.DeleteFunc(figures, func(s plan.Search) bool { return s.Figure.IsIn(r.Question) })
}

// Agreed returns the statements of the one figure that all the exact ones give. Without one, it returns those that differ.
func Agreed(all []plan.Stated) (statements []plan.Stated, isSure bool) {
	statements = slices.DeleteFunc(slices.Clone(all), func(s plan.Stated) bool { return !s.Exact })
	return statements, len(statements) > 0 && !slices.ContainsFunc(statements, func(s plan.Stated) bool {
		return s.Unclear || s.Value != statements[0].Value || s.Unit != statements[0].Unit ||
			vocabulary.CurrenciesDiffer(s.Currency(), statements[0].Currency())
	})
}

// NoFigure says why the documents give no one figure for a phrase.
func NoFigure(phrase, document string, differing []plan.Stated) locale.Message {
	const mostNamed = 4
	if len(differing) == 0 {
		return locale.M("documents.figure.missing", "phrase", phrase, "document", document)
	}
	var figures []locale.Message
	for _, s := range differing[:min(len(differing), mostNamed)] {
		figures = append(figures, locale.M("documents.figure.in", "figure", s.Text, "place", s.Place()))
	}
	return locale.M("documents.figure.several", "phrase", phrase, "figures", locale.And(figures))
}

// Gaps returns the first few documents that cannot be searched in full, and says so of each and of the rest.
func Gaps(all []plan.Document) (named []plan.Document, said []locale.Message) {
	const mostNamed = 3
	all = slices.DeleteFunc(slices.Clone(all), func(d plan.Document) bool { return d.Gap.Key == "" })
	named = all[:min(len(all), mostNamed)]
	for _, d := range named {
		said = append(said, d.Gap)
	}
	if len(all) > mostNamed {
		said = append(said, locale.M("documents.more_gaps", "count", len(all)-mostNamed))
	}
	return named, said
}

// WithGaps adds those to the reason for a decline. A warning would be shown to a reader who lacks their source.
func WithGaps(reason locale.Message, all []plan.Document) locale.Message {
	_, gaps := Gaps(all)
	for _, gap := range gaps {
		reason = locale.M("documents.and", "first", reason, "second", gap)
	}
	return reason
}

// LanguageOf goes by a question's words of grammar, which do not depend on any data.
func LanguageOf(question string, otherwise locale.Language) locale.Language {
	switch leaning := terms.Leaning(terms.Split(question)); {
	case leaning > 0:
		return locale.Indonesian
	case leaning < 0:
		return locale.English
	}
	return cmp.Or(otherwise, locale.English)
}
