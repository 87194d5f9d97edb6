package importer

import (
	"context"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"time"

	"github.com/zeebo/xxh3"

	"assay/internal/source/grid"
)

// Stamp tells one state of a file from another without reading it.
type Stamp struct {
	Path           string
	Size, Modified int64
	// SQLite keeps its latest changes in a log beside the database.
	LogSize, LogModified int64
}

const logSuffix = "-wal"

// StampOf returns the stamp of the file with this absolute path.
func StampOf(path string, info os.FileInfo) Stamp {
	stamp := Stamp{Path: path, Size: info.Size(), Modified: info.ModTime().UnixNano()}
	if log, err := os.Stat(path + logSuffix); err == nil && log.Size() > 0 {
		stamp.LogSize, stamp.LogModified = log.Size(), log.ModTime().UnixNano()
	}
	return stamp
}

// Time returns when the file last changed.
func (s Stamp) Time() time.Time { return time.Unix(0, max(s.Modified, s.LogModified)).UTC() }

func (s Stamp) isCurrent() bool {
	info, err := os.Stat(s.Path)
	return err == nil && StampOf(s.Path, info) == s
}

// digest need only tell apart the files of one source. SHA-256 took a twentieth of an import.
func digest(ctx context.Context, file Stamp) (string, error) {
	paths := []string{file.Path}
	if file.LogSize > 0 {
		paths = append(paths, file.Path+logSuffix)
	}
	sum := xxh3.New()
	for _, path := range paths {
		if err := copyFile(ctx, sum, path); err != nil {
			return "", err
		}
	}
	digits := sum.Sum128().Bytes()
	return hex.EncodeToString(digits[:]), nil
}

func copyFile(ctx context.Context, to io.Writer, path string) error {
	file, _, err := grid.OpenFile(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for err == nil && ctx.Err() == nil {
		_, err = io.CopyN(to, file, 8<<20)
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return errors.Join(err, ctx.Err())
}
