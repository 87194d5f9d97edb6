package database

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"strings"

	"assay/internal/problem"
)

// Web carries the requests of an engine that speaks HTTP. Such a server names further addresses, for the
// next page or a part of a result, and those pass through Settings.Dial too.
type Web struct {
	host string
	// own has the address's TLS settings, which hold for its host alone.
	own, others *http.Transport
	encrypted   bool
}

// Web returns the transport for a host. Unless config is nil, it sends nothing unencrypted.
func (s Settings) Web(host string, config *tls.Config) *Web {
	others := cmp.Or(s.HTTP.Transport, http.DefaultTransport).(*http.Transport).Clone()
	others.TLSHandshakeTimeout, others.MaxIdleConnsPerHost = ConnectTimeout, 2*s.Connections
	others.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		ctx, cancel := context.WithTimeout(ctx, ConnectTimeout)
		defer cancel()
		return s.Dial(ctx, network, address)
	}
	own := others.Clone()
	own.TLSClientConfig = config.Clone()
	if config != nil {
		own.TLSClientConfig.ServerName = ""
	}
	return &Web{host: host, own: own, others: others, encrypted: config != nil}
}

// Scheme is http or https.
func (w *Web) Scheme() string {
	if w.encrypted {
		return "https"
	}
	return "http"
}

// RoundTrip sends one request.
func (w *Web) RoundTrip(r *http.Request) (*http.Response, error) {
	switch {
	case w.encrypted && r.URL.Scheme != "https":
		return nil, problem.New("Assay stopped the query.", "The server sent it on to an address without TLS.",
			"Have the proxy in front of the server send X-Forwarded-Proto, and the server read it.").
			See("docs/warehouses.md#trino").Because(NoTLS)
	case strings.EqualFold(r.URL.Hostname(), w.host):
		return w.own.RoundTrip(r)
	}
	return w.others.RoundTrip(r)
}

// Close ends the idle connections.
func (w *Web) Close() error {
	w.own.CloseIdleConnections()
	w.others.CloseIdleConnections()
	return nil
}
