package sources_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/answer"
	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/blob"
	"assay/internal/registry"
	"assay/internal/source/database/databasetest"
)

// marker is a password that is to be found nowhere.
const marker = "marker-7Qx9-of-the-password"

type object = map[string]any

// shop is a database with a user who may read it.
type shop struct {
	*databasetest.DB
	user, url string
	// form is its address, without the password.
	form object
}

func newShop(t *testing.T) shop {
	db := databasetest.Postgres(t)
	user, address := db.User(marker)
	db.Exec(`CREATE TABLE customers (id int PRIMARY KEY, name text); INSERT INTO customers VALUES (1, 'Alder'), (2, 'Birch');
		CREATE TABLE orders (id int PRIMARY KEY, buyer int REFERENCES customers, amount int, updated_at timestamp);
		INSERT INTO orders VALUES (1, 1, 10, '2024-01-01'), (2, 2, 20, '2024-06-01'); COMMENT ON TABLE orders IS 'What was sold';
		GRANT SELECT ON customers, orders TO ` + user)
	at, _ := url.Parse(address)
	return shop{db, user, address, object{"host": at.Hostname(), "port": at.Port(), "user": user, "database": db.Name,
		"sslmode": at.Query().Get("sslmode")}}
}

func (s shop) connection() object { return object{"url": s.url} }

func (s shop) add(t *testing.T, server *apitest.Server, settings object) (path string) {
	t.Helper()
	settings["connection"] = s.connection()
	d := settled(t, server, server.Admin, http.MethodPost, "/sources/database", settings)
	if d.State != registry.Ready {
		t.Fatal(d.Problem)
	}
	server.Admin.Do(http.MethodPut, "/sources/"+d.ID+"/sharing", object{"everyone": true}).OK()
	return "/sources/" + d.ID
}

func reaching() app.Serving { return app.Serving{AllowNetworks: []string{"loopback"}} }

func wantNone(t *testing.T, text string, secrets ...string) {
	t.Helper()
	for _, secret := range secrets {
		if strings.Contains(text, secret) {
			t.Errorf("%q is shown in %.2000s", secret, text)
		}
	}
}

func TestAPagesAddressIsGuarded(t *testing.T) {
	t.Parallel()
	db, s := newShop(t), apitest.Start(t, apitest.Options{})
	body := object{"connection": db.connection()}
	wantText(t, s.Admin.Post("/databases/test", body).OK().Field("problem.remediation"), "add loopback to ASSAY_ALLOW_NETWORKS")
	wantText(t, settled(t, s, s.Admin, http.MethodPost, "/sources/database", body).Problem, "ASSAY_ALLOW_NETWORKS")
	for want, connection := range map[string]object{
		"only its operator": {"url": db.url + "&sslrootcert=" + t.TempDir()}, "either a URL": {"kind": "oracle"},
		"not allowed": {"kind": "postgres", "values": object{"options": "x"}},
	} {
		wantText(t, s.Admin.Post("/databases/test", object{"connection": connection}).Want(http.StatusBadRequest).Text, want)
	}
	s.Admin.Do(http.MethodPatch, "/me", object{"language": "id"}).OK()
	wantText(t, s.Admin.Get("/databases/kinds").OK().Text, "Kata sandi", "snowflake")
}

func TestALiveDatabaseIsEditedAndWatched(t *testing.T) {
	t.Parallel()
	db, s := newShop(t), apitest.Start(t, apitest.Options{Serving: reaching()})
	wantText(t, s.Admin.Post("/databases/test", object{"connection": db.connection()}).OK().Text,
		"PostgreSQL", `"name":"public.orders"`, `"proposed":"updated_at"`, `"may_write":false`, "GRANT SELECT")
	path := db.add(t, s, object{"tables": []string{"public.orders"}})
	wantRows(t, ask(t, s, s.Viewer, "total amount"), "[[30]]")
	wantText(t, s.Admin.Get(path).Text, `"table_count":1`, db.user, `"secrets":["password"]`)
	wantNone(t, s.Member.Get(path).Text+s.Member.Get("/sources").Text, db.user, "127.0.0.1")
	s.Member.Post(path+"/sync", nil).Want(http.StatusForbidden)

	db.Exec("ALTER TABLE orders ADD note text; ALTER TABLE orders ALTER amount TYPE bigint")
	changes := settled(t, s, s.Admin, http.MethodPost, path+"/sync", nil).Database.Changes
	wantText(t, changes, "What:type_changed Table:orders Column:amount From:integer To:bigint",
		"What:column_added Table:orders Column:note")

	edit := object{"connection": object{"kind": "postgres", "values": db.form}}
	if d := settled(t, s, s.Admin, http.MethodPut, path+"/database", edit); d.Problem != nil ||
		d.Database.TableCount != 2 || len(d.Database.Changes) > 0 {
		t.Errorf("with the stored password and all tables: %+v %+v", d.Problem, d.Database)
	}
	db.form["host"] = "localhost"
	wantText(t, s.Admin.Do(http.MethodPut, path+"/database", edit).Want(http.StatusBadRequest).Text, "entered again")
	wantText(t, s.Admin.Post(path+"/database/test", edit).Want(http.StatusBadRequest).Text, "entered again")

	// The server's words about this name the user.
	db.Exec("ALTER ROLE " + db.user + " NOLOGIN")
	wantText(t, settled(t, s, s.Admin, http.MethodPost, path+"/sync", nil).Problem, "account is locked", db.user)
	wantNone(t, s.Viewer.Get(path).Text+s.Viewer.Get("/sources").Text, db.user)
}

