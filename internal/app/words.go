package app

import (
	"context"
	"fmt"
	"strings"
	"time"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/planner/teach"
	"assay/internal/planner/teach/proposal"
	"assay/internal/query"
	"assay/internal/table"
)

// ListWords answers with the taught words: those of the sources, or all when there are none.
func (a *App) ListWords(ctx context.Context) answer.Answer {
	words, err := a.words(ctx)
	if err != nil {
		return a.Fail(err)
	}
	list := table.Table{Title: "Taught words", Columns: []table.Column{{Name: "id", Type: table.Text}, {Name: "word", Type: table.Text},
		{Name: "means", Type: table.Text}, {Name: "status", Type: table.Text}, {Name: "taught", Type: table.Date},
		{Name: "source", Type: table.Text}}}
	for _, w := range words {
		list.Rows = append(list.Rows, []any{w.ID, w.Text, w.Meaning.String(), w.Status, query.DateOf(w.TaughtAt.In(time.Local)).Time, w.Source})
	}
	result := notice(locale.English, fmt.Sprintf("Taught words: %d.", len(words)))
	if len(words) == 0 {
		result.Text = `There are no taught words. Teach one with assay ask "WORD means NAME" SOURCE.`
	}
	result.Tables = append(result.Tables, list)
	return result
}

func (a *App) words(ctx context.Context) ([]teach.Word, error) {
	glossary := a.pool.Glossary(commandLine)
	if !a.settings.HasSources() {
		return glossary.All(ctx)
	}
	if err := a.Prepare(ctx); err != nil {
		return nil, err
	}
	words := a.current.Parts[0].Words
	return words.List(ctx, glossary, words.Source)
}

// ForgetWord deletes a taught word.
func (a *App) ForgetWord(ctx context.Context, id string) answer.Answer {
	if err := a.pool.Glossary(commandLine).Forget(ctx, id); err != nil {
		return a.Fail(err)
	}
	return notice(locale.English, fmt.Sprintf("Forgot %s.", id))
}

// ProposedCatalog returns a catalog file that holds the user's edits and what the model proposes.
func (a *App) ProposedCatalog(ctx context.Context) ([]byte, error) {
	if err := a.Prepare(ctx); err != nil {
		return nil, err
	}
	proposals, err := a.current.Propose(ctx)
	if err != nil {
		return nil, err
	}
	d, err := a.draft(ctx)
	if err != nil {
		return nil, err
	}
	defer d.Runner.Session.Release()
	c, err := proposal.Apply(d.Runner.Scope.Catalog, proposals...)
	if err != nil {
		return nil, err
	}
	var comment strings.Builder
	fmt.Fprintf(&comment, "# Proposals from a model: %d. Delete what is wrong, and pass this file to --catalog.\n", len(proposals))
	for _, p := range proposals {
		if p.Kind == proposal.Metric {
			fmt.Fprintf(&comment, "# %s = %s, which is now %s\n", p.Thing.Name, p.Expression, locale.OneLine(p.Value))
		}
	}
	edits, err := c.EditsSince(d.Unedited)
	return append([]byte(comment.String()), edits...), err
}
