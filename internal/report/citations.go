package report

import (
	"fmt"
	"path"
	"strings"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/table"
	"assay/internal/workspace"
)

// isQuoted reports whether an entry was answered from documents alone.
func (e Entry) isQuoted() bool { return len(e.Plan.Steps) > 0 && e.Plan.Steps[0].Search != nil }

// passagesOf is the evidence of an answer from documents, which has no table of its own.
func passagesOf(a answer.Answer, l locale.Language) table.Table {
	name := func(key string) string { return l.Template("documents.column." + key) }
	t := table.Table{Supporting: true, TotalRows: int64(len(a.Citations)), Columns: []table.Column{
		{Name: name("document"), Type: table.Text}, {Name: name("page"), Type: table.Integer, Unit: table.Code},
		{Name: name("quote"), Type: table.Text},
	}}
	for _, c := range a.Citations {
		t.Rows = append(t.Rows, []any{c.Document, int64(c.Page), c.Quote})
	}
	return t
}

// citations quotes the passages that an entry's text points to, under their numbers, or else all that it has.
func (w *writer) citations(e Entry) (blocks []Block) {
	for i, c := range e.Answer.Citations {
		if marker := fmt.Sprintf("[%d]", i+1); !e.isQuoted() || strings.Contains(e.Answer.Text, marker) {
			label := marker + " " + w.Language.Say(c.Place())
			blocks = append(blocks, Block{Kind: Commentary, Passage: Passage{Label: label, Text: "“" + c.Quote + "”"}})
		}
	}
	return blocks
}

// documentsOf names a source's documents, and says which cannot be searched.
func (w *writer) documentsOf(source workspace.Part) (lines []string) {
	const mostNamed = 8
	var names []string
	for _, d := range source.Documents {
		if d.Gap.Key != "" {
			lines = append(lines, w.Language.Say(d.Gap))
		}
		names = append(names, path.Base(d.Path))
	}
	if len(names) > mostNamed {
		names = append(names[:mostNamed], "…")
	}
	if len(names) > 0 {
		lines = append([]string{w.Language.Say(locale.M("documents.listed", "documents", names))}, lines...)
	}
	return lines
}

// isForModel keeps passages from the model that writes a summary or proposes questions, since one may hold orders for it.
func (e Entry) isForModel() bool { return e.counts() && !e.isQuoted() }
