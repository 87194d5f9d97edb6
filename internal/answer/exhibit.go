package answer

import "assay/internal/plan"

// MostCitations is how many passages an answer lists.
const MostCitations = 5

// exhibit adds what an analysis or a tool found, after the tables that the answer already has.
func (n Narrator) exhibit(a *Answer, r plan.Result) {
	e, first := r.Exhibit, len(a.Tables)
	a.Text = joined(a.Text, e.Paragraph())
	a.Tables = append(a.Tables, e.Tables...)
	a.Citations = append(a.Citations, e.Citations[:min(len(e.Citations), MostCitations-len(a.Citations))]...)
	for _, figure := range e.Figures {
		figure.Table += first
		a.Figures = append(a.Figures, figure)
	}
	n.exhibitCharts(a, r, first)
	a.Method, a.Warnings, a.Options = appendNew(a.Method, e.Method...), appendNew(a.Warnings, e.Warnings...), appendNew(a.Options, e.Options...)
	a.Advice, a.Trace.DataUsed = appendNew(a.Advice, e.Advice...), appendNew(a.Trace.DataUsed, e.Sources...)
	for _, read := range r.Reads {
		a.Trace.DataUsed = appendNew(a.Trace.DataUsed, n.dataUsed(read)...)
		a.Warnings = appendNew(a.Warnings, n.warnings(read)...)
	}
}

func joined(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + " " + second
}
