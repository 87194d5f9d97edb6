package review

import (
	_ "embed" // for the conversions
	"math"
	"slices"
	"strconv"
	"sync"

	"assay/internal/catalog"
	"assay/internal/planner/model/lineage"
	"assay/internal/table"
)

//go:embed conversions.txt
var conversionsFile string

var conversions = sync.OnceValue(func() Given {
	g := Given{}
	g.Add(conversionsFile)
	return g
})

// Assumed lists the numbers that a result's figures are reckoned with, though neither the user nor the
// catalog gave them: a guessed exchange rate, say, or a margin.
func Assumed(c *catalog.Catalog, t table.Table, trail lineage.Trail, given Given) (assumed []string) {
	defined := sync.OnceValue(func() Given { return definedIn(c) })
	for i, column := range t.Columns {
		for _, text := range trail.Columns[i].Factors {
			n, isStray := given.strayFactor(text)
			if isStray && column.Type.IsNumeric() && !defined().implies(n) && !slices.Contains(assumed, text) {
				assumed = append(assumed, text)
			}
		}
	}
	return assumed
}

func definedIn(c *catalog.Catalog) Given {
	g := Given{}
	for _, m := range c.Metrics {
		g.Add(m.Expression + " " + m.Description)
	}
	for _, t := range c.Tables {
		g.Add(t.Description)
		for _, column := range t.Columns {
			g.Add(column.Description)
		}
	}
	return g
}

// strayFactor reads a constant, and reports whether it is a number that is neither given nor a change of unit.
func (g Given) strayFactor(text string) (n float64, isStray bool) {
	n, err := strconv.ParseFloat(text, 64)
	n = math.Abs(n)
	isPowerOfTen := n == math.Pow(10, math.Round(math.Log10(n)))
	return n, err == nil && !isCode(n) && !isPowerOfTen && !conversions().has(n) && !g.implies(n)
}

// implies reports whether a number was given, in some form: 15 percent as 0.15, 1.15 or 0.85, and 2 million in full.
func (g Given) implies(n float64) bool {
	return slices.ContainsFunc([]float64{n, n * 100, math.Abs(n-1) * 100, math.Abs(n - 100), n / 1e3, n / 1e6, n / 1e9}, g.has)
}

// surfaced returns a stray factor that a whole column equals, as 1234 does that of sum(x) - sum(x) + 1234.
func (g Given) surfaced(t table.Table, column int, factors []string) (string, bool) {
	for _, text := range factors {
		n, isStray := g.strayFactor(text)
		if isStray && len(t.Rows) > 0 && !slices.ContainsFunc(t.Rows, func(row []any) bool {
			v, _ := table.Float(row[column])
			return rounded(math.Abs(v)) != rounded(n)
		}) {
			return text, true
		}
	}
	return "", false
}
