package importer

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"assay/internal/source/file/delimited"
	"assay/internal/source/file/layout"
	"assay/internal/source/file/typing"
	"assay/internal/source/grid"
	"assay/internal/sqltree"
)

const bulkRelation = "t0"

// readInBulk imports a large, regular text in one pass inside DuckDB, with types taken from a sample.
// It returns nil when the sample or any later row is out of the ordinary: reading row by row then gets
// that row right, or says what is wrong with it.
func (j *job) readInBulk(ctx context.Context, text *delimited.File) (*Import, error) {
	sample, err := text.Sample()
	if sample == nil {
		return nil, err
	}
	located, err := layout.Read(ctx, sample.Sheet)
	if err != nil || !located.Regular {
		return nil, ctx.Err()
	}
	located.Notes = nil // they count only the sample's rows
	if len(located.Footer) > 0 {
		if text, err = text.Above(sample, located.Footer[0], j.draft.Dir); text == nil || err != nil {
			return nil, err
		}
		located.Notes = []string{fmt.Sprintf("Left out the rows below the table (%d in all), starting with %s.", len(located.Footer), located.Footer[0].Quote())}
	}
	if err := j.countRows(ctx, sample.Rows); err != nil {
		return nil, err
	}
	f := &found{Sheet: grid.Sheet{Notes: text.Notes}, table: located}
	imported, err := j.insertInBulk(ctx, f, text)
	if imported == nil || !j.addsUp(ctx, f) {
		return nil, cmp.Or(err, ctx.Err())
	}
	if others := text.Breaks - int64(located.Header.Number) - located.Count; others > 0 {
		located.Notes = append(located.Notes, fmt.Sprintf("Some lines start no row (%d in all): they are empty, or go on with a quoted value.", others))
	}
	imported.Sheets = []Sheet{f.describe(bulkRelation)}
	return imported, nil
}

// insertInBulk adds a value that did not fit to its column's profile, and starts again with the types
// that follow. A few such passes still take less time than one in Go.
func (j *job) insertInBulk(ctx context.Context, f *found, text *delimited.File) (*Import, error) {
	const mostPasses = 3
	from, splits := text.ReadCSV(f.table.Header)
	for pass, last := 0, ""; splits && pass < mostPasses; pass++ {
		f.readings = nil
		imported := &Import{Encoding: text.Encoding, Evidence: j.decide([]*found{f}, text.Separator == ',')}
		query, casts := f.bulkQuery(from, text.OddSpaces)
		if !casts || query == last {
			break
		}
		if err := j.create(ctx, f.describe(bulkRelation)); err != nil {
			return nil, err
		}
		result, err := j.draft.DB.ExecContext(ctx, "INSERT INTO "+bulkRelation+" "+query)
		if err == nil {
			f.table.Count, err = result.RowsAffected()
			return imported, err
		}
		if last = query; !f.learnFrom(err) {
			break
		}
	}
	return nil, nil
}

// learnFrom profiles the value that stopped a pass. A word is left to reading row by row, since whether it
// is a slip or a code depends on how many there are.
func (f *found) learnFrom(stopped error) bool {
	raw, value, isMisfit := typing.Misfit(stopped)
	at := slices.IndexFunc(f.table.Columns, func(c layout.Column) bool { return rawName(c.Index) == raw })
	if !isMisfit || at < 0 || !f.readings[at].Valueless && !typing.KindOf(grid.TextCell(value)).IsValue() {
		return false
	}
	f.table.Columns[at].Profile.Add(grid.TextCell(value), 0)
	return true
}

// addsUp reports whether the totals row, if there is one with numbers, holds the sum of some column.
func (j *job) addsUp(ctx context.Context, f *found) bool {
	numbers := 0
	for i, column := range f.table.Columns {
		stated, isNumber := typing.Float(f.table.Total.At(column.Index))
		if !isNumber || !f.readings[i].Type.IsNumeric() {
			continue
		}
		numbers++
		var sum float64
		err := j.draft.DB.QueryRowContext(ctx, "SELECT sum("+sqltree.QuoteName(column.Name)+")::DOUBLE FROM "+bulkRelation).Scan(&sum)
		if err == nil && stated != 0 && math.Abs(sum-stated) <= 0.5+math.Abs(sum)*1e-10 {
			return true
		}
	}
	return numbers == 0
}

func (f *found) bulkQuery(from string, oddSpaces bool) (string, bool) {
	var parses, results []string
	for i, column := range f.table.Columns {
		parsed := fmt.Sprintf("p%d", i)
		cast, ok := f.readings[i].Cast(rawName(column.Index), parsed, oddSpaces)
		if !ok {
			return "", false
		}
		parses, results = append(parses, cast.Parse+" AS "+parsed), append(results, cast.Result)
	}
	return fmt.Sprintf("SELECT %s FROM (SELECT *, %s FROM %s WHERE CASE WHEN %s THEN %s WHEN random() < 1 / %d THEN count_rows() ELSE true END)",
		strings.Join(results, ", "), strings.Join(parses, ", "), from, f.irregularRow(), "error('a row is out of the ordinary')", rowsPerCall), true
}
