package knowledge

import (
	"context"
	"errors"
	"os"
	"slices"

	"assay/internal/problem"
	"assay/internal/source/document"
	"assay/internal/store"
)

// File is a document that a source should hold.
type File struct {
	// Name is its path within the source, whose extension tells its format.
	Name string
	// Version changes with its content: a hash, or its size and time.
	Version string
	// Open is called only if that version is not indexed yet.
	Open func(context.Context) (*os.File, error)
}

// Sync makes a source hold exactly these files, with vectors of the present model. Each document changes in a
// transaction of its own, so a second call goes on where a first one stopped. A file that cannot be read replaces
// its old text with a Document.Problem, and stops nothing.
func (x *Index) Sync(ctx context.Context, to Source, files []File, progress Progress) error {
	type held struct{ name, version string }
	rows, err := store.Rows(ctx, x.store, func(h *held) []any { return []any{&h.name, &h.version} },
		`SELECT name, version FROM documents WHERE organization = $1 AND source = $2`, to.Organization, to.ID)
	if err != nil {
		return err
	}
	wanted, versions := map[string]bool{}, map[string]string{}
	for _, file := range files {
		wanted[store.Text(file.Name)] = true
	}
	for _, row := range rows {
		if versions[row.name] = row.version; !wanted[row.name] {
			if err := x.Delete(ctx, to, row.name); err != nil {
				return err
			}
		}
	}
	changed := slices.DeleteFunc(slices.Clone(files), func(f File) bool {
		return versions[store.Text(f.Name)] == storedVersion(f.Version)
	})
	for i, file := range changed {
		e, err := read(ctx, file)
		if err == nil {
			err = x.put(ctx, to, e, progress.part(i, len(changed)))
		}
		if err != nil {
			return err
		}
	}
	if len(changed) > 0 {
		progress = nil // it has reached 1
	}
	return x.Embed(ctx, to, progress)
}

func read(ctx context.Context, file File) (edition, error) {
	opened, err := file.Open(ctx)
	if err != nil {
		return edition{}, err
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil {
		return edition{}, err
	}
	var e edition
	d, err := document.Read(ctx, file.Name, opened, info.Size())
	if err == nil {
		e, err = cut(file.Name, file.Version, d)
	}
	if unreadable, ok := errors.AsType[*problem.Error](err); ok && unreadable.Kind != problem.Failed {
		e, err = newEdition(file.Name, file.Version), nil
		e.Problem = unreadable
	}
	return e, err
}
