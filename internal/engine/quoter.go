package engine

import (
	"context"
	"regexp"
	"strings"

	"assay/internal/query"
	"assay/internal/sqltree"
)

var bareName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// Quoter returns a function that quotes a name only where it must, for SQL that people read. It is never nil.
func (s *Session) Quoter(ctx context.Context) (func(string) string, error) {
	const reserved = "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'"
	found, err := s.run(ctx, s.instance, query.Statement{SQL: reserved}, 0, "")
	keywords := map[any]bool{}
	for _, row := range found.Rows {
		keywords[row[0]] = true
	}
	return func(name string) string {
		if bareName.MatchString(name) && !keywords[strings.ToLower(name)] {
			return name
		}
		return sqltree.QuoteName(name)
	}, err
}
