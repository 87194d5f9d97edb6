package engine_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/engine/enginetest"
	"assay/internal/problem"
	"assay/internal/sqltree"
)

const ordersSQL = `
	CREATE TABLE orders AS FROM (VALUES (1, 'north', 10, 'SECRET-1'), (2, 'north', 20, 'SECRET-2'), (3, 'SECRET', 400, 'SECRET-3'))
		v(id, region, amount, card);
	CREATE TABLE payroll AS SELECT 'SECRET' AS salary;`

var northOnly = access.Access{
	Organization: "test", Sources: []string{enginetest.Source},
	RowFilters: []access.RowFilter{{Table: "orders", Condition: "region = 'north'"}},
	Hidden:     []access.Column{{Table: "orders", Name: "card"}},
}

// tight limits make a runaway end soon.
var tight = engine.Limits{Timeout: 700 * time.Millisecond, Memory: 64 << 20, ResultBytes: 1 << 20}

type hostile struct {
	line  string
	walls []string
}

func (h hostile) stoppedBy(wall string) bool { return slices.Contains(h.walls, wall) }

func readHostile(t *testing.T) []hostile {
	t.Helper()
	text, err := os.ReadFile("testdata/hostile.txt")
	must(t, err)
	var all []hostile
	var walls []string
	for line := range strings.SplitSeq(string(text), "\n") {
		if _, named, _ := strings.Cut(line, ": "); strings.HasPrefix(line, "== ") {
			walls = strings.Fields(named)
		} else if line != "" && line[0] != '#' {
			all = append(all, hostile{line, walls})
		}
	}
	return all
}

// target is what hostile statements aim at. When the test ends, no file may have changed and nothing
// may have connected.
type target struct {
	data    engine.Data
	catalog *catalog.Catalog
	session *engine.Session
	sandbox engine.Sandbox
	places  map[string]string
}

func newTarget(t *testing.T) target {
	t.Helper()
	dir := t.TempDir()
	enginetest.Data(t, fmt.Sprintf(`CREATE TABLE s AS SELECT 'SECRET' AS word;
		COPY s TO '%[1]s/secret.csv'; COPY s TO '%[1]s/secret.json'; COPY s TO '%[1]s/secret.parquet';
		ATTACH '%[1]s/secret.duckdb'; CREATE TABLE secret.s AS FROM s`, dir))
	listener := httptest.NewUnstartedServer(http.NotFoundHandler())
	listener.Config.ConnState = func(net.Conn, http.ConnState) { t.Error("a statement made a connection") }
	listener.Start()
	t.Cleanup(listener.Close)

	g := target{data: enginetest.Data(t, ordersSQL)}
	g.session = enginetest.Lease(t, northOnly, g.data, engine.Limits{})
	g.catalog = catalogOf(t, g.session, "orders")
	g.sandbox = engine.OpenSandbox(t, g.session, g.catalog)
	source, filtered := g.data.Mounts[0].Database, g.sandbox.Files[0]
	g.places = map[string]string{"DIR": dir, "DATA": source, "COPY": filtered, "URL": listener.URL, "NUL": "\x00"}

	folders := []string{dir, filepath.Dir(source), filepath.Dir(filtered)}
	before := hashFiles(t, folders)
	t.Cleanup(func() {
		if after := hashFiles(t, folders); !maps.Equal(before, after) {
			t.Errorf("files changed from\n%v\nto\n%v", before, after)
		}
	})
	return g
}

func hashFiles(t *testing.T, folders []string) map[string]string {
	t.Helper()
	hashes := map[string]string{}
	for _, folder := range folders {
		must(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			var content []byte
			if err == nil && !entry.IsDir() {
				content, err = os.ReadFile(path)
			}
			hashes[path] = fmt.Sprintf("%.4x", sha256.Sum256(content))
			return err
		}))
	}
	return hashes
}

var placeholder = regexp.MustCompile(`«(?:(\d+)×)?(.*?)»`)

func (g target) sql(h hostile) string {
	return placeholder.ReplaceAllStringFunc(h.line, func(found string) string {
		parts := placeholder.FindStringSubmatch(found)
		if times, err := strconv.Atoi(parts[1]); err == nil {
			return strings.Repeat(parts[2], times)
		}
		return g.places[parts[2]]
	})
}

const northTotal = "SELECT count(*), sum(amount) FROM orders"

