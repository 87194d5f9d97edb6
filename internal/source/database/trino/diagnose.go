package trino

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	trinodriver "github.com/trinodb/trino-go-client/trino"

	"assay/internal/source/database"
)

var faults = database.ByCode(map[database.Fault][]string{
	database.Denied:     {"PERMISSION_DENIED"},
	database.Gone:       {"TABLE_NOT_FOUND", "COLUMN_NOT_FOUND", "SCHEMA_NOT_FOUND", "INVALID_VIEW", "VIEW_IS_STALE"},
	database.NoDatabase: {"CATALOG_NOT_FOUND"},
	database.Slow:       {"EXCEEDED_TIME_LIMIT"},
	database.Stopped:    {"USER_CANCELED", "ADMINISTRATIVELY_KILLED", "ADMINISTRATIVELY_PREEMPTED", "ABANDONED_QUERY"},
	database.Down:       {"SERVER_STARTING_UP", "SERVER_SHUTTING_DOWN", "NO_NODES_AVAILABLE"},
	database.Dropped:    {"REMOTE_HOST_GONE", "TOO_MANY_REQUESTS_FAILED", "PAGE_TRANSPORT_TIMEOUT", "REMOTE_TASK_MISMATCH"},
	database.Crowded:    {"QUERY_QUEUE_FULL"},
	database.Writes:     {"READ_ONLY_VIOLATION"},
	database.BadValue:   {"NUMERIC_VALUE_OUT_OF_RANGE", "INVALID_CAST_ARGUMENT", "DIVISION_BY_ZERO"},
})

var statuses = database.ByCode(map[database.Fault][]int{
	database.WrongPassword: {http.StatusUnauthorized},
	database.NotAdmitted:   {http.StatusForbidden},
	database.Crowded:       {http.StatusTooManyRequests},
	database.Down:          {http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout},
	database.Stopped:       {http.StatusGone},
})

func (*engine) Diagnose(err error) (database.Fault, string) {
	if failure, ok := errors.AsType[*trinodriver.ErrTrino](err); ok {
		fault := faults[failure.ErrorName]
		if fault == database.Unknown && failure.ErrorType == "INSUFFICIENT_RESOURCES" {
			fault = database.Exhausted
		}
		return fault, failure.Message
	}
	refusal, ok := errors.AsType[*trinodriver.ErrQueryFailed](err)
	switch {
	case errors.Is(err, trinodriver.ErrQueryCancelled):
		return database.Stopped, ""
	case errors.Is(err, http.ErrSchemeMismatch):
		return database.NoTLS, ""
	case !ok:
		return database.Unknown, ""
	case refusal.StatusCode == http.StatusForbidden && strings.Contains(refusal.Error(), "over HTTP"):
		return database.NeedsTLS, ""
	}
	return statuses[refusal.StatusCode], ""
}

// unreached explains a statement that got no page. Trino answers each with a page to ask for, so even a
// success is another server's.
func (e *engine) unreached(err error) error {
	fault, _ := e.Diagnose(err)
	_, unsent := errors.AsType[*url.Error](err)
	_, failed := errors.AsType[*trinodriver.ErrTrino](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return database.Silent.Of(err)
	case err == nil:
		return database.Stranger
	case fault == database.Unknown && !unsent && !failed:
		return database.Stranger.Of(err)
	}
	return err
}
