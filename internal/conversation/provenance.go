package conversation

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"strconv"

	"assay/internal/access"
	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/store"
	"assay/internal/words"
	"assay/internal/workspace"
)

// trace records which of the open sources an answer rests on. One that was worded with several in view can name
// them all in its options, its prompts and a refusal's text, so those parts are kept from a reader who lacks any.
func (m *memory) trace(w *workspace.Workspace, d planner.Decision) {
	if w != nil {
		m.Gaps = map[string]string{}
		for id, warning := range w.Gaps {
			m.Gaps[id] = m.Language.Say(warning)
		}
	}
	if m.Read = slices.Concat(m.Access.Sources, openedByTools(d.Outcome)); len(m.Access.Sources) < 2 {
		return
	}
	m.Joined = true
	switch {
	case d.Outcome != nil:
		read := w.SourcesOf(slices.Concat(tablesRead(d.Outcome.Results), d.Tried))
		if isTraceable(d.Outcome.Results, len(read) > 0) {
			m.Read = read
			m.Read = append(m.Read, outside(openedByTools(d.Outcome), read)...)
		}
	case d.Intent != planner.Help && d.Intent != planner.Inventory:
		m.Read, m.About = []string{}, w.Concerned(m.Question)
		if reason := m.Language.Say(d.Reason); onlyQuotes(reason, m.Language.Template(d.Reason.Key)+" "+m.Question) {
			m.Plain = locale.Printable(reason)
		}
	}
}

func openedByTools(o *plan.Outcome) (ids []string) {
	for i := 0; o != nil && i < len(o.Results); i++ {
		if e := o.Results[i].Exhibit; e != nil {
			ids = append(ids, e.Opened...)
		}
	}
	return ids
}

// inView lists every source that the turn's warnings or its error may tell of.
func (m memory) inView() []string { return slices.AppendSeq(slices.Clone(m.Opened), maps.Keys(m.Gaps)) }

// isTraceable reports whether all that some results hold came by queries, or from sources that their tools name.
func isTraceable(results []plan.Result, hasQueries bool) bool {
	isNamed := func(r plan.Result) bool { return r.Exhibit != nil && r.Exhibit.Opened != nil }
	isUnknown := func(r plan.Result) bool { return r.Step.Tool != nil && len(r.Reads) == 0 && !isNamed(r) }
	return !slices.ContainsFunc(results, isUnknown) && (hasQueries || slices.ContainsFunc(results, isNamed))
}

func tablesRead(results []plan.Result) (tables []string) {
	for _, r := range results {
		tables = slices.Concat(tables, r.Used.Tables, tablesRead(r.Reads))
	}
	return tables
}

func onlyQuotes(text, from string) bool {
	return len(outside(words.OfText(text), words.OfText(from))) == 0
}

// plainText is what can be said of a turn that gave no result, with no word of any source.
func (m memory) plainText() string {
	if m.Plain != "" {
		return m.Plain
	}
	return m.Language.Template("conversation.withheld")
}

// withhold takes out of an answer and its memory what may tell of sources that it did not read, unless the grants cover them.
func (m *memory) withhold(a *answer.Answer, grants access.Grants) {
	usable := grants.Sources()
	for id, warning := range m.Gaps {
		if at := slices.Index(a.Warnings, warning); at >= 0 && !slices.Contains(usable, id) {
			a.Warnings[at] = m.Language.Template("conversation.withheld.gap")
			delete(m.Gaps, id)
		}
	}
	if !grants.Cover(m.Marks.Reading(m.Opened...)) {
		a.Trace.Calls = nil
	}
	if grants.Cover(m.Marks.Reading(m.Access.Sources...)) {
		return
	}
	if a.Status != answer.Answered || len(m.Ran.Steps) == 0 {
		a.Text, a.Figures = m.plainText(), []answer.Figure{}
	}
	a.Options, m.Offered, m.Readings, m.Text = []string{}, nil, nil, a.Text
	m.Access.Sources = within(m.Access.Sources, usable)
}

// ForgetSource erases what answers hold of a source, in the transaction that deletes it. The questions that
// people typed stay, and so do the answers for which it was only open.
func ForgetSource(ctx context.Context, tx *sql.Tx, organization, source string) error {
	const readIt = ` WHERE organization = $1 AND state = 'done' AND sources LIKE $2 ESCAPE '\'`
	mention := store.Containing(strconv.Quote(source))
	if err := eraseAnswers(ctx, tx, readIt, organization, mention); err != nil {
		return err
	}
	for _, statement := range []string{
		`UPDATE turns SET question = '' WHERE organization = $1 AND quotes LIKE $2 ESCAPE '\'`,
		`UPDATE turns SET error = '' WHERE organization = $1 AND state = 'failed' AND sources LIKE $2 ESCAPE '\'`,
	} {
		if _, err := tx.ExecContext(ctx, statement, organization, mention); err != nil {
			return err
		}
	}
	// Only a joined answer, a warning or a model's prompt can tell of a source that was not read.
	sawIt, err := store.Collect(ctx, tx, func(id *string) []any { return []any{id} },
		`SELECT id FROM turns WHERE organization = $1 AND state = 'done' AND memory LIKE $2 ESCAPE '\'
		AND (answer LIKE '%"calls":%' OR memory LIKE '%"joined":%' OR memory LIKE '%"gaps":%')`, organization, mention)
	for i := 0; err == nil && i < len(sawIt); i++ {
		err = scrub(ctx, tx, organization, sawIt[i], source)
	}
	return err
}

func eraseAnswers(ctx context.Context, tx *sql.Tx, where string, args ...any) error {
	_, err := tx.ExecContext(ctx, "DELETE FROM answer_rows WHERE turn IN (SELECT id FROM turns"+where+")", args...)
	if err == nil {
		_, err = tx.ExecContext(ctx, "UPDATE turns SET answer = '', memory = '', decline = '', flagged_at = NULL"+where, args...)
	}
	return err
}

func scrub(ctx context.Context, tx *sql.Tx, organization, turn, source string) error {
	const theTurn = " WHERE organization = $1 AND id = $2"
	var a answer.Answer
	var m memory
	err := tx.QueryRowContext(ctx, "SELECT answer, memory FROM turns"+theTurn, organization, turn).Scan(store.JSON(&a), store.JSON(&m))
	if err != nil {
		return err
	}
	m.withhold(&a, access.Whole(outside(m.inView(), []string{source})...))
	m.Opened = outside(m.Opened, []string{source})
	_, err = tx.ExecContext(ctx, "UPDATE turns SET answer = $3, memory = $4, decline = CASE WHEN decline = '' THEN '' ELSE $5 END"+theTurn,
		organization, turn, store.JSON(a), store.JSON(m), store.Text(a.Text))
	return err
}
