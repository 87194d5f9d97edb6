// Package route is how each part of the API declares its routes, so that none can skip the sign-in.
package route

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"assay/internal/auditlog"
	"assay/internal/auth"
)

// Prefix starts the path of every route.
const Prefix = "/api/v1"

const bodyTimeout = time.Minute

// Router collects routes.
type Router struct {
	api      huma.API
	identify Identify
	limits   limits
	// Record adds to the audit log. A download that it fails for is not sent.
	Record func(context.Context, auditlog.Actor, auditlog.Event) error
}

// Identify finds the member behind a bearer token, or else behind a browser's session. Either may be empty.
// For nobody it returns an error of kind Stranger.
type Identify func(ctx context.Context, token, session string) (auth.Caller, error)

// New returns a router that adds its routes to mux. Requests must reach mux through Begin.
func New(mux *http.ServeMux, identify Identify, asksPerMinute int, now func() time.Time) *Router {
	return &Router{api: humago.New(mux, config()), identify: identify, limits: newLimits(asksPerMinute, now)}
}

// Document describes the routes. It changes their schemas, so it is for a router that does not serve.
func (r *Router) Document() *huma.OpenAPI {
	allowNulls(r.api.OpenAPI().Components.Schemas)
	return r.api.OpenAPI()
}

// Op describes one route.
type Op struct {
	// ID names the operation in the OpenAPI document, such as "list-threads".
	ID, Method, Path, Summary string
	// Role is the least that may call it. Public opens it to strangers instead, whose Caller has only a
	// language and a zone.
	Role   auth.Role
	Public bool
	// BrowserOnly refuses API tokens.
	BrowserOnly bool
	// WhileViewing admits an admin who views as a member, and may otherwise only read.
	WhileViewing bool
	// Status is that of success, if not 200, or 204 for an empty body.
	Status int
	// MaxBytes is the largest body, if not 1 MB.
	MaxBytes int64
	Rate     Rate
	// Upload is the media type of a body that the handler reads itself from Request, as it arrives.
	Upload string
	// Produces lists the media types of a Stream, each with a value of its body's type, or nil.
	Produces map[string]any
}

// Body is an output that is just its body.
type Body[T any] struct{ Body T }

// ByID is an input that names one thing in its path.
type ByID struct {
	ID string `path:"id"`
}

// WithBody is ByID with a body.
type WithBody[T any] struct {
	ByID
	Body T
}

// Reply wraps a feature's result.
func Reply[T any](body T, err error) (*Body[T], error) {
	if err != nil {
		return nil, err
	}
	return &Body[T]{body}, nil
}

// Add declares a route. The handler runs only for a caller with the role, and its error becomes the one
// error shape, with the status of its kind.
func Add[I, O any](r *Router, op Op, handle func(context.Context, auth.Caller, *I) (*O, error)) {
	if op.Public == (op.Role != "") {
		panic("route " + op.ID + " needs either a Role or Public")
	}
	operation := r.describe(op)
	operation.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		x := Of(ctx.Context())
		x.Route, x.router = op.ID, r
		if err := r.serve(x, op, func() { next(ctx) }); err != nil {
			x.Fail(err)
		}
	}}
	huma.Register(r.api, operation, func(ctx context.Context, in *I) (*O, error) {
		x := Of(ctx)
		out, err := handle(x.through(ctx), x.Caller, in)
		if err != nil {
			return nil, x.failure(err)
		}
		return out, nil
	})
	if op.Upload != "" {
		// Only now: huma reads a body into memory if it has a schema when the route is added.
		operation.RequestBody.Content[op.Upload].Schema = uploadSchema(op.Upload)
	}
}
