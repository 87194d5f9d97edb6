package route

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // a server may have no zone files
	"unicode/utf8"

	"golang.org/x/text/language"

	"assay/internal/locale"
	"assay/internal/problem"
)

// ZoneHeader carries the caller's time zone, such as Asia/Jakarta.
const ZoneHeader = "Assay-Time-Zone"

// serve runs next only for a caller who is admitted, before any of the body is read.
func (r *Router) serve(x *Exchange, op Op, next func()) error {
	if err := r.admit(x, op); err != nil {
		return err
	}
	if err := checkAddress(x.request.URL); err != nil {
		return err
	}
	if op.Upload != "" {
		if err := x.expectUpload(op.MaxBytes); err != nil {
			return err
		}
	}
	// This is how `curl -d` labels JSON, and no route takes such a form.
	if x.request.Header.Get("Content-Type") == "application/x-www-form-urlencoded" {
		x.request.Header.Del("Content-Type")
	}
	switch op.Rate {
	case Ask:
		if err := r.limits.asks.take(x, x.Caller.ID); err != nil {
			return err
		}
	case SignIn:
		return r.limits.signIns.takeUnlessItWorks(x, network(x.Client), next)
	}
	next()
	return nil
}

func (r *Router) admit(x *Exchange, op Op) error {
	ctx := x.request.Context()
	caller, err := r.identify(ctx, BearerToken(x.request), Cookie(ctx, SessionCookie))
	known, _ := errors.AsType[*problem.Error](err)
	switch {
	case err == nil:
		x.Caller = caller
		err = r.limits.members.take(x, caller.ID)
	case known != nil && known.Kind == problem.Stranger:
		if err = r.limits.strangers.take(x, network(x.Client)); err == nil && !op.Public {
			err = known
		}
	}
	x.Caller.Language = cmp.Or(x.Caller.Language, preferred(x.request.Header.Get("Accept-Language")))
	if err != nil {
		return err
	}
	x.Caller.Zone = zoneNamed(x.request.Header.Get(ZoneHeader))
	if op.BrowserOnly && x.Caller.ByToken {
		return problem.New("An API token may not do this.", "It needs a person who is signed in.",
			"Do it in the browser.").OfKind(problem.Forbidden).See(docsPage + "#signing-in")
	}
	if op.Public {
		return nil
	}
	if x.Caller.Viewing.ID != "" && op.Method != http.MethodGet && !op.WhileViewing {
		return problem.New("Nothing can be changed while you view as a member.", "You may only read and ask.",
			"Stop viewing, and do it as yourself.").OfKind(problem.Forbidden).See("docs/access.md#viewing-as-a-member")
	}
	return x.Caller.Require(op.Role)
}

// checkAddress keeps out of ids and search words what a database would refuse as text.
func checkAddress(address *url.URL) error {
	query, err := url.QueryUnescape(address.RawQuery)
	if text := address.Path + query; err != nil || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return problem.New("The request's address could not be read.", "It holds a bad escape, a zero byte, or text that is not UTF-8.",
			"Percent-encode it as UTF-8.").OfKind(problem.Usage).See(docsPage + "#errors")
	}
	return nil
}

// BearerToken returns what the Authorization header presents. A header of another scheme is returned whole,
// so that it is refused and never falls back on a cookie.
func BearerToken(r *http.Request) string {
	header := r.Header.Get("Authorization")
	if scheme, token, _ := strings.Cut(header, " "); strings.EqualFold(scheme, "Bearer") && token != "" {
		return strings.TrimSpace(token)
	}
	return header
}

var spoken = sync.OnceValue(func() language.Matcher {
	tags := make([]language.Tag, len(locale.Languages))
	for i, l := range locale.Languages {
		tags[i] = language.Make(string(l))
	}
	return language.NewMatcher(tags)
})

func preferred(acceptLanguage string) locale.Language {
	_, index := language.MatchStrings(spoken(), acceptLanguage)
	return locale.Languages[index]
}

// zones saves reading a zone's file for each request. Only names that exist enter it.
var zones sync.Map

// zoneNamed gives UTC for a name that it does not know, since a browser may know newer zones than the server.
func zoneNamed(name string) *time.Location {
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location)
	}
	zone, err := time.LoadLocation(name)
	if err != nil || zone == time.Local || strings.Contains(name, "//") || strings.Contains(name, ".") {
		return time.UTC
	}
	zones.Store(name, zone)
	return zone
}
