package file_test

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"assay/internal/source/file"
)

func TestMemoryGivesWhatTheCacheWould(t *testing.T) {
	t.Parallel()
	dir, plain := folder(t, map[string]string{"t.csv": "n\n1\n"}), options(t)
	o := plain
	o.Memory = &file.Memory{}
	want := mustOpen(t, plain, dir)
	for range 3 {
		got := mustOpen(t, o, dir)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		got.Mounts[0].Table, got.Declared.Tables[0].Name = "changed", "changed"
	}

	check(t, os.Remove(want.Mounts[0].Database))
	expect(t, query(t, mustOpen(t, o, dir), "FROM t"), "1")

	check(t, os.WriteFile(filepath.Join(dir, "t.csv"), []byte("n\n22\n"), 0o600))
	for range 2 {
		expect(t, query(t, mustOpen(t, o, dir), "FROM t"), "22")
	}

	o.Organization = "another"
	if mustOpen(t, o, dir).Mounts[0].Database == mustOpen(t, plain, dir).Mounts[0].Database {
		t.Error("two organizations share a database")
	}
}
