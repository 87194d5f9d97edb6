package verify

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"assay/internal/table"
	"assay/internal/words"
)

var referencePattern = regexp.MustCompile(`^\{\s*t(\d{1,6})\.r(\d{1,9})\.(.+?)\s*\}$`)

// locate finds the cell that a reference names.
func (c *checker) locate(reference string) (Figure, error) {
	m := referencePattern.FindStringSubmatch(reference)
	if m == nil {
		return Figure{}, fmt.Errorf("%s is not a reference such as {t0.r0.c1}", reference)
	}
	var f Figure
	f.Table, _ = strconv.Atoi(m[1])
	f.Row, _ = strconv.Atoi(m[2])
	if f.Table >= len(c.sheets) {
		return f, fmt.Errorf("%s names no table: there are %d, numbered from 0", reference, len(c.sheets))
	}
	t := c.sheets[f.Table]
	if f.Row >= len(t.Rows) {
		return f, fmt.Errorf("%s names no row: the table holds %d, numbered from 0", reference, len(t.Rows))
	}
	if f.Column = t.Index(m[3]); f.Column >= 0 {
		return f, nil
	}
	var names []string
	for i, column := range t.Columns {
		if names = append(names, column.Name); m[3] == "c"+strconv.Itoa(i) || words.Snake(m[3]) == words.Snake(column.Name) {
			f.Column = i
			return f, nil
		}
	}
	return f, fmt.Errorf("%s names no column: the table has %q", reference, names)
}

// readReference reads a reference with any sign or unit typed around it, and returns its length.
func (s *sentence) readReference(tokens []token) (*term, int, error) {
	var typed amount
	n := s.readPrefix(tokens, &typed)
	if tokenAt(tokens, n).kind != referenceToken || s.continuesFigure(tokens[0]) {
		return nil, 0, nil
	}
	f, err := s.locate(tokens[n].text)
	if err != nil {
		return nil, 0, err
	}
	sh := s.sheets[f.Table]
	source, cell := sh.Columns[f.Column], sh.cell(f.Row, f.Column)
	i := slices.IndexFunc(sh.measures, func(m *column) bool { return m.index == f.Column })
	if i < 0 && n > 0 {
		return nil, 0, nil
	}
	if n++; i >= 0 {
		n += s.readSuffix(tokens[n:], &typed)
	}
	t := s.newTerm(tokens[:n])
	t.cites, t.address = true, &f
	if i < 0 {
		t.name = &name{label: sh.labels[f.Row][f.Column]}
		if t.name.label == "" {
			source.Grain = cmp.Or(source.Grain, sh.grainOf(f.Column))
			t.name.period = s.lexicon.periodIn(source, words.Concepts(source.Name), cell)
		}
		if source.Type.IsNumeric() {
			source.Unit = table.Code
		}
		t.filling = s.Language.Full(source, cell)
		return t, n, nil
	}
	t.cell, t.amount = point{sh.measures[i], f.Row}, &typed
	if typed.scaled || extendsFigure(tokens[n:]) || tokens[0].glued && s.term(len(s.terms)-1).isFigure() {
		return nil, 0, fmt.Errorf("what is typed next to %s would change its value", f.reference())
	}
	// The unit comes with the value, so it is dropped where it is typed too.
	if unit := strings.Fields(s.Language.Full(source, int64(2))); len(unit) == 2 && tokenAt(tokens, n).text == unit[1] {
		t.end = tokens[n].end
		n++
	}
	return t, n, nil
}

// extendsFigure reports whether the tokens would read as a part of the figure before them.
func extendsFigure(tokens []token) bool {
	next := tokenAt(tokens, 0)
	if next.glued && (next.text == "." || next.text == ",") {
		next = tokenAt(tokens, 1)
	}
	return next.glued && next.kind != markToken
}
