package oversight_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/secret"
	"assay/internal/source/bucket/buckettest"
	"assay/internal/source/lake/laketest"
	"assay/internal/store"
	"assay/internal/store/storetest"
)

const marker = "Zqxmarker"

// install is one server on its home, or two on Postgres and a bucket.
type install struct {
	*apitest.Server
	t       *testing.T
	servers []*apitest.Server
	db      *store.Store
}

func eachInstall(t *testing.T, test func(*testing.T, install)) {
	t.Parallel()
	serving := app.Serving{AllowNetworks: []string{"loopback"}}
	t.Run("home", func(t *testing.T) {
		t.Parallel()
		s := apitest.Start(t, apitest.Options{Serving: serving})
		test(t, install{s, t, []*apitest.Server{s}, s.AuditLog.Store})
	})
	t.Run("postgres and a bucket", func(t *testing.T) {
		t.Parallel()
		database, bucket := storetest.PostgresURL(t), buckettest.S3(t)
		o := apitest.Options{Serving: serving,
			Settings: app.Settings{Shared: app.Shared{DatabaseURL: database, BucketURL: bucket.Address, Getenv: bucket.Getenv}}}
		o.Serving.SecretKeys = []string{strings.Repeat("key ", 10)}
		first := apitest.Start(t, o)
		o.Empty = true
		test(t, install{first, t, []*apitest.Server{first, apitest.Start(t, o)}, first.AuditLog.Store})
	})
}

// warm has every server fill its caches for a member.
func (i install) warm(member *apitest.Client) {
	for _, s := range i.servers {
		for _, request := range []object{{"question": "total amount by region"}, {"question": "What notice does termination need?"}} {
			s.SignIn(member.Caller).Post("/ask", request)
		}
	}
}

// traces lists where a text is, and the files of data that are not among those known. A cache may compress its text.
func (i install) traces(text string, known []string) (found []string) {
	holds := func(name, path string) {
		content, _ := os.ReadFile(path)
		isState := slices.Contains([]string{store.FileName, secret.FileName}, filepath.Base(path)) ||
			filepath.Base(filepath.Dir(path)) == "locks"
		if bytes.Contains(bytes.ToLower(content), bytes.ToLower([]byte(text))) || !isState && !slices.Contains(known, name) {
			found = append(found, name)
		}
	}
	copied := filepath.Join(i.t.TempDir(), store.FileName)
	_, err := i.db.Snapshot(i.t.Context(), copied)
	must(i.t, err)
	holds("the store", copied)
	stored, err := i.Files.List(i.t.Context(), "")
	must(i.t, err)
	for _, f := range stored {
		holds("stored "+f.Key, i.Files.Path(f.Key))
	}
	for _, s := range i.servers {
		_ = filepath.WalkDir(s.Home, func(path string, entry fs.DirEntry, err error) error {
			// Closing SQLite's files would drop this process's locks on them, so they are read once the server has stopped.
			if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), store.FileName) {
				holds(path, path)
			}
			return nil
		})
	}
	return found
}

func (i install) wantNoTrace(text string, known []string) {
	i.t.Helper()
	var left []string
	defer func() {
		if len(left) > 0 {
			i.t.Errorf("%s is left in %v", text, left)
		}
	}()
	apitest.Eventually(i.t, "the removal", func() bool {
		left = i.traces(text, known)
		time.Sleep(time.Duration(min(len(left), 1)) * 500 * time.Millisecond)
		return len(left) == 0
	})
	// The test's own connection keeps the journal from being folded in and removed.
	reader := store.InHome(i.Home)
	defer reader.Close()
	_, err := store.Rows(i.t.Context(), reader, func(id *string) []any { return []any{id} }, "SELECT id FROM organizations")
	must(i.t, err)
	i.Stop()
	files, _ := filepath.Glob(filepath.Join(i.Home, store.FileName+"*"))
	for _, file := range files {
		if content, _ := os.ReadFile(file); bytes.Contains(bytes.ToLower(content), bytes.ToLower([]byte(text))) {
			left = append(left, file)
		}
	}
}

func TestADeletedSourceLeavesNoTrace(t *testing.T) {
	eachInstall(t, func(t *testing.T, i install) {
		before := i.traces(marker, nil)
		f := i.Admin.Furnish(marker)
		i.warm(i.Admin)
		if found := i.traces(marker, before); !slices.Contains(found, "the store") ||
			!strings.Contains(fmt.Sprint(found), "visible") || !strings.Contains(fmt.Sprint(found), "stored ") {
			t.Fatalf("the search finds only %v", found)
		}
		for _, id := range []string{f.Orders, f.Papers} {
			i.Admin.Do(http.MethodDelete, "/sources/"+id, nil).OK()
		}
		i.wantNoTrace(marker, before)
	})
}

