package answer

import (
	"path"
	"slices"

	"assay/internal/plan"
	"assay/internal/table"
)

// holdsDocuments names the first few, and says what to ask of them.
func (n Narrator) holdsDocuments() string {
	if len(n.Documents) == 0 {
		return ""
	}
	names := each(n.Documents, func(d plan.Document) string { return path.Base(d.Path) })
	return n.say("holds.documents", "documents", n.some(names, mostOffered))
}

// listDocuments adds the documents to an inventory.
func (n Narrator) listDocuments(a *Answer) {
	if len(n.Documents) == 0 {
		return
	}
	t := table.Table{Title: n.say("title.documents"), TotalRows: int64(len(n.Documents)), Columns: []table.Column{
		{Name: n.say("column.document"), Type: table.Text}, {Name: n.say("column.pages"), Type: table.Integer},
	}}
	for _, d := range n.Documents {
		row := []any{d.Path, nil}
		if d.Pages > 0 {
			row[1] = int64(d.Pages)
		}
		if t.Rows = append(t.Rows, row); d.Gap.Key != "" {
			a.Warnings = appendNew(a.Warnings, n.Language.Say(d.Gap))
		}
	}
	a.Tables = append(a.Tables, t)
}

// Starters returns questions to begin with, made from the catalog and the documents' headings. They are candidates: the
// caller keeps those that its planner can answer.
func (n Narrator) Starters() []string {
	const most, mostBeforeDocuments = 6, 3
	ofData, ofDocuments := n.dataStarters(), []string{}
	for rank := range most {
		for _, d := range n.Documents {
			if rank < len(d.Questions) && len(ofDocuments) < most {
				ofDocuments = append(ofDocuments, n.Language.Say(d.Questions[rank]))
			}
		}
	}
	first, second := min(len(ofData), mostBeforeDocuments), min(len(ofDocuments), 2)
	return appendNew([]string{}, slices.Concat(ofData[:first], ofDocuments[:second], ofData[first:], ofDocuments[second:])...)
}
