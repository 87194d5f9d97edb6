package blob_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"

	"assay/internal/blob"
	"assay/internal/source/bucket"
	"assay/internal/source/bucket/buckettest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err, errors.Unwrap(err))
	}
}

func inBucket(t *testing.T, b buckettest.Bucket, cacheBytes int64) *blob.Store {
	opened, err := bucket.Open(b.Address, b.Getenv)
	must(t, err)
	return blob.InBucket(opened, t.TempDir(), cacheBytes)
}

func wantKeys(t *testing.T, s *blob.Store, folder, want string) {
	t.Helper()
	files, err := s.List(t.Context(), folder)
	must(t, err)
	var keys []string
	for _, f := range files {
		keys = append(keys, fmt.Sprint(f.Key, ":", f.Size))
	}
	if got := strings.Join(keys, " "); got != want {
		t.Errorf("%q holds %s, want %s", folder, got, want)
	}
}

func TestAFolderServesEveryProcess(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testContract(t, blob.InFolder(dir), blob.InFolder(dir))
}

func TestABucketServesEveryServer(t *testing.T) {
	t.Parallel()
	buckettest.Each(t, func(t *testing.T, b buckettest.Bucket) { testContract(t, inBucket(t, b, 0), inBucket(t, b, 0)) })
}

func testContract(t *testing.T, one, other *blob.Store) {
	ctx := t.Context()
	large := strings.Repeat("0123456789", 1_700_000) // It goes in parts.
	for key, content := range map[string]string{"a/1/large": large, "a/10/empty": "", "b/small": "hello"} {
		must(t, one.Copy(ctx, key, strings.NewReader(content)))
		path, err := other.Local(ctx, key)
		must(t, err)
		read, _ := os.ReadFile(path)
		here, _ := os.Stat(one.Path(key))
		if there, _ := os.Stat(path); string(read) != content || !here.ModTime().Equal(there.ModTime()) {
			t.Errorf("%s came back as %d bytes of %v, from %v", key, len(read), there.ModTime(), here.ModTime())
		}
	}
	refusal := errors.New("refused")
	if err := one.Put(ctx, "a/refused", func(*os.File) error { return refusal }); !errors.Is(err, refusal) {
		t.Errorf("a refused file gave %v", err)
	}
	wantKeys(t, other, "a", "a/1/large:17000000 a/10/empty:0")
	for _, key := range []string{"a/1", "b/small", "b/small"} {
		must(t, other.Delete(ctx, key))
	}
	wantKeys(t, one, "", "a/10/empty:0")
	if _, err := other.Open(ctx, "b/small"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a deleted file gave %v", err)
	}
	for _, key := range []string{"", ".", "../a", "/a", "a/../.."} {
		if one.Delete(ctx, key) == nil || one.Copy(ctx, key, strings.NewReader("")) == nil {
			t.Errorf("%q was taken for a key", key)
		}
	}
}

func TestCopiesGoOldestFirstAndComeBack(t *testing.T) {
	t.Parallel()
	s, now := inBucket(t, buckettest.S3(t), 10), time.Now()
	folders := []string{"used", "old", "older"}
	for i, folder := range folders {
		must(t, s.Copy(t.Context(), folder+"/file", strings.NewReader("12345")))
		must(t, os.Chtimes(s.Path(folder), now, now.Add(-time.Duration(9+i)*time.Hour)))
	}
	wantHeld := func(want string) {
		t.Helper()
		must(t, s.Sweep(now))
		var held []bool
		for _, folder := range folders {
			_, err := os.Stat(s.Path(folder + "/file"))
			held = append(held, err == nil)
		}
		if fmt.Sprint(held) != want {
			t.Errorf("of %v, these are held: %v", folders, held)
		}
	}
	wantHeld("[true true false]")
	_, err := s.Local(t.Context(), "older/file")
	must(t, err)
	wantHeld("[true false true]")
}

func TestAFailingBucketShowsNoCredential(t *testing.T) {
	t.Parallel()
	const wrong = "d3JvbmdzZWNyZXQ"
	buckettest.Each(t, func(t *testing.T, b buckettest.Bucket) {
		b.Env["AWS_SECRET_ACCESS_KEY"] = wrong
		_, endpoint, _ := strings.Cut(b.Env["AZURE_STORAGE_CONNECTION_STRING"], "BlobEndpoint=")
		b.Env["AZURE_STORAGE_CONNECTION_STRING"] = "BlobEndpoint=" + endpoint + ";SharedAccessSignature=sv=2021-08-06&sig=" + wrong
		err := inBucket(t, b, 0).Copy(t.Context(), "a", strings.NewReader("a"))
		if all := fmt.Sprint(err, errors.Unwrap(err)); !errors.Is(err, blob.ErrOutOfReach) || strings.Contains(all, wrong) {
			t.Errorf("got %s", all)
		}
	})
}
