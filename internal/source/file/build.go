package file

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"assay/internal/problem"
	"assay/internal/source/cache"
	"assay/internal/source/file/importer"
	"assay/internal/source/file/stack"
)

// builder opens a set of files that has no current manifest.
type builder struct {
	store    *cache.Store
	files    listing
	root     string
	settings importer.Settings
	stored   map[string]Stored
	meter    *meter
	footers  importer.Footers

	inputs []*input
	notes  []string
}

// input is a file that has been imported.
type input struct {
	*importer.Import
	stamp    importer.Stamp
	name     string
	settings importer.Settings
}

func newBuilder(store *cache.Store, files listing, settings importer.Settings, o Options) *builder {
	return &builder{store: store, files: files, root: files.root(), settings: settings, stored: o.Stored,
		meter: newMeter(files, o.Progress)}
}

func (b *builder) build(ctx context.Context, paths []string, version string) (*manifest, error) {
	defer b.meter.finish()
	defer b.footers.Close()
	if err := b.importAll(ctx); err != nil {
		return nil, err
	}
	if len(b.inputs) == 0 {
		return nil, noData(paths)
	}
	if err := b.checkSheetsExist(); err != nil {
		return nil, err
	}
	for _, settle := range []func([]*stack.Part) map[*input]importer.Settings{b.nameAmounts, b.shareEvidence, b.alignTypes} {
		for _, family := range stack.Families(b.parts()) {
			for in, settings := range settle(family) {
				in.settings = settings
				if err := b.importFile(ctx, in); err != nil {
					return nil, err
				}
			}
		}
	}
	tables, stacks, err := b.arrange(ctx)
	if err != nil {
		return nil, err
	}
	return b.describe(tables, stacks, version), nil
}

func (b *builder) importFile(ctx context.Context, in *input) (err error) {
	im := importer.Importer{Store: b.store, Footers: &b.footers, Report: b.meter.reporter(in.stamp.Size)}
	in.Import, err = im.Import(ctx, in.stamp, in.settings)
	return err
}

func (b *builder) importAll(ctx context.Context) error {
	var skipped []string
	for _, path := range b.files.Skipped {
		skipped = append(skipped, shortName(b.root, path))
	}
	inputs, failures := b.importEach(ctx)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	for i, in := range inputs {
		switch {
		case failures[i] == nil:
			b.inputs = append(b.inputs, in)
		case b.files.Files[i].maySkip(failures[i]):
			skipped = append(skipped, in.name)
		default:
			return failures[i]
		}
	}
	if len(skipped) > 0 {
		b.notes = append(b.notes, fmt.Sprintf("Skipped what is hidden or is not data: %s.", stack.List(skipped)))
	}
	b.dropCopies()
	return nil
}

// importEach stops after a file fails. Small files go side by side, since most of their time is spent
// starting DuckDB; a large one uses every core, and much memory, by itself.
func (b *builder) importEach(ctx context.Context) ([]*input, []error) {
	const small = 1 << 20
	var inputs []*input
	failures := make([]error, len(b.files.Files))
	group, going := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	for i, file := range b.files.Files {
		in := &input{stamp: file.Stamp, name: shortName(b.root, file.Path), settings: b.settings}
		inputs = append(inputs, in)
		if stored, ok := b.stored[file.Path]; ok {
			in.name = stored.Name
			if in.settings, failures[i] = stored.settings(); failures[i] != nil {
				break
			}
		}
		done := make(chan struct{})
		group.Go(func() error {
			defer close(done)
			defer b.meter.advance(file.Size)
			defer problem.Recover(&failures[i])
			if failures[i] = b.importFile(ctx, in); file.maySkip(failures[i]) {
				return nil
			}
			return failures[i]
		})
		if file.Size > small {
			<-done
		}
		if going.Err() != nil {
			break
		}
	}
	_ = group.Wait()
	return inputs, failures
}

// dropCopies keeps, of files with the same bytes, the one with the shortest name.
func (b *builder) dropCopies() {
	originals := map[string]*input{}
	for _, in := range b.inputs {
		if other := originals[in.Content]; other == nil || len(in.name) < len(other.name) {
			originals[in.Content] = in
		}
	}
	b.inputs = slices.DeleteFunc(b.inputs, func(in *input) bool {
		original := originals[in.Content]
		isCopy := in.Content != "" && in != original && slices.ContainsFunc(in.Sheets, func(s importer.Sheet) bool { return s.Table.Rows > 0 })
		if isCopy {
			b.notes = append(b.notes, fmt.Sprintf("Left out %s: it is an identical copy of %s.", in.name, original.name))
		}
		return isCopy
	})
}
