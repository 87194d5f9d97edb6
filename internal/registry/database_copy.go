package registry

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"assay/internal/blob"
	"assay/internal/problem"
	"assay/internal/source"
	"assay/internal/source/remote"
	"assay/internal/workspace"
)

// storedCopy names a local copy's two files: its rows, and the remote.Copy that describes them.
type storedCopy struct {
	Name    string    `json:"name"`
	StaleAt time.Time `json:"stale_at"`
}

const (
	rowsSuffix   = ".duckdb"
	recordSuffix = ".json"
)

func copyKey(id, file string) string { return blob.OfSource(id, "copies", file) }

func (r *Registry) isStale(c storedCopy) bool { return r.now().After(c.StaleAt) }

// copiedDatabase is a local copy. It needs neither the database nor its secret.
type copiedDatabase struct {
	origin
	storedCopy
}

func (c copiedDatabase) Open(ctx context.Context, reading workspace.Reading) (*source.Dataset, error) {
	made, file, err := c.registry.fetchCopy(ctx, c.row.id, c.Name, reading.Copies())
	if err != nil {
		return nil, err
	}
	reading.Copies().DropBefore(databaseIn(c.row.live).Copy.Name)
	return made.Dataset(file, c.registry.isStale(c.storedCopy)), nil
}

// fetchCopy puts a copy on this machine's shelf, where it outlasts its removal from the store.
func (r *Registry) fetchCopy(ctx context.Context, id, name string, shelf remote.Shelf) (made *remote.Copy, file string, _ error) {
	record, err := r.config.Files.Open(ctx, copyKey(id, name+recordSuffix))
	if err != nil {
		return nil, "", err
	}
	defer record.Close()
	if err := json.NewDecoder(record).Decode(&made); err != nil {
		return nil, "", err
	}
	file, isThere, err := shelf.Find(name)
	if err != nil || isThere {
		return made, file, err
	}
	rows, err := r.config.Files.Open(ctx, copyKey(id, name+rowsSuffix))
	if err != nil {
		return nil, "", err
	}
	defer rows.Close()
	return made, file, blob.InFolder(filepath.Dir(file)).Copy(ctx, filepath.Base(file), rows)
}

// takeCopy makes the copy that a source wants, stores it, and prepares it for questions.
func (r *Registry) takeCopy(ctx context.Context, s row) (_ *remote.Copy, err error) {
	defer problem.Recover(&err)
	stored := databaseIn(s.wanted)
	d, err := r.openDatabase(s.organization, stored)
	if err != nil {
		return nil, err
	}
	o := d.CopyOptions(r.config.Pool.Reading(s.organization, workspace.Source{ID: s.id, Progress: r.progressOf(ctx, s)}))
	if last := databaseIn(s.live).Copy.Name; last != "" {
		if fetched, _, err := r.fetchCopy(ctx, s.id, last, o.Shelf); err == nil { // A copy that is lost is made anew.
			o.Last = fetched
		}
	}
	o.Whole = stored.Whole
	made, err := remote.TakeCopy(ctx, o)
	if err != nil {
		return nil, err
	}
	file, _, err := o.Find(made.Name)
	if err == nil {
		err = r.storeCopy(ctx, s.id, made, file)
	}
	if stored.Copy = (storedCopy{made.Name, made.StaleAt}); err == nil {
		s.wanted, err = stored.encode()
	}
	if err == nil {
		err = r.config.Pool.Prepare(ctx, s.organization, r.at(s, s.wanted, s.revision))
	}
	if err != nil {
		_ = os.Remove(file) // or the next good copy does
		return nil, err
	}
	return made, nil
}

func (r *Registry) storeCopy(ctx context.Context, id string, made *remote.Copy, file string) error {
	rows, err := os.Open(file)
	if err != nil {
		return err
	}
	defer rows.Close()
	if err := r.config.Files.Copy(ctx, copyKey(id, made.Name+rowsSuffix), rows); err != nil {
		return err
	}
	return r.config.Files.Put(ctx, copyKey(id, made.Name+recordSuffix),
		func(to *os.File) error { return json.NewEncoder(to).Encode(made) })
}

// dropCopies removes a source's stored copies, but for some. It needs the source's lock, or it could take one that is being made.
func (r *Registry) dropCopies(ctx context.Context, id string, kept ...string) {
	files, err := r.config.Files.List(ctx, copyKey(id, ""))
	for _, f := range files {
		if name, _, _ := strings.Cut(path.Base(f.Key), "."); name == "" || !slices.Contains(kept, name) {
			err = errors.Join(err, r.config.Files.Delete(ctx, f.Key))
		}
	}
	if err != nil {
		r.config.Log.Warn("An old copy of a database was not removed yet.", "source", id, "internal", err)
	}
}
