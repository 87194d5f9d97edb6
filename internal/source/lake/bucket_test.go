package lake

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"assay/internal/source/bucket/buckettest"
)

func optionsFor(t *testing.T, b buckettest.Bucket) Options {
	return Options{CacheDir: t.TempDir(), MirrorDir: t.TempDir(), Organization: "org", Getenv: b.Getenv}
}

func mirrored(t *testing.T, dir string) (paths []string) {
	t.Helper()
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func TestABucketGivesOnlyTheTenantsFiles(t *testing.T) {
	t.Parallel()
	buckettest.Each(t, func(t *testing.T, b buckettest.Bucket) {
		lake := files{
			"gold/t/connection_id=a/year=2024/1.parquet":  row("a", 1) + " UNION ALL " + row("ab", 2),
			"gold/t/connection_id=a/_temporary/1.parquet": row("a", 3), "gold/t/connection_id=a/connection_id=b/1.parquet": row("a", 4),
			"gold/t/connection_id=ab/1.parquet": row("ab", 5) + " UNION ALL " + row("a", 6), "silver/t/connection_id=a/1.parquet": row("a", 7),
		}
		want := map[string]string{"a": "t: {'n': 1, 'year': 2024}", "ab": "t: {'n': 5}"}
		for i, odd := range [][2]string{{"a/b", "a%2Fb"}, {"a*", "a*"}, {"a'b", "a%27b"}, {"a b", "a b"}, {"[a]", "%5Ba%5D"}, {"a?", "a%3F"}} {
			lake["gold/t/connection_id="+odd[1]+"/1.parquet"] = row(strings.ReplaceAll(odd[0], "'", "''"), 10+i)
			want[odd[0]] = fmt.Sprintf("t: {'n': %d}", 10+i)
		}
		b.Upload(t, lake.Into(t, t.TempDir()))
		for tenant, rows := range want {
			o := optionsFor(t, b)
			dataset, err := Open(t.Context(), b.Address, tenant, o)
			must(t, err)
			if wantRows(t, dataset, rows); len(mirrored(t, o.MirrorDir)) != 1 {
				t.Errorf("%q mirrored %q", tenant, mirrored(t, o.MirrorDir))
			}
		}
		for _, tenant := range []string{"*", "a/year=2024", "a/../connection_id=ab", "nobody"} {
			if _, err := Open(t.Context(), b.Address, tenant, optionsFor(t, b)); !strings.Contains(fmt.Sprint(err), "no Parquet file") {
				t.Errorf("%q gave %v", tenant, err)
			}
		}
	})
}

func TestAListingOfSeveralPages(t *testing.T) {
	t.Parallel()
	const count = 1050 // S3 sends 1,000 keys a page
	b, dir := buckettest.S3(t), files{"1.parquet": row("a", 1)}.Into(t, t.TempDir())
	content, err := os.ReadFile(filepath.Join(dir, "1.parquet"))
	must(t, err)
	many := files{}
	for i := range count {
		many[fmt.Sprintf("gold/t/connection_id=a/%d.parquet", i)] = string(content)
	}
	b.Upload(t, many.Into(t, t.TempDir()))
	dataset, err := Open(t.Context(), b.Address, "a", optionsFor(t, b))
	if must(t, err); dataset.Declared.Tables[0].Rows != count {
		t.Errorf("read %d rows", dataset.Declared.Tables[0].Rows)
	}
}

func TestOnlyATableThatChangedIsFetchedAgain(t *testing.T) {
	t.Parallel()
	buckettest.Each(t, func(t *testing.T, b buckettest.Bucket) {
		o := optionsFor(t, b)
		sync := func(added files, want string) {
			b.Upload(t, added.Into(t, t.TempDir()))
			dataset, err := Open(t.Context(), b.Address, "a", o)
			must(t, err)
			wantRows(t, dataset, want)
		}
		sync(files{"gold/s/connection_id=a/1.parquet": row("a", 1), "gold/t/connection_id=a/1.parquet": row("a", 2)}, "s: {'n': 1}; t: {'n': 2}")
		must(t, os.RemoveAll(o.MirrorDir))
		sync(files{"gold/t/connection_id=a/1.parquet": row("a", 3)}, "s: {'n': 1}; t: {'n': 3}")
		first := mirrored(t, o.MirrorDir)
		if len(first) != 1 {
			t.Fatalf("mirrored %q", first)
		}

		info, err := os.Stat(first[0])
		must(t, err)
		must(t, os.Chtimes(first[0], time.Time{}, time.Now().Add(-time.Hour)))
		o.MirrorBytes = info.Size() * 3 / 2
		sync(files{"gold/s/connection_id=a/1.parquet": row("a", 4)}, "s: {'n': 4}; t: {'n': 3}")
		if now := mirrored(t, o.MirrorDir); len(now) != 1 || now[0] == first[0] {
			t.Errorf("past its limit the mirror holds %q", now)
		}
		b.Upload(t, files{"gold/s/connection_id=a/2.parquet": row("a", 5)}.Into(t, t.TempDir()))
		if _, err := Open(t.Context(), b.Address, "a", o); !strings.Contains(fmt.Sprint(err), "ASSAY_LAKE_CACHE") {
			t.Errorf("a table past the limit gave %v", err)
		}
	})
}

func TestWrongCredentialsAreNamed(t *testing.T) {
	t.Parallel()
	buckettest.Each(t, func(t *testing.T, b buckettest.Bucket) {
		b.Env["AWS_SECRET_ACCESS_KEY"] = "wrong"
		b.Env["AZURE_STORAGE_CONNECTION_STRING"] += ";AccountKey=d3Jvbmc="
		if _, err := Open(t.Context(), b.Address, "a", optionsFor(t, b)); !strings.Contains(fmt.Sprint(err), "refused the credentials") {
			t.Errorf("got %v", err)
		}
	})
}

func TestABucketThatIsDownIsAnError(t *testing.T) {
	t.Parallel()
	for want, handler := range map[string]http.HandlerFunc{
		"status 503":           func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) },
		"could not be reached": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		server := httptest.NewServer(handler)
		t.Cleanup(server.Close)
		b := buckettest.Bucket{Env: map[string]string{"AWS_ACCESS_KEY_ID": "id", "AWS_SECRET_ACCESS_KEY": "hunter2", "AWS_ENDPOINT_URL": server.URL,
			"AZURE_STORAGE_CONNECTION_STRING": "AccountName=a;AccountKey=aHVudGVyMg==;BlobEndpoint=" + server.URL}}
		for _, address := range []string{"s3://lake", "azblob://lake"} {
			t.Run(address+" "+want, func(t *testing.T) {
				t.Parallel()
				if _, err := Open(t.Context(), address, "a", optionsFor(t, b)); !strings.Contains(fmt.Sprint(err), want) {
					t.Errorf("got %v", err)
				}
			})
		}
	}
}

