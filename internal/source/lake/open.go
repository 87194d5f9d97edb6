package lake

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"assay/internal/problem"
	"assay/internal/source"
	"assay/internal/source/bucket"
	"assay/internal/source/cache"
)

// syncGrace is how long the writing of one file may take. One that is older and cannot be read is damaged.
const syncGrace = time.Hour

// Options say where a tenant's copy is kept.
type Options struct {
	CacheDir, Organization string
	Progress               source.Progress
	// MirrorDir holds the files of buckets, for all tenants, up to MirrorBytes. Zero means the default.
	MirrorDir   string
	MirrorBytes int64
	// SortBy names, for some tables, the columns by which their rows are looked up most.
	SortBy map[string][]string
	// Getenv gives a bucket's credentials. Nil means the process's environment.
	Getenv func(string) string
	// Settle is how old the newest file must be before a sync with no _SUCCESS file counts as finished.
	// It applies only while there is an earlier copy to answer from.
	Settle time.Duration
	// InPlace lets a large folder be read where it lies until its copy is built. It suits a caller that lists the lake
	// for each question, since a statement fails once the files have changed.
	InPlace bool
}

// Open copies the rows whose path and connection_id column both name the tenant, from a folder or a
// bucket, and keeps the copy until one of the tenant's files changes. The engine never sees a bucket.
// While a sync is under way it returns the copy from before, with a warning.
func Open(ctx context.Context, address, tenant string, o Options) (*source.Dataset, error) {
	if tenant == "" {
		return nil, problem.New("The source is a lake, and no tenant was named.",
			"Its connection_id= folders hold the data of several tenants, which must not be mixed.",
			"Pass --tenant with the id that follows connection_id=.").OfKind(problem.Usage).See(manual)
	}
	store, err := cache.Open(o.CacheDir, o.Organization)
	if err != nil {
		return nil, err
	}
	kept := Copy{Store: store, Source: SourceID, Progress: o.Progress, sortBy: o.SortBy,
		inPlace: o.InPlace && !bucket.IsAddress(address)}
	relist := func() (listing, error) { return list(address, tenant) }
	if bucket.IsAddress(address) {
		if o.Getenv == nil {
			o.Getenv = os.Getenv
		}
		b, err := bucket.Open(address, o.Getenv)
		if err != nil {
			return nil, err
		}
		m := o.mirrorOf(address, tenant)
		m.bucket = b
		relist, kept.mirror = func() (listing, error) { return listBucket(ctx, b, tenant) }, &m
	}
	found, err := relist()
	if err != nil {
		return nil, err
	}
	kept.Series, kept.Version = cache.Key(SourceID, kept.place(found), tenant), cache.Key(found.Tables, found.Notes)
	if dataset := kept.Find(); dataset != nil && found.Unfinished == "" {
		return dataset, nil
	}
	return kept.follow(ctx, found, o.Settle, relist)
}

// place is where the lake lies, however it was named.
func (c Copy) place(found listing) string {
	if c.mirror != nil {
		return c.mirror.owner
	}
	return found.Root
}

// follow reads a listing that is new, unless that would read half of a sync.
func (c Copy) follow(ctx context.Context, found listing, settle time.Duration, relist func() (listing, error)) (*source.Dataset, error) {
	age := time.Since(found.newest())
	switch before := c.beforeSync(); {
	case before != nil && (found.Unfinished != "" || age >= 0 && age < settle && !found.Marked):
		return before, nil
	case found.Unfinished != "":
		return nil, syncing(found.Name, found.Unfinished)
	}
	c.confirm = func() error {
		again, err := relist()
		if err == nil && (again.Unfinished != "" || cache.Key(again.Tables) != cache.Key(found.Tables)) {
			return errChanged
		}
		return err
	}
	dataset, err := c.mount(ctx, found)
	if err == nil || ctx.Err() != nil {
		return dataset, err
	}
	_, isCutOff := errors.AsType[cutOff](err)
	changed := errors.Is(err, errChanged) || errors.Is(c.confirm(), errChanged)
	if before := c.beforeSync(); before != nil && (changed || isCutOff && age < syncGrace) {
		return before, nil
	}
	if changed {
		return nil, syncing(found.Name, "Its files changed while they were being read.")
	}
	return nil, err
}

var errChanged = errors.New("the files changed")

// cutOff marks the error of a file that cannot be read even alone.
type cutOff struct{ error }

func (c cutOff) Unwrap() error { return c.error }

func syncing(name, cause string) error {
	return unreadable(name, "A sync is under way, and there is no earlier copy to answer from. "+cause,
		"Ask again when it has finished. If it has, write any "+successMarker+" file again.")
}

// beforeSync returns the last whole version that can still be read, or nil. Its version is its own, since its warnings are.
func (c Copy) beforeSync() (dataset *source.Dataset) {
	key, earlier := c.latest()
	switch v := c.lastView(); {
	case v != nil && (earlier == nil || v.Newest.After(earlier.Newest)):
		dataset, earlier = c.datasetOfView(v), &v.record
	case earlier != nil:
		dataset = c.dataset(key, earlier.Declared)
	default:
		return nil
	}
	dataset.Version, dataset.Behind = cache.Key(dataset.Version, "before a sync"), true
	for _, t := range dataset.Declared.Tables {
		t.Warnings = append(slices.Clip(t.Warnings), fmt.Sprintf("A sync is under way, so this answer uses the lake as it stood on %s.",
			earlier.Newest.UTC().Format("2 January 2006 at 15:04 UTC")))
	}
	return dataset
}
