package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/table"
)

// Enforces reports whether the database itself keeps some columns unique.
func (l *Live) Enforces(u query.Unique) bool {
	isOther := func(name string) bool { return !slices.Contains(u.Columns, name) }
	return slices.ContainsFunc(l.Unique, func(unique []string) bool {
		return !slices.ContainsFunc(unique, isOther) && (!u.Blanks || slices.Equal(unique, l.Table.Key))
	})
}

// proof is what one lease has found of a key. Its statements share it, and the next lease looks again.
type proof struct {
	mu    sync.Mutex
	holds bool
}

// proving runs a statement, and beside it checks each key that it rests on and no database enforces.
func (s *Session) proving(ctx context.Context, keys []query.Unique, run func(context.Context) (table.Table, error)) (table.Table, error) {
	keys = slices.DeleteFunc(slices.Clone(keys), func(u query.Unique) bool {
		live := s.instance.live[u.Table]
		return live == nil || live.Enforces(u)
	})
	if len(keys) == 0 {
		return run(ctx)
	}
	var result table.Table
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		defer problem.Recover(&err)
		result, err = run(ctx)
		return err
	})
	for _, u := range keys {
		group.Go(func() (err error) {
			defer problem.Recover(&err)
			return s.prove(ctx, u)
		})
	}
	if err := group.Wait(); err != nil {
		return table.Table{}, err
	}
	return result, nil
}

func (s *Session) prove(ctx context.Context, u query.Unique) error {
	kept, _ := s.proofs.LoadOrStore(fingerprint(u), &proof{})
	p := kept.(*proof)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.holds {
		return nil
	}
	repeats, err := s.Survey(ctx, u.Table, u.Repeats())
	if p.holds = err == nil && len(repeats.Rows) == 0; p.holds || err != nil {
		return err
	}
	return problem.New("Some rows would be counted wrongly.",
		fmt.Sprintf("(%s) now repeats in %s, and the answer rests on its being unique.", strings.Join(u.Columns, ", "), u.Table),
		"Remove the repeated rows from the database. If they belong there, sync the source.").
		OfKind(problem.Unanswerable).See("docs/databases.md#keys-and-currencies")
}
