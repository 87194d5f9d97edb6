package route

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"assay/internal/locale"
	"assay/internal/problem"
)

const (
	docsPage = "docs/api.md"
	// statusClientLeft is logged, by nginx's custom, for a request whose caller did not wait.
	statusClientLeft = 499
	maxFaultsShown   = 5
)

var statuses = map[problem.Kind]int{
	problem.Usage: http.StatusBadRequest, problem.Unanswerable: http.StatusUnprocessableEntity,
	problem.Ambiguous: http.StatusUnprocessableEntity, problem.Stranger: http.StatusUnauthorized,
	problem.Forbidden: http.StatusForbidden, problem.NotFound: http.StatusNotFound, problem.Conflict: http.StatusConflict,
	problem.TooLarge: http.StatusRequestEntityTooLarge, problem.TooFast: http.StatusTooManyRequests,
}

// StatusOf is the HTTP status of an error's kind.
func StatusOf(p *problem.Error) int { return cmp.Or(statuses[p.Kind], http.StatusInternalServerError) }

// Failure is the body of every response that is not a success.
type Failure struct {
	Problem *problem.Error `json:"error"`

	status int
}

func (f *Failure) Error() string { return f.Problem.Error() }

// GetStatus tells huma the response's status.
func (f *Failure) GetStatus() int { return f.status }

// failure words an error for the caller, and keeps it for the log.
func (x *Exchange) failure(err error) *Failure {
	x.Failure = problem.From(cmp.Or(x.uploadError(), err))
	x.Failure.TraceID = cmp.Or(x.Failure.TraceID, x.TraceID)
	f := &Failure{Problem: x.Failure, status: StatusOf(x.Failure)}
	if f.status == http.StatusUnauthorized {
		x.Header().Set("WWW-Authenticate", "Bearer")
	}
	if f.status == http.StatusInternalServerError && x.request.Context().Err() != nil {
		f.status = statusClientLeft
	}
	return f
}

// Reported keeps an error for the log, and returns it as the caller is to read it.
func (x *Exchange) Reported(err error) *problem.Error { return x.Shown(x.failure(err).Problem) }

// Fail responds with an error.
func (x *Exchange) Fail(err error) {
	f := x.failure(err)
	x.FailWith(f.status, f.Problem)
}

// FailWith responds with an error whose status no kind gives. Once a response has begun, it only keeps the
// error for the log.
func (x *Exchange) FailWith(status int, err error) {
	if f := x.failure(err); x.Status == 0 {
		x.Header().Del("Content-Disposition")
		x.writeJSON(status, f)
	}
}

func (x *Exchange) writeJSON(status int, body any) {
	text, err := x.encode(body)
	if err != nil {
		x.Fail(err)
		return
	}
	x.Header().Set("Content-Type", "application/json")
	x.WriteHeader(status)
	_, _ = x.Write(append(text, '\n'))
}

// Huma words its own errors through these two variables, and takes the error's schema from the first.
func init() {
	huma.NewError = func(status int, message string, faults ...error) huma.StatusError {
		return &Failure{Problem: malformed(status, message, faults), status: status}
	}
	huma.NewErrorWithContext = func(ctx huma.Context, status int, message string, faults ...error) huma.StatusError {
		return Of(ctx.Context()).failure(malformed(status, message, faults))
	}
}

// malformed names each fault and where it is, but never the value, which may be a password.
func malformed(status int, message string, faults []error) *problem.Error {
	var causes []string
	for _, fault := range faults {
		if worded, ok := errors.AsType[*problem.Error](fault); ok {
			return worded
		}
		if detail, ok := errors.AsType[*huma.ErrorDetail](fault); ok && len(causes) < maxFaultsShown {
			causes = append(causes, fmt.Sprintf("At %s: %s.", detail.Location, detail.Message))
		}
	}
	cause := cmp.Or(strings.Join(causes, " "), locale.Capital(message)+".")
	if status == http.StatusRequestEntityTooLarge {
		return tooLarge(cause)
	}
	return problem.New("The request could not be read.", cause, "Send JSON of the shape that /openapi.json gives.").
		OfKind(problem.Usage).See(docsPage + "#errors")
}

func tooLarge(cause string) *problem.Error {
	return problem.New("The request is too large.", cause, "Send less at a time.").OfKind(problem.TooLarge).See(docsPage + "#limits")
}
