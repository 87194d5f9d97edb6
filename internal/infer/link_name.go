package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/words"
)

// nameLinks names each link after its role or its one side, and picks the default among several.
func (in *inference) nameLinks() {
	links := in.catalog.Links
	roles, bases, uses := make([]string, len(links)), make([]string, len(links)), map[string]int{}
	for i, l := range links {
		roles[i] = in.roleOf(l)
		bases[i] = words.Snake(cmp.Or(roles[i], in.table(l.To).entity))
		uses[bases[i]]++
	}
	// A field is written table.column or link.column, so the two must not share a name.
	taken := func(n string) bool { return in.catalog.Link(n) != nil || in.catalog.Table(n) != nil }
	for i := range links {
		l := &links[i]
		if l.Name != "" {
			continue
		}
		base := bases[i]
		if uses[base] > 1 || taken(base) {
			base = words.Snake(in.table(l.From).entity) + "_" + base
			if roles[i] != "" {
				l.Synonyms = append(l.Synonyms, roles[i])
			}
		}
		l.Name = firstFree(base, "_", taken)
	}
	chooseDefaults(links, roles)
}

// roleOf returns the part that a link's one side plays, such as "ship to", or "" when it is just itself.
func (in *inference) roleOf(l catalog.Link) string {
	from, to := in.table(l.From).column(l.FromColumns[0]), in.table(l.To)
	subject := from.subject
	if len(l.FromColumns) > 1 || len(subject) == 0 || from.parent == nil || to.noun.endsWith(subject) ||
		subject.String() == to.entity || slices.Equal(subject, to.column(l.ToColumns[0]).subject) && !subject.has(phrases{"to"}) {
		return ""
	}
	// The column's own words keep "reports to" from becoming "report to".
	written := name(words.OfName(from.Name))
	if len(written) == len(from.says) && len(subject) < len(written) && words.Singular(written[0]) == subject[0] || len(written) == len(subject) {
		subject = written[:len(subject)]
	}
	return subject.String()
}

// chooseDefaults marks the only plain link among several between two tables. Where each has a role, as
// sender and receiver do, the question must say which.
func chooseDefaults(links []catalog.Link, roles []string) {
	between := map[[2]string][]int{}
	for i, l := range links {
		between[[2]string{l.From, l.To}] = append(between[[2]string{l.From, l.To}], i)
	}
	for _, group := range between {
		plain := slices.DeleteFunc(slices.Clone(group), func(i int) bool { return roles[i] != "" })
		if len(group) > 1 && len(plain) == 1 && !slices.ContainsFunc(group, func(i int) bool { return links[i].Default }) {
			links[plain[0]].Default = true
		}
	}
}

// firstFree numbers a name until it is not taken.
func firstFree(base, separator string, taken func(string) bool) string {
	candidate := strings.TrimPrefix(base, separator)
	for n := 2; taken(candidate); n++ {
		candidate = fmt.Sprint(base, separator, n)
	}
	return candidate
}
