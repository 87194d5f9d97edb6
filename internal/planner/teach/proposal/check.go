package proposal

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"assay/internal/answer"
	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner/instant"
	"assay/internal/planner/model/review"
	"assay/internal/planner/teach"
	"assay/internal/query"
	"assay/internal/table"
	"assay/internal/words"
)

const longestName, longestText, longestFormula = 60, 200, 500

var (
	plainName = regexp.MustCompile(`^\pL[\pL\pN'-]*(?: [\pL\pN'-]+){0,4}$`)
	// A description is read by people and by later models, so it holds no address, markup or reference.
	notProse = regexp.MustCompile(`(?i)://|www\.|@|[<>{}]|\[\[|\]\(`)
	quoted   = regexp.MustCompile(`"[^"]*"|'[^']*'`)
	number   = regexp.MustCompile(`(?:\b\d|\.\d)[\w.]*`)
	// constants are the numbers that convert or test, and assume nothing.
	constants = strings.Fields("0 0.0 1 1.0 2 7 12 24 60 100 100.0 365 1000 3600")
)

// checker holds the catalog with the proposals that passed so far, so that two cannot collide.
type checker struct {
	Source
	grown  *catalog.Catalog
	reader *instant.Planner
}

// passes also gives a metric its value.
func (c checker) passes(ctx context.Context, p *Proposal) bool {
	switch {
	case !p.Fits(c.grown) || utf8.RuneCountInString(p.Text) > longestText || notProse.MatchString(p.Text):
		return false
	case p.Kind == Metric:
		return isName(p.Thing.Name) && isNewFormula(c.grown, *p) && c.measures(ctx, p)
	case !has(c.Catalog, p.Thing):
		return false // it leans on a metric that may be dismissed
	case p.Kind == Description:
		return p.Text != ""
	}
	return isName(p.Text) && c.isFree(p.Text) && !teach.PassesOff(p.Text, teach.ThingOf(c.reader.Schema(), p.Thing), "")
}

func isName(text string) bool { return len(text) <= longestName && plainName.MatchString(text) }

// isFree reports whether a phrase has no reading yet: as a name, a stored value or a word of grammar.
func (c checker) isFree(phrase string) bool {
	return len(c.reader.Scan(phrase, locale.English).Unknown()) > 0
}

func isNewFormula(c *catalog.Catalog, p Proposal) bool {
	bare := func(expression string) string {
		return strings.NewReplacer(" ", "", `"`, "").Replace(words.Fold(expression))
	}
	isAssumed := func(n string) bool { return !slices.Contains(constants, n) }
	return len(p.Expression) <= longestFormula && slices.Contains([]table.Unit{"", "money", "fraction"}, p.Unit) &&
		!slices.ContainsFunc(number.FindAllString(quoted.ReplaceAllString(p.Expression, " "), -1), isAssumed) &&
		!slices.ContainsFunc(c.Metrics, func(m catalog.Metric) bool {
			return strings.EqualFold(m.Table, p.Thing.Table) && bare(m.Expression) == bare(p.Expression)
		})
}

// measures runs a metric. It must give a number, from columns that can show what its name claims.
func (c checker) measures(ctx context.Context, p *Proposal) bool {
	r := c.Runner
	with, err := Apply(r.Scope.Catalog, *p)
	if err != nil {
		return false
	}
	r.Scope.Catalog = with
	outcome := r.Run(ctx, plan.OfQuery(query.Query{Measures: []query.Measure{{Metric: p.Thing.Name}}}))
	a := answer.Narrator{Language: locale.English, Scope: r.Scope}.Result(outcome, nil)
	if a.Status != answer.Answered || len(a.Figures) == 0 {
		return false
	}
	result := &outcome.Results[0]
	if !result.Table.Columns[len(result.Table.Columns)-1].Type.IsNumeric() {
		return false
	}
	p.Value = a.Figures[0].Text
	if len(result.Table.Rows) > 1 {
		p.Value = a.Text // one figure for each currency
	}
	_, isFaked := review.Unsupported(c.Catalog, p.Thing.Name, outcome.Results, quoted.FindAllString(p.Expression, -1))
	return !isFaked
}
