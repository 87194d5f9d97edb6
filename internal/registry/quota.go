package registry

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"assay/internal/problem"
)

// defaultQuota is 50 of the largest uploads.
const defaultQuota = 100 << 30

// allowance is how many more bytes may arrive, and the refusal of more.
type allowance struct {
	bytes   int64
	refusal error
}

// allowanceOf returns what one upload may bring: the limit of any upload, or what is left of the organization's quota.
func (r *Registry) allowanceOf(ctx context.Context, organization string) (allowance, error) {
	used, err := r.uploadedBytes(ctx, organization)
	quota := cmp.Or(r.config.UploadQuota, defaultQuota)
	if quota-used >= MaxUploadBytes {
		return allowance{MaxUploadBytes, refused(problem.TooLarge, "The upload is too large.",
			fmt.Sprintf("One upload may hold %d GB.", MaxUploadBytes>>30),
			"Send the files in several uploads, or save the data as Parquet, which is smaller.")}, err
	}
	return allowance{max(quota-used, 0), refused(problem.TooLarge, "There is no room for this upload.",
		fmt.Sprintf("Your organization's uploads hold %s of the %s that they may.", humanize.IBytes(uint64(used)),
			humanize.IBytes(uint64(quota))),
		"Delete a source or a file that is no longer needed, or ask the operator to raise the quota.")}, err
}

// uploadedBytes counts a file that is being replaced too, since it answers until the import ends.
func (r *Registry) uploadedBytes(ctx context.Context, organization string) (total int64, _ error) {
	rows, err := r.read(ctx, " AND kind = $2", organization, Upload)
	for _, s := range rows {
		wanted, wantedErr := decode(s.wanted)
		live, liveErr := decode(cmp.Or(s.live, "{}"))
		err = errors.Join(err, wantedErr, liveErr)
		sizes := map[string]int64{}
		for _, f := range slices.Concat(wanted.Files, live.Files) {
			sizes[f.Blob] = f.Bytes
		}
		for _, size := range sizes {
			total += size
		}
	}
	return total, err
}

// checkRoom is for files that have arrived, since other uploads may have ended meanwhile.
func (r *Registry) checkRoom(ctx context.Context, organization string, files []storedFile) error {
	room, err := r.allowanceOf(ctx, organization)
	for _, f := range files {
		room.bytes -= f.Bytes
	}
	if err == nil && room.bytes < 0 {
		return room.refusal
	}
	return err
}
