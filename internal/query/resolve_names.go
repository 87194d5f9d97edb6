package query

import (
	"cmp"
	"slices"
	"strconv"

	"assay/internal/words"
)

// nameColumns gives every dimension and measure a name of its own. Explicit names come first.
func (s *schema) nameColumns(q *Query) {
	taken := names{}
	claim := func(name string, isMeasure bool) {
		for _, column := range q.columnsFor(name, isMeasure) {
			if !isText(column) || taken.unique(column) != column {
				panic(malformed("Give each its own name.", "The name %q is used twice, or is not text.", column))
			}
		}
	}
	choose := func(isMeasure bool, first, second string) string {
		isTaken := func(name string) bool { return slices.ContainsFunc(q.columnsFor(name, isMeasure), taken.has) }
		name := first
		if isTaken(name) {
			name = cmp.Or(second, first)
		}
		for i := 2; isTaken(name); i++ {
			name = first + " " + strconv.Itoa(i)
		}
		claim(name, isMeasure)
		return name
	}
	for _, d := range q.Dimensions {
		claim(d.Name, false)
	}
	for _, m := range q.Measures {
		claim(m.Name, true)
	}
	for i, d := range q.Dimensions {
		if d.Name == "" {
			q.Dimensions[i].Name = choose(false, d.DefaultName(), s.longDimensionName(d))
		}
	}
	for i, m := range q.Measures {
		if m.Name == "" {
			q.Measures[i].Name = choose(true, s.measureName(m), "")
		}
	}
}

// columnsFor returns the result columns that a name brings.
func (q *Query) columnsFor(name string, isMeasure bool) []string {
	switch {
	case name == "":
		return nil
	case isMeasure && q.Compare != nil:
		return []string{name, Before(name), Change(name), Growth(name)}
	}
	return []string{name}
}

// DefaultName is the name of the dimension's column when it has none of its own, and no other has it.
func (d Dimension) DefaultName() string {
	name := cmp.Or(d.Entity, string(d.Grain), partName(d.Part))
	if d.Field != nil {
		return cmp.Or(name, d.Field.Column)
	}
	return cmp.Or(name, "value")
}

// longDimensionName tells apart two dimensions with the same short name.
func (s *schema) longDimensionName(d Dimension) string {
	at := s.placeOf(d)
	owner := words.Singular(words.Plain(at.table))
	if len(at.via) > 0 {
		owner = words.Plain(at.via[len(at.via)-1])
	} else if d.Field != nil && (d.Grain != "" || d.Part != "") {
		owner = words.Plain(d.Field.Column)
	}
	return owner + " " + d.DefaultName()
}

func valueName(v Value) string {
	if v.Field != nil {
		return words.Plain(v.Field.Column)
	}
	return "value"
}

// measureName is DefaultName with what only the catalog knows: what a row is, and which columns are times.
func (s *schema) measureName(m Measure) string {
	isTime := m.Field != nil && s.column(m.Field).Type.IsTime()
	switch e := s.cat.RowEntity(m.Table); {
	case m.Agg == Count && m.Entity == "" && m.Field == nil && m.Expr == "" && e != nil:
		return words.Plural(e.Name)
	case m.Agg == Min && isTime:
		return "earliest " + valueName(m.Value)
	case m.Agg == Max && isTime:
		return "latest " + valueName(m.Value)
	}
	return m.DefaultName()
}

// DefaultName is the name of the measure's column when it has none of its own, and no other has it.
// The catalog refines two: a count of a table's rows, and the least or greatest of a time.
func (m Measure) DefaultName() string {
	switch {
	case m.Metric != "":
		return m.Metric
	case m.Entity != "":
		return words.Plural(m.Entity)
	case m.Formula != "":
		return "result"
	case m.Calc != "":
		return map[Calc]string{
			Share: m.Of + " share", Running: "running " + m.Of, Rank: "rank", Mean: "mean " + m.Of,
			Ratio: m.Of + " per " + words.Singular(m.Over), Difference: m.Of + " less " + m.Over,
		}[m.Calc]
	case m.Field == nil && m.Expr == "":
		return "rows"
	}
	return aggregateName(m)
}

func aggregateName(m Measure) string {
	name := valueName(m.Value)
	switch {
	case m.Agg == Avg && m.With != nil:
		return "weighted average " + name
	case m.Agg == Percentile:
		return name + " p" + strconv.FormatFloat(m.Fraction*100, 'g', 6, 64)
	case m.Agg == Correlation:
		return "correlation"
	}
	return map[Aggregate]string{
		Sum: name, Avg: "average " + name, Min: "lowest " + name, Max: "highest " + name, Median: "median " + name,
		Count: name + " count", CountDistinct: words.Plural(name), StdDev: name + " standard deviation", Variance: name + " variance",
	}[m.Agg]
}
