package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/internal/locale"
)

// checker holds the evidence, read once, and what earlier sentences of the text have set up.
type checker struct {
	Evidence
	lexicon  lexicon
	sheets   []*sheet
	measures []*column
	labels   map[string]label
	// dotted holds the words that a full stop follows inside a label.
	dotted map[string]bool
	// longestLabel is in tokens.
	longestLabel int
	// asked is what the question says, given what it and the facts say, and quoted each sentence of a passage.
	asked, given given
	quoted       []given
	// proposes is set for text that has no results behind it.
	proposes bool

	// The subject, the measure and the end of the ranking that were last spoken of.
	subject []*name
	topic   *column
	ranking float64
}

// label is a way to type the name of a row.
type label struct {
	// key is empty for the start of several names.
	key string
	// text is set for a whole name.
	text string
}

// longestName is the most tokens of a cell that can be typed as a name. Longer cells can only be cited.
const longestName = 16

func newChecker(e Evidence) *checker {
	if !slices.Contains(locale.Languages, e.Language) {
		e.Language = locale.English
	}
	c := &checker{Evidence: e, lexicon: lexicons()[e.Language], labels: map[string]label{}, dotted: map[string]bool{}, ranking: 1}
	for i := range e.Tables {
		c.sheets = append(c.sheets, c.newSheet(i))
		c.measures = append(c.measures, c.sheets[i].measures...)
	}
	c.asked = c.readGiven(e.Question)
	c.given = c.readGiven(append([]string{e.Question}, e.Facts...)...)
	for _, s := range c.sheets {
		s.title = c.readGiven(s.Title)
		s.dateComparison(c.given.periods)
	}
	for _, passage := range e.Passages {
		for passage != "" {
			n := cmp.Or(c.sentenceEnd(passage), len(passage))
			c.quoted, passage = append(c.quoted, c.readGiven(passage[:n])), passage[n:]
		}
	}
	if c.asked.classes.is(bottom) && !c.asked.classes.is(top) {
		c.ranking = -1
	}
	return c
}

// addLabel makes a cell's text known as a name, and its first words as short forms. It returns the key.
func (c *checker) addLabel(text string) string {
	tokens := scan(strings.TrimRight(text, ". "))
	key := keyOf(tokens)
	if len(tokens) == 0 || len(tokens) > longestName {
		return cmp.Or(key, text)
	}
	c.labels[key], c.longestLabel = label{key, text}, max(c.longestLabel, len(tokens))
	for i, t := range tokens[1:] {
		if t.text == "." {
			c.dotted[tokens[i].folded] = true
		}
	}
	for n := 1; n < len(tokens) && tokens[n-1].kind == wordToken; n++ {
		short := keyOf(tokens[:n])
		if other, taken := c.labels[short]; !taken {
			c.labels[short] = label{key: key}
		} else if other.text == "" && other.key != key {
			c.labels[short] = label{}
		}
	}
	return key
}

// dateComparison gives the two columns of a comparison their periods, where just two are spoken of.
func (s *sheet) dateComparison(periods []period) {
	periods = slices.Compact(slices.SortedFunc(slices.Values(periods), period.compare))
	if s.stated != 0 || len(periods) != 2 || periods[0].parts() != periods[1].parts() {
		return
	}
	for _, m := range s.measures {
		if columns := m.timeline(); m.role == previous && len(columns) == 2 {
			columns[0].period, columns[1].period = periods[0], periods[1]
			s.stated = periods[0].parts()
		}
	}
}

// check verifies one sentence and fills in its references.
func (c *checker) check(text string) (Checked, error) {
	s := &sentence{checker: c, text: text}
	for _, stage := range []func() error{s.read, s.checkNames, s.checkFigures, s.checkClaims, s.checkStrangers} {
		if err := stage(); err != nil {
			return Checked{}, &Error{Sentence: strings.TrimSpace(text), Reason: err.Error()}
		}
	}
	s.remember()
	return s.render(), nil
}

// remember keeps what the next sentence may mean by "it".
func (s *sentence) remember() {
	names := filter(s.names, func(n *name) bool { return !n.standard && !n.base })
	if len(names) > 0 || !s.refersBack() {
		s.subject = nil
		for _, n := range names {
			s.subject = append(s.subject, &name{label: n.label, period: n.period, context: n.context, at: -1})
		}
	}
	if i := slices.IndexFunc(s.terms, (*term).hasCell); i >= 0 {
		s.topic = s.terms[i].cell.column
	}
}

func (s *sentence) render() Checked {
	var out Checked
	var text strings.Builder
	copied := 0
	for _, t := range s.terms {
		if t.address == nil {
			continue
		}
		figure := *t.address
		if figure.Text = t.text; t.cites {
			figure.Text = t.filling
			text.WriteString(s.text[copied:t.start] + t.filling)
			copied = t.end
		}
		if t.isFigure() || strings.ContainsAny(figure.Text, "0123456789") {
			out.Figures = append(out.Figures, figure)
		}
	}
	out.Text = text.String() + s.text[copied:]
	return out
}

func (f Figure) reference() string { return fmt.Sprintf("{t%d.r%d.c%d}", f.Table, f.Row, f.Column) }
