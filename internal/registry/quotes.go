package registry

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"assay/internal/knowledge"
	"assay/internal/source/document"
)

// QuoteListener removes what a feature keeps of text that a source's documents no longer have.
type QuoteListener func(ctx context.Context, tx *sql.Tx, now *knowledge.Texts) error

// OnDocumentGone adds a listener, for the transaction that replaces or removes an upload. Call it while wiring.
func (r *Registry) OnDocumentGone(l QuoteListener) { r.onDocumentGone = append(r.onDocumentGone, l) }

// forgetQuotes is for a source whose wanted contents are indexed, and about to go live.
func (r *Registry) forgetQuotes(ctx context.Context, tx *sql.Tx, s row) error {
	if s.kind != Upload || s.liveRevision == 0 {
		return nil
	}
	live, liveErr := decode(s.live)
	wanted, err := decode(s.wanted)
	isGone := func(f storedFile) bool {
		return document.Is(f.Blob) && !slices.ContainsFunc(wanted.Files, inBlob(f.Blob))
	}
	if err = errors.Join(liveErr, err); err != nil || !slices.ContainsFunc(live.Files, isGone) {
		return err
	}
	now := knowledge.TextsOf(tx, knowledge.Source{Organization: s.organization, ID: s.id})
	for _, listener := range r.onDocumentGone {
		if err := listener(ctx, tx, now); err != nil {
			return err
		}
	}
	return nil
}
