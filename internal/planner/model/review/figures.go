package review

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"assay/internal/plan"
	"assay/internal/planner/model/lineage"
	"assay/internal/table"
)

var numeral = regexp.MustCompile(`\d+(?:[.,]\d+)*%?`)

// Given holds the numbers that a result may repeat: those of the question and of the plan's own tests.
type Given map[string]bool

// Add notes the numbers of a text.
func (g Given) Add(text string) {
	for _, n := range numeral.FindAllString(text, -1) {
		g[plain(n)] = true
		if percent, err := strconv.ParseFloat(plain(n), 64); err == nil && strings.HasSuffix(n, "%") {
			g[rounded(percent/100)] = true
		}
	}
}

// plain writes 1,000.0 and 01000 alike.
func plain(n string) string {
	n = strings.ReplaceAll(strings.TrimSuffix(n, "%"), ",", "")
	if value, err := strconv.ParseFloat(n, 64); err == nil {
		return rounded(value)
	}
	return n
}

// rounded writes a number without the noise that arithmetic leaves in its last digits.
func rounded(n float64) string { return strconv.FormatFloat(n, 'g', 13, 64) }

func (g Given) has(n float64) bool { return g[rounded(n)] }

// isCode reports whether a number may be a place in an order, such as a month's.
func isCode(n float64) bool { return n == math.Trunc(n) && math.Abs(n) <= 12 }

// stranger returns the first number of a label that was not given. Small whole numbers, as in "Q1" or "p90", pass.
func (g Given) stranger(label string) (string, bool) {
	for _, n := range numeral.FindAllString(label, -1) {
		if isSmall := len(n) <= 2 && !strings.HasSuffix(n, "%"); !isSmall && !g[plain(n)] {
			return n, true
		}
	}
	return "", false
}

// allows reports whether a constant may stand in a result.
func (g Given) allows(l lineage.Literal) bool {
	n, err := strconv.ParseFloat(strings.TrimSpace(l.Text), 64)
	switch {
	case err == nil:
		return g.has(math.Abs(n)) || l.Chosen && isCode(n)
	case l.Chosen:
		// A band ends just short of where the next begins: "100-499".
		return !slices.ContainsFunc(numeral.FindAllString(l.Text, -1), func(n string) bool { return !g.isBeside(n) })
	}
	_, found := g.stranger(l.Text)
	return !found
}

func (g Given) isBeside(text string) bool {
	_, isStranger := g.stranger(text)
	n, _ := strconv.ParseFloat(plain(text), 64)
	return !isStranger || slices.ContainsFunc([]float64{math.Floor(n) + 1, n - 1, n / 100}, g.has)
}

// typedIn returns a constant that a column shows, as it stands or through arithmetic that cancels the data out.
func (g Given) typedIn(t table.Table, column int, o lineage.Origin) (string, bool) {
	for _, l := range o.Literals {
		if !g.allows(l) {
			return l.Text, true
		}
	}
	return g.surfaced(t, column, o.Factors)
}

// Invented says, for a model, how a result would show a number that was typed and not worked out from the
// data. It returns "" when there is none.
func Invented(r plan.Result, trail lineage.Trail, given Given) string {
	if !slices.ContainsFunc(trail.Columns, func(o lineage.Origin) bool { return o.Data }) && len(r.Used.Tables) == 0 {
		return "It reads nothing from the data."
	}
	for i, c := range r.Table.Columns {
		if text, found := given.typedIn(r.Table, i, trail.Columns[i]); found {
			return fmt.Sprintf("Column %d shows the constant %.40q, which does not come from the data. Work it out, or leave it out.", i+1, text)
		}
		if n, found := given.stranger(c.Name); found {
			return fmt.Sprintf("The name of column %d holds the number %s. Give it a plain name.", i+1, n)
		}
	}
	return ""
}
