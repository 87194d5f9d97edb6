package registry

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"assay/internal/auth"
	"assay/internal/jobs"
	"assay/internal/knowledge"
	"assay/internal/problem"
	"assay/internal/source"
	"assay/internal/source/document"
	"assay/internal/workspace"
)

// Documents are those of one source, with the files that could not be read.
type Documents struct {
	Documents []knowledge.Document `json:"documents" nullable:"false"`
	HasTables bool                 `json:"has_tables" doc:"Whether the source holds data too."`
}

// Page is one page of a document, as it was read.
type Page struct {
	Title  string           `json:"title"`
	Page   int              `json:"page"`
	Pages  int              `json:"pages"`
	Scan   bool             `json:"scan" doc:"The page is a picture, with no text to show."`
	Blocks []document.Block `json:"blocks" nullable:"false"`
}

func (r *Registry) within(ctx context.Context, caller auth.Caller, id string, work func(*workspace.Workspace) error) error {
	w, err := r.Open(ctx, caller, []string{id})
	if err != nil {
		return err
	}
	defer w.Release()
	return work(w)
}

// Documents lists a source's, without their outlines.
func (r *Registry) Documents(ctx context.Context, caller auth.Caller, id string) (Documents, error) {
	all := Documents{Documents: []knowledge.Document{}}
	err := r.within(ctx, caller, id, func(w *workspace.Workspace) error {
		all.HasTables = len(w.Parts[0].Catalog.Tables) > 0
		for _, shelf := range w.Library.Shelves {
			for _, d := range shelf.Documents {
				d.Headings = nil
				all.Documents = append(all.Documents, d)
			}
		}
		return nil
	})
	return all, err
}

// Page returns a page of a document, from 1.
func (r *Registry) Page(ctx context.Context, caller auth.Caller, id, name string, number int) (page Page, err error) {
	err = r.within(ctx, caller, id, func(w *workspace.Workspace) error {
		d, passages, err := w.Library.Page(ctx, w.Runner.Scope.Access, id, name, number)
		page = Page{Title: d.Title, Page: number, Pages: d.Pages, Scan: slices.Contains(d.Scanned, number),
			Blocks: []document.Block{}}
		for _, p := range passages {
			page.Blocks = append(page.Blocks, p.Blocks...)
		}
		return err
	})
	return page, err
}

// Original opens the file of a document. Close it.
func (r *Registry) Original(ctx context.Context, caller auth.Caller, id, name string) (file *os.File, _ error) {
	s, err := r.find(ctx, caller, id)
	if err != nil {
		return nil, err
	}
	err = r.within(ctx, caller, id, func(w *workspace.Workspace) (err error) {
		path, ok := w.Parts[0].Original(name)
		if !ok {
			return problem.Missing("document")
		}
		if s.kind == Upload {
			err = r.fetch(ctx, id, []storedFile{{Blob: filepath.Base(path)}})
		}
		if err == nil {
			file, err = os.Open(path)
		}
		return err
	})
	return file, r.withoutHome(err)
}

// index brings the index up to a revision of a source, unless a later one is wanted. Imports take turns at it, so
// the last to write is always the latest.
func (r *Registry) index(ctx context.Context, s row, next workspace.Source) error {
	if s.kind != Upload && s.kind != Path {
		return nil
	}
	unlock, err := r.config.Store.Lock(ctx, "documents-"+s.id)
	if err != nil {
		return err
	}
	defer unlock()
	later, err := r.read(ctx, " AND id = $2 AND revision > $3", s.organization, s.id, s.revision)
	if err != nil || len(later) > 0 {
		return err
	}
	models, err := r.config.Models(ctx, s.organization)
	if err != nil {
		return err
	}
	return r.config.Pool.Index(ctx, s.organization, next, models)
}

// dividing shares one progress between importing some files and then indexing them.
func dividing(whole source.Progress, files []storedFile) (importing, indexing source.Progress) {
	// A byte of a document takes about this many times as long as one of a table.
	const slower = 20
	var ofData, ofDocuments float64
	for _, f := range files {
		if document.Is(f.Blob) {
			ofDocuments += slower * float64(f.Bytes)
		} else {
			ofData += float64(f.Bytes)
		}
	}
	if ofDocuments == 0 {
		return whole, whole
	}
	part := func(from, size float64) source.Progress {
		return func(task string, done, total int64) {
			whole(task, int64(from+size*float64(done)/float64(max(total, 1))), int64(ofData+ofDocuments))
		}
	}
	return part(0, ofData), part(ofData, ofDocuments)
}

// embedJob gives a source's documents the vectors of the present embedding model.
type embedJob struct{ knowledge.Source }

func (embedJob) Kind() string { return "source.embed" }

var embedOptions = jobs.Options{Queue: importOptions.Queue, Timeout: 12 * time.Hour, Unique: true}

// embedInterval is how soon a failed embedding is tried again. A change of model needs a restart, which looks at once.
const embedInterval = time.Hour

func (r *Registry) findOutdated(ctx context.Context) error {
	index, err := r.config.Pool.Documents(workspace.Models{})
	if err != nil {
		return err
	}
	outdated, err := index.Outdated(ctx)
	for _, s := range outdated {
		err = errors.Join(err, r.embeddings.Enqueue(ctx, embedJob{s}))
	}
	return err
}

func (r *Registry) runEmbed(ctx context.Context, job embedJob) error {
	// The command line may have indexed it, and its text is then not this server's to send.
	if rows, err := r.read(ctx, " AND id = $2", job.Organization, job.ID); err != nil || len(rows) == 0 {
		return err
	}
	models, err := r.config.Models(ctx, job.Organization)
	if err != nil {
		return err
	}
	index, err := r.config.Pool.Documents(models)
	if err != nil {
		return err
	}
	return index.Embed(ctx, job.Source, nil)
}
