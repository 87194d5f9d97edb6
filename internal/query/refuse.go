package query

import (
	"fmt"
	"strings"

	"assay/internal/problem"
)

const docsPage = "docs/queries.md"

// refusal carries an error up through the compiler's recursion, as go/parser's bailout does.
// Every exported function turns it back into an error with catch.
type refusal struct{ error }

func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case refusal:
		*err = r.error
	default:
		panic(r)
	}
}

func check(err error) {
	if err != nil {
		panic(refusal{err})
	}
}

// malformed refuses a query that no data could answer.
func malformed(remedy, cause string, args ...any) refusal {
	return refused(problem.Usage, "The query is not valid.", fmt.Sprintf(cause, args...), remedy)
}

// unanswerable refuses a query that this data cannot answer.
func unanswerable(remedy, cause string, args ...any) refusal {
	return refused(problem.Unanswerable, "This data cannot answer the query.", fmt.Sprintf(cause, args...), remedy)
}

// refuses refuses a query that DuckDB could run, and this database cannot.
func (d *dialect) refuses(remedy, cause string, args ...any) refusal {
	return refused(problem.Unanswerable, "This database cannot answer the query.", fmt.Sprintf(cause, args...), remedy)
}

func (d *dialect) tooLarge() refusal {
	return d.refuses("Split it into several queries, or keep a local copy of the source.",
		"A statement for %s may have %d bytes and %d text values.", d.name, maxStatement, d.maxParameters)
}

func refused(kind problem.Kind, what, cause, remedy string) refusal {
	return refusal{problem.New(what, cause, remedy).OfKind(kind).See(docsPage)}
}

// unknown refuses a name, and lists those that exist.
func unknown(kind, name string, existing []string) refusal {
	const shown = 60
	cause := "There are none to choose from."
	if len(existing) > shown {
		cause = fmt.Sprintf("The choices are: %s, and %d more.", strings.Join(existing[:shown], ", "), len(existing)-shown)
	} else if len(existing) > 0 {
		cause = "The choices are: " + strings.Join(existing, ", ") + "."
	}
	return refused(problem.Usage, fmt.Sprintf("There is no %s named %q.", kind, name), cause, "Use a name that exists.")
}

// requireOneOf refuses a word that is neither empty nor allowed.
func requireOneOf[T ~string](kind string, word T, allowed ...T) {
	for _, a := range allowed {
		if word == a {
			return
		}
	}
	if word != "" {
		panic(unknown(kind, string(word), mapped(allowed, func(a T) string { return string(a) })))
	}
}

func countSet(flags ...bool) (n int) {
	for _, set := range flags {
		if set {
			n++
		}
	}
	return n
}
