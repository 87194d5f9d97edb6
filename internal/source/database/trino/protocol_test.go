package trino_test

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/source/database/trino"
	"assay/internal/source/database/warehousetest"
)

// TestServersThatMislead needs no Trino: each server gives one reply to every request.
func TestServersThatMislead(t *testing.T) {
	t.Parallel()
	const token = "secret.jwt.token"
	forbidden := warehousetest.Forbidden(t)
	next := func(address string) string {
		return `{"id": "q", "nextUri": "` + address + `/v1/statement/queued/q/s/1"}`
	}
	for _, c := range []struct {
		status     int
		body, says string
	}{
		{http.StatusOK, next("https://" + forbidden), "may not connect"},
		{http.StatusOK, next("http://" + forbidden), "without TLS"},
		{http.StatusTemporaryRedirect, "", "another kind of server"},
		{http.StatusOK, "<html>", "another kind of server"},
		{http.StatusOK, "{}", "another kind of server"},
		{http.StatusNotFound, "", "another kind of server"},
		{http.StatusUnauthorized, "Bad token " + token, "refused the user name"},
		{http.StatusServiceUnavailable, "", "down"},
		{0, "", "down"},
	} {
		for _, transactions := range []string{"on", "off"} {
			t.Run(c.says, func(t *testing.T) {
				t.Parallel()
				server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
					if r.Header.Get("Authorization") != "Bearer "+token || r.Header.Get("X-Trino-Query-Data-Encoding") != "" {
						t.Errorf("the request has the headers %v", r.Header)
					}
					w.Header().Set("Location", "https://"+forbidden)
					w.WriteHeader(c.status)
					fmt.Fprint(w, c.body)
				}))
				defer server.Close()
				at, _ := url.Parse(server.URL)
				conn := warehousetest.OpenAsPage(t, trino.Kind, map[string]string{"host": at.Hostname(), "port": at.Port(), "user": "ana",
					"token": token, "catalog": "lake", "transactions": transactions,
					"ca": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))})
				if c.status == 0 {
					server.Close()
				}
				logged := warehousetest.Logged(conn.Run(t.Context(), query.Statement{SQL: "SELECT 1"}, warehousetest.Discard))
				if !strings.Contains(logged, c.says) || strings.Contains(logged, token) {
					t.Errorf("%d %s, with transactions %s, gave %q", c.status, c.body, transactions, logged)
				}
			})
		}
	}
}

func TestAddresses(t *testing.T) {
	t.Parallel()
	kinds := database.Kinds{trino.Kind}
	for text, says := range map[string]string{
		"ana@host":                               `lacks "catalog"`,
		"ana:p@host/lake?sslmode=disable":        "only over TLS",
		"ana:p@host/lake?token=t":                "more than one way",
		"ana@host/lake?ca_file=ca.pem":           "only its operator",
		"ana@host/lake?KerberosKeytabPath=a":     "not allowed",
		"ana@host/lake?session_properties=a%3Ab": "not allowed",
	} {
		if _, err := kinds.Parse("trino://"+text, database.Page); !strings.Contains(warehousetest.Logged(err), says) {
			t.Errorf("%s gave %v", text, err)
		}
	}
	address, err := kinds.Parse("trino://ana@host/lake/sales,stock", database.Page)
	if err != nil || !strings.Contains(address.Grants(), `"catalog": "lake", "schema": "sales|stock", "privileges": ["SELECT"]`) {
		t.Errorf("got %v, %v", address, err)
	}
}
