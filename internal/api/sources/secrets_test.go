package sources_test

import (
	"database/sql"
	"encoding/base64"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/llm/llmtest"
	"assay/internal/secret"
	"assay/internal/store"
)

func TestAPasswordIsFoundNowhere(t *testing.T) {
	t.Parallel()
	model := llmtest.New(llmtest.Say("No."), llmtest.Say("No."), llmtest.Say("No."))
	db, s := newShop(t), apitest.Start(t, apitest.Options{Serving: reaching(), Model: model})
	path := db.add(t, s, object{})
	var seen strings.Builder
	use := func() {
		for _, reply := range []*apitest.Response{
			s.Admin.Get(path), s.Admin.Get("/sources"), s.Admin.Get(path + "/catalog"), s.Admin.Get(path + "/preview"),
			s.Admin.Post(path+"/database/test", object{}), s.Admin.Post("/ask", object{"question": "total amount"}),
			s.Admin.Post("/ask", object{"question": "give me the lay of the land"}),
		} {
			seen.WriteString(reply.Text)
		}
	}
	use()
	settled(t, s, s.Admin, http.MethodPut, path+"/database", object{"copy": object{"every_minutes": 60}})
	use()
	db.Exec("ALTER ROLE " + db.user + " PASSWORD 'another'")
	wantText(t, settled(t, s, s.Admin, http.MethodPost, path+"/sync", nil).Problem, "refused the user name, or its password")
	use()
	for _, body := range []any{
		object{"connection": object{"url": db.url + "&" + marker + "=1"}}, object{"connection": object{"url": marker}},
		object{"connection": object{"kind": "postgres", "values": object{"password": []string{marker}}}},
		object{"connection": object{"url": db.url, "extra": 1}},
		object{"connection": db.connection(), "copy": object{"every_minutes": 0}},
		object{"connection": db.url}, `{"connection": {"url": "` + db.url,
	} {
		seen.WriteString(s.Admin.Post("/sources/database", body).Text)
	}
	wantText(t, model.Sent(), "orders")
	forms := []string{marker, base64.RawStdEncoding.EncodeToString([]byte(marker))}
	wantNone(t, seen.String()+model.Sent()+s.Logged(), forms...)
	s.Stop()
	err := filepath.WalkDir(s.Home, func(name string, entry fs.DirEntry, err error) error {
		var content []byte
		if err == nil && entry.Type().IsRegular() {
			content, err = os.ReadFile(name)
		}
		wantNone(t, name+string(content), forms...)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

var sealedBy = regexp.MustCompile(`v1\.([0-9a-f]{8})\.`)

// keysInUse finds the key of every sealed text in any table, so that a secret which rotation does not know of fails a test.
func keysInUse(t *testing.T, db *store.Store) (ids []string) {
	t.Helper()
	text := func(s *string) []any { return []any{s} }
	columns, err := store.Rows(t.Context(), db, text,
		`SELECT 'SELECT coalesce(CAST("' || c.name || '" AS TEXT), '''') FROM "' || t.name || '"'
		FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'`)
	for _, statement := range columns {
		values, err := store.Rows(t.Context(), db, text, statement)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range sealedBy.FindAllStringSubmatch(strings.Join(values, " "), -1) {
			ids = append(ids, found[1])
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return ids
}

func TestEverySecretMovesToANewKey(t *testing.T) {
	t.Parallel()
	db, state, serving := newShop(t), store.InHome(t.TempDir()), reaching()
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `{"ok": true, "team_id": "T1"}`)
	}))
	defer receiver.Close()
	serving.Store, serving.SlackAPI = state, receiver.URL+"/"
	s := apitest.Start(t, apitest.Options{Serving: serving})
	path := db.add(t, s, object{})
	s.Admin.Do(http.MethodPut, "/model", object{"provider": "openai", "model": "any", "url": receiver.URL, "key": marker}).OK()
	s.Admin.Post("/channels", object{"kind": "webhook", "name": "hook", "url": receiver.URL}).OK()
	s.Admin.Do(http.MethodPut, "/order-desk/settings",
		object{"tolerances": object{"past_price": 0.05, "our_price": 0.005}, "webhook_url": receiver.URL}).OK()
	s.Admin.Do(http.MethodPut, "/order-desk"+path+"/erp", object{"url": receiver.URL, "token": marker}).OK()
	s.Admin.Do(http.MethodPut, "/slack", object{"token": "xoxb-" + marker, "signing_secret": strings.Repeat("a", 32)}).OK()
	const all = 9
	before, keyFile := keysInUse(t, state), filepath.Join(s.Home, secret.FileName)
	oldKey, _ := os.ReadFile(keyFile)

	// A rotation that is cut off leaves some secrets under each key.
	run := func(statement string) {
		if err := state.Write(t.Context(), func(tx *sql.Tx) error { _, err := tx.Exec(statement); return err }); err != nil {
			t.Fatal(err)
		}
	}
	run("CREATE TRIGGER cut BEFORE UPDATE ON channels BEGIN SELECT RAISE(ABORT, 'cut off'); END")
	_, err := s.RotateKey(t.Context())
	if ids := slices.Compact(slices.Sorted(slices.Values(keysInUse(t, state)))); err == nil || len(ids) != 2 {
		t.Fatalf("got %v, and the keys %v", err, ids)
	}
	if _, err := s.DropOldKeys(t.Context()); err == nil {
		t.Fatal("a key was dropped while secrets needed it")
	}
	run("DROP TRIGGER cut")
	if done, err := s.RotateKey(t.Context()); err != nil || done.Moved != all || len(before) != all {
		t.Fatalf("of %d secrets: %+v %v", len(before), done, err)
	}
	if done, err := s.DropOldKeys(t.Context()); err != nil || done.Current != all || len(done.Unread) > 0 {
		t.Fatalf("got %+v %v", done, err)
	}
	newKey, _ := os.ReadFile(keyFile)
	if after := slices.Compact(keysInUse(t, state)); len(after) != 1 || after[0] == before[0] ||
		len(strings.Fields(string(newKey))) != 1 {
		t.Errorf("the keys in use went from %v to %v", before, after)
	}
	settled(t, s, s.Admin, http.MethodPost, path+"/sync", nil)
	wantRows(t, ask(t, s, s.Viewer, "total amount"), "[[30]]")

	settled(t, s, s.Admin, http.MethodPost, path+"/sync", nil)
	if err := os.WriteFile(keyFile, oldKey, 0o600); err != nil {
		t.Fatal(err)
	}
	wantText(t, s.Admin.Get(path).Field("database.problem.cause"), "another key")
	wantText(t, s.Admin.Post("/ask", object{"question": "total amount"}).Text, "another key")
	if done, err := s.DropOldKeys(t.Context()); err != nil || len(done.Unread) != all {
		t.Errorf("with a wrong key: %+v %v", done, err)
	}
	db.form["password"] = marker
	again := object{"connection": object{"kind": "postgres", "values": db.form}}
	if d := settled(t, s, s.Admin, http.MethodPut, path+"/database", again); d.Problem != nil || d.Database.Problem != nil {
		t.Errorf("with the password entered again: %v %v", d.Problem, d.Database.Problem)
	}
}
