package database

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"strings"
)

// Author says who gave an address, which decides what it may reach.
type Author int

const (
	// Page is anyone who came through a page or the API. Their addresses name no local file, and are
	// reached through the egress guard.
	Page Author = iota
	// Operator is whoever runs the program, and wrote its command line or settings.
	Operator
)

// Address is a checked way to reach one database. However it is printed, it shows no secret.
type Address struct {
	kind   *Kind
	author Author
	// given is a function so that not even reflection over a struct around the address prints the values.
	given func(name string) string
}

// Kind is the sort of database.
func (a Address) Kind() *Kind { return a.kind }

// Author says who gave the address.
func (a Address) Author() Author { return a.author }

// Get returns a field's value, or else its default.
func (a Address) Get(name string) string {
	f, _ := a.kind.field(name)
	return cmp.Or(a.given(name), f.Default)
}

// Has reports whether a field was given, and does not just have its default.
func (a Address) Has(name string) bool { return a.given(name) != "" }

// List returns the comma-separated values of a field.
func (a Address) List(name string) []string {
	var items []string
	for item := range strings.SplitSeq(a.Get(name), ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// HostPort is what to dial.
func (a Address) HostPort() string { return net.JoinHostPort(a.Get(Host), a.Get(Port)) }

// Values returns the given fields that are not secret, to fill a form with.
func (a Address) Values() map[string]string {
	values := map[string]string{}
	for _, f := range a.kind.Fields {
		if a.Has(f.Name) && !f.Secret {
			values[f.Name] = a.given(f.Name)
		}
	}
	return values
}

// Reveal returns the whole URL with its secrets, which Parse reads back. It is for sealing only.
func (a Address) Reveal() string { return a.url(func(Field) bool { return true }) }

// String is the URL without its secrets and certificates.
func (a Address) String() string {
	if a.kind == nil {
		return ""
	}
	return a.url(func(f Field) bool { return !f.Secret && !f.Long })
}

// Format prints String under every verb.
func (a Address) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, a.String()) }

// LogValue gives String to slog.
func (a Address) LogValue() slog.Value { return slog.StringValue(a.String()) }

// MarshalText gives String to JSON and YAML.
func (a Address) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

func (a Address) url(shows func(Field) bool) string {
	places, options := map[Place]string{}, url.Values{}
	var path []string
	for _, f := range a.kind.Fields {
		value := a.given(f.Name)
		switch {
		case value == "" || !shows(f):
		case f.Place == InOption:
			options.Set(f.Name, value)
		case f.Place == InPath && len(path) == a.kind.pathIndex(f.Name):
			path = append(path, escape(value))
		case f.Place == InPath: // an earlier segment is missing
			options.Set(f.Name, value)
		default:
			places[f.Place] = value
		}
	}
	text := escape(places[InUser])
	if places[InPassword] != "" {
		text += ":" + escape(places[InPassword])
	}
	if text != "" {
		text += "@"
	}
	if host := places[InHost]; strings.Contains(host, ":") {
		text += "[" + host + "]"
	} else {
		text += host
	}
	if places[InPort] != "" {
		text += ":" + places[InPort]
	}
	text = a.kind.Name + "://" + strings.Join(append([]string{text}, path...), "/")
	if len(options) > 0 {
		text += "?" + options.Encode()
	}
	return text
}

func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
