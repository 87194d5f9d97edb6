package template

import (
	"fmt"
	"regexp"
	"slices"

	"assay/internal/plan"
	"assay/internal/query"
)

// codeValue finds a quoted text, or a number long enough to be an account's, in SQL.
var codeValue = regexp.MustCompile(`'|\d{5}`)

// Privacy says which values an example must not show, beside those of personal-data columns.
type Privacy struct {
	// AllValues hides every text value.
	AllValues bool
	// ReadsPersonal tells that the plan reads a personal-data column, so that a literal in its SQL may be of one.
	ReadsPersonal bool
}

// Example returns the question and its plan with a placeholder for each private value. It fails when
// one stands outside a slot, where it cannot be replaced.
func (t *Template) Example(today query.Date, privacy Privacy) (question string, p plan.Plan, ok bool) {
	s := t.copy()
	s.dropTitles()
	labels, hidden := map[span]string{}, map[int]bool{}
	isPrivate := func(i int) bool {
		_, isText := s.operands[i].text()
		if c := t.columns[i]; c.Column != nil {
			return c.Personal || isText && privacy.AllValues
		}
		return isText && privacy.AllValues || privacy.ReadsPersonal && s.operands[i].filter.Measure == ""
	}
	for _, slot := range t.slots {
		slot.write(s, slot.said, today)
		if slices.ContainsFunc(slot.operands, isPrivate) {
			labels[slot.span] = fmt.Sprintf("[value %d]", len(labels)+1)
			for _, i := range slot.operands {
				*s.operands[i].value, hidden[i] = labels[slot.span], true
			}
		}
	}
	for i := range s.operands {
		if isPrivate(i) && !hidden[i] {
			return "", p, false
		}
	}
	if (privacy.AllValues || privacy.ReadsPersonal) && s.hasValueInCode() || t.mentionsPrivateValue(labels, privacy) {
		return "", p, false
	}
	return t.wording.with(labels), s.plan, true
}

func (s *sites) hasValueInCode() bool {
	return slices.ContainsFunc(s.expressions, codeValue.MatchString) ||
		slices.ContainsFunc(s.plan.Steps, func(step plan.Step) bool { return codeValue.MatchString(step.SQL) })
}

func (t *Template) mentionsPrivateValue(replaced map[span]string, privacy Privacy) bool {
	var taken []span
	for at := range replaced {
		taken = append(taken, at)
	}
	return slices.ContainsFunc(t.source.mentions(t.wording, t.origin.Language, taken), func(m mention) bool {
		return m.personal || m.kind == "value" && privacy.AllValues
	})
}
