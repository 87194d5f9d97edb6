package main

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/source/database/databasetest"
)

func TestACopyThatIsKilledLeavesTheLastOneAnswering(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	// Reading the view waits while the test holds the lock, by when the table has been copied.
	db.Exec(`CREATE TABLE orders (amount int); INSERT INTO orders VALUES (10);
		CREATE VIEW waits AS SELECT 1 AS gate FROM pg_advisory_xact_lock_shared(1)`)
	s := apitest.Start(t, apitest.Options{Serving: app.Serving{AllowNetworks: []string{"loopback"}}})
	path := "/sources/" + s.Admin.Post("/sources/database", map[string]any{"connection": map[string]string{"url": db.URL},
		"copy": map[string]int{"every_minutes": 60}}).OK().Field("id")
	admin := s.ByToken(s.Admin)
	p := s.HandOver("ASSAY_ALLOW_NETWORKS=loopback")
	isReady := func() bool { return p.As(admin).Get(path).Field("state") == "ready" }
	wantTotal := func(want string) {
		t.Helper()
		got := p.As(admin).Post("/ask", map[string]string{"question": "total amount"}).OK().Field("tables.0.rows.0.0")
		if got != want {
			t.Errorf("the total is %s, want %s", got, want)
		}
	}
	apitest.Eventually(t, "the first copy", isReady)

	gate, err := db.Admin.Begin()
	if err == nil {
		_, err = gate.Exec("SELECT pg_advisory_xact_lock(1)")
	}
	if err != nil {
		t.Fatal(err)
	}
	db.Exec("INSERT INTO orders VALUES (5)")
	p.As(admin).Do(http.MethodPost, path+"/sync", nil).OK()
	apitest.Eventually(t, "the copy to wait", func() (waits bool) {
		_ = db.Admin.QueryRow("SELECT count(*) > 0 FROM pg_stat_activity WHERE datname = $1 AND wait_event = 'advisory'",
			db.Name).Scan(&waits)
		return waits
	})
	p.Kill()
	// With no cache it is as another server would be.
	if err := os.RemoveAll(filepath.Join(s.Home, "cache")); err != nil {
		t.Fatal(err)
	}
	p.Start()
	wantTotal("10")
	if err := gate.Rollback(); err != nil {
		t.Fatal(err)
	}
	apitest.Eventually(t, "the copy to be made again", isReady)
	wantTotal("15")
}
