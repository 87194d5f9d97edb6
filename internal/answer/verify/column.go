package verify

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/table"
	"assay/internal/words"
)

// header is what the name of a column says.
type header struct {
	concepts []string
	period   period
	// classes holds those of all its words.
	classes sense
}

// The concepts that tell one statistic of a measure from another.
const averageConcept, maxConcept, minConcept = "average", "max", "min"

func (c *checker) readHeader(name string) header {
	h := header{classes: sense{}}
	tokens := scan(words.Plain(name))
	for i := range tokens {
		tokens[i].text = locale.Capital(tokens[i].text) // so that "jan" is a month
	}
	for len(tokens) > 0 {
		if p, n := c.lexicon.readPeriod(tokens); n > 0 {
			h.period, tokens = p, tokens[n:]
			continue
		}
		s, concepts, n := c.readWords(tokens)
		maps.Copy(h.classes, s)
		if tokens[0].folded == "before" {
			h.classes[previous] = ""
		}
		h.concepts, tokens = append(h.concepts, concepts...), tokens[n:]
	}
	return h
}

// readWords returns the sense of the phrase that starts the tokens, what it may say of a measure, and its length.
func (c *checker) readWords(tokens []token) (s sense, concepts []string, n int) {
	s, n = c.lexicon.match(tokens)
	var folded []string
	for _, t := range tokens[:min(len(tokens), longestPhrase)] {
		folded = append(folded, strings.TrimSuffix(t.folded, ownerSuffix))
	}
	english, used := words.English(folded)
	switch {
	case s.is(measure) && n >= used:
		return s, []string{s[measure]}, n
	case s.is(top):
		return s, []string{maxConcept}, n
	case s.is(bottom):
		return s, []string{minConcept}, n
	case n >= used && !s.is(costly, abbreviation), tokens[0].kind != wordToken:
		return s, nil, max(n, 1)
	}
	if known := c.lexicon[english]; known.is(measure) {
		return known, []string{known[measure]}, used
	}
	for _, word := range words.Concepts(english) {
		if known := c.lexicon[word]; known == nil || known.is(measure, costly) {
			concepts = append(concepts, cmp.Or(known[measure], word))
		}
	}
	return s, concepts, used
}

func (c *checker) newColumn(s *sheet, i int) *column {
	h := c.readHeader(s.Columns[i].Name)
	m := &column{Column: s.Columns[i], sheet: s, index: i, concepts: h.concepts, period: h.period, costly: h.classes.is(costly)}
	switch {
	case h.classes.is(change, up, down):
		m.role, m.period = change, period{}
	case h.classes.is(previous):
		m.role = previous
	case h.classes.is(share), h.classes.is(percent) && (h.classes.is(whole) || len(h.concepts) == 0):
		m.role = share
	}
	isSmall := !slices.ContainsFunc(m.points(), func(p point) bool { return math.Abs(p.value()) > 1 })
	switch {
	case m.Unit == table.Fraction:
		m.toPercent = []float64{100}
	case m.Unit == table.Percent:
		m.toPercent = []float64{1}
	case m.Unit != "":
	// SQL gives no units, so the name and the size of the values must tell.
	case h.classes.is(percent) && isSmall:
		m.toPercent = []float64{1, 100}
	case isSmall && m.Type == table.Number:
		m.toPercent = []float64{100}
	case h.classes.is(percent, share, rate), h.classes.is(change) && h.classes.is(up):
		m.toPercent = []float64{1}
	}
	return m
}

func (m *column) points() []point {
	points := make([]point, len(m.sheet.Rows))
	for r := range points {
		points[r] = point{m, r}
	}
	return points
}

func (m *column) isPercent() bool { return len(m.toPercent) > 0 }

func (m *column) isLevel() bool { return m.role == "" || m.role == previous }

// kin lists the columns of the table that measure the same thing and pass a test.
func (m *column) kin(test func(*column) bool) []*column {
	return filter(m.sheet.measures, func(o *column) bool { return slices.Equal(o.concepts, m.concepts) && test(o) })
}

// changes lists the columns that hold this measure's change, as an amount or a rate.
func (m *column) changes() []*column {
	return m.kin(func(o *column) bool { return o.role == change })
}

// timeline lists the columns that hold this measure for different periods, the earliest first.
func (m *column) timeline() []*column {
	if !m.isLevel() {
		return nil
	}
	columns := m.kin(func(o *column) bool { return o == m || o.isLevel() && o.compareTime(m) != 0 })
	slices.SortStableFunc(columns, (*column).compareTime)
	return columns
}

// isLatest reports whether a column of levels holds its measure's last period.
func (m *column) isLatest() bool {
	columns := m.timeline()
	return columns[len(columns)-1] == m
}

func (m *column) compareTime(o *column) int {
	switch {
	case m.role == previous && o.role != previous:
		return -1
	case m.role != previous && o.role == previous:
		return 1
	}
	return m.period.compare(o.period)
}

// hits counts the column's concepts that are among those said.
func (m *column) hits(said []string) int {
	return len(filter(m.concepts, func(concept string) bool { return slices.Contains(said, concept) }))
}

// isMeant reports whether the words said of a figure allow this column: no rival fits them better,
// and they name no measure that it is not.
func (c *checker) isMeant(m *column, said []string, isRival func(*column) bool) bool {
	said = filter(said, func(concept string) bool {
		return !slices.Contains(m.sheet.nouns, concept) || m.sheet.measuresAny(concept)
	})
	hits := m.hits(said)
	for _, o := range c.measures {
		if !isRival(o) || o.sheet != m.sheet && len(m.concepts) == 0 {
			continue
		}
		if n := o.hits(said); n > hits || n == hits && n > 0 && o.sheet == m.sheet && len(o.concepts) < len(m.concepts) {
			return false
		}
	}
	isGiven := func(concept string) bool {
		return slices.Contains(c.given.concepts, concept) || slices.Contains(m.sheet.title.concepts, concept)
	}
	if slices.Contains(said, averageConcept) && !slices.Contains(m.concepts, averageConcept) && !m.isPercent() && !isGiven(averageConcept) {
		return false
	}
	named := filter(said, func(concept string) bool { return c.isMeasure(concept) && concept != averageConcept })
	isOther := slices.ContainsFunc(m.concepts, func(concept string) bool { return c.isMeasure(concept) && concept != averageConcept })
	return len(named) == 0 || m.hits(named) > 0 || !isOther && (hits > 0 || slices.ContainsFunc(named, isGiven))
}

func (c *checker) isMeasure(concept string) bool {
	return c.lexicon[concept].is(measure) || c.lexicon[concept+"s"].is(measure)
}

func (s *sheet) measuresAny(concept string) bool {
	return slices.ContainsFunc(s.measures, func(m *column) bool { return slices.Contains(m.concepts, concept) })
}

// filter returns the items that pass a test, in a new slice.
func filter[T any](items []T, test func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
