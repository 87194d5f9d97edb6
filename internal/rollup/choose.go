package rollup

import (
	"context"
	"slices"
	"time"

	"assay/internal/query"
)

const (
	// leastFold is how many of a table's rows a cell must hold on average.
	leastFold = 2
	// leastGain is how many times fewer rows a query must read.
	leastGain = 2
	// spareCells is how many figures a rollup may hold before it takes no partial that was not asked for.
	spareCells = 4_000_000
)

// try builds a shape if it is worth it. It reports whether the shelf now holds it, or one as good.
func (s *Shelf) try(ctx context.Context, shape query.Shape, reads int64) (isMet bool, _ error) {
	name, start := shape.Name(), time.Now()
	t := s.queue.scope.Catalog.Table(shape.Table)
	if t == nil {
		return false, nil
	}
	most := min(t.Rows/leastFold, reads*shape.Skips()/leastGain)
	least, product := cellsOf(shape, t.Rows)
	// Another process may have got there first.
	known := s.read(name)
	switch {
	case known != nil && known.Bytes > 0:
		s.add(name, known)
		return true, nil
	case least > most, known != nil && (known.Overlaps || known.Rows > most):
		return false, nil
	case s.holds(shape, least):
		return true, nil
	}
	d, err := s.draft(ctx)
	if err != nil {
		return false, err
	}
	defer d.discard()
	r := Record{Rollup: query.Rollup{Table: shape.Table, Source: shape.Source(), Lead: shape.Lead(), Rows: product}}
	if product > min(most, spareCells/mostSpare) {
		if err := d.db.QueryRowContext(ctx, shape.Estimate()).Scan(&r.Rows); err != nil {
			return false, err
		}
	}
	if r.Rows <= most {
		if s.holds(shape, r.Rows) {
			return true, nil
		}
		wider := s.queue.suggested.widen(shape, int(spareCells/max(r.Rows, 1)))
		// A figure that nobody asked for may fail on some row, and must not cost the others their rollup.
		if err = d.fill(ctx, wider, &r); err != nil && len(wider.Partials) > len(shape.Partials) {
			err = d.fill(ctx, shape, &r)
		}
		if err != nil {
			return false, err
		}
	}
	r.Took = time.Since(start)
	if err := d.publish(s.path(name, fileSuffix), s.path(name, recordSuffix), r); err != nil {
		return false, err
	}
	s.builder.log.Debug("A rollup was weighed.", "table", r.Table, "rows", r.Rows, "bytes", r.Bytes, "took", r.Took)
	s.add(name, &r)
	return r.Bytes > 0, nil
}

// cellsOf bounds a shape's size by the catalog's statistics, and so spares most scans that would only measure it.
func cellsOf(shape query.Shape, rows int64) (least, most int64) {
	least, most = 1, 1
	for _, k := range shape.Keys {
		values := k.Values + 1 // with NULL
		if k.Values == 0 || values > rows/most {
			most = rows
		} else {
			most *= values
		}
		least = max(least, k.Values/2) // not every row of a linked table is used
	}
	return least, most
}

// holds reports whether some rollup has all of a shape's columns, in the same order and in not many more rows.
func (s *Shelf) holds(shape query.Shape, rows int64) bool {
	return slices.ContainsFunc(s.rollups(), func(r *query.Rollup) bool {
		lacks := func(t query.Term) bool { return !slices.Contains(r.Columns, t.Name) }
		return r.Source == shape.Source() && r.Lead.Name == shape.Lead().Name && r.Rows < rows*leastGain &&
			!slices.ContainsFunc(shape.Terms(), lacks)
	})
}
