package engine

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"assay/internal/problem"
)

// cache is the folder that the engine writes in. Without one it uses the system's temporary folder.
type cache string

// folder returns a folder of the cache, made if need be and closed to other users.
func (c cache) folder(parts ...string) (string, error) {
	root := cmp.Or(string(c), filepath.Join(os.TempDir(), fmt.Sprint("assay-", os.Getuid())))
	path, err := filepath.Abs(filepath.Join(root, filepath.Join(parts...)))
	if err == nil {
		err = os.MkdirAll(path, 0o700)
	}
	if err != nil {
		return "", problem.New("Assay cannot write to its cache.", "The cache folder could not be made.",
			"Check that ASSAY_HOME names a folder that you may write to.").Because(err)
	}
	return path, nil
}

// scratchPath returns a path that nothing has used, in this process or another.
func (c cache) scratchPath() (string, error) {
	folder, err := c.folder("scratch")
	return filepath.Join(folder, rand.Text()), err
}

// scratchFolder makes a folder at a new scratch path.
func (c cache) scratchFolder() (string, error) {
	path, err := c.scratchPath()
	if err != nil {
		return "", err
	}
	return path, os.Mkdir(path, 0o700)
}

// abandonedAfter is how long a file goes unused before it counts as left by a crash or by old data.
const abandonedAfter = 7 * 24 * time.Hour

// sweep removes what was abandoned in a folder. Whatever it cannot remove waits for the next sweep.
func sweep(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.RemoveAll(filepath.Join(folder, entry.Name()))
		}
	}
}

// fingerprint is equal for equal plain values, and safe in a file name.
func fingerprint(values ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", values))
	return hex.EncodeToString(sum[:16])
}
