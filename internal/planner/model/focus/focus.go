// Package focus ranks the tables and columns of a catalog by how much they bear on a question.
package focus

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"assay/internal/catalog"
	"assay/internal/values"
	"assay/internal/words"
)

// What a match is worth, before the rarity of its word counts.
const (
	thingWeight       = 3.0 // the name of a table, an entity or a metric
	columnWeight      = 1.0
	descriptionWeight = 0.4
	valueWeight       = 2.0
	// A table gains this part of the score of a leading table that it links to.
	neighbourShare = 0.3
	leaders        = 4
)

// Part is a column, metric, entity or link of a table.
type Part struct{ Table, Name string }

type posting struct {
	Part
	weight float64
}

// Index finds the parts of one catalog by their words. It is safe for concurrent use.
type Index struct {
	catalog    *catalog.Catalog
	postings   map[string][]posting
	neighbours map[string][]string
}

// New indexes a catalog's names, synonyms and descriptions.
func New(c *catalog.Catalog) *Index {
	x := &Index{catalog: c, postings: map[string][]posting{}, neighbours: map[string][]string{}}
	known := map[string][]string{}
	add := func(part Part, weight float64, names ...string) {
		for _, name := range names {
			if _, ok := known[name]; !ok {
				known[name] = terms(name)
			}
			for _, term := range known[name] {
				// "orders" is a better match for "order" than "order_audit_log" is.
				x.postings[term] = append(x.postings[term], posting{part, weight / math.Sqrt(float64(len(known[name])))})
			}
		}
	}
	describe := func(part Part, weight float64, name string, synonyms []string, description string) {
		add(part, weight, name)
		add(part, weight, synonyms...)
		add(part, descriptionWeight, description)
	}
	for _, t := range c.Tables {
		describe(Part{Table: t.Name}, thingWeight, t.Name, t.Synonyms, t.Description)
		for _, column := range t.Columns {
			describe(Part{t.Name, column.Name}, columnWeight, column.Name, column.Synonyms, column.Description)
		}
	}
	for _, e := range c.Entities {
		describe(Part{e.Table, e.Name}, thingWeight, e.Name, e.Synonyms, "")
	}
	for _, m := range c.Metrics {
		describe(Part{m.Table, m.Name}, thingWeight, m.Name, m.Synonyms, m.Description)
	}
	for _, l := range c.Links {
		describe(Part{l.From, l.Name}, columnWeight, l.Name, l.Synonyms, "")
		x.neighbours[l.From], x.neighbours[l.To] = append(x.neighbours[l.From], l.To), append(x.neighbours[l.To], l.From)
	}
	return x
}

// terms returns a text's words, both as they are written and by what they mean.
func terms(text string) []string {
	all := words.Concepts(text)
	for _, word := range words.OfName(text) {
		all = append(all, words.Singular(words.Fold(word)))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Clues are what is known of a question.
type Clues struct {
	Text string
	// Values holds, for each phrase that names stored values, those values.
	Values [][]values.Match
	// Tables are those that earlier turns and similar questions read.
	Tables []string
}

// Ranking orders a catalog for one question.
type Ranking struct {
	// Tables holds every table, the most relevant first. Only the first Relevant have any bearing.
	Tables   []*catalog.Table
	Relevant int
	Parts    map[Part]float64
}

// Rank scores each table by its best match for every word, where rarer words count for more.
func (x *Index) Rank(clues Clues) Ranking {
	r, scores := Ranking{Parts: map[Part]float64{}}, map[string]float64{}
	count := func(postings []posting) {
		best := map[string]float64{}
		for _, p := range postings {
			best[p.Table] = max(best[p.Table], p.weight)
		}
		rarity := math.Log(1 + float64(len(x.catalog.Tables))/float64(len(best)))
		for table, weight := range best {
			scores[table] += weight * rarity
		}
		for _, p := range postings {
			r.Parts[p.Part] += p.weight / math.Log(2+float64(len(postings)))
		}
	}
	for _, term := range terms(clues.Text) {
		count(x.postings[term])
	}
	for _, matches := range clues.Values {
		var postings []posting
		for _, m := range matches {
			postings = append(postings, posting{Part{m.Table, m.Column}, valueWeight})
		}
		count(slices.Compact(postings))
	}
	for _, table := range slices.Compact(slices.Sorted(slices.Values(clues.Tables))) {
		count([]posting{{Part{Table: table}, valueWeight}})
	}
	x.spread(scores)
	r.Tables = x.ordered(scores)
	for _, t := range r.Tables {
		if scores[t.Name] > 0 {
			r.Relevant++
		}
	}
	return r
}

// spread lifts the neighbours of the leading tables. One that joins two of them is lifted by both.
func (x *Index) spread(scores map[string]float64) {
	own, ordered := maps.Clone(scores), x.ordered(scores)
	for _, t := range ordered[:min(leaders, len(ordered))] {
		neighbours := slices.Compact(slices.Sorted(slices.Values(x.neighbours[t.Name])))
		for _, neighbour := range neighbours {
			// A table that everything links to says little about any one of them.
			scores[neighbour] += neighbourShare * own[t.Name] / math.Max(1, math.Log(float64(len(neighbours))))
		}
	}
}

func (x *Index) ordered(scores map[string]float64) []*catalog.Table {
	return slices.SortedStableFunc(slices.Values(x.catalog.Tables), func(a, b *catalog.Table) int {
		return cmp.Or(cmp.Compare(scores[b.Name], scores[a.Name]), cmp.Compare(b.Rows, a.Rows))
	})
}
