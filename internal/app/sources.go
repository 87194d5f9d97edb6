package app

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/demo"
	"assay/internal/orderdesk/books"
	"assay/internal/registry"
	"assay/internal/source/bucket"
	"assay/internal/workspace"
)

// source is what the settings name, with the catalog file as it now stands.
func (a *App) source() (workspace.Source, error) {
	s := a.settings
	edits, err := a.edits.read()
	if err != nil {
		return workspace.Source{}, err
	}
	databases, err := s.databases()
	if err != nil {
		return workspace.Source{}, err
	}
	named := workspace.Source{Edits: string(edits), Progress: s.Progress}
	if named.Identity, err = s.identity(); err != nil {
		return workspace.Source{}, err
	}
	var all workspace.Together
	for _, d := range databases {
		all = append(all, d)
	}
	if s.Demo {
		all = append(all, workspace.Demo{CacheDir: a.cacheDir("demo")})
	} else if len(s.paths()) > 0 || len(all) == 0 {
		paths := s.named().Origin(a.lakes(s))
		paths.InPlace = true
		all = append(all, paths)
	}
	if named.Origin = all; len(all) == 1 {
		named.Origin = all[0]
	}
	// A folder is quick to list, so each question sees it as it stands.
	if len(s.paths()) == 0 && len(databases) > 0 || slices.ContainsFunc(s.Sources, bucket.IsAddress) {
		named = a.watcher.Watch(named)
	}
	return named, nil
}

func (shared *services) lakes(s Settings) workspace.Lakes {
	s.Lakes.MirrorDir, s.Lakes.SortBy = shared.cacheDir("mirror"), books.SortBy
	return s.Lakes
}

func (s Settings) named() registry.Named {
	return registry.Named{Paths: s.paths(), Tenant: s.Tenant, DateOrder: s.DateOrder, Decimal: s.Decimal, Encoding: s.Encoding,
		Layout: s.Layout}
}

// identity names the sources by where they are, so that it outlasts changes to what they hold.
func (s Settings) identity() (string, error) {
	if s.Demo {
		return demo.SourceID, nil
	}
	databases, err := s.databases()
	if err != nil {
		return "", err
	}
	paths := s.paths()
	for i, path := range paths {
		if paths[i], err = registry.Absolute(path); err != nil {
			return "", err
		}
	}
	for _, d := range databases {
		paths = append(paths, d.Address.String())
	}
	slices.Sort(paths)
	identity := strings.Join(slices.Compact(paths), string(filepath.ListSeparator))
	if s.Tenant != "" {
		identity += fmt.Sprintf(" (tenant %s)", s.Tenant)
	}
	return identity, nil
}

// WriteDemo writes the demo's lake into dir. Zero lines means the demo's usual size.
func (a *App) WriteDemo(ctx context.Context, dir string, lines int, clean bool) error {
	return demo.Write(ctx, dir, demo.Options{Today: a.today().Time, Lines: lines, Clean: clean, Progress: a.settings.Progress})
}
