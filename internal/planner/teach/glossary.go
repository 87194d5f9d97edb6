package teach

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"time"

	"assay/internal/problem"
	"assay/internal/store"
)

// MaxWords is the most that one member may teach one source.
const MaxWords = 1000

// The statuses of a word.
const (
	Private  = "private"
	Approved = "approved"
	Lapsed   = "lapsed"
)

// Word is a word or phrase that a member explained.
type Word struct {
	ID       string    `json:"id"`
	Text     string    `json:"word"`
	Meaning  Meaning   `json:"meaning"`
	Status   string    `json:"status" enum:"private,approved,lapsed"`
	Author   string    `json:"author" doc:"A member's id."`
	TaughtAt time.Time `json:"taught_at"`
	Source   string    `json:"-"`
}

// Glossary is an organization's taught words, as one member sees them.
type Glossary struct {
	Store              *store.Store
	Organization, User string
	// Editor lets the member see and forget everyone's words.
	Editor bool
	Now    func() time.Time
}

// load returns the newest first. The condition's parameters start at $4.
func (g Glossary) load(ctx context.Context, condition string, args ...any) ([]Word, error) {
	return store.Rows(ctx, g.Store, func(w *Word) []any {
		return []any{&w.ID, &w.Text, store.JSON(&w.Meaning), &w.Status, &w.Author, store.Micros(&w.TaughtAt), &w.Source}
	}, `SELECT id, word, meaning, CASE approved_by WHEN '' THEN 'private' ELSE 'approved' END, author, taught_at, source
		FROM learned_words WHERE organization = $1 AND (author = $2 OR approved_by <> '' OR $3)`+condition+` ORDER BY taught_at DESC, id DESC`,
		append([]any{g.Organization, g.User, g.Editor}, args...)...)
}

// All returns the words of every source.
func (g Glossary) All(ctx context.Context) ([]Word, error) { return g.load(ctx, "") }

// Of returns the words of one source.
func (g Glossary) Of(ctx context.Context, source string) ([]Word, error) {
	return g.load(ctx, " AND source = $4", source)
}

// serving returns the member's own words, and then the approved ones.
func (g Glossary) serving(ctx context.Context, source string) ([]Word, error) {
	g.Editor = false
	all, err := g.Of(ctx, source)
	own := slices.DeleteFunc(slices.Clone(all), func(w Word) bool { return w.Author != g.User })
	return append(own, slices.DeleteFunc(all, func(w Word) bool { return w.Author == g.User })...), err
}

// keep replaces what the member said of the word before, and withdraws its approval.
func (g Glossary) keep(ctx context.Context, source string, w Word) error {
	const idLength = 10
	return g.Store.Write(ctx, func(tx *sql.Tx) error {
		key, others := store.Text(keyOf(w.Text)), 0
		err := tx.QueryRowContext(ctx, `SELECT count(*) FROM learned_words
			WHERE organization = $1 AND source = $2 AND author = $3 AND stems <> $4`, g.Organization, source, g.User, key).Scan(&others)
		if err != nil {
			return err
		}
		if others >= MaxWords {
			return problem.New("The word was not kept.", fmt.Sprintf("One member may teach a source %d words.", MaxWords),
				"Forget some, or have them approved.").OfKind(problem.Conflict).See("docs/words.md")
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO learned_words (organization, source, author, stems, id, word, meaning, taught_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (organization, source, author, stems)
			DO UPDATE SET id = $5, word = $6, meaning = $7, taught_at = $8, approved_by = ''`, g.Organization, source, g.User, key,
			strings.ToLower(rand.Text()[:idLength]), store.Text(w.Text), store.JSON(w.Meaning), g.Now().UnixMicro())
		return err
	})
}

// Share lets a word serve everyone, in place of any that did so under the same text.
func (g Glossary) Share(ctx context.Context, w Word) error {
	return g.Store.Write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `UPDATE learned_words SET approved_by = CASE id WHEN $4 THEN $5 ELSE '' END
			WHERE organization = $1 AND source = $2 AND stems = $3 AND $6`, g.Organization, w.Source, keyOf(w.Text), w.ID, g.User, g.Editor)
		return err
	})
}

// Forget deletes a word: the member's own, or anyone's for an editor.
func (g Glossary) Forget(ctx context.Context, id string) error {
	found, err := g.Store.Change(ctx, "DELETE FROM learned_words WHERE organization = $1 AND id = $2 AND (author = $3 OR $4)",
		g.Organization, store.Text(id), g.User, g.Editor)
	if err == nil && !found {
		return problem.Missing("word")
	}
	return err
}

// ForgetSource deletes the words of a source that is being deleted.
func ForgetSource(ctx context.Context, tx *sql.Tx, organization, source string) error {
	_, err := tx.ExecContext(ctx, "DELETE FROM learned_words WHERE organization = $1 AND source = $2", organization, source)
	return err
}
