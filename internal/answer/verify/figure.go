package verify

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"assay/internal/table"
	"assay/internal/words"
)

// checkFigures ties each figure to a cell, or else to the question or a passage.
func (s *sentence) checkFigures() error {
	for i, t := range s.terms {
		if !t.isFigure() {
			continue
		}
		if t.cites {
			if err := s.checkReference(i); err != nil {
				return fmt.Errorf("%s %w", t.text, err)
			}
		} else if err := s.checkBare(i); err != nil {
			return fmt.Errorf("%q %w", t.text, err)
		}
	}
	return nil
}

func (s *sentence) checkReference(i int) error {
	t := s.terms[i]
	a, source, v := t.amount, t.cell.Column, t.cell.value()
	switch {
	case math.IsNaN(v):
		return errors.New("is an empty cell")
	case !s.hasUnit(t.cell.column, *a):
		return errors.New("does not have the unit typed next to it")
	case a.signed && a.value*v < 0 || s.isLoss(i) && v > 0 && !t.cell.costly:
		return errors.New("does not have the sign that the sentence gives it")
	}
	if err := s.belongs(i, t.cell); err != nil {
		return err
	}
	cell := t.cell.sheet.cell(t.cell.row, t.cell.index)
	if v < 0 && !a.signed && s.saysSign(i, t.cell.column) {
		cell = -v
	}
	if a.percent && source.Unit == "" {
		if source.Unit = table.Percent; t.cell.toPercent[0] != 1 {
			source.Unit = table.Fraction
		}
	}
	if a.currency != "" && !source.Unit.IsMoney() || source.Unit == table.Money && a.currency != "" {
		source.Unit = table.Unit(a.currency)
	}
	t.filling = s.Language.Brief(source, cell)
	return nil
}

func (s *sentence) checkBare(i int) error {
	t := s.terms[i]
	if s.isCount(i) {
		return nil
	}
	reason := errors.New("matches no cell, and is not a number from the question; cite a cell instead")
	found := false
	for _, m := range s.measures {
		for _, p := range m.points() {
			if !s.shows(i, p) {
				continue
			}
			err := s.belongs(i, p)
			if err == nil {
				t.cell, t.address = p, &Figure{Table: m.sheet.index, Row: p.row, Column: m.index}
				return nil
			}
			if !found {
				found, reason = true, fmt.Errorf("matches %s, which %w", Figure{Table: m.sheet.index, Row: p.row, Column: m.index}.reference(), err)
			}
		}
	}
	if s.isGiven(i) || s.isQuoted(i) {
		return nil
	}
	return reason
}

// shows reports whether the typed figure at i is a fair way to write a cell.
func (s *sentence) shows(i int, p point) bool {
	a, v := *s.terms[i].amount, p.value()
	if !s.hasUnit(p.column, a) || !a.percent && (p.Unit == table.Fraction || p.Unit == table.Percent) && a.step >= 1 {
		return false
	}
	if !a.signed && s.saysSign(i, p.column) && (v < 0 || s.isLoss(i) && !p.costly) {
		v = -v
	}
	if !a.percent {
		return a.fits(v)
	}
	return slices.ContainsFunc(p.toPercent, func(f float64) bool {
		return a.fits(f*v) && a.hedge != majority || a.hedge == majority && f*v > a.value
	})
}

// hasUnit reports whether a column can bear the percent sign or currency of an amount. A currency that
// the column does not state must come from its name or the question.
func (s *sentence) hasUnit(m *column, a amount) bool {
	switch {
	case a.percent:
		return m.isPercent() && a.currency == ""
	case a.currency == "":
		return true
	case m.Unit != "" && m.Unit != table.Money:
		return s.lexicon[keyOf(scan(string(m.Unit)))][currency] == a.currency
	}
	for _, key := range slices.Concat(slices.Collect(maps.Keys(m.sheet.columnsOf)), words.OfName(m.Name), slices.Collect(maps.Keys(s.given.words))) {
		if s.lexicon[key][currency] == a.currency {
			return true
		}
	}
	return false
}

func (s *sentence) isLoss(i int) bool {
	return has(s.clause(s.terms[i].clause), loss) && !s.terms[i].amount.percent
}

// saysSign reports whether words give the figure's sign, as in "fell 5%" and "a loss of 100".
func (s *sentence) saysSign(i int, m *column) bool {
	if m.role != change {
		return s.isLoss(i)
	}
	for k := s.terms[i].clause + 1; k >= 0; k-- {
		terms := s.clause(k)
		if k > s.terms[i].clause {
			terms = terms[:min(len(terms), 1)] // "5% below"
		}
		if has(terms, up, down, more, less) {
			return has(terms, down, less)
		}
	}
	return false
}
