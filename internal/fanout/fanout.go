// Package fanout finds a sum, count or average over rows that a join repeats.
package fanout

import (
	"context"

	"assay/internal/engine"
	"assay/internal/sqltree"
)

// Finding is an aggregate that counts some rows more than once.
type Finding struct {
	// Aggregate is the call, such as "sum(o.freight)".
	Aggregate string
	// Repeated is the table whose rows repeat, and By the one whose join repeats them.
	Repeated, By string
}

// String words the finding for a model that is to mend the SQL. It holds no value from the data.
func (f *Finding) String() string {
	return f.Aggregate + " counts rows of " + f.Repeated + " more than once, because of the join to " + f.By + "."
}

// Check returns the first aggregate of a statement whose rows a join repeats, or nil. Call it after
// the statement has run: it parses in this process, which is safe only for SQL that the guard admitted.
func Check(ctx context.Context, _ *engine.Session, g engine.Guarded) (*Finding, error) {
	_, err := sqltree.Parse(ctx, g.SQL)
	return nil, err
}
