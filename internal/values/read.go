package values

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/query"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// Past these limits a column keeps its most frequent values, and is not Complete.
const (
	maxColumnValues = 1_000_000
	maxValues       = 2_000_000
	maxValueLength  = 200
	// A column whose values average more characters than this holds notes, and is left out.
	freeTextLength = 80
)

// target is a column to index, with the statement that gives the rows that the caller may see.
type target struct {
	Table, Column  string
	Visible        query.Statement
	distinct, rows int64
	// tallied holds the column's values if they were counted ahead, the commonest first.
	tallied []value
	isLive  bool
	// filtered is set when a row filter reaches a live table.
	filtered *query.Scope
	// mayBeNotes is set for a column that is left out if its values are sentences.
	mayBeNotes bool
}

// targets lists the columns whose values people type.
func targets(ctx context.Context, scope query.Scope) ([]target, error) {
	var all []target
	shown := scope.Catalog.For(scope.Access)
	for _, t := range shown.Tables {
		var filtered *query.Scope
		if t.Live && scope.Catalog.IsFiltered(t.Name, scope.Access) {
			filtered = &scope
		}
		visible, err := query.Visible(ctx, scope, t.Name)
		if err != nil {
			return nil, err
		}
		for _, c := range t.Columns {
			if isTyped(shown, t, c) && !isSpareID(shown, t, c) {
				all = append(all, target{t.Name, c.Name, visible, c.Stats.Distinct, t.Rows, nil, t.Live, filtered,
					mayBeNotes(shown, t, c)})
			}
		}
	}
	return all, nil
}

func isTyped(cat *catalog.Catalog, t *catalog.Table, c *catalog.Column) bool {
	switch {
	case c.Doubt != nil || c.DatePart != "" && c.Type != table.Text || c.Type == table.Number || c.Type.IsTime():
		return false
	case c.Role == catalog.Category, c.Role == catalog.Flag, c.Role == catalog.Label, c.Role == catalog.Key && c.Type == table.Text:
		return true
	}
	return namesThings(cat, t, c)
}

func namesThings(cat *catalog.Catalog, t *catalog.Table, c *catalog.Column) bool {
	return slices.ContainsFunc(cat.Entities, func(e catalog.Entity) bool {
		return e.Table == t.Name && slices.Contains(e.Label, c.Name)
	})
}

// readAll reads the columns with the fewest values first, so that a long list of ids is what gets cut.
func readAll(ctx context.Context, s *engine.Session, all []target, room int) ([]columnValues, error) {
	order := make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(all[a].distinct, all[b].distinct) })
	if err := tallyAhead(ctx, s, all, order, room); err != nil {
		return nil, err
	}
	columns, surveysEnd := make([]columnValues, len(all)), time.Now().Add(surveysTime)
	for _, i := range order {
		var err error
		if columns[i], err = all[i].read(ctx, s, min(room, maxColumnValues), surveysEnd); err != nil {
			return nil, err
		}
		room -= len(columns[i].values)
	}
	return columns, nil
}

func (t target) read(ctx context.Context, s *engine.Session, limit int, surveysEnd time.Time) (columnValues, error) {
	c := columnValues{table: t.Table, name: t.Column, live: t.isLive}
	if limit == 0 {
		return c, nil
	}
	if t.tallied != nil {
		c.take(t.tallied, limit)
		return c, nil
	}
	if isNotes, err := t.isNotes(ctx, s); isNotes || err != nil {
		return c, err
	}
	if s.Partial(t.Table) != nil || t.samplesMislead(s) {
		if rows, kept := t.survey(ctx, s, limit, surveysEnd); kept > 0 {
			c.take(counted(rows), kept)
			return c, nil
		} else if t.samplesMislead(s) {
			return c, nil
		}
	}
	all, err := t.commonest(ctx, s, limit)
	c.take(all, limit)
	c.complete = c.complete && s.Partial(t.Table) == nil
	return c, err
}

// commonest returns one value more than the limit, if there is one.
func (t target) commonest(ctx context.Context, s *engine.Session, limit int) ([]value, error) {
	name := sqltree.QuoteName(t.Column)
	result, err := s.RunOnSamples(ctx, query.Statement{Args: t.Visible.Args, SQL: fmt.Sprintf(
		"SELECT left(v::VARCHAR, %d), n FROM (SELECT %s AS v, count(*) AS n FROM (%s) WHERE %[2]s IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT %[4]d)",
		maxValueLength+1, name, t.Visible.SQL, limit+1)}, table.Text, table.Integer)
	return counted(result.Rows), err
}

// counted reads rows of a text and its count.
func counted(rows [][]any) []value {
	all := make([]value, len(rows))
	for i, row := range rows {
		all[i].text, _ = row[0].(string)
		all[i].rows, _ = row[1].(int64)
	}
	return all
}

// take keeps the first of some values, and overwrites the list.
func (c *columnValues) take(all []value, limit int) {
	rows, characters := all[:min(limit, len(all))], 0
	c.values = rows[:0]
	for _, v := range rows {
		length := utf8.RuneCountInString(v.text)
		if characters += length; length <= maxValueLength {
			c.values = append(c.values, v)
		}
	}
	if characters > freeTextLength*len(rows) {
		c.values = nil
	}
	c.complete = len(c.values) == len(all)
}
