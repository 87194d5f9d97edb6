package main

import (
	"bufio"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/source/bucket/buckettest"
	"assay/internal/store/storetest"
)

const clusterKey = "a-key-of-thirty-two-characters-or-more"

// cluster is an empty Postgres schema and an empty bucket.
type cluster struct {
	t        *testing.T
	database string
	bucket   buckettest.Bucket
}

func newCluster(t *testing.T) *cluster {
	return &cluster{t, storetest.PostgresURL(t), buckettest.S3(t)}
}

// options start a server of the cluster in this process.
func (c *cluster) options() apitest.Options {
	return apitest.Options{Serving: app.Serving{SecretKeys: []string{clusterKey}},
		Settings: app.Settings{Shared: app.Shared{DatabaseURL: c.database, BucketURL: c.bucket.Address, Getenv: c.bucket.Getenv}}}
}

// env is that of a process of the cluster on a machine of its own.
func (c *cluster) env(more ...string) []string {
	env := []string{"PATH=" + os.Getenv("PATH"), "ASSAY_HOME=" + c.t.TempDir(), "ASSAY_DATABASE_URL=" + c.database,
		"ASSAY_BUCKET_URL=" + c.bucket.Address, "ASSAY_SECRET_KEY=" + clusterKey, "ASSAY_LOG=stderr"}
	for name, value := range c.bucket.Env {
		env = append(env, name+"="+value)
	}
	return append(env, more...)
}

// wantRun runs a command that ends by itself, and checks what it says.
func (c *cluster) wantRun(env []string, code int, says string, args ...string) string {
	c.t.Helper()
	command := exec.CommandContext(c.t.Context(), "assay", args...)
	command.Env = c.env(env...)
	output, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != code || !strings.Contains(strings.Join(strings.Fields(string(output)), " "), says) {
		c.t.Fatalf("assay %v with %v gave %v and %s, want %q", args, env, command.ProcessState, output, says)
	}
	c.wantNoCredentials(string(output))
	return string(output)
}

func (c *cluster) wantNoCredentials(text string) {
	c.t.Helper()
	u, _ := url.Parse(c.database)
	password, _ := u.User.Password()
	for _, secret := range []string{password, c.bucket.Env["AWS_SECRET_ACCESS_KEY"], clusterKey} {
		if strings.Contains(text, secret) {
			c.t.Errorf("a credential is shown in %s", text)
		}
	}
}

func awaitReady(t *testing.T, c *apitest.Client, source string) {
	t.Helper()
	apitest.Eventually(t, "the import", func() bool { return c.Get("/sources/"+source).Field("state") == "ready" })
}

func totalOf(c *apitest.Client, source string) *apitest.Response {
	return c.Post("/ask", map[string]any{"question": "total amount", "sources": []string{source}})
}

func wantTotal(t *testing.T, c *apitest.Client, source string, want int) {
	t.Helper()
	if got := totalOf(c, source).OK().Field("tables.0.rows.0.0"); got != fmt.Sprint(want) {
		t.Errorf("the total of %s is %s, want %d", source, got, want)
	}
}

func TestHalfSafeSettingsAreRefused(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	token := strings.TrimSpace(c.wantRun(nil, 0, "assay_", "token", "create"))
	o := c.options()
	o.Empty = true
	apitest.Start(t, o).Stranger.With("Authorization", "Bearer "+token).Get("/me").OK()
	for setting, says := range map[string]string{
		"ASSAY_BUCKET_URL=":                            "an upload would reach one server only",
		"ASSAY_DATABASE_URL=":                          "no other server would know of the files",
		"ASSAY_SECRET_KEY=":                            "each server would make a key of its own",
		"ASSAY_SECRET_KEY=" + strings.Repeat("k", 32):  "lacks the key",
		"ASSAY_BUCKET_URL=" + buckettest.S3(t).Address: "not the one that holds this database's files",
	} {
		c.wantRun([]string{setting}, 2, says, "serve", "--listen", "127.0.0.1:0")
	}
	c.wantRun(nil, 2, "lie on this machine alone", "serve", "--listen", "127.0.0.1:0", "orders.csv")
	c.wantRun(nil, 2, "ASSAY_PUBLIC_URL", "worker")
}

