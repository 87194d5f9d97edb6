package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"time"

	"assay/internal/llm"
)

// Fault is a failed attempt, in the server's terms.
type Fault struct {
	Failure llm.Failure
	// Status is the HTTP status, or 0 if there was none or the error came inside a stream.
	Status int
	// Detail is the server's or the network's own words. It may echo a key.
	Detail string
	// RetryAfter is the wait that the server asked for, if it did.
	RetryAfter *time.Duration
}

func (f *Fault) Error() string {
	return fmt.Sprintf("%s (status %d): %s", f.Failure, f.Status, f.Detail)
}

func (f *Fault) Unwrap() error { return f.Failure }

// signs tell apart the failures that share a status. Few servers give them a code, so words count too.
var signs = []struct {
	pattern *regexp.Regexp
	failure llm.Failure
}{
	{regexp.MustCompile(`(?i)context[ _](length|window|size|limit)|prompt is too long|input token count.*exceeds|request_too_large`), llm.ErrOverflow},
	{regexp.MustCompile(`API_KEY_INVALID|API key not valid|authentication_error`), llm.ErrUnauthorized},
	{regexp.MustCompile(`model_not_found`), llm.ErrNoSuchModel},
	{regexp.MustCompile(`content_filter|invalid_prompt|policy_violation|bio_policy`), llm.ErrRefused},
	{regexp.MustCompile(`rate_limit|RESOURCE_EXHAUSTED|insufficient_quota`), llm.ErrRateLimited},
}

// ReadFault reads the body of an error status, or with status 0 an error event of a stream.
func ReadFault(status int, body []byte) *Fault {
	type description struct {
		Message string
		// Details is where Gemini says how long to wait.
		Details []struct{ RetryDelay string }
	}
	var nested struct{ Error description }
	var flat struct{ Message, Error, Detail string }
	// Servers differ in shape. A field of another type is skipped, and the rest are still read.
	_ = json.Unmarshal(body, &nested)
	_ = json.Unmarshal(body, &flat)
	fault := &Fault{
		Failure: classify(status, body),
		Status:  status,
		Detail:  cmp.Or(nested.Error.Message, flat.Message, flat.Error, flat.Detail, http.StatusText(status)),
	}
	for _, detail := range nested.Error.Details {
		if wait, err := time.ParseDuration(detail.RetryDelay); err == nil {
			fault.RetryAfter = &wait
		}
	}
	return fault
}

func classify(status int, body []byte) llm.Failure {
	switch status {
	case http.StatusUnauthorized, http.StatusForbidden:
		return llm.ErrUnauthorized
	case http.StatusNotFound:
		return llm.ErrNoSuchModel
	case http.StatusTooManyRequests, http.StatusPaymentRequired:
		return llm.ErrRateLimited
	case http.StatusRequestEntityTooLarge:
		return llm.ErrOverflow
	}
	for _, sign := range signs {
		if sign.pattern.Match(body) {
			return sign.failure
		}
	}
	if status == 0 || status == http.StatusRequestTimeout || status >= http.StatusInternalServerError {
		return llm.ErrServer
	}
	return llm.ErrRejected
}
