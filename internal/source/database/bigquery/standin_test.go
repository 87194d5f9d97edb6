package bigquery_test

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"assay/internal/source/database"
	"assay/internal/source/database/bigquery"
	"assay/internal/source/database/warehousetest"
)

const accessToken = "ya29.secret-access-token"

var privateKey = sync.OnceValue(func() *rsa.PrivateKey {
	key, _ := rsa.GenerateKey(rand.Reader, 2048) // it fails only for a size that is too small
	return key
})

// keyJSON names addresses of its own, which must never be used.
func keyJSON() string {
	der, _ := x509.MarshalPKCS8PrivateKey(privateKey())
	return warehousetest.JSON(map[string]string{"type": "service_account", "client_email": "reader@shop.iam.gserviceaccount.com",
		"private_key": string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})),
		"token_uri":   "https://elsewhere.invalid/token", "universe_domain": "elsewhere.invalid"})
}

// A reply is a status and a body.
type reply struct {
	status int
	body   string
}

func ok(body string) reply { return reply{http.StatusOK, body} }

func refusal(status int, reason, message string) reply {
	return reply{status, fmt.Sprintf(`{"error": {"code": %d, "message": %q, "errors": [{"reason": %q, "domain": "global"}]}}`,
		status, message, reason)}
}

// The routes of the REST API, as its reference gives them.
const (
	root         = "bigquery.googleapis.com/bigquery/v2/projects/{project}"
	getToken     = "POST oauth2.googleapis.com/token"
	insertJob    = "POST " + root + "/jobs"
	getResults   = "GET " + root + "/queries/{job}"
	cancelJob    = "POST " + root + "/jobs/{job}/cancel"
	listDatasets = "GET " + root + "/datasets"
	listTables   = "GET " + root + "/datasets/{dataset}/tables"
	getTable     = "GET " + root + "/datasets/{dataset}/tables/{table}"
)

type routes map[string]func(*http.Request) reply

// inTurn gives the replies one by one, and then the last again.
func inTurn(replies ...reply) func(*http.Request) reply {
	var lock sync.Mutex
	return func(*http.Request) reply {
		lock.Lock()
		defer lock.Unlock()
		next := replies[0]
		replies = replies[min(1, len(replies)-1):]
		return next
	}
}

// standIn answers as BigQuery does, for jobs in a region that must be named.
type standIn struct {
	*database.Conn
	lock      sync.Mutex
	jobs      []job
	cancelled []string
}

type job struct {
	JobReference  struct{ ProjectID, JobID string }
	Configuration json.RawMessage
}

func (s *standIn) seen() (jobs []job, cancelled []string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	return slices.Clone(s.jobs), slices.Clone(s.cancelled)
}

func (s *standIn) answer(route string, own routes, r *http.Request) reply {
	switch {
	case route == getToken && own[route] == nil:
		if !warehousetest.SignedBy(privateKey(), r.PostFormValue("assertion")) {
			return reply{http.StatusBadRequest, `{"error": "invalid_grant"}`}
		}
		return ok(`{"access_token": "` + accessToken + `", "token_type": "Bearer", "expires_in": 3599}`)
	case route != getToken && r.Header.Get("Authorization") != "Bearer "+accessToken:
		return refusal(http.StatusUnauthorized, "authError", "Invalid Credentials")
	case r.PathValue("job") != "" && r.FormValue("location") != "asia-southeast2":
		return refusal(http.StatusNotFound, "notFound", "Not found: Job")
	}
	s.lock.Lock()
	switch route {
	case insertJob:
		s.jobs = append(s.jobs, job{})
		_ = json.NewDecoder(r.Body).Decode(&s.jobs[len(s.jobs)-1]) // a test finds the job empty
	case cancelJob:
		s.cancelled = append(s.cancelled, r.PathValue("job"))
	}
	s.lock.Unlock()
	if own[route] != nil {
		return own[route](r)
	}
	return ok(started)
}

const started = `{"jobReference": {"location": "asia-southeast2"}, "status": {"state": "RUNNING"}}`

// serve connects a source to a stand-in. Whatever host the client names, it reaches only that loopback server.
func serve(t *testing.T, values map[string]string, own routes) *standIn {
	t.Helper()
	s, mux := &standIn{}, http.NewServeMux()
	for _, route := range []string{getToken, insertJob, getResults, cancelJob, listDatasets, listTables, getTable} {
		mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
			answer := s.answer(route, own, r)
			w.Header().Set("Location", "https://elsewhere.invalid/")
			w.WriteHeader(answer.status)
			fmt.Fprint(w, answer.body)
		})
	}
	mux.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) { t.Errorf("a request went to %s%s", r.Host, r.URL) })
	server := httptest.NewTLSServer(mux)
	t.Cleanup(server.Close)

	trust := server.Client().Transport.(*http.Transport).TLSClientConfig
	kind := *bigquery.Kind
	kind.Open = func(a database.Address, settings database.Settings) (database.Engine, error) {
		settings.HTTP = &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trust.RootCAs,
			ServerName: "example.com"}}}
		settings.Dial = func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
		}
		return bigquery.Kind.Open(a, settings)
	}
	given := map[string]string{"project": "shop", "key": keyJSON()}
	maps.Copy(given, values)
	address, err := kind.Fill(given, database.Operator)
	if err != nil {
		t.Fatal(err)
	}
	if s.Conn, err = database.Open(address, nil, warehousetest.Patient); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// page is a reply of getQueryResults for one INTEGER column.
func page(total int, next string, values ...string) reply {
	for i, value := range values {
		values[i] = `{"f": [{"v": "` + value + `"}]}`
	}
	return ok(fmt.Sprintf(`{"jobComplete": true, "totalRows": "%d", "pageToken": %q, "rows": [%s],
		"schema": {"fields": [{"name": "n", "type": "INTEGER"}]}}`, total, next, strings.Join(values, ",")))
}
