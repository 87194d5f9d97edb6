package main

import (
	"context"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/llm"
	"assay/internal/llm/llmtest"
	"assay/internal/source/database/databasetest"
	"assay/internal/store/storetest"
)

func smallDisk(t *testing.T) string {
	dir := t.TempDir()
	if said, err := exec.Command("mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", dir).CombinedOutput(); err != nil {
		t.Skipf("this user may not mount a tmpfs: %v %s", err, said)
	}
	t.Cleanup(func() {
		if said, err := exec.Command("umount", "--lazy", dir).CombinedOutput(); err != nil {
			t.Errorf("%v %s", err, said)
		}
	})
	return dir
}

// leaveRoom fills a disk but for some bytes, and returns the file that does so.
func leaveRoom(t *testing.T, dir string, room int) string {
	t.Helper()
	path := filepath.Join(dir, "filler")
	err := os.WriteFile(path, make([]byte, 64<<20), 0o600)
	info, statErr := os.Stat(path)
	if !errors.Is(err, syscall.ENOSPC) || statErr != nil || os.Truncate(path, max(info.Size()-int64(room), 0)) != nil {
		t.Fatalf("the disk was not filled: %v, %v", err, statErr)
	}
	return path
}

func TestAFullDiskIsToldAndEnds(t *testing.T) {
	t.Parallel()
	disk := smallDisk(t)
	s := apitest.Start(t, apitest.Options{Settings: app.Settings{Home: filepath.Join(disk, "home")}})
	admin := s.ByToken(s.Admin)
	first := admin.Post("/sources", stock(1, 10)).OK().Field("id")
	awaitReady(t, admin, first)
	server := s.HandOver("ASSAY_LOG=file")
	c, told := server.As(admin), 0
	passes := func(r *apitest.Response) bool {
		t.Helper()
		failed := r.Status >= http.StatusBadRequest || strings.Contains(r.Text, `"state":"failed"`)
		if failed && !strings.Contains(r.Text, "disk") {
			t.Errorf("a full disk gave %d %s", r.Status, r.Text)
		} else if failed {
			told++
		}
		return !failed
	}
	// Each amount of room lets the work get further before it fails.
	for _, room := range []int{0, 64 << 10, 256 << 10, 600 << 10, 900 << 10, 1400 << 10, 2200 << 10} {
		filler := leaveRoom(t, disk, room)
		upload := c.Post("/sources", stock(1, 20_000))
		for tries := 0; upload.Status < http.StatusBadRequest && upload.Field("state") == "importing" && tries < 100; tries++ {
			time.Sleep(20 * time.Millisecond) // With no room even for its failure, an import waits.
			upload = c.Get("/sources/" + upload.Field("id"))
		}
		passes(upload)
		for _, r := range []*apitest.Response{totalOf(c, first),
			c.Post("/ask", map[string]any{"sql": "SELECT sum(amount) FROM stock", "sources": []string{first}})} {
			if passes(r) && r.Field("tables.0.rows.0.0") != "55" {
				t.Errorf("a full disk gave %s", r.Text)
			}
		}

		if err := os.Remove(filler); err != nil {
			t.Fatal(err)
		}
		wantTotal(t, c, first, 55)
		if upload.Status < http.StatusBadRequest {
			path := "/sources/" + upload.Field("id")
			apitest.Eventually(t, "the import to end", func() bool { return c.Get(path).Field("state") != "importing" })
			if !passes(c.Get(path)) {
				c.Post(path+"/retry", nil).OK()
			}
			awaitReady(t, c, upload.Field("id"))
			wantTotal(t, c, upload.Field("id"), 20_000*20_001/2)
			c.Do(http.MethodDelete, path, nil).OK()
		}
	}
	if server.Kill(); told == 0 {
		t.Error("nothing failed")
	}
	server.Start()
	wantTotal(t, server.As(admin), first, 55)
}

func TestAHungModelHoldsUpNothingElseAndIsToldAndEnds(t *testing.T) {
	t.Parallel()
	asked := make(chan struct{}, 1)
	held := func(ctx context.Context, r llm.Request) (llm.Reply, error) {
		asked <- struct{}{}
		return llmtest.Hang()(ctx, r)
	}
	o := apitest.Options{Model: llmtest.New(held,
		llmtest.Call("plan", `{"intent":"data","steps":[{"query":{"measures":[{"agg":"sum","field":"amount"}]}}]}`))}
	o.Settings.Models.Timeout = 3 * time.Second
	c := apitest.Start(t, o).Admin
	source := c.Post("/sources", stock(1, 10)).OK().Field("id")
	awaitReady(t, c, source)

	question, ended := map[string]string{"question": "ponder the meaning of it"}, make(chan *apitest.Response)
	go func() { ended <- c.Post("/ask", question) }()
	<-asked
	wantTotal(t, c, source, 55)
	failure := (<-ended).Want(http.StatusInternalServerError).Problem()
	if !strings.Contains(failure.Remediation, "ASSAY_MODEL_TIMEOUT") {
		t.Errorf("a hung model gave %v", &failure)
	}
	if got := c.Post("/ask", question).OK().Field("tables.0.rows.0.0"); got != "55" {
		t.Errorf("the model's next answer is %s", got)
	}
}

func TestADatabaseThatDropsAwayIsToldAndComesBack(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	db.Exec("CREATE TABLE orders (amount int); INSERT INTO orders VALUES (10), (5)")
	address, relay := storetest.Relayed(t, db.URL)
	c := apitest.Start(t, apitest.Options{Serving: app.Serving{AllowNetworks: []string{"loopback"}}}).Admin
	source := c.Post("/sources/database", map[string]any{"connection": map[string]string{"url": address}}).OK().Field("id")
	awaitReady(t, c, source)
	wantTotal(t, c, source, 15)
	wantFailure := func(says string) {
		t.Helper()
		if failure := totalOf(c, source).Problem(); !strings.Contains(failure.Error(), says) {
			t.Errorf("got %v, want %q", &failure, says)
		}
	}

	relay.Cut()
	wantFailure("cannot connect to PostgreSQL")
	relay.Restore()
	wantTotal(t, c, source, 15)

	db.Exec("DROP TABLE orders")
	wantFailure("no longer exists")
	db.Exec("CREATE TABLE orders (amount int); INSERT INTO orders VALUES (7), (5)")
	wantTotal(t, c, source, 12)
}
