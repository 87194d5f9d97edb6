package route_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"assay/internal/api/route"
	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/paging"
	"assay/internal/problem"
)

// rig is a router whose tokens and sessions are the names of roles.
type rig struct {
	*route.Router
	mux            *http.ServeMux
	now            time.Time
	client, origin string
}

func newRig() *rig {
	r := &rig{mux: http.NewServeMux(), now: time.Unix(1e9, 0), client: "192.0.2.1", origin: "http://localhost"}
	defer func() { r.Record = func(context.Context, auditlog.Actor, auditlog.Event) error { return nil } }()
	r.Router = route.New(r.mux, func(_ context.Context, token, session string) (auth.Caller, error) {
		name := token + session
		caller := auth.Caller{Organization: "acme", ID: name, Role: auth.Role(name), ByToken: token != ""}
		switch {
		case name == "broken":
			return auth.Caller{}, errors.New("the disk is on fire")
		case !caller.Is(auth.Viewer):
			return auth.Caller{}, problem.New("Who?", "Nobody.", "Sign in.").OfKind(problem.Stranger)
		}
		return caller, nil
	}, 2, func() time.Time { return r.now })
	return r
}

func (r *rig) post(path string, body io.Reader, headers ...string) *httptest.ResponseRecorder {
	request, reply := httptest.NewRequest(http.MethodPost, route.Prefix+path, body), httptest.NewRecorder()
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	r.mux.ServeHTTP(route.Begin(reply, request, netip.MustParseAddr(r.client), r.origin))
	return reply
}

type (
	named struct {
		Name string `json:"name" maxLength:"5"`
	}
	nothing struct{}
)

func add[I, O any](r *rig, op route.Op, handle func(context.Context, auth.Caller, *I) (*O, error)) {
	op.ID, op.Method = op.Path[1:], http.MethodPost
	route.Add(r.Router, op, handle)
}

func describeCaller(_ context.Context, c auth.Caller, _ *route.Body[named]) (*route.Body[string], error) {
	return route.Reply(fmt.Sprintf("%s|%s|%s", c.ID, c.Language, c.Zone), nil)
}

func want(t *testing.T, name string, got *httptest.ResponseRecorder, status int, text string) {
	t.Helper()
	if got.Code != status || !strings.Contains(got.Body.String(), text) {
		t.Errorf("%s: got %d %s, want %d with %q", name, got.Code, got.Body, status, text)
	}
	var failure route.Failure
	if status >= http.StatusBadRequest && (json.Unmarshal(got.Body.Bytes(), &failure) != nil || failure.Problem == nil ||
		failure.Problem.TraceID != got.Header().Get("Assay-Trace-Id") || failure.Problem.Remediation == "") {
		t.Errorf("%s: %s is not the one error shape", name, got.Body)
	}
}

func TestAdmission(t *testing.T) {
	t.Parallel()
	r := newRig()
	add(r, route.Op{Path: "/members", Role: auth.Member}, describeCaller)
	add(r, route.Op{Path: "/browser", Role: auth.Viewer, BrowserOnly: true}, describeCaller)
	add(r, route.Op{Path: "/public", Public: true}, describeCaller)
	const asForm = "Content-Type: application/x-www-form-urlencoded"
	const good, member = `{"name": "x"}`, "Authorization: Bearer member"
	for name, c := range map[string]struct {
		path, body string
		headers    []string
		status     int
		text       string
	}{
		"by token":                  {"/members", good, []string{"Authorization: bearer member"}, 200, "member|en|UTC"},
		"by cookie":                 {"/browser", good, []string{"Cookie: assay_session=viewer"}, 200, "viewer|"},
		"a token in a browser's":    {"/browser", good, []string{member}, 403, "API token"},
		"a stranger's bad body":     {"/members", "{", nil, 401, "Who?"},
		"a viewer's bad body":       {"/members", "{", []string{"Authorization: Bearer viewer"}, 403, "member or above"},
		"another scheme":            {"/members", good, []string{"Authorization: Basic member"}, 401, ""},
		"a failed look-up":          {"/public", good, []string{"Authorization: Bearer broken"}, 500, "internal error"},
		"a stranger's language":     {"/public", good, []string{"Accept-Language: fr, id-ID;q=0.8, en;q=0.5"}, 200, `"|id|`},
		"an unspoken language":      {"/public", good, []string{"Accept-Language: fr"}, 200, `"|en|`},
		"a zone":                    {"/members", good, []string{member, "Assay-Time-Zone: Asia/Jakarta"}, 200, "|Asia/Jakarta"},
		"an unknown zone":           {"/members", good, []string{member, "Assay-Time-Zone: Mars/Olympus"}, 200, "|UTC"},
		"the server's zone":         {"/members", good, []string{member, "Assay-Time-Zone: Local"}, 200, "|UTC"},
		"broken JSON":               {"/members", "{", []string{member}, 400, "could not be read"},
		"no body":                   {"/members", "", []string{member}, 400, "required"},
		"a field at fault":          {"/members", `{"name": "hunter2"}`, []string{member}, 400, "body.name"},
		"an unknown field":          {"/members", `{"name": "x", "role": "hunter2"}`, []string{member}, 400, "body.role"},
		"another media type":        {"/members", "name: hunter2", []string{member, "Content-Type: text/yaml"}, 400, "text/yaml"},
		"JSON as curl -d labels it": {"/members", good, []string{member, asForm}, 200, "member|"},
		"a body past the limit":     {"/members", strings.Repeat(" ", 2<<20), []string{member}, 413, "too large"},
		"JSON nested very deeply":   {"/members", strings.Repeat("[", 100_000), []string{member}, 400, "depth"},
	} {
		got := r.post(c.path, strings.NewReader(c.body), c.headers...)
		want(t, name, got, c.status, c.text)
		if text := got.Body.String(); strings.Contains(text, "hunter2") || strings.Contains(text, "on fire") {
			t.Errorf("%s: the response gives away %s", name, text)
		}
	}
}

