package sources_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/auth"
	"assay/internal/registry"
	"assay/internal/source/bucket/buckettest"
	"assay/internal/source/lake/laketest"
)

func bind(t *testing.T, s *apitest.Server, address string) (path string) {
	t.Helper()
	id, err := s.BindLake(t.Context(), auth.FirstOrganization, address, "acme", false)
	if err != nil {
		t.Fatal(err)
	}
	return "/sources/" + id
}

// startAhead starts a server whose clock the test can put forward.
func startAhead(t *testing.T) (s *apitest.Server, pass func(time.Duration)) {
	var ahead atomic.Int64
	now := func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) }
	return apitest.Start(t, apitest.Options{Serving: app.Serving{Now: now}}), func(d time.Duration) { ahead.Add(int64(d)) }
}

func TestALakeIsBoundSyncedAndUnbound(t *testing.T) {
	t.Parallel()
	eachStore(t, func(t *testing.T, s *apitest.Server) {
		lake := laketest.Sale("acme", "first", 10).Into(t, t.TempDir())
		path := bind(t, s, lake)
		if again := bind(t, s, lake+"/"); again != path {
			t.Errorf("binding again made %s beside %s", again, path)
		}
		wantRows(t, ask(t, s, s.Viewer, "total amount"), "[[10]]")
		laketest.Sale("acme", "second", 20).Into(t, lake)
		wantRows(t, ask(t, s, s.Viewer, "total amount"), "[[10]]")

		var synced registry.Detail
		reply := s.Member.Post(path+"/sync", nil).OK()
		reply.Into(&synced)
		wantRows(t, ask(t, s, s.Viewer, "total amount"), "[[30]]")
		written, err := os.Stat(lake + "/gold/sales/connection_id=acme/second.parquet")
		if f := synced.Lake; err != nil || f.Tenant != "acme" || f.Behind || f.RefreshSeconds != 300 ||
			strings.Contains(reply.Text, lake) ||
			!f.NewestFileAt.Equal(written.ModTime().Truncate(time.Microsecond)) || f.CheckedAt.Before(f.NewestFileAt) {
			t.Errorf("after a sync: %s (%v)", reply.Text, err)
		}

		other := s.Outsider.Caller.Organization
		_, err = s.BindLake(t.Context(), other, lake+"/gold", "acme", false)
		wantText(t, err, `It is bound to the organization "local"`)
		if _, err = s.BindLake(t.Context(), other, lake, "acme", true); err != nil {
			t.Fatal(err)
		}

		s.Admin.Do(http.MethodDelete, path, nil).Want(http.StatusForbidden)
		s.Admin.Do(http.MethodPut, path+"/sharing", registry.Sharing{}).OK()
		s.Member.Get(path).Want(http.StatusNotFound)
		s.Admin.Do(http.MethodPut, path+"/sharing", registry.Sharing{Everyone: true}).OK()

		if err := s.Sources.Unbind(t.Context(), auth.FirstOrganization, "acme", ""); err != nil {
			t.Fatal(err)
		}
		s.Admin.Get(path).Want(http.StatusNotFound)
		wantRows(t, ask(t, s, s.Outsider, "total amount"), "[[30]]")
	})
}

func TestAFolderIsFollowedAsItsFilesArriveAndGo(t *testing.T) {
	t.Parallel()
	s, pass := startAhead(t)
	lake := laketest.Sale("acme", "first", 10).Into(t, t.TempDir())
	path := bind(t, s, lake)
	laketest.Sale("acme", "second", 20).Into(t, lake)
	waiting := ask(t, s, s.Viewer, "total amount")
	wantRows(t, waiting, "[[10]]")
	wantText(t, waiting.Warnings, "A sync is under way")
	wantText(t, s.Viewer.Get(path).Field("lake.behind"), "true")

	for _, name := range []string{"first", "second"} {
		file := lake + "/gold/sales/connection_id=acme/" + name + ".parquet"
		if err := os.Chtimes(file, time.Time{}, time.Now().Add(-time.Minute)); err != nil {
			t.Fatal(err)
		}
	}
	pass(300 * time.Second)
	wantRows(t, ask(t, s, s.Viewer, "total amount"), "[[30]]")

	if err := os.RemoveAll(lake); err != nil {
		t.Fatal(err)
	}
	pass(300 * time.Second)
	gone := s.Viewer.Post("/ask", map[string]string{"question": "total amount"}).Want(http.StatusInternalServerError)
	if wantText(t, gone.Text, "cannot list"); strings.Contains(gone.Text, lake) {
		t.Errorf("a path on the server is shown: %s", gone.Text)
	}
}

