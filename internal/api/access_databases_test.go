package api_test

import (
	"net/http"
	"net/http/httptest"
	"sync"
	"time"

	"assay/internal/api/apitest"
	"assay/internal/auth"
)

// hangingUp is a server that outlasts the imports which these rows start. They need no database.
var hangingUp = sync.OnceValue(func() string {
	server := httptest.NewUnstartedServer(nil)
	server.Config.ReadTimeout = time.Nanosecond
	server.Start()
	return server.Listener.Addr().String()
})

func (*world) connection() map[string]any {
	return map[string]any{"connection": map[string]string{"url": "postgres://ana:hush@" + hangingUp() + "/shop"}}
}

func init() {
	connects := row{least: auth.Admin, request: func(w *world, _ *apitest.Client) call { return call{body: w.connection()} }}
	changes := row{least: auth.Admin, request: func(w *world, user *apitest.Client) call {
		id := w.own(user.Post("/sources/database", w.connection()).OK().Field("id"))
		user.Do(http.MethodPut, "/sources/"+id+"/sharing", map[string]bool{"everyone": true}).OK()
		return call{ids: []string{id}, body: w.connection()}
	}}
	addRows(map[string]row{
		"list-database-kinds": {least: auth.Admin}, "test-database": connects, "add-database": connects,
		"set-database": changes, "test-source-database": changes,
	})
}
