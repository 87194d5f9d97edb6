package knowledge

import (
	"context"
	"database/sql"

	"assay/internal/store"
)

// Delete removes a document with all its text and vectors, if it is there.
func (x *Index) Delete(ctx context.Context, from Source, name string) error {
	return x.change(ctx, from, func(tx *sql.Tx) error { return remove(ctx, tx, from, store.Text(name)) })
}

// DeleteSource removes all of a source's documents.
func (x *Index) DeleteSource(ctx context.Context, s Source) error {
	defer x.shelves.forget(s)
	_, err := x.store.Change(ctx, `DELETE FROM document_sources WHERE organization = $1 AND source = $2`, s.Organization, s.ID)
	return err
}

// remove leaves the passages and vectors to the foreign keys.
func remove(ctx context.Context, tx *sql.Tx, from Source, name string) error {
	const named = `documents WHERE organization = $1 AND source = $2 AND name = $3`
	for _, statement := range []string{
		`UPDATE document_sources SET passages = passages - coalesce((SELECT passages FROM ` + named + `), 0)
			WHERE organization = $1 AND source = $2`,
		`DELETE FROM ` + named,
	} {
		if _, err := tx.ExecContext(ctx, statement, from.Organization, from.ID, name); err != nil {
			return err
		}
	}
	return nil
}
