// Package file opens files and folders as one source: it imports each file once, and stacks the ones
// that belong together.
package file

import (
	"context"
	"errors"

	"assay/internal/source"
)

// SourceID is the id of the source that Open returns.
const SourceID = "files"

// Options say where imports are kept, and settle what the files themselves leave open.
type Options struct {
	CacheDir, Organization string
	// DateOrder is "", "dmy", "mdy" or "ymd".
	DateOrder string
	// Decimal is "", "point" or "comma".
	Decimal string
	// Encoding names the encoding of text files that have no byte-order mark.
	Encoding string
	Progress source.Progress
}

// Open reads files and folders as one source.
func Open(context.Context, []string, Options) (*source.Dataset, error) {
	return nil, errors.ErrUnsupported
}

// Warm builds native copies of the Parquet files among paths, which later calls of Open then use.
func Warm(context.Context, []string, Options) error { return errors.ErrUnsupported }
