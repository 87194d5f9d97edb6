package knowledge

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"path"
	"strconv"
	"strings"

	"assay/internal/knowledge/passage"
	"assay/internal/knowledge/rank"
	"assay/internal/problem"
	"assay/internal/source/document"
	"assay/internal/store"
	"assay/internal/words"
)

// The limits of what is indexed. A page of prose makes about four passages.
const (
	MaxDocumentPassages = 50_000
	MaxSourcePassages   = 1_000_000
	maxOutline          = 500
)

// format changes whenever passages would be cut or stemmed differently, so that documents are indexed again.
const format = 1

// Progress hears how much of the work is done, from 0 to 1. It may be nil.
type Progress func(share float64)

func (p Progress) report(share float64) {
	if p != nil {
		p(share)
	}
}

// part is the progress of the i-th of count equal tasks.
func (p Progress) part(i, count int) Progress {
	return func(share float64) { p.report((float64(i) + share) / float64(count)) }
}

// edition is one version of a document, ready to be stored.
type edition struct {
	Document
	id, version string
	passages    []passage.Passage
	terms       []byte
	embedded
}

func storedVersion(version string) string {
	return fmt.Sprintf("%d/%d/%s", format, document.Version, version)
}

func passageID(edition string, number int) string { return edition + "/" + strconv.Itoa(number) }

// Put indexes a document in one transaction, in place of any other version. It does nothing if this version is there.
func (x *Index) Put(ctx context.Context, to Source, name, version string, d *document.Document, progress Progress) error {
	held, err := store.Rows(ctx, x.store, func(found *int) []any { return []any{found} },
		`SELECT 1 FROM documents WHERE organization = $1 AND source = $2 AND name = $3 AND version = $4`,
		to.Organization, to.ID, store.Text(name), storedVersion(version))
	if err != nil || len(held) > 0 {
		return err
	}
	e, err := cut(name, version, d)
	if err != nil {
		return err
	}
	return x.put(ctx, to, e, progress)
}

func newEdition(name, version string) edition {
	return edition{Document: Document{Name: store.Text(name)}, id: rand.Text(), version: storedVersion(version)}
}

func cut(name, version string, d *document.Document) (edition, error) {
	e := newEdition(name, version)
	e.passages = passage.Cut(d)
	if len(e.passages) > MaxDocumentPassages {
		return e, problem.New(fmt.Sprintf("The document %q is too long to index.", name), "It has over 50,000 passages.",
			"Split it into smaller documents.").OfKind(problem.TooLarge).See(docsPage + "#limits")
	}
	e.Title, e.Pages, e.Passages, e.Scanned = passage.Clip(d.Title), d.Pages, len(e.passages), d.Scanned
	for _, block := range d.Blocks {
		if block.Kind == document.Heading && len(e.Headings) < maxOutline {
			e.Headings = append(e.Headings, Heading{passage.Clip(block.Text), max(len(block.Headings), 1), block.Page})
		}
	}
	texts := make([]rank.Text, len(e.passages))
	for i, p := range e.passages {
		texts[i] = rank.Text{Page: p.Page, Headings: strings.Join(p.Headings, "\n"), Body: p.Text()}
	}
	// A file's own title is often only its author's name, and a file's name is often the better title.
	e.terms = rank.Count(e.Title+"\n"+stem(e.Name)+"\n"+words.Plain(stem(e.Name)), texts).Encode()
	return e, nil
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func (x *Index) put(ctx context.Context, to Source, e edition, progress Progress) (err error) {
	if e.embedded, err = x.embed(ctx, e.Name, e.passages, progress); unlessOverBudget(err) != nil {
		return err
	}
	err = x.change(ctx, to, func(tx *sql.Tx) error {
		if err := remove(ctx, tx, to, e.Name); err != nil {
			return err
		}
		return x.insert(ctx, tx, to, e)
	})
	if err == nil {
		progress.report(1)
	}
	return err
}

// change runs a transaction that other changes to the source wait for, and that outdates every copy in memory.
func (x *Index) change(ctx context.Context, s Source, write func(*sql.Tx) error) error {
	defer x.shelves.forget(s)
	return x.store.Write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO document_sources (organization, source, stamp) VALUES ($1, $2, $3)
			ON CONFLICT (organization, source) DO UPDATE SET stamp = excluded.stamp`, s.Organization, s.ID, rand.Text())
		if err != nil {
			return err
		}
		return write(tx)
	})
}

func (x *Index) insert(ctx context.Context, tx *sql.Tx, to Source, e edition) error {
	fits, err := store.Changed(ctx, tx, `UPDATE document_sources SET passages = passages + $3
		WHERE organization = $1 AND source = $2 AND passages + $3 <= $4`, to.Organization, to.ID, e.Passages, MaxSourcePassages)
	if err != nil {
		return err
	}
	if !fits {
		return problem.New("The source holds too many documents.", "They have over 1,000,000 passages.",
			"Divide them among several sources.").OfKind(problem.TooLarge).See(docsPage + "#limits")
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO documents (organization, source, name, id, version, passages, description, terms)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		to.Organization, to.ID, e.Name, e.id, e.version, e.Passages, store.JSON(e.Document), e.terms)
	if err != nil {
		return err
	}
	err = insertRows(ctx, tx, "passages (organization, id, document, number, page, content)", len(e.passages), func(i int) []any {
		return []any{to.Organization, passageID(e.id, i), e.id, i, e.passages[i].Page, store.JSON(e.passages[i])}
	})
	if err != nil {
		return err
	}
	return x.storeVectors(ctx, tx, to, e.id, e.embedded)
}
