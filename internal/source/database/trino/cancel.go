package trino

import (
	"context"
	"net/http"
	"sync/atomic"

	"assay/internal/source/database"
)

// running remembers a statement's last request for a page. The driver leaves a statement running on the
// server when its context ends between two pages, and deleting any page's address stops it.
type running struct{ page atomic.Pointer[http.Request] }

type runningKey struct{}

func track(ctx context.Context) (context.Context, *running) {
	r := &running{}
	return context.WithValue(ctx, runningKey{}, r), r
}

// cancel ignores a failure, after which the statement's own time limit ends it.
func (e *engine) cancel(ctx context.Context, page *http.Request) {
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), database.StopTimeout)
	defer stop()
	request := page.Clone(ctx)
	request.Method = http.MethodDelete
	if reply, err := e.web.RoundTrip(request); err == nil {
		_ = reply.Body.Close()
	}
}

// tracker is the driver's transport.
type tracker struct{ web *database.Web }

func (t tracker) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	// Without this header all rows come from the coordinator, and none from a bucket that it names.
	request.Header.Del("X-Trino-Query-Data-Encoding")
	if r, ok := request.Context().Value(runningKey{}).(*running); ok && request.Method == http.MethodGet {
		r.page.Store(request)
	}
	return t.web.RoundTrip(request)
}
