package wire

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"assay/internal/egress"
	"assay/internal/llm"
)

// MaxReplyBytes bounds a reply's stream. With its framing a token takes about 300 bytes.
const MaxReplyBytes = 16 << 20

const maxErrorBytes = 64 << 10

// Client is the HTTP client for every SDK. Any status but success comes back as a *Fault. That
// includes redirects, which would carry the key and the prompt to an address that nobody chose.
var Client = &http.Client{Transport: transport{}}

type carrierKey struct{}

// Through makes the calls under a context travel by another transport than the default.
func Through(ctx context.Context, carrier http.RoundTripper) context.Context {
	return context.WithValue(ctx, carrierKey{}, carrier)
}

type transport struct{}

func (transport) RoundTrip(req *http.Request) (*http.Response, error) {
	carrier, chosen := req.Context().Value(carrierKey{}).(http.RoundTripper)
	if !chosen {
		carrier = http.DefaultTransport
	}
	resp, err := carrier.RoundTrip(req)
	if err != nil {
		return nil, &Fault{Failure: llm.ErrUnreachable, Detail: err.Error()}
	}
	if resp.StatusCode >= http.StatusMultipleChoices {
		defer resp.Body.Close()
		body, _ := io.ReadAll(io.LimitReader(resp.Body, maxErrorBytes))
		fault := ReadFault(resp.StatusCode, body)
		if wait, ok := egress.RetryAfter(resp.Header, time.Now()); ok {
			fault.RetryAfter = &wait
		}
		return nil, fault
	}
	if s, ok := req.Context().Value(streamKey{}).(*stream); ok {
		// The size carries over, since genai may continue one reply in a second response.
		*s = stream{ReadCloser: resp.Body, contentType: resp.Header.Get("Content-Type"), size: s.size}
		resp.Body = s
	}
	return resp, nil
}

type streamKey struct{}

// stream is a reply's body. It ends at the size limit or the first error, and keeps the reason to
// itself, because genai would print it to standard error.
type stream struct {
	io.ReadCloser
	contentType string
	size        int
	err         error
}

func (s *stream) Read(p []byte) (int, error) {
	if s.err != nil {
		return 0, io.EOF
	}
	var n int
	n, s.err = s.ReadCloser.Read(p)
	if s.size += n; s.size > MaxReplyBytes {
		s.err = llm.ErrTooLarge
	}
	return n, nil
}

// attempt calls the back end once, and says why it failed.
func attempt(ctx context.Context, backend Backend, req llm.Request) (llm.Reply, *Fault) {
	var s stream
	reply, err := backend(context.WithValue(ctx, streamKey{}, &s), req)
	if err == nil {
		return reply, nil
	}
	if fault, ok := errors.AsType[*Fault](err); ok {
		return reply, fault
	}
	failure, known := errors.AsType[llm.Failure](err)
	switch {
	case errors.Is(s.err, llm.ErrTooLarge):
		return reply, &Fault{Failure: llm.ErrTooLarge}
	case known && failure != llm.ErrCut:
		return reply, &Fault{Failure: failure}
	case s.ReadCloser == nil:
		return reply, &Fault{Failure: llm.ErrRejected, Detail: err.Error()}
	case !strings.HasPrefix(s.contentType, "text/event-stream"):
		return reply, &Fault{Failure: llm.ErrRejected, Detail: "the reply is " + cmp.Or(s.contentType, "of no type") + ", not a stream of events"}
	}
	return reply, &Fault{Failure: llm.ErrCut, Detail: errors.Join(err, s.err).Error()}
}
