package values

import (
	"context"
	"fmt"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/query"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// A column of more than manyNotes different texts, which average noteWords words and name nothing, holds comments.
// Nobody types one whole, and a million of them take 200 MB of an index, and the room of names that people do type.
const (
	manyNotes    = 100_000
	noteWords    = 3
	notesSampled = 2000
)

// mayBeNotes spares personal columns, whose values must be found to be masked.
func mayBeNotes(cat *catalog.Catalog, t *catalog.Table, c *catalog.Column) bool {
	return c.Role == catalog.Label && c.Stats.Distinct > manyNotes && !c.Personal && !namesThings(cat, t, c)
}

func (t target) isNotes(ctx context.Context, s *engine.Session) (bool, error) {
	if !t.mayBeNotes || t.isLive {
		return false, nil
	}
	result, err := s.RunOnSamples(ctx, query.Statement{Args: t.Visible.Args, SQL: fmt.Sprintf(
		`SELECT avg(len(string_split(trim(v), ' '))) >= %d
		FROM (SELECT %s::VARCHAR AS v FROM (%s) WHERE %[2]s IS NOT NULL LIMIT %[4]d)`,
		noteWords, sqltree.QuoteName(t.Column), t.Visible.SQL, notesSampled)}, table.Boolean)
	return err == nil && result.Rows[0][0] == true, err
}
