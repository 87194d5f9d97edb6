package answer

import (
	"cmp"
	"slices"

	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/table"
)

// Planned is Result for a plan that came from a question. SQL then gets a read_as too: its step's
// title, or else what it read.
func (n Narrator) Planned(o plan.Outcome, assumptions []locale.Message) Answer {
	a := n.Result(o, assumptions)
	if a.Status != Answered {
		return a
	}
	if main := o.Results[0]; main.Compiled == nil && main.Exhibit == nil {
		n.read(&a, locale.Printable(cmp.Or(main.Step.Title, n.shown().readBy(o))), assumptions)
	}
	return a
}

// readBy names the tables and columns that a plan read.
func (n Narrator) readBy(o plan.Outcome) string {
	const mostColumns = 8
	var read []string
	for _, r := range o.Results {
		for _, t := range n.tablesOf(r.Used) {
			name := n.names().Word(t.Name)
			if columns := columnsOf(r.Used, t); len(columns) > 0 {
				name = n.say("read_by.columns", "table", name, "columns", n.some(each(columns, n.columnWord), mostColumns))
			}
			read = appendNew(read, name)
		}
	}
	return n.say("read_by", "tables", locale.And(read))
}

// Warned returns the answer with a planner's warnings before its own.
func (a Answer) Warned(warnings []locale.Message) Answer {
	a.Warnings = appendNew(appendNew([]string{}, each(warnings, a.Language.Say)...), a.Warnings...)
	return a
}

// Reworded returns an answered turn with checked prose in place of the narrator's text. Any other
// answer, or empty prose, changes nothing.
func (a Answer) Reworded(p Prose) Answer {
	if a.Status != Answered || p.Text == "" {
		return a
	}
	a.Text, a.Figures = p.Text, append([]Figure{}, p.Figures...)
	a.Tables = slices.DeleteFunc(slices.Clone(a.Tables), func(t table.Table) bool { return t.Supporting })
	return a
}
