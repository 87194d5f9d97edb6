package api_test

import (
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"

	"assay/internal/api/apitest"
	"assay/internal/api/route"
)

// checkShape holds a successful response to what the OpenAPI document says of it.
func (w *world) checkShape(op operation, got *apitest.Response) {
	w.t.Helper()
	item := w.document.Paths[route.Prefix+op.path]
	described := map[string]*huma.Operation{http.MethodGet: item.Get, http.MethodPost: item.Post, http.MethodPut: item.Put,
		http.MethodPatch: item.Patch, http.MethodDelete: item.Delete}[op.method].Responses[strconv.Itoa(got.Status)]
	if described == nil {
		w.t.Fatalf("the document has no status %d", got.Status)
	}
	mediaType, _, _ := strings.Cut(got.Header.Get("Content-Type"), ";")
	content := described.Content[mediaType]
	if content == nil && got.Text != "" {
		w.t.Errorf("the document has no %s", mediaType)
	}
	if content == nil || content.Schema == nil || mediaType != "application/json" {
		return
	}
	var body any
	got.Into(&body)
	var result huma.ValidateResult
	huma.Validate(w.document.Components.Schemas, content.Schema, huma.NewPathBuffer(nil, 0), huma.ModeReadFromServer, body, &result)
	for _, fault := range result.Errors {
		w.t.Errorf("the response does not fit the document: %.200v", fault)
	}
}

func TestNonsenseIsRefusedAndBreaksNoRoute(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		s := apitest.Start(t, o)
		for _, op := range operations(s) {
			for _, c := range []call{
				{body: "{}"}, {body: "null"}, {body: "[1]"}, {query: "after=%27%20OR%201&limit=1&q=%25_%5C"}, {query: "after=%00&q=%ff"},
				{ids: []string{"%00", "0"}}, {ids: []string{"%ff", "-1"}},
				{ids: []string{strings.Repeat("9", 5000), "99999999999999999999"}},
			} {
				got := op.send(s.SignIn(s.Admin.Caller), c)
				if got.Status >= http.StatusBadRequest {
					got.Problem()
				}
				if got.Status >= http.StatusInternalServerError {
					t.Errorf("%s with %.80v gave %d: %s", op.ID, c, got.Status, got.Text)
				}
			}
		}
	})
}
