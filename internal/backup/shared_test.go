package backup_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/backup"
	"assay/internal/llm/llmtest"
	"assay/internal/source/bucket/buckettest"
	"assay/internal/store"
	"assay/internal/store/storetest"
)

var keys = []string{"a-key-of-thirty-two-characters-or-more"}

func emptyCluster(t *testing.T) app.Settings {
	database, bucket := storetest.PostgresURL(t), buckettest.S3(t)
	return app.Settings{Home: t.TempDir(), Shared: app.Shared{DatabaseURL: database, BucketURL: bucket.Address,
		Getenv: bucket.Getenv}}
}

func backUp(t *testing.T, settings app.Settings, keys []string) (string, error) {
	archive := filepath.Join(t.TempDir(), "backup.zip")
	h, err := app.HomeToBackUp(settings, keys)
	if err == nil {
		_, err = h.Write(t.Context(), archive, false, time.Now())
	}
	if _, absent := os.Stat(archive); err != nil && absent == nil {
		t.Errorf("a backup that failed left a file: %v", err)
	}
	return archive, err
}

func TestPostgresAndItsBucketAreBackedUpWhole(t *testing.T) {
	t.Parallel()
	settings, serving := emptyCluster(t), reaching
	serving.SecretKeys = keys
	s := apitest.Start(t, apitest.Options{Settings: settings, Serving: serving})
	f := furnish(t, s)
	archive, err := backUp(t, settings, keys)
	must(t, err)

	otherBucket := settings
	otherBucket.Shared.BucketURL = emptyCluster(t).Shared.BucketURL
	for says, c := range map[string]struct {
		settings app.Settings
		keys     []string
	}{
		"kept its state in Postgres": {app.Settings{Home: settings.Home}, keys},
		"is not the one that holds":  {otherBucket, keys},
		"lacks the key":              {settings, []string{keys[0] + "?"}},
		"KEY is not set":             {settings, nil},
		"never stored anything":      {emptyCluster(t), keys},
	} {
		if _, err := backUp(t, c.settings, c.keys); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
	if _, _, err := app.Restore(t.Context(), settings, keys, archive, backup.Key{}); err == nil || !strings.Contains(err.Error(),
		"not empty") {
		t.Errorf("a restore over an install gave %v", err)
	}
	for _, fresh := range []app.Settings{{Home: t.TempDir()}, emptyCluster(t)} {
		_, _, err := app.Restore(t.Context(), fresh, keys, archive, backup.Key{})
		must(t, err)
		wantWhole(t, apitest.Options{Settings: fresh, Serving: serving}, f)
	}
}

func TestABackupOfPostgresHoldsItsVectorsAndItsUnfinishedJobs(t *testing.T) {
	t.Parallel()
	embeddings := llmtest.NewEmbeddingServer(func(string) []int { return []int{1, 0} })
	defer embeddings.Close()
	o := apitest.Options{Settings: emptyCluster(t), Serving: app.Serving{SecretKeys: keys}}
	o.Settings.Models = app.Models{Embedding: "compatible/small", EmbeddingURL: embeddings.URL}
	s := apitest.Start(t, o)
	hasVectors, err := store.Rows(t.Context(), s.AuditLog.Store, func(name *string) []any { return []any{name} },
		"SELECT name FROM pg_available_extensions WHERE name = 'vector'")
	if must(t, err); len(hasVectors) == 0 {
		t.Skip("Postgres lacks pgvector")
	}
	s.Admin.Upload(apitest.Files{"terms.md": "# Terms\n\nTermination needs notice.\n"})
	s.Stop()
	o.Empty, o.Serving.NoJobs = true, true
	waiting := apitest.Start(t, o).SignIn(s.Admin.Caller).Post("/sources",
		apitest.Files{"a.csv": "team,seats\nA,5\n"}).OK().Field("id")
	archive, err := backUp(t, o.Settings, keys)
	must(t, err)

	home := app.Settings{Home: t.TempDir()}
	_, _, err = app.Restore(t.Context(), home, keys, archive, backup.Key{})
	must(t, err)
	restored := apitest.Start(t, apitest.Options{Empty: true, Settings: home, Serving: app.Serving{SecretKeys: keys}})
	admin := restored.SignIn(s.Admin.Caller)
	apitest.Eventually(t, "the import", func() bool { return admin.Get("/sources/"+waiting).Field("state") == "ready" })
	vectors, err := store.Rows(t.Context(), restored.AuditLog.Store, func(hex *string) []any { return []any{hex} },
		"SELECT hex(floats) FROM passage_vectors")
	if err != nil || len(vectors) != 1 || vectors[0] != "0000803F00000000" {
		t.Errorf("the vectors are %v: %v", vectors, err)
	}
}
