package app

import (
	"os"
	"path/filepath"
	"testing"
)

func TestLogIsPrivateAndBounded(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "assay.log")
	for range 10 {
		if _, err := logFile(path).Write(make([]byte, maxLogBytes/4)); err != nil {
			t.Fatal(err)
		}
	}
	for name, size := range map[string]int64{path: maxLogBytes / 2, path + ".1": maxLogBytes} {
		info, err := os.Stat(name)
		if err != nil {
			t.Fatal(err)
		}
		if info.Size() != size || info.Mode().Perm() != 0o600 {
			t.Errorf("%s has %d bytes and mode %v, want %d and 0600", name, info.Size(), info.Mode(), size)
		}
	}
}
