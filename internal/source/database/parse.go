package database

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"assay/internal/problem"
)

// Kinds lists the sorts of database that the program was built with.
type Kinds []*Kind

// Named returns the kind with a name or scheme, or nil.
func (ks Kinds) Named(name string) *Kind {
	name = strings.ToLower(name)
	for _, k := range ks {
		if k.Name == name || slices.Contains(k.Schemes, name) {
			return k
		}
	}
	return nil
}

// Recognises reports whether a source's text is a database's URL, sound or not.
func (ks Kinds) Recognises(text string) bool {
	scheme, _, found := strings.Cut(strings.TrimSpace(text), "://")
	return found && ks.Named(scheme) != nil
}

// Parse reads a URL. Its errors repeat none of the text, in which a misplaced password could be anywhere.
func (ks Kinds) Parse(text string, by Author) (Address, error) {
	if !ks.Recognises(text) {
		var schemes []string
		for _, k := range ks {
			schemes = append(schemes, k.Name+"://")
		}
		return Address{}, Unreadable("It does not start as a database's URL does.",
			fmt.Sprintf("Start it with one of: %s.", strings.Join(schemes, ", ")))
	}
	scheme, rest, _ := strings.Cut(strings.TrimSpace(text), "://")
	kind := ks.Named(scheme)
	values, err := kind.split(rest)
	if err != nil {
		return Address{}, err
	}
	return kind.Fill(values, by)
}

// Unreadable is the error for an address that is malformed.
func Unreadable(cause, remedy string) error {
	return problem.New("The database's address cannot be read.", cause, remedy).OfKind(problem.Usage).See(docsPage + "#addresses")
}

func misplaced() error {
	return Unreadable("It is not a well-formed URL.", "Percent-encode the signs in its user, password and options, as in %40 for @.")
}

// split takes a URL apart. An @ past the host is refused, since it is the sign of a password with a bare
// / or ? in it, part of which would be taken for the host or the database and printed.
func (k *Kind) split(rest string) (map[string]string, error) {
	rest, rawOptions, _ := strings.Cut(rest, "?")
	authority, path, _ := strings.Cut(rest, "/")
	if strings.ContainsAny(path+rawOptions, "@#") {
		return nil, misplaced()
	}
	places := map[Place][]string{}
	if at := strings.LastIndex(authority, "@"); at >= 0 {
		user, password, _ := strings.Cut(authority[:at], ":")
		places[InUser], places[InPassword], authority = []string{user}, []string{password}, authority[at+1:]
	}
	if colon := strings.LastIndex(authority, ":"); colon > strings.LastIndex(authority, "]") {
		places[InPort], authority = []string{authority[colon+1:]}, authority[:colon]
	}
	places[InHost], places[InPath] = []string{authority}, strings.Split(strings.TrimSuffix(path, "/"), "/")

	values := map[string]string{}
	for _, f := range k.Fields {
		if parts := places[f.Place]; len(parts) > 0 {
			var err error
			if values[f.Name], err = url.PathUnescape(parts[0]); err != nil {
				return nil, misplaced()
			}
			places[f.Place] = parts[1:]
		}
	}
	for _, left := range places {
		if strings.Join(left, "") != "" {
			return nil, Unreadable("It has a part that this kind of database does not take.",
				"Compare it with the examples in the manual.")
		}
	}
	return values, k.addOptions(values, rawOptions)
}

func (k *Kind) addOptions(values map[string]string, raw string) error {
	options, err := url.ParseQuery(raw)
	if err != nil {
		return misplaced()
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		f, known := k.field(name)
		if !known {
			return k.unknownOption()
		}
		if len(options[name]) > 1 || values[f.Name] != "" {
			return Unreadable(fmt.Sprintf("It gives %q twice.", f.Name), "Give it once.")
		}
		values[f.Name] = options[name][0]
	}
	return nil
}

func (k *Kind) unknownOption() error {
	var names []string
	for _, f := range k.Fields {
		if f.Place == InOption {
			names = append(names, f.Name)
		}
	}
	return Unreadable("It has an option that is not allowed.", fmt.Sprintf("Use only these: %s.", strings.Join(names, ", ")))
}

func (k *Kind) field(name string) (Field, bool) {
	same := func(other string) bool { return strings.EqualFold(name, other) }
	for _, f := range k.Fields {
		if same(f.Name) || slices.ContainsFunc(f.Aliases, same) {
			return f, true
		}
	}
	return Field{}, false
}

func (k *Kind) pathIndex(name string) int {
	path := slices.DeleteFunc(slices.Clone(k.Fields), func(f Field) bool { return f.Place != InPath })
	return slices.IndexFunc(path, func(f Field) bool { return f.Name == name })
}
