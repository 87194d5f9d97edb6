package verify

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"assay/internal/table"
	"assay/internal/words"
)

// sheet is a table, read for what each of its cells is about.
type sheet struct {
	table.Table
	index int
	order Order
	// measures are the columns of quantities. The other columns name the rows.
	measures []*column
	// labels holds the key of each cell that names its row, by row and column.
	labels [][]string
	// columnsOf lists the columns in which a label stands.
	columnsOf map[string][]int
	// periods holds each row's dates. The first places the row in time.
	periods [][]period
	// stated holds the parts of a date that the rows or the headers state.
	stated parts
	// nouns are the words for what the rows are, such as "customer".
	nouns []string
	title given
}

// column is a column of quantities.
type column struct {
	table.Column
	sheet *sheet
	index int
	// concepts say what is measured. Columns that differ only in role or period share them.
	concepts []string
	// role is previous, change, share or empty.
	role   class
	period period
	// toPercent holds the factors that may turn a cell into hundredths. It is empty for a plain amount.
	toPercent []float64
	costly    bool
}

// maxRows is far more than a model is shown. A longer table counts as cut there.
const maxRows = 2000

func (c *checker) newSheet(index int) *sheet {
	t := c.Tables[index]
	t.TotalRows, t.Rows = max(t.TotalRows, int64(len(t.Rows))), t.Rows[:min(len(t.Rows), maxRows)]
	s := &sheet{Table: t, index: index, order: c.Orders[index], columnsOf: map[string][]int{}}
	s.labels, s.periods = make([][]string, len(t.Rows)), make([][]period, len(t.Rows))
	for r := range t.Rows {
		s.labels[r] = make([]string, len(t.Columns))
	}
	for i, source := range t.Columns {
		concepts := words.Concepts(source.Name)
		switch {
		case s.addPeriods(c.lexicon, i, concepts):
		case source.Type.IsNumeric() && source.Unit != table.Code && source.Part == "" && !slices.Contains(concepts, "id"):
			s.measures = append(s.measures, c.newColumn(s, i))
			continue
		default:
			s.addLabels(c, i)
		}
		s.nouns = append(s.nouns, c.readHeader(source.Name).concepts...)
	}
	for i, m := range s.measures {
		s.stated |= m.period.parts()
		// A bare "growth" is that of the measure before it, and a bare "share" that of the one it follows in size.
		if len(m.concepts) == 0 && m.role != "" && i > 0 {
			j := slices.IndexFunc(s.measures[:i], m.isShareOf)
			m.concepts = s.measures[cmp.Or(j+1, i)-1].concepts
		}
	}
	return s
}

func (m *column) isShareOf(o *column) bool {
	const tolerance = 0.02 // SQL often rounds a share
	if m.role != share || len(m.sheet.Rows) < 2 {
		return false
	}
	ratio := func(c *column) float64 { return point{c, 1}.value() / point{c, 0}.value() }
	return math.Abs(ratio(m)-ratio(o)) <= tolerance*ratio(o)
}

// cell returns nil where a row is short.
func (s *sheet) cell(row, column int) any {
	if column >= len(s.Rows[row]) {
		return nil
	}
	return s.Rows[row][column]
}

func (s *sheet) isComplete() bool { return !s.IsCut() && !s.order.Limited }

func (s *sheet) addLabels(c *checker, i int) {
	for r := range s.Rows {
		text := c.Language.Full(s.Columns[i], s.cell(r, i))
		if n, ok := s.cell(r, i).(int64); ok && s.Columns[i].Part == "" {
			text = c.Language.Exact(float64(n))
		}
		key := c.addLabel(text)
		if s.labels[r][i] = key; !slices.Contains(s.columnsOf[key], i) {
			s.columnsOf[key] = append(s.columnsOf[key], i)
		}
	}
}

// addPeriods takes a column whose every value is a date or a part of one, and reports whether it was.
func (s *sheet) addPeriods(l lexicon, i int, concepts []string) bool {
	source := s.Columns[i]
	if source.Grain == "" {
		source.Grain = s.grainOf(i)
	}
	found, stated := make([]period, len(s.Rows)), parts(0)
	for r := range s.Rows {
		if found[r] = l.periodIn(source, concepts, s.cell(r, i)); found[r].isZero() && s.cell(r, i) != nil {
			return false
		}
		stated |= found[r].parts()
	}
	if stated == 0 {
		return false
	}
	for r, p := range found {
		if len(s.periods[r]) == 0 || s.stated&stated != 0 {
			s.periods[r] = append(s.periods[r], p)
			continue
		}
		// A year column and a month column make one date.
		for part := range p {
			s.periods[r][0][part] += p[part]
		}
	}
	s.stated |= stated
	return true
}

// grainOf sees that SQL has cut dates to years, quarters or months.
func (s *sheet) grainOf(i int) string {
	grain := 0
	for r := range s.Rows {
		switch t, ok := s.cell(r, i).(time.Time); {
		case !ok:
		case t.Day() != 1 || len(s.Rows) == 1:
			return ""
		case t.Month()%3 != 1:
			grain = 2
		case t.Month() != time.January:
			grain = max(grain, 1)
		}
	}
	if named := words.Concepts(s.Columns[i].Name); slices.Contains(named, "month") || slices.Contains(named, "date") {
		grain = 2
	}
	return []string{"year", "quarter", "month"}[grain]
}

func (l lexicon) periodIn(source table.Column, concepts []string, cell any) period {
	if t, ok := cell.(time.Time); ok {
		return periodOf(t, source.Grain)
	}
	if text, ok := cell.(string); ok {
		tokens := scan(text)
		if p, n := l.readPeriod(tokens); n == len(tokens) {
			return p
		}
	}
	v, _ := table.Float(cell)
	n, last := int(v), ""
	if len(concepts) > 0 {
		last = concepts[len(concepts)-1]
	}
	switch {
	case v != math.Trunc(v) || n < 1:
	case source.Part == "day_of_week" && n <= 7:
		return period{weekdayPart: n}
	case (source.Part == "month_of_year" || strings.EqualFold(source.Name, last) && last == "month") && n <= 12:
		return monthOf(0, n)
	case (source.Part == "quarter_of_year" || strings.EqualFold(source.Name, last) && last == "quarter") && n <= 4:
		return period{quarterPart: n}
	case last == "year" && n >= 1900 && n <= 2100:
		return period{n}
	}
	return period{}
}

// timeOf places a row in time. It is zero in a table with no dates.
func (s *sheet) timeOf(row int) period {
	if len(s.periods[row]) == 0 {
		return period{}
	}
	return s.periods[row][0]
}

// series lists the rows that have the labels of a row, the earliest first.
func (s *sheet) series(row int) []int {
	var rows []int
	for r := range s.Rows {
		if r == row || !s.timeOf(r).isZero() && slices.Equal(s.labels[r], s.labels[row]) {
			rows = append(rows, r)
		}
	}
	slices.SortStableFunc(rows, func(a, b int) int { return s.timeOf(a).compare(s.timeOf(b)) })
	return rows
}

// isKey reports whether each row has a label of its own in the column.
func (s *sheet) isKey(column int) bool { return s.distinct(column) == len(s.Rows) }

func (s *sheet) distinct(column int) int {
	seen := map[string]bool{}
	for _, labels := range s.labels {
		seen[labels[column]] = true
	}
	return len(seen)
}
