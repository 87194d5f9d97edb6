package layout

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"assay/internal/source/file/vocabulary"
	"assay/internal/words"
)

// Unnamed is the name of amounts that nothing in their sheet names.
const Unnamed = "value"

var titleClause = regexp.MustCompile(`\pL[\pL' &]*`)

// measureField names amounts that the header does not, after the nearest title that can.
func (f *frame) measureField(name string) field {
	if name != "" {
		return field{name: name}
	}
	for _, title := range f.titles {
		if name = MeasureIn(title); name != "" {
			parts, synonyms := strings.Fields(name), []string{Unnamed}
			if at := slices.IndexFunc(parts, isMeasure); at >= 0 && len(parts) > 1 {
				synonyms = append(synonyms, parts[at])
			}
			return field{name: name, synonyms: synonyms}
		}
	}
	return field{name: cmp.Or(f.sheet.Measure, Unnamed)}
}

// MeasureIn returns what a title such as "Table 4. Exports by country" says is measured, or "".
func MeasureIn(title string) string {
	const mostWords = 4
	lists := vocabulary.Words()
	for _, clause := range titleClause.FindAllString(title, -1) {
		parts := strings.Fields(strings.ToLower(clause))
		by := slices.IndexFunc(parts, func(word string) bool { return lists.Breakdowns.Has(word) })
		if by >= 0 {
			parts = parts[:by]
		}
		parts = slices.DeleteFunc(parts, func(word string) bool { return lists.Fillers.Has(word) || lists.Totals.Has(word) })
		switch known := slices.IndexFunc(parts, isMeasure); {
		case len(parts) > 0 && len(parts) <= mostWords && (known >= 0 || by >= 0):
			return strings.Join(parts, " ")
		case known >= 0:
			return parts[known]
		}
	}
	return ""
}

func isMeasure(word string) bool {
	lists, concepts := vocabulary.Words(), words.Concepts(word)
	return lists.Flows.Has(concepts...) || lists.Balances.Has(concepts...) || lists.Sides.Has(concepts...)
}
