package engine

import (
	"errors"
	"os"
	"slices"

	"assay/internal/problem"
)

// ErrChanged is inside the error of a statement whose files were written to, or removed, after they were mounted.
var ErrChanged = errors.New("a file that is read in place has changed")

// Stamp is the size of a file and the time of its last change, in Unix nanoseconds.
type Stamp struct{ Size, Modified int64 }

// HasChanged reports whether some file no longer matches its stamp.
func (m Mount) HasChanged() bool {
	for i, was := range m.Stamps {
		if now, err := os.Stat(m.Parquet[i]); err != nil || was != (Stamp{now.Size(), now.ModTime().UnixNano()}) {
			return true
		}
	}
	return false
}

// checkStamps follows each reading. New files among old ones would give figures that never held together.
func (d Data) checkStamps() error {
	if !slices.ContainsFunc(d.Mounts, Mount.HasChanged) {
		return nil
	}
	return problem.New("The data could not be read.", "Its files changed while they were being read.", "Try again.").Because(ErrChanged)
}
