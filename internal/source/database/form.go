package database

import (
	"fmt"
	"maps"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"assay/internal/problem"
)

// maxAddressBytes leaves room for a bundle of certificate authorities, such as the 170 KB of Amazon RDS.
const maxAddressBytes = 1 << 20

// Fill makes an address from a form's values, by field name. An empty value is one that was not given.
func (k *Kind) Fill(values map[string]string, by Author) (Address, error) {
	size := 0
	for name, value := range values {
		if f, _ := k.field(name); f.Name != name || name == "" {
			return Address{}, k.unknownOption()
		}
		size += len(value)
	}
	if size > maxAddressBytes {
		return Address{}, Unreadable("It is longer than 1 MB.", "Give only the certificates that this server needs.")
	}
	given := map[string]string{}
	maps.Copy(given, values)
	if k.Tidy != nil {
		k.Tidy(given)
	}
	for _, f := range k.Fields {
		var err error
		if given[f.Name], err = f.checked(given[f.Name], by); err != nil {
			return Address{}, err
		}
	}
	a := Address{kind: k, author: by, given: func(name string) string { return given[name] }}
	if k.Check != nil {
		if err := k.Check(a); err != nil {
			return Address{}, err
		}
	}
	return a, nil
}

// Edit returns the address with a form's values in place of its own. A secret that the form leaves empty is
// kept only if no more than the schemas changed, or else whoever may edit could have it sent to a server of their own.
func (a Address) Edit(values map[string]string, by Author) (Address, error) {
	kept := map[string]string{}
	maps.Copy(kept, values)
	for _, f := range a.kind.Fields {
		if f.Secret && values[f.Name] == "" && a.Has(f.Name) {
			kept[f.Name] = a.given(f.Name)
		}
	}
	edited, err := a.kind.Fill(kept, by)
	if err != nil || maps.Equal(kept, values) {
		return edited, err
	}
	for _, f := range a.kind.Fields {
		if !f.Secret && f.Name != Schemas && edited.Get(f.Name) != a.Get(f.Name) {
			return Address{}, problem.New("The password or key must be entered again.",
				"The stored one is sent only to the address that it was entered for.", "Enter it with the new address.").
				OfKind(problem.Usage).See(docsPage + "#addresses")
		}
	}
	return edited, nil
}

// maxHostName is checked apart: as a count in the pattern, it takes 8 ms to compile at every start.
const maxHostName = 253

var hostName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.-]*$`)

// checked returns a value as it is kept.
func (f Field) checked(value string, by Author) (string, error) {
	if !f.Secret {
		value = strings.TrimSpace(value)
	}
	switch {
	case value == "" && f.Required && f.Default == "":
		return "", Unreadable(fmt.Sprintf("It lacks %q.", f.Name), "Add it.")
	case value == "":
		return "", nil
	case f.Local && by != Operator:
		return "", Unreadable(fmt.Sprintf("The option %q names a file on the server, which only its operator may do.", f.Name),
			"Leave it out. A certificate or key can be pasted as text.")
	case !utf8.ValidString(value) || strings.ContainsRune(value, 0):
		return "", Unreadable(fmt.Sprintf("The value of %q is not text.", f.Name), "Type it again.")
	case f.Place == InHost:
		return checkedHost(value)
	case f.Number:
		if n, err := strconv.ParseUint(value, 10, 63); err != nil || f.Place == InPort && (n == 0 || n > 65535) {
			return "", Unreadable(fmt.Sprintf("The value of %q is not a whole number in its range.", f.Name), "Type it again.")
		}
	case len(f.Choices) > 0:
		return f.choice(value)
	}
	return value, nil
}

func checkedHost(value string) (string, error) {
	bare := strings.TrimSuffix(strings.TrimPrefix(value, "["), "]")
	if ip, err := netip.ParseAddr(bare); err == nil && ip.Zone() == "" {
		return bare, nil
	}
	if utf8.RuneCountInString(value) > maxHostName || !hostName.MatchString(value) {
		return "", Unreadable("Its host is not a name or an IP address.", "Give the host alone, such as db.example.com.")
	}
	return value, nil
}

func (f Field) choice(value string) (string, error) {
	if meant, ok := f.Synonyms[strings.ToLower(value)]; ok {
		return meant, nil
	}
	for _, choice := range f.Choices {
		if strings.EqualFold(choice, value) {
			return choice, nil
		}
	}
	return "", Unreadable(fmt.Sprintf("The value of %q is not one that it takes.", f.Name),
		fmt.Sprintf("Use one of: %s.", strings.Join(f.Choices, ", ")))
}
