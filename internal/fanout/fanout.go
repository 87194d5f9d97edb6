// Package fanout finds a sum, count or average over rows that a join repeats.
//
// It reads a statement as a set of dependencies: a key fixes its row, a row fixes its columns, and an
// equality lets either side fix the other. An aggregate is sound when the rows that it reads, with
// the groups, fix a row of every other table in the join. Where the structure cannot show that, the
// data is asked.
package fanout

import (
	"context"
	"fmt"

	"assay/internal/engine"
	"assay/internal/problem"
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
	return fmt.Sprintf("%[1]s counts rows of %[2]s more than once, because the join to %[3]s gives several rows for one of them. "+
		"Aggregate %[3]s to one row per join key in a CTE before the join, or test it with EXISTS if it only filters. "+
		"To count things, use count(DISTINCT key); sum(DISTINCT) is no remedy.",
		f.Aggregate, f.Repeated, f.By)
}

// Check returns the first aggregate of a statement whose rows a join repeats, or nil. Call it after
// the statement has run: it parses in this process, which is safe only for SQL that the guard admitted.
func Check(ctx context.Context, session *engine.Session, g engine.Guarded) (*Finding, error) {
	root, err := sqltree.Parse(ctx, g.SQL)
	if err != nil {
		return nil, err
	}
	r := &reader{guarded: g}
	if r.query(root, &scope{}); r.blocks > maxBlocks {
		return nil, problem.New("The SQL could not be checked for repeated rows.",
			fmt.Sprintf("With each CTE written out where it is used, it has more than %d SELECTs.", maxBlocks),
			"Split it into steps.").See("docs/model-planner.md#fan-out")
	}
	p := &prober{session: session, guarded: g, answers: map[string]bool{}}
	for _, s := range r.suspects {
		if finding, err := p.judge(ctx, s); finding != nil || err != nil {
			return finding, err
		}
	}
	return nil, nil
}
