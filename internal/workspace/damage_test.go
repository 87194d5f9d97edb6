package workspace_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"assay/internal/answer"
	"assay/internal/plan"
	"assay/internal/source/lake/laketest"
	"assay/internal/store/storetest"
	"assay/internal/workspace"
)

var damages = map[string]func([]byte) []byte{
	"cut off": func(b []byte) []byte { return b[:len(b)/2] },
	"overwritten": func(b []byte) []byte {
		copy(b[len(b)/3:], bytes.Repeat([]byte{'7'}, len(b)/3))
		return b
	},
	"misspelt": func(b []byte) []byte {
		return []byte(strings.NewReplacer("North", "Nurth", "amount", "amuunt").Replace(string(b)))
	},
	"gone": nil,
}

func spoil(t *testing.T, dir string, damage func([]byte) []byte) {
	t.Helper()
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if damage == nil {
			return os.Remove(path)
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(path, damage(content), 0o600)
	})
	if err != nil {
		t.Fatal(err)
	}
}

func month(n int) laketest.Files {
	const rows = "day,region,amount\n2024-0%[1]d-13,North,10\n2024-0%[1]d-14,South,5\n"
	return laketest.Files{fmt.Sprintf("sales_2024_0%d.csv", n): fmt.Sprintf(rows, n)}
}

func TestADamagedCacheIsBuiltAgainAndGivesNoWrongFigure(t *testing.T) {
	t.Parallel()
	rows := laketest.Files{"sales.parquet": "SELECT * FROM (VALUES ('North', 10), ('South', 5)) t(region, amount)"}
	other := laketest.Files{"gold/visits/connection_id=a/2.parquet": "SELECT 'a' AS connection_id, 1 AS guests"}
	for kind, c := range map[string]struct {
		before        []laketest.Files
		added         laketest.Files
		tenant, north string
	}{
		"a file":             {before: []laketest.Files{{"sales.csv": "region,amount\nNorth,10\nSouth,5\n"}}, north: "10"},
		"a stack that grows": {before: []laketest.Files{month(1), month(2)}, added: month(3), north: "30"},
		"Parquet":            {before: []laketest.Files{rows}, north: "10"},
		"a lake that syncs":  {before: []laketest.Files{laketest.Sale("a", "1", 10)}, added: other, tenant: "a", north: "10"},
	} {
		for name, damage := range damages {
			t.Run(kind+", "+name, func(t *testing.T) {
				t.Parallel()
				folder := t.TempDir()
				config := workspace.Config{CacheDir: t.TempDir(), Store: storetest.SQLite(t)(), Log: quiet, Now: time.Now}
				for _, files := range c.before {
					files.Into(t, folder)
				}
				s := at("s", folder)
				s.Origin = workspace.Named{Files: s.Origin.(workspace.Files), Tenant: c.tenant}
				running := workspace.NewPool(config)
				defer running.Close()
				askNorth(t, running, s, "")
				spoil(t, config.CacheDir, damage)
				if c.added != nil {
					c.added.Into(t, folder)
					s.Revision = "2"
				}
				askNorth(t, running, s, c.north)

				spoil(t, config.CacheDir, damage)
				started := workspace.NewPool(config)
				defer started.Close()
				askNorth(t, started, s, c.north)
			})
		}
	}
}

// askNorth asks in words and in SQL, and lets each fail once if it says why.
func askNorth(t *testing.T, pool *workspace.Pool, s workspace.Source, want string) {
	t.Helper()
	for _, ask := range []func(desk) answer.Answer{
		func(d desk) answer.Answer { return d.ask("total amount in north") },
		func(d desk) answer.Answer {
			const sql = "SELECT sum(amount)::INT FROM sales WHERE region = 'North'"
			return d.analyst().Run(t.Context(), plan.Plan{Steps: []plan.Step{{ID: "main", SQL: sql}}})
		},
	} {
		try := func() answer.Answer {
			d := open(t, pool, s)
			defer d.Release()
			return ask(d)
		}
		got := try()
		if got.Status == answer.Failed && strings.Contains(got.Error.Cause, "was damaged") {
			got = try()
		}
		if want != "" {
			expect(t, got, "[["+want+"]]")
		}
	}
}
