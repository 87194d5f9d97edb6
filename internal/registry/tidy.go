package registry

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"assay/internal/blob"
	"assay/internal/source/file"
	"assay/internal/store"
	"assay/internal/workspace"
)

func keyOf(id string, f storedFile) string { return blob.OfSource(id, "uploads", f.Blob) }

// pathOf is where an upload lies on this machine once it is fetched.
func (r *Registry) pathOf(id string, f storedFile) string { return r.config.Files.Path(keyOf(id, f)) }

// fetch brings a source's uploads to this machine.
func (r *Registry) fetch(ctx context.Context, id string, files []storedFile) error {
	const atOnce = 8
	downloads, ctx := errgroup.WithContext(ctx)
	downloads.SetLimit(atOnce)
	for _, f := range files {
		downloads.Go(func() error {
			_, err := r.config.Files.Local(ctx, keyOf(id, f))
			return err
		})
	}
	return downloads.Wait()
}

// held lists the files that a source answers from or is to import.
func (s row) held() ([]storedFile, error) {
	live, liveErr := decode(s.live)
	wanted, err := decode(s.wanted)
	return slices.Concat(live.Files, wanted.Files), errors.Join(liveErr, err)
}

func inBlob(name string) func(storedFile) bool {
	return func(f storedFile) bool { return f.Blob == name }
}

// dropUnused removes the files that a change to a source left with no use, and their imports.
func (r *Registry) dropUnused(ctx context.Context, before, after row) {
	was, wasErr := before.held()
	now, err := after.held()
	if errors.Join(wasErr, err) != nil {
		return
	}
	gone := slices.DeleteFunc(was, func(f storedFile) bool { return slices.ContainsFunc(now, inBlob(f.Blob)) })
	options := workspace.Files{}.OptionsFor(r.config.Pool.Reading(before.organization, r.live(before)))
	for _, f := range gone {
		_ = file.Forget(r.pathOf(before.id, f), options) // The cache's own sweep takes it later.
	}
	r.discard(ctx, before.id, gone)
}

// discard leaves what it cannot remove to Tidy.
func (r *Registry) discard(ctx context.Context, id string, files []storedFile) {
	for _, f := range files {
		if r.config.Files.Delete(context.WithoutCancel(ctx), keyOf(id, f)) != nil {
			return
		}
	}
}

// Tidy removes the files that a killed process left: uploads that their source's record lacks, and those of deleted sources.
func (r *Registry) Tidy(ctx context.Context) error {
	// A file this young may belong to an upload that is still arriving.
	const grace = 24 * time.Hour
	all, err := r.config.Files.List(ctx, blob.OfSource(""))
	old := map[string][]string{}
	for _, f := range all {
		if r.config.Now().Sub(f.Modified) > grace {
			id := strings.Split(f.Key, "/")[1]
			old[id] = append(old[id], f.Key)
		}
	}
	for id, keys := range old {
		if err := r.tidy(ctx, id, keys); err != nil {
			return err
		}
	}
	return err
}

func (r *Registry) tidy(ctx context.Context, id string, keys []string) error {
	found, err := store.Rows(ctx, r.config.Store, func(s *row) []any { return []any{&s.live, &s.wanted} },
		"SELECT live, wanted FROM sources WHERE id = $1 UNION ALL SELECT '', '' FROM deleted_sources WHERE id = $1", id)
	// A folder with no record may belong to a database that is yet to be restored, so it stays.
	if err != nil || len(found) == 0 {
		return err
	}
	if found[0].wanted == "" {
		return r.config.Files.Delete(ctx, blob.OfSource(id))
	}
	held, err := found[0].held()
	for _, key := range keys {
		if err == nil && path.Dir(key) == keyOf(id, storedFile{}) && !slices.ContainsFunc(held, inBlob(path.Base(key))) {
			err = r.config.Files.Delete(ctx, key)
		}
	}
	return err
}
