package database

import (
	"context"
	"crypto/tls"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"strconv"
	"strings"

	"assay/internal/problem"
)

// quotable are the faults about which a server's words name objects and settings, and never quote a row.
var quotable = map[Fault]bool{Denied: true, Gone: true, NotAdmitted: true, NoDatabase: true, Crowded: true, Exhausted: true}

func (c *Conn) explain(ctx context.Context, err error, onCatalog bool) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	fault, said := c.engine.Diagnose(err)
	if named, ok := errors.AsType[Fault](err); ok {
		fault = named
	} else if fault == Unknown {
		fault = networkFault(err)
	}
	if !quotable[fault] && (fault != Unknown || !onCatalog) {
		said = ""
	}
	return c.address.word(err, fault, said, c.limits)
}

// word makes the error that callers get. The driver's error stays only as text, since its fields can hold
// the whole configuration.
func (a Address) word(err error, fault Fault, said string, limits Limits) error {
	logged := errors.New("the driver's message is withheld, because it holds a secret")
	if !a.holdsSecret(err.Error()) {
		logged = errors.New(err.Error())
	}
	if _, worded := errors.AsType[*problem.Error](err); worded {
		return problem.From(err).Because(fault.Of(logged))
	}
	shown := fault.problem(a.kind.Title, limits)
	if said != "" && !a.holdsSecret(said) {
		shown.Cause += " " + fmt.Sprintf("The server said: %.300s.", strings.TrimSuffix(strings.Join(strings.Fields(said), " "), "."))
	}
	return shown.See(docsPage + "#errors").Because(fault.Of(logged))
}

// holdsSecret looks for each secret as it is, and as a URL or Go would quote it. A text that holds one is
// withheld whole: stars in the place of a password that is also the user's name would give it away.
func (a Address) holdsSecret(text string) bool {
	for _, f := range a.kind.Fields {
		if !f.Secret || !a.Has(f.Name) {
			continue
		}
		secret := a.Get(f.Name)
		quoted := strconv.Quote(secret)
		inURL := strings.TrimPrefix(url.UserPassword("", secret).String(), ":")
		for _, form := range []string{secret, quoted[1 : len(quoted)-1], url.QueryEscape(secret), url.PathEscape(secret),
			escape(secret), inURL} {
			if strings.Contains(unspaced(text), unspaced(form)) {
				return true
			}
		}
	}
	return false
}

// unspaced undoes the indenting that pgx gives to each line of an error.
func unspaced(text string) string { return strings.Join(strings.Fields(text), "") }

func holds[T error](err error) bool {
	_, ok := errors.AsType[T](err)
	return ok
}

func networkFault(err error) Fault {
	op, _ := errors.AsType[*net.OpError](err)
	switch {
	case holds[*net.DNSError](err):
		return UnknownHost
	case holds[*tls.CertificateVerificationError](err):
		return Untrusted
	case holds[tls.RecordHeaderError](err):
		return NoTLS
	case op != nil && op.Op == "remote error": // a TLS alert
		return NeedsTLS
	case op != nil && op.Op == "dial" && op.Timeout():
		return Silent
	case op != nil && op.Op == "dial":
		return Down
	case op != nil, errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, driver.ErrBadConn):
		return Dropped
	}
	return Unknown
}
