// Package lake opens one tenant's part of a folder or bucket of Parquet files, laid out as
// gold/<table>/connection_id=<tenant>/**/*.parquet.
package lake

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/problem"
)

// SourceID is the id of the source that Open returns.
const SourceID = "lake"

// TenantColumn names the tenant, both in a file's path and in each of its rows.
const TenantColumn = "connection_id"

// Gold is the folder of a lake that holds its finished tables.
const Gold = "gold"

const manual = "docs/lakes.md"

// copyVersion changes whenever the same files would give a different copy.
const copyVersion = 4

// Detect reports whether a path has tenant partitions below it or lies inside one. Read as plain files,
// either could mix tenants: a partition's files may hold rows that were misfiled.
func Detect(path string) (bool, error) {
	root, err := resolve(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, unlistable(path, err)
	}
	found := slices.ContainsFunc(components(filepath.Dir(root)), isTenantPartition)
	err = filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name != root && strings.HasPrefix(entry.Name(), "."):
			return skip(entry)
		case err != nil:
			return err
		}
		if found = found || !entry.Type().IsRegular() && isTenantPartition(entry.Name()); found {
			return fs.SkipAll
		}
		return nil
	})
	if err != nil {
		return false, unlistable(path, err)
	}
	return found, nil
}

func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func components(path string) []string { return strings.Split(path, string(os.PathSeparator)) }

func skip(entry fs.DirEntry) error {
	if entry.IsDir() {
		return fs.SkipDir
	}
	return nil
}

func unreadable(dir, cause, remedy string) *problem.Error {
	return problem.New(fmt.Sprintf("Assay cannot read the lake %q.", dir), cause, remedy).See(manual)
}

func unlistable(dir string, err error) error {
	return problem.New(fmt.Sprintf("Assay cannot list %q.", dir), fmt.Sprintf("The system said: %v.", err),
		"Check the path, and that you may read every folder in it.").Because(err)
}
