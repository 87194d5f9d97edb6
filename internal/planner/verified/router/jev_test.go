package router_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"assay/internal/locale"
	"assay/internal/planner"
	"assay/internal/planner/verified/router"
)

const key = "a-test-key"

// systemOne is a stand-in that keeps to the schema in TypeSafe's SDK. It answers each question by its type.
func systemOne(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Model     string
		State     any
		Questions map[string]struct {
			Type     string
			Criteria any
		}
	}
	switch {
	case r.Method != http.MethodPost || r.URL.Path != "/v1/systemone":
		http.NotFound(w, r)
		return
	case r.Header.Get("Authorization") != "Bearer "+key:
		http.Error(w, `{"detail": "Invalid key: `+r.Header.Get("Authorization")+`"}`, http.StatusUnauthorized)
		return
	case json.NewDecoder(r.Body).Decode(&request) != nil || request.Model != "jev-latest" || request.State == nil:
		http.Error(w, `{"detail": [{"loc": ["body"], "msg": "Field required", "type": "missing"}]}`, http.StatusUnprocessableEntity)
		return
	}
	answers := map[string]json.RawMessage{}
	for name, q := range request.Questions {
		choices, _ := q.Criteria.(map[string]any)
		levels, _ := q.Criteria.([]any)
		switch {
		case q.Type == "choice" && choices["q1"] != nil && choices["none"] != nil:
			answers[name] = []byte(`{"type": "choice", "choice": "q1", "confidence": 0.93, "probabilities": {"q1": 0.97, "none": 0.03}}`)
		case q.Type == "noul":
			answers[name] = []byte(`{"type": "noul", "noul": 0.99}`)
		case q.Type == "score" && len(levels) > 2:
			answers[name] = []byte(`{"type": "score", "score": 0.2, "confidence": 0.8, "legend": {}, "probabilities": {"0": 0.8, "1": 0.2}}`)
		}
	}
	encoded, _ := json.Marshal(answers)
	fmt.Fprintf(w, `{"model": "jev-1.14.0", "answers": %s, "usage": {"input_tokens": 120, "output_tokens": 12}}`, encoded)
}

// busy answers with a status some times, and then as it should.
func busy(status int, times int32) http.HandlerFunc {
	var calls atomic.Int32
	return func(w http.ResponseWriter, r *http.Request) {
		if calls.Add(1) > times {
			systemOne(w, r)
			return
		}
		w.Header().Set("Retry-After-Ms", "1")
		w.WriteHeader(status)
	}
}

func replying(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
}

func TestJev(t *testing.T) {
	t.Parallel()
	p := shop(t)
	for name, c := range map[string]struct {
		server       http.HandlerFunc
		key, warning string
	}{
		"a pick":           {systemOne, key, ""},
		"a passing limit":  {busy(http.StatusTooManyRequests, 1), key, ""},
		"a failing server": {busy(http.StatusInternalServerError, 99), key, "the server failed"},
		"a wrong key":      {systemOne, "wrong-secret", "Check TYPESAFE_API_KEY."},
		"no JSON":          {replying("<html>"), key, "not a pick"},
		"no answers":       {replying(`{"answers": {}}`), key, "not a pick"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := httptest.NewServer(c.server)
			defer server.Close()
			judge, err := router.NewJev("", c.key, server.URL+"/")
			if err != nil {
				t.Fatal(err)
			}
			d := decide(t, p, judge, loose)
			if err := router.Check(t.Context(), judge); (err == nil) != (c.warning == "") {
				t.Errorf("the check gave %v", err)
			}
			trace, err := json.Marshal(d.Calls)
			if err != nil || len(d.Calls) != 1 || d.Calls[0].Model != "typesafe/jev-latest" {
				t.Fatalf("got %+v, %v", d, err)
			}
			for _, secret := range []string{c.key, "Jane", "Acme"} {
				if strings.Contains(string(trace), secret) {
					t.Errorf("%s is in %s", secret, trace)
				}
			}
			if c.warning == "" {
				if d.Intent != planner.Data || d.Calls[0].Tokens.Input != 120 {
					t.Errorf("got %+v", d)
				}
			} else if d.Intent != planner.Declined || len(d.Warnings) != 1 || !strings.Contains(locale.English.Say(d.Warnings[0]), c.warning) {
				t.Errorf("got %+v", d)
			}
		})
	}
}

func TestJevNeedsAKeyAndAnAddress(t *testing.T) {
	t.Parallel()
	for _, c := range [][2]string{{"", ""}, {key, "localhost:80"}} {
		if _, err := router.NewJev("jev-latest", c[0], c[1]); err == nil {
			t.Errorf("accepted %q", c)
		}
	}
}
