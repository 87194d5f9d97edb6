package route

import (
	"context"
	"crypto/rand"
	"net/http"
	"net/netip"

	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/problem"
)

// Exchange is one request and its response. It gathers what the log says of them.
type Exchange struct {
	TraceID string
	// Client is the caller's address, as far as trusted proxies tell it.
	Client netip.Addr
	// Origin is the server's address as the caller knows it, such as https://assay.example.com.
	Origin string
	// Route is the operation's id.
	Route  string
	Caller auth.Caller
	// Status is 0 until the response has begun.
	Status  int
	Failure *problem.Error

	router  *Router
	request *http.Request
	writer  http.ResponseWriter
}

type exchangeKey struct{}

// Begin starts an exchange, which is also the writer to hand on with the returned request.
func Begin(w http.ResponseWriter, r *http.Request, client netip.Addr, origin string) (*Exchange, *http.Request) {
	x := &Exchange{TraceID: rand.Text(), Client: client, Origin: origin, writer: w}
	x.request = r.WithContext(context.WithValue(r.Context(), exchangeKey{}, x))
	w.Header().Set("Assay-Trace-Id", x.TraceID)
	return x, x.request
}

// Of returns the exchange that a handler's context belongs to.
func Of(ctx context.Context) *Exchange { return ctx.Value(exchangeKey{}).(*Exchange) }

// Request is the HTTP request, for a handler that reads an Upload.
func Request(ctx context.Context) *http.Request { return Of(ctx).request }

// Origin is what links to this server start with.
func Origin(ctx context.Context) string { return Of(ctx).Origin }

// through tells the audit log how the caller came in.
func (x *Exchange) through(ctx context.Context) context.Context {
	door := auditlog.Browser
	if x.Caller.ByToken {
		door = auditlog.API
	}
	return auditlog.Through(ctx, door, x.Client.String())
}

// Header returns the response's headers.
func (x *Exchange) Header() http.Header { return x.writer.Header() }

// WriteHeader begins the response, once.
func (x *Exchange) WriteHeader(status int) {
	if x.Status == 0 {
		x.Status = status
		x.writer.WriteHeader(status)
	}
}

func (x *Exchange) Write(data []byte) (int, error) {
	x.WriteHeader(http.StatusOK)
	return x.writer.Write(data)
}

// Unwrap lets an http.ResponseController flush and set deadlines.
func (x *Exchange) Unwrap() http.ResponseWriter { return x.writer }