func TestARouteMustSayWhoMayCallIt(t *testing.T) {
	t.Parallel()
	defer func() {
		if recover() == nil {
			t.Error("a route with no role was added")
		}
	}()
	add(newRig(), route.Op{Path: "/forgotten"}, describeCaller)
}

func TestRates(t *testing.T) {
	t.Parallel()
	r := newRig()
	add(r, route.Op{Path: "/ask", Role: auth.Viewer, Rate: route.Ask}, describeCaller)
	add(r, route.Op{Path: "/sign-in", Public: true, Rate: route.SignIn}, describeCaller)
	add(r, route.Op{Path: "/public", Public: true}, describeCaller)
	repeat := func(name string, times int, path, body string, status int, headers ...string) {
		t.Helper()
		for range times {
			got := r.post(path, strings.NewReader(body), headers...)
			want(t, name, got, status, "")
			if (got.Header().Get("Retry-After") != "") != (status == 429) {
				t.Errorf("%s: Retry-After is %q", name, got.Header().Get("Retry-After"))
			}
		}
	}
	const good, bad = `{"name": "x"}`, "{}"
	repeat("within the allowance", 2, "/ask", good, 200, "Authorization: Bearer member")
	repeat("past it", 1, "/ask", good, 429, "Authorization: Bearer member")
	repeat("another member", 1, "/ask", good, 200, "Authorization: Bearer admin")

	r.client = "2001:db8::1"
	repeat("an office signs in", 50, "/sign-in", good, 200)
	repeat("guesses", 10, "/sign-in", bad, 400)
	r.client = "2001:db8::2"
	repeat("a right guess from the same network", 1, "/sign-in", good, 429)
	r.client = "2001:db8:1::1"
	repeat("another network", 1, "/sign-in", good, 200)
	repeat("a busy stranger", 1199, "/public", good, 200)
	repeat("who is then stopped", 1, "/ask", good, 429, "Authorization: Bearer guess")

	r.now, r.client = r.now.Add(2*time.Minute), "2001:db8::1"
	repeat("later", 1, "/sign-in", good, 200)
	repeat("later", 2, "/ask", good, 200, "Authorization: Bearer member")
}

func TestUploads(t *testing.T) {
	t.Parallel()
	r := newRig()
	add(r, route.Op{Path: "/upload", Public: true, Upload: "multipart/form-data", MaxBytes: 2 << 20},
		func(ctx context.Context, _ auth.Caller, _ *nothing) (*route.Body[int64], error) {
			n, err := io.Copy(io.Discard, route.Request(ctx).Body)
			if err != nil {
				err = errors.New("a library lost the cause")
			}
			return route.Reply(n, err)
		})
	sized := func(n int) *strings.Reader { return strings.NewReader(strings.Repeat("x", n)) }
	want(t, "at the limit", r.post("/upload", sized(2<<20), "Content-Type: multipart/form-data; boundary=x"), 200, "2097152")
	want(t, "past it, unannounced", r.post("/upload", io.MultiReader(sized(2<<20+1))), 413, "2.0 MiB")
	want(t, "broken off", r.post("/upload", iotest.ErrReader(io.ErrUnexpectedEOF)), 400, "did not arrive whole")
	announced := sized(3 << 20)
	if want(t, "past it, announced", r.post("/upload", announced), 413, "2.0 MiB"); announced.Len() != 3<<20 {
		t.Error("a body was read though its length was past the limit")
	}
}

// These share their names with types of other packages.
type (
	Error struct{ Code int }
	Page  struct{ Errors paging.Page[Error] }
)

func TestSchemasAreNamedByPackage(t *testing.T) {
	t.Parallel()
	r := newRig()
	add(r, route.Op{Path: "/pages", Public: true},
		func(context.Context, auth.Caller, *nothing) (*route.Body[Page], error) { return nil, nil })
	for _, name := range []string{"ProblemError", "ApiRoute_testError", "ApiRoute_testPage", "PagingPageApiRoute_testError"} {
		if schemas := r.Document().Components.Schemas.Map(); schemas[name] == nil {
			t.Errorf("there is no %s in %v", name, schemas)
		}
	}
}
