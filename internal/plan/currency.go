package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/source/file/vocabulary"
)

var currencyNames = map[string]string{"DOLLARS": "$", "EUROS": "EUR", "RUPIAH": "IDR"}

// Currency is the sign or code of an amount of money, and empty for another figure.
func (f Figure) Currency() string {
	if f.Unit != "money" {
		return ""
	}
	written := strings.TrimSpace(f.Text[:max(strings.IndexFunc(f.Text, unicode.IsDigit), 0)])
	written = strings.ToUpper(cmp.Or(written, f.Text[strings.LastIndexAny(f.Text, " -")+1:]))
	return cmp.Or(currencyNames[written], vocabulary.Currency(written))
}

// CheckCurrency refuses a result whose step took money from a document, and read amounts in another currency.
func (r Runner) CheckCurrency(p Plan, step Step, result Result) error {
	used := slices.Clone(result.Used.Columns)
	for _, read := range result.Reads {
		used = append(used, read.Used.Columns...)
	}
	for _, id := range step.Needs {
		search := p.Steps[p.index(id)].Search
		if search == nil || search.Figure == nil || search.Figure.Currency() == "" {
			continue
		}
		for _, field := range used {
			if err := r.checkAmounts(step, field, used, *search.Figure); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r Runner) checkAmounts(step Step, field query.Field, used []query.Field, f Figure) error {
	t := r.Scope.Catalog.Table(field.Table)
	if t == nil || t.Column(field.Column) == nil {
		return nil
	}
	var cause, remedy string
	switch c := t.Column(field.Column); {
	case c.CurrencyColumn != "" && !step.keepsTo(f.Currency(), c.CurrencyColumn, used):
		cause = fmt.Sprintf("It is %s, and each amount in %s has a currency of its own.", f.Text, c.Name)
		remedy = "Ask again about only the rows in that currency."
	case c.CurrencyColumn == "" && vocabulary.CurrenciesDiffer(f.Currency(), string(c.Unit)):
		cause = fmt.Sprintf("It is %s, and %s is in %s.", f.Text, c.Name, c.Unit)
		remedy = "Convert the figure, and ask again with the result in its place."
	default:
		return nil
	}
	return problem.New("The document's figure cannot be compared with the data.", cause, remedy).
		OfKind(problem.Unanswerable).See("docs/documents.md#with-data")
}

// keepsTo reports whether a step tests a column for one currency. Of SQL, all that is known is that it reads the column.
func (s Step) keepsTo(currency, column string, used []query.Field) (keeps bool) {
	if s.SQL != "" {
		return slices.ContainsFunc(used, func(f query.Field) bool { return f.Column == column })
	}
	for _, q := range s.Queries() {
		q.EachFilter(func(f *query.Filter) {
			if f.Field != nil && f.Field.Column == column && f.Op == query.Is && !f.Not && len(f.Values) == 1 {
				keeps = keeps || !vocabulary.CurrenciesDiffer(currency, strings.ToUpper(fmt.Sprint(f.Values[0])))
			}
		})
	}
	return keeps
}
