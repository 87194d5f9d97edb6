package sources_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/blob"
)

func TestAnAdminDeletesWhatADeactivatedMemberLeft(t *testing.T) {
	t.Parallel()
	eachStore(t, func(t *testing.T, s *apitest.Server) {
		type body = map[string]any
		add := func(sharing body) string {
			id := upload(t, s, s.Member, apitest.Files{"orders.csv": ordersCSV}).ID
			s.Member.Do(http.MethodPut, "/sources/"+id+"/sharing", sharing).OK()
			return id
		}
		private := add(body{})
		s.Member.Post("/monitors", body{"answer_id": s.Member.Post("/ask", body{"question": "total amount by region"}).OK().Field("id"),
			"condition": body{"kind": "rows"}, "schedule": body{"every": "day", "at": "06:00", "zone": "UTC"}}).OK()
		byName, public := add(body{"members": []string{s.Viewer.Caller.ID}}), add(body{"everyone": true})

		member := "/members/" + s.Member.Caller.ID
		s.Admin.Do(http.MethodDelete, member+"/belongings", nil).Want(http.StatusConflict)
		s.Admin.Do(http.MethodPatch, member, body{"active": false}).OK()
		wantText(t, s.Admin.Do(http.MethodDelete, member+"/belongings", nil).OK().Text, `"sources":1,"monitors":1`)
		if left, err := s.Files.List(t.Context(), blob.OfSource(private)); len(left) > 0 || err != nil {
			t.Errorf("files stay: %v %v", left, err)
		}
		s.Viewer.Get("/sources/" + byName).OK()
		wantText(t, s.Admin.Do(http.MethodDelete, member+"/belongings?shared=true", nil).OK().Text, `"sources":1,"monitors":0`)
		s.Viewer.Get("/sources/" + byName).Want(http.StatusNotFound)
		s.Viewer.Get("/sources/" + public).OK()
	})
}

func TestTheCacheOfAnIdleSourceGoesAndComesBack(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t, apitest.Options{Serving: app.Serving{Now: func() time.Time { return time.Now().Add(4 * time.Hour) }}})
	cache := filepath.Join(s.Home, "cache", "sources", upload(t, s, s.Member, apitest.Files{"orders.csv": ordersCSV}).ID)
	for _, room := range []int64{1 << 30, 1} {
		err := s.Sources.Shrink(t.Context(), room)
		if _, missing := os.Stat(cache); err != nil || (missing != nil) != (room == 1) {
			t.Errorf("with room for %d bytes: %v, %v", room, err, missing)
		}
	}
	wantRows(t, ask(t, s, s.Member, "total amount"), "[[1050.5]]")
}
