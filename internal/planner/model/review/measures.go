package review

import (
	_ "embed" // for the measures
	"slices"
	"strings"
	"sync"

	"assay/internal/catalog"
	"assay/internal/plan"
	"assay/internal/words"
)

//go:embed measures.txt
var measuresFile string

// family is a measure: the words that ask for it, and those that show that data holds it.
type family struct{ asking, showing []string }

var families = sync.OnceValue(func() (all []family) {
	for line := range strings.Lines(measuresFile) {
		if asking, showing, ok := strings.Cut(line, ":"); ok && !strings.HasPrefix(line, "#") {
			all = append(all, family{strings.Fields(asking), strings.Fields(asking + showing)})
		}
	}
	return all
})

// Unsupported returns a measure that the question or a result column names, though nothing that the plan
// read is called by it or by what it is made from. Tested lists the values that the plan's tests use.
func Unsupported(c *catalog.Catalog, question string, results []plan.Result, tested []string) (measure string, found bool) {
	claimed, read := []string{question}, slices.Clone(tested)
	for _, r := range results {
		if r.Step.Tool != nil {
			return "", false // it may read what the catalog does not have
		}
		for _, own := range append([]plan.Result{r}, r.Reads...) {
			read = append(read, namesRead(c, own)...)
		}
		if r.Step.Analysis == nil {
			for _, column := range r.Table.Columns {
				claimed = append(claimed, column.Name)
			}
			continue
		}
		read = append(read, string(r.Step.Analysis.Method))
		for _, m := range r.Step.Query.Measures {
			claimed = append(claimed, m.Name)
		}
	}
	asked, shown := meanings(claimed), meanings(read)
	for _, f := range families() {
		i := slices.IndexFunc(f.asking, func(word string) bool { return asked[words.Singular(word)] })
		if i >= 0 && !slices.ContainsFunc(f.showing, func(word string) bool { return shown[words.Singular(word)] }) {
			return f.asking[i], true
		}
	}
	return "", false
}

func namesRead(c *catalog.Catalog, r plan.Result) (names []string) {
	for _, name := range r.Used.Tables {
		if t := c.Table(name); t != nil {
			names = append(append(names, t.Name, t.Description), t.Synonyms...)
		}
	}
	for _, f := range r.Used.Columns {
		if column := c.Table(f.Table).Column(f.Column); column != nil {
			names = slices.Concat(names, []string{column.Name, column.Description}, column.Synonyms, column.Stats.Common)
		}
	}
	if r.Compiled == nil {
		return names
	}
	for q := &r.Compiled.Query; q != nil; q = q.From {
		for _, m := range q.Measures {
			if metric := c.Metric(m.Metric); metric != nil {
				names = append(append(names, metric.Name, metric.Description), metric.Synonyms...)
			}
		}
	}
	return names
}

func meanings(texts []string) map[string]bool {
	all := map[string]bool{}
	for _, text := range texts {
		for _, word := range slices.Concat(words.Concepts(text), words.OfName(text)) {
			all[words.Singular(word)] = true
		}
	}
	return all
}