func TestAnInstallMovesAndAWorkerTakesUpItsJobs(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	s := apitest.Start(t, apitest.Options{})
	member, home := s.ByToken(s.Member), []string{"ASSAY_HOME=" + s.Home}
	imported := member.Post("/sources", stock(1, 10)).OK().Field("id")
	awaitReady(t, member, imported)
	thread := totalOf(member, imported).OK().Field("thread_id")
	s.Admin.Post("/channels", map[string]string{"kind": "webhook", "name": "Ops", "url": "https://hooks.example.com/1"}).OK()
	s.Stop()
	idle := apitest.Start(t, apitest.Options{Empty: true, Settings: app.Settings{Home: s.Home}, Serving: app.Serving{NoJobs: true}})
	waiting := idle.SignIn(member.Caller).Post("/sources", stock(1, 4)).OK().Field("id")
	c.wantRun(home, 1, "A server is running", "move")
	idle.Stop()

	c.wantRun(home, 0, "1 unfinished jobs 2 files", "move")
	c.wantRun(home, 1, "Postgres is not empty", "move")
	c.wantRun(nil, 2, "lacks the key", "serve", "--listen", "127.0.0.1:0")
	key, _ := os.ReadFile(filepath.Join(s.Home, "secret.key"))
	withKey := "ASSAY_SECRET_KEY=" + string(key)
	moved := s.HandOver(c.env(withKey, "ASSAY_NO_JOBS=true")...).As(member)
	wantTotal(t, moved, imported, 55)
	if got := moved.Get("/threads/" + thread).OK().Field("turns.0.answer.tables.0.rows.0.0"); got != "55" {
		t.Errorf("the stored answer has %s", got)
	}
	if state := moved.Get("/sources/" + waiting).Field("state"); state != "importing" {
		t.Errorf("with no worker, the source is %s", state)
	}

	worker := exec.Command("assay", "worker")
	worker.Env = c.env(withKey, "ASSAY_PUBLIC_URL=https://assay.example.com")
	output, _ := worker.StdoutPipe()
	if err := worker.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		if _ = worker.Process.Signal(os.Interrupt); worker.Wait() != nil {
			t.Errorf("the worker ended with %v", worker.ProcessState)
		}
	}()
	if line, err := bufio.NewReader(output).ReadString('\n'); err != nil {
		t.Fatal(line, err)
	}
	awaitReady(t, moved, waiting)
	wantTotal(t, moved, waiting, 10)
}

func TestAnOutageOfPostgresOrTheBucketIsToldAndEnds(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	var database *storetest.Relay
	c.database, database = storetest.Relayed(t, c.database)
	address, endpoint, _ := strings.Cut(c.bucket.Address, "http://")
	bucket := storetest.NewRelay(t, endpoint)
	c.bucket.Address = address + "http://" + bucket.Address
	s, o := apitest.Start(t, c.options()), c.options()
	o.Empty, o.Serving.NoJobs = true, true
	other := apitest.Start(t, o)
	cold, source := other.SignIn(s.Member.Caller), s.Member.Post("/sources", stock(1, 10)).OK().Field("id")
	awaitReady(t, s.Member, source)
	wantFailure := func(r *apitest.Response, says string) {
		t.Helper()
		if c.wantNoCredentials(r.Text); r.Status < http.StatusInternalServerError || !strings.Contains(r.Text, says) {
			t.Errorf("got %d %s, want %q", r.Status, r.Text, says)
		}
	}

	bucket.Cut()
	wantFailure(s.Member.Post("/sources", stock(1, 4)), "The bucket that holds Assay's files could not be used")
	wantFailure(totalOf(cold, source), "The bucket that holds Assay's files could not be used")
	wantTotal(t, s.Member, source, 55)
	bucket.Restore()
	wantTotal(t, cold, source, 55)

	database.Cut()
	wantFailure(totalOf(cold, source), "Postgres could not be reached")
	cold.DoAt(http.MethodGet, "/healthz", nil).Want(http.StatusServiceUnavailable)
	database.Restore()
	apitest.Eventually(t, "the recovery", func() bool { return totalOf(cold, source).Status == http.StatusOK })
	later := cold.Post("/sources", stock(1, 4)).OK().Field("id")
	awaitReady(t, cold, later)
	wantTotal(t, cold, later, 10)

	s.Member.Do(http.MethodDelete, "/sources/"+source, nil).OK()
	totalOf(cold, source).Want(http.StatusNotFound)
	apitest.Eventually(t, "the other server's caches to go", func() bool {
		imports, _ := filepath.Glob(filepath.Join(other.Home, "cache", "sources", source))
		copies, _ := filepath.Glob(filepath.Join(other.Home, "cache", "bucket", "sources", source))
		return len(imports)+len(copies) == 0
	})
	if left, err := s.Files.List(t.Context(), "sources/"+source); len(left) > 0 || err != nil {
		t.Errorf("the bucket keeps %v, %v", left, err)
	}
	c.wantNoCredentials(s.Logged() + other.Logged())
}
