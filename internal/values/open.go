package values

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/exp/mmap"

	"assay/internal/engine"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/source/cache"
)

// format changes whenever the same data would give another file.
const format = 3

// Open returns the index of the values that the scope's access lets its caller see. It is read from
// cacheDir when this version of the data was indexed before, and the session is then not used.
func Open(ctx context.Context, s *engine.Session, scope query.Scope, version, cacheDir string) (*Index, error) {
	if err := scope.Access.Require(scope.Catalog.Source); err != nil {
		return nil, err
	}
	all, err := targets(ctx, scope)
	if err != nil {
		return nil, err
	}
	// The statements are in the key because which rows are visible also depends on the catalog's links.
	parts := []any{scope.Access.Key(), scope.Catalog.Source}
	for i, t := range all {
		if i == 0 || all[i-1].Table != t.Table {
			parts = append(parts, t.Table, t.Visible)
		}
		parts = append(parts, t.Column, t.mayBeNotes)
	}
	dir := filepath.Join(cacheDir, cache.Key(parts...))
	path := filepath.Join(dir, cache.Key(format, version)+suffix)
	if x, err := load(path); err == nil {
		return x, nil
	}
	columns, err := readAll(ctx, s, all, maxValues)
	if err != nil {
		return nil, err
	}
	l, sections := encode(columns)
	if err := publish(path, l, sections); err != nil {
		return nil, problem.New("The index of values cannot be saved.", "The cache folder is full or closed to writing.",
			"Free some disk space, or set ASSAY_HOME to a folder that you can write to.").Because(err)
	}
	return inMemory(l, sections), nil
}

const suffix = ".index"

// load maps a file into memory until the index is collected.
func load(path string) (*Index, error) {
	checked, err := check(path)
	if err != nil {
		return nil, err
	}
	file, err := mmap.Open(path)
	if err != nil {
		return nil, err
	}
	x, err := decode(file, file.Len()-cache.ChecksumSize)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	x.path, x.checked = path, checked
	return x, nil
}

// check reads a file apart from its mapping, which would keep every page resident.
func check(path string) (os.FileInfo, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err == nil && !cache.IsSound(file, info.Size()) {
		err = errDamaged
	}
	return info, err
}

// IsSpoilt reports whether the mapped file was written to since it was checked. A look-up past its end would end the process.
func (x *Index) IsSpoilt() bool {
	if x == nil || x.checked == nil {
		return false
	}
	now, err := os.Stat(x.path)
	return err == nil && os.SameFile(now, x.checked) && (now.Size() != x.checked.Size() || !now.ModTime().Equal(x.checked.ModTime()))
}

// publish writes the file under a temporary name, renames it, and removes those of older data.
func publish(path string, l layout, sections []byte) error {
	dir := filepath.Dir(path)
	content, err := withFooter(l, sections)
	if err = errors.Join(err, os.MkdirAll(dir, 0o700)); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, "draft")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(cache.WithChecksum(content))
	if err = errors.Join(err, draft.Close()); err != nil {
		return err
	}
	others, _ := os.ReadDir(dir)
	for _, other := range others {
		if strings.HasSuffix(other.Name(), suffix) {
			_ = os.Remove(filepath.Join(dir, other.Name())) // At worst, a file too many.
		}
	}
	return os.Rename(draft.Name(), path)
}
