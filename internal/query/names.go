package query

import (
	"cmp"
	"strconv"
	"strings"
)

// names hands out names that differ even to SQL, which ignores letter case.
type names map[string]bool

func namesOf(taken []string) names {
	n := names{}
	for _, name := range taken {
		n[strings.ToLower(name)] = true
	}
	return n
}

func (n names) has(name string) bool { return n[strings.ToLower(name)] }

func (n names) unique(wanted string) string { return n.numbered(wanted, " ") }

// plain returns a name that every database takes. Some cut names at 63 bytes, and some forbid punctuation.
func (n names) plain(wanted string) string {
	const longest = 50
	words := strings.FieldsFunc(strings.ToLower(wanted), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	name := cmp.Or(strings.Join(words, "_"), "column")
	if name[0] <= '9' {
		name = "n" + name
	}
	return n.numbered(name[:min(len(name), longest)], "_")
}

func (n names) numbered(wanted, separator string) string {
	name := wanted
	for i := 2; n.has(name); i++ {
		name = wanted + separator + strconv.Itoa(i)
	}
	n[strings.ToLower(name)] = true
	return name
}
