package query

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"assay/internal/sqltree"
)

var (
	plainName = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)
	namePart  = regexp.MustCompile(`^(?:"((?:[^"]|"")+)"|([^."]+))(\.|$)`)
)

// String returns the field's dotted SQL name.
func (f Field) String() string {
	parts := slices.Clone(f.Via)
	if f.Table != "" {
		parts = append(parts, f.Table)
	}
	return strings.Join(mapped(append(parts, f.Column), func(name string) string {
		if plainName.MatchString(name) {
			return name
		}
		return sqltree.QuoteName(name)
	}), ".")
}

// MarshalText writes the field's dotted SQL name.
func (f Field) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads a dotted name. Only a part that holds a dot or a quote needs quotes.
func (f *Field) UnmarshalText(text []byte) error {
	var parts []string
	for rest, more := string(text), true; more; {
		match := namePart.FindStringSubmatch(rest)
		if match == nil {
			return fmt.Errorf("%q is not a name such as table.column", text)
		}
		parts = append(parts, strings.ReplaceAll(match[1], `""`, `"`)+match[2])
		rest, more = rest[len(match[0]):], match[3] != ""
	}
	*f = fieldOf(parts)
	return nil
}

func fieldOf(parts []string) Field {
	n := len(parts)
	f := Field{Column: parts[n-1]}
	if n > 1 {
		f.Table = parts[n-2]
	}
	if n > 2 {
		f.Via = slices.Clone(parts[:n-2])
	}
	return f
}

// String returns the day as YYYY-MM-DD.
func (d Date) String() string { return d.Format(time.DateOnly) }

// MarshalText writes YYYY-MM-DD.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads YYYY-MM-DD.
func (d *Date) UnmarshalText(text []byte) error {
	t, err := time.Parse(time.DateOnly, string(text))
	if err != nil {
		return fmt.Errorf("%q is not a date such as 2024-01-31", text)
	}
	d.Time = t
	return nil
}

// MarshalJSON replaces the embedded time's method, which would write a timestamp.
func (d Date) MarshalJSON() ([]byte, error) { return json.Marshal(d.String()) }

// UnmarshalJSON reads "YYYY-MM-DD". Null leaves the date as it is.
func (d *Date) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	return d.UnmarshalText([]byte(strings.Trim(string(data), `"`)))
}
