package plan

import (
	"slices"
	"time"

	"assay/internal/query"
	"assay/internal/table"
)

// checkRows finds what any table can show: that it is empty or cut, or has columns with no value.
func checkRows(t table.Table) []Finding {
	var found []Finding
	if t.IsCut() {
		found = append(found, Finding{Check: Cut})
	} else if len(t.Rows) == 0 {
		return []Finding{{Check: Empty}}
	}
	var null []int
	for column := range t.Columns {
		if !slices.ContainsFunc(t.Rows, func(row []any) bool { return row[column] != nil }) {
			null = append(null, column)
		}
	}
	if len(null) > 0 {
		found = append(found, Finding{Check: AllNull, Columns: null})
	}
	return found
}

// trend finds a trend with one bucket, and the buckets that are only partly covered.
func (c checkpoint) trend(compiled *query.Compiled, t table.Table) []Finding {
	var found []Finding
	q := compiled.Query
	for column, out := range compiled.Outputs {
		if out.Kind != query.DimensionOutput || q.Dimensions[out.Index].Grain == "" || len(q.Measures) == 0 {
			continue
		}
		starts := bucketsIn(t, column)
		if len(starts) == 1 && q.Limit == 0 && len(q.Having) == 0 && !t.IsCut() {
			found = append(found, Finding{Check: OneBucket, Columns: []int{column}})
		}
		if d := q.Dimensions[out.Index]; d.Field != nil && d.Grain != query.Hour {
			found = append(found, c.partialBuckets(q, d, starts)...)
		}
	}
	return found
}

// bucketsIn returns a column's distinct times, in order.
func bucketsIn(t table.Table, column int) []time.Time {
	var starts []time.Time
	for _, row := range t.Rows {
		if start, ok := row[column].(time.Time); ok {
			starts = append(starts, start)
		}
	}
	slices.SortFunc(starts, time.Time.Compare)
	return slices.CompactFunc(starts, time.Time.Equal)
}

func (c checkpoint) partialBuckets(q query.Query, d query.Dimension, starts []time.Time) []Finding {
	covered, known := query.CoverageOf(c.Catalog, *d.Field)
	var kept query.Period
	for _, f := range q.Filters {
		if sameField(f.Field, d.Field) && f.Part == "" && !f.Not {
			if asked := c.asked(f); len(asked) == 1 {
				kept, _ = overlap(kept, asked[0])
			}
		}
	}
	var found []Finding
	for i, start := range starts {
		if i > 0 && i < len(starts)-1 {
			continue
		}
		bucket := query.DateOf(start).Bucket(d.Grain)
		held, _ := overlap(bucket, kept)
		if held.From.Equal(bucket.From.Time) && held.To.Equal(bucket.To.Time) && (!known || !covered.FallsShort(bucket, c.Today)) {
			continue
		}
		if held, some := overlap(held, covered.Period); some {
			found = append(found, Finding{Check: PartialBucket, Field: *d.Field, Asked: bucket, Covered: held})
		}
	}
	return found
}

func sameField(a, b *query.Field) bool {
	return a != nil && b != nil && a.Table == b.Table && a.Column == b.Column && slices.Equal(a.Via, b.Via)
}
