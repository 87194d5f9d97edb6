package verify

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"assay/internal/words"
)

// term is a phrase of a sentence that means one thing: a name, a figure, or words.
type term struct {
	sense
	text       string
	start, end int
	first      token
	concepts   []string
	clause     int

	name   *name
	amount *amount
	// cell is the cell that a figure was found to show.
	cell    point
	address *Figure
	// cites is set for a reference, which filling replaces.
	cites   bool
	filling string
	// place is an ordinal's number, or the N of "top N". ratio is the 3 of "three times".
	place int
	ratio *amount
	// steps is the 3 of "three months in a row".
	steps int
	// partner is the name that a figure goes with in "A and B had 1 and 2".
	partner *name
}

// name is a row's label or a period, as a sentence uses it.
type name struct {
	label  string
	period period
	// at is its place among the terms, or -1 when an earlier sentence said it.
	at int
	// context marks "in West" and "West's", standard "than West", and base "from 2023".
	context, standard, base bool
	// spans marks both ends of "from March to June".
	spans bool
}

func (t *term) isFigure() bool { return t.amount != nil }

// hasCell reports whether the term is a figure that has been tied to a cell. The term may be nil.
func (t *term) hasCell() bool { return t != nil && t.cell.column != nil }

func (t *term) isMark(marks string) bool {
	return t.first.kind == markToken && t.name == nil && t.amount == nil && t.text != "" && strings.Contains(marks, t.first.folded)
}

func (t *term) stem() string { return words.Singular(t.first.folded) }

// sentence is one sentence under check.
type sentence struct {
	*checker
	text  string
	terms []*term
	names []*name
	// clauses holds the place of each clause's first term.
	clauses []int
}

// term returns an empty term past either end.
func (s *sentence) term(i int) *term {
	if i < 0 || i >= len(s.terms) {
		return &term{clause: -1}
	}
	return s.terms[i]
}

var listMarker = regexp.MustCompile(`^\s*(?:\d{1,2}[.)]|[-•])\s`)

func (s *sentence) read() error {
	if i := strings.IndexFunc(s.text, isUnreadable); i >= 0 {
		return fmt.Errorf("the character %+q cannot be checked", []rune(s.text[i:])[0])
	}
	marker := len(listMarker.FindString(s.text))
	tokens := filter(scan(s.text), func(t token) bool { return t.start >= marker })
	for len(tokens) > 0 {
		t, n, err := s.readReference(tokens)
		if err != nil {
			return err
		}
		if n == 0 {
			t, n = s.readTerm(tokens)
		}
		switch {
		case t.isMark("{}"):
			return errors.New("a brace opens or closes no reference")
		case t.is(vague) || t.is(scale) && len(t.text) > 2:
			return fmt.Errorf("%q is a figure that no cell can prove", t.text)
		}
		s.terms, tokens = append(s.terms, t), tokens[n:]
	}
	s.join()
	s.divide()
	s.markNames()
	s.pair()
	return nil
}

func (s *sentence) newTerm(tokens []token) *term {
	start, end := tokens[0].start, tokens[len(tokens)-1].end
	return &term{text: s.text[start:end], start: start, end: end, first: tokens[0]}
}

// readTerm takes the longest reading of the first tokens. Of equal ones a name wins, then a date, then a number.
func (s *sentence) readTerm(tokens []token) (*term, int) {
	known, concepts, asWords := s.readWords(tokens)
	key, asLabel := s.readLabel(tokens, known != nil)
	p, asPeriod := s.lexicon.readPeriod(tokens)
	a, asAmount := s.readAmount(tokens)
	if s.continuesFigure(tokens[0]) {
		asAmount = 0
	}
	n := max(asWords, asLabel, asPeriod, asAmount)
	longest := n
	// The full stop of "vs." or "Ltd." ends nothing.
	if tokenAt(tokens, n).text == "." && n+1 < len(tokens) && s.lexicon[tokens[n-1].folded].is(abbreviation) {
		n++
	}
	t := s.newTerm(tokens[:n])
	switch longest {
	case asLabel:
		t.name = &name{label: key}
	case asPeriod:
		t.name = &name{period: p}
	case asAmount:
		t.amount = &a
	default:
		t.sense, t.concepts = known, concepts
	}
	return t, n
}

// continuesFigure tells the dash of "10-20" or "ke-2" from a minus sign.
func (s *sentence) continuesFigure(t token) bool {
	last := s.term(len(s.terms) - 1)
	return t.folded == "-" && t.glued && (last.first.kind != markToken || last.isFigure())
}

func (s *sentence) readLabel(tokens []token, isWord bool) (key string, n int) {
	for n = min(s.longestLabel, len(tokens)); n > 0; n-- {
		l := s.labels[keyOf(tokens[:n])]
		typed := s.text[tokens[0].start:tokens[n-1].end]
		switch {
		case l.key == "" || slices.ContainsFunc(tokens[:n], func(t token) bool { return t.kind == referenceToken }):
		case l.text == "" && (isWord && n == 1 || !tokens[0].isCapital()):
		case n == 1 && isWord && (typed != l.text || len(s.terms) == 0 && len(typed) == 1 && tokenAt(tokens, 1).kind == digitsToken):
		case n == 1 && tokens[0].kind == digitsToken && !s.expectsCode(l.key):
		default:
			return l.key, n
		}
	}
	return "", 0
}

// expectsCode reports whether digits name a row, as in "store 12".
func (s *sentence) expectsCode(key string) bool {
	last := s.term(len(s.terms) - 1)
	return last.isMark("#") || slices.ContainsFunc(s.sheets, func(sh *sheet) bool {
		return sh.columnsOf[key] != nil && (len(key) > 4 || last.first.folded == "id" ||
			slices.ContainsFunc(last.concepts, func(concept string) bool { return slices.Contains(sh.nouns, concept) }))
	})
}
