package workspace

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"time"

	"assay/internal/demo"
	"assay/internal/problem"
	"assay/internal/source"
	"assay/internal/source/bucket"
	"assay/internal/source/file"
	"assay/internal/source/lake"
)

// Demo is the generated distributor. It ends on the day that it is read.
type Demo struct {
	// CacheDir is shared by an organization's demos, which all hold the same rows.
	CacheDir string
	// Lines is the number of order lines. Zero means the usual.
	Lines int
}

// Open generates the demo once a day.
func (d Demo) Open(ctx context.Context, r Reading) (*source.Dataset, error) {
	return demo.Open(ctx, d.CacheDir, r.Organization, demo.Options{Today: r.Today.Time, Lines: d.Lines, Progress: r.Progress})
}

// Files are files and folders, read as one source.
type Files struct {
	Paths []string
	// Options are completed from the reading.
	Options file.Options
}

// Open imports the files that are new.
func (f Files) Open(ctx context.Context, r Reading) (*source.Dataset, error) {
	return file.Open(ctx, f.Paths, f.OptionsFor(r))
}

// Warm builds native copies of the Parquet files that are read in place.
func (f Files) Warm(ctx context.Context, r Reading) error {
	return file.Warm(ctx, f.Paths, f.OptionsFor(r))
}

// OptionsFor says where and how the files are imported.
func (f Files) OptionsFor(r Reading) file.Options {
	o := f.Options
	o.CacheDir, o.Organization, o.Progress = filepath.Join(r.CacheDir, "files"), r.Organization, r.Progress
	o.Memory = r.memory
	return o
}

// Named is what a command line names: files and folders, or one tenant's part of a lake.
type Named struct {
	Files
	Tenant string
	Lakes  Lakes
	// IsBound is set for a path that is known to be a lake, so that it is still read as one when its disk is gone.
	IsBound bool
	// Settle is how long a lake's writer must have paused before its newest files are read.
	Settle time.Duration
	// InPlace lets a lake be answered from its own files until it is warmed.
	InPlace bool
}

var urlScheme = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.:-]+)://`)

// Open tells the kind by what lies at the paths.
func (n Named) Open(ctx context.Context, r Reading) (*source.Dataset, error) {
	for _, name := range n.Paths {
		if match := urlScheme.FindStringSubmatch(name); match != nil && !bucket.IsAddress(name) {
			return nil, misnamed(fmt.Sprintf("The %s:// source cannot be opened.", match[1]),
				"Assay reads files and folders on this machine, databases, and lakes at s3:// and azblob:// addresses.",
				"Export the tables to CSV or Parquet files, and name those.")
		}
	}
	isLake, err := n.holdsLake()
	switch {
	case err != nil:
		return nil, err
	case isLake && len(n.Paths) > 1:
		return nil, misnamed("A lake cannot be read with other sources.",
			"One of them is a bucket, or a folder with connection_id= partitions.", "Name it alone, with --tenant.").OfKind(problem.Usage)
	case isLake:
		return lake.Open(ctx, n.Paths[0], n.Tenant,
			lake.Options{CacheDir: filepath.Join(r.CacheDir, "lake"), Organization: r.Organization, Progress: r.Progress,
				MirrorDir: n.Lakes.MirrorDir, MirrorBytes: n.Lakes.MirrorBytes, Settle: n.Settle, SortBy: n.Lakes.SortBy, InPlace: n.InPlace})
	case n.Tenant != "":
		// Answering from every row would look as if the tenant had been applied.
		return nil, misnamed("--tenant does not apply here.", "The source is not a lake: it has no connection_id= partitions.",
			"Name the lake's top folder, or leave out --tenant and ASSAY_TENANT.").OfKind(problem.Usage)
	}
	return n.Files.Open(ctx, r)
}

// Warm builds the copy of what is read in place.
func (n Named) Warm(ctx context.Context, r Reading) error {
	if n.Tenant == "" {
		return n.Files.Warm(ctx, r)
	}
	n.InPlace = false
	_, err := n.Open(ctx, r)
	return err
}

func (n Named) holdsLake() (bool, error) {
	for _, path := range n.Paths {
		if n.IsBound || bucket.IsAddress(path) {
			return true, nil
		}
		if found, err := lake.Detect(path); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

func misnamed(what, cause, remedy string) *problem.Error {
	return problem.New(what, cause, remedy).See("docs/cli.md#sources")
}
