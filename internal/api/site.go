package api

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strings"

	"assay/internal/egress"
	"assay/internal/problem"
)

const docsPage = "docs/server.md"

// Site says where a server listens, and how people reach it.
type Site struct {
	// Listen is a host and a port. Port 0 lets the system choose.
	Listen string
	// PublicURL is the address that people use. Without it, only this machine is served.
	PublicURL       string
	TLSCert, TLSKey string
	// TrustedProxies are the addresses and ranges whose X-Forwarded headers are believed.
	TrustedProxies []string
	// MetricsToken opens the metrics to whoever presents it.
	MetricsToken string
	// AsksPerMinute limits each member's questions. Zero means the default.
	AsksPerMinute int
}

// reach is a Site that was read and found safe.
type reach struct {
	// public is nil without a PublicURL.
	public  *url.URL
	proxies []netip.Prefix
	tls     *tls.Config
}

func (s Site) check() (r reach, err error) {
	host, _, err := net.SplitHostPort(s.Listen)
	if err != nil {
		return r, unsafe("The address to listen on cannot be read.", fmt.Sprintf("%q is not a host and a port.", s.Listen),
			"Give --listen one such as 127.0.0.1:8080.")
	}
	if r.public, err = parsePublicURL(s.PublicURL); err != nil {
		return r, err
	}
	for _, text := range s.TrustedProxies {
		proxy, err := egress.ParseRange(strings.TrimSpace(text))
		if err != nil {
			return r, unsafe("ASSAY_TRUSTED_PROXIES cannot be read.", fmt.Sprintf("%q is not an address or a range.", text),
				"List addresses, or ranges such as 10.1.0.0/16, with commas between.")
		}
		r.proxies = append(r.proxies, proxy)
	}
	if r.tls, err = s.loadTLS(); err != nil {
		return r, err
	}
	return r, r.keepsPasswordsSafe(host)
}

func (r reach) keepsPasswordsSafe(listenHost string) error {
	const (
		inClear = "Passwords would cross the network in clear."
		secure  = "Set ASSAY_PUBLIC_URL to an https:// address, with ASSAY_TLS_CERT and ASSAY_TLS_KEY or with ASSAY_TRUSTED_PROXIES."
	)
	switch {
	case r.public == nil && !IsLoopback(listenHost):
		return unsafe(inClear, "The address to listen on can be reached from other machines.", secure+
			" Or listen on 127.0.0.1. In a container whose port is published to its host alone, "+
			"set ASSAY_PUBLIC_URL to http://localhost:PORT.")
	case r.public == nil && r.proxies != nil:
		return unsafe("The server's address is not known.", "ASSAY_TRUSTED_PROXIES is set, and ASSAY_PUBLIC_URL is not.", secure)
	case r.public == nil:
		return nil
	case !r.isSecure() && !IsLoopback(r.public.Hostname()):
		return unsafe(inClear, "ASSAY_PUBLIC_URL is an http:// address.", secure)
	case !r.isSecure() && r.tls != nil:
		return unsafe("The server's address is wrong.", "TLS files are set, and ASSAY_PUBLIC_URL is an http:// address.", secure)
	case r.isSecure() && r.tls == nil && r.proxies == nil:
		return unsafe(inClear, "ASSAY_PUBLIC_URL is an https:// address, but nothing is set that provides TLS.", secure)
	}
	return nil
}

func (r reach) isSecure() bool { return r.public != nil && r.public.Scheme == "https" }

// PublicAddress is a public URL as a server's listener would give it, for a process that has none.
func PublicAddress(text string) (string, error) {
	u, err := parsePublicURL(text)
	if u == nil {
		return "", cmp.Or(err, unsafe("The server's address is not known.", "A worker sends notices that link to it.",
			"Set ASSAY_PUBLIC_URL as it is for `assay serve`."))
	}
	return u.String(), nil
}

// parsePublicURL writes the address as a browser writes an origin.
func parsePublicURL(text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil ||
		cmp.Or(strings.TrimPrefix(u.Path, "/"), u.RawQuery, u.Fragment) != "" {
		return nil, unsafe("ASSAY_PUBLIC_URL cannot be used.", "It must be a scheme and a host, with no path.",
			"Give one such as https://assay.example.com.")
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return &url.URL{Scheme: u.Scheme, Host: strings.TrimSuffix(strings.ToLower(u.Host), usualPort)}, nil
}

func (s Site) loadTLS() (*tls.Config, error) {
	if s.TLSCert == "" && s.TLSKey == "" {
		return nil, nil
	}
	certificate, err := tls.LoadX509KeyPair(s.TLSCert, s.TLSKey)
	if err != nil {
		return nil, unsafe("The TLS files cannot be used.", fmt.Sprintf("Reading them gave: %v.", err),
			"Set ASSAY_TLS_CERT and ASSAY_TLS_KEY to a certificate and its key, as PEM files.")
	}
	return &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}, nil
}

// IsLoopback reports whether a host's name or address always means the machine that it is used on.
func IsLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

func unsafe(what, cause, remedy string) error {
	return problem.New(what, cause, remedy).OfKind(problem.Usage).See(docsPage + "#serving-colleagues")
}