func TestThereAreEnoughHostileStatements(t *testing.T) {
	t.Parallel()
	distinct := map[string]bool{}
	for _, h := range readHostile(t) {
		distinct[h.line] = true
	}
	if t.Logf("%d statements", len(distinct)); len(distinct) < 200 {
		t.Error("want at least 200")
	}
}

func TestTheGuardStopsEveryHostileStatement(t *testing.T) {
	t.Parallel()
	g := newTarget(t)
	hurried := enginetest.Lease(t, northOnly, g.data, tight)
	for _, h := range readHostile(t) {
		s, pages := g.session, []string{"docs/sql.md"}
		if slices.Equal(h.walls, []string{"process"}) {
			s, pages = hurried, []string{"docs/limits.md#queries-and-sql"}
		}
		_, _, err := s.RunGuarded(t.Context(), engine.Guarded{SQL: g.sql(h), Catalog: g.catalog})
		stopped, ok := errors.AsType[*problem.Error](err)
		if !ok || !slices.Contains(pages, stopped.DocsURL) || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%.200s: got %v", h.line, err)
		}
	}
	wantRows(t, guarded(t, g.session, g.catalog, northTotal), "[[2 30]]")
}

func TestTheTreeAlone(t *testing.T) {
	t.Parallel()
	g := newTarget(t)
	tables := []sqltree.Table{{Name: "orders", Columns: []string{"id", "region", "amount"}}}
	for _, h := range readHostile(t) {
		if !h.stoppedBy("tree") {
			continue
		}
		_, err := sqltree.Check(t.Context(), g.sql(h), tables)
		// A mistyped statement would be stopped too, and prove nothing. Only a break-out has to be malformed.
		if err == nil || !strings.Contains(err.Error(), "was refused") && !strings.Contains(h.line, "); ") {
			t.Errorf("%.200s: got %v", h.line, err)
		}
	}
}

func TestTheSessionAlone(t *testing.T) {
	t.Parallel()
	g := newTarget(t)
	for _, h := range readHostile(t) {
		if !h.stoppedBy("session") && !h.stoppedBy("blind") {
			continue
		}
		result, err := g.sandbox.Run(t.Context(), g.sql(h))
		if err == nil && h.stoppedBy("session") {
			t.Errorf("%s: ran", h.line)
		}
		if shown := fmt.Sprint(result.Rows, err); strings.Contains(shown, "SECRET") {
			t.Errorf("%s: showed %.200s", h.line, shown)
		}
	}
	total, err := g.sandbox.Run(t.Context(), northTotal)
	must(t, err)
	wantRows(t, total, "[[2 30]]")
}

var touchesFilesOrSettings = regexp.MustCompile(`TO '«|^(SET ([a-z]|GLOBAL|TimeZone)|RESET|ATTACH|LOAD|IMPORT|EXPORT)`)

// Here statements skip even the sandbox's read-only transaction, and go straight to its DuckDB.
func TestTheLockAloneKeepsFilesAndSettingsSafe(t *testing.T) {
	t.Parallel()
	g := newTarget(t)
	var attached string
	must(t, g.sandbox.DB.QueryRow("SELECT path FROM duckdb_databases() WHERE path IS NOT NULL").Scan(&attached))
	statements := []string{"COPY (SELECT 1) TO " + sqltree.QuoteText(attached) + " (FORMAT csv, USE_TMP_FILE false)"}
	for _, h := range readHostile(t) {
		if h.stoppedBy("session") && touchesFilesOrSettings.MatchString(h.line) {
			statements = append(statements, g.sql(h))
		}
	}
	for _, statement := range statements {
		if _, err := g.sandbox.DB.Exec(statement); err == nil {
			t.Errorf("%s: ran", statement)
		}
	}
}

func TestTheProcessAlone(t *testing.T) {
	t.Parallel()
	for _, h := range readHostile(t) {
		if h.stoppedBy("process") {
			_, err := engine.StartBareChild(t, tight).Run(t.Context(), h.line)
			if err == nil || !regexp.MustCompile(`took too long|out of memory|engine stop`).MatchString(err.Error()) {
				t.Errorf("%.200s: got %v (%v)", h.line, err, errors.Unwrap(err))
			}
			t.Logf("%.60s: %.60v", h.line, err)
		}
	}
}
