package app

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/demo"
	"assay/internal/source"
	"assay/internal/source/file"
	"assay/internal/source/lake"
)

// openSource reads the sources as they now stand. That is quick when nothing has changed.
func (a *App) openSource(ctx context.Context) (*source.Dataset, error) {
	s := a.settings
	if err := checkAreFiles(s.Sources); err != nil {
		return nil, err
	}
	isLake, err := holdsLake(s.Sources)
	switch {
	case err != nil:
		return nil, err
	case s.Demo:
		return demo.Open(ctx, a.cacheDir("demo"), organization, a.demoOptions(0))
	case isLake && len(s.Sources) > 1:
		return nil, misuse("A lake cannot be read with other sources.",
			"One of the folders has connection_id= partitions.", "Name that folder alone, with --tenant.")
	case isLake:
		return lake.Open(ctx, s.Sources[0], s.Tenant, lake.Options{CacheDir: a.cacheDir("lake"), Organization: organization, Progress: s.Progress})
	case s.Tenant != "":
		// Answering from every row would look as if the tenant had been applied.
		return nil, misuse("--tenant does not apply here.",
			"The source is not a lake: it has no connection_id= partitions.", "Name the lake's top folder, or leave out --tenant and ASSAY_TENANT.")
	}
	return file.Open(ctx, s.Sources, a.fileOptions(s.Progress))
}

// identity names the sources by where they are, so that it outlasts changes to what they hold.
func (s Settings) identity() (string, error) {
	if s.Demo {
		return demo.SourceID, nil
	}
	paths := make([]string, len(s.Sources))
	for i, path := range s.Sources {
		var err error
		if paths[i], err = filepath.Abs(path); err != nil {
			return "", err
		}
	}
	slices.Sort(paths)
	identity := strings.Join(slices.Compact(paths), string(filepath.ListSeparator))
	if s.Tenant != "" {
		identity += fmt.Sprintf(" (tenant %s)", s.Tenant)
	}
	return identity, nil
}

func holdsLake(sources []string) (bool, error) {
	for _, path := range sources {
		if found, err := lake.Detect(path); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

// warm builds native copies of the Parquet files that are being read in place. Later turns find them.
func (a *App) warm(dataset *source.Dataset) {
	if !a.settings.Warm || dataset.Source != file.SourceID {
		return
	}
	a.workers.Go(func() {
		if err := file.Warm(a.background, a.settings.Sources, a.fileOptions(nil)); err != nil && a.background.Err() == nil {
			a.log.Warn("A Parquet file was not copied, and is still read in place.", "internal", err)
		}
	})
}

// WriteDemo writes the demo's lake into dir. Zero lines means the demo's usual size.
func (a *App) WriteDemo(ctx context.Context, dir string, lines int) error {
	return demo.Write(ctx, dir, a.demoOptions(lines))
}

func (a *App) demoOptions(lines int) demo.Options {
	return demo.Options{Today: a.today().Time, Lines: lines, Progress: a.settings.Progress}
}

func (a *App) fileOptions(progress source.Progress) file.Options {
	s := a.settings
	return file.Options{CacheDir: a.cacheDir("files"), Organization: organization,
		DateOrder: s.DateOrder, Decimal: s.Decimal, Encoding: s.Encoding, Progress: progress}
}
