package api_test

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"assay/internal/api"
	"assay/internal/api/apitest"
	"assay/internal/api/route"
	"assay/internal/app"
	"assay/internal/auth"
)

func TestMain(m *testing.M) { apitest.Main(m) }

// rows holds a row for each operation, by its id. A feature adds its own from access_<feature>_test.go.
var rows = map[string]row{}

func addRows(more map[string]row) { maps.Copy(rows, more) }

// row says who may call a route, apart from what the route declares, and how to call it so that it works.
type row struct {
	// least is the lowest role that may call. Empty means that strangers may too.
	least       auth.Role
	browserOnly bool
	// request makes what the call needs, afresh and in the first organization, such that user may act on it.
	// Nil means a call with no ids and no body.
	request func(w *world, user *apitest.Client) call
	// status is what an allowed call gives, if no success can be had.
	status int
}

type call struct {
	// ids fill the path's parameters, in order. Another organization must then get a 404.
	ids   []string
	query string
	body  any
	// namesIDs says that the query or the body holds ids, so that another organization must get a 404 too.
	namesIDs bool
}

// world is the one server that all rows share.
type world struct {
	*apitest.Server
	t        *testing.T
	document *huma.OpenAPI
	// owned are ids of the first organization, which the second must never be shown.
	owned []string
	kept  map[string]string
	made  int
}

// own notes an id of the first organization, and returns it.
func (w *world) own(id string) string {
	w.owned = append(w.owned, id)
	return id
}

// once makes a costly fixture that rows only read, and returns its id.
func (w *world) once(name string, create func() string) string {
	if _, ok := w.kept[name]; !ok {
		w.kept[name] = w.own(create())
	}
	return w.kept[name]
}

// unique returns a name that was not used before.
func (w *world) unique(prefix string) string {
	w.made++
	return fmt.Sprint(prefix, w.made)
}

// as returns a new session of a member, since a row may end the one that it is called with.
func (w *world) as(member *apitest.Client) *apitest.Client { return w.SignIn(member.Caller).In(w.t) }

type operation struct {
	ID           string `json:"operationId"`
	Role         string `json:"x-role"`
	BrowserOnly  bool   `json:"x-browser-only"`
	method, path string
}

func operations(s *apitest.Server) []operation {
	var document struct {
		Paths map[string]map[string]operation
	}
	s.Stranger.DoAt(http.MethodGet, "/openapi.json", nil).OK().Into(&document)
	var all []operation
	for path, methods := range document.Paths {
		for method, op := range methods {
			op.method, op.path = strings.ToUpper(method), strings.TrimPrefix(path, route.Prefix)
			all = append(all, op)
		}
	}
	// Reads go last, when there is most for a list to give away.
	order := func(op operation) string { return fmt.Sprint(op.method == http.MethodGet, op.ID) }
	slices.SortFunc(all, func(a, b operation) int { return cmp.Compare(order(a), order(b)) })
	return all
}

func TestEveryRouteAsEveryCaller(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		var skipped atomic.Int64 // a minute passes between rows, which refills the rate limits
		now := func() time.Time { return time.Now().Add(time.Duration(skipped.Load())) }
		serving := app.Serving{Now: now, AllowNetworks: []string{"loopback"}}
		s := apitest.Start(t, apitest.Options{Postgres: o.Postgres, Serving: serving})
		w := &world{Server: s, document: api.Describe(s.Server), kept: map[string]string{},
			owned: []string{s.Admin.Caller.ID, s.Member.Caller.ID, s.Viewer.Caller.ID}}
		unused := maps.Clone(rows)
		for _, op := range operations(s) {
			delete(unused, op.ID)
			skipped.Add(int64(time.Minute))
			t.Run(op.ID, func(t *testing.T) {
				w.t = t
				w.check(op)
			})
		}
		for id := range unused {
			t.Errorf("there is a row for %s, and no such route", id)
		}
	})
}

func (w *world) check(op operation) {
	r, ok := rows[op.ID]
	if !ok {
		w.t.Fatalf("%s %s has no row: add one in internal/api/access_<feature>_test.go", op.method, op.path)
	}
	if op.Role != cmp.Or(string(r.least), "stranger") || op.BrowserOnly != r.browserOnly {
		w.t.Errorf("the route declares %+v, and its row says %q, browser only: %v", op, r.least, r.browserOnly)
	}
	stranger, admin := w.Stranger.In(w.t), w.as(w.Admin)
	if r.least == "" {
		for _, caller := range []*apitest.Client{stranger, w.as(w.Viewer), w.as(w.Member), admin, w.as(w.Outsider)} {
			w.allowed(op, r, op.send(caller, w.request(r, w.as(w.Admin))))
		}
		return
	}
	// The admin makes the refused call last, which shows that it was sound and that the refusals changed nothing.
	c := w.request(r, admin)
	op.send(stranger, c).Want(http.StatusUnauthorized).Problem()
	op.send(stranger.With("Authorization", "Bearer assay_WRONG"), c).Want(http.StatusUnauthorized).Problem()
	w.checkOutsider(op, r, c, op.send(w.as(w.Outsider), c))
	var others []*apitest.Client
	for _, member := range []*apitest.Client{w.as(w.Viewer), w.as(w.Member)} {
		if member.Caller.Is(r.least) {
			others = append(others, member)
		} else {
			op.send(member, c).Want(http.StatusForbidden).Problem()
		}
	}
	if program := w.ByToken(admin).In(w.t); r.browserOnly {
		op.send(program, c).Want(http.StatusForbidden).Problem()
	} else {
		admin = program
	}
	w.allowed(op, r, op.send(admin, c))
	for _, member := range others {
		w.allowed(op, r, op.send(member, w.request(r, member)))
	}
}

func (w *world) request(r row, user *apitest.Client) call {
	if r.request == nil {
		return call{}
	}
	return r.request(w, user)
}

func (w *world) checkOutsider(op operation, r row, c call, got *apitest.Response) {
	w.t.Helper()
	if c.ids != nil || c.namesIDs {
		got.Want(http.StatusNotFound).Problem()
		return
	}
	w.allowed(op, r, got)
	for _, id := range w.owned {
		if strings.Contains(got.Text, id) {
			w.t.Errorf("another organization was shown %s: %s", id, got.Text)
		}
	}
}

func (w *world) allowed(op operation, r row, got *apitest.Response) {
	w.t.Helper()
	if r.status != 0 {
		got.Want(r.status)
	} else {
		w.checkShape(op, got.OK())
	}
}

var parameter = regexp.MustCompile(`\{[^}]+\}`)

func (op operation) send(caller *apitest.Client, c call) *apitest.Response {
	ids := c.ids
	path := parameter.ReplaceAllStringFunc(op.path, func(string) (id string) {
		if len(ids) > 0 {
			id, ids = ids[0], ids[1:]
		}
		return cmp.Or(id, "no-id-in-the-row")
	})
	if c.query != "" {
		path += "?" + c.query
	}
	return caller.Do(op.method, path, c.body)
}
