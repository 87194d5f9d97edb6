package bigquery

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"cloud.google.com/go/auth"
	"github.com/cenkalti/backoff/v5"
	api "google.golang.org/api/bigquery/v2"
	"google.golang.org/api/googleapi"

	"assay/internal/problem"
	"assay/internal/source/database"
)

const attempts = 4

// jobError gives a job's failure the shape of a request's.
func jobError(failure *api.ErrorProto) error {
	return &googleapi.Error{Message: failure.Message,
		Errors: []googleapi.ErrorItem{{Reason: failure.Reason, Message: failure.Message}}}
}

// reasonOf gives BigQuery's name for an error, and whether the error is BigQuery's at all.
func reasonOf(err error) (reason string, refused bool) {
	refusal, refused := errors.AsType[*googleapi.Error](err)
	if !refused {
		return "", false
	}
	if len(refusal.Errors) > 0 {
		return refusal.Errors[0].Reason, true
	}
	switch {
	case refusal.Code == http.StatusTooManyRequests:
		return "rateLimitExceeded", true
	case refusal.Code >= http.StatusInternalServerError:
		return "backendError", true
	case refusal.Code == http.StatusUnauthorized:
		return "authError", true
	}
	return "", true
}

// passing reports whether the same request may succeed in a moment.
func passing(err error) bool {
	reason, _ := reasonOf(err)
	return reason == "rateLimitExceeded" || reason == "backendError" || reason == "internalError"
}

func retried[T any](ctx context.Context, do func(...googleapi.CallOption) (T, error)) (T, error) {
	waits := backoff.NewExponentialBackOff()
	waits.InitialInterval, waits.Multiplier = 250*time.Millisecond, 2
	return backoff.Retry(ctx, func() (T, error) {
		reply, err := do()
		if err != nil && !passing(err) {
			err = backoff.Permanent(err)
		}
		return reply, err
	}, backoff.WithBackOff(waits), backoff.WithMaxTries(attempts))
}

// worded explains the refusals that no other engine has.
func (e *engine) worded(err error) error {
	reason, _ := reasonOf(err)
	var refusal *problem.Error
	fault := database.Crowded
	switch reason {
	case "bytesBilledLimitExceeded":
		fault = database.Exhausted
		refusal = problem.New("BigQuery did not run the query, and billed nothing.",
			fmt.Sprintf("It would bill more than this source's limit of %s.", e.address.Get(maxBytesBilled)),
			"Ask about a shorter period or fewer columns, or raise max_bytes_billed in the source's settings.").OfKind(problem.TooLarge)
	case "quotaExceeded":
		refusal = problem.New("BigQuery refused the query.", "The project or the service account has used up a quota.",
			"Wait for the quota to renew, or raise it in the Google Cloud console.").OfKind(problem.TooFast)
	case "rateLimitExceeded", "jobRateLimitExceeded":
		refusal = problem.New("BigQuery refused the query.", "The project is sending it too many requests at once.",
			"Try again in a minute.").OfKind(problem.TooFast)
	case "billingNotEnabled", "accessNotConfigured":
		fault = database.NotAdmitted
		refusal = problem.New("BigQuery refused the query.", "Billing or the BigQuery API is turned off in the project that pays.",
			"Turn both on in the Google Cloud console, or name another billing_project.")
	default:
		return err
	}
	return refusal.See(docsPage).Because(fault.Of(err))
}

func (*engine) Diagnose(err error) (database.Fault, string) {
	if denial, ok := errors.AsType[*auth.Error](err); ok && denial.Response != nil {
		if denial.Response.StatusCode >= http.StatusInternalServerError {
			return database.Down, ""
		}
		var body struct {
			Description string `json:"error_description"`
		}
		_ = json.Unmarshal(denial.Body, &body) // without it the fault is still known
		return database.WrongPassword, body.Description
	}
	refusal, ok := errors.AsType[*googleapi.Error](err)
	if !ok {
		return database.Unknown, ""
	}
	reason, _ := reasonOf(err)
	return faultOf(reason, refusal.Message), refusal.Message
}

// faultOf reads the message too, since BigQuery gives every mistake in a query the one reason invalidQuery.
func faultOf(reason, message string) database.Fault {
	says := func(words string) bool { return strings.Contains(strings.ToLower(message), words) }
	switch {
	case reason == "authError":
		return database.WrongPassword
	case reason == "accessDenied" || reason == "forbidden" || reason == "policyViolation":
		return database.Denied
	case reason == "notFound" && says("not found: table"), says("unrecognized name"), says("not found inside"):
		return database.Gone
	case reason == "notFound" && !says("not found: job"):
		return database.NoDatabase
	case reason == "timeout" || reason == "stopped" && says("timed out"):
		return database.Slow
	case reason == "stopped":
		return database.Stopped
	case reason == "resourcesExceeded" || reason == "responseTooLarge" || reason == "billingTierLimitExceeded":
		return database.Exhausted
	case strings.HasSuffix(strings.ToLower(reason), "backenderror") || strings.HasSuffix(strings.ToLower(reason), "internalerror"):
		return database.Down
	case says("overflow") || says("division by zero"):
		return database.BadValue
	}
	return database.Unknown
}
