package registry

import (
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/source/file"
)

// Upload makes a source of some files, private to the caller, and starts its import. Without a name it
// takes that of its first file.
func (r *Registry) Upload(ctx context.Context, caller auth.Caller, name string, files Files) (Detail, error) {
	err := caller.Require(auth.Member)
	if err == nil && name != "" {
		name, err = cleanName(name)
	}
	if err != nil {
		return Detail{}, err
	}
	s := row{id: r.newID(), name: name, kind: Upload}
	kept, err := r.receive(ctx, caller.Organization, s.id, files, MaxFiles)
	if err == nil {
		if name == "" {
			var names []string
			for _, f := range kept {
				names = append(names, f.Name)
			}
			s.name = nameOfFiles(names)
		}
		err = r.create(ctx, caller, s, contents{Files: kept})
	}
	if err != nil {
		r.discard(ctx, s.id, kept)
	}
	return r.changed(ctx, caller, s.id, err)
}

// AddFiles adds files to a source. One with the name of a file that it has replaces that file.
func (r *Registry) AddFiles(ctx context.Context, caller auth.Caller, id string, files Files) (Detail, error) {
	return r.take(ctx, caller, id, files, MaxFiles, func(held, added []storedFile) ([]storedFile, error) {
		for _, f := range added {
			if at := slices.IndexFunc(held, named(f.Name)); at >= 0 {
				held[at] = held[at].replacedBy(f)
			} else {
				held = append(held, f)
			}
		}
		if len(held) > MaxFiles {
			return nil, tooManyFiles(MaxFiles)
		}
		return held, nil
	})
}

// ReplaceFile puts one file in the place of another. Its tables keep their names, and so their edits.
func (r *Registry) ReplaceFile(ctx context.Context, caller auth.Caller, id, fileID string, files Files) (Detail, error) {
	return r.take(ctx, caller, id, files, 1, func(held, added []storedFile) ([]storedFile, error) {
		at, err := indexOf(held, fileID)
		if err == nil {
			held[at] = held[at].replacedBy(added[0])
		}
		return held, err
	})
}

func (f storedFile) replacedBy(next storedFile) storedFile {
	if f.UploadedAs = ""; next.Name != f.Name {
		f.UploadedAs = next.Name
	}
	if !strings.EqualFold(path.Ext(next.Blob), path.Ext(f.Blob)) {
		f.Corrections = file.Corrections{} // They were about another format.
	}
	f.Blob, f.Bytes, f.UploadedAt = next.Blob, next.Bytes, next.UploadedAt
	return f
}

// take checks the caller's right before it reads the files, and again as it records them.
func (r *Registry) take(ctx context.Context, caller auth.Caller, id string, files Files, most int,
	merge func(held, added []storedFile) ([]storedFile, error),
) (Detail, error) {
	s, err := r.findManaged(ctx, caller, id)
	if err == nil {
		err = s.requireUpload()
	}
	if err != nil {
		return Detail{}, err
	}
	added, err := r.receive(ctx, caller.Organization, id, files, most)
	if err != nil {
		return Detail{}, err
	}
	err = r.changeFiles(ctx, caller, id, func(held []storedFile) ([]storedFile, error) { return merge(held, added) })
	if err != nil {
		r.discard(ctx, id, added)
	}
	return r.changed(ctx, caller, id, err)
}

// IsUploadBefore reports whether a source is an upload to which no file has come since some moment.
func (r *Registry) IsUploadBefore(ctx context.Context, organization, id string, moment time.Time) (bool, error) {
	s, err := only(r.read(ctx, " AND id = $2", organization, id))
	if err != nil || s.kind != Upload {
		return false, err
	}
	c, err := decode(s.wanted)
	return !slices.ContainsFunc(c.Files, func(f storedFile) bool { return f.UploadedAt.After(moment) }), err
}

// RemoveFile takes a file out of a source.
func (r *Registry) RemoveFile(ctx context.Context, caller auth.Caller, id, fileID string) (Detail, error) {
	return r.changed(ctx, caller, id, r.changeFiles(ctx, caller, id, func(held []storedFile) ([]storedFile, error) {
		at, err := indexOf(held, fileID)
		if err != nil {
			return nil, err
		}
		if len(held) == 1 {
			return nil, refused(problem.Conflict, "The file was not removed.", "It is the source's only file.",
				"Replace it, or delete the source.")
		}
		return slices.Delete(held, at, at+1), nil
	}))
}

// Correct replaces the corrections of a file, and imports it again.
func (r *Registry) Correct(ctx context.Context, caller auth.Caller, id, fileID string, c file.Corrections) (Detail, error) {
	return r.changed(ctx, caller, id, r.changeFiles(ctx, caller, id, func(held []storedFile) ([]storedFile, error) {
		at, err := indexOf(held, fileID)
		if err != nil {
			return nil, err
		}
		held[at].Corrections = c
		return held, speaker{strings.NewReplacer(flagsAsSettings...)}.problem(c.Check())
	}))
}

func indexOf(held []storedFile, fileID string) (int, error) {
	if at := slices.IndexFunc(held, func(f storedFile) bool { return f.ID == fileID }); at >= 0 {
		return at, nil
	}
	return 0, problem.Missing("file")
}

func (s row) requireUpload() error {
	if s.kind == Upload {
		return nil
	}
	return refused(problem.Conflict, "This source has no files to change.", "It was not made by an upload.",
		"Upload the files as a new source.")
}

func (r *Registry) changeFiles(ctx context.Context, caller auth.Caller, id string,
	edit func([]storedFile) ([]storedFile, error),
) error {
	return r.revise(ctx, caller, id, func(s row) (string, error) {
		c, err := decode(s.wanted)
		if err == nil {
			err = s.requireUpload()
		}
		if err == nil {
			c.Files, err = edit(c.Files)
		}
		if err != nil {
			return "", err
		}
		return encode(c)
	})
}