func TestADeletedOrganizationLeavesNoTraceAndTakesNothingElse(t *testing.T) {
	eachInstall(t, func(t *testing.T, i install) {
		kept := i.Admin.Upload(apitest.Files{"orders.csv": ordersCSV})
		i.warm(i.Admin)
		before, gone := i.traces(marker, nil), i.Outsider.Caller.Organization
		owner, err := i.Accounts.AddMember(t.Context(), gone,
			auth.Newcomer{Name: marker, Email: marker + "@example.com", Password: password, Role: auth.Admin})
		must(t, err)
		admin := i.SignIn(owner)
		admin.Furnish(marker)
		admin.Post("/ask", object{"question": "what about " + marker})
		_, err = i.BindLake(t.Context(), gone, laketest.Sale("acme", "first", 10).Into(t, t.TempDir()), "acme", false)
		must(t, err)
		i.warm(admin)

		for _, wrong := range []object{{"name": "second", "password": password}, {"name": "Second"}, {"name": "Second",
			"password": "guess"}} {
			admin.Post("/organization/delete", wrong).Want(http.StatusBadRequest)
		}
		admin.Post("/organization/delete", object{"name": "Second", "password": password}).OK()
		i.Outsider.Get("/me").Want(http.StatusUnauthorized)
		must(t, i.Record(t.Context(), owner.Actor(), auditlog.Event{Action: auditlog.Asked})) // as by work that was in progress
		must(t, i.Sources.EmptyDeleted(t.Context()))
		for _, table := range store.OrganizationTables() {
			rows, err := store.Rows(t.Context(), i.db, func(id *string) []any { return []any{id} },
				fmt.Sprintf("SELECT organization FROM %s WHERE organization = $1", table), gone)
			if err != nil || len(rows) > 0 && table != "deleted_sources" {
				t.Errorf("%s has %d rows: %v", table, len(rows), err)
			}
		}
		wantText(t, i.Admin.Post("/ask", object{"question": "total amount"}).OK(), "[[1020]]")
		i.wantNoTrace(marker, slices.Concat(before, slices.DeleteFunc(i.traces(marker, before),
			func(path string) bool { return !strings.Contains(path, kept) })))
	})
}

func TestAnAdminWithNoPasswordMustHaveJustSignedIn(t *testing.T) {
	t.Parallel()
	var c clock
	s := apitest.Start(t, apitest.Options{Serving: app.Serving{Now: c.now}})
	c.pass(11 * time.Minute)
	form := object{"name": "My organization"}
	s.Admin.Post("/organization/delete", form).Want(http.StatusConflict)
	s.SignIn(s.Admin.Caller).Post("/organization/delete", form).OK()

	// The first organization is made anew, and what it then stores stays.
	_, err := s.Accounts.CommandLine(t.Context())
	must(t, err)
	next := s.Join(auth.FirstOrganization, "Next", auth.Admin)
	must(t, s.Sources.EmptyDeleted(t.Context()))
	wantTold(t, next, "action=access", "access.member_joined|Next|server|next@example.com|map[role:admin]")
}

func TestTheOperatorDeletesAnOrganizationWithItsMirrorAndItsDemo(t *testing.T) {
	lake := buckettest.S3(t)
	for name, value := range lake.Env {
		t.Setenv(name, value)
	}
	lake.Upload(t, laketest.Sale("acme", "first", 10).Into(t, t.TempDir()))
	s := apitest.Start(t, apitest.Options{})
	i, gone := install{s, t, []*apitest.Server{s}, s.AuditLog.Store}, s.Outsider.Caller.Organization
	before := i.traces(marker, nil)
	_, err := s.BindLake(t.Context(), gone, lake.Address, "acme", false)
	must(t, err)
	demo := s.Outsider.Post("/sources/demo", nil).OK().Field("id")
	apitest.Eventually(t, "the demo", func() bool { return s.Outsider.Get("/sources/"+demo).Field("state") == "ready" })
	if found := fmt.Sprint(i.traces(marker, before)); !strings.Contains(found, "/mirror/") || !strings.Contains(found, "/demo/") {
		t.Fatalf("the search finds only %s", found)
	}
	if s.DeleteOrganization(t.Context(), gone, "My organization") == nil {
		t.Fatal("another's name confirmed it")
	}
	must(t, s.DeleteOrganization(t.Context(), gone, "Second"))
	i.wantNoTrace(marker, before)
}
