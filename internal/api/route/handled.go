package route

import (
	"net/http"
	"strings"

	"assay/internal/locale"
)

// Handled leaves the response to a library's handler. What that refuses in plain text gets the one error shape.
func Handled(h http.Handler) *Stream {
	return stream(func(x *Exchange) {
		held := &refusal{Exchange: x}
		if h.ServeHTTP(held, x.request); held.status != 0 {
			x.FailWith(held.status, malformed(held.status, locale.OneLine(held.text.String()), nil))
		}
	})
}

type refusal struct {
	*Exchange
	status int
	text   strings.Builder
}

func (r *refusal) WriteHeader(status int) {
	if status >= http.StatusBadRequest && strings.HasPrefix(r.Header().Get("Content-Type"), "text/plain") {
		r.status = status
		return
	}
	r.Exchange.WriteHeader(status)
}

func (r *refusal) Write(data []byte) (int, error) {
	if r.status != 0 {
		return r.text.Write(data)
	}
	return r.Exchange.Write(data)
}