func TestAnAddressNeverRepeatsASecret(t *testing.T) {
	t.Parallel()
	for _, address := range []string{"s3://id:hunter2@lake", "s3://lake?secret=hunter2", "s3://lake", "azblob://lake?sig=hunter2", "azblob://lake"} {
		_, err := Open(t.Context(), address, "a", optionsFor(t, buckettest.Bucket{}))
		if text := fmt.Sprint(err); !strings.Contains(text, "cannot be opened") || strings.Contains(text, "hunter2") {
			t.Errorf("%s gave %v", address, err)
		}
	}
}

func TestADamagedMirrorIsFetchedAgain(t *testing.T) {
	t.Parallel()
	for _, damage := range []func([]byte) []byte{
		func(b []byte) []byte { return b[:len(b)/2] },
		func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("ABCD"), []byte("ABCE")) }, // the number, which stays Parquet
	} {
		b := buckettest.S3(t)
		o := optionsFor(t, b)
		b.Upload(t, files{"gold/t/connection_id=a/1.parquet": row("a", 0x44434241)}.Into(t, t.TempDir()))
		_, err := Open(t.Context(), b.Address, "a", o)
		must(t, err)
		path := mirrored(t, o.MirrorDir)[0]
		content, err := os.ReadFile(path)
		must(t, err)
		if bytes.Equal(damage(content), content) {
			t.Fatal("the file was not damaged")
		}
		must(t, errors.Join(os.WriteFile(path, damage(content), 0o600), os.RemoveAll(o.CacheDir)))
		dataset, err := Open(t.Context(), b.Address, "a", o)
		must(t, err)
		wantRows(t, dataset, fmt.Sprintf("t: {'n': %d}", 0x44434241))
	}
}