func TestTheOperatorsDatabaseStaysAsItWasNamed(t *testing.T) {
	t.Parallel()
	db := newShop(t)
	s := apitest.Start(t, apitest.Options{Settings: app.Settings{Sources: []string{db.url}, Tables: []string{"orders"},
		KeepCopy: time.Hour}})
	path := "/sources/" + s.Admin.Get("/sources").Field("items.0.id")
	apitest.Eventually(t, "the copy", func() bool { return s.Admin.Get(path).Has("database.copied", "true") })
	s.Admin.Do(http.MethodPut, path+"/database", object{"tables": []string{"*"}}).Want(http.StatusForbidden)
	s.Admin.Do(http.MethodPut, path+"/database", object{"connection": db.connection()}).Want(http.StatusForbidden)
	wantNone(t, s.Admin.Post(path+"/database/test", object{}).OK().Text, "customers")
	db.Exec("ALTER ROLE " + db.user + " NOLOGIN")
	if err := s.AdoptSources(t.Context()); err != nil {
		t.Errorf("a start with the database down: %v", err)
	}
	wantRows(t, ask(t, s, s.Viewer, "total amount"), "[[30]]")
}

func TestACopyIsRenewedOnTimeAndOutlastsAFailure(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		keepACopy(t, o.Postgres)
	})
}

func keepACopy(t *testing.T, postgres bool) {
	var passed atomic.Int64
	serving := reaching()
	serving.Now = func() time.Time { return time.Now().Add(time.Duration(passed.Load())) }
	db, s := newShop(t), apitest.Start(t, apitest.Options{Serving: serving, Postgres: postgres})
	path := db.add(t, s, object{})
	after := func(wait time.Duration) (d registry.Detail) {
		passed.Add(int64(wait))
		if err := s.Sources.StartDueCopies(t.Context()); err != nil {
			t.Fatal(err)
		}
		return settled(t, s, s.Admin, http.MethodGet, path, nil)
	}
	asked := func(question, rows string) (a answer.Answer) {
		t.Helper()
		s.Admin.Post("/ask", object{"question": question}).OK().Into(&a)
		wantRows(t, a, rows)
		return a
	}
	s.Admin.Post(path+"/catalog/metrics", object{"name": "biggest", "table": "orders", "expression": "max(amount)"}).OK()
	s.Admin.Post("/answers/"+asked("biggest", "[[20]]").ID+"/confirmation", object{}).OK()

	keep := object{"every_minutes": 60, "incremental": object{"orders": "updated_at"}}
	wantText(t, *settled(t, s, s.Admin, http.MethodPut, path+"/database", object{"copy": keep}).Database, "Copied:true",
		"OneMoment:true")
	db.Exec("INSERT INTO orders VALUES (3, 1, 40, '2024-06-02')")
	after(50 * time.Minute)
	wantText(t, asked("biggest", "[[20]]"), "local copy of the database as it was", "verified")
	wantText(t, s.Admin.Get(path+"/catalog").Text, "What was sold", "buyer")
	wantText(t, after(11*time.Minute).Database.CopiedTables, "Name:orders Rows:3 Read:2 Column:updated_at")
	wantNone(t, fmt.Sprint(asked("amount by customer", "[[Alder 50] [Birch 20]]").Warnings), "renewed")
	wantText(t, settled(t, s, s.Admin, http.MethodPost, path+"/sync?whole=true", nil).Database.CopiedTables, "Rows:3 Read:3")

	db.Exec("DELETE FROM orders WHERE id = 3; ALTER ROLE " + db.user + " NOLOGIN")
	if d := after(3 * time.Hour); d.State != registry.Failed || !d.Database.Stale || !d.Answering {
		t.Errorf("after a failed copy: %+v %+v", d.Source, d.Database)
	}
	wantText(t, asked("biggest", "[[40]]").Warnings, "was not renewed on time")
	db.Exec("ALTER ROLE " + db.user + " LOGIN")
	after(61 * time.Minute)
	wantNone(t, fmt.Sprint(asked("biggest", "[[20]]").Warnings), "renewed")

	stored := func(most int) {
		apitest.Eventually(t, "the tidying", func() bool {
			files, err := s.Files.List(t.Context(), blob.OfSource(strings.TrimPrefix(path, "/sources/")))
			return err == nil && len(files) == most
		})
	}
	stored(4)
	settled(t, s, s.Admin, http.MethodPut, path+"/database", object{})
	wantText(t, asked("biggest", "[[20]]"), "live, read from the database", "verified")
	stored(0)
}
