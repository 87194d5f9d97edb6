package lex

import "regexp"

// fiscalYear matches FY24, FY 2024, FY'24 and FY2023/24.
var fiscalYear = regexp.MustCompile(`^(?i:fy) ?['’]?(?:20)?(\d\d)(?: ?[/–-] ?(?:20)?(\d\d))?$`)

// addFiscalYear reads a fiscal year in short as the words "fiscal year" and its number, which may also name a column.
// One that is written as two years is named by the first or the second, as the catalog says.
func (q *Question) addFiscalYear(from int) {
	const longest = 4
	for to := min(len(q.tokens), from+longest); to > from && !q.plain; to-- {
		found := fiscalYear.FindStringSubmatch(q.typed(from, to))
		if found == nil {
			continue
		}
		year := found[1]
		if found[2] != "" && !q.schema.FiscalYearNamedByStart {
			year = found[2]
		}
		q.addIdiom(from, to, []string{"fiscal year 20" + year}, 0)
		return
	}
}