func TestABucketIsListedOnceAnIntervalAndNeverPassesForEmpty(t *testing.T) {
	b := buckettest.S3(t)
	for name, value := range b.Env {
		t.Setenv(name, value)
	}
	b.Upload(t, laketest.Sale("acme", "first", 10).Into(t, t.TempDir()))
	folder, endpoint, _ := strings.Cut(b.Address, "?endpoint=")
	behind, err := url.Parse(endpoint)
	if err != nil {
		t.Fatal(err)
	}
	var requests atomic.Int64
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		httputil.NewSingleHostReverseProxy(behind).ServeHTTP(w, r)
	}))
	defer front.Close()
	s, pass := startAhead(t)
	path := bind(t, s, folder+"?endpoint="+front.URL)
	upload(t, s, s.Member, apitest.Files{"staff.csv": "team,seats\nA,5\nB,6\n"})
	question := map[string]string{"question": "total amount"}

	wantRows(t, ask(t, s, s.Member, "total amount"), "[[10]]")
	cold := requests.Load()
	wantRows(t, ask(t, s, s.Member, "amount by region"), "[[North 10]]")
	if s.Member.Get(path + "/preview").OK(); requests.Load() != cold {
		t.Errorf("warm questions sent %d requests", requests.Load()-cold)
	}

	front.Close()
	pass(300 * time.Second)
	for _, user := range []*apitest.Client{s.Viewer, s.Member} { // with the lake alone, and beside an upload
		failed := user.Post("/ask", question).Want(http.StatusInternalServerError)
		if wantText(t, failed.Text, "It could not be reached"); strings.Contains(failed.Text, "s3://") {
			t.Errorf("the address is shown: %s", failed.Text)
		}
	}
	wantText(t, ask(t, s, s.Member, "total seats").Warnings, "acme")
	wantText(t, s.Member.Get(path).Field("lake.problem.cause"), "It could not be reached")

	if err := s.Sources.Unbind(t.Context(), auth.FirstOrganization, "acme", ""); err != nil {
		t.Fatal(err)
	}
	if left, err := os.ReadDir(filepath.Join(s.Home, "cache", "mirror")); err != nil || len(left) > 0 {
		t.Errorf("the mirror still holds %v (%v)", left, err)
	}
}

func TestATenantThatIsBoundAgainKeepsItsMirror(t *testing.T) {
	b := buckettest.S3(t)
	for name, value := range b.Env {
		t.Setenv(name, value)
	}
	b.Upload(t, laketest.Sale("acme", "first", 10).Into(t, t.TempDir()))
	s, _ := startAhead(t)
	bind(t, s, b.Address)
	if err := s.Sources.Unbind(t.Context(), auth.FirstOrganization, "acme", ""); err != nil {
		t.Fatal(err)
	}
	bind(t, s, b.Address)
	wantRows(t, ask(t, s, s.Member, "total amount"), "[[10]]")
	// This goes over all that was deleted lately, as a chore does every few seconds.
	if err := s.Sources.DeleteOrganization(t.Context(), s.Outsider.Caller.Organization); err != nil {
		t.Fatal(err)
	}
	if left, err := os.ReadDir(filepath.Join(s.Home, "cache", "mirror")); err != nil || len(left) == 0 {
		t.Errorf("the mirror is empty (%v)", err)
	}
}
