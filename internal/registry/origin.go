package registry

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"assay/internal/problem"
	"assay/internal/source"
	"assay/internal/source/file"
	"assay/internal/workspace"
)

const demoName = "Demo"

// contents is what a source holds. Each kind has its own field.
type contents struct {
	Files    []storedFile    `json:"files,omitempty"`
	Named    *Named          `json:"named,omitempty"`
	Database *storedDatabase `json:"database,omitempty"`
}

type storedFile struct {
	File
	// Blob is the file's name in its source's folder. No two uploads share one.
	Blob string `json:"blob"`
}

func decode(text string) (c contents, err error) {
	err = json.Unmarshal([]byte(text), &c)
	return c, err
}

// origin reads one revision of a source. It does no work until the pool asks.
type origin struct {
	registry *Registry
	row      row
	contents string
	revision int64
	settle   time.Duration
}

// live is the source as it answers the questions of the caller that its row was read for.
func (r *Registry) live(s row) workspace.Source {
	opened := r.whole(s)
	opened.Limits = s.limits
	return opened
}

func (r *Registry) whole(s row) workspace.Source {
	if s.liveRevision == 0 {
		return workspace.Source{ID: s.id, Name: s.name, Origin: unready{s}}
	}
	if r.noteUse(s.id); s.kind == Lake {
		return r.watcher.Watch(r.lakeAt(s, r.config.Lakes.Settle()))
	}
	if s.kind == Database {
		return r.liveDatabase(s)
	}
	return r.at(s, s.live, s.liveRevision)
}

func (r *Registry) at(s row, contents string, revision int64) workspace.Source {
	opened := workspace.Source{ID: s.id, Name: s.name, Edits: s.edits,
		Origin: origin{registry: r, row: s, contents: contents, revision: revision}}
	// Files on the server change without Assay being told.
	if s.kind != Path {
		opened.Revision = strconv.FormatInt(revision, 10)
	}
	return opened
}

// resolve is the one place that knows how each kind is read.
func (o origin) resolve(ctx context.Context) (workspace.Origin, speaker, error) {
	c, err := decode(o.contents)
	switch {
	case err != nil:
		return nil, speaker{}, err
	case o.row.kind == Demo:
		return o.registry.config.Demo, speaker{}, nil
	case o.row.kind == Database && c.Database.Copy.Name != "":
		return copiedDatabase{o, c.Database.Copy}, speaker{}, nil
	case o.row.kind == Database:
		return askedDatabase{o, c.Database}, speaker{}, nil
	case o.row.kind == Path || o.row.kind == Lake:
		named := c.Named.Origin(o.registry.config.Lakes)
		named.Settle, named.IsBound = o.settle, o.row.kind == Lake
		return named, speakerOfPaths(c.Named.Paths), nil
	}
	files := o.registry.filesOf(o.row.id, c)
	return files, speakerOfUploads(files), o.registry.fetch(ctx, o.row.id, c.Files)
}

func (r *Registry) filesOf(id string, c contents) workspace.Files {
	files := workspace.Files{Options: file.Options{Stored: map[string]file.Stored{}}}
	for _, f := range c.Files {
		path := r.pathOf(id, f)
		files.Paths, files.Options.Stored[path] = append(files.Paths, path), file.Stored{Name: f.Name, Corrections: f.Corrections}
	}
	return files
}

func (o origin) Open(ctx context.Context, reading workspace.Reading) (*source.Dataset, error) {
	kind, says, err := o.resolve(ctx)
	if err != nil {
		return nil, err
	}
	d, err := kind.Open(ctx, reading)
	if err != nil {
		return nil, says.problem(err)
	}
	says.catalog(d.Declared)
	return d, nil
}

func (o origin) Warm(ctx context.Context, reading workspace.Reading) error {
	kind, _, err := o.resolve(ctx)
	if warmer, ok := kind.(workspace.Warmer); ok && err == nil {
		return warmer.Warm(ctx, reading)
	}
	return err
}

// unready is a source that has never been imported.
type unready struct{ row }

func (u unready) Open(context.Context, workspace.Reading) (*source.Dataset, error) {
	if u.state() == Importing {
		return nil, refused(problem.Conflict, fmt.Sprintf("The source %q is not ready.", u.name), "It is still being imported.",
			"Try again when its page shows that it is ready.").Because(workspace.ErrImporting)
	}
	var failure problem.Error
	if err := json.Unmarshal([]byte(u.problem), &failure); err != nil {
		return nil, err
	}
	return nil, refused(problem.Conflict, fmt.Sprintf("The source %q could not be imported.", u.name),
		failure.Problem+" "+failure.Cause, failure.Remediation)
}
